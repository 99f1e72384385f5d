#include "npu_doctor/logs/indexed_text.h"

#include <endian.h>

#include <cstring>
#include <functional>

namespace npu_doctor {
namespace {

constexpr size_t kTrigram = 3;
constexpr unsigned kHashBits = 16;

/// Four bytes take only one load, so this reads four and drops the last. At the end of a std::string that is its zero.
uint32_t trigramHashAt(const char* bytes) {
  constexpr uint32_t kFibonacci = 0x9e3779b1U;
  uint32_t four = 0;
  std::memcpy(&four, bytes, sizeof four);
  return (le32toh(four) << 8U) * kFibonacci >> (32U - kHashBits);
}

}  // namespace

std::string caseFolded(std::string text) {
  // At -O2, GCC makes a loop fast only if it knows its length.
  constexpr size_t kStep = 16;
  const size_t size = text.size();
  text.resize((size + kStep - 1) / kStep * kStep);
  for (char *step = text.data(), *end = step + text.size(); step != end; step += kStep) {
    for (size_t at = 0; at < kStep; ++at) step[at] |= 'a' - 'A';
  }
  text.resize(size);
  return text;
}

void IndexedText::assign(std::string_view text) {
  original_ = text;
  folded_ = caseFolded(std::move(folded_.assign(text)));
  hasTrigram_.assign(size_t{1} << kHashBits, 0);
  // The compiler would load the members again after each byte that is stored, so the loop uses local pointers.
  const char* bytes = folded_.data();
  uint8_t* table = hasTrigram_.data();
  for (size_t at = 0; at + kTrigram <= text.size(); ++at) table[trigramHashAt(bytes + at)] = 1;
}

bool IndexedText::mayHold(const std::string& word) const {
  for (size_t at = 0; at + kTrigram <= word.size(); ++at) {
    if (hasTrigram_[trigramHashAt(word.data() + at)] == 0) return false;
  }
  return true;
}

std::optional<size_t> IndexedText::offsetOf(std::string_view part) const {
  const std::less<> before;
  if (before(part.data(), original_.data()) || before(original_.data() + original_.size(), part.data() + part.size()))
    return std::nullopt;
  return part.data() - original_.data();
}

}  // namespace npu_doctor
