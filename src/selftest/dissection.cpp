#include "npu_doctor/selftest/dissection.h"

namespace npu_doctor {

Dissection::Dissection(const Examination& whole, double secondsOfRealGraph)
    : examination(whole), source(whole.model.source()), bench(source, whole.input, whole.runTrial) {
  // A piece that takes far longer than the whole model is hanging.
  constexpr double kLeastSeconds = 60;
  constexpr double kTimesTheWhole = 20;
  limits = {bytesForOneGroup(bench.bytesOfAllTensors(), whole.options.availableMemory),
            kLeastSeconds + kTimesTheWhole * secondsOfRealGraph};
}

void Dissection::announce(const std::string& step) const {
  if (examination.options.locate && examination.options.announce) examination.options.announce(step);
}

std::vector<Culprit> Dissection::culpritsOf(const std::vector<FoundFault>& found) {
  std::vector<Culprit> culprits;
  Piece sections;
  for (const FoundFault& fault : found) {
    culprits.push_back({bench.describe(fault.units), fault.result, fault.detail, fault.steps});
    sections.push_back(bench.units().sectionOf(fault.units));
  }
  if (!examination.options.save) return culprits;
  // Together, the models of most operators would give away most of the weights, and tell a vendor no more than a few.
  constexpr size_t kSavedOfMany = 3;
  if (examination.inference.isWidespread(found.size())) sections.resize(std::min(sections.size(), kSavedOfMany));
  for (const std::vector<size_t>& group : bench.groupsWithin(limits.bytes, sections)) {
    const std::optional<TensorValues> cpu = bench.cpuValuesFor(partOf(sections, group));
    for (const size_t at : group) {
      if (!cpu || !bench.hasOnlyNumbers(sections[at], *cpu)) continue;
      const Piece piece = {sections[at]};
      Feed expected;
      for (const int32_t output : sections[at].outputs) expected.push_back(&cpu->at(output));
      culprits[at].savedIn = examination.options.save(
          {culprits[at], bench.graph().format, bench.write(piece).bytes, bench.feedFor(piece, *cpu), expected});
    }
  }
  return culprits;
}

void Dissection::reportCulprits() {
  examination.inference.culprits = culpritsOf(faults);
  if (suspect) examination.inference.suspect = culpritsOf({*suspect}).front();
}

}  // namespace npu_doctor
