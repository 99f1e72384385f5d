#include "npu_doctor/actions/text_edits.h"

#include <fmt/format.h>

#include <set>

#include "npu_doctor/base/error.h"
#include "npu_doctor/system/kernel/kmod.h"

namespace npu_doctor {
namespace {

constexpr std::string_view kBlanks = " \t";

std::optional<BootLine> findInExtlinux(const LinesOfFile& file, const BootSetting& setting) {
  const std::string longName = setting.key == "fdt" ? "devicetree" : "devicetree-overlay";
  for (size_t at = setting.entryLine; at < file.size(); ++at) {
    const Strings words = split(lower(file[at]));
    if (words.empty()) continue;
    if (words[0] == "label") break;
    if (words[0] != setting.key && words[0] != longName) continue;
    const std::string& line = file[at];
    const size_t keyEnd = line.find_first_not_of(kBlanks) + words[0].size();
    return BootLine{at, line.substr(0, keyEnd) + " ", trim(line.substr(keyEnd))};
  }
  return std::nullopt;
}

bool goesOn(const std::string& line) { return line.ends_with('\\'); }

/// Of several assignments, the last one counts. Of one that goes on over several lines, the last line is given.
std::optional<BootLine> findInEnvironment(const LinesOfFile& file, const BootSetting& setting) {
  std::optional<BootLine> found;
  for (size_t at = 0; at < file.size(); ++at) {
    const std::string& first = file[at];
    const size_t start = std::min(first.find_first_not_of(kBlanks), first.size());
    const bool isComment = first.compare(start, 1, "#") == 0;
    size_t value = start + setting.key.size() + 1;
    const bool assigns = first.compare(start, value - start, setting.key + "=") == 0;
    for (; !isComment && goesOn(file[at]) && at + 1 < file.size(); ++at) value = 0;
    const size_t end = file[at].size() - (goesOn(file[at]) ? 1 : 0);
    if (assigns) found = {at, file[at].substr(0, value), file[at].substr(value, end - value)};
  }
  return found;
}

}  // namespace

LinesOfFile::LinesOfFile(std::string_view text) {
  while (!text.empty()) {
    const size_t newline = std::min(text.find('\n'), text.size());
    const size_t end = newline > 0 && text[newline - 1] == '\r' ? newline - 1 : newline;
    const size_t next = std::min(newline + 1, text.size());
    lines_.push_back({std::string(text.substr(0, end)), std::string(text.substr(end, next - end))});
    text.remove_prefix(next);
  }
}

void LinesOfFile::insert(size_t at, std::string text) {
  const std::string end = !lines_.empty() && lines_.front().end == "\r\n" ? "\r\n" : "\n";
  if (at > 0 && !lines_[at - 1].end.ends_with('\n')) lines_[at - 1].end = end;
  lines_.insert(lines_.begin() + static_cast<ptrdiff_t>(at), {std::move(text), end});
}

void LinesOfFile::appendOnce(const std::string& text) {
  if (std::ranges::count(lines_, text, &Line::text) == 0) insert(size(), text);
}

std::string LinesOfFile::text() const {
  std::string whole;
  for (const Line& line : lines_) whole += line.text + line.end;
  return whole;
}

bool isExtlinux(const BootSetting& setting) { return setting.entryLine > 0; }

std::optional<BootLine> findBootLine(const LinesOfFile& file, const BootSetting& setting) {
  return isExtlinux(setting) ? findInExtlinux(file, setting) : findInEnvironment(file, setting);
}

std::string listWith(const std::string& list, const Strings& items) {
  std::string longer = list;
  for (const std::string& item : items) {
    if (contains(split(longer), item)) continue;
    if (!longer.empty() && !longer.ends_with(' ')) longer += ' ';
    longer += item;
  }
  return longer;
}

std::string listWithout(const std::string& list, const Strings& items) {
  Strings kept = split(list);
  return std::erase_if(kept, [&](const std::string& item) { return contains(items, item); }) == 0 ? list
                                                                                                  : join(kept, " ");
}

std::string listUnquoted(const std::string& list) { return join(split(list, " \t\"'"), " "); }

std::string withBootValue(std::string_view text, const BootSetting& setting, const std::string& value) {
  LinesOfFile file(text);
  if (const std::optional<BootLine> line = findBootLine(file, setting)) {
    if (line->value != value) file.replace(line->index, line->lead + value);
  } else if (!isExtlinux(setting)) {
    if (file.size() > 0 && goesOn(file[file.size() - 1])) file.insert(file.size(), "");
    file.insert(file.size(), fmt::format("{}={}", setting.key, value));
  } else if (setting.entryLine <= file.size()) {
    const std::string next = setting.entryLine < file.size() ? file[setting.entryLine] : "";
    const std::string indent = next.substr(0, next.find_first_not_of(kBlanks));
    file.insert(setting.entryLine, fmt::format("{}{} {}", indent, setting.key, value));
  } else {
    throw FormatError(fmt::format("{} has no line {}", setting.file, setting.entryLine));
  }
  return file.text();
}

std::vector<size_t> blacklistLines(const LinesOfFile& file, const std::string& module) {
  std::vector<size_t> found;
  for (size_t at = 0; at < file.size(); ++at) {
    const Strings words = split(file[at]);
    if (words.size() < 2 || canonicalModuleName(words[1]) != canonicalModuleName(module)) continue;
    if (words[0] == "blacklist" || (words[0] == "install" && loadsNothing(file[at]))) found.push_back(at);
  }
  return found;
}

std::string withGroupMember(std::string_view text, const std::string& group, const std::string& user) {
  LinesOfFile file(text);
  for (size_t at = 0; at < file.size(); ++at) {
    const Strings fields = splitKeepingEmpty(file[at], ':');
    if (fields.size() != 4 || fields[0] != group) continue;
    if (!contains(split(fields[3], ","), user)) file.replace(at, file[at] + (fields[3].empty() ? "" : ",") + user);
    break;
  }
  return file.text();
}

uint32_t freeSystemGroupNumber(std::string_view groups) {
  constexpr uint32_t kFirst = 100;
  constexpr uint32_t kLast = 999;
  std::set<uint64_t> used;
  for (const std::string& line : lines(groups)) {
    if (const Strings fields = splitKeepingEmpty(line, ':'); fields.size() > 2)
      used.insert(parseNumber(fields[2]).value_or(0));
  }
  for (uint32_t number = kLast; number >= kFirst; --number) {
    if (!used.contains(number)) return number;
  }
  throw FormatError("/etc/group has no free number for a system group");
}

Strings changedLines(std::string_view before, std::string_view after) {
  const auto linesOf = [](std::string_view text) {
    if (text.ends_with('\n')) text.remove_suffix(1);
    return text.empty() ? Strings() : splitKeepingEmpty(text, '\n');
  };
  const Strings old = linesOf(before);
  const Strings now = linesOf(after);
  // An edit replaces or adds lines, and never moves one.
  Strings changed;
  size_t from = 0;
  for (size_t to = 0; to < now.size(); ++to) {
    if (from < old.size() && old[from] == now[to]) {
      ++from;
      continue;
    }
    const bool mayBeAdded = now.size() - to > old.size() - from;
    const bool oldLineStays = from < old.size() && mayBeAdded &&
                              std::find(now.begin() + static_cast<ptrdiff_t>(to), now.end(), old[from]) != now.end();
    if (from < old.size() && !oldLineStays) changed.push_back("-" + old[from++]);
    changed.push_back("+" + now[to]);
  }
  while (from < old.size()) changed.push_back("-" + old[from++]);
  return changed;
}

}  // namespace npu_doctor
