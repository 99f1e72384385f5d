#pragma once

#include "npu_doctor/inference/operator_kinds.h"
#include "npu_doctor/inference/trial.h"

namespace npu_doctor {

/// A piece that has been run.
struct PieceRun {
  RunnerRun run;
  WrittenPiece written;
};

/// Runs pieces of one model, on the values that the CPU computes for them inside the whole.
class Workbench {
 public:
  /// The arguments must outlive this. `input` has a value for each of the model's inputs.
  Workbench(const SourceModel& source, const std::vector<TensorValue>& input, const RunTrial& runTrial);

  [[nodiscard]] const Units& units() const { return units_; }
  [[nodiscard]] const ModelGraph& graph() const { return *source_.graph; }

  /// The CPU's values of the piece's inputs and outputs. It is empty if the CPU cannot compute them.
  std::optional<TensorValues> cpuValuesFor(const Piece& piece);
  /// Whether all of those hold numbers. A piece cannot begin or end with a sequence, a text or a resource.
  [[nodiscard]] bool hasOnlyNumbers(const Section& section, const TensorValues& values) const;
  [[nodiscard]] Feed feedFor(const Piece& piece, const TensorValues& values) const;
  [[nodiscard]] WrittenPiece write(const Piece& piece) const;
  PieceRun run(Processor on, const Piece& piece, const std::vector<Feed>& feeds, std::optional<double> timeLimit = {});

  /// Cuts a list of sections into runs of neighbours, each with at most so many bytes of inputs and outputs.
  [[nodiscard]] std::vector<std::vector<size_t>> groupsWithin(double bytes, const Piece& piece) const;
  [[nodiscard]] double bytesOfAllTensors() const;

  /// With the shapes that were seen so far.
  [[nodiscard]] std::vector<ReportedOperator> describe(const UnitSet& set) const;

 private:
  [[nodiscard]] ReportedTensor describeTensor(int32_t tensor) const;
  [[nodiscard]] Section sectionThatComputes(std::vector<int32_t> tensors) const;
  void remember(int32_t tensor, const TensorValue& value);

  const SourceModel& source_;
  const std::vector<TensorValue>& input_;
  const RunTrial& runTrial_;
  Units units_;
  /// The graph with the types and shapes that the CPU has shown. A piece declares only those, and no inferred ones.
  ModelGraph measured_;
  std::vector<double> bytes_;  ///< An estimate for each tensor.
};

/// The sections with these numbers.
Piece partOf(const Piece& piece, const std::vector<size_t>& sections);

}  // namespace npu_doctor
