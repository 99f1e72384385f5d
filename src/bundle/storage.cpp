#include "npu_doctor/bundle/storage.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "npu_doctor/base/error.h"
#include "npu_doctor/base/pattern.h"
#include "npu_doctor/bundle/measurements.h"
#include "npu_doctor/system/files/digest.h"

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& stored, const std::optional<T>& value) { stored = value ? json(*value) : json(); }
  static void from_json(const json& stored, std::optional<T>& value) {
    if (!stored.is_null()) stored.get_to(value.emplace());
  }
};

namespace npu_doctor {

using Json = nlohmann::json;

namespace {

const Strings kStoredInquiries = {"check", "log", "run", "selftest", "model"};

size_t placeOfName(const Json& stored, const Strings& names) {
  const auto& name = stored.get_ref<const std::string&>();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw FormatError(fmt::format("it has the unknown word '{:.40}'", name));
  return found - names.begin();
}

// These two are functions, so that the binary holds their code once for each type and not for each field.
template <class Field>
[[gnu::noinline]] void storeField(Json& stored, const char* name, const Field& value, const Field& usual) {
  if (Json json = value; json != Json(usual)) stored[name] = std::move(json);
}
template <class Field>
[[gnu::noinline]] void loadField(const Json& stored, const char* name, Field& value) {
  const auto& fields = stored.get_ref<const Json::object_t&>();
  if (const auto found = fields.find(name); found != fields.end()) found->second.get_to(value);
}
/// JSON writes null for a number that is not finite, and a damaged model may have such a scale.
void loadField(const Json& stored, const char* name, std::vector<double>& value) {
  std::vector<std::optional<double>> numbers;
  loadField(stored, name, numbers);
  for (const std::optional<double>& number : numbers) value.push_back(number.value_or(NAN));
}

}  // namespace

// These names are the stored format: none may change, and a new one must have a default that means "as before".
#define NPU_DOCTOR_STORE(name) storeField(stored, #name, value.name, usual.name);
#define NPU_DOCTOR_LOAD(name) loadField(stored, #name, value.name);
#define NPU_DOCTOR_STORED(Type, ...)                                                                 \
  void to_json(Json& stored, const Type& value) {                                                    \
    static const Type usual{};                                                                       \
    stored = Json::object();                                                                         \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NPU_DOCTOR_STORE, __VA_ARGS__))                         \
  }                                                                                                  \
  void from_json(const Json& stored, Type& value) { /* NOLINT(bugprone-macro-parentheses): a type */ \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NPU_DOCTOR_LOAD, __VA_ARGS__))                          \
  }
// An unknown name is refused, because a measurement must not turn into a better one.
#define NPU_DOCTOR_STORED_BY_NAME(Type, names)                                                       \
  void to_json(Json& stored, Type value) { stored = (names).at(static_cast<size_t>(value)); }        \
  void from_json(const Json& stored, Type& value) { /* NOLINT(bugprone-macro-parentheses): a type */ \
    value = static_cast<Type>(placeOfName(stored, names));                                           \
  }

NLOHMANN_JSON_SERIALIZE_ENUM(FileKind, {{FileKind::Other, "other"},
                                        {FileKind::Regular, "file"},
                                        {FileKind::Directory, "folder"},
                                        {FileKind::Link, "link"},
                                        {FileKind::CharDevice, "device"}})
NLOHMANN_JSON_SERIALIZE_ENUM(
    Status, {{Status::Unknown, "unknown"}, {Status::Pass, "pass"}, {Status::Fail, "fail"}, {Status::Skip, "skip"}})
/// Stored as texts. Their types come back from the probe's declaration.
void to_json(Json& stored, const Facts& facts) {
  stored = Json::object();
  for (const auto& [name, values] : facts) stored[name] = textsOf(values);
}
void from_json(const Json& stored, Facts& facts) {
  for (const auto& [name, texts] : stored.get<std::map<std::string, Strings>>()) facts.set(name, valuesFrom(texts));
}
NPU_DOCTOR_STORED(Unknown, why, how, notRecorded)
NPU_DOCTOR_STORED(SourceText, source, text)
NPU_DOCTOR_STORED(Evidence, source, text)
NPU_DOCTOR_STORED(Outcome, status, reason, detail, how, facts, evidence)
NPU_DOCTOR_STORED(UdevState, finished, links, tags)
NPU_DOCTOR_STORED(DevicePolicy::Allowance, device, writing)
NPU_DOCTOR_STORED(DevicePolicy, source, setting, allowed, hidden)
NPU_DOCTOR_STORED(Account, name, uid, groups, capabilities, environment, environmentFrom, knownVariables, unit,
                  devicePolicy, readErrors, inUserNamespace)
