// The ways in which ONNX Runtime is given a provider. Their arguments are the columns of the table `selftest`.
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "onnxruntime.h"
#include "runner.h"

static const char* const kStep = "adding the provider";
static const char* const kOptimisationKey = "session.graph_optimization_level";

/// The largest structure of settings that is known has 25 kB. A folder's field in one has 512 bytes, and so has each
/// key and value. The guard is a whole page for every size of page that Linux has.
enum { kSettingsSize = 1 << 20, kGuardSize = 1 << 16, kSettingsTextSize = 512 };

static bool isSessionEntry(const char* key) { return strncmp(key, "session.", 8) == 0 || strncmp(key, "ep.", 3) == 0; }

static Options providersOptions(void) {
  Options options = optionsIn(jobArguments, "option");
  size_t kept = 0;
  for (size_t at = 0; at < options.count; ++at) {
    if (isSessionEntry(options.keys[at])) continue;
    options.keys[kept] = options.keys[at];
    options.values[kept++] = options.values[at];
  }
  options.count = kept;
  return options;
}

static void addEntry(OrtSessionOptions* session, const char* key, const char* value) {
  if (onnx.release < kFirstWithEntries) refuse("%s is too old to take the option %s", onnx.path, key);
  const OrtStatus* status = ONNX(AddSessionConfigEntry)(session, key, value);
  if (status != NULL) refuse("ONNX Runtime refuses the option %s: %s", key, ONNX(GetErrorMessage)(status));
}

/// ONNX Runtime has no entry for this, but a user needs a way to say it.
static void setOptimisation(OrtSessionOptions* session, const char* name) {
  static const struct {
    const char* name;
    unsigned number;
  } kLevels[] = {{"disable", kOnnxNoOptimisation},
                 {"basic", kOnnxBasicOptimisation},
                 {"extended", kOnnxExtendedOptimisation},
                 {"all", kOnnxFullOptimisation}};
  // A piece of a model keeps the level that its comparison needs. For artifacts, the job's level is only a guess.
  const bool isFixed = argument("optimisation") != NULL && argument("artifacts") == NULL;
  for (size_t at = 0; at < sizeof kLevels / sizeof *kLevels; ++at) {
    if (strcmp(name, kLevels[at].name) != 0) continue;
    if (!isFixed) checkStatus(kStep, ONNX(SetSessionGraphOptimizationLevel)(session, kLevels[at].number));
    return;
  }
  refuse("the option %s takes disable, basic, extended or all", kOptimisationKey);
}

static void addGivenEntries(OrtSessionOptions* session) {
  const Options given = optionsIn(jobArguments, "option");
  for (size_t at = 0; at < given.count; ++at) {
    if (strcmp(given.keys[at], kOptimisationKey) == 0) {
      setOptimisation(session, given.values[at]);
    } else if (isSessionEntry(given.keys[at])) {
      addEntry(session, given.keys[at], given.values[at]);
    }
  }
}

static bool hasKey(Options options, const char* key) {
  for (size_t at = 0; at < options.count; ++at) {
    if (strcmp(options.keys[at], key) == 0) return true;
  }
  return false;
}

static void addEntriesOfWay(OrtSessionOptions* session, Arguments way) {
  const Options given = optionsIn(jobArguments, "option");
  const Options entries = optionsIn(way, "session_entries");
  for (size_t at = 0; at < entries.count; ++at) {
    if (!hasKey(given, entries.keys[at])) addEntry(session, entries.keys[at], entries.values[at]);
  }
}

/// False if the runtime answers that it was built without the provider. Any other error is a failure.
static bool wasAdded(const OrtStatus* status) {
  if (status == NULL) return true;
  const char* message = ONNX(GetErrorMessage)(status);
  if (strstr(message, "in this build") == NULL && strstr(message, "Unknown provider name") == NULL)
    fail(kStep, message);
  return false;
}

static bool addByName(OrtSessionOptions* session, const char* name, Options options) {
  return onnx.release >= kFirstWithProviderNames && wasAdded(ONNX(SessionOptionsAppendExecutionProvider)(
                                                        session, name, options.keys, options.values, options.count));
}

/// An NPU is preferred. Where the runtime discovers none, a plug-in may offer the CPU in its place, and then its
/// options choose the backend.
static const OrtEpDevice* deviceOfPlugIn(const char* name) {
  const OrtEpDevice* const* devices = NULL;
  size_t count = 0;
  checkStatus(kStep, ONNX(GetEpDevices)(onnx.environment, &devices, &count));
  const OrtEpDevice* first = NULL;
  for (size_t at = 0; at < count; ++at) {
    if (strcmp(ONNX(EpDevice_EpName)(devices[at]), name) != 0) continue;
    if (ONNX(HardwareDevice_Type)(ONNX(EpDevice_Device)(devices[at])) == kOnnxNpuDevice) return devices[at];
    if (first == NULL) first = devices[at];
  }
  return first;
}

static bool addPlugIn(OrtSessionOptions* session, const char* path, const char* name, Options options) {
  if (onnx.release < kFirstWithPlugIns) return false;
  const OrtStatus* status = ONNX(RegisterExecutionProviderLibrary)(onnx.environment, name, path);
  if (status != NULL) {
    // Before there were plug-ins, a library of the same name was a part of one build of the runtime.
    if (strstr(ONNX(GetErrorMessage)(status), "CreateEpFactories") != NULL) return false;
    fail("loading a library", ONNX(GetErrorMessage)(status));
  }
  const OrtEpDevice* device = deviceOfPlugIn(name);
  if (device == NULL) return false;
  checkStatus(kStep, ONNX(SessionOptionsAppendExecutionProvider_V2)(session, onnx.environment, &device, 1, options.keys,
                                                                    options.values, options.count));
  return true;
}

