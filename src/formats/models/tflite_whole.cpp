#include <fmt/format.h>

#include <map>

#include "flatbuffer.h"
#include "tflite_reading.h"

namespace npu_doctor {
namespace {

struct CalledGraph {
  int64_t number;
  std::string role;
};

/// The graphs that an operator runs in an inference. That of CALL_ONCE only sets up variables, and is left out.
std::vector<CalledGraph> graphsCalledBy(std::string_view bytes, const tflite::Operator& step) {
  const auto both = [&](const tflite::Opaque* stored, const char* first, const char* second) {
    const auto* graphs = verifiedOptions<tflite::TwoGraphs>(bytes, stored);
    if (graphs == nullptr) return std::vector<CalledGraph>();
    return std::vector<CalledGraph>{{graphs->first(), first}, {graphs->second(), second}};
  };
  if (step.options_type() == kIfOptions) return both(step.options(), "then branch", "else branch");
  if (step.options_type() == kWhileOptions) return both(step.options(), "condition", "body");
  if (step.later_options() == nullptr) return {};
  if (step.later_options_type() == kStablehloWhileOptions) return both(step.later_options(), "condition", "body");
  if (step.later_options_type() == kCompositeOptions)
    return {{verifiedOptions<tflite::Composite>(bytes, step.later_options())->decomposition(), "decomposition"}};
  std::vector<CalledGraph> branches;
  if (step.later_options_type() == kCaseOptions) {
    constexpr size_t kMostBranches = 256;
    const auto* graphs = verifiedOptions<tflite::Branches>(bytes, step.later_options())->graphs();
    if (graphs != nullptr && graphs->size() > kMostBranches) throw LimitError("an operator has too many branches");
    for (const int32_t number : itemsOf(graphs))
      branches.push_back({number, fmt::format("branch {}", branches.size())});
  }
  return branches;
}

/// Reads the main graph, then the other signatures, then each body that any of them reaches.
class WholeTfliteReader {
 public:
  explicit WholeTfliteReader(std::string_view bytes) : bytes_(bytes), file_(verifiedTflite(bytes)) {}

  ModelGraph read() {
    ModelGraph whole = readTfliteSubgraph(bytes_, file_, 0);
    if (!whole.hasFurtherGraphs) return whole;
    for (const tflite::Signature* signature : itemsOf(file_.signatures())) {
      if (signature->graph() != 0) enlist(signature->graph(), "signature " + shortText(signature->key()), false);
    }
    enlistBodiesOf(0, 0);
    // The list grows while it is read.
    for (size_t next = 0; next < listed_.size(); ++next) {  // NOLINT(modernize-loop-convert)
      const uint32_t number = listed_[next].number;
      const auto first = static_cast<uint32_t>(whole.operators.size());
      appendGraph(whole, readTfliteSubgraph(bytes_, file_, number), {listed_[next].name});
      enlistBodiesOf(number, first);
    }
    for (size_t at = 0; at < listed_.size(); ++at) whole.furtherGraphs[at].callers = std::move(listed_[at].callers);
    return whole;
  }

 private:
  struct Listed {
    uint32_t number;
    std::string name;
    bool isBody;
    std::vector<uint32_t> callers = {};
  };

  Listed& enlist(int64_t number, std::string name, bool isBody) {
    if (number < 0 || number >= file_.graphs()->size())
      throw FormatError("the file is corrupt: it names a graph that is not there");
    const auto [place, isNew] = places_.try_emplace(number, listed_.size());
    if (isNew) listed_.push_back({static_cast<uint32_t>(number), std::move(name), isBody});
    return listed_[place->second];
  }

  void enlistBodiesOf(uint32_t number, uint32_t firstOperator) {
    uint32_t caller = firstOperator;
    for (const tflite::Operator* step : itemsOf(file_.graphs()->Get(number)->operators())) {
      for (const CalledGraph& called : graphsCalledBy(bytes_, *step)) {
        if (called.number == 0) continue;
        Listed& body = enlist(called.number, fmt::format("the {} of node {}", called.role, caller), true);
        if (body.isBody && (body.callers.empty() || body.callers.back() != caller)) body.callers.push_back(caller);
      }
      ++caller;
    }
  }

  std::string_view bytes_;
  const tflite::Model& file_;
  std::vector<Listed> listed_;
  std::map<int64_t, size_t> places_;
};

}  // namespace

ModelGraph readWholeTflite(std::string_view bytes) { return WholeTfliteReader(bytes).read(); }

}  // namespace npu_doctor
