#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "npu_doctor/probes/outcome.h"

namespace npu_doctor {

class DeviceTree;
class System;

enum class ArgumentType { Text, List, Flag, Number, Expression };

struct Argument {
  std::string name;
  ArgumentType type;
  bool required;
  std::string help;
  Strings choices = {};
};

inline constexpr bool kRequired = true;
inline constexpr bool kOptional = false;

/// A fact, with its meaning.
struct Term {
  std::string name;
  std::string help;
  ValueType type = ValueType::Text;
};

/// Where a failure comes from, which tells whether it can be the consequence of another.
enum class Origin {
  Effect,   ///< It follows if something that the check needs has failed.
  Absence,  ///< A file is not installed. That follows only from another file that is absent or wrong.
  Own,      ///< It lies in the thing itself, and stays whatever else is fixed.
  Symptom   ///< It tells how things ended. It is a finding only if no other cause accounts for it.
};
inline const Strings kOrigins = {"effect", "absence", "own", "symptom"};

struct Reason {
  std::string name;
  std::string help;
  Origin origin = Origin::Effect;
};

/// What a probe is asked. The arguments have been checked against its declaration.
struct Request {
  const System& system;
  Facts arguments;
  /// Whether the tree checks that this check explains would hold in another tree.
  std::function<bool(const DeviceTree&)> explainedHoldIn = {};

  [[nodiscard]] Strings list(std::string_view name) const { return arguments.texts(name); }
  [[nodiscard]] std::string text(std::string_view name, const std::string& fallback = "") const;
  [[nodiscard]] bool flag(std::string_view name) const { return arguments.flag(name); }
  [[nodiscard]] uint64_t number(std::string_view name) const { return parseNumber(text(name)).value_or(0); }
};

/// A probe's declaration, from which rule linting and the reference are made.
/// The named groups of an Expression argument are facts too.
struct Probe {
  std::string name;
  std::string summary;
  std::vector<Argument> arguments;
  std::vector<Reason> reasons;
  std::vector<Term> facts;
  Outcome (*run)(const Request&) = nullptr;
  /// In place of `run`, for a probe of the device tree: it is given the running tree, or each that an image can boot.
  Outcome (*judgeTree)(const Request&, const DeviceTree&) = nullptr;
  bool active = false;  ///< It touches the board, and so runs only with --active.

  /// Such a probe looks at nothing itself. It declares the results that a command gets from a measurement.
  [[nodiscard]] bool isMeasured() const { return run == nullptr && judgeTree == nullptr; }
};

/// Defining one at namespace scope makes the probe known.
struct Registration {
  explicit Registration(Probe probe);
};

const std::map<std::string, Probe>& allProbes();

/// Its facts have the types that the probe declares.
Outcome runProbe(const Probe& probe, const Request& request);

}  // namespace npu_doctor
