// A file's content that is put together without copying the weights in it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace npu_doctor {

class ByteChain {
 public:
  /// Bytes of the chain's own, and then bytes that lie in a source file. Either may be empty.
  struct Link {
    std::string own = {};
    std::string_view borrowed = {};
  };

  void copy(std::string_view bytes);
  /// The bytes must outlive the chain. A few bytes are copied all the same, since a link would cost more.
  void borrow(std::string_view bytes);
  void append(const ByteChain& other);

  [[nodiscard]] uint64_t size() const { return size_; }
  [[nodiscard]] const std::vector<Link>& links() const { return links_; }
  [[nodiscard]] std::string joined() const;

 private:
  Link& openLink();

  std::vector<Link> links_;
  uint64_t size_ = 0;
};

}  // namespace npu_doctor