NPU_DOCTOR_STORED(FileInfo, kind, mode, uid, gid, size, deviceMajor, deviceMinor, modified)
NPU_DOCTOR_STORED(TreeRecord::Entry, info, link, accessControlList, names, refusal, pruned)
NPU_DOCTOR_STORED(ElfVersionNeed, library, version)
NPU_DOCTOR_STORED(ElfSegment, physicalAddress, size)
NPU_DOCTOR_STORED(ElfSummary, machine, is64Bit, flags, buildId, interpreter, soname, needed, rpath, runpath,
                  noDefaultFolders, definedVersions, neededVersions, segments, lacksUnusedCxxExports)
NPU_DOCTOR_STORED(ModuleInfo, vermagic, version, aliases, depends)
NPU_DOCTOR_STORED(Layer, name, dense, inputs, outputs)
NPU_DOCTOR_STORED(ModelTensor, name, shape)
NPU_DOCTOR_STORED(ModelSummary, format, unreadableAs, precision, perChannel, controlFlow, dynamicInputs,
                  customOperators, builtWith, architecture, vtcmMegabytes, layers, activations, members)
NPU_DOCTOR_STORED(GraphTensor, type, shape, resizable, constant, variable, sparse, quantisation, scales, zeroPoints,
                  values)
NPU_DOCTOR_STORED(GraphAttribute, name, numbers, text, isList)
NPU_DOCTOR_STORED(GraphOperator, type, name, version, inputs, outputs, attributes)
NPU_DOCTOR_STORED(FurtherGraph, name, first, callers)
NPU_DOCTOR_STORED(ModelGraph, format, tensors, operators, inputs, outputs, furtherGraphs, isRenumbered)
NPU_DOCTOR_STORED(Digest, head, checksum, answers, notableStrings, defect, elf, exports, hiddenExports, imports,
                  sections, module, model, graph, modelDefect, unreadable)

NPU_DOCTOR_STORED_BY_NAME(Inquiry, kStoredInquiries)
NPU_DOCTOR_STORED_BY_NAME(StoppedBy, kStoppedBy)
NPU_DOCTOR_STORED_BY_NAME(InferenceResult, kInferenceResults)
NPU_DOCTOR_STORED_BY_NAME(Compared, kCompared)
NPU_DOCTOR_STORED(TypedOption, name, values)
NPU_DOCTOR_STORED(TypedQuestion, options, operands)
NPU_DOCTOR_STORED(FailedOpen, path, error)
NPU_DOCTOR_STORED(FailedCall, path, call, error)
NPU_DOCTOR_STORED(KernelWait, path, call, function, uninterruptible)
NPU_DOCTOR_STORED(CommandRecord, argv, exitStatus, signal, signalLibrary, stoppedBy, traced, failedDevices,
                  loadedLibraries, missingLibraries, crashed, openedModel, leftRunning, whyUntraced, forced,
                  usedDevices, failedCalls, wait, gaveWork, workedUntilStopped, deniedPrivileges)
NPU_DOCTOR_STORED(TracedEvents, record, arguments)
NPU_DOCTOR_STORED(CountedWork, submissions, ofStarts)
NPU_DOCTOR_STORED(NodeCounts, nodes, onNpu, partitions)
NPU_DOCTOR_STORED(ReportedTensor, type, shape, scales, zeroPoints)
NPU_DOCTOR_STORED(ReportedOperator, index, type, name, inputs, outputs)
NPU_DOCTOR_STORED(Culprit, operators, result, detail, steps, savedIn)
NPU_DOCTOR_STORED(ComparisonGap, why, operators)
NPU_DOCTOR_STORED(CpuOperatorCost, index, type, ms)
NPU_DOCTOR_STORED(TimeSplit, partitionsMs, cpuOperatorsMs, costliest)
NPU_DOCTOR_STORED(OutputSketch, tensor, values, step, sums, extremes)
NPU_DOCTOR_STORED(OutputSummary, modelChecksum, inputChecksum, outputs)
NPU_DOCTOR_STORED(Inference, accelerator, stack, model, result, detail, insteadTry, runtime, counts, firstRunMs, npuMs,
                  cpuMs, fastestMs, slowestMs, budgetMs, timeSplit, workOnCpu, maxDifference, sensitivityRatio,
                  compared, operatorsCompared, notCompared, culprits, doubt, suspect, canBeSearched, searchNote,
                  outputs)
