// libFuzzer targets for the parsers; FUZZ_TARGET names one. scripts/fuzz runs them.
#include <algorithm>
#include <cstdlib>

#include "npu_doctor/base/error.h"
#include "npu_doctor/bundle/collected.h"
#include "npu_doctor/bundle/console_text.h"
#include "npu_doctor/bundle/measurements.h"
#include "npu_doctor/bundle/privacy.h"
#include "npu_doctor/bundle/storage.h"
#include "npu_doctor/diagnose/diagnose.h"
#include "npu_doctor/diagnose/waivers.h"
#include "npu_doctor/fixtures/rule_tests.h"
#include "npu_doctor/fleet/fleet.h"
#include "npu_doctor/formats/fit.h"
#include "npu_doctor/formats/model.h"
#include "npu_doctor/formats/tidl_nodes.h"
#include "npu_doctor/formats/uboot_environment.h"
#include "npu_doctor/image/file_systems.h"
#include "npu_doctor/image/image.h"
#include "npu_doctor/image/layouts.h"
#include "npu_doctor/image/spool.h"
#include "npu_doctor/placement/operator_table.h"
#include "npu_doctor/placement/place.h"
#include "npu_doctor/render/html.h"
#include "npu_doctor/render/json.h"
#include "npu_doctor/render/markdown.h"
#include "npu_doctor/render/placement.h"
#include "npu_doctor/render/text.h"
#include "npu_doctor/rewrite/piece.h"
#include "npu_doctor/rules/operator_table_file.h"
#include "npu_doctor/system/access/login.h"
#include "npu_doctor/system/access/service.h"

