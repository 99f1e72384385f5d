#include "npu_doctor/cli/saved_faults.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "npu_doctor/base/pattern.h"
#include "npu_doctor/checks/private_input.h"
#include "npu_doctor/cli/host_file.h"
#include "npu_doctor/inference/tensors.h"
#include "npu_doctor/render/markdown.h"
#include "npu_doctor/wording/confirmation.h"

namespace npu_doctor {

SavedFaults::SavedFaults(std::string folder) : folder_(std::move(folder)) {
  std::error_code error;
  std::filesystem::path existing = std::filesystem::absolute(folder_, error);
  while (!std::filesystem::exists(existing, error) && existing.has_relative_path()) existing = existing.parent_path();
  if (!std::filesystem::is_directory(existing, error)) cannotWrite(folder_, ENOTDIR);
  if (access(existing.c_str(), W_OK) != 0) cannotWrite(folder_, errno);
}

std::string SavedFaults::newFolderFor(const Culprit& culprit) const {
  constexpr size_t kLongestType = 40;
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) cannotWrite(folder_, error.value());
  const ReportedOperator& last = culprit.operators.back();
  // A custom operator's type is any text that the model's author chose.
  const std::string type = Pattern("[^A-Za-z0-9_]+").replacedIn(last.type, [](const Pattern::Match&) { return "_"; });
  const std::string first = joinPath(folder_, fmt::format("node-{}-{}", last.index, type.substr(0, kLongestType)));
  for (size_t attempt = 1;; ++attempt) {
    std::string path = attempt == 1 ? first : fmt::format("{}-{}", first, attempt);
    if (mkdir(path.c_str(), 0777) == 0) return path;
    if (errno != EEXIST) cannotWrite(path, errno);
  }
}

std::string SavedFaults::save(const Reproducer& reproducer) {
  std::string folder = newFolderFor(reproducer.culprit);
  const std::string model = "model." + reproducer.format;
  writeHostFile(joinPath(folder, model), reproducer.model);
  std::string& command = commands_[folder] = "npu-doctor selftest --locate --model " + model;
  for (size_t at = 0; at < reproducer.inputs.size(); ++at) {
    const std::string name = fmt::format("input-{}.npy", at);
    writeHostFile(joinPath(folder, name), npyFile(*reproducer.inputs[at]));
    command += " --input " + name;
  }
  for (size_t at = 0; at < reproducer.expected.size(); ++at)
    writeHostFile(joinPath(folder, fmt::format("expected-{}.npy", at)), npyFile(*reproducer.expected[at]));
  return folder;
}

void SavedFaults::addPages(const Report& report, const Question& question) const {
  const SecretFilter filter = secretFilterFor(question);
  for (const Inference& inference : report.inferences) {
    std::vector<Culprit> culprits = inference.culprits;
    if (inference.suspect) culprits.push_back(*inference.suspect);
    for (const Culprit& culprit : culprits) {
      if (culprit.savedIn.empty()) continue;
      const std::string command = filter.own(onSameStack(commands_.at(culprit.savedIn), question));
      writeHostFile(joinPath(culprit.savedIn, "README.md"), renderVendorPage(report, inference, culprit, command));
    }
  }
}

}  // namespace npu_doctor
