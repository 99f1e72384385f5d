#include "npu_doctor/trace/output_relay.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "npu_doctor/trace/child.h"

namespace npu_doctor {
namespace {

constexpr size_t kBlock = 65536;

bool haveSameInputModes(const termios& one, const termios& other) {
  return one.c_iflag == other.c_iflag && one.c_lflag == other.c_lflag &&
         std::memcmp(one.c_cc, other.c_cc, sizeof one.c_cc) == 0;
}

}  // namespace

void LineBuffer::add(std::string_view bytes, const OnLines& onLines) {
  pending_ += bytes;
  const size_t whole = pending_.size() > kBlock ? pending_.size() : pending_.rfind('\n') + 1;
  if (whole > 0) onLines(std::string_view(pending_).substr(0, whole));
  pending_.erase(0, whole);
}

void LineBuffer::flush(const OnLines& onLines) {
  if (!pending_.empty()) onLines(std::exchange(pending_, "") + "\n");
}

OutputRelay::OutputRelay(int destination) : destination_(destination) {
  if (isatty(destination) != 0 && openTerminal()) return;
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) cannotStartProcess();
  reader_ = Descriptor(ends[0]);
  writer_ = Descriptor(ends[1]);
}

bool OutputRelay::openTerminal() {
  reader_ = Descriptor(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
  if (!reader_ || unlockpt(reader()) != 0) return false;
  writer_ = Descriptor(open(ptsname(reader()), O_RDWR | O_NOCTTY | O_CLOEXEC));
  termios modes{};
  if (!writer_ || tcgetattr(destination_, &modes) != 0) return false;
  // The real terminal turns the line ends into what it needs, and that must not be done twice.
  modes.c_oflag &= ~OPOST;
  tcsetattr(writer(), TCSANOW, &modes);
  tcgetattr(reader(), &modes_.emplace());
  mirrorTerminal();
  return true;
}

bool OutputRelay::mirrorTerminal() {
  termios ofProgram{};
  termios real{};
  if (!modes_ || !reader_) return false;
  if (tcgetattr(reader(), &ofProgram) == 0 && !haveSameInputModes(ofProgram, *modes_) &&
      tcgetattr(destination_, &real) == 0) {
    modes_ = ofProgram;
    ofProgram.c_oflag = real.c_oflag;
    ofProgram.c_cflag = real.c_cflag;
    tcsetattr(destination_, TCSANOW, &ofProgram);
  }
  winsize size{};
  winsize told{};
  if (ioctl(destination_, TIOCGWINSZ, &size) != 0 || ioctl(reader(), TIOCGWINSZ, &told) != 0) return false;
  return (size.ws_row != told.ws_row || size.ws_col != told.ws_col) && ioctl(reader(), TIOCSWINSZ, &size) == 0;
}

pollfd OutputRelay::awaited() const {
  return backlog_.empty() ? pollfd{reader(), POLLIN} : pollfd{destination_, POLLOUT};
}

void OutputRelay::passOn(const OnLines& onLines) {
  if (!backlog_.empty()) return forwardBacklog(0);
  std::string block(kBlock, '\0');
  const ssize_t length = read(reader(), block.data(), block.size());
  mirrorTerminal();
  if (length <= 0) {
    reader_ = Descriptor();
    return;
  }
  block.resize(length);
  if (destination_ >= 0) backlog_ = block;
  forwardBacklog(0);
  midLine_ = !block.ends_with('\n');
  lines_.add(block, onLines);
}

void OutputRelay::forwardBacklog(int milliseconds) {
  std::string_view rest = backlog_;
  pollfd room{destination_, POLLOUT};
  while (!rest.empty() && poll(&room, 1, milliseconds) > 0) {
    // A pipe that has room takes this much without blocking. Its mode is shared with others, so it cannot be changed.
    const ssize_t written = write(destination_, rest.data(), std::min<size_t>(rest.size(), PIPE_BUF));
    if (written > 0) {
      rest.remove_prefix(written);
    } else if (errno != EAGAIN && errno != EINTR) {
      readerIsGone_ = errno == EPIPE;
      rest = {};
    }
  }
  backlog_.erase(0, backlog_.size() - rest.size());
  if (readerIsGone_) reader_ = Descriptor();
}

void OutputRelay::leavePipe() {
  struct stat info {};
  if (fstat(destination_, &info) != 0 || !(S_ISFIFO(info.st_mode) || S_ISSOCK(info.st_mode))) return;
  destination_ = -1;
  backlog_.clear();
}

bool leadToOnePlace(int one, int other) {
  struct stat first {};
  struct stat second {};
  return fstat(one, &first) == 0 && fstat(other, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

}  // namespace npu_doctor
