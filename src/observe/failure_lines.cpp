#include "npu_doctor/observe/failure_lines.h"

#include <algorithm>
#include <map>

namespace npu_doctor {
namespace {

bool isExplained(uint64_t sequence, const std::vector<Message>& messages) {
  return std::ranges::any_of(messages, [&](const Message& message) {
    return !message.fromKernel && message.sequence() == sequence &&
           (message.is(Signature::Kind::Harmless) || message.is(Signature::Kind::Specific));
  });
}

bool isGeneralLine(const Message& message) {
  return message.is(Signature::Kind::Generic) && !message.fromKernel && !message.hit->fromTrace;
}

/// The name of a file or of a folder is no statement about the fault.
std::string withoutPaths(const std::string& text) {
  static const Pattern kPath(R"([\w.+-]*/[\w./+-]*)");
  return kPath.removedFrom(text);
}

std::map<uint64_t, FailureLine> linesWithPrefix(const PackItems& items, const ScannedLog& log) {
  std::map<uint64_t, FailureLine> lines;
  for (const ErrorRecord& record : log.records) {
    if (record.recovered || !record.ofNpuStack) continue;
    lines[record.line.sequence] = {.line = record.line,
                                   .component = &items.components[record.format],
                                   .function = record.function,
                                   .message = record.message,
                                   .hasPrefix = true,
                                   .repeats = record.repeats};
  }
  return lines;
}

void addGeneralMessage(const PackItems& items, const Message& message, std::map<uint64_t, FailureLine>& lines) {
  const LogLine& line = message.hit->line;
  if (!lines.contains(line.sequence)) {
    const Component* component = componentOf(items, message.signature());
    // Only a vendor's own message shows that the rest of the line is about the NPU.
    if (component == nullptr) return;
    lines[line.sequence] = {.line = line, .component = component, .message = line.text};
  }
  if (!message.signature().candidates.empty()) lines.at(line.sequence).isGeneral = true;
}

std::string withoutGeneralMessages(std::string words, const std::vector<Message>& messages) {
  for (const Message& message : messages) {
    if (isGeneralLine(message)) words = Pattern(message.signature().pattern.match).removedFrom(std::move(words));
  }
  return words;
}

}  // namespace

const Component* componentOf(const PackItems& items, const Signature& signature) {
  if (signature.accelerator.empty()) return nullptr;
  const auto found = std::ranges::find(items.components, signature.accelerator, &Component::accelerator);
  return found == items.components.end() ? nullptr : &*found;
}

std::vector<FailureLine> openingOfFailure(const PackItems& items, const ScannedLog& log,
                                          const std::vector<Message>& messages) {
  std::map<uint64_t, FailureLine> lines = linesWithPrefix(items, log);
  for (const Message& message : messages) {
    if (isGeneralLine(message)) addGeneralMessage(items, message, lines);
  }
  std::erase_if(lines, [&](const auto& entry) { return isExplained(entry.first, messages); });
  if (lines.empty()) return {};

  const auto general = std::ranges::find_if(lines, [](const auto& entry) { return entry.second.isGeneral; });
  const uint64_t last = (general == lines.end() ? lines.begin() : general)->first + kLinesOfOneFailure;
  std::vector<FailureLine> opening;
  for (auto& [sequence, line] : lines) {
    if (sequence > last) break;
    // A further general message is a consequence of the first, and so is whatever it adds.
    if (line.isGeneral && sequence != general->first) continue;
    line.ownWords = withoutPaths(withoutGeneralMessages(line.message, messages));
    opening.push_back(std::move(line));
  }
  return opening;
}

}  // namespace npu_doctor
