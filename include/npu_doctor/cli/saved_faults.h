#pragma once

#include <map>

#include "npu_doctor/checks/question.h"
#include "npu_doctor/diagnosis/report.h"
#include "npu_doctor/selftest/reproducer.h"

namespace npu_doctor {

/// The folder of `selftest --save`. It gets a new folder for each culprit, so nothing in it is ever replaced.
class SavedFaults {
 public:
  /// Throws InputError now, rather than after the search, if the folder cannot be made.
  explicit SavedFaults(std::string folder);

  /// Writes the model and its data, and gives their folder. Throws InputError.
  std::string save(const Reproducer& reproducer);
  /// Adds the page for the vendor to each folder, once the board's versions are known. Throws InputError.
  void addPages(const Report& report, const Question& question) const;

 private:
  [[nodiscard]] std::string newFolderFor(const Culprit& culprit) const;

  std::string folder_;
  std::map<std::string, std::string> commands_;  ///< For each folder, the command that runs its model.
};

}  // namespace npu_doctor
