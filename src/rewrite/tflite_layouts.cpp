#include "tflite_layouts.h"

namespace npu_doctor::tflite_layout {
namespace {

// The members of each union in the order of their numbers, each ended by a bar. The first stands for none.
// A member or a field that is missing here is still copied, but an index in it is not renumbered.
constexpr std::string_view kOptions =
    "|.......|.......|.44|.|......|...|..|.....|.|..|..|.|....|.....|....|g|4|...|.|"  // from 0
    ".|.||..||||.|..|.|4|...|......|||.||..|||"                                        // from 20
    ".|||||||||.....|.|||||.||.|....|..|"                                              // from 40
    "|.|||..|||||......|....|......|||..|.||.||.|"                                     // from 60
    ".|||||||..|||||gg|gg|.||||||"                                                     // from 80
    "|...|..|g|||........|...||||ss|||..|4|.||||"                                      // from 100
    "|||||||";                                                                         // from 120
constexpr std::string_view kOptions2 =
    "|.|8|888|88881..8..8..8..4|s.s.G1|8g|.888..g|..|8|888|.|88884|88888g|..g|gg|888.8.|8||.|"  // from 0
    "|sg1..||G|";                                                                               // from 20
constexpr std::string_view kQuantisationDetails = "|1|tt.|tt.4|";
constexpr std::string_view kSparseIndexVectors = "|4|2|1|";

/// A union's number is in the slot before its table.
FlatLayout memberOf(std::string_view members, const FlatTable& parent, size_t slot) {
  for (uint64_t skipped = parent.number(slot - 1, 1); skipped > 0 && !members.empty(); --skipped)
    members.remove_prefix(members.find('|') + 1);
  return {members.substr(0, members.find('|'))};
}

FlatLayout withinOperator(const FlatTable& parent, size_t slot) {
  constexpr size_t kFirstUnion = 4;
  return memberOf(slot == kFirstUnion ? kOptions : kOptions2, parent, slot);
}

FlatLayout withinQuantisation(const FlatTable& parent, size_t slot) {
  return memberOf(kQuantisationDetails, parent, slot);
}

FlatLayout withinDimension(const FlatTable& parent, size_t slot) { return memberOf(kSparseIndexVectors, parent, slot); }

FlatLayout withinSparsity(const FlatTable& /*parent*/, size_t /*slot*/) { return {"...o.o", withinDimension}; }

FlatLayout withinTensor(const FlatTable& /*parent*/, size_t slot) {
  constexpr size_t kQuantisation = 4, kSparsity = 6;
  constexpr FlatLayout kVariant{"4.."};
  if (slot == kQuantisation) return {"4448.o.", withinQuantisation};
  if (slot == kSparsity) return {"44O", withinSparsity};
  return kVariant;
}

FlatLayout withinGraph(const FlatTable& /*parent*/, size_t slot) { return slot == kTensors ? tensor() : step(); }

FlatLayout withinSignature(const FlatTable& /*parent*/, size_t /*slot*/) { return {"s."}; }

FlatLayout withinModel(const FlatTable& /*parent*/, size_t slot) {
  constexpr size_t kMetadata = 6, kSignatures = 7, kExternalGroups = 8;
  constexpr FlatLayout kExternal{"....s"};
  switch (slot) {
    case kCodes:
      return operatorCode();
    case kGraphs:
      return {"OTTOsd", withinGraph};
    case kBuffers:
      return {"1.."};
    case kMetadata:
      return {"sb"};
    case kSignatures:
      return {"OOssg", withinSignature};
    case kExternalGroups:
      return {"s"};
    default:
      return kExternal;
  }
}

}  // namespace

FlatLayout model() { return {".OOsO4OOOO", withinModel}; }
FlatLayout operatorCode() { return {".s.."}; }
FlatLayout tensor() { return {"4.bso.o4.O.", withinTensor}; }
FlatLayout step() { return {"cTT.o1.1T...od", withinOperator}; }

}  // namespace npu_doctor::tflite_layout
