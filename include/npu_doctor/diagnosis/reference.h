// What `explain` and the generated pages of the manual show. Placeholders stand as they are written.
#pragma once

#include "npu_doctor/diagnosis/report.h"

namespace npu_doctor {

struct RuleDescription {
  struct Trigger {
    Strings checks;
    Strings probes;
    Strings reasons;
  };

  std::string pack;
  std::string origin;
  Finding finding;
  std::vector<Trigger> triggers = {};
  Strings logLines = {};  ///< The expressions of the signatures that name it.
};

/// That of a probe, of a table or of a list of facts.
struct Declaration {
  struct Row {
    std::string kind;  ///< Such as "required", "reason", "fact" or "column".
    std::string name;
    std::string type;
    std::string meaning;
  };

  std::string name;
  std::string summary;
  std::vector<Row> rows = {};
};

struct CodeDescription {
  std::string family;
  std::string name;
  std::string meaning;
  std::string cause;
  Strings spellings;
  std::string source;
};

struct StackDescription {
  struct OperatorTable {
    std::string stack;
    std::string decider;
    std::string format;
    std::string releaseName;
    Strings releases;
    bool exact = false;
    size_t operators = 0;  ///< Those that a row names.
    size_t limits = 0;
    std::string source;
  };
  std::string title;
  Strings names;  ///< As --require and --stack take them.
  std::vector<OperatorTable> tables = {};
};

struct KnownStacks {
  std::vector<StackDescription> stacks;
  NamedLists socs;    ///< By pack: each SoC's id.
  NamedLists values;  ///< Every word that an option takes, by the option's name without dashes.
};

}  // namespace npu_doctor
