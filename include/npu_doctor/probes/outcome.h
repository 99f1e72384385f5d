#pragma once

#include <map>
#include <string>
#include <vector>

#include "npu_doctor/base/facts.h"
#include "npu_doctor/base/read.h"
#include "npu_doctor/base/read_log.h"
#include "npu_doctor/base/text.h"
#include "npu_doctor/diagnosis/terms.h"

namespace npu_doctor {

/// What a probe found. A probe gathers facts and evidence in one, then returns pass(), fail() and so on of it.
struct Outcome {
  Status status = Status::Unknown;
  std::string reason;  ///< One of those that the probe declares. A pass has one if it is worth a note.
  std::string detail;  ///< The observation in one line.
  std::string how;     ///< For unknown: the way to find out.
  Facts facts;
  std::vector<Evidence> evidence;
  /// Of the facts that were read on the side. A check that uses one of those inherits its errors.
  std::map<std::string, ReadErrors> errorsOfFacts;

  /// An empty value sets nothing, so that rules see it as absent.
  Outcome& set(const std::string& fact, const std::string& value);
  Outcome& set(const std::string& fact, const Strings& values);
  template <std::integral Number>
  Outcome& set(const std::string& fact, Number value) {
    if constexpr (std::is_same_v<Number, bool>) return set(fact, Value::flag(value).text);
    return set(fact, std::to_string(value));
  }
  /// For a fact on which this outcome does not rest: what `read` cannot see leaves only that fact unknown.
  template <class Reader>
  Outcome& setOnTheSide(const std::string& fact, ReadLog& log, const Reader& read) {
    const ReadErrors errors = log.capture([&] { set(fact, read()); });
    if (!errors.empty()) errorsOfFacts[fact] = errors;
    return *this;
  }
  Outcome& saw(const std::string& source, const std::string& text);

  [[nodiscard]] Outcome pass(const std::string& observation) const { return concluded(Status::Pass, "", observation); }
  [[nodiscard]] Outcome fail(const std::string& why, const std::string& observation) const {
    return concluded(Status::Fail, why, observation);
  }
  [[nodiscard]] Outcome passWithNote(const std::string& why, const std::string& observation) const {
    return concluded(Status::Pass, why, observation);
  }
  /// A failure whose observation is also its evidence.
  [[nodiscard]] Outcome failAt(const std::string& source, const std::string& why, const std::string& observation) const;
  [[nodiscard]] Outcome skip(const std::string& why) const { return concluded(Status::Skip, "", why); }
  [[nodiscard]] Outcome unknown(const Unknown& why) const;

 private:
  [[nodiscard]] Outcome concluded(Status verdict, const std::string& why, const std::string& observation) const;
};

}  // namespace npu_doctor
