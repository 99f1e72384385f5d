#include <array>

#include "npu_doctor/formats/onnx_operators.h"
#include "npu_doctor/formats/tflite_operators.h"
#include "npu_doctor/placement/constraint.h"
#include "npu_doctor/rules/slips.h"

namespace npu_doctor {
namespace {

/// The words that one operator table may use.
class TableVocabulary {
 public:
  TableVocabulary(const PackItems& items, const OperatorTableEntry& entry, Slips& slips)
      : entry_(entry), slips_(slips) {
    std::vector<Field> parts = {*entry.definition};
    std::ranges::copy_if(items.operatorRows, std::back_inserter(parts),
                         [&](const Field& rows) { return rows["id"].text() == entry.id; });
    if (entry.format == "tflite") operators_ = tfliteOperatorNames();
    if (entry.format == "onnx") operators_ = onnxOperatorNames();
    append(operators_, entry.compiledOperators);
    for (const Field& part : parts) {
      append(operators_, part["custom_operators"].texts());
      for (const Field& row : part["operators"].items()) append(listed_, row["types"].texts());
    }
  }

  void checkOperator(const Field& where, const std::string& type) const {
    // The DLC format has no public list of operators, so a table's own rows are its list.
    if (entry_.format == "dlc") return slips_.requireKnown(where, "operator", type, listed_);
    const bool isOfAnotherDomain = entry_.format == "onnx" && contains(type, '.');
    // TensorFlow Lite's own operators are in capitals, so any other name that is not close to one is a custom operator.
    const bool isCustom =
        entry_.format == "tflite" && type != upper(type) && nearestWord(upper(type), operators_).empty();
    if (!isOfAnotherDomain && !isCustom) slips_.requireKnown(where, "operator", type, operators_);
  }

  void checkConstraint(const Field& where, const Constraint& constraint, bool hasKnownAttributes) const {
    if (constraint.kind == Constraint::Kind::Attribute && hasKnownAttributes && constraint.text != "target")
      slips_.requireKnown(where, "attribute", constraint.text,
                          entry_.format == "onnx" ? onnxAttributeNames() : tfliteAttributeNames());
    if (constraint.kind == Constraint::Kind::Compare) {
      checkWords(where, constraint.parts[0], constraint.parts[1]);
      checkWords(where, constraint.parts[1], constraint.parts[0]);
    }
    for (const Constraint& part : constraint.parts) checkConstraint(where, part, hasKnownAttributes);
  }

  /// Operators of other domains, and those of the DLC format, may have any attribute.
  [[nodiscard]] bool knowsAttributesOf(const Strings& types) const {
    if (entry_.format != "onnx") return entry_.format == "tflite";
    return std::ranges::all_of(
        types, [](const std::string& type) { return contains(onnxOperatorNames(), type) || !contains(type, '.'); });
  }

 private:
  /// Checks the words that a property is compared with.
  void checkWords(const Field& where, const Constraint& property, const Constraint& value) const {
    if (value.kind == Constraint::Kind::List) {
      for (const Constraint& item : value.parts) checkWords(where, property, item);
    }
    if (value.kind != Constraint::Kind::Word) return;
    // A word that is compared with a word or a number was meant to be a property, as in `rank <= 4`.
    if (property.kind == Constraint::Kind::Word || property.kind == Constraint::Kind::Number)
      slips_.add(where, "'" + value.text +
                            "' is only a word here; a property is written as in0.rank, and an attribute as attr.NAME");
    if (property.kind != Constraint::Kind::Property) return;
    using Property = Constraint::Property;
    if (property.property == Property::Type) slips_.requireKnown(where, "type", value.text, kElementTypes);
    if (property.property == Property::Quantisation)
      slips_.requireKnown(where, "quantisation", value.text, {"none", "per_tensor", "per_axis"});
    constexpr std::array kNeighbours = {Property::Producer, Property::Consumers, Property::Origin, Property::Users};
    if (contains(kNeighbours, property.property) && value.text != "none") checkOperator(where, value.text);
  }

  const OperatorTableEntry& entry_;
  Slips& slips_;
  Strings operators_;
  Strings listed_;
};

void checkSocs(const PackItems& items, const Field& socs, Slips& slips) {
  Strings ids;
  for (const Soc& soc : items.socs) ids.push_back(soc.id);
  for (const Field& soc : socs.items()) slips.requireKnown(soc, "SoC", soc.text(), ids);
}

void checkRow(const PackItems& items, const TableVocabulary& vocabulary, const Field& row, Slips& slips) {
  for (const char* key : {"types", "for", "except"}) {
    for (const Field& type : row[key].items()) vocabulary.checkOperator(type, type.text());
  }
  slips.requireVersion(row["since"]);
  slips.requireVersion(row["before"]);
  checkSocs(items, row["socs"], slips);
  const bool hasKnownAttributes =
      vocabulary.knowsAttributesOf(row["types"] ? row["types"].texts() : row["for"].texts());
  for (const char* key : {"when", "needs"}) {
    for (const Field& text : row[key].items())
      vocabulary.checkConstraint(text, parseConstraint(text.text()), hasKnownAttributes);
  }
}

}  // namespace

void addSlipsOfOperatorTable(const PackItems& items, const Field& table, Slips& slips) {
  const auto entry = std::ranges::find(items.operatorTables, table["id"].text(), &Item::id);
  if (entry == items.operatorTables.end()) return;
  const TableVocabulary vocabulary(items, *entry, slips);
  for (const Field& release : table["releases"].items()) slips.requireVersion(release);
  if (const Field from = table["release_from"]; from && std::ranges::count(items.tables, from.text(), &Item::id) == 0)
    slips.add(from, "unknown table '" + from.text() + "'");
  for (const char* key : {"operators", "limits"}) {
    for (const Field& row : table[key].items()) checkRow(items, vocabulary, row, slips);
  }
}

}  // namespace npu_doctor
