#pragma once

#include <map>

#include "npu_doctor/rules/pack_file.h"
#include "npu_doctor/rules/reference.h"

namespace npu_doctor {

struct ActiveAccelerator {
  const Accelerator* accelerator;
  Strings runtimes;
  bool required = false;
  Strings requiredRuntimes = {};  ///< Empty unless a requirement singles some out.
  // These are what could not be read when it and its runtimes were detected. Their checks inherit those errors.
  ReadErrors readErrors = {};
  std::map<std::string, ReadErrors> runtimesInDoubt = {};
};

/// The accelerators of one system: those that are there, and those that are required.
struct Accelerators {
  std::vector<ActiveAccelerator> active;
  Strings unmet;                    ///< The requirements that this system cannot meet.
  bool requirementInDoubt = false;  ///< A required accelerator may be hidden by what could not be read.

  /// Null if it is not active.
  [[nodiscard]] const ActiveAccelerator* find(const std::string& id) const;
  [[nodiscard]] bool applies(const Item& item) const {
    return item.accelerator.empty() || find(item.accelerator) != nullptr;
  }
  /// The runtimes that are installed or required, as --require names them. Without any, the accelerator's own name.
  [[nodiscard]] Strings stacksInUse() const;
};

/// Fills `found` one accelerator after the other, because the scope may refer to those that have been found.
void detectAccelerators(const PackItems& items, const Strings& asked, const Scope& scope, bool isRunning,
                        Accelerators& found);

/// The checks that the report lists, in the order of the chain. Without an accelerator, only measurements count.
std::vector<const Check*> judgedChecks(const PackItems& items, const Accelerators& accelerators);

/// Throws InputError on a requirement that names nothing.
void requireKnownStack(const PackItems& items, const std::string& name, const std::string& option = "--require");

/// Whether a name, as --require takes it, is that of the accelerator or of one of its runtimes.
bool isNamed(const Accelerator& accelerator, const std::string& name);

/// The names that people use for it and for its runtimes.
Strings namesOf(const Accelerator& accelerator);

}  // namespace npu_doctor
