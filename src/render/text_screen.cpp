#include <fmt/format.h>

#include <algorithm>

#include "fitting.h"
#include "npu_doctor/render/baseline.h"
#include "npu_doctor/render/placement.h"
#include "npu_doctor/render/text.h"
#include "text_parts.h"

namespace npu_doctor {
namespace {

constexpr size_t kRowsOfOneCause = 30;
constexpr size_t kRowsOfSeveral = 45;
constexpr size_t kRowsOfBrief = 23;

size_t rowsFor(const Report& report) {
  const auto isFault = [](const Finding& finding) { return finding.severity > Severity::Info; };
  const bool isTableOfModels = report.kind == TargetKind::Model && report.placements.size() > 1;
  return std::ranges::count_if(report.findings, isFault) > 1 || isTableOfModels ? kRowsOfSeveral : kRowsOfOneCause;
}

/// What was measured is the answer itself, so its row is never folded.
bool standsAlone(const ChainLink& link) {
  return link.state >= ChainLink::State::Warning || link.stage == Stage::Inference || link.stage == Stage::NpuUse;
}

/// One row that names the stages of one state, without their details.
void addFoldedRow(Page& page, const std::vector<ChainLink>& chain, ChainLink::State state) {
  Strings stages;
  for (const ChainLink& link : chain) {
    if (link.state == state && !standsAlone(link)) stages.push_back(nameOf(link.stage));
  }
  if (stages.empty()) return;
  const std::string mark = ChainLink{Stage::Request, state, ""}.mark();
  const std::string remark = state == ChainLink::State::Follows ? " (follows)" : "";
  page.prose(fmt::format("  {:<6}", mark), join(stages) + remark,
             state == ChainLink::State::Ok ? Page::Ink::Green : Page::Ink::Plain);
}

/// The finding without the evidence and the consequences that its other lines, or the chain's rows, say already.
Finding withoutRepeats(Finding finding, const Strings& rowsOfChain) {
  const std::vector<Evidence> seen = finding.evidence;
  const auto isInChain = [&](const std::string& text) {
    return std::ranges::any_of(rowsOfChain, [&](const std::string& row) { return hasText(row, text); });
  };
  std::erase_if(finding.evidence, [&](const Evidence& one) { return one != seen.front() && isInChain(one.text); });
  std::erase_if(finding.consequences, [&](const Finding::Consequence& one) {
    return isInChain(one.text) ||
           std::ranges::any_of(seen, [&](const Evidence& other) { return hasText(other.text, one.text); });
  });
  return finding;
}

/// A report as parts that can each be shorter or longer.
class Screen {
 public:
  Screen(const Report& report, bool colour) : report_(report), colour_(colour) {}

  std::string usual() {
    const size_t rows = rowsFor(report_);
    add(written([&](Page& page) { addHead(page, report_, false); }), "details of the system")
        .orLonger(written([&](Page& page) { addHead(page, report_, true); }), worthOfBackground());
    addChains(Worth::Middle);
    if (report_.kind == TargetKind::Model) addPlacements(rows);
    if (report_.verdict != Verdict::Pass) add(written([&](Page& page) { addConclusion(page, report_); }));
    if (explainsFirstFinding()) addFirstFinding();
    if (hasClosingLines()) add(written([](Page& page) { page.blankLine(); }));
    addOtherFindings();
    addGaps();
    addCommandsForAll();
    return fitted(rows);
  }

  std::string brief() {
    addOptional(written([&](Page& page) { page.prose("", headline(report_)); }), "the system", Worth::High);
    addChains(Worth::High);
    if (report_.verdict != Verdict::Pass) add(written([&](Page& page) { addConclusion(page, report_); }));
    if (!report_.findings.empty() && report_.findings.front().severity > Severity::Info) {
      const std::vector<Passage> passages = passagesOf(report_.findings.front());
      add(written([&](Page& page) { addTitle(page, report_.findings.front()); }));
      addPassages(passages, Passage::Kind::Fix, "more fixes", 0, {Worth::Essential, Worth::Middle});
      addPassages(passages, Passage::Kind::Confirmation, "how to confirm", 0, {Worth::Essential});
      addPassages(passages, Passage::Kind::Alternative, "other causes", 0, {Worth::High});
    }
    add(written([&](Page& page) {
      addBaselineTo(page, report_, 0);
      page.prose("", fmt::format("--full shows {}, and what was not checked.",
                                 report_.findings.empty() ? "every check" : "every finding with its evidence"));
      if (report_.verdict == Verdict::Pass) addConclusion(page, report_);
    }));
    fitParts(parts_, kRowsOfBrief, 0);
    return joined().text();
  }

 private:
  template <class Write>
  [[nodiscard]] Page written(const Write& write) const {
    Page page(colour_);
    write(page);
    return page;
  }

  FittedPart& add(Page shortest, const std::string& rest = "") {
    return parts_.emplace_back(std::move(shortest), rest);
  }
  void addOptional(Page form, const std::string& rest, Worth worth) {
    add(Page(colour_), rest).orLonger(std::move(form), worth);
  }

