#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <cstring>

#include "npu_doctor/base/error.h"
#include "npu_doctor/inference/profile_folder.h"
#include "npu_doctor/inference/runner.h"
#include "npu_doctor/inference/runner_results.h"

namespace npu_doctor {
namespace {

[[noreturn]] void cannotHoldInMemory() {
  throw InputError("cannot-run", fmt::format("cannot make a file in memory: {}", std::strerror(errno)));
}

void writeAt(const Descriptor& file, size_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written <= 0) cannotHoldInMemory();
    bytes.remove_prefix(written);
    offset += written;
  }
}

/// The runner inherits it, so that nothing is written to the board.
Descriptor fileInMemory(std::string_view bytes = {}) {
  Descriptor file(memfd_create("npu-doctor", 0));
  if (!file) cannotHoldInMemory();
  writeAt(file, 0, bytes);
  return file;
}

/// Gives fewer bytes if the file ends before.
std::string readAt(const Descriptor& file, size_t offset, size_t size) {
  const size_t end = std::max<off_t>(lseek(file.get(), 0, SEEK_END), 0);
  std::string bytes(std::min(size, end - std::min(offset, end)), '\0');
  size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t got = pread(file.get(), &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (got <= 0) break;
    done += got;
  }
  bytes.resize(done);
  return bytes;
}

int64_t onnxNumberOf(ElementType type) {
  constexpr int64_t kLastType = 22;
  for (int64_t number = 0; number <= kLastType; ++number) {
    if (onnxElementType(number) == type) return number;
  }
  return 0;
}

}  // namespace

RunnerFiles::RunnerFiles(const RunnerJob& job, uid_t uid)
    : format_(job.format), results_(fileInMemory()), outputs_(fileInMemory()) {
  const int program = handed_.emplace_back(fileInMemory(runnerProgram())).get();
  commandLine_ = {fmt::format("/proc/self/fd/{}", program), fmt::format("results={}", results_.get()),
                  fmt::format("outputs={}", outputs_.get()), "runtime=" + job.format, "library=" + job.library};
  handModel(job);
  handFeeds(job.feeds);
  if (job.timed) commandLine_.emplace_back("timed=yes");
  if (job.optimisation == Optimisation::Off) commandLine_.emplace_back("optimisation=off");
  if (job.optimisation == Optimisation::Basic) commandLine_.emplace_back("optimisation=basic");
  if (job.npuArguments.empty()) return;

  commandLine_.emplace_back("npu=yes");
  if (job.timed && job.format == "onnx") profile_ = std::make_unique<ProfileFolder>(uid);
  if (profile_ && profile_->isUsable()) commandLine_.push_back(fmt::format("profile={}/profile", profile_->path()));
  for (const std::string& option : job.options) commandLine_.push_back("option=" + option);
  // They come last, because they may hold further lists of arguments.
  append(commandLine_, job.npuArguments);
}

RunnerFiles::~RunnerFiles() = default;

void RunnerFiles::hand(std::string_view name, Descriptor file) {
  commandLine_.push_back(fmt::format("{}={}", name, file.get()));
  handed_.push_back(std::move(file));
}

void RunnerFiles::handModel(const RunnerJob& job) {
  if (!job.artifacts.empty()) commandLine_.push_back("artifacts=" + job.artifacts);
  if (job.path.empty()) return hand("model", fileInMemory(job.bytes));
  Descriptor file(open(job.path.c_str(), O_RDONLY));
  if (!file) throw InputError("unreadable-input", fmt::format("{}: {}", job.path, std::strerror(errno)));
  hand("model", std::move(file));
  commandLine_.push_back("path=" + job.path);
}

/// src/inference/runner/feeds.h describes the table. A value that several feeds share is stored once.
void RunnerFiles::handFeeds(const std::vector<Feed>& feeds) {
  // ONNX Runtime uses the values where they lie, and its kernels may read a little past the end of one.
  constexpr size_t kAlignment = 64;
  Descriptor values = fileInMemory();
  size_t end = 0;
  std::map<const TensorValue*, size_t> offsets;
  std::vector<int64_t> table = {std::ssize(feeds)};
  for (const Feed& feed : feeds) {
    table.push_back(std::ssize(feed));
    for (const TensorValue* value : feed) {
      const auto [place, isNew] = offsets.emplace(value, end);
      if (isNew) {
        writeAt(values, end, value->bytes);
        end += (value->bytes.size() / kAlignment + 1) * kAlignment;
      }
      append(table, {onnxNumberOf(value->type), static_cast<int64_t>(place->second), std::ssize(value->bytes),
                     std::ssize(value->shape)});
      append(table, value->shape);
    }
  }
  if (ftruncate(values.get(), static_cast<off_t>(end + kAlignment)) != 0) cannotHoldInMemory();
  hand("inputs", std::move(values));
  hand("feeds", fileInMemory({reinterpret_cast<const char*>(table.data()), table.size() * sizeof(int64_t)}));
}

RunnerResults RunnerFiles::takeResults() {
  constexpr size_t kLongestText = 64U << 20U;
  handed_.clear();
  const std::string profile = profile_ ? readAt(profile_->openProfile(), 0, kLongestText) : "";
  profile_.reset();
  size_t taken = 0;
  const auto takeOutput = [&](size_t size) {
    std::string bytes = readAt(outputs_, taken, size);
    // The file gives its memory back as it is read, so that the outputs are never all held twice.
    fallocate(outputs_.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(taken),
              static_cast<off_t>(bytes.size()));
    taken += bytes.size();
    return bytes;
  };
  RunnerResults results = parseRunnerResults({readAt(results_, 0, kLongestText), format_, takeOutput, profile});
  results_ = Descriptor();
  outputs_ = Descriptor();
  return results;
}

}  // namespace npu_doctor
