#include "npu_doctor/wording/log_evidence.h"

#include <fmt/format.h>

#include "npu_doctor/observe/failure_lines.h"

namespace npu_doctor {
namespace {

constexpr size_t kMostCodes = 2;

/// The longest run of plain words, which is likely to stand in the library as it is.
std::string fixedTextOf(const std::string& message) {
  static const Pattern kWords("[A-Za-z][A-Za-z ,-]+[a-z]");
  std::string_view longest;
  for (const Pattern::Match& match : kWords.searchAll(message))
    longest = match.text.size() > longest.size() ? match.text : longest;
  return std::string(longest.size() >= 12 ? longest.substr(0, 40) : "");
}

/// From the file's name, or else from the first version number in its text. It may be empty.
std::string versionOfLibrary(const System& system, const std::string& path) {
  const size_t suffix = path.rfind(".so.");
  if (suffix != std::string::npos && contains(path.substr(suffix + 4), '.')) return path.substr(suffix + 4);
  const auto stamps = system.binaries().search(path, R"((?:^|[\x00 $v])(?P<version>\d+\.\d+\.\d+[\w.:+-]*))").valueOr();
  return stamps.empty() ? "" : stamps[0].captures.at("version");
}

struct LineWithCodes {
  std::string text;
  Strings families;  ///< Those whose bare numbers it may hold.
};

/// In the order of the log.
std::map<uint64_t, LineWithCodes> linesToDecode(const PackItems& items, const ScannedLog& log,
                                                const std::vector<Evidence>& quoted) {
  const auto isQuoted = [&](const LogLine& line) { return contains(quoted, Evidence{line.source, line.text}); };
  std::map<uint64_t, LineWithCodes> lines;
  for (const LogLine& line : log.errorLines) {
    if (isQuoted(line)) lines[line.sequence] = {line.text, {}};
  }
  for (const Hit& hit : log.hits) {
    if (!isQuoted(hit.line) || hit.signature->kind > Signature::Kind::Generic || hit.fromTrace) continue;
    LineWithCodes& line = lines[hit.line.sequence] = {hit.line.text, {"tflite-operator"}};
    const Component* component = componentOf(items, *hit.signature);
    if (component != nullptr && hit.signature->kind == Signature::Kind::Generic)
      append(line.families, component->codes);
  }
  uint64_t first = lines.empty() ? UINT64_MAX : lines.begin()->first;
  for (const ErrorRecord& record : log.records) {
    const uint64_t sequence = record.line.sequence;
    if (isQuoted(record.line)) first = std::min(first, sequence);
    if (isQuoted(record.line) || (sequence > first && sequence - first <= kLinesOfOneFailure))
      lines[sequence] = {record.line.text, items.components[record.format].codes};
  }
  return lines;
}

std::string meaningOf(const DecodedCode& decoded) {
  if (decoded.spelt == decoded.code->name) return fmt::format("{}: {}", decoded.spelt, decoded.code->meaning);
  return fmt::format("{} {} {}: {}", decoded.spelt, decoded.family->areBits ? "has" : "is", decoded.code->name,
                     decoded.code->meaning);
}

}  // namespace

std::optional<Evidence> libraryThatPrints(Inspection& inspection, const std::string& message) {
  const std::string text = fixedTextOf(message);
  const System* system = inspection.system.get();
  if (system == nullptr || text.empty()) return std::nullopt;
  Strings libraries = system->parts().tracedLibraries;
  for (const Result* result : inspection.checks.resultsSoFar()) {
    for (const std::string& path : result->outcome.facts.texts("path")) {
      if (hasText(baseName(path), ".so")) addOnce(libraries, path);
    }
  }
  std::optional<Evidence> found;
  // This only adds a pointer for the reader, so what cannot be read does not matter.
  static_cast<void>(system->reads().capture([&] {
    const auto holder = std::ranges::find_if(libraries, [&](const std::string& path) {
      return !system->binaries().search(path, quoteForPattern(text)).valueOr().empty();
    });
    if (holder == libraries.end()) return;
    const std::string real = system->root().resolve(*holder).valueOr(*holder);
    const std::string version = versionOfLibrary(*system, real);
    found = {real, "it holds that message" + (version.empty() ? "" : ", and is version " + version)};
  }));
  return found;
}

DecodedCodes decodeCodesIn(const PackItems& items, const ScannedLog& log, const std::vector<Evidence>& quoted,
                           bool faultIsNamed) {
  DecodedCodes all;
  const std::map<uint64_t, LineWithCodes> lines = linesToDecode(items, log, quoted);
  if (lines.empty()) return all;
  const std::vector<CodeFamily> families = parseCodeFamilies(items);
  std::vector<const ErrorCode*> told;
  for (const auto& [sequence, line] : lines) {
    for (const DecodedCode& decoded : decodeLine(families, line.families, line.text)) {
      const ErrorCode& code = *decoded.code;
      if (contains(told, &code) || (told.size() >= kMostCodes && !decoded.family->areBits)) continue;
      told.push_back(&code);
      all.meanings.push_back({decoded.spelt, meaningOf(decoded)});
      if (!code.cause.empty() && all.usualCause.empty() && (!faultIsNamed || decoded.family->areBits))
        all.usualCause = fmt::format("Check the usual cause of {}: {}.", code.name, code.cause);
    }
  }
  return all;
}

}  // namespace npu_doctor
