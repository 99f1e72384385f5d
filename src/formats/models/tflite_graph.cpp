#include <fmt/format.h>

#include <bit>

#include "flatbuffer.h"
#include "npu_doctor/base/bytes.h"
#include "npu_doctor/base/error.h"
#include "npu_doctor/base/pattern.h"
#include "npu_doctor/formats/graph.h"
#include "npu_doctor/formats/tflite_operators.h"
#include "tflite_reading.h"

namespace npu_doctor {
namespace {

using enum ElementType;
const std::vector<ElementType> kTfliteTypes = {Float32, Float16, Int32,  UInt8,   Int64,   String, Bool,
                                               Int16,   Other,   Int8,   Float64, Other,   UInt64, Other,
                                               Other,   UInt32,  UInt16, Int4,    BFloat16};

struct OptionField {
  enum class Kind { Integer, Flag, Real, Choice };
  const char* name;  ///< Empty for a field that is not read.
  Kind kind = Kind::Integer;
  int fallback = 0;
  const char* choices = "";
};

/// The leading fields of the schema's option tables, by the number of each in the union BuiltinOptions.
const std::map<int, std::vector<OptionField>>& optionFields() {
  using Kind = OptionField::Kind;
  constexpr OptionField kPadding{"padding", Kind::Choice, 0, "SAME VALID"};
  constexpr OptionField kActivation{"fused_activation_function", Kind::Choice, 0,
                                    "NONE RELU RELU_N1_TO_1 RELU6 TANH SIGN_BIT"};
  constexpr OptionField kAsymmetric{"asymmetric_quantize_inputs", Kind::Flag};
  constexpr OptionField kDilationW{"dilation_w_factor", Kind::Integer, 1};
  constexpr OptionField kDilationH{"dilation_h_factor", Kind::Integer, 1};
  static const std::map<int, std::vector<OptionField>> kFields = {
      {1, {kPadding, {"stride_w"}, {"stride_h"}, kActivation, kDilationW, kDilationH}},
      {2, {kPadding, {"stride_w"}, {"stride_h"}, {"depth_multiplier"}, kActivation, kDilationW, kDilationH}},
      {5, {kPadding, {"stride_w"}, {"stride_h"}, {"filter_width"}, {"filter_height"}, kActivation}},
      {8,
       {kActivation,
        {"weights_format", Kind::Choice, 0, "DEFAULT SHUFFLED4x16INT8"},
        {"keep_num_dims", Kind::Flag},
        kAsymmetric}},
      {9, {{"beta", Kind::Real}}},
      {10, {{"axis"}, kActivation}},
      {11, {kActivation}},
      {12, {kActivation}},
      {13, {{"radius"}, {"bias", Kind::Real}, {"alpha", Kind::Real}, {"beta", Kind::Real}}},
      {14, {kActivation, {"cell_clip", Kind::Real}, {"proj_clip", Kind::Real}, {""}, kAsymmetric}},
      {15, {{""}, {""}, {"align_corners", Kind::Flag}, {"half_pixel_centers", Kind::Flag}}},
      {19, {{"block_size"}}},
      {21, {kActivation}},
      {23, {{"axis"}, {"batch_dims"}}},
      {27, {{"keep_dims", Kind::Flag}}},
      {28, {kActivation}},
      {29, {kActivation}},
      {31, {{"time_major", Kind::Flag}, kActivation, kAsymmetric}},
      {32,
       {{"begin_mask"},
        {"end_mask"},
        {"ellipsis_mask"},
        {"new_axis_mask"},
        {"shrink_axis_mask"},
        {"offset", Kind::Flag}}},
      {35, {{"num_splits"}}},
      {49, {kPadding, {"stride_w"}, {"stride_h"}, kActivation}},
      {59, {{"values_count"}, {"axis"}}},
      {61, {{"axis"}}},
      {64, {{"num"}, {"axis"}}},
      {69,
       {kActivation,
        {"cell_clip", Kind::Real},
        {"proj_clip", Kind::Real},
        {"merge_outputs", Kind::Flag},
        {"time_major", Kind::Flag, 1},
        kAsymmetric}},
      {70, {{"time_major", Kind::Flag}, kActivation, {"merge_outputs", Kind::Flag}, kAsymmetric}},
      {71,
       {kActivation, {"cell_clip", Kind::Real}, {"proj_clip", Kind::Real}, {"time_major", Kind::Flag}, kAsymmetric}},
      {74, {{"align_corners", Kind::Flag}, {"half_pixel_centers", Kind::Flag}}},
      {75, {{"alpha", Kind::Real}}},
      {77, {{"mode", Kind::Choice, 0, "REFLECT SYMMETRIC"}}},
      {79, {{"num_splits"}}},
      {94, {{"block_size"}}},
      {101, {{"adj_x", Kind::Flag}, {"adj_y", Kind::Flag}, kAsymmetric}},
      {102, {{"exclusive", Kind::Flag}, {"reverse", Kind::Flag}}},
      {106,
       {kPadding,
        {"stride_d"},
        {"stride_w"},
        {"stride_h"},
        kActivation,
        {"dilation_d_factor", Kind::Integer, 1},
        kDilationW,
        kDilationH}},
      {116, {{"approximate", Kind::Flag}}}};
  return kFields;
}

std::vector<GraphAttribute> readOptions(std::string_view bytes, const tflite::Operator& step) {
  using Kind = OptionField::Kind;
  const auto fields = optionFields().find(step.options_type());
  if (step.options() == nullptr || fields == optionFields().end()) return {};
  const auto& table = *reinterpret_cast<const flatbuffers::Table*>(step.options());
  std::vector<GraphAttribute> attributes;
  attributes.reserve(fields->second.size());
  flatbuffers::voffset_t slot = 2;
  for (const OptionField& field : fields->second) {
    slot += 2;
    if (*field.name == '\0') continue;
    double value = field.fallback;
    // The verifier has seen the table's list of fields, but not the fields.
    if (const uint8_t* address = table.GetAddressOf(slot)) {
      const uint64_t at = reinterpret_cast<const char*>(address) - bytes.data();
      if (field.kind == Kind::Flag || field.kind == Kind::Choice)
        value = static_cast<uint8_t>(bytesAt(bytes, at, 1)[0]);
      if (field.kind == Kind::Integer) value = static_cast<int32_t>(littleEndian32(bytes, at));
      if (field.kind == Kind::Real) value = std::bit_cast<float>(littleEndian32(bytes, at));
    }
    if (field.kind != Kind::Choice) {
      attributes.push_back({field.name, {value}});
    } else if (const Strings choices = split(field.choices); value < static_cast<double>(choices.size())) {
      attributes.push_back({field.name, {}, choices[static_cast<size_t>(value)]});
    }
  }
  return attributes;
}

/// A view, of which nothing is touched yet.
std::string_view dataOf(std::string_view bytes, const tflite::Model& file, uint32_t number) {
  if (file.buffers() == nullptr || number >= file.buffers()->size()) return {};
  const tflite::Buffer& buffer = *file.buffers()->Get(number);
  if (buffer.offset() > 1) return bytesAt(bytes, buffer.offset(), buffer.size());
  if (buffer.data() == nullptr) return {};
  return {reinterpret_cast<const char*>(buffer.data()->data()), buffer.data()->size()};
}

GraphTensor readTensor(const tflite::Tensor& stored, std::string_view data) {
  const std::vector<int> shape = itemsOf(stored.shape());
  const auto type = static_cast<uint8_t>(stored.type());
  GraphTensor tensor{.type = type < kTfliteTypes.size() ? kTfliteTypes[type] : Other,
                     .shape = Shape(shape.begin(), shape.end()),
                     .resizable = contains(itemsOf(stored.shape_signature()), -1),
                     .constant = !data.empty(),
                     .variable = stored.variable(),
                     .sparse = stored.sparsity() != nullptr};
  if (const tflite::Quantization* quantisation = stored.quantization()) {
    const std::vector<float> scales = itemsOf(quantisation->scale());
    const std::vector<int64_t> zeroPoints = itemsOf(quantisation->zero_point());
    if (!scales.empty()) tensor.quantisation = scales.size() > 1 ? Quantisation::PerAxis : Quantisation::PerTensor;
    tensor.scales = extremesOf({scales.begin(), scales.end()});
    tensor.zeroPoints = extremesOf({zeroPoints.begin(), zeroPoints.end()});
  }
  // Weights and biases are floats or are quantised.
  const size_t width = tensor.type == Int32 ? 4 : 8;
  const bool isIndex = (tensor.type == Int32 || tensor.type == Int64) && tensor.quantisation == Quantisation::None;
  if (tensor.constant && isIndex && data.size() <= kSmallConstant * width) {
    tensor.values.emplace();
    for (size_t at = 0; at + width <= data.size(); at += width) {
      const uint64_t high = width == 8 ? littleEndian32(data, at + 4) : 0;
      const uint32_t low = littleEndian32(data, at);
      tensor.values->push_back(
          static_cast<double>(width == 8 ? static_cast<int64_t>(high << 32U | low) : static_cast<int32_t>(low)));
    }
  }
  return tensor;
}

/// Gives an operator that a compiler made the attribute `target`: what it was compiled for, as that compiler names it.
void addCompilersTarget(GraphOperator& step, std::string_view firstInput, const std::string& description) {
  // Vela's command stream starts with a word that holds the product and its multiply-accumulates per cycle.
  if (firstInput.size() >= 12 && firstInput.starts_with("COP1") && firstInput[4] == 1) {
    const uint32_t word = littleEndian32(firstInput, 8);
    const uint32_t product = word >> 28U;
    step.attributes.push_back({"target",
                               {},
                               fmt::format("ethos-u{}-{}",
                                           product == 0   ? 55
                                           : product == 1 ? 65
                                                          : 85,
                                           1U << (word & 0xfU))});
  } else if (hasText(lower(description), "neutron")) {
    static const Pattern kTarget(R"((for NXP |Target: *)(?P<name>(i\.MX |MCX )?[\w.]*\w))");
    if (const auto named = kTarget.search(description))
      step.attributes.push_back({"target", {}, lower(join(split(named->captures.at("name"), ". "), ""))});
  }
}

/// Gives LiteRT's compiled operator the attributes `vendor` and `target`. Its compiler stamps the file with the names
/// of the SoC's maker and of the SoC, in two fields of equal size that are padded with zeros.
void addLiteRtStamp(GraphOperator& step, std::string_view bytes, const tflite::Model& file) {
  constexpr size_t kFieldSize = 125;
  constexpr uint32_t kMostEntries = 256;
  for (uint32_t at = 0; file.metadata() != nullptr && at < std::min(file.metadata()->size(), kMostEntries); ++at) {
    const tflite::Metadata& entry = *file.metadata()->Get(at);
    if (shortText(entry.name()) != "LiteRtStamp") continue;
    const std::string_view stamp = dataOf(bytes, file, entry.buffer());
    if (stamp.size() != 2 * kFieldSize) continue;
    const std::string vendor(stringAt(stamp.substr(0, kFieldSize), 0));
    const std::string_view soc = stringAt(stamp, kFieldSize);
    step.attributes.push_back({"vendor", {}, vendor});
    step.attributes.push_back({"target", {}, soc.empty() ? vendor : fmt::format("{} {}", vendor, soc)});
    return;
  }
}

}  // namespace

ModelGraph readTfliteGraph(std::string_view bytes) { return readTfliteSubgraph(bytes, verifiedTflite(bytes), 0); }

ModelGraph readTfliteSubgraph(std::string_view bytes, const tflite::Model& file, uint32_t number) {
  if (file.graphs() == nullptr || file.graphs()->size() == 0) throw FormatError("the file is corrupt: it has no graph");
  const tflite::Graph& source = *file.graphs()->Get(number);
  const auto* codes = file.operator_codes();
  const auto tensors = itemsOf(source.tensors());
  ModelGraph graph{.format = "tflite", .inputs = itemsOf(source.inputs()), .outputs = itemsOf(source.outputs())};
  graph.hasFurtherGraphs = file.graphs()->size() > 1;
  graph.tensors.reserve(tensors.size());
  for (const tflite::Tensor* tensor : tensors)
    graph.tensors.push_back(readTensor(*tensor, dataOf(bytes, file, tensor->buffer())));
  const auto stored = [&](const std::vector<int32_t>& list) {
    return list.empty() || list[0] < 0 || static_cast<size_t>(list[0]) >= tensors.size() ? nullptr : tensors[list[0]];
  };
  const auto operators = itemsOf(source.operators());
  graph.operators.reserve(operators.size());
  for (const tflite::Operator* step : operators) {
    if (codes == nullptr || step->code_index() >= codes->size())
      throw FormatError("the file is corrupt: an index is out of range");
    const tflite::OperatorCode& entry = *codes->Get(step->code_index());
    const int code = std::max<int>(entry.short_code(), entry.code());
    GraphOperator& added = graph.operators.emplace_back(
        GraphOperator{code == kTfliteCustom ? shortText(entry.custom_code()) : tfliteOperatorName(code), "",
                      entry.version(), itemsOf(step->inputs()), itemsOf(step->outputs()), readOptions(bytes, *step)});
    if (added.type.empty()) added.type = fmt::format("BUILTIN_{}", code);
    // An operator has no name of its own, so every viewer shows that of its output.
    if (const tflite::Tensor* output = stored(added.outputs)) added.name = shortText(output->name());
    if (const tflite::Tensor* input = stored(added.inputs); input != nullptr && code == kTfliteCustom)
      addCompilersTarget(added, dataOf(bytes, file, input->buffer()), flatbuffers::GetString(file.description()));
    if (code == kTfliteCustom && added.type == "DISPATCH_OP") addLiteRtStamp(added, bytes, file);
    if (step->later_options_type() == kCompositeOptions && step->later_options() != nullptr) {
      const auto* composite = verifiedOptions<tflite::Composite>(bytes, step->later_options());
      added.attributes.push_back({"name", {}, shortText(composite->name())});
    }
  }
  graph.validate();
  return graph;
}

Strings tfliteAttributeNames() {
  Strings names = {"name", "vendor"};
  for (const auto& [number, fields] : optionFields()) {
    for (const OptionField& field : fields) addOnce(names, std::string(field.name));
  }
  return names;
}

}  // namespace npu_doctor
