#pragma once

#include "npu_doctor/inference/tensor_value.h"
#include "npu_doctor/rewrite/piece.h"
#include "npu_doctor/rules/rule_set.h"
#include "npu_doctor/target/target.h"

namespace npu_doctor {

struct ModelUnderTest {
  std::string shown;
  std::string path = {};       ///< It is empty for the built-in model.
  std::string artifacts = {};  ///< The folder that a compiler made from the model at `path`.
  FilePtr file = {};
  ModelGraph graph = {};
  bool isCompiled = false;  ///< The file holds an NPU's own code, which the CPU cannot run.
  ReadWeights readWeights = {};

  /// It lasts as long as this.
  [[nodiscard]] SourceModel source() const { return {file->all(), &graph, readWeights}; }
};

/// Throws InputError.
ModelUnderTest openModelUnderTest(const RuleSet& ruleSet, const Target& root, const std::string& path);
ModelUnderTest builtInModel(const std::string& format);

/// The given files, and seeded values for the further inputs. Throws InputError for a file that does not fit, and
/// FormatError for a model that cannot be fed.
std::vector<TensorValue> inputFor(const ModelGraph& graph, const Strings& files = {});
Feed feedOf(const std::vector<TensorValue>& values);

}  // namespace npu_doctor
