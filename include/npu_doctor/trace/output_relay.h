#pragma once

#include <poll.h>
#include <termios.h>

#include <functional>
#include <optional>
#include <string>

#include "npu_doctor/base/descriptor.h"

namespace npu_doctor {

using OnLines = std::function<void(std::string_view)>;

/// Hands a stream on in whole lines, so that two streams do not mix within a line.
class LineBuffer {
 public:
  void add(std::string_view bytes, const OnLines& onLines);
  void flush(const OnLines& onLines);

 private:
  std::string pending_;
};

/// A channel through which a program writes to one of npu-doctor's own descriptors.
/// Towards a terminal it is a terminal too, because through a pipe a program holds its output back and loses it in a
/// crash.
class OutputRelay {
 public:
  /// With a destination of -1, the output goes only to the callback. Throws InputError.
  explicit OutputRelay(int destination);

  [[nodiscard]] int reader() const { return reader_.get(); }
  [[nodiscard]] int writer() const { return writer_.get(); }
  [[nodiscard]] int destination() const { return destination_; }
  [[nodiscard]] bool readerIsGone() const { return readerIsGone_; }
  [[nodiscard]] bool isMidLine() const { return midLine_; }

  void closeWriter() { writer_ = Descriptor(); }
  /// What to wait for before passOn. While the destination is full nothing is read, so the program waits as it would.
  [[nodiscard]] pollfd awaited() const;
  /// Waits until the destination has taken all that was read.
  void drain() { forwardBacklog(-1); }
  /// Passes on what can be read now, without blocking. If the destination's reader has gone, the program's next write
  /// fails as it would.
  void passOn(const OnLines& onLines);
  void flush(const OnLines& onLines) { lines_.flush(onLines); }
  /// Gives the real terminal the input modes that the program has set, and the program the window's size.
  /// True if the size has changed.
  bool mirrorTerminal();
  /// Whoever reads npu-doctor through a pipe waits for its end, so later output goes only to a terminal or a file.
  void leavePipe();

 private:
  bool openTerminal();
  void forwardBacklog(int milliseconds);

  int destination_;
  Descriptor reader_;
  Descriptor writer_;
  std::optional<termios> modes_;  ///< Set if the channel is a terminal.
  std::string backlog_;           ///< What was read, and did not fit into the destination yet.
  LineBuffer lines_;
  bool readerIsGone_ = false;
  bool midLine_ = false;
};

/// Whether two descriptors lead to one file, pipe or terminal.
bool leadToOnePlace(int one, int other);

}  // namespace npu_doctor
