#include "npu_doctor/render/placement.h"

#include <fmt/format.h>

#include "npu_doctor/diagnosis/partitions.h"
#include "npu_doctor/diagnosis/tensor_form.h"

namespace npu_doctor {
namespace {

std::string labelOf(Processor on) { return on == Processor::Unknown ? "?" : upper(nameOf(on)); }

std::string whyWithValues(const PlacementReason& reason) {
  if (reason.found.empty()) return reason.why;
  return fmt::format("{} (in node {}, {})", reason.why, reason.first, reason.found);
}

void addWrittenParts(Page& page, const Placement& placement) {
  for (const WrittenPart& part : placement.split) {
    page.blankLine();
    page.command("", fmt::format("Wrote {}, with {}", part.path, counted(part.operators, "operator")));
    for (const auto& [lead, tensors] : {std::pair("  takes  ", &part.inputs), std::pair("  gives  ", &part.outputs)}) {
      for (const WrittenPart::Tensor& tensor : *tensors)
        page.command(lead, fmt::format("{} ({})", tensor.name, formInWords(tensor.form)));
    }
  }
}

void addOnePlacement(Page& page, const Placement& placement, size_t reasons) {
  const std::vector<PlacementLine> lines = placementLines(placement, reasons);
  size_t width = 0;
  for (const PlacementLine& line : lines)
    width = std::max(width, line.why.empty() ? 0 : std::min<size_t>(line.what.size(), 30));
  for (const PlacementLine& line : lines) {
    const bool isFirst = &line == lines.data() || (&line - 1)->on != line.on;
    const std::string lead = fmt::format("  {:<5}", isFirst ? labelOf(line.on) : "");
    if (line.why.empty() || line.what.size() > width) page.prose(lead, line.what);
    if (!line.why.empty())
      page.prose(line.what.size() > width ? std::string(lead.size() + width + 2, ' ')
                                          : fmt::format("{}{:<{}}  ", lead, asciiOnly(line.what), width),
                 line.why);
  }
}

std::string nameInTable(const Report& report, const Placement& placement) {
  if (!report.comparesStacks) return asciiOnly(placement.modelName());
  return fmt::format("{:<16} {}{}", placement.npu, placement.stack, placement.exact ? "" : "*");
}

std::string firstObstacleOf(const Placement& placement) {
  if (placement.reasons.empty()) return "";
  const PlacementReason& first = placement.reasons.front();
  if (first.on == Processor::Cpu) return asciiOnly(first.type);
  return asciiOnly(first.type) + (first.on == Processor::Unknown ? "?" : "!");
}

/// No cell is cut. A name or an obstacle that is too long for its column gets a line of its own.
void addTableRow(Page& page, size_t nameWidth, const std::string& name, const std::string& figures,
                 const std::string& obstacle) {
  if (name.size() > nameWidth) page.command("  ", name);
  std::string line = fmt::format("  {:<{}} {}", name.size() > nameWidth ? "" : name, nameWidth, figures);
  if (line.size() + 2 + obstacle.size() > Page::kWidth) {
    page.command("", line);
    line = std::string(Page::kWidth - std::min(Page::kWidth, obstacle.size() + 2), ' ');
  }
  page.command("", obstacle.empty() ? line : line + "  " + obstacle);
}

void addTableOfPlacements(Page& page, const Report& report, size_t most) {
  constexpr size_t kWidestName = 39;
  const auto figures = [](const std::string& npu, const std::string& work, const std::string& parts) {
    return fmt::format("{:>10} {:>5} {:>5}", npu, work, parts);
  };
  size_t nameWidth = 0;
  for (const Placement& placement : report.placements) {
    const size_t width = nameInTable(report, placement).size();
    if (width <= kWidestName) nameWidth = std::max(nameWidth, width);
  }
  const Placement* last = nullptr;
  for (const Placement& placement : report.placements) {
    if (&placement == report.placements.data() + std::min(most, report.placements.size()))
      return page.prose("  ", fmt::format("--full shows {} more.", report.placements.size() - most));
    if (last == nullptr || (report.comparesStacks ? last->model != placement.model : last->stack != placement.stack)) {
      if (last != nullptr) page.blankLine();
      page.prose("", report.comparesStacks ? placement.model
                                           : fmt::format("{} ({}, {} {})", placement.npu, placement.decider,
                                                         placement.releaseName, placement.release));
      addTableRow(page, nameWidth, "", figures("On the NPU", "Work", "Parts"), "First obstacle");
    }
    last = &placement;
    addTableRow(page, nameWidth, nameInTable(report, placement),
                figures(fmt::format("{} of {}", placement.count(Processor::Npu), placement.operators.size()),
                        placement.workOnNpu ? percentage(*placement.workOnNpu) : "?",
                        replaceAll(countPartitions(placement).range(), " to ", "-")),
                firstObstacleOf(placement));
  }
}

Strings legendOfTable(const Report& report) {
  Strings legend;
  for (const Placement& placement : report.placements) {
    const std::string obstacle = firstObstacleOf(placement);
    if (obstacle.ends_with('?')) addOnce(legend, std::string("? means that the operator's place is not known."));
    if (obstacle.ends_with('!')) addOnce(legend, std::string("! means that the operator runs badly on the NPU."));
  }
  return legend;
}

void addCaveatsAndWrittenParts(Page& page, const Report& report, Strings caveats = {}) {
  append(caveats, placementCaveats(report.placements));
  if (!caveats.empty() && report.comparesStacks) caveats.emplace_back("--stack shows the reasons for one stack.");
  if (!caveats.empty()) page.prose("  ", join(caveats, " "));
  for (const Placement& placement : report.placements) addWrittenParts(page, placement);
}

}  // namespace

std::string placementHeading(const Placement& placement) {
  return fmt::format("{} on {} ({})", placement.modelName(), placement.npu,
                     placement.predicted
                         ? fmt::format("{}, {} {}", placement.decider, placement.releaseName, placement.release)
                         : "read from the compiled model");
}

std::vector<PlacementLine> placementLines(const Placement& placement, size_t most) {
  std::vector<PlacementLine> lines = {{Processor::Npu, npuShareInWords(placement), ""}};
  size_t shown = 0;
  for (const Processor on : {Processor::Npu, Processor::Cpu, Processor::Unknown}) {
    size_t others = 0;
    size_t stranded = 0;
    for (const PlacementReason& reason : placement.reasons) {
      if (reason.on != on || !placement.compiledFor.empty()) continue;
      if (reason.stranded) {
        stranded += reason.count;
      } else if (shown++ < most) {
        lines.push_back({on, fmt::format("{} {}", reason.count, reason.type), whyWithValues(reason)});
      } else {
        others += reason.count;
      }
    }
    if (others > 0) lines.push_back({on, fmt::format("{} more", others), "see --full"});
    if (stranded > 0)
      lines.push_back({on, fmt::format("{} others", stranded), "they are here only because of the operators above"});
  }
  return lines;
}

Strings placementCaveats(const std::vector<Placement>& placements) {
  Strings caveats;
  const bool oneStack =
      std::ranges::all_of(placements, [&](const Placement& one) { return one.stack == placements.front().stack; });
  const bool noneAsked = std::ranges::all_of(placements, [](const Placement& one) { return one.askedRelease.empty(); });
  for (const Placement& placement : placements) {
    if (!placement.predicted) continue;
    const std::string& asked = placement.askedRelease;
    if (asked.empty() && noneAsked)
      addOnce(caveats, std::string("The newest known release is assumed; --sdk names another."));
    if (asked.empty() && !noneAsked)
      addOnce(caveats, fmt::format("For {}, the newest known release is assumed.", placement.decider));
    if (!asked.empty() && !(asked + ".").starts_with(placement.release + ".") &&
        !(placement.release + ".").starts_with(asked + "."))
      addOnce(caveats, fmt::format("{} {} has no table of its own, so that of {} is used.", placement.releaseName,
                                   asked, placement.release));
    if (!placement.exact)
      addOnce(caveats,
              fmt::format(
                  "{}The vendor's code is closed, so an operator counts as on the NPU if no known limit forbids it.",
                  oneStack ? "" : "* "));
  }
  if (std::ranges::any_of(placements, &Placement::predicted))
    caveats.emplace_back("The weights' values were not checked.");
  return caveats;
}

void addPlacementsTo(Page& page, const Report& report, size_t most) {
  if (report.placements.size() > 1) {
    addTableOfPlacements(page, report, most);
  } else if (!report.placements.empty()) {
    page.prose("", placementHeading(report.placements.front()));
    addOnePlacement(page, report.placements.front(), most);
  }
  addCaveatsAndWrittenParts(page, report, report.placements.size() > 1 ? legendOfTable(report) : Strings());
}

void addWholePlacementsTo(Page& page, const Report& report) {
  for (const Placement& placement : report.placements) {
    if (&placement != report.placements.data()) page.blankLine();
    page.prose("", placementHeading(placement));
    addOnePlacement(page, placement, SIZE_MAX);
  }
  addCaveatsAndWrittenParts(page, report);
}

}  // namespace npu_doctor
