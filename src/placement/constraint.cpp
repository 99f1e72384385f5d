#include "npu_doctor/placement/constraint.h"

#include <fmt/format.h>

#include <array>
#include <cctype>
#include <limits>

namespace npu_doctor {
namespace {

constexpr double kNotKnown = std::numeric_limits<double>::quiet_NaN();

/// A number or a word.
struct Atom {
  double number = 0;
  std::string_view word = {};

  [[nodiscard]] bool isUnknown() const { return word.empty() && std::isnan(number); }
};

struct Operand {
  enum class Form { Absent, Unknown, Single, List };
  Form form = Form::Absent;
  std::vector<Atom> atoms = {};

  static Operand of(double number) { return {Form::Single, {{number}}}; }
  static Operand flag(bool value) { return of(value ? 1 : 0); }
  static Operand word(std::string_view text) { return {Form::Single, {{0, text}}}; }
  static Operand list(const std::vector<double>& numbers) {
    Operand all{Form::List};
    for (const double number : numbers) all.atoms.push_back({number});
    return all;
  }
  [[nodiscard]] bool hasValue() const { return form >= Form::Single; }
};

using Form = Operand::Form;

Operand ofShape(const GraphTensor& tensor, Constraint::Property property) {
  using Property = Constraint::Property;
  if (!tensor.shape) return {Form::Unknown};
  if (property == Property::Rank) return Operand::of(static_cast<double>(tensor.shape->size()));
  if (property == Property::Elements) return Operand::of(tensor.elements().value_or(kNotKnown));
  if (property == Property::Static) return Operand::flag(tensor.elements() && !tensor.resizable);
  if (property == Property::BigDims)
    return Operand::of(tensor.elements() ? static_cast<double>(std::ranges::count_if(
                                               *tensor.shape, [](int64_t size) { return size > 1; }))
                                         : kNotKnown);
  Operand sizes{Form::List};
  for (size_t at = property == Property::InnerDims ? 1 : 0; at < tensor.shape->size(); ++at)
    sizes.atoms.push_back({(*tensor.shape)[at] < 0 ? kNotKnown : static_cast<double>((*tensor.shape)[at])});
  return sizes;
}

/// ONNX keeps the axis of per-axis scales in the DequantizeLinear that gives the tensor.
Operand quantisedAxisOf(const Wiring& wiring, const TensorView& view) {
  const int32_t producer = wiring.producers[view.index];
  if (view.stored->quantisation != Quantisation::PerAxis || producer == Wiring::kNobody) return {};
  const GraphOperator& step = wiring.graph.operators[producer];
  if (step.type != "DequantizeLinear") return {};
  const double axis = step.number("axis", 1);
  if (axis >= 0) return Operand::of(axis);
  return Operand::of(view.stored->shape ? axis + static_cast<double>(view.stored->shape->size()) : kNotKnown);
}

/// Numbers the letters by their first appearance, so that texts which differ only in their letters are equal.
Operand patternOf(std::string_view text) {
  Operand pattern{Form::List};
  std::string seen;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (std::isalpha(static_cast<unsigned char>(letter)) != 0) {
      if (!contains(std::string_view(seen), letter)) seen += letter;
      pattern.atoms.push_back({static_cast<double>(seen.find(letter))});
    } else if (letter != ' ') {
      pattern.atoms.push_back({0, text.substr(at, 1)});
    }
  }
  return pattern;
}

Operand ofTensor(const Wiring& wiring, const TensorView& view, Constraint::Property property) {
  using enum Constraint::Property;
  static constexpr std::array kQuantisations = {"none", "per_tensor", "per_axis"};
  if (property == Present) return Operand::flag(view.tensor != nullptr);
  if (view.tensor == nullptr) return {};
  const GraphTensor& stored = *view.stored;
  switch (property) {
    case Type:
      // In TFLite, such a type is one that no NPU has. In the others, it could not be inferred.
      if (stored.type == ElementType::Other && wiring.graph.format != "tflite") return Operand::of(kNotKnown);
      return Operand::word(kElementTypes.at(static_cast<size_t>(stored.type)));
    case Constant:
      return Operand::flag(wiring.isConstant[view.index]);
    case Variable:
      return Operand::flag(stored.variable);
    case Sparse:
      return Operand::flag(stored.sparse);
    case Quantisation:
      return Operand::word(kQuantisations.at(static_cast<size_t>(stored.quantisation)));
    case Scales:
      return stored.scales.empty() ? Operand() : Operand::list(stored.scales);
    case ZeroPoints:
      return stored.zeroPoints.empty() ? Operand() : Operand::list(stored.zeroPoints);
    case Contents:
      return view.tensor->values ? Operand::list(*view.tensor->values) : Operand();
    case GraphInput:
      return Operand::flag(wiring.isInput[view.index]);
    case GraphOutput:
      return Operand::flag(wiring.isOutput[view.index]);
    case Producer: {
      const int32_t producer = wiring.producers[view.index];
      return Operand::word(producer == Wiring::kNobody ? std::string_view("none")
                                                       : wiring.graph.operators[producer].type);
    }
    case Consumers: {
      Operand types{Form::List};
      for (const uint32_t consumer : wiring.consumers[view.index])
        types.atoms.push_back({0, wiring.graph.operators[consumer].type});
      return types;
    }
    case Origin: {
      const GraphOperator* origin = wiring.originOf(view.index);
      return Operand::word(origin == nullptr ? std::string_view("none") : origin->type);
    }
    case Users: {
      Operand types{Form::List};
      for (const GraphOperator* user : wiring.usersOf(view.index)) types.atoms.push_back({0, user->type});
      return types;
    }
    case QuantisedAxis:
      return quantisedAxisOf(wiring, view);
    case RunTime:
      return Operand::flag(wiring.hasRunTimeValues[view.index]);
    case RunTimeShape:
      return Operand::flag(wiring.hasRunTimeShape[view.index]);
    default:
      if (property == Static && wiring.varies[view.index]) return Operand::flag(false);
      // Any other size that is missing was only not inferred.
      if (property == Static && !view.tensor->elements() && !view.tensor->resizable) return {Form::Unknown};
      return ofShape(*view.tensor, property);
  }
}

Operand ofTensors(const Constraint& node, const OperatorView& view) {
  using Group = Constraint::Group;
  if (node.group <= Group::Output) {
    const std::vector<TensorView>& list = node.group == Group::Input ? view.inputs : view.outputs;
    const auto place = static_cast<size_t>(node.number);
    return ofTensor(view.wiring, place < list.size() ? list[place] : TensorView(), node.property);
  }
  Operand all{Form::List};
  const auto add = [&](const std::vector<TensorView>& list) {
    for (const TensorView& tensor : list) {
      if (tensor.tensor == nullptr || (node.group == Group::NotConstant && view.wiring.isConstant[tensor.index]))
        continue;
      const Operand one = ofTensor(view.wiring, tensor, node.property);
      append(all.atoms, one.form == Form::Unknown ? std::vector<Atom>{{kNotKnown}} : one.atoms);
    }
  };
  if (node.group != Group::Outputs) add(view.inputs);
  if (node.group == Group::Outputs || node.group == Group::Tensors) add(view.outputs);
  return all;
}

Operand valueOf(const Constraint& node, const OperatorView& view);

Operand ofCall(const Constraint& node, const OperatorView& view) {
  const std::string& name = node.text;
  Operand all = valueOf(node.parts[0], view);
  if (name == "default") return all.form == Form::Absent ? valueOf(node.parts[1], view) : all;
  for (size_t at = 1; at < node.parts.size() && all.hasValue(); ++at) {
    Operand more = valueOf(node.parts[at], view);
    if (!more.hasValue()) return more;
    append(all.atoms, more.atoms);
  }
  if (!all.hasValue()) return all;
  if (name == "pattern") return all.form == Form::Single ? patternOf(all.atoms.front().word) : Operand();
  if (name == "count") return Operand::of(static_cast<double>(all.atoms.size()));
  if (name == "abs" || name == "ceil" || name == "floor") {
    for (Atom& atom : all.atoms)
      atom.number = name == "abs"    ? std::abs(atom.number)
                    : name == "ceil" ? std::ceil(atom.number)
                                     : std::floor(atom.number);
    return all;
  }
  if (std::ranges::any_of(all.atoms, &Atom::isUnknown)) return Operand::of(kNotKnown);
  if (all.atoms.empty() && (name == "min" || name == "max")) return {};
  double result = name == "sum" ? 0 : name == "product" ? 1 : all.atoms.front().number;
  for (const auto& [number, word] : all.atoms)
    result = name == "sum"       ? result + number
             : name == "product" ? result * number
             : name == "min"     ? std::min(result, number)
                                 : std::max(result, number);
  return Operand::of(result);
}

Operand ofArithmetic(char sign, const Operand& left, const Operand& right) {
  if (!left.hasValue() || !right.hasValue()) return {std::min(left.form, right.form)};
  const size_t count = left.form == Form::List ? left.atoms.size() : right.atoms.size();
  if (right.form == Form::List && right.atoms.size() != count) return {};
  Operand result{std::max(left.form, right.form)};
  for (size_t at = 0; at < count; ++at) {
    const double one = left.atoms[left.form == Form::List ? at : 0].number;
    const double other = right.atoms[right.form == Form::List ? at : 0].number;
    if (other == 0 && (sign == '/' || sign == '%')) return {};
    result.atoms.push_back({sign == '+'   ? one + other
                            : sign == '-' ? one - other
                            : sign == '*' ? one * other
                            : sign == '/' ? one / other
                                          : one - other * std::floor(one / other)});
  }
  return result;
}

Operand ofSubscript(const Constraint& node, const OperatorView& view) {
  Operand list = valueOf(node.parts[0], view);
  if (!list.hasValue()) return list;
  const auto size = static_cast<int64_t>(list.atoms.size());
  std::array<int64_t, 2> bounds = {0, size};
  Operand picked{node.kind == Constraint::Kind::Index ? Form::Single : Form::List};
  for (size_t at = 1; at < node.parts.size(); ++at) {
    if (node.parts[at].kind == Constraint::Kind::Nothing) continue;
    const Operand bound = valueOf(node.parts[at], view);
    if (!bound.hasValue()) return {bound.form};
    if (std::ranges::any_of(bound.atoms, &Atom::isUnknown)) return {Form::Unknown};
    if (bound.form == Form::List) picked.form = Form::List;
    for (const Atom& atom : bound.atoms) {
      const int64_t place = wholeNumber(atom.number) + (atom.number < 0 ? size : 0);
      bounds.at(at - 1) = std::clamp<int64_t>(place, 0, size);
      if (node.kind == Constraint::Kind::Slice) continue;
      if (place < 0 || place >= size) return {};
      picked.atoms.push_back(list.atoms[place]);
    }
  }
  if (node.kind == Constraint::Kind::Slice)
    picked.atoms.assign(list.atoms.begin() + bounds[0], list.atoms.begin() + std::max(bounds[0], bounds[1]));
  return picked;
}

Operand valueOf(const Constraint& node, const OperatorView& view) {
  using Kind = Constraint::Kind;
  switch (node.kind) {
    case Kind::Number:
      return Operand::of(node.number);
    case Kind::Word:
      return Operand::word(node.text);
    case Kind::Version:
      return Operand::of(view.step.version);
    case Kind::Property:
      return ofTensors(node, view);
    case Kind::Call:
      return ofCall(node, view);
    case Kind::Arithmetic:
      return ofArithmetic(node.text[0], valueOf(node.parts[0], view), valueOf(node.parts[1], view));
    case Kind::Index:
    case Kind::Slice:
      return ofSubscript(node, view);
    case Kind::Attribute: {
      const GraphAttribute* attribute = view.step.attribute(node.text);
      if (attribute == nullptr) return {};
      if (attribute->isList) return Operand::list(attribute->numbers);
      return attribute->numbers.empty() ? Operand::word(attribute->text) : Operand::of(attribute->numbers.front());
    }
    case Kind::List: {
      Operand all{Form::List};
      for (const Constraint& part : node.parts) {
        Operand item = valueOf(part, view);
        if (!item.hasValue()) return item;
        append(all.atoms, item.atoms);
      }
      return all;
    }
    default: {
      const Truth truth = node.holdsFor(view, false);
      return truth == Truth::Unknown ? Operand::of(kNotKnown) : Operand::flag(truth == Truth::Yes);
    }
  }
}

Truth truthOf(bool value) { return value ? Truth::Yes : Truth::No; }
Truth negated(Truth truth) { return truth == Truth::Unknown ? truth : truthOf(truth == Truth::No); }
Truth bothOf(Truth one, Truth other) {
  return one == Truth::No || other == Truth::No ? Truth::No : std::max(one, other);
}
Truth eitherOf(Truth one, Truth other) { return negated(bothOf(negated(one), negated(other))); }

Truth compareAtoms(std::string_view sign, const Atom& left, const Atom& right) {
  if (left.isUnknown() || right.isUnknown()) return Truth::Unknown;
  // A file holds 32-bit floats, and a table spells them in decimal.
  const bool same = left.word == right.word && (left.number == right.number ||
                                                (left.number != std::trunc(left.number) &&
                                                 std::abs(left.number - right.number) <= std::abs(left.number) * 5e-8));
  if (sign == "==" || sign == "!=") return truthOf(same == (sign == "=="));
  return truthOf(same ? sign.size() == 2 : (left.number < right.number) == (sign[0] == '<'));
}

Truth includes(const Operand& list, const Atom& atom) {
  Truth found = Truth::No;
  for (const Atom& item : list.atoms) found = eitherOf(found, compareAtoms("==", atom, item));
  return found;
}

Truth compareOperands(const std::string& sign, const Operand& left, const Operand& right) {
  const bool twoLists = left.form == Form::List && right.form == Form::List;
  if (sign == "has") return compareOperands("in", right, left);
  if (twoLists && sign == "!=") return negated(compareOperands("==", left, right));
  Truth all = Truth::Yes;
  if (sign.ends_with("in")) {
    for (const Atom& atom : left.atoms)
      all = bothOf(all, sign == "in" ? includes(right, atom) : negated(includes(right, atom)));
    return all;
  }
  if (twoLists && left.atoms.size() != right.atoms.size()) return Truth::No;
  for (size_t at = 0; at < (left.form == Form::List ? left : right).atoms.size(); ++at)
    all = bothOf(all, compareAtoms(sign, left.atoms[left.form == Form::List ? at : 0],
                                   right.atoms[right.form == Form::List ? at : 0]));
  return all;
}

std::string operandInWords(const Operand& operand, std::string_view separator) {
  constexpr size_t kMostValues = 8;
  Strings words;
  for (const Atom& atom : operand.atoms) {
    if (words.size() == kMostValues) return join(words, separator) + "...";
    if (!atom.word.empty()) {
      words.emplace_back(atom.word);
    } else {
      words.push_back(atom.isUnknown() ? "?" : fmt::format("{:.10g}", atom.number));
    }
  }
  return join(words, separator);
}

/// What a property of one tensor is, as the rest of a sentence. It is empty where the reason itself says as much.
std::string propertyInWords(const Wiring& wiring, const TensorView& view, Constraint::Property property) {
  using enum Constraint::Property;
  const auto valuesOf = [&](const char* lead) {
    const Operand operand = ofTensor(wiring, view, property);
    return operand.atoms.empty() ? std::string() : lead + operandInWords(operand, ", ");
  };
  switch (property) {
    case Type:
      return valuesOf("is ");
    case Scales:
      return valuesOf("has the scale ");
    case ZeroPoints:
      return valuesOf("has the zero point ");
    case Contents:
      return valuesOf("holds ");
    case Constant:
    case Producer:
      if (wiring.isConstant[view.index] || wiring.producers[view.index] == Wiring::kNobody) return "";
      return "comes from " + wiring.graph.operators[wiring.producers[view.index]].type;
    case Rank:
    case Dims:
    case InnerDims:
    case Elements:
    case BigDims:
    case Static:
      if (!view.tensor->shape || view.tensor->resizable) return "";
      return view.tensor->shape->empty() ? "is a scalar" : "is " + operandInWords(ofShape(*view.tensor, Dims), "x");
    default:
      return "";
  }
}

void addTensorsRead(const Constraint& node, const OperatorView& view, Strings& values) {
  using Group = Constraint::Group;
  const auto add = [&](const char* kind, const std::vector<TensorView>& list) {
    for (size_t at = 0; at < list.size(); ++at) {
      if (list[at].tensor == nullptr) continue;
      if (node.group <= Group::Output && at != static_cast<size_t>(node.number)) continue;
      if (node.group == Group::NotConstant && view.wiring.isConstant[list[at].index]) continue;
      const std::string words = propertyInWords(view.wiring, list[at], node.property);
      if (!words.empty()) addOnce(values, fmt::format("{} {} {}", kind, at, words));
    }
  };
  if (node.group != Group::Output && node.group != Group::Outputs) add("input", view.inputs);
  if (node.group == Group::Output || node.group == Group::Outputs || node.group == Group::Tensors)
    add("output", view.outputs);
}

}  // namespace

