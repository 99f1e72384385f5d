// Copying the parts of an ONNX model under other names, with external weights inside and without their descriptions.
#pragma once

#include <set>

#include "npu_doctor/rewrite/piece.h"
#include "unique_names.h"

namespace npu_doctor {

/// The new name of each tensor that a graph can see.
struct OnnxScope {
  std::map<std::string_view, std::string> names = {};
  const OnnxScope* outer = nullptr;
  int depth = 0;
  bool inFunction = false;  ///< A function's names are its own, so they all stay.

  /// A name that no scope has stays as it is.
  [[nodiscard]] std::string operator()(std::string_view name) const;
};

/// Each function takes a message of the source and returns the new one. Fields that it does not know are kept.
class OnnxCopier {
 public:
  /// The names within bodies are drawn from those of the main graph, which they may not repeat.
  OnnxCopier(const SourceModel& source, UniqueNames& tensorNames, UniqueNames& nodeNames)
      : source_(source), tensorNames_(tensorNames), nodeNames_(nodeNames) {}

  ByteChain node(std::string_view message, std::string_view name, const OnnxScope& scope);
  ByteChain tensor(std::string_view message, const OnnxScope& scope);
  ByteChain sparseTensor(std::string_view message, const OnnxScope& scope);
  static ByteChain value(std::string_view message, const OnnxScope& scope);
  /// Those of the model's functions that the nodes copied so far call, directly or not, in their order.
  Strings calledFunctions(std::string_view model);

 private:
  ByteChain attribute(std::string_view message, const OnnxScope& scope);
  ByteChain body(std::string_view message, const OnnxScope& outer);
  ByteChain function(std::string_view message);
  ByteChain externalData(std::string_view message);

  const SourceModel& source_;
  UniqueNames& tensorNames_;
  UniqueNames& nodeNames_;
  std::set<std::string> called_;
};

}  // namespace npu_doctor
