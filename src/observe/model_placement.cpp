#include "npu_doctor/observe/model_placement.h"

#include <fmt/format.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/checks/fact_scope.h"
#include "npu_doctor/observe/placement_result.h"
#include "npu_doctor/placement/forms.h"
#include "npu_doctor/rules/operator_table_file.h"

namespace npu_doctor {
namespace {

/// Which tables a model is held against.
struct PlacementRequest {
  Strings stacks;  ///< As --require takes them. It is empty for all.
  const Soc* soc = nullptr;
  std::string release = {};  ///< In place of the board's.
};

void requireStackFitsSoc(const RuleSet& ruleSet, const std::string& stack, const Soc* soc) {
  const PackItems& items = ruleSet.items();
  const auto named = std::ranges::find_if(
      items.operatorTables, [&](const OperatorTableEntry& table) { return isForStack(items, table, stack); });
  if (named == items.operatorTables.end()) return requireKnownStack(items, stack, "--stack");
  const auto fits = [&](const Soc& one) { return isForSoc(*named, one); };
  // An NPU on an add-in card has no SoC of its own, and works beside any.
  if (soc != nullptr && !fits(*soc) && std::ranges::any_of(items.socs, fits))
    throw InputError("usage",
                     fmt::format("--stack {} is for the {}, and --soc names the {}", stack, named->npu, soc->title));
}

PlacementRequest requestFor(const RuleSet& ruleSet, const Inspection& board, const Question& question) {
  const Soc* given = question.inquiry == Inquiry::Model ? givenSoc(ruleSet, question) : nullptr;
  PlacementRequest request{{}, given != nullptr ? given : board.given.soc, releaseNumber(question.release)};
  if (!question.release.empty() && request.release.empty()) {
    throw InputError(
        "usage", fmt::format("--sdk {} is no release; give one such as 6.6.3, 09_00_00_06 or 2.34", question.release));
  }
  if (!question.stack.empty()) {
    requireStackFitsSoc(ruleSet, request.stacks.emplace_back(lower(question.stack)), given);
    return request;
  }
  if (request.soc == board.given.soc) request.stacks = board.accelerators.stacksInUse();
  if (!question.release.empty() && request.stacks.empty() && request.soc == nullptr)
    throw InputError("usage", "--sdk is one vendor's release, so it needs --stack or --soc");
  return request;
}

/// The table of the compiler whose operators a graph holds; null if it is not compiled.
const OperatorTableEntry* compilerOf(const PackItems& items, const ModelGraph& graph) {
  for (const OperatorTableEntry& table : items.operatorTables) {
    const auto isCompiled = [&](const GraphOperator& step) { return contains(table.compiledOperators, step.type); };
    if (!table.compiledOperators.empty() && std::ranges::any_of(graph.operators, isCompiled)) return &table;
  }
  return nullptr;
}

std::optional<std::string> targetOf(const ModelGraph& graph) {
  for (const GraphOperator& step : graph.operators) {
    if (const GraphAttribute* target = step.attribute("target")) return target->text;
  }
  return std::nullopt;
}

std::vector<const OperatorTableEntry*> tablesFor(const PackItems& items, const PlacementRequest& request,
                                                 const std::string& format) {
  std::vector<const OperatorTableEntry*> tables;
  for (const OperatorTableEntry& table : items.operatorTables) {
    const auto named = [&](const std::string& stack) { return isForStack(items, table, stack); };
    const bool wanted = request.stacks.empty() ? request.soc == nullptr || isForSoc(table, *request.soc)
                                               : std::ranges::any_of(request.stacks, named);
    if (wanted && table.format == format) tables.push_back(&table);
  }
  // Where a SoC has two stacks, most people have the vendor's, whose table knows more releases.
  std::ranges::stable_sort(
      tables, {}, [](const OperatorTableEntry* table) { return std::pair(table->pack, table->releaseFrom.empty()); });
  return tables;
}

/// The table of the compiler that made a model. It is null for a model that is not compiled.
const OperatorTableEntry* compilerOf(const PackItems& items, const Model& model, const ModelGraph& graph) {
  const auto readsFormat = [&](const OperatorTableEntry& table) {
    return table.format == graph.format && contains(table.compiledOperators, model.summary.format);
  };
  const auto ofFormat = std::ranges::find_if(items.operatorTables, readsFormat);
  return ofFormat != items.operatorTables.end() ? &*ofFormat : compilerOf(items, graph);
}

std::string releaseOfBoard(const RuleSet& ruleSet, Inspection& board, const OperatorTableEntry& entry) {
  if (board.accelerators.active.empty() || entry.releaseFrom.empty()) return "";
  std::string version;
  // Where that cannot be read, the newest release is taken and the report says so.
  static_cast<void>(board.checks.reads().capture(
      [&] { version = FactScope(board.checks).textOfTable(ruleSet.table(entry.releaseFrom), "version"); }));
  return releaseNumber(version);
}

std::string ownerOf(const PackItems& items, const std::string& stack) {
  const auto owner =
      std::ranges::find_if(items.accelerators, [&](const Accelerator& one) { return isNamed(one, stack); });
  return owner == items.accelerators.end() ? stack : owner->id;
}

/// The table in whose numbering a release is. Where a SoC has two stacks, 6.6.3 is a BSP and 25.0 is a Mesa.
const Placer& numberingOf(const std::deque<Placer>& placers, const std::string& release) {
  const auto major = [](const std::string& version) { return std::strtod(version.c_str(), nullptr); };
  return *std::ranges::min_element(placers, {}, [&](const Placer& placer) {
    return std::abs(major(nearestRelease(placer.table.releases, release)) - major(release));
  });
}

/// What to do about a placement that is mostly unknown. A known obstacle comes before a trial on the board.
std::string wayToVerdict(const Placement& placement) {
  std::string trial = "npu-doctor selftest --model " + shellQuote(placement.model);
  for (const PlacementReason& reason : placement.reasons) {
    if (reason.on == Processor::Cpu && !reason.fix.empty())
      return fmt::format("for {}, {}; then {}", reason.type, reason.fix, trial);
  }
  return trial;
}

/// The placement by which a comparison is judged. One that is not known is the best only if nothing runs on the others.
size_t bestOf(const std::vector<Placement>& placements) {
  const auto merit = [](const Placement& placement) {
    const Fit fit = assess(placement);
    return std::tuple(fit > Fit::NothingOnNpu, fit != Fit::NotKnown, fit);
  };
  const auto isWorse = [&](const Placement& one, const Placement& other) {
    return merit(one) != merit(other) ? merit(one) < merit(other) : suitsBetter(other, one);
  };
  return std::ranges::max_element(placements, isWorse) - placements.begin();
}

/// Holds one model against the tables that a request chooses.
class ModelPlacer {
 public:
  ModelPlacer(const RuleSet& ruleSet, Inspection& board, const Question& question, const NamedModel& named)
      : ruleSet_(ruleSet),
        board_(board),
        question_(question),
        named_(named),
        request_(requestFor(ruleSet, board, question)) {}