void Constraint::addValuesRead(const OperatorView& view, Strings& values) const {
  if (kind == Kind::Property) addTensorsRead(*this, view, values);
  if (kind == Kind::Attribute || kind == Kind::Version) {
    const std::string words = operandInWords(valueOf(*this, view), ", ");
    const std::string name = kind == Kind::Version ? "the version" : text;
    if (!words.empty()) addOnce(values, fmt::format("{} is {}", name, words));
  }
  for (const Constraint& part : parts) part.addValuesRead(view, values);
}

void Constraint::addValuesThatFail(const OperatorView& view, Strings& values) const {
  if (holdsFor(view, true) != Truth::No) return;
  if (kind != Kind::And) return addValuesRead(view, values);
  for (const Constraint& part : parts) part.addValuesThatFail(view, values);
}

Truth Constraint::holdsFor(const OperatorView& view, bool ifAbsent) const {
  if (kind == Kind::Not) return negated(parts[0].holdsFor(view, !ifAbsent));
  if (kind == Kind::Or || kind == Kind::And) {
    const Truth first = parts[0].holdsFor(view, ifAbsent);
    if (first == truthOf(kind == Kind::Or)) return first;
    return (kind == Kind::Or ? eitherOf : bothOf)(first, parts[1].holdsFor(view, ifAbsent));
  }
  if (kind == Kind::Nothing) return Truth::Yes;
  const Operand left = valueOf(parts[0], view);
  const Operand right = kind == Kind::Flag ? Operand::of(0) : valueOf(parts[1], view);
  if (left.form == Form::Absent || right.form == Form::Absent) return truthOf(ifAbsent);
  if (!left.hasValue() || !right.hasValue()) return Truth::Unknown;
  return compareOperands(kind == Kind::Flag ? "!=" : text, left, right);
}

}  // namespace npu_doctor
