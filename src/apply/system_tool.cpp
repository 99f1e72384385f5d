#include "system_tool.h"

#include <fcntl.h>
#include <sys/wait.h>

#include <array>
#include <cstring>

#include "npu_doctor/base/descriptor.h"
#include "npu_doctor/base/process.h"

namespace npu_doctor {
namespace {

constexpr const char* kToolFolders = "/usr/sbin:/sbin:/usr/bin:/bin";

[[noreturn]] void becomeTool(const std::string& program, const Strings& command, const Descriptor& output) {
  dup2(output.get(), STDOUT_FILENO);
  dup2(output.get(), STDERR_FILENO);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  writeAll(output, std::strerror(execute(program, command, {{"PATH", kToolFolders}, {"LC_ALL", "C"}})));
  _exit(127);
}

std::string readUntilClosed(const Descriptor& pipe) {
  std::string text;
  std::array<char, 1024> buffer{};
  while (const ssize_t length = read(pipe.get(), buffer.data(), buffer.size())) {
    if (length < 0 && errno != EINTR) break;
    if (length > 0) text.append(buffer.data(), length);
  }
  return text;
}

}  // namespace

std::optional<std::string> findSystemTool(const std::string& name) {
  for (const std::string& folder : split(kToolFolders, ":"))
    if (access(joinPath(folder, name).c_str(), X_OK) == 0) return joinPath(folder, name);
  return std::nullopt;
}

ToolOutcome runSystemTool(const Strings& command) {
  const std::optional<std::string> program = findSystemTool(command.front());
  if (!program) return {false, "it is not installed"};
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return {false, std::strerror(errno)};
  const Descriptor reader(ends[0]);
  Descriptor writer(ends[1]);
  const pid_t child = fork();
  if (child < 0) return {false, std::strerror(errno)};
  if (child == 0) becomeTool(*program, command, writer);
  writer = Descriptor();
  const std::string output = readUntilClosed(reader);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return {WIFEXITED(status) && WEXITSTATUS(status) == 0, output};
}

}  // namespace npu_doctor
