#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "npu_doctor/base/pattern.h"
#include "npu_doctor/logs/line_joiner.h"

namespace npu_doctor {

/// In an excerpt of a log, this and a number stand for so many lines.
inline constexpr std::string_view kLinesLeftOut = "npu-doctor: lines left out: ";

/// Some messages of a log, one after the other in one text.
struct MessageBatch {
  struct Place {
    uint32_t start;
    uint32_t size;
    uint64_t lineNumber;
  };
  std::string text;
  std::vector<Place> places;
};

/// Cuts a stream into messages as their program printed them, in bounded memory. None is empty or ends in a space.
class MessageReader {
 public:
  using Take = std::function<void(const MessageBatch&)>;

  /// `starts` finds what only a new message begins with.
  explicit MessageReader(std::optional<Pattern> starts) : starts_(std::move(starts)) {}

  /// Any piece of the stream; lines may span pieces.
  void feed(std::string_view block, const Take& take);
  void finish(const Take& take);
  [[nodiscard]] uint64_t lineNumber() const { return lineNumber_; }

 private:
  void readHead(const Take& take);
  void readBlock(std::string_view block, const Take& take);
  void takeLine(std::string_view line);
  void flushJoined();
  void addLine(std::string_view line);
  void addPlainLine(std::string_view line);
  void flushBatch(const Take& take);

  std::optional<Pattern> starts_;
  std::optional<LineJoiner> joiner_;  ///< Made once `head_` holds enough of the log.
  std::string head_;
  std::string partial_;
  std::string joined_;
  size_t lastPiece_ = 0;
  uint64_t joinedLines_ = 0;
  uint64_t lineNumber_ = 1;
  MessageBatch batch_;
};

}  // namespace npu_doctor
