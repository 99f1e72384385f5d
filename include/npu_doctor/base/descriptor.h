#pragma once

#include <unistd.h>

#include <string_view>
#include <utility>

namespace npu_doctor {

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

/// Leaves the reason in errno if it fails.
inline bool writeAll(const Descriptor& file, std::string_view content) {
  while (!content.empty()) {
    const ssize_t length = write(file.get(), content.data(), content.size());
    if (length < 0) return false;
    content.remove_prefix(length);
  }
  return true;
}

}  // namespace npu_doctor
