// Compares what two reports measured or predicted. A figure can get worse without any rule firing.
#pragma once

#include "npu_doctor/diagnose/model_pairs.h"

namespace npu_doctor {

struct Regression {
  enum class Kind { Placement, Time, Outputs };

  Kind kind = Kind::Placement;
  std::string model;
  std::string stack;
  Strings reasons;  ///< Whole sentences, each with both figures.
};

struct MeasuresCompared {
  std::vector<Regression> regressions;  ///< A model has at most one for its placement, however many stacks there are.
  Strings improvedModels;               ///< Their placement is better in some respect, and worse in none.
  Strings notCompared;                  ///< Whole sentences.
};

MeasuresCompared compareMeasures(const SavedReport& before, const SavedReport& now, const ModelPairs& pairs);

}  // namespace npu_doctor