namespace npu_doctor {

namespace {

/// Any other exception is a bug.
void mayRefuse(const std::function<void()>& step) {
  try {
    step();
  } catch (const FormatError&) {
    return;
  } catch (const InputError&) {
    return;
  }
}

const RuleSet& rules() {
  static const RuleSet ruleSet;
  return ruleSet;
}

void judge(const Subject& subject) {
  const Report report = diagnose(rules(), subject);
  for (const auto render : {renderHtml, renderMarkdown}) render(report);
  renderJson(report);
  renderBrief(report, false);
}

/// Files, each a line "@@ PATH" and then its content. Many small parsers are reached only through a tree.
Target treeOf(std::string_view input, MemoryFileSystem files) {
  const std::string_view mark = "\n@@ ";
  for (size_t at = input.find(mark); at != std::string_view::npos;) {
    const size_t next = input.find(mark, at + 1);
    const std::string_view part = input.substr(at + mark.size(), next - at - mark.size());
    const size_t end = std::min(part.find('\n'), part.size());
    const Strings names = split(part.substr(0, std::min<size_t>(end, 200)), "/");
    if (!names.empty()) files.addFile("/" + join(names, "/"), std::string(part.substr(std::min(end + 1, part.size()))));
    at = next;
  }
  return Target(std::make_shared<MemoryFileSystem>(std::move(files)));
}

void elf(std::string_view input) {
  mayRefuse([&] { parseElf(input); });
  mayRefuse([&] { elfSectionNames(input); });
  mayRefuse([&] { elfRelocatedSymbols(input); });
}

void tree(std::string_view input) {
  static const std::string kBase =
      *Target(std::make_shared<MemoryFileSystem>(RuleTests(rules()).boardOf("common-healthy-image")))
           .text("/boot/acme-one.dtb");
  mayRefuse([&] { readBoardIdentity(input); });
  mayRefuse([&] {
    const DeviceTree parsed = DeviceTree::fromBlob(input);
    for (const TreeNode* node : parsed.select({""})) static_cast<void>(node->ranges());
  });
  mayRefuse([&] { withoutProperties(input, "s*"); });
  mayRefuse([&] { applyOverlay(kBase, input); });
  mayRefuse([&] { kernelInFit(input); });
}

void takeApart(std::string_view input, const ModelGraph& graph) {
  Piece piece;
  for (size_t at = 0; at < std::min<size_t>(graph.operators.size(), 8); ++at)
    piece.push_back({{at}, graph.operators[at].outputs});
  mayRefuse([&] { writePiece({input, &graph}, piece); });
  mayRefuse([&] { withMoreOutputs(input, {0}); });
}

void model(std::string_view input) {
  for (const char* name : {"model.onnx", "model.dlc", "model.task"}) {
    mayRefuse([&] {
      const std::optional<ModelSummary> summary = parseModel(input, name);
      std::optional<ModelGraph> graph = summary ? readWholeModel(input, *summary) : std::nullopt;
      if (!graph) return;
      mayRefuse([&] {
        if (const std::optional<ModelGraph> main = readGraph(input, *summary)) takeApart(input, *main);
      });
      static const std::vector<OperatorTable> kTables = [] {
        std::vector<OperatorTable> tables;
        for (const OperatorTableEntry& entry : rules().items().operatorTables)
          tables.push_back(parseOperatorTable(rules().items(), entry));
        return tables;
      }();
      const PreparedModel prepared(*std::move(graph));
      for (const OperatorTable& table : kTables)
        drawPlacement(placeOperators(prepared, table, table.releases.back(), ""));
    });
  }
  mayRefuse([&] { parseAllowedNodes(input); });
  mayRefuse([&] { parseGraphvizInfo(input); });
}

void image(std::string_view input) {
  const auto walk = [](const FileSystemPtr& files) {
    const Target root(files);
    Strings paths = root.list("/").valueOr();
    for (size_t at = 0; at < std::min<size_t>(paths.size(), 40); ++at) {
      for (const std::string& name : root.list(paths[at]).valueOr()) paths.push_back(joinPath(paths[at], name));
      static_cast<void>(root.attribute(paths[at], "system.posix_acl_access"));
      if (root.stat(paths[at]).valueOr().size < 100'000) static_cast<void>(root.text(paths[at]));
    }
  };
  mayRefuse([&] { walk(openArchiveHolding(input).files); });
  mayRefuse([&] { walk(readDisk(decoded(spooled(input)), "").files); });
  mayRefuse([&] { walk(openFat(spooled(input))); });
}

void pack(std::string_view input) {
  mayRefuse([&] { parsePackFile(RuleFile::fromText("fuzz", "fuzz.yaml", input)); });
  mayRefuse([&] { parseWaivers("waivers.yaml", input); });
  mayRefuse([&] { parseConstraint(input); });
}

void logText(std::string_view input) {
  static const SignatureScanner kScanner(rules(), "log");
  static const Scrubber kScrubber(SystemParts{treeOf("\n@@ etc/hostname\nboard", {}), treeOf("", {})},
                                  SecretFilter(false));
  SignatureScanner scanner = kScanner;
  scanner.feed(input);
  renderText(diagnoseLog(rules(), {}, scanner.finish()), false);
  if (std::ranges::count(kScrubber.scrubbed(input), '\n') != std::ranges::count(input, '\n')) std::abort();
  mayRefuse([&] { fromConsoleText(input); });
}

void configuration(std::string_view input) {
  static const MemoryFileSystem kBoard = RuleTests(rules()).boardOf("common-healthy-image");
  const Target root = treeOf(input, kBoard);
  SystemParts parts{.root = root, .state = root, .account = defaultAccount(root), .app = "/usr/bin/demo"};
  mayRefuse([&] { parts.account = readService(root, "infer").account; });
  mayRefuse([&] { judge({parts}); });
  parseSavedEnvironment(input);
}

void bundle(std::string_view input) {
  const Target members = treeOf(input, {});
  mayRefuse([&] {
    const std::optional<Bundle> stored = readBundle(members);
    std::optional<Subject> subject = stored ? replay(*stored) : readCollected(members);
    if (!subject) return;
    restoreMeasurements(rules(), *subject);
    judge(*subject);
  });
  Fleet fleet;
  mayRefuse([&] { fleet.add("report", readSavedReport(input)); });
  renderText(fleet.summary());
}

}  // namespace

}  // namespace npu_doctor

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace npu_doctor;
  static const std::map<std::string_view, void (*)(std::string_view)> kTargets = {{"elf", elf},
                                                                                  {"tree", tree},
                                                                                  {"model", model},
                                                                                  {"image", image},
                                                                                  {"pack", pack},
                                                                                  {"log", logText},
                                                                                  {"configuration", configuration},
                                                                                  {"bundle", bundle}};
  static const auto kTarget = kTargets.at(std::getenv("FUZZ_TARGET"));
  kTarget({reinterpret_cast<const char*>(data), size});
  return 0;
}
