#include "npu_doctor/trace/foreground.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace npu_doctor {

Foreground::Foreground(pid_t leader) {
  if (getpgrp() == leader) terminal_ = Descriptor(open("/dev/tty", O_RDWR | O_NOCTTY | O_CLOEXEC));
}

bool Foreground::follow(pid_t command) {
  if (!terminal_ || getpgid(command) != command || tcgetpgrp(terminal_.get()) != getpgrp()) return false;
  if (tcsetpgrp(terminal_.get(), command) != 0) return false;
  // Whoever used the terminal in the meantime has been stopped for it.
  kill(-command, SIGCONT);
  wasHandedOver_ = true;
  return true;
}

void Foreground::takeBack(pid_t command) const {
  if (terminal_ && tcgetpgrp(terminal_.get()) == command) tcsetpgrp(terminal_.get(), getpgrp());
}

}  // namespace npu_doctor
