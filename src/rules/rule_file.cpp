#include "npu_doctor/rules/rule_file.h"

#include <fmt/format.h>

#include "npu_doctor/base/error.h"
#include "npu_doctor/formats/archive.h"
#include "npu_doctor/rules/fields.h"
#include "npu_doctor/target/directory.h"
#include "npu_doctor/target/file_system.h"
#include "npu_doctor/target/target.h"

namespace npu_doctor {

RuleFile RuleFile::fromText(const std::string& pack, const std::string& path, std::string_view text) {
  return {pack, path, parseRuleFile(path, text), crc32Of(text), true, false};
}

RuleFile RuleFile::expanded() const {
  if (gzipped.empty()) return *this;
  return {pack, path, gunzippedYaml(gzipped), checksum, added, tested};
}

std::vector<RuleFile> ruleFilesIn(const std::string& folder) {
  const Target files(openDirectory(folder));
  if (!files.is(FileKind::Directory, "/")) throw InputError("bad-rules", folder + " is not a folder of rule files");
  std::vector<RuleFile> found;
  for (const std::string& path : files.filesBelow("/", 4)) {
    if (!globMatches("*.yaml|*.yml", lower(path)) || baseName(path).starts_with('.')) continue;
    const std::string hostPath = joinPath(folder, path);
    found.push_back(RuleFile::fromText(folder, hostPath, openHostFile(hostPath)->all()));
  }
  if (!files.reads().errors().empty())
    throw InputError("bad-rules", fmt::format("{}: {}", folder, files.reads().errors().front().why));
  return found;
}

std::string versionOfRules(const std::vector<RuleFile>& files) {
  std::string checksums;
  for (const RuleFile& file : files) checksums += file.isTest() ? "" : hex(file.checksum);
  return fmt::format("{}-{:08x}", kRuleFormat, crc32Of(checksums));
}

}  // namespace npu_doctor
