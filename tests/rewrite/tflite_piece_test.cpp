#include <flatbuffers/flatbuffers.h>
#include <gmock/gmock.h>

#include <random>

#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/sample_model.h"
#include "npu_doctor/rewrite/piece.h"

namespace npu_doctor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Integers = std::vector<int32_t>;
using RawTable = flatbuffers::Table;
using TableOffset = flatbuffers::Offset<void>;

flatbuffers::voffset_t slotOffset(int slot) { return static_cast<flatbuffers::voffset_t>(4 + 2 * slot); }

template <class Item>
const flatbuffers::Vector<Item>& vectorIn(const RawTable& table, int slot) {
  return *table.GetPointer<const flatbuffers::Vector<Item>*>(slotOffset(slot));
}
const auto& tablesIn(const RawTable& table, int slot) { return vectorIn<flatbuffers::Offset<RawTable>>(table, slot); }
const RawTable& tableIn(const RawTable& table, int slot) {
  return *table.GetPointer<const RawTable*>(slotOffset(slot));
}
std::string textIn(const RawTable& table, int slot) {
  return table.GetPointer<const flatbuffers::String*>(slotOffset(slot))->str();
}
int32_t numberIn(const RawTable& table, int slot) { return table.GetField<int32_t>(slotOffset(slot), 0); }
Integers integersIn(const RawTable& table, int slot) {
  return {vectorIn<int32_t>(table, slot).begin(), vectorIn<int32_t>(table, slot).end()};
}
const RawTable& modelIn(const std::string& bytes) { return *flatbuffers::GetRoot<RawTable>(bytes.data()); }
const RawTable& tensorIn(const std::string& bytes, int number) {
  return *tablesIn(*tablesIn(modelIn(bytes), 2)[0], 0)[number];
}
const RawTable& operatorIn(const std::string& bytes, int number, int graph = 0) {
  return *tablesIn(*tablesIn(modelIn(bytes), 2)[graph], 3)[number];
}

/// Makes tables slot by slot, so that they can have fields which no schema knows.
class RawModel {
 public:
  /// Where `finish` puts the data that follows the tables.
  static constexpr uint64_t kOutside = 4096;

  TableOffset table(const std::map<int, TableOffset>& children, const std::map<int, int32_t>& numbers = {},
                    const std::map<int, uint64_t>& longs = {}) {
    const flatbuffers::uoffset_t start = builder_.StartTable();
    for (const auto& [slot, value] : longs) builder_.AddElement<uint64_t>(slotOffset(slot), value, 0);
    for (const auto& [slot, child] : children) builder_.AddOffset(slotOffset(slot), child);
    for (const auto& [slot, value] : numbers) builder_.AddElement<int32_t>(slotOffset(slot), value, 0);
    return builder_.EndTable(start);
  }
  TableOffset text(const std::string& content) { return builder_.CreateString(content).Union(); }
  TableOffset integers(const Integers& values) { return builder_.CreateVector(values).Union(); }
  TableOffset list(const std::vector<TableOffset>& tables) { return builder_.CreateVector(tables).Union(); }
  TableOffset tensor(const std::string& name, int32_t buffer = 0) { return table({{3, text(name)}}, {{2, buffer}}); }
  TableOffset step(const Integers& inputs, const Integers& outputs, std::map<int, TableOffset> children = {},
                   const std::map<int, int32_t>& numbers = {}, const std::map<int, uint64_t>& longs = {}) {
    children[1] = integers(inputs);
    children[2] = integers(outputs);
    return table(children, numbers, longs);
  }
  TableOffset graph(const std::vector<TableOffset>& tensors, const std::vector<TableOffset>& steps) {
    return table({{0, list(tensors)}, {1, integers({0})}, {2, integers({0})}, {3, list(steps)}});
  }
  std::string finish(const std::vector<TableOffset>& graphs, std::vector<TableOffset> buffers = {},
                     const std::string& outside = "") {
    buffers.insert(buffers.begin(), table({}));
    const TableOffset codes =
        list({table({{1, text("first code")}}, {{3, 32}}), table({{1, text("second code")}}, {{3, 32}})});
    builder_.Finish(table({{1, codes}, {2, list(graphs)}, {4, list(buffers)}}, {{0, 3}}), "TFL3");
    std::string bytes(reinterpret_cast<const char*>(builder_.GetBufferPointer()), builder_.GetSize());
    if (!outside.empty()) bytes.resize(kOutside);
    return bytes + outside;
  }

 private:
  flatbuffers::FlatBufferBuilder builder_;
};

std::string tflitePiece(const std::string& bytes, const Piece& piece) {
  const ModelGraph graph = readTfliteGraph(bytes);
  return writePiece({bytes, &graph}, piece).bytes;
}