  /// Without a fault, what was seen and what was not is the whole answer.
  [[nodiscard]] Worth worthOfBackground() const { return explainsFirstFinding() ? Worth::Low : Worth::High; }

  /// Beside a pass, a note needs no more than its title. Neither does what a baseline has already.
  [[nodiscard]] bool explainsFirstFinding() const {
    return !report_.findings.empty() && report_.findings.front().change != Change::Same &&
           (report_.findings.front().severity > Severity::Info || report_.verdict == Verdict::Unknown);
  }

  [[nodiscard]] bool hasClosingLines() const {
    return report_.findings.size() > (explainsFirstFinding() ? 1U : 0U) || !report_.notChecked.empty() ||
           !report_.fixCommand.empty() || concernsContainer(report_);
  }

  /// The rows whose state is at least `least` are shown with their details. The others are folded, or left out.
  [[nodiscard]] Page chainPage(const ReportedAccelerator& accelerator, ChainLink::State least, bool folds) const {
    using State = ChainLink::State;
    const std::vector<ChainLink> chain = chainOf(report_, accelerator);
    std::vector<ChainLink> shown = chain;
    std::erase_if(shown, [&](const ChainLink& link) { return link.state < least && !standsAlone(link); });
    Page rows(colour_);
    addChain(rows, shown);
    for (const State state : {State::Follows, State::Unknown, State::Note, State::Ok}) {
      if (folds && state < least) addFoldedRow(rows, chain, state);
    }
    if (rows.rows() == 0) return rows;
    return written([&](Page& page) {
      page.blankLine();
      if (report_.accelerators.size() > 1) page.prose("", accelerator.title);
      page.add(rows);
    });
  }

  void addChains(Worth worthOfFolded) {
    using State = ChainLink::State;
    for (const ReportedAccelerator& accelerator : report_.accelerators) {
      add(chainPage(accelerator, State::Warning, false), "each check")
          .orLonger(chainPage(accelerator, State::Warning, true), std::min(worthOfFolded, worthOfBackground()))
          .orLonger(chainPage(accelerator, State::Follows, true), worthOfFolded)
          .orLonger(chainPage(accelerator, State::Unknown, false), worthOfBackground());
      for (const ChainLink& link : chainOf(report_, accelerator)) {
        if (link.state >= State::Follows) rowsOfChain_.push_back(link.detail);
      }
    }
  }

  /// The table of several placements gets a row for each, and a single placement a line for each reason.
  void addPlacements(size_t rows) {
    const auto showing = [&](size_t most) {
      return written([&](Page& page) { addPlacementsTo(page, report_, most); });
    };
    const bool isTable = report_.placements.size() > 1;
    const size_t all = isTable ? report_.placements.size() : placementReasonsOf(report_);
    const size_t fewest = isTable ? 6 : 2;
    FittedPart& part = add(showing(fewest), isTable ? "more models" : "more operators");
    for (size_t most = fewest + 1; most <= std::min(all, rows); ++most)
      part.orLonger(showing(most), isTable || most <= 2 * fewest ? Worth::High : Worth::Middle);
    if (all > rows) part.orLonger(showing(all), Worth::Middle);
  }

  static size_t placementReasonsOf(const Report& report) {
    return report.placements.empty() ? 0 : report.placements.front().reasons.size();
  }

  /// The first `fewest` passages of a kind are always shown. `worths` are those of the next ones, and its last holds
  /// for all that remain.
  void addPassages(std::vector<Passage> passages, Passage::Kind kind, const std::string& rest, size_t fewest,
                   const std::vector<Worth>& worths) {
    std::erase_if(passages, [&](const Passage& passage) { return passage.kind != kind; });
    const auto first = [&](size_t count, bool whole) {
      return written([&](Page& page) {
        for (size_t at = 0; at < std::min(count, passages.size()); ++at) {
          const Passage& one = passages[at];
          addPassage(page, whole || one.shortText.empty() ? one : Passage{one.label, one.shortText});
        }
      });
    };
    FittedPart& part = add(first(fewest, false), rest);
    for (size_t count = fewest + 1; count <= std::min(passages.size(), kRowsOfSeveral); ++count)
      part.orLonger(first(count, false), worths[std::min(count - fewest, worths.size()) - 1]);
    part.orLonger(first(passages.size(), true), kind == Passage::Kind::Evidence ? Worth::Middle : Worth::Low);
  }

  /// Only where nothing else can give way does the explanation lose its last sentences.
  void addExplanation(const Finding& finding) {
    const std::string& text = finding.explanation;
    const auto upTo = [&](size_t stop) {
      return written(
          [&](Page& page) { page.prose("  ", stop == std::string::npos ? text : text.substr(0, stop + 1)); });
    };
    size_t stop = text.find(". ");
    FittedPart& part = add(upTo(stop), "the whole explanation");
    while (stop != std::string::npos) {
      stop = text.find(". ", stop + 1);
      part.orLonger(upTo(stop), Worth::Essential);
    }
  }