NPU_DOCTOR_STORED(Observations, command, submissions, callsUnseen, kernelLogOfRun, events, inferences)
NPU_DOCTOR_STORED(Measurements, inquiry, typed, observed)

NPU_DOCTOR_STORED(Bundle, toolVersion, rulesVersion, time, label, privateDataKept, account, invoker, container, app,
                  tracedLibraries, givenDtb, packageManifest, kernelLog, kernelLogRefusal, udev, soc, model, backend,
                  required, log, trials)

namespace {

const std::string kManifest = "manifest.json";
const std::string kMeasurements = "measurements.json";
const std::string kDigestSuffix = ".json";
constexpr int kMaxDepth = 16;

/// JSON holds Unicode, and a target has bytes: those beyond ASCII, and the percent sign, are written as %XX.
std::string escaped(const std::string& text) {
  static const Pattern kAwkward(R"([%\x80-\xff])");
  return kAwkward.replacedIn(
      text, [](const Pattern::Match& byte) { return fmt::format("%{:02x}", static_cast<uint8_t>(byte.text[0])); });
}

std::string unescaped(const std::string& text) {
  static const Pattern kEscape("%[0-9a-f]{2}");
  return kEscape.replacedIn(text, [](const Pattern::Match& code) {
    return std::string(1, static_cast<char>(parseNumber(code.text.substr(1), 16).value_or(0)));
  });
}

Json withEachText(const Json& json, const TextChange& change, int depth = 0) {
  if (depth > kMaxDepth) throw FormatError("it is nested too deeply");
  if (json.is_string()) return change(json.get_ref<const std::string&>());
  if (!json.is_structured()) return json;
  Json changed(json.type());
  for (const auto& [key, value] : json.items())
    (json.is_array() ? changed.emplace_back() : changed[change(key)]) = withEachText(value, change, depth + 1);
  return changed;
}

std::string dump(const Json& json, int indent = -1) { return withEachText(json, escaped).dump(indent) + "\n"; }

std::string bytesOf(const Target& members, const std::string& name) {
  const Read<FilePtr> file = members.open(name);
  if (!file) throw FormatError(fmt::format("the bundle lacks its member {}", name));
  return std::string((*file)->all());
}

Json jsonOf(const Target& members, const std::string& name) {
  return withEachText(Json::parse(bytesOf(members, name)), unescaped);
}

/// The parts that are members of their own, so that people can read them.
std::vector<std::pair<std::string, std::optional<SourceText>*>> attachmentsOf(Bundle& bundle) {
  std::vector<std::pair<std::string, std::optional<SourceText>*>> all = {
      {"application.log", &bundle.log},
      {"kernel.log", &bundle.kernelLog},
      {"given.dtb", &bundle.givenDtb},
      {"packages.manifest", &bundle.packageManifest}};
  if (bundle.measurements) all.emplace_back("kernel-during-run.log", &bundle.measurements->observed.kernelLogOfRun);
  return all;
}

Measurements readMeasurements(const Target& members) try {
  constexpr size_t kMostMebibytes = 4;
  constexpr size_t kMostTexts = 200000;
  const Read<FileInfo> info = members.stat(kMeasurements);
  if (!info) throw FormatError("it is missing");
  if (info->size > kMostMebibytes << 20U)
    throw FormatError(fmt::format("it is over the limit of {} MiB", kMostMebibytes));
  size_t texts = 0;
  const auto unescapeAndCount = [&](const std::string& text) {
    if (++texts > kMostTexts) throw FormatError(fmt::format("it is over the limit of {} texts", kMostTexts));
    return unescaped(text);
  };
  const Json stored = Json::parse(bytesOf(members, kMeasurements), nullptr, false);
  if (!stored.is_object()) throw FormatError("it is not a JSON object, or is cut short");
  Measurements measurements = withEachText(stored, unescapeAndCount);
  validateMeasurements(measurements);
  return measurements;
} catch (const Json::exception&) {
  throw FormatError(fmt::format("the bundle's {} cannot be used: one of its fields has the wrong type", kMeasurements));
} catch (const FormatError& error) {
  throw FormatError(fmt::format("the bundle's {} cannot be used: {}", kMeasurements, error.what()));
}

std::shared_ptr<TreeRecord> readTree(const Target& members, const std::string& name) {
  const Json index = jsonOf(members, name + "/index.json");
  auto tree = std::make_shared<TreeRecord>();
  index.at("entries").get_to(tree->entries);
  index.at("absent").get_to(tree->absent);
  index.at("hidden").get_to(tree->hidden);
  for (const std::string& path : index.at("files").get<Strings>())
    tree->files[path] = fileHolding(bytesOf(members, fmt::format("{}/files{}", name, escaped(path))));
  for (const std::string& path : index.at("digests").get<Strings>())
    tree->files[path] =
        fileStandingFor(jsonOf(members, fmt::format("{}/digests{}{}", name, escaped(path), kDigestSuffix)));
  return tree;
}

}  // namespace

