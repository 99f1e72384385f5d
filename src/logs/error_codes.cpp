#include "npu_doctor/logs/error_codes.h"

#include "npu_doctor/base/pattern.h"

namespace npu_doctor {
namespace {

std::optional<uint32_t> wordAsNumber(std::string_view word) {
  const bool negative = word.starts_with('-');
  const std::optional<uint64_t> size = parseNumber(lower(word.substr(negative ? 1 : 0)));
  // A 32-bit code may have been printed as 64 bits.
  if (!size || (*size >> 32U != 0 && *size >> 32U != UINT32_MAX)) return std::nullopt;
  return static_cast<uint32_t>(negative ? 0 - *size : *size);
}

bool hasOffset(const CodeFamily& family, const ErrorCode& code, uint32_t number) {
  return code.number > 0 && std::ranges::any_of(family.offsets, [&](int64_t offset) {
           return static_cast<uint32_t>(offset + code.number) == number;
         });
}

/// The name that a line prints right beside a number, as in "-12(ERROR_NOT_SUPPORTED)" or "HAILO_TIMEOUT(4)". It may be
/// empty.
std::string nameBeside(std::string_view line, const std::string& number) {
  static const Pattern kNamedNumber(R"((?P<before>\b[A-Z][A-Z0-9]*(_[A-Z0-9]+)+) ?\((?P<inner>-?\w+)\)|)"
                                    R"((?P<outer>-?\b\d\w*) ?[(\[:] ?(?P<after>[A-Z][A-Z0-9]*(_[A-Z0-9]+)+)\b)");
  for (Pattern::Match& match : kNamedNumber.searchAll(line)) {
    if (match.captures["inner"] + match.captures["outer"] == number)
      return match.captures["before"] + match.captures["after"];
  }
  return "";
}

}  // namespace

std::vector<DecodedCode> decodeWord(const CodeFamily& family, const std::string& word) {
  const std::optional<uint32_t> number = wordAsNumber(word);
  const std::string name = lower(word);
  std::vector<DecodedCode> decoded;
  for (const ErrorCode& code : family.codes) {
    const auto own = static_cast<uint32_t>(code.number);
    // The kernel and its drivers return errno with a minus.
    const bool same = !number          ? code.name.size() == name.size() && lower(code.name) == name
                      : family.areBits ? (*number & own) != 0 && *number >> 16U == 0
                                       : !family.byNameOnly && (*number == own || hasOffset(family, code, *number) ||
                                                                (family.id == "errno" && *number == 0 - own));
    if (same) decoded.push_back({&family, &code, word});
  }
  return decoded;
}

std::vector<DecodedCode> decodeLine(const std::vector<CodeFamily>& families, const Strings& printedBy,
                                    std::string_view line) {
  static const Pattern kWord(
      R"((?i:(?P<cue>errno|err(or)?(.?code)?|status|ret(urn(ed|s|ing)?)?( code| value)?|result|\brc|\bcode|fail(ed|ure)?|\bop|opcode)\b( with| is| of)?[ =:(\[!]+)(?P<number>-?(0[xX][0-9a-fA-F]+|\d+))\b|)"
      R"((?P<long>\b(0[xX])?8000[0-9a-fA-F]{4}\b|-2147\d{6}\b|\b2147\d{6}\b)|(?P<name>\b(gcv|k?[A-Z])[A-Za-z0-9]*_\w+|\bE[A-Z]{3,}\b)|(: |\()(?P<last>-?(0x[0-9a-fA-F]+|\d+))\)?[.!]?$)");
  std::vector<DecodedCode> all;
  for (Pattern::Match& match : kWord.searchAll(line, 40)) {
    const std::string cue = lower(match.captures["cue"]);
    std::string word =
        match.captures["number"] + match.captures["long"] + match.captures["name"] + match.captures["last"];
    if (word.size() == 8 && word.starts_with("8000")) word.insert(0, "0x");
    const std::optional<uint32_t> number = wordAsNumber(word);
    const std::string printedName = number ? nameBeside(line, word) : "";
    Strings ids = cue == "errno"          ? Strings{"errno"}
                  : cue.starts_with("op") ? Strings{contains(printedBy, "tflite-operator") ? "tflite-operator" : ""}
                                          : printedBy;
    // TensorFlow Lite prints an operator's type in decimal. Other runtimes print a node's id in hexadecimal.
    if (!cue.starts_with("op") || lower(word).starts_with("0x")) std::erase(ids, "tflite-operator");
    for (const CodeFamily& family : families) {
      if (!number || (*number >> 16U == 0x8000 && !family.offsets.empty())) ids.push_back(family.id);
    }
    for (const std::string& id : ids) {
      const auto family = std::ranges::find(families, id, &CodeFamily::id);
      if (family == families.end() || (family->areBits && cue != "status") || (id == "tflite-operator" && !number))
        continue;
      std::vector<DecodedCode> decoded = decodeWord(*family, word);
      // Another name shows that the number is of another list, or of another release, than this table.
      std::erase_if(decoded, [&](const DecodedCode& one) { return !one.code->name.ends_with(printedName); });
      for (const DecodedCode& one : decoded) {
        const bool isSuccess = one.code->number == 0 && id != "tflite-operator";
        if (!isSuccess && std::ranges::count(all, one.code, &DecodedCode::code) == 0) all.push_back(one);
        if (!family->areBits) break;
      }
      if (!decoded.empty()) break;
    }
  }
  return all;
}

Strings spellingsOf(const CodeFamily& family, const ErrorCode& code) {
  Strings spellings;
  std::vector<int64_t> numbers = {code.number};
  for (const int64_t offset : code.number > 0 ? family.offsets : std::vector<int64_t>())
    numbers.push_back(offset + code.number);
  for (const int64_t number : numbers) {
    const auto bits = static_cast<uint32_t>(number);
    for (const std::string& spelling : {std::to_string(static_cast<int32_t>(bits)), std::to_string(bits), hex(bits)})
      addOnce(spellings, spelling);
  }
  if (family.id == "errno") spellings.push_back(std::to_string(-code.number));
  return spellings;
}

}  // namespace npu_doctor