  PlacedModel place() try {
    const Read<Model>& model = board_.system->model(named_.path);
    // The check `model` has reported these. But among the files given to `model`, one that is no model is a fault.
    if (model && !model->defect.empty()) return {};
    if (!model && question_.inquiry != Inquiry::Model) return {};
    if (!model) throw FormatError(model.isUnknown() ? model.unknown().why : "it is not a regular file");
    if (const std::optional<Unknown> wrapper = explainWrapper(model->summary)) return unplaced(*wrapper);
    Read<GraphOfModel> read = readWholeModelOf(board_.system->root(), named_.path, *model);
    if (read.isUnknown()) return unplaced(read.unknown());
    if (!read) return unplaced({fmt::format("the operators of this {} file cannot be read", model->summary.format)});
    return placeGraph(*model, std::move(read).valueOr());
  } catch (const LimitError& error) {
    return unplaced({error.what()});
  } catch (const FormatError& error) {
    const Outcome outcome = Outcome().set("path", named_.shown).set("problem", error.what());
    return {
        .results = {{.key = baseName(named_.shown), .outcome = outcome.failAt(named_.shown, "corrupt", error.what())}}};
  }

 private:
  [[nodiscard]] NotChecked gapOf(const Unknown& why) const {
    const bool isOnlyQuestion = question_.inquiry == Inquiry::Model;
    return {{isOnlyQuestion ? baseName(named_.shown) : "Which operators run on the NPU"}, why.why, why.how};
  }

  [[nodiscard]] PlacedModel unplaced(const Unknown& why) const {
    return {.results = {
                {.key = baseName(named_.shown), .outcome = Outcome().unknown(why), .measured = {.gap = gapOf(why)}}}};
  }

  Placement placeWith(const Placer& placer, const OperatorTableEntry& entry, const OperatorTableEntry* compiler,
                      const GraphOfModel& source, const std::string& given) {
    const std::string asked = given.empty() ? releaseOfBoard(ruleSet_, board_, entry) : given;
    const std::string release = nearestRelease(placer.table.releases, asked);
    Placement placement;
    if (compiler != nullptr && compiler != &entry) {
      placement = placeAsListed(placer.model, {"a model that is compiled for another NPU", {}});
      placement.compiledFor = targetOf(placer.model.graph).value_or("the " + compiler->npu);
    } else if (source.offloaded) {
      placement = placeAsListed(placer.model, {baseName(source.offloadedFrom), *source.offloaded, source.remarks});
    } else {
      placement = placer.at(release);
    }
    placement.model = named_.shown;
    placement.stack = placer.table.stack;
    placement.npu = request_.soc != nullptr && isForSoc(entry, *request_.soc) ? request_.soc->title : entry.npu;
    placement.decider = placer.table.name;
    placement.releaseName = placer.table.releaseName;
    placement.release = release;
    placement.askedRelease = asked;
    return placement;
  }

