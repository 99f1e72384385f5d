// The names in an ONNX file, which a ModelGraph replaces by numbers. All are views of the file's bytes.
#pragma once

#include <string_view>
#include <vector>

namespace npu_doctor {

/// Bodies of branches and loops that nest deeper than this are refused with a LimitError.
inline constexpr int kDeepestOnnxBody = 64;

/// The name of each tensor of readOnnxGraph's result. Like the others here, it may throw protozero's exceptions.
std::vector<std::string_view> onnxTensorNames(std::string_view file);
/// The graphs that an attribute holds, such as a branch of If.
std::vector<std::string_view> onnxBodiesOf(std::string_view attribute);
/// A graph's inputs, its initializers and the results of its own nodes.
std::vector<std::string_view> onnxNamesDefinedIn(std::string_view graph);
/// The names that a body, or one within it, takes from the graphs around it. A name is listed once for each use.
std::vector<std::string_view> onnxOuterNamesOf(std::string_view body, int depth = 0);

}  // namespace npu_doctor