  void addFirstFinding() {
    using Kind = Passage::Kind;
    const Finding finding = withoutRepeats(report_.findings.front(), rowsOfChain_);
    add(written([&](Page& page) {
      page.blankLine();
      addTitle(page, finding);
    }));
    addExplanation(finding);
    if (finding.severity != Severity::Info)
      addOptional(written([](Page& page) { page.blankLine(); }), "", Worth::Middle);
    const std::vector<Passage> passages = passagesOf(finding);
    addPassages(passages, Kind::Standing, "", passages.size(), {});
    addPassages(passages, Kind::Evidence, "more evidence", 1, {Worth::High, Worth::Middle});
    addPassages(passages, Kind::Consequence, "the consequences", 0, {Worth::Low, Worth::Low, Worth::Least});
    addPassages(passages, Kind::Fix, "more fixes", 1, {Worth::High, Worth::Middle});
    addPassages(passages, Kind::Confirmation, "", 1, {Worth::Essential});
    addPassages(passages, Kind::Alternative, "more about other causes", 1, {Worth::Essential});
    addPassages(passages, Kind::Reference, "the rule's id", 0, {Worth::High});
  }

  /// Each has its title. The first few faults are listed in any case.
  void addOtherFindings() {
    constexpr size_t kFewestListed = 4;
    for (size_t at = explainsFirstFinding() ? 1 : 0; at < report_.findings.size(); ++at) {
      const Finding& finding = report_.findings[at];
      const bool isFault = finding.severity > Severity::Info;
      const Page line =
          written([&](Page& page) { page.oneLine(kindOf(finding) + ": ", finding.title, inkOf(finding)); });
      add(isFault && at <= kFewestListed ? line : Page(colour_), isFault ? "more faults" : "the notes")
          .orLonger(line, isFault ? Worth::Essential : worthOfBackground())
          .orLonger(written([&](Page& page) { addTitle(page, finding); }), isFault ? Worth::High : worthOfBackground());
      onlyTitles_ = true;
    }
  }

  void addGaps() {
    if (report_.notChecked.empty()) return;
    const bool isAnswer = report_.verdict == Verdict::Pass || report_.verdict == Verdict::Unknown;
    FittedPart& part = add(Page(colour_), "what was not checked");
    // The last line of a pass has this list already.
    if (report_.verdict != Verdict::Pass && !report_.leftOut.empty()) {
      part.orLonger(written([&](Page& page) {
                      page.prose("Not checked: ", listInProse(report_.leftOut) + ".", Page::Ink::Bold);
                    }),
                    isAnswer ? Worth::Essential : Worth::Middle);
    }
    part.orLonger(written([&](Page& page) { page.list("Not checked:", report_.notChecked); }),
                  isAnswer ? Worth::Essential : Worth::Least);
  }

  void addCommandsForAll() {
    addOptional(written([&](Page& page) { addHintOfFix(page, report_); }), "the command that fixes it",
                Worth::Essential);
    if (!concernsContainer(report_)) return;
    const std::string command = fmt::format("docker run {} IMAGE", dockerRunOptions(*report_.containerNeeds));
    addOptional(written([&](Page& page) { page.command("For the container: ", command); }), "the container's options",
                Worth::High);
  }

  [[nodiscard]] Page joined() const {
    return written([&](Page& page) {
      for (const FittedPart& part : parts_) page.add(part.shown());
    });
  }

  /// One line that names as much of what is left out as it has room for.
  static std::string markOf(const Strings& leftOut) {
    std::string mark = fmt::format("--full shows the rest: {}.", listInProse(leftOut, SIZE_MAX));
    for (Strings named = leftOut; mark.size() > Page::kWidth && named.size() > 1;) {
      named.pop_back();
      mark = fmt::format("--full shows the rest, such as {}.", listInProse(named, SIZE_MAX));
    }
    return mark;
  }

  std::string fitted(size_t rows) {
    constexpr size_t kMostOfBaseline = 3;
    const Page end = written([&](Page& page) {
      addBaselineTo(page, report_, kMostOfBaseline);
      addPass(page, report_);
    });
    const size_t room = rows - std::min(rows / 2, end.rows());
    const size_t rowsOfMark = hasClosingLines() ? 1 : 2;
    Strings leftOut = onlyTitles_ ? fitParts(parts_, room - rowsOfMark, 0) : fitParts(parts_, room, rowsOfMark);
    if (onlyTitles_ && !contains(leftOut, "the notes") && !contains(leftOut, "more faults"))
      leftOut.insert(rows == kRowsOfSeveral ? leftOut.begin() : leftOut.end(), "more about each finding");
    Page page = joined();
    if (!leftOut.empty() && !hasClosingLines()) page.blankLine();
    if (!leftOut.empty()) page.prose("", markOf(leftOut));
    page.add(end);
    return page.text();
  }

  const Report& report_;
  const bool colour_;
  std::vector<FittedPart> parts_;
  Strings rowsOfChain_;
  bool onlyTitles_ = false;  ///< Some findings have no more than their titles here, however much room there is.
};

}  // namespace

std::string renderScreen(const Report& report, bool colour) { return Screen(report, colour).usual(); }

std::string renderBrief(const Report& report, bool colour) { return Screen(report, colour).brief(); }

}  // namespace npu_doctor
