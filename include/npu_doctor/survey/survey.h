#pragma once

#include "npu_doctor/survey/npu_parts.h"

namespace npu_doctor {

inline const std::string kSubjectOfKernel = "kernel release";

/// One system's value of something.
struct Property {
  Strings values;
  std::string where = {};                ///< Shown, but not compared.
  std::optional<std::string> name = {};  ///< By which a finding would refer to it, if not by its subject; may be empty.
  bool background = false;               ///< It differs between any two releases of a distribution.
  /// If it is set, it is shown in place of the values. It may hold a version that only one side could find out.
  Strings shownAs = {};
};

/// One kind of thing in a system, by subject. A subject that is not there is absent, unless there is a gap.
struct SurveySection {
  Area area;
  std::string title;
  bool areSets = false;  ///< Of their values, only those that differ are worth showing.
  std::map<std::string, Property> properties = {};
  Strings unknown = {};  ///< Subjects that could not be read.
  std::optional<Unknown> gap = {};
  bool applies = true;
  std::string whyNot = "an image has none until it boots";
  bool predicted = false;  ///< True for what an image only suggests, which is not compared with what runs.
};

/// The same sections for any system, causes before what may follow from them. The device tree is not among them.
std::vector<SurveySection> survey(Inspection& detected, const NpuParts& npu);

/// Puts the version that a check has read from a file in front of that file's checksum.
void showVersions(Inspection& detected, SurveySection& section);

/// In the largest unit that gives the size exactly, up to MiB.
std::string sizeInWords(uint64_t bytes);

/// The tree that runs, or else the one that an image will boot.
Read<const DeviceTree*> treeOf(const System& system);

}  // namespace npu_doctor