/// A vendor's structure grows from release to release. One that outgrows even this room meets the guard, and so
/// crashes at once where it would otherwise spoil the heap.
static char* roomForSettings(void) {
  char* room = mmap(NULL, kSettingsSize + kGuardSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (room == MAP_FAILED || mprotect(room + kSettingsSize, kGuardSize, PROT_NONE) != 0) fail("allocating memory", NULL);
  return room;
}

static void requireShort(const char* text) {
  if (strlen(text) >= kSettingsTextSize)
    refuse("the provider takes no text of over %d bytes, such as %.40s...", kSettingsTextSize - 1, text);
}

static void putText(char* settings, const char* offsetAsText, const char* text) {
  const long offset = strtol(offsetAsText, NULL, 10);
  if (offset < 0 || offset > kSettingsSize - kSettingsTextSize)
    refuse("the offset %s is outside the provider's settings", offsetAsText);
  requireShort(text);
  memcpy(settings + offset, text, strlen(text) + 1);
}

static void* functionOf(Arguments way, const char* column) {
  const char* name = argumentIn(way, column);
  return name == NULL ? NULL : dlsym(onnx.library, name);
}

static void setOption(Arguments way, char* settings, const char* key, const char* value) {
  OrtStatus* (*set)(void*, const char*, const char*) = functionOf(way, "option_function");
  requireShort(key);
  requireShort(value);
  const OrtStatus* status = set(settings, key, value);
  if (status != NULL) refuse("the provider refuses the option %s: %s", key, ONNX(GetErrorMessage)(status));
}

static char* settingsFor(Arguments way, Options options) {
  char* settings = roomForSettings();
  OrtStatus* (*initialise)(void*) = functionOf(way, "settings_function");
  if (initialise != NULL) checkStatus(kStep, initialise(settings));
  const char* folder = argument("artifacts");
  const char* offset = argumentIn(way, "artifacts_offset");
  const char* key = argumentIn(way, "artifacts_option");
  if (folder == NULL && (offset != NULL || key != NULL)) refuse("the provider takes only compiled models");
  if (offset != NULL) putText(settings, offset, folder);
  if (argumentIn(way, "option_function") == NULL) return settings;
  if (key != NULL && !hasKey(options, key)) setOption(way, settings, key, folder);
  for (size_t at = 0; at < options.count; ++at) setOption(way, settings, options.keys[at], options.values[at]);
  return settings;
}

static bool hasFunctionsOf(Arguments way) {
  static const char* const kColumns[] = {"provider_function", "settings_function", "option_function"};
  for (size_t at = 0; at < sizeof kColumns / sizeof *kColumns; ++at) {
    if (argumentIn(way, kColumns[at]) != NULL && functionOf(way, kColumns[at]) == NULL) return false;
  }
  return true;
}

static bool addByFunction(OrtSessionOptions* session, Arguments way, Options options) {
  if (!hasFunctionsOf(way)) return false;
  const bool takesOptions = argumentIn(way, "option_function") != NULL;
  if (options.count > 0 && !takesOptions)
    refuse("this provider cannot be given the option %s; only keys that start with session. or ep. can be passed on",
           options.keys[0]);
  if (takesOptions || argumentIn(way, "settings_function") != NULL || argumentIn(way, "artifacts_offset") != NULL) {
    OrtStatus* (*addWithSettings)(OrtSessionOptions*, void*) = functionOf(way, "provider_function");
    return wasAdded(addWithSettings(session, settingsFor(way, options)));
  }
  OrtStatus* (*addWithNumber)(OrtSessionOptions*, int) = functionOf(way, "provider_function");
  const char* number = argumentIn(way, "provider_argument");
  return wasAdded(addWithNumber(session, number == NULL ? 1 : (int)strtol(number, NULL, 10)));
}

static bool addInThisWay(OrtSessionOptions* session, Arguments way, Options options) {
  const char* name = argumentIn(way, "provider");
  const char* plugIn = argumentIn(way, "provider_library");
  if (name != NULL && plugIn != NULL) return addPlugIn(session, plugIn, name, options);
  if (name != NULL) return addByName(session, name, options);
  return argumentIn(way, "provider_function") != NULL && addByFunction(session, way, options);
}

/// The first way is the usual one, so its reason is given.
static _Noreturn void refuseAllWays(void) {
  const char* plugIn = argument("provider_library");
  if (plugIn != NULL && onnx.release < kFirstWithPlugIns)
    refuse("%s is too old to take %s as a plug-in", onnx.path, plugIn);
  if (plugIn != NULL) refuse("%s offers no device to %s", plugIn, onnx.path);
  if (argument("provider") != NULL) refuse("%s has no provider %s", onnx.path, argument("provider"));
  if (argument("provider_function") == NULL) refuse("ONNX Runtime needs a provider, and none is named");
  refuse("%s has no form of %s that npu-doctor knows", onnx.path, argument("provider_function"));
}

void addProvider(OrtSessionOptions* session) {
  // A provider may read the session's entries as it is added.
  addGivenEntries(session);
  const Options options = providersOptions();
  for (Arguments way = jobArguments; way != NULL; way = nextList(way)) {
    if (!addInThisWay(session, way, options)) continue;
    addEntriesOfWay(session, way);
    return;
  }
  refuseAllWays();
}
