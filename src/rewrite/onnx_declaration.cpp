#include "onnx_declaration.h"

#include "message_writer.h"
#include "npu_doctor/formats/protobuf.h"

namespace npu_doctor {
namespace {

/// Zero if it is unknown. That includes Int4, which stands for the signed and the unsigned type alike.
int64_t onnxNumberOf(ElementType type) {
  constexpr int64_t kBFloat16 = 16;
  for (int64_t number = 0; number <= kBFloat16; ++number) {
    if (onnxElementType(number) == type) return number;
  }
  return 0;
}

std::string onnxShapeOf(const Shape& shape, std::string_view declared) {
  const std::vector<std::string_view> dimensions = fields(declared, kShapeDimension);
  std::string message;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    std::string dimension;
    if (shape[axis] >= 0) {
      addIntegerField(dimension, kDimensionSize, shape[axis]);
    } else if (dimensions.size() == shape.size()) {
      for (const std::string_view name : fields(dimensions[axis], kDimensionName))
        addField(dimension, kDimensionName, name);
    }
    addField(message, kShapeDimension, dimension);
  }
  return message;
}

}  // namespace

std::string onnxTypeOf(const GraphTensor& tensor, std::string_view declared) {
  if (tensor.type == ElementType::Other) return std::string(declared);
  const std::string_view declaredTensor = field(declared, kTypeTensor);
  int64_t element = integerField(declaredTensor, kTensorElement);
  if (onnxElementType(element) != tensor.type) element = onnxNumberOf(tensor.type);
  if (element == 0) return {};
  std::string content;
  addIntegerField(content, kTensorElement, element);
  if (tensor.shape) addField(content, kTensorShape, onnxShapeOf(*tensor.shape, field(declaredTensor, kTensorShape)));
  std::string type;
  addField(type, kTypeTensor, content);
  return type;
}

}  // namespace npu_doctor