Measurements withEachStoredText(const Measurements& measurements, const TextChange& change) {
  return withEachText(measurements, change);
}

std::map<std::string, std::string> membersOf(const Bundle& bundle) {
  std::map<std::string, std::string> members;
  Bundle rest = bundle;
  for (const auto& [name, attachment] : attachmentsOf(rest)) {
    if (*attachment) members[joinPath(kBundleFolder, name)] = std::exchange((*attachment)->text, "");
  }
  Json manifest = rest;
  manifest["bundleFormat"] = rest.measurements ? kMeasuredBundleFormat : kPlainBundleFormat;
  if (rest.measurements) members[joinPath(kBundleFolder, kMeasurements)] = dump(*rest.measurements);
  for (const auto& [name, tree] : bundle.trees) {
    manifest["trees"].push_back(name);
    Json index = {{"entries", tree->entries},
                  {"absent", tree->absent},
                  {"hidden", tree->hidden},
                  {"files", Json::array()},
                  {"digests", Json::array()}};
    for (const auto& [path, file] : tree->files) {
      const Digest* digest = file->digest();
      const std::string kind = digest == nullptr ? "files" : "digests";
      index[kind].push_back(path);
      members[fmt::format("{}/{}/{}{}{}", kBundleFolder, name, kind, escaped(path),
                          digest == nullptr ? "" : kDigestSuffix)] =
          digest == nullptr ? std::string(file->all()) : dump(*digest);
    }
    members[fmt::format("{}/{}/index.json", kBundleFolder, name)] = dump(index);
  }
  members[joinPath(kBundleFolder, kManifest)] = dump(manifest, 2);
  return members;
}

std::optional<Bundle> readBundle(const Target& archive) try {
  const Target members = archive.exists(joinPath(kBundleFolder, kManifest)) ? archive.below(kBundleFolder) : archive;
  if (!archive.exists(joinPath(kBundleFolder, kManifest)) &&
      !hasText(members.text(kManifest).valueOr(), "\"bundleFormat\""))
    return std::nullopt;
  const Json manifest = jsonOf(members, kManifest);
  const int format = manifest.at("bundleFormat");
  if (format > kMeasuredBundleFormat)
    throw FormatError(
        fmt::format("it is a bundle of format {}, and this npu-doctor reads up to {}; use a newer release", format,
                    kMeasuredBundleFormat));
  Bundle bundle = manifest;
  if (format == kMeasuredBundleFormat) bundle.measurements = readMeasurements(members);
  for (const auto& [name, attachment] : attachmentsOf(bundle)) {
    if (*attachment) (*attachment)->text = bytesOf(members, name);
  }
  for (const std::string& name : manifest.at("trees").get<Strings>()) bundle.trees[name] = readTree(members, name);
  return bundle;
} catch (const Json::exception& error) {
  throw FormatError(fmt::format("the bundle is corrupt ({})", error.what()));
}

}  // namespace npu_doctor
