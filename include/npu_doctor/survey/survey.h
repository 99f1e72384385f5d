#pragma once

#include "npu_doctor/survey/npu_parts.h"

namespace npu_doctor {

/// One system's value of something.
struct Property {
  Strings values;
  std::string where = {};                ///< Shown, but not compared.
  std::optional<std::string> name = {};  ///< By which a finding would refer to it, if not by its subject; may be empty.
  bool background = false;               ///< It differs between any two releases of a distribution.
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

/// The tree that runs, or else the one that an image will boot.
Read<const DeviceTree*> treeOf(const System& system);

}  // namespace npu_doctor
