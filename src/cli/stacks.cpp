#include "npu_doctor/authoring/descriptions.h"
#include "npu_doctor/cli/command.h"
#include "npu_doctor/cli/output.h"
#include "npu_doctor/cli/rule_options.h"
#include "npu_doctor/render/reference.h"

namespace npu_doctor {

void addStacksCommand(Command program) {
  struct Options {
    std::string format = "text";
    std::string values;
    RuleOptions rules;
  };
  const auto options = std::make_shared<Options>();
  Command command = program.subcommand("stacks", "List the stacks, runtimes, SoCs and releases that npu-doctor knows");
  command.choice("--format", options->format, {"text", "markdown"},
                 "With markdown, show what the operator tables cover");
  command.choice("--values", options->values, {"stack", "soc", "sdk", "backend"},
                 "Print only the values that this option takes, one on each line");
  options->rules.addTo(command);
  command.onRun([options] {
    KnownStacks known = describeStacks(options->rules.load());
    print(!options->values.empty()    ? join(known.values[options->values], "\n") + "\n"
          : options->format == "text" ? renderStacks(known)
                                      : renderOperatorCoverage(known));
    return 0;
  });
}

}  // namespace npu_doctor
