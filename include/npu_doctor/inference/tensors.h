// The elements of a tensor, and the files that hold them.
#pragma once

#include <string>

#include "npu_doctor/inference/tensor_value.h"

namespace npu_doctor {

/// 0 for a type that has no fixed width.
size_t widthOf(ElementType type);
bool isFloat(ElementType type);
/// Booleans and wide integers. They are indices, sizes or masks, and not measures of something.
bool isIndex(ElementType type);
/// With one for each size that is left open.
Shape shapeToRun(const GraphTensor& tensor);

/// Reads a value's elements as numbers. The value must outlive this.
class Elements {
 public:
  explicit Elements(const TensorValue& value);

  [[nodiscard]] size_t size() const { return width_ == 0 ? 0 : bytes_.size() / width_; }
  [[nodiscard]] double operator[](size_t index) const;

 private:
  std::string_view bytes_;
  size_t width_;
  char kind_;
};

/// `number` is limited to the type's range.
void setElement(TensorValue& value, size_t index, double number);

/// In NumPy's format.
std::string npyFile(const TensorValue& value);
/// Raw bytes or a .npy file. Throws FormatError if it does not fit the tensor.
TensorValue inputFromFile(std::string_view bytes, const GraphTensor& tensor);
/// Throws FormatError for a tensor that cannot be filled.
TensorValue zerosFor(const GraphTensor& tensor);

}  // namespace npu_doctor
