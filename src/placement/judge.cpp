#include "npu_doctor/placement/judge.h"

#include "npu_doctor/placement/bodies.h"

namespace npu_doctor {
namespace {

using Answer = OperatorTable::Answer;
using Row = OperatorTable::Row;

/// The values that break a limit, and then those that make it apply.
std::string valuesAgainst(const Row& limit, const OperatorView& view) {
  constexpr size_t kValuesNamed = 3;
  Strings values;
  limit.needs.addValuesThatFail(view, values);
  if (values.size() < kValuesNamed) limit.when.addValuesRead(view, values);
  return listInProse(values, kValuesNamed);
}

class Judge {
 public:
  Judge(const ModelGraph& graph, const OperatorTable& table, const std::string& release, const std::string& soc)
      : wiring_(graph), table_(table), release_(release), soc_(soc) {}

  Judgement of(const GraphOperator& step) {
    Judgement judgement = byItself(step);
    for (const int32_t output : step.outputs) {
      // An operator that is merged into its neighbour is folded too, but gives no constant.
      const bool computed = judgement.answer == Answer::Folded &&
                            (lower(step.type) == "shape" || std::ranges::all_of(step.inputs, [&](int32_t input) {
                               return input == kNoTensor || wiring_.isConstant[input];
                             }));
      if (output != kNoTensor && computed) wiring_.isConstant[output] = true;
    }
    return judgement;
  }

 private:
  struct Rows {
    std::vector<const Row*> operators;
    std::vector<const Row*> limits;
  };

  const Rows& rowsFor(const std::string& type) {
    const auto [entry, isNew] = byType_.try_emplace(type);
    const auto choose = [&](const std::vector<Row>& rows, std::vector<const Row*>& chosen) {
      for (const Row& row : rows) {
        if ((row.types.empty() || contains(row.types, type)) && !contains(row.except, type) &&
            (row.socs.empty() || contains(row.socs, soc_)) &&
            (row.since.empty() || compareVersions(release_, row.since) >= 0) &&
            (row.before.empty() || compareVersions(release_, row.before) < 0))
          chosen.push_back(&row);
      }
    };
    if (isNew) choose(table_.operators, entry->second.operators);
    if (isNew) choose(table_.limits, entry->second.limits);
    return entry->second;
  }

  [[nodiscard]] const GraphOperator* operatorAt(int32_t index, std::string_view type) const {
    return index != Wiring::kNobody && wiring_.graph.operators[index].type == type ? &wiring_.graph.operators[index]
                                                                                   : nullptr;
  }

  /// The QuantizeLinear that alone takes a tensor; null if there is none.
  [[nodiscard]] const GraphOperator* quantiserOf(int32_t tensor) const {
    const std::vector<uint32_t>& consumers = wiring_.consumers[tensor];
    return consumers.size() == 1 ? operatorAt(static_cast<int32_t>(consumers[0]), "QuantizeLinear") : nullptr;
  }

  [[nodiscard]] OperatorView viewOf(const GraphOperator& step) const {
    const ModelGraph& graph = wiring_.graph;
    const bool inGroup = table_.qdqGroups && !step.type.ends_with("uantizeLinear");
    OperatorView view{wiring_, step};
    for (const int32_t index : step.inputs) {
      TensorView& tensor = view.inputs.emplace_back();
      if (index == kNoTensor) continue;
      const GraphOperator* twin = inGroup ? operatorAt(wiring_.producers[index], "DequantizeLinear") : nullptr;
      const GraphTensor* stored = twin == nullptr ? nullptr : graph.tensorAt(twin->inputs, 0);
      tensor = {&graph.tensors[index], stored != nullptr ? stored : &graph.tensors[index], index};
    }
    for (const int32_t index : step.outputs) {
      TensorView& tensor = view.outputs.emplace_back();
      if (index == kNoTensor) continue;
      const GraphOperator* twin = inGroup ? quantiserOf(index) : nullptr;
      const GraphTensor* stored = twin == nullptr ? nullptr : graph.tensorAt(twin->outputs, 0);
      tensor = {&graph.tensors[index], stored != nullptr ? stored : &graph.tensors[index], index};
    }
    return view;
  }

  /// The operator of whose QDQ group this one is a part.
  [[nodiscard]] int32_t leaderOfGroup(const GraphOperator& step) const {
    if (!table_.qdqGroups || wiring_.graph.tensorAt(step.inputs, 0) == nullptr ||
        wiring_.graph.tensorAt(step.outputs, 0) == nullptr)
      return Wiring::kNobody;
    const std::vector<uint32_t>& consumers = wiring_.consumers[step.outputs[0]];
    const int32_t other = step.type == "QuantizeLinear"                           ? wiring_.producers[step.inputs[0]]
                          : step.type == "DequantizeLinear" && !consumers.empty() ? static_cast<int32_t>(consumers[0])
                                                                                  : Wiring::kNobody;
    return other != Wiring::kNobody && !wiring_.graph.operators[other].type.ends_with("uantizeLinear")
               ? other
               : Wiring::kNobody;
  }

  Judgement byItself(const GraphOperator& step) {
    if (const int32_t leader = leaderOfGroup(step); leader != Wiring::kNobody)
      return {Answer::Follows, nullptr, leader};
    // ONNX Runtime computes these when it loads the model.
    const GraphTensor* output = wiring_.graph.tensorAt(step.outputs, 0);
    if (wiring_.graph.format == "onnx" && output != nullptr && output->constant) return {Answer::Folded};

    const Rows& rows = rowsFor(step.type);
    const OperatorView view = viewOf(step);
    const auto listed = std::ranges::find_if(
        rows.operators, [&](const Row* row) { return row->when.holdsFor(view, false) == Truth::Yes; });
    const Row* row = listed == rows.operators.end() ? &table_.unlisted : *listed;
    Judgement judgement{row->answer, row};
    if (row->answer == Answer::Cpu || row->answer == Answer::Folded) return judgement;
    if (row->answer == Answer::Follows && !view.inputs.empty() && view.inputs[0].tensor != nullptr)
      judgement.leader = wiring_.producers[view.inputs[0].index];
    for (const Row* limit : rows.limits) {
      if ((row->answer == Answer::Compiled && limit->types.empty()) || limit->when.holdsFor(view, false) != Truth::Yes)
        continue;
      const Truth met = limit->needs.holdsFor(view, true);
      if (met == Truth::Yes || (met == Truth::Unknown && (!table_.exact || limit->answer == Answer::Warn))) continue;
      const Answer answer = met == Truth::Unknown ? Answer::Unknown : limit->answer;
      Judgement broken{.answer = answer, .row = limit, .found = valuesAgainst(*limit, view)};
      if (answer == Answer::Cpu) return broken;
      if (judgement.answer == Answer::Npu || (answer == Answer::Unknown && judgement.answer != Answer::Unknown))
        judgement = std::move(broken);
    }
    return judgement;
  }

  Wiring wiring_;
  const OperatorTable& table_;
  const std::string& release_;
  const std::string& soc_;
  std::map<std::string, Rows> byType_;
};

}  // namespace

std::vector<Judgement> judgeOperators(const ModelGraph& graph, const OperatorTable& table, const std::string& release,
                                      const std::string& soc) {
  Judge judge(graph, table, release, soc);
  std::vector<Judgement> judgements;
  judgements.reserve(graph.operators.size());
  for (const GraphOperator& step : graph.operators) judgements.push_back(judge.of(step));
  judgeBodies(graph, table, judgements);
  return judgements;
}

}  // namespace npu_doctor
