#include <gmock/gmock.h>
#include <protozero/pbf_writer.hpp>

#include <random>

#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/protobuf.h"
#include "npu_doctor/formats/sample_model.h"
#include "npu_doctor/rewrite/piece.h"

namespace npu_doctor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr uint32_t kLaterField = 900;

std::string part(uint32_t number, const std::string& content) {
  std::string bytes;
  protozero::pbf_writer(bytes).add_string(number, content);
  return bytes;
}

std::string integerPart(uint32_t number, int64_t value) {
  std::string bytes;
  protozero::pbf_writer(bytes).add_int64(number, value);
  return bytes;
}

std::string nodePart(const std::string& type, const Strings& inputs, const std::string& output,
                     const std::string& more = "") {
  std::string node = part(kNodeOperator, type) + part(kNodeOutput, output) + more;
  for (const std::string& input : inputs) node += part(kNodeInput, input);
  return part(kGraphNode, node);
}

std::string floatsOfShape(const std::string& dimensions) {
  return part(kTypeTensor, integerPart(kTensorElement, 1) + part(kTensorShape, dimensions));
}

const std::string kBatch = part(kShapeDimension, part(kDimensionName, "batch"));

std::string modelWith(const std::string& content, const std::string& inputType = floatsOfShape(kBatch)) {
  const std::string input = part(kGraphInput, part(kValueName, "x") + part(kValueType, inputType));
  return integerPart(kModelIrVersion, 8) + part(kModelGraph, input + content);
}

std::string withExternalWeights(const std::string& location, const std::string& length = "4") {
  const auto entry = [](const std::string& key, const std::string& value) {
    return part(kTensorExternal, part(kEntryKey, key) + part(kEntryValue, value));
  };
  const std::string tensor = part(kTensorName, "w") + integerPart(kTensorLocation, 1) + entry("location", location) +
                             entry("offset", "2") + entry("length", length);
  return modelWith(part(kGraphInitializer, tensor) + nodePart("Add", {"x", "w"}, "y"));
}

/// A section for each of these lists of operators, which gives the results of its last one.
WrittenPiece onnxPiece(const std::string& bytes, const std::vector<std::vector<size_t>>& sections,
                       const ReadWeights& readWeights = {}) {
  const ModelGraph graph = readOnnxGraph(bytes);
  Piece piece;
  for (const std::vector<size_t>& operators : sections)
    piece.push_back({operators, graph.operators[operators.back()].outputs});
  return writePiece({bytes, &graph, readWeights}, piece);
}

Strings textsIn(const WrittenPiece& piece, uint32_t list, uint32_t number) {
  Strings texts;
  for (const std::string_view item : fields(field(piece.bytes, kModelGraph), list))
    texts.emplace_back(field(item, number));
  return texts;
}

TEST(OnnxPiece, TheFirstComputedCopyKeepsItsName) {
  const std::string bytes =
      modelWith(nodePart("Relu", {"x"}, "a") + nodePart("Relu", {"a"}, "b", part(kNodeName, "second")));
  const WrittenPiece piece = onnxPiece(bytes, {{1}, {0, 1}});
  EXPECT_THAT(piece.nodeNames, ElementsAre("second", "a", testing::StartsWith("second_")));
  EXPECT_THAT(textsIn(piece, kGraphInput, kValueName), ElementsAre("x", testing::StartsWith("a_")));
  EXPECT_THAT(textsIn(piece, kGraphOutput, kValueName), ElementsAre("b", testing::StartsWith("b_")));
  EXPECT_THAT(textsIn(onnxPiece(bytes, {{1}}), kGraphInput, kValueName), ElementsAre("a"));
}

TEST(OnnxPiece, AConstantNodeComesAlongAndItsValueIsStoredOnce) {
  const std::string value = part(kNodeAttribute, part(kAttributeTensor, part(kTensorBytes, "data")));
  const std::string bytes = modelWith(nodePart("Constant", {}, "k", value) + nodePart("Add", {"x", "k"}, "y"));
  const WrittenPiece piece = onnxPiece(bytes, {{1}, {0, 1}});
  EXPECT_THAT(textsIn(piece, kGraphNode, kNodeOperator), ElementsAre("Constant", "Add", "Identity", "Add"));
  EXPECT_THAT(textsIn(piece, kGraphNode, kNodeInput), ElementsAre("", "k", "k", "k"));
  EXPECT_EQ(piece.nodeNames.size(), 3U);
}