std::string withLaterFields() {
  RawModel raw;
  const auto laterOptions = [&](const std::string& owner) {
    const TableOffset items =
        raw.list({raw.table({{0, raw.text(owner + " one")}}), raw.table({{0, raw.text(owner + " two")}})});
    return raw.table({{0, raw.integers({4, 8, 400})}, {3, items}}, {{1, 16}, {2, 64}});
  };
  const TableOffset weights = raw.table({{0, raw.text("foreign weights")}});
  const TableOffset first =
      raw.step({0}, {1}, {{4, laterOptions("kept")}, {20, raw.text("later field")}}, {{3, 250}, {13, 7}});
  const TableOffset second =
      raw.step({1, 3}, {2}, {{4, laterOptions("foreign")}, {5, raw.text("foreign options")}}, {{3, 250}});
  const TableOffset result = raw.table({{3, raw.text("b")}, {15, raw.text("later tensor field")}});
  return raw.finish(
      {raw.graph({raw.tensor("a"), result, raw.tensor("foreign"), raw.tensor("foreign", 1)}, {first, second})},
      {weights});
}

std::string withCalls() {
  constexpr int kCallOnce = 103, kWhile = 93, kComposite = 21;
  RawModel raw;
  const auto leaf = [&](const std::string& name) { return raw.graph({raw.tensor(name)}, {}); };
  const TableOffset once = raw.step({}, {}, {{4, raw.table({}, {{0, 1}})}}, {{3, kCallOnce}});
  const TableOffset loop = raw.step({0}, {1}, {{4, raw.table({}, {{0, 4}, {1, 2}})}}, {{0, 1}, {3, kWhile}});
  const TableOffset composite =
      raw.step({0}, {0}, {{12, raw.table({{0, raw.text("name")}}, {{1, 3}})}}, {{0, 1}, {11, kComposite}});
  return raw.finish({raw.graph({raw.tensor("a"), raw.tensor("b")}, {once, loop}), leaf("foreign"),
                     raw.graph({raw.tensor("body")}, {composite}), leaf("decomposition"), leaf("condition")});
}

TEST(TflitePiece, SectionsShareInputsAndConstantsButNotResults) {
  const std::string bytes = sampleTflite();
  const Piece piece = {{{1}, {6}}, {{0, 1}, {6, 3}}, {{1}, {6}}};
  EXPECT_THAT(inputsOf(readTfliteGraph(bytes), piece), ElementsAre(0, 3));
  const ModelGraph written = readTfliteGraph(tflitePiece(bytes, piece));
  ASSERT_EQ(written.operators.size(), 4U);
  EXPECT_EQ(written.operators[0].inputs, written.operators[3].inputs);
  EXPECT_EQ(written.operators[0].inputs[0], written.inputs[1]);
  EXPECT_EQ(written.operators[2].inputs[0], written.operators[1].outputs[0]);
  EXPECT_EQ(written.operators[2].inputs[1], written.operators[0].inputs[1]);
  EXPECT_THAT(written.outputs, ElementsAre(written.operators[0].outputs[0], written.operators[2].outputs[0],
                                           written.operators[1].outputs[0], written.operators[3].outputs[0]));
  EXPECT_NE(written.outputs[0], written.outputs[3]);
  EXPECT_EQ(written.operators[3].name, "tensor6");
}

TEST(TflitePiece, FieldsOfALaterSchemaSurvive) {
  const std::string piece = tflitePiece(withLaterFields(), {{{0}, {1}}});
  const RawTable& step = operatorIn(piece, 0);
  const RawTable& options = tableIn(step, 4);
  EXPECT_THAT(integersIn(options, 0), ElementsAre(4, 8, 400));
  EXPECT_EQ(numberIn(options, 1), 16);
  EXPECT_EQ(numberIn(options, 2), 64);
  EXPECT_EQ(textIn(*tablesIn(options, 3)[0], 0), "kept one");
  EXPECT_EQ(textIn(*tablesIn(options, 3)[1], 0), "kept two");
  EXPECT_EQ(textIn(step, 20), "later field");
  EXPECT_EQ(textIn(tensorIn(piece, 1), 15), "later tensor field");
  EXPECT_EQ(numberIn(step, 13), -1) << "the debug metadata is gone";
  EXPECT_THAT(piece, Not(HasSubstr("foreign")));
}

TEST(TflitePiece, KeepsOnlyTheGraphsAndCodesThatAreUsed) {
  const std::string piece = tflitePiece(withCalls(), {{{1}, {1}}});
  const auto nameOfCalled = [&](const RawTable& options, int slot) {
    return textIn(*tablesIn(*tablesIn(modelIn(piece), 2)[numberIn(options, slot)], 0)[0], 3);
  };
  EXPECT_EQ(nameOfCalled(tableIn(operatorIn(piece, 0), 4), 0), "condition");
  EXPECT_EQ(nameOfCalled(tableIn(operatorIn(piece, 0), 4), 1), "body");
  EXPECT_EQ(nameOfCalled(tableIn(operatorIn(piece, 0, 1), 12), 1), "decomposition");
  EXPECT_EQ(readTfliteGraph(piece).operators[0].type, "second code");
  EXPECT_THAT(piece, Not(HasSubstr("foreign")));
  EXPECT_THAT(piece, Not(HasSubstr("first code")));
}

