#include "npu_doctor/cli/split_files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <filesystem>
#include <map>

#include "npu_doctor/base/descriptor.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/cli/file_draft.h"
#include "npu_doctor/cli/host_file.h"
#include "npu_doctor/observe/model_split.h"

namespace npu_doctor {
namespace {

/// A file that is always mapped, however small, so that its pages can be given back and are read again when needed.
class SourceMapping {
 public:
  explicit SourceMapping(const std::string& path) {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
    struct stat info {};
    if (file && fstat(file.get(), &info) == 0 && S_ISREG(info.st_mode)) {
      size_ = info.st_size;
      start_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file.get(), 0);
    }
    if (start_ == MAP_FAILED) throw FormatError(printable(path) + " cannot be read as a file");
  }
  SourceMapping(const SourceMapping&) = delete;
  SourceMapping& operator=(const SourceMapping&) = delete;
  ~SourceMapping() { munmap(start_, size_); }

  [[nodiscard]] std::string_view bytes() const { return {static_cast<const char*>(start_), size_}; }
  void releasePages() const { madvise(start_, size_, MADV_DONTNEED); }

 private:
  void* start_ = MAP_FAILED;
  size_t size_ = 0;
};

/// A model's file, and the files of weights that it names.
class SourceFiles {
 public:
  std::string_view bytesOf(const std::string& path) { return files_.try_emplace(path, path).first->second.bytes(); }
  void releasePages() const {
    for (const auto& [path, file] : files_) file.releasePages();
  }

 private:
  std::map<std::string, SourceMapping> files_;
};

/// Writes in steps, and gives the source's pages back after each, so that a model of any size takes little memory.
void writePart(const FileDraft& draft, const ByteChain& content, const SourceFiles& sources) {
  constexpr size_t kStep = size_t{8} << 20U;
  size_t sinceRelease = 0;
  for (const ByteChain::Link& link : content.links()) {
    for (const std::string_view bytes : {std::string_view(link.own), link.borrowed}) {
      for (size_t at = 0; at < bytes.size(); at += kStep) {
        const std::string_view step = bytes.substr(at, kStep);
        if (!writeAll(draft.file(), step)) cannotWrite(draft.path(), errno);
        sinceRelease += step.size();
        if (sinceRelease < kStep) continue;
        sources.releasePages();
        sinceRelease = 0;
      }
    }
  }
}

std::string unusedPath(const std::string& folder, const std::string& name) {
  std::string path = joinPath(folder, name);
  if (struct stat info{}; lstat(path.c_str(), &info) == 0)
    throw InputError("unwritable-output", path + " is already there; remove it, or give --split another folder");
  return path;
}

}  // namespace

std::vector<WrittenPart> writeSplit(const Placement& placement, const std::string& model,
                                    const std::string& folder) try {
  if (!placement.predicted) throw LimitError("it is already compiled; split its source model");
  SourceFiles files;
  const std::string_view bytes = files.bytesOf(model);
  const std::optional<ModelSummary> summary = parseModel(bytes, model);
  const std::optional<ModelGraph> graph = summary ? readGraph(bytes, *summary) : std::nullopt;
  if (!graph || summary->format != graph->format) throw LimitError("only plain TFLite and ONNX files can be split");
  graph->validate();
  PlacedSplit plan = splitFor(placement, *graph, bytes);

  const auto viewWeights = [&](const std::string& location, uint64_t offset, std::optional<uint64_t> length) {
    const std::string_view all = files.bytesOf(joinPath(dirName(model), location));
    if (offset > all.size()) throw FormatError("the file of weights is truncated: " + printable(location));
    return all.substr(offset, length.value_or(all.size()));
  };
  const SourceModel source{.bytes = bytes, .graph = &*graph, .viewWeights = viewWeights};
  files.releasePages();
  const ByteChain first = chainPiece(source, {plan.split.first}).bytes;
  const ByteChain second = chainPiece(source, {plan.split.second}).bytes;

  plan.first.path = unusedPath(folder, "npu." + graph->format);
  plan.second.path = unusedPath(folder, "cpu." + graph->format);
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) cannotWrite(folder, error.value());
  const FileDraft forNpu(plan.first.path, 0666);
  if (!forNpu.file()) cannotWrite(forNpu.path(), errno);
  const FileDraft forCpu(plan.second.path, 0666);
  if (!forCpu.file()) cannotWrite(forCpu.path(), errno);
  writePart(forNpu, first, files);
  writePart(forCpu, second, files);
  if (!forNpu.publish()) cannotWrite(forNpu.path(), errno);
  if (!forCpu.publish()) cannotWrite(forCpu.path(), errno);
  return {plan.first, plan.second};
} catch (const FormatError& error) {
  throw InputError("usage", fmt::format("{} was not split: {}", placement.model, error.what()));
}

}  // namespace npu_doctor