TEST(OnnxPiece, UnknownFieldsSurvive) {
  const std::string attribute = part(kNodeAttribute, part(kLaterField, "of the attribute"));
  const std::string bytes =
      modelWith(part(kGraphInitializer, part(kTensorName, "w") + part(kLaterField, "of the tensor")) +
                nodePart("Add", {"x", "w"}, "y", attribute + part(kLaterField, "of the node")));
  const WrittenPiece piece = onnxPiece(bytes, {{0}});
  EXPECT_THAT(textsIn(piece, kGraphNode, kLaterField), ElementsAre("of the node"));
  EXPECT_THAT(textsIn(piece, kGraphInitializer, kLaterField), ElementsAre("of the tensor"));
  EXPECT_THAT(piece.bytes, HasSubstr(attribute));
}

TEST(OnnxPiece, DeclaresWhatTheGraphSaysAndFillsInFromTheFile) {
  const std::string node = nodePart("Unheard", {"x"}, "y");
  const std::string bytes = modelWith(node);
  EXPECT_THAT(textsIn(onnxPiece(bytes, {{0}}), kGraphInput, kValueType), ElementsAre(floatsOfShape(kBatch)));
  EXPECT_THAT(textsIn(onnxPiece(bytes, {{0}}), kGraphOutput, kValueType), ElementsAre(""));

  const std::string sequence = part(4, part(1, floatsOfShape(kBatch)));
  EXPECT_THAT(textsIn(onnxPiece(modelWith(node, sequence), {{0}}), kGraphInput, kValueType), ElementsAre(sequence));
  EXPECT_THROW(onnxPiece(modelWith(node, ""), {{0}}), FormatError);

  ModelGraph corrected = readOnnxGraph(bytes);
  corrected.tensors[corrected.inputs[0]].shape = Shape{5};
  EXPECT_THAT(textsIn(writePiece({bytes, &corrected}, {{{0}, {}}}), kGraphInput, kValueType),
              ElementsAre(floatsOfShape(part(kShapeDimension, integerPart(kDimensionSize, 5)))));
}

TEST(OnnxPiece, TakesExternalWeightsOnlyFromTheModelsFolder) {
  Strings asked;
  const ReadWeights read = [&](const std::string& location, uint64_t offset, std::optional<uint64_t> length) {
    asked.push_back(location);
    return std::string("01234567").substr(offset, length.value_or(0));
  };
  EXPECT_THAT(textsIn(onnxPiece(withExternalWeights("data/w"), {{0}}, read), kGraphInitializer, kTensorBytes),
              ElementsAre("2345"));
  for (const char* location : {"/w", "../w", "data/../../w", "..\\w", ""})
    EXPECT_THROW(onnxPiece(withExternalWeights(location), {{0}}, read), FormatError) << location;
  EXPECT_THROW(onnxPiece(withExternalWeights("w", "3000000000"), {{0}}, read), LimitError);
  EXPECT_THAT(asked, ElementsAre("data/w"));
  EXPECT_THROW(onnxPiece(withExternalWeights("w", "40"), {{0}}, read), FormatError);
  EXPECT_THROW(onnxPiece(withExternalWeights("w"), {{0}}), FormatError);
}

TEST(OnnxPiece, RefusesBodiesThatNestWithoutEnd) {
  std::string node = nodePart("Relu", {"x"}, "y");
  for (int depth = 0; depth < 100; ++depth)
    node = nodePart("If", {}, "y", part(kNodeAttribute, part(kAttributeGraph, node)));
  EXPECT_THROW(onnxPiece(modelWith(node), {{0}}), LimitError);
}

TEST(OnnxPiece, ACorruptFileGivesAPieceOrAFormatError) {
  const std::string whole = sampleOnnx();
  const ModelGraph graph = readOnnxGraph(whole);
  std::mt19937 random(1);
  size_t refused = 0;
  for (int round = 0; round < 300; ++round) {
    std::string bytes = whole;
    for (int change = 0; change < 4; ++change) bytes[random() % bytes.size()] = static_cast<char>(random());
    try {
      writePiece({bytes, &graph}, {{{3}, {}}, {{0, 1, 2, 3, 4}, {}}});
    } catch (const FormatError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 0U);
}

}  // namespace
}  // namespace npu_doctor
