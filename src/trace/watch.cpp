#include "npu_doctor/trace/watch.h"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <thread>

#include "npu_doctor/base/pattern.h"

namespace npu_doctor {
namespace {

namespace fs = std::filesystem;

std::string textOfFile(const fs::path& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// What a process has open or mapped below /dev, and its anonymous descriptors. Empty if that is hidden.
std::optional<Strings> devicesOf(const fs::path& process) {
  std::error_code error;
  Strings devices;
  for (fs::directory_iterator entry(process / "fd", error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code closed;
    devices.push_back(fs::read_symlink(entry->path(), closed));
  }
  if (error == std::errc::permission_denied) return std::nullopt;
  for (const std::string& line : lines(textOfFile(process / "maps"))) {
    if (const size_t start = line.find(" /dev/"); start != std::string::npos) devices.push_back(line.substr(start + 1));
  }
  return devices;
}

void noteHolders(const std::string& pid, const std::vector<DriverSigns>& drivers, std::vector<WatchedUse>& uses) {
  std::error_code ignored;
  for (const fs::directory_entry& process : fs::directory_iterator("/proc", ignored)) {
    const std::string number = process.path().filename();
    if (!parseNumber(number)) continue;
    const std::optional<Strings> devices = devicesOf(process);
    for (size_t at = 0; at < drivers.size(); ++at) {
      uses[at].sawAllProcesses = uses[at].sawAllProcesses && devices;
      if (!devices || std::ranges::none_of(
                          *devices, [&](const std::string& device) { return globMatches(drivers[at].device, device); }))
        continue;
      if (number == pid) uses[at].held = true;
      if (number != pid)
        addOnce(uses[at].otherHolders,
                fmt::format("{} (process {})", trim(textOfFile(process.path() / "comm")), number));
    }
  }
}

}  // namespace

std::optional<uint64_t> countInterrupts(std::string_view table, const std::string& expression,
                                        const std::string& except) {
  if (expression.empty()) return std::nullopt;
  const Pattern wanted(expression);
  const Strings rows = lines(table);
  const size_t processors = rows.empty() ? 0 : split(rows.front()).size();
  std::optional<uint64_t> sum;
  for (const std::string& row : rows) {
    const bool counts = wanted.foundIn(row) && (except.empty() || !Pattern(except).foundIn(row));
    const Strings words = counts ? split(row) : Strings();
    for (size_t at = 1; at <= processors && at < words.size(); ++at)
      sum = sum.value_or(0) + parseNumber(words[at]).value_or(0);
  }
  return sum;
}

std::vector<WatchedUse> watchProcess(const std::string& pid, const std::vector<DriverSigns>& drivers, double seconds) {
  using namespace std::chrono;
  std::vector<WatchedUse> uses(drivers.size());
  // A container sees the interrupts of the whole machine, but not its processes. The kernel's own second one shows
  // that.
  const bool seesHost = textOfFile("/proc/2/comm") == "kthreadd\n";
  const std::string before = textOfFile("/proc/interrupts");
  const auto end = steady_clock::now() + duration<double>(seconds);
  for (; noteHolders(pid, drivers, uses), steady_clock::now() < end;)
    std::this_thread::sleep_for(std::min<duration<double>>(end - steady_clock::now(), 250ms));
  const std::string after = textOfFile("/proc/interrupts");
  for (size_t at = 0; at < drivers.size(); ++at) {
    const std::optional<uint64_t> last = countInterrupts(after, drivers[at].interrupts, drivers[at].sharedWith);
    if (last)
      uses[at].interrupts =
          *last - std::min(*last, countInterrupts(before, drivers[at].interrupts, drivers[at].sharedWith).value_or(0));
    uses[at].sharesInterrupts = countInterrupts(after, drivers[at].interrupts).has_value() && !last;
    uses[at].sawAllProcesses = uses[at].sawAllProcesses && seesHost;
  }
  return uses;
}

}  // namespace npu_doctor
