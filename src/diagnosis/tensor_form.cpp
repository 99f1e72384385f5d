#include "npu_doctor/diagnosis/tensor_form.h"

namespace npu_doctor {

std::string formInWords(const TensorForm& form) {
  if (!form.shape) return form.type + " of unknown shape";
  if (form.shape->empty()) return form.type + " scalar";
  Strings sizes;
  for (const int64_t size : *form.shape) sizes.push_back(size < 0 ? "?" : std::to_string(size));
  return form.type + " " + join(sizes, "x");
}

}  // namespace npu_doctor
