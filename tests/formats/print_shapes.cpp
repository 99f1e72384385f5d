// Prints what is inferred for the tensors of ONNX models: a line for each, with its file, name, type and sizes.
#include <cstdio>
#include <fstream>
#include <sstream>

#include "npu_doctor/formats/graph.h"
#include "npu_doctor/formats/onnx_names.h"

int main(int count, char** paths) {
  using namespace npu_doctor;
  for (int file = 1; file < count; ++file) {
    std::ostringstream read;
    read << std::ifstream(paths[file], std::ios::binary).rdbuf();
    const std::string bytes = read.str();
    const ModelGraph graph = readOnnxGraph(bytes);
    const std::vector<std::string_view> names = onnxTensorNames(bytes);
    for (size_t at = 0; at < names.size(); ++at) {
      const GraphTensor& tensor = graph.tensors[at];
      if (!tensor.shape) continue;
      std::string sizes;
      for (const int64_t size : *tensor.shape) sizes += std::to_string(size) + " ";
      std::printf("%s\t%s\t%s\t%s\n", paths[file], std::string(names[at]).c_str(),
                  kElementTypes[static_cast<size_t>(tensor.type)].c_str(), sizes.c_str());
    }
  }
}
