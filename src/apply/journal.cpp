#include "journal.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>

#include "folder_walk.h"
#include "group_tools.h"
#include "npu_doctor/base/error.h"

namespace npu_doctor {
namespace {

using Json = nlohmann::json;

constexpr int kJournalVersion = 1;
/// They are in the order of FileState::Kind.
constexpr std::array<std::string_view, 3> kKindNames = {"absent", "file", "link"};

void requireValid(bool isValid, std::string_view field) {
  if (!isValid) throw FormatError(fmt::format("is damaged: \"{}\" is not valid", field));
}

std::string toHexDigits(const std::string& bytes) {
  std::string digits;
  for (const unsigned char byte : bytes) digits += fmt::format("{:02x}", byte);
  return digits;
}

std::string fromHexDigits(const std::string& digits) {
  std::string bytes;
  for (size_t at = 0; at < digits.size(); at += 2) {
    const std::optional<uint64_t> byte = parseNumber(digits.substr(at, 2), 16);
    requireValid(byte.has_value(), "extended");
    bytes += static_cast<char>(byte.value_or(0));
  }
  return bytes;
}

Json jsonOf(const FileFingerprint& state) {
  Json json;
  json["kind"] = std::string(kKindNames.at(static_cast<size_t>(state.kind)));
  json["size"] = state.size;
  json["checksum"] = state.checksum;
  return json;
}

Json jsonOf(const FileAttributes& attributes) {
  const FileAttributes::Owner owner = attributes.owner.value_or(FileAttributes::Owner{});
  const timespec modified = attributes.modified.value_or(timespec{});
  Json json;
  json["mode"] = attributes.mode;
  json["uid"] = owner.user;
  json["gid"] = owner.group;
  json["modified"] = modified.tv_sec;
  json["modified_ns"] = modified.tv_nsec;
  json["extended"] = Json::object();
  for (const auto& [name, value] : attributes.extended) json["extended"][name] = toHexDigits(value);
  return json;
}

Json jsonOf(const JournalFile& file) {
  Json json;
  json["path"] = file.path;
  json["before"] = jsonOf(file.before);
  json["after"] = jsonOf(file.after);
  if (file.before.kind != FileState::Kind::Absent) {
    json["attributes"] = jsonOf(file.attributes);
    json["backup"] = file.backup;
    json["rescue_copy"] = file.rescueCopy;
  }
  json["mount_point"] = file.mountPoint;
  json["new_folders"] = file.newFolders;
  return json;
}

Json jsonOf(const GroupChange& change) {
  Json json;
  json["group"] = change.group;
  json["user"] = change.user;
  return json;
}

std::string textIn(const Json& json, const char* field) { return json.at(field).get<std::string>(); }

int64_t numberIn(const Json& json, const char* field) {
  requireValid(json.at(field).is_number_integer(), field);
  return json.at(field).get<int64_t>();
}

uint32_t countIn(const Json& json, const char* field) {
  const int64_t number = numberIn(json, field);
  requireValid(number >= 0 && number <= UINT32_MAX, field);
  return static_cast<uint32_t>(number);
}

const Json& listIn(const Json& json, const char* field) {
  requireValid(json.at(field).is_array(), field);
  return json.at(field);
}

FileFingerprint parseFingerprint(const Json& json) {
  const auto* name = std::find(kKindNames.begin(), kKindNames.end(), textIn(json, "kind"));
  requireValid(name != kKindNames.end(), "kind");
  return {static_cast<FileState::Kind>(name - kKindNames.begin()), countIn(json, "size"), textIn(json, "checksum")};
}

FileAttributes parseAttributes(const Json& json) {
  FileAttributes attributes{countIn(json, "mode") & 07777U, {{countIn(json, "uid"), countIn(json, "gid")}}};
  attributes.modified = {static_cast<time_t>(numberIn(json, "modified")),
                         static_cast<long>(countIn(json, "modified_ns"))};
  for (const auto& item : json.at("extended").items())
    attributes.extended[item.key()] = fromHexDigits(item.value().get<std::string>());
  return attributes;
}

bool isPlainName(const std::string& name) { return !hasText(name, "/") && isPlainPath("/" + name); }

bool isRescueCopyOf(const std::string& name, const std::string& path) {
  return isPlainName(name) && name.starts_with(baseName(path).append(kRescueCopyMark));
}

JournalFile parseFile(const Json& json) {
  JournalFile file{textIn(json, "path"), parseFingerprint(json.at("before")), parseFingerprint(json.at("after"))};
  requireValid(isPlainPath(file.path), "path");
  if (file.before.kind != FileState::Kind::Absent) {
    file.attributes = parseAttributes(json.at("attributes"));
    file.backup = textIn(json, "backup");
    requireValid(isPlainName(file.backup), "backup");
    file.rescueCopy = textIn(json, "rescue_copy");
    requireValid(file.rescueCopy.empty() || isRescueCopyOf(file.rescueCopy, file.path), "rescue_copy");
  }
  file.mountPoint = textIn(json, "mount_point");
  file.newFolders = countIn(json, "new_folders");
  return file;
}

GroupChange parseGroup(const Json& json) {
  GroupChange change{textIn(json, "group"), textIn(json, "user")};
  requireValid(hasSafeNames(change), "groups");
  return change;
}

}  // namespace

FileFingerprint fingerprintOf(const FileState& state) {
  // This is FNV-1a. It has to notice edits and damage, and whoever could forge it could as well change the file.
  uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : state.content) hash = (hash ^ byte) * 0x100000001b3;
  return {state.kind, state.content.size(), fmt::format("{:016x}", hash)};
}

std::string journalText(const Journal& journal) {
  Json json;
  json["version"] = kJournalVersion;
  json["time"] = journal.time;
  json["files"] = Json::array();
  for (const JournalFile& file : journal.files) json["files"].push_back(jsonOf(file));
  json["groups"] = Json::array();
  for (const GroupChange& change : journal.groups) json["groups"].push_back(jsonOf(change));
  json["new_folders"] = journal.newFolders;
  json["partly_undone"] = journal.isPartlyUndone;
  json["keeps_backups"] = journal.keepsBackups;
  try {
    return json.dump(2) + "\n";
  } catch (const Json::exception&) {
    throw InputError("unwritable-output", "cannot write the journal, because a file's name is not UTF-8");
  }
}

Journal parseJournal(const std::string& text) {
  try {
    const Json json = Json::parse(text);
    const int64_t version = numberIn(json, "version");
    if (version > kJournalVersion)
      throw FormatError(fmt::format("has version {} and needs a later npu-doctor", version));
    requireValid(version == kJournalVersion, "version");
    Journal journal{numberIn(json, "time")};
    for (const Json& file : listIn(json, "files")) journal.files.push_back(parseFile(file));
    for (const Json& change : listIn(json, "groups")) journal.groups.push_back(parseGroup(change));
    journal.newFolders = countIn(json, "new_folders");
    journal.isPartlyUndone = json.at("partly_undone").get<bool>();
    journal.keepsBackups = json.at("keeps_backups").get<bool>();
    return journal;
  } catch (const Json::exception&) {
    throw FormatError("is damaged: it is not JSON with the expected fields");
  }
}

}  // namespace npu_doctor
