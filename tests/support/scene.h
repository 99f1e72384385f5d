#pragma once

#include <deque>

#include "npu_doctor/engine/decide.h"

namespace npu_doctor {

/// A view for the engine that is written out by hand, with no system behind it.
class Scene {
 public:
  /// The rule for a failed result has the check's id.
  struct Seen {
    std::string id;
    Status status = Status::Fail;
    Stage stage = Stage::Libraries;
    Origin origin = Origin::Effect;
    Severity severity = Severity::Error;
    Area area = Area::Usage;
    std::string accelerator = "npu";
    Strings runtimes = {};
    Strings needs = {};
    Strings explains = {};
    Facts names = {};
    bool unused = false;
    bool provesItWorks = false;
  };

  /// A candidate is the id of a check that was seen, or any other word for a rule that only a log raises.
  struct Line {
    std::string text;
    Strings candidates = {};
    Signature::Kind kind = Signature::Kind::Specific;
    Severity severity = Severity::Error;
    bool fromKernel = false;
  };

  explicit Scene(const std::vector<Seen>& results, const std::vector<Line>& lines = {});

  [[nodiscard]] const View& view() const { return view_; }

 private:
  void add(const Seen& seen);
  void add(const Line& line);
  Rule& ruleNamed(const std::string& id);

  std::deque<Probe> probes_;
  std::deque<Check> checks_;
  std::deque<Rule> rules_;
  std::deque<Result> results_;
  std::deque<Signature> signatures_;
  std::deque<Hit> hits_;
  View view_;
};

/// "error a (b, c); warning d": each cause with what follows from it. A presumed fault has a question mark.
std::string outlineOf(const std::vector<Cause>& causes);

}  // namespace npu_doctor
