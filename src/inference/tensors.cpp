#include "npu_doctor/inference/tensors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cstring>

#include "npu_doctor/base/bytes.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/base/half.h"
#include "npu_doctor/base/pattern.h"

namespace npu_doctor {
namespace {

constexpr double kLargestInput = 1U << 30U;
constexpr std::string_view kNpyMagic = "\x93NUMPY";

struct TypeFacts {
  size_t width = 0;
  char kind = ' ';  ///< As NumPy spells it.
};

TypeFacts factsOfType(ElementType type) {
  using enum ElementType;
  static const std::map<ElementType, TypeFacts> kFacts = {
      {Bool, {1, 'b'}},   {Int8, {1, 'i'}},    {UInt8, {1, 'u'}},   {Int16, {2, 'i'}},
      {UInt16, {2, 'u'}}, {Int32, {4, 'i'}},   {UInt32, {4, 'u'}},  {Int64, {8, 'i'}},
      {UInt64, {8, 'u'}}, {Float16, {2, 'f'}}, {Float32, {4, 'f'}}, {Float64, {8, 'f'}}};
  const auto found = kFacts.find(type);
  return found == kFacts.end() ? TypeFacts() : found->second;
}

uint64_t toHalf(double number) {
  constexpr double kLargestHalf = 65504;
  const double size = std::min(std::abs(number), kLargestHalf);
  const int exponent = std::max(std::ilogb(size), -14);
  // The leading digit of a normal number carries over into the exponent's field.
  const auto digits = static_cast<uint64_t>(std::lround(std::ldexp(size, 10 - exponent)));
  return (number < 0 ? 0x8000U : 0U) + (static_cast<uint64_t>(exponent + 14) << 10U) + digits;
}

uint64_t bitsOf(TypeFacts type, double number) {
  if (type.kind == 'f' && type.width == 2) return toHalf(number);
  if (type.kind == 'f' && type.width == 4) return std::bit_cast<uint32_t>(static_cast<float>(number));
  if (type.kind == 'f') return std::bit_cast<uint64_t>(number);
  const double values = std::ldexp(1, 8 * static_cast<int>(std::min<size_t>(type.width, 4)));
  const double least = type.kind == 'i' ? -values / 2 : 0;
  return static_cast<uint64_t>(std::llround(std::clamp(number, least, least + values - 1)));
}

/// An array of the right rank decides the sizes that the model leaves open.
void fillOpenSizes(std::string_view npyHeader, GraphTensor& tensor) {
  auto given = Pattern(R"('shape': *\((?P<sizes>[\d, ]*)\))").search(npyHeader);
  const Strings sizes = given ? split(given->captures["sizes"], ", ") : Strings();
  if (!tensor.shape || sizes.size() != tensor.shape->size()) return;
  for (size_t at = 0; at < sizes.size(); ++at) {
    int64_t& size = (*tensor.shape)[at];
    if (size < 0) size = wholeNumber(static_cast<double>(parseNumber(sizes[at]).value_or(1)));
  }
}

}  // namespace

size_t widthOf(ElementType type) { return factsOfType(type).width; }

bool isFloat(ElementType type) { return factsOfType(type).kind == 'f'; }

bool isIndex(ElementType type) { return type == ElementType::Bool || (!isFloat(type) && widthOf(type) > 2); }

Shape shapeToRun(const GraphTensor& tensor) {
  Shape shape = tensor.shape.value_or(Shape());
  std::ranges::replace_if(
      shape, [](int64_t size) { return size < 0; }, 1);
  return shape;
}

Elements::Elements(const TensorValue& value)
    : bytes_(value.bytes), width_(widthOf(value.type)), kind_(factsOfType(value.type).kind) {}

double Elements::operator[](size_t index) const {
  if (width_ == 1) return kind_ == 'i' ? static_cast<int8_t>(bytes_[index]) : static_cast<uint8_t>(bytes_[index]);
  uint64_t bits = 0;
  std::memcpy(&bits, bytes_.data() + index * width_, width_);
  const size_t unused = 64 - 8 * width_;
  if (kind_ == 'i') return static_cast<double>(static_cast<int64_t>(bits << unused) >> unused);
  if (kind_ != 'f') return static_cast<double>(bits);
  if (width_ == 2) return fromHalf(bits);
  return width_ == 4 ? std::bit_cast<float>(static_cast<uint32_t>(bits)) : std::bit_cast<double>(bits);
}

void setElement(TensorValue& value, size_t index, double number) {
  const TypeFacts type = factsOfType(value.type);
  const uint64_t bits = bitsOf(type, number);
  std::memcpy(&value.bytes[index * type.width], &bits, type.width);
}

std::string npyFile(const TensorValue& value) {
  constexpr size_t kAlignment = 64;
  constexpr size_t kBeforeHeader = 10;
  const TypeFacts type = factsOfType(value.type);
  std::string header = fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({}{})}}", type.kind,
                                   type.width, fmt::join(value.shape, ", "), value.shape.size() == 1 ? "," : "");
  header.append(kAlignment - 1 - (kBeforeHeader + header.size()) % kAlignment, ' ').push_back('\n');
  const std::string versionAndLength = {1, 0, static_cast<char>(header.size() & 0xffU),
                                        static_cast<char>(header.size() >> 8U)};
  return std::string(kNpyMagic) + versionAndLength + header + value.bytes;
}

TensorValue zerosFor(const GraphTensor& tensor) {
  if (widthOf(tensor.type) == 0 || !tensor.shape)
    throw FormatError("it has an input that is no tensor of numbers with a known rank");
  const Shape shape = shapeToRun(tensor);
  const double bytes = GraphTensor{.shape = shape}.elements().value_or(0) * static_cast<double>(widthOf(tensor.type));
  if (bytes > kLargestInput) throw FormatError("it has an input of over 1 GiB");
  return {tensor.type, shape, std::string(static_cast<size_t>(bytes), '\0')};
}

TensorValue inputFromFile(std::string_view bytes, const GraphTensor& tensor) {
  const std::string& wanted = kElementTypes.at(static_cast<size_t>(tensor.type));
  GraphTensor sized = tensor;
  if (bytes.starts_with(kNpyMagic)) {
    const bool isFirstVersion = bytesAt(bytes, 6, 1)[0] == 1;
    const size_t start = isFirstVersion ? 10 : 12;
    const std::string_view header = bytesAt(bytes, start, littleEndian32(bytes, 8) & (isFirstVersion ? 0xffffU : ~0U));
    const TypeFacts type = factsOfType(tensor.type);
    if (!Pattern(fmt::format("'descr': *'[<|=]{}{}'", type.kind, type.width)).foundIn(header) ||
        hasText(header, "True"))
      throw FormatError(fmt::format("the model takes {} in C order, but the array is {}", wanted, trim(header)));
    bytes.remove_prefix(start + header.size());
    fillOpenSizes(header, sized);
  }
  TensorValue value = zerosFor(sized);
  if (bytes.size() != value.bytes.size())
    throw FormatError(fmt::format("it has {} bytes of data, but the model takes {}: {} of {}", bytes.size(),
                                  value.bytes.size(), fmt::join(value.shape, "x"), wanted));
  value.bytes = bytes;
  return value;
}

}  // namespace npu_doctor
