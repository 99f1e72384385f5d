#include "npu_doctor/logs/message_reader.h"

#include <algorithm>
#include <utility>

namespace npu_doctor {
namespace {

constexpr size_t kWindow = size_t{64} << 10U;  // A longer line is read in windows that overlap.
constexpr size_t kOverlap = 2048;
constexpr size_t kSampleForWidth = 8192;
constexpr size_t kBatchSize = size_t{60} << 10U;

/// A line was cut before Docker stored it, so its width is that of the text inside the record.
std::string asPrinted(std::string_view line) {
  std::string printed = line.starts_with(R"({"log":")") ? plainLine(line) : std::string(line);
  if (printed.ends_with('\r')) printed.pop_back();
  return printed;
}

}  // namespace

void MessageReader::feed(std::string_view block, const Take& take) {
  if (!joiner_) {
    const size_t taken = std::min(block.size(), kSampleForWidth - head_.size());
    head_ += block.substr(0, taken);
    block.remove_prefix(taken);
    if (head_.size() < kSampleForWidth) return;
    readHead(take);
  }
  readBlock(block, take);
}

void MessageReader::finish(const Take& take) {
  if (!joiner_) readHead(take);
  takeLine(std::exchange(partial_, ""));
  ++lineNumber_;
  flushJoined();
  flushBatch(take);
}

void MessageReader::readHead(const Take& take) {
  std::string sample;
  for (const std::string& line : lines(head_)) sample += asPrinted(line) + "\n";
  joiner_.emplace(sample, starts_);
  readBlock(std::exchange(head_, ""), take);
}

void MessageReader::readBlock(std::string_view block, const Take& take) {
  // What the block lacks need not be looked for in each of its lines.
  const bool isPlain = !joiner_->isWrapped() && joined_.empty() && !mayNeedCleaning(block);
  while (!block.empty()) {
    const size_t end = block.substr(0, kWindow).find('\n');
    const bool endsLine = end != std::string_view::npos;
    const std::string_view piece = block.substr(0, std::min(end, kWindow));
    block.remove_prefix(piece.size() + (endsLine ? 1 : 0));
    if (endsLine && partial_.empty()) {
      isPlain ? addPlainLine(piece) : takeLine(piece);
    } else {
      partial_ += piece;
      if (!endsLine && partial_.size() < kWindow) continue;
      takeLine(partial_);
      partial_.erase(0, endsLine ? std::string::npos : partial_.size() - kOverlap);
    }
    if (endsLine) ++lineNumber_;
    if (batch_.text.size() >= kBatchSize) flushBatch(take);
  }
}

void MessageReader::takeLine(std::string_view line) {
  if (!joiner_->isWrapped() && joined_.empty()) return addLine(line);
  const std::string printed = asPrinted(line);
  const std::string_view piece = joiner_->withoutPrefix(printed);
  joiner_->see(piece);
  const std::string_view last = std::string_view(joined_).substr(joined_.size() - lastPiece_);
  if (!joiner_->continues(last, piece) || joined_.size() > kWindow) flushJoined();
  joined_ += joined_.empty() ? std::string_view(printed) : piece;
  lastPiece_ = piece.size();
  ++joinedLines_;
}

void MessageReader::flushJoined() {
  const uint64_t back = std::exchange(joinedLines_, 0);
  lineNumber_ -= back;
  addLine(std::exchange(joined_, ""));
  lineNumber_ += back;
  lastPiece_ = 0;
}

void MessageReader::addLine(std::string_view line) {
  if (mayNeedCleaning(line)) return addPlainLine(plainLine(line));
  addPlainLine(line);
}

void MessageReader::addPlainLine(std::string_view line) {
  if (line.starts_with(kLinesLeftOut)) lineNumber_ += parseNumber(line.substr(kLinesLeftOut.size())).value_or(1) - 1;
  // What follows a carriage return, as after a progress bar, is another message on the same line.
  while (!line.empty()) {
    std::string_view message = line.substr(0, line.find('\r'));
    line.remove_prefix(std::min(line.size(), message.size() + 1));
    while (message.ends_with(' ')) message.remove_suffix(1);
    if (message.empty()) continue;
    batch_.places.push_back(
        {static_cast<uint32_t>(batch_.text.size()), static_cast<uint32_t>(message.size()), lineNumber_});
    batch_.text += message;
    batch_.text += '\n';
  }
}

void MessageReader::flushBatch(const Take& take) {
  if (!batch_.places.empty()) take(batch_);
  batch_.text.clear();
  batch_.places.clear();
}

}  // namespace npu_doctor
