#include "npu_doctor/cli/question_options.h"

#include "npu_doctor/cli/target_options.h"

namespace npu_doctor {

void QuestionOptions::addTo(Command& command) {
  command.option("--app", "PATH", app, "Also check this program or script, as a path inside the target");
  command.option("--model", "PATH", question.model, "Also check this model, as a path inside the target");
  command.repeated("--require", "STACK[:RUNTIME]", question.required,
                   "Pass only if this stack is there and its checks pass");
  addHintsTo(command);
}

void QuestionOptions::addHintsTo(Command& command) {
  command.option("--backend", "NAME", question.backend, "Where the model is meant to run, such as htp or gpu");
  command.option("--soc", "NAME", question.soc, "The SoC, if the target does not show it");
}

void QuestionOptions::applyTo(Subject& subject) const {
  if (!question.soc.empty()) subject.question.soc = question.soc;
  if (!question.backend.empty()) subject.question.backend = question.backend;
  subject.question.typed = question.typed;
  subject.question.typed.targetIsBundle = subject.isBundle;
  if (!question.required.empty()) subject.question.required = question.required;
  if (!app.empty()) subject.parts.app = pathInTarget(subject.parts, "--app", app);
  if (!question.model.empty()) subject.question.model = pathInTarget(subject.parts, "--model", question.model);
}

}  // namespace npu_doctor