  [[nodiscard]] Result resultOf(const Placement& placement, Outcome outcome) const {
    return {.key = fmt::format("{} on {}", baseName(named_.shown), placement.stack),
            .outcome = std::move(outcome),
            .measured = {.accelerator = ownerOf(ruleSet_.items(), placement.stack)}};
  }

  void adviseToSplit(const Placer& placer, const Placement& placement, Outcome& outcome) const {
    if (outcome.reason != "cut") return;
    const Read<FilePtr> file = board_.system->root().open(named_.path);
    // A bundle holds a model's graph, but not its file.
    const bool hasBytes = file && (*file)->digest() == nullptr;
    addSplitAdvice(placer, placement, hasBytes ? (*file)->all() : std::string_view(), outcome);
    const std::string name = baseName(named_.shown);
    if (!question_.typed.has("--split")) outcome.set("split_into", name.substr(0, name.rfind('.')) + "-parts");
  }

  [[nodiscard]] Result judged(const Placer& placer, const Placement& placement, const GraphOfModel& source) const {
    Result result = resultOf(placement, outcomeOfPlacement(placer, placement));
    adviseToSplit(placer, placement, result.outcome);
    if (source.offloaded && source.offloaded->empty())
      result.outcome.evidence = {{source.offloadedFrom, "it lists 0 subgraphs"}};
    if (result.outcome.status == Status::Unknown) {
      result.measured.gap =
          gapOf({"most of its work is in operators whose place is not known", wayToVerdict(placement)});
    }
    return result;
  }

  PlacedModel placeGraph(const Model& model, GraphOfModel source) {
    const PreparedModel prepared(std::move(source.graph));
    std::vector<const OperatorTableEntry*> tables = tablesFor(ruleSet_.items(), request_, prepared.graph.format);
    const OperatorTableEntry* compiler = compilerOf(ruleSet_.items(), model, prepared.graph);
    if (contains(tables, compiler)) tables = {compiler};
    if (tables.empty()) {
      return unplaced({fmt::format("no table says which operators this stack takes from a model in the {} format",
                                   prepared.graph.format),
                       "npu-doctor stacks"});
    }
    if (compiler != nullptr) tables.resize(1);

    PlacedModel placed{.isComparison = tables.size() > 1 && question_.stack.empty() && question_.required.empty()};
    std::deque<Placer> placers;
    for (const OperatorTableEntry* entry : tables) {
      placers.emplace_back(Placer{prepared, parseOperatorTable(ruleSet_.items(), *entry),
                                  request_.soc == nullptr ? "" : request_.soc->id});
    }
    const std::string& numbering = numberingOf(placers, request_.release).table.releaseName;
    const std::shared_ptr<const OperatorForms> forms = formsOf(prepared.graph);
    for (size_t index = 0; index < tables.size(); ++index) {
      const std::string release = placers[index].table.releaseName == numbering ? request_.release : "";
      placed.placements.push_back(placeWith(placers[index], *tables[index], compiler, source, release));
      placed.placements.back().forms = forms;
    }
    const size_t best = bestOf(placed.placements);
    for (size_t index = 0; index < tables.size(); ++index) {
      const Placement& placement = placed.placements[index];
      const bool counts = index == best || !placed.isComparison;
      placed.results.push_back(counts ? judged(placers[index], placement, source)
                                      : resultOf(placement, outcomeOfRival(placement)));
    }
    if (placed.isComparison && request_.soc == nullptr) {
      // If nothing runs on the best of all NPUs, the finding is about all of them.
      if (assess(placed.placements[best]) == Fit::NothingOnNpu) placed.results[best].outcome.facts.set("npu", {});
      std::ranges::stable_sort(placed.placements, suitsBetter);
    }
    return placed;
  }

  const RuleSet& ruleSet_;
  Inspection& board_;
  const Question& question_;
  const NamedModel& named_;
  const PlacementRequest request_;
};

}  // namespace

PlacedModel placeModel(const RuleSet& ruleSet, Inspection& inspection, const Question& question,
                       const NamedModel& model) {
  return ModelPlacer(ruleSet, inspection, question, model).place();
}

bool isCompiled(const PackItems& items, const ModelGraph& graph) {
  // ONNX Runtime has one operator for the compiled form of any provider.
  return compilerOf(items, graph) != nullptr ||
         std::ranges::count(graph.operators, "com.microsoft.EPContext", &GraphOperator::type) > 0;
}

}  // namespace npu_doctor
