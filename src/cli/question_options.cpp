#include "npu_doctor/cli/question_options.h"

#include "npu_doctor/cli/target_options.h"

namespace npu_doctor {

void QuestionOptions::addTo(Command& command) {
  command.option("--app", "PATH", app, "The program or script to judge, inside the target");
  command.option("--model", "PATH", question.model, "The model to judge, inside the target");
  command.repeated("--require", "STACK[:RUNTIME]", question.required, "It must be there and be shown to work");
  addHintsTo(command);
}

void QuestionOptions::addHintsTo(Command& command) {
  command.option("--backend", "NAME", question.backend, "Where the model is meant to run, such as htp or gpu");
  command.option("--soc", "NAME", question.soc, "The SoC, where the target does not say");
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