TEST(TflitePiece, TakesAlongDataThatFollowsTheTables) {
  RawModel raw;
  const TableOffset step = raw.step({0, 1}, {2}, {}, {}, {{9, RawModel::kOutside + 14}, {10, 7}});
  const std::string bytes = raw.finish(
      {raw.graph({raw.tensor("a"), raw.tensor("w", 2), raw.tensor("b")}, {step})},
      {raw.table({}, {}, {{1, RawModel::kOutside}, {2, 7}}), raw.table({}, {}, {{1, RawModel::kOutside + 7}, {2, 7}})},
      "foreignweightsoptions");
  const std::string piece = tflitePiece(bytes, {{{0}, {2}}, {{0}, {2}}});
  const auto& weights = vectorIn<char>(*tablesIn(modelIn(piece), 4)[numberIn(tensorIn(piece, 1), 2)], 0);
  EXPECT_EQ(std::string(weights.data(), weights.size()), "weights");
  EXPECT_EQ((weights.data() - piece.data()) % 16, 0);
  for (const int number : {0, 1})
    EXPECT_EQ(operatorIn(piece, number).GetField<uint64_t>(slotOffset(9), 0), piece.find("options"));
  EXPECT_THAT(piece, Not(HasSubstr("foreign")));
}

TEST(TflitePiece, CopiesStateForEachSectionAndKeepsTheScalesOfBlocks) {
  constexpr int kBlockwise = 2;
  RawModel raw;
  const TableOffset quantisation = raw.table({{5, raw.table({}, {{0, 5}, {1, -1}, {2, 32}})}}, {{4, kBlockwise}});
  const std::vector tensors = {raw.tensor("foreign"),      raw.table({}, {{5, 1}}),
                               raw.tensor("intermediate"), raw.table({{4, quantisation}}, {{2, 1}}),
                               raw.tensor("result"),       raw.tensor("scales", 1)};
  const std::string bytes = raw.finish({raw.graph(tensors, {raw.step({1, -1, 3}, {4}, {{8, raw.integers({2})}})})},
                                       {raw.table({{0, raw.text("data")}})});
  const std::string piece = tflitePiece(bytes, {{{0}, {4}}, {{0}, {4}}});
  EXPECT_THAT(readTfliteGraph(piece).inputs, ElementsAre());
  EXPECT_THAT(integersIn(operatorIn(piece, 0), 1), ElementsAre(0, -1, 4));
  EXPECT_THAT(integersIn(operatorIn(piece, 1), 1), ElementsAre(1, -1, 4));
  EXPECT_THAT(integersIn(operatorIn(piece, 0), 8), ElementsAre(2));
  EXPECT_THAT(integersIn(operatorIn(piece, 1), 8), ElementsAre(3));
  EXPECT_EQ(textIn(tensorIn(piece, numberIn(tableIn(tableIn(tensorIn(piece, 4), 4), 5), 0)), 3), "scales");
}

TEST(TflitePiece, MoreOutputsMoveNothing) {
  const std::string bytes = sampleTflite() + "an archive";
  const std::string longer = withMoreOutputs(bytes, {3, 6});
  EXPECT_THAT(readTfliteGraph(longer).outputs, ElementsAre(9, 3, 6));
  EXPECT_EQ(longer.find("an archive"), bytes.find("an archive"));
  EXPECT_THROW(withMoreOutputs(bytes, {10}), FormatError);
  EXPECT_THROW(withMoreOutputs(sampleOnnx(), {}), FormatError);
}

TEST(TflitePiece, RefusesAPieceThatDoesNotFitTheGraph) {
  for (const Section& section : {Section{{3}, {}}, Section{{1, 0}, {}}, Section{{0}, {6}}})
    EXPECT_THROW(tflitePiece(sampleTflite(), {section}), FormatError);
}

TEST(TflitePiece, ACorruptFileGivesAPieceOrAFormatError) {
  std::mt19937 random(1);
  size_t refused = 0;
  for (const std::string& whole : {withLaterFields(), withCalls()}) {
    const ModelGraph graph = readTfliteGraph(whole);
    for (int round = 0; round < 2000; ++round) {
      std::string bytes = whole;
      for (int change = 0; change < 2; ++change) bytes[random() % bytes.size()] = static_cast<char>(random());
      try {
        writePiece({bytes, &graph}, {{{0}, {}}, {{0, 1}, {}}});
      } catch (const FormatError&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 0U);
}

}  // namespace
}  // namespace npu_doctor
