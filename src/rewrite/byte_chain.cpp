#include "npu_doctor/rewrite/byte_chain.h"

namespace npu_doctor {

ByteChain::Link& ByteChain::openLink() {
  if (links_.empty() || !links_.back().borrowed.empty()) links_.emplace_back();
  return links_.back();
}

void ByteChain::copy(std::string_view bytes) {
  openLink().own += bytes;
  size_ += bytes.size();
}

void ByteChain::borrow(std::string_view bytes) {
  constexpr size_t kWorthALink = 256;
  if (bytes.size() < kWorthALink) return copy(bytes);
  openLink().borrowed = bytes;
  size_ += bytes.size();
}

void ByteChain::append(const ByteChain& other) {
  for (const Link& link : other.links_) {
    copy(link.own);
    borrow(link.borrowed);
  }
}

std::string ByteChain::joined() const {
  std::string bytes;
  bytes.reserve(size_);
  for (const Link& link : links_) bytes.append(link.own).append(link.borrowed);
  return bytes;
}

}  // namespace npu_doctor
