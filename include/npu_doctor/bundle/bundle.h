#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "npu_doctor/checks/question.h"
#include "npu_doctor/checks/subject.h"
#include "npu_doctor/probes/outcome.h"
#include "npu_doctor/system/system.h"
#include "npu_doctor/target/record.h"

namespace npu_doctor {

inline constexpr int kPlainBundleFormat = 1;
/// A release that knows no measurements must refuse such a bundle. It would otherwise pass a board whose run failed.
inline constexpr int kMeasuredBundleFormat = 2;

/// All that a bundle holds. docs/support.md describes how it is stored.
struct Bundle {
  std::string toolVersion;
  std::string rulesVersion;
  std::string time;
  std::string label;
  bool privateDataKept = false;
  /// `root`, and `state` and `host` where they are other trees.
  std::map<std::string, std::shared_ptr<TreeRecord>> trees;
  Account account;
  std::optional<Account> invoker;
  bool container = false;
  std::string app;
  Strings tracedLibraries;
  std::optional<SourceText> givenDtb;
  std::optional<SourceText> packageManifest;
  std::optional<SourceText> kernelLog;
  std::optional<Unknown> kernelLogRefusal;
  std::map<std::string, UdevState> udev;  ///< By MAJOR:MINOR.

  std::string soc;
  std::string model;
  std::string backend;
  Strings required;
  std::optional<SourceText> log;
  std::map<std::string, Outcome> trials;
  std::optional<Measurements> measurements;
};

/// The subject as it was when the bundle was made. Throws FormatError.
Subject replay(const Bundle& bundle);

}  // namespace npu_doctor
