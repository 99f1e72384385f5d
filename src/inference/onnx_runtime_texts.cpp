#include "npu_doctor/inference/onnx_runtime_texts.h"

#include "npu_doctor/base/pattern.h"

namespace npu_doctor {
namespace {

constexpr std::string_view kCpuProvider = "CPUExecutionProvider";

/// Empty if either mark is missing.
std::string_view textBetween(std::string_view text, std::string_view before, std::string_view after) {
  const size_t start = text.find(before);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + before.size());
  const size_t end = text.find(after);
  return end == std::string_view::npos ? std::string_view() : text.substr(0, end);
}

/// A node is listed as `TYPE (NAME)`, and comes here without the last bracket.
std::string nameOfListedNode(std::string_view entry) {
  const size_t bracket = entry.find(" (");
  return std::string(bracket == std::string_view::npos ? std::string_view() : entry.substr(bracket + 2));
}

/// The nodes of one provider. A partition that it has fused is one node.
struct ProvidersNodes {
  bool isCpu = false;
  bool hasAll = false;
  std::optional<uint64_t> count = {};
  Strings names = {};
};

/// Older releases list them in one line, as `Provider: [PROVIDER]: [TYPE (NAME), TYPE (NAME), ]`.
ProvidersNodes nodesInOneLine(std::string_view line) {
  constexpr std::string_view kStart = "]: [";
  constexpr std::string_view kEnd = "), ";
  ProvidersNodes nodes{.isCpu = textBetween(line, "[", "]") == kCpuProvider};
  line.remove_prefix(line.find(kStart) + kStart.size());
  for (size_t end = line.find(kEnd); end != std::string_view::npos; end = line.find(kEnd)) {
    nodes.names.push_back(nameOfListedNode(line.substr(0, end)));
    line.remove_prefix(end + kEnd.size());
  }
  nodes.count = nodes.names.size();
  return nodes;
}

std::vector<ProvidersNodes> nodesOfProviders(const Strings& said) {
  static const Pattern kHeading(R"(placed on \[(?P<provider>[^\]]+)\](\. Number of nodes: (?P<count>\d+))?)");
  std::vector<ProvidersNodes> providers;
  for (const std::string_view line : said) {
    if (line.starts_with("  ") && line.ends_with(')') && !providers.empty()) {
      providers.back().names.push_back(nameOfListedNode(line.substr(0, line.size() - 1)));
    } else if (line.starts_with(" Provider: [") && hasText(line, "]: [")) {
      providers.push_back(nodesInOneLine(line));
    } else if (auto match = kHeading.search(line)) {
      providers.push_back({match->captures["provider"] == kCpuProvider, hasText(line, "All nodes"),
                           parseNumber(match->captures["count"])});
    }
  }
  return providers;
}

/// Some providers say how many nodes they take. They do so for each subgraph, of which the main one is the largest.
NodeCounts countsThatProviderClaims(const Strings& said) {
  static const Pattern kSupported(
      R"(nodes in the graph: (?P<nodes>\d+)\W+number of nodes supported by \w+: (?P<taken>\d+))");
  NodeCounts counts;
  for (const std::string& line : said) {
    auto match = kSupported.search(line);
    if (!match || parseNumber(match->captures["nodes"]) <= counts.nodes) continue;
    counts.nodes = parseNumber(match->captures["nodes"]);
    counts.onNpu = parseNumber(match->captures["taken"]);
  }
  return counts;
}

struct ProfiledNode {
  NodeCost cost;
  uint64_t start = 0;  ///< In microseconds.
};

uint64_t numberInEvent(std::string_view event, std::string_view key) {
  return parseNumber(trim(textBetween(event, key, ","))).value_or(0);
}

/// An event is written when it ends, so the nodes of a loop's body stand just before the loop, which includes their
/// time.
void addProfiledNode(std::string_view event, std::vector<ProfiledNode>& run) {
  ProfiledNode node{{.onNpu = textBetween(event, R"("provider" : ")", "\"") != kCpuProvider,
                     .name = std::string(textBetween(event, R"("name" :")", "_kernel_time\"")),
                     .type = std::string(textBetween(event, R"("op_name" : ")", "\"")),
                     .ms = static_cast<double>(numberInEvent(event, R"("dur" :)")) / 1000},
                    numberInEvent(event, R"("ts" :)")};
  const bool hasBody = node.cost.type == "Loop" || node.cost.type == "If" || node.cost.type == "Scan";
  while (hasBody && !run.empty() && run.back().start >= node.start) run.pop_back();
  run.push_back(std::move(node));
}

/// The file looks like JSON, but names are not escaped in it. Each event has a line of its own.
std::vector<std::vector<ProfiledNode>> runsInProfile(std::string_view profile) {
  std::vector<std::vector<ProfiledNode>> runs;
  std::vector<ProfiledNode> run;
  for (const std::string& event : lines(profile)) {
    if (hasText(event, "_kernel_time\"")) addProfiledNode(event, run);
    if (hasText(event, R"("name" :"model_run")")) runs.push_back(std::exchange(run, {}));
  }
  return runs;
}

}  // namespace

void readPlacementLines(const Strings& said, RunnerResults& results) {
  NodeCounts& counts = results.counts;
  counts = countsThatProviderClaims(said);
  std::optional<uint64_t>& onCpu = results.nodesOnCpu;
  for (ProvidersNodes& nodes : nodesOfProviders(said)) {
    if (nodes.isCpu) {
      onCpu = nodes.count;
      if (nodes.hasAll) counts.partitions = 0;
      if (nodes.hasAll || nodes.count == nodes.names.size()) results.namesOnCpu = std::move(nodes.names);
    } else {
      counts.partitions = nodes.count;
      if (!nodes.hasAll) continue;
      onCpu = 0;
      results.namesOnCpu.emplace();
    }
  }
  if (counts.partitions == 0U) {
    counts = {counts.nodes ? counts.nodes : onCpu, 0, 0};
  } else if (counts.nodes && onCpu && counts.onNpu == counts.partitions && *onCpu < *counts.nodes) {
    // Some builds of the QNN provider print the number of partitions in place of the nodes that they take.
    counts.onNpu = *counts.nodes - *onCpu;
  }
}

std::vector<NodeCost> costsInProfile(std::string_view profile, size_t lastRuns) {
  const std::vector<std::vector<ProfiledNode>> runs = runsInProfile(profile);
  // A profile that was cut off may end with the first run, whose times are not the steady ones.
  if (runs.size() <= lastRuns || !hasText(profile, "\n]")) return {};
  std::vector<NodeCost> costs;
  std::map<std::string, size_t> places;
  for (size_t at = runs.size() - lastRuns; at < runs.size(); ++at) {
    for (const ProfiledNode& node : runs[at]) {
      const auto [place, isNew] = places.emplace(node.cost.name, costs.size());
      if (isNew) costs.emplace_back(node.cost).ms = 0;
      costs[place->second].ms += node.cost.ms / static_cast<double>(lastRuns);
    }
  }
  return costs;
}

}  // namespace npu_doctor
