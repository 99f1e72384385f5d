#include "npu_doctor/inference/runner_results.h"

#include <array>

#include "npu_doctor/inference/onnx_runtime_texts.h"

namespace npu_doctor {
namespace {

constexpr double kNanosecondsInMs = 1e6;

/// Other for a type that holds no plain numbers.
ElementType typeOfTfliteTensor(uint64_t number) {
  using enum ElementType;
  static constexpr std::array kTypes = {Other,   Float32, Int32, UInt8,  Int64, Other, Bool,   Int16,  Other, Int8,
                                        Float16, Float64, Other, UInt64, Other, Other, UInt32, UInt16, Other, BFloat16};
  return number < kTypes.size() ? kTypes.at(number) : Other;
}

/// The numbers of a line, which can be read past their end. A negative one is empty.
class ReportedNumbers {
 public:
  explicit ReportedNumbers(std::string_view text) : words_(split(text)) {}
  [[nodiscard]] size_t size() const { return words_.size(); }
  [[nodiscard]] std::optional<uint64_t> find(size_t at) const {
    return at < words_.size() ? parseNumber(words_[at]) : std::nullopt;
  }
  uint64_t operator[](size_t at) const { return find(at).value_or(0); }

 private:
  Strings words_;
};

class ResultsReader {
 public:
  explicit ResultsReader(const RunnerReport& report) : report_(report) {}

  RunnerResults read() {
    std::string_view text = report_.lines;
    for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
      const std::string_view line = text.substr(0, end);
      const std::string_view kind = line.substr(0, line.find(' '));
      readLine(kind, line.substr(std::min(line.size(), kind.size() + 1)));
      text.remove_prefix(end + 1);
    }
    if (!said_.empty()) readPlacementLines(said_, results_);
    return std::move(results_);
  }

 private:
  void readLine(std::string_view kind, std::string_view rest) {
    if (kind == "started") results_.started = true;
    if (kind == "reached") results_.reachedModel = true;
    if (kind == "done") results_.done = true;
    if (kind == "failed") results_.failedStep = rest;
    if (kind == "unavailable") results_.unavailable = printable(rest);
    if (kind == "said") said_.emplace_back(rest);
    if (kind == "plan") readPlan(ReportedNumbers(rest));
    if (kind == "body") readBody(ReportedNumbers(rest));
    if (kind == "run") results_.runMs.push_back(static_cast<double>(ReportedNumbers(rest)[0]) / kNanosecondsInMs);
    if (kind == "output") readOutput(ReportedNumbers(rest));
    if (kind == "fed") results_.outputs.push_back(std::exchange(outputsOfFeed_, {}));
    if (kind == "cost") readCost(ReportedNumbers(rest));
    if (kind == "profiled") results_.costs = costsInProfile(report_.profile, ReportedNumbers(rest)[0]);
  }

  static NodeCounts countsOf(const ReportedNumbers& plan) {
    return {plan[0], std::max<size_t>(plan.size(), 2) - 2, plan[1]};
  }

  void readPlan(const ReportedNumbers& plan) {
    results_.counts = countsOf(plan);
    std::vector<size_t>& taken = results_.takenOperators.emplace();
    for (size_t at = 2; at < plan.size(); ++at) taken.push_back(plan[at]);
    std::ranges::sort(taken);
  }

  /// A model whose work is all in the body of a loop does use the NPU.
  void readBody(const ReportedNumbers& plan) {
    if (results_.counts.partitions == 0U && plan[1] > 0) results_.counts = countsOf(plan);
  }

  void readOutput(const ReportedNumbers& numbers) {
    TensorValue& value = outputsOfFeed_.emplace_back();
    value.type =
        report_.format == "onnx" ? onnxElementType(static_cast<int64_t>(numbers[0])) : typeOfTfliteTensor(numbers[0]);
    for (size_t at = 2; at < numbers.size(); ++at) value.shape.push_back(static_cast<int64_t>(numbers[at]));
    std::string bytes = report_.takeOutput ? report_.takeOutput(numbers[1]) : "";
    if (value.type != ElementType::Other) value.bytes = std::move(bytes);
  }

  void readCost(const ReportedNumbers& numbers) {
    const auto runs = static_cast<double>(std::max<uint64_t>(numbers[3], 1));
    results_.costs.push_back({.onNpu = numbers[0] == 1,
                              .index = numbers.find(1),
                              .ms = static_cast<double>(numbers[2]) / kNanosecondsInMs / runs});
  }

  const RunnerReport& report_;
  RunnerResults results_;
  Strings said_;
  std::vector<TensorValue> outputsOfFeed_;
};

}  // namespace

std::optional<double> RunnerResults::steadyMs() const {
  if (runMs.size() < 2) return std::nullopt;
  std::vector<double> later(runMs.begin() + 1, runMs.end());
  std::ranges::sort(later);
  return later[later.size() / 2];
}

RunnerResults parseRunnerResults(const RunnerReport& report) { return ResultsReader(report).read(); }

}  // namespace npu_doctor
