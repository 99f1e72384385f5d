// Runs a job with ONNX Runtime.
#include "onnxruntime.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "feeds.h"
#include "runner.h"

typedef struct {
  size_t count;
  char** names;
  OrtValue** values;
} Values;

OnnxRuntime onnx;
static OrtSession* session;
static OrtAllocator* allocator;
static OrtMemoryInfo* inputMemory;
static char* inputBytes;
static Values inputs;
static Values outputs;

void checkStatus(const char* step, const OrtStatus* status) {
  if (status != NULL) fail(step, ONNX(GetErrorMessage)(status));
}

/// Only the verbose log tells where the nodes are placed. Newer releases list them, indented, under a heading.
static bool tellsOfPlacement(const char* message) {
  static bool inList;
  if (inList && strncmp(message, "  ", 2) == 0) return true;
  inList = strstr(message, "placed on [") != NULL;
  return inList || strstr(message, "Provider: [") != NULL || strstr(message, "number of nodes") != NULL;
}

static void logLine(void* data, unsigned severity, const char* category, const char* name, const char* place,
                    const char* message) {
  (void)data, (void)name;
  if (severity >= kOnnxWarning)
    dprintf(STDERR_FILENO, "[%c:%s:, %s] %s\n", severity == kOnnxWarning ? 'W' : 'E', category, place, message);
  if (tellsOfPlacement(message) && strchr(message, '\n') == NULL) report("said %s\n", message);
}

/// The version is read, and not found by trying, because a runtime prints an error when it is asked for too new a
/// table.
static long releaseOf(const char* version) {
  char* rest = NULL;
  if (strtol(version, &rest, 10) > 1) return kFirstWithPlugIns;
  const long release = *rest == '.' ? strtol(rest + 1, NULL, 10) : 1;
  return release < kFirstWithPlugIns ? release : kFirstWithPlugIns;
}

static void startRuntime(const char* path) {
  onnx.path = path;
  onnx.library = loadLibrary(path);
  const OnnxApiBase* (*getBase)(void) = requireFunction(onnx.library, path, "OrtGetApiBase");
  onnx.release = releaseOf(getBase()->getVersionString());
  // A build between two releases may have the newer one's name and the older one's table.
  while (onnx.release > 0 && (onnx.table = getBase()->getApi(onnx.release)) == NULL) --onnx.release;
  if (onnx.table == NULL) refuse("%s has no version of the C API that npu-doctor knows", path);
  const char* step = "starting the runtime";
  checkStatus(step, ONNX(CreateEnvWithCustomLogger)(logLine, NULL, kOnnxVerbose, "npu-doctor", &onnx.environment));
  checkStatus(step, ONNX(GetAllocatorWithDefaultOptions)(&allocator));
  checkStatus(step, ONNX(CreateCpuMemoryInfo)(kOnnxDeviceAllocator, kOnnxDefaultMemory, &inputMemory));
}

static OrtSessionOptions* sessionOptions(void) {
  const char* step = "starting the runtime";
  OrtSessionOptions* options = NULL;
  checkStatus(step, ONNX(CreateSessionOptions)(&options));
  checkStatus(step, ONNX(SetSessionLogSeverityLevel)(options, kOnnxVerbose));
  if (argument("optimisation") != NULL) {
    const bool isOff = strcmp(argument("optimisation"), "off") == 0;
    checkStatus(step,
                ONNX(SetSessionGraphOptimizationLevel)(options, isOff ? kOnnxNoOptimisation : kOnnxBasicOptimisation));
  }
  if (argument("profile") != NULL) checkStatus(step, ONNX(EnableProfiling)(options, argument("profile")));
  // These two keep memory in order to save time.
  if (argument("timed") == NULL) {
    checkStatus(step, ONNX(DisableMemPattern)(options));
    checkStatus(step, ONNX(DisableCpuMemArena)(options));
  }
  if (argument("npu") != NULL) addProvider(options);
  return options;
}

static void createSession(const OrtSessionOptions* options) {
  const char* step = "building the graph";
  report("reached\n");
  // Weights in further files are found beside the model's own.
  if (argument("path") != NULL) {
    checkStatus(step, ONNX(CreateSession)(onnx.environment, argument("path"), options, &session));
  } else {
    size_t size = 0;
    const void* bytes = mapFile("model", &size);
    checkStatus(step, ONNX(CreateSessionFromArray)(onnx.environment, bytes, size, options, &session));
  }
}

static Values namedValues(OnnxSessionGetInputCount* getCount, OnnxSessionGetInputName* getName) {
  const char* step = "building the graph";
  Values values = {0};
  checkStatus(step, getCount(session, &values.count));
  values.names = allocateZeroed(values.count, sizeof(char*));
  values.values = allocateZeroed(values.count, sizeof(OrtValue*));
  for (size_t at = 0; at < values.count; ++at) checkStatus(step, getName(session, at, allocator, &values.names[at]));
  return values;
}

static void release(OrtValue** value) {
  if (*value != NULL) ONNX(ReleaseValue)(*value);
  *value = NULL;
}

static void setInputs(const Feed* feed) {
  const char* step = "setting an input";
  if ((size_t)feed->count != inputs.count) fail(step, "The model has another number of inputs.");
  for (size_t at = 0; at < outputs.count; ++at) release(&outputs.values[at]);
  const Input* input = firstInput(feed);
  for (size_t at = 0; at < inputs.count; ++at, input = nextInput(input)) {
    release(&inputs.values[at]);
    checkStatus(step,
                ONNX(CreateTensorWithDataAsOrtValue)(inputMemory, inputBytes + input->offset, input->size, input->shape,
                                                     input->rank, input->onnxType, &inputs.values[at]));
  }
}

static void run(void) {
  checkStatus("running the model",
              ONNX(Run)(session, NULL, (const char* const*)inputs.names, (const OrtValue* const*)inputs.values,
                        inputs.count, (const char* const*)outputs.names, outputs.count, outputs.values));
}

/// Zero for strings, and for types that npu-doctor does not compare.
static size_t widthOf(unsigned type) {
  static const unsigned char kWidths[] = {0, 4, 1, 1, 2, 2, 4, 8, 0, 1, 2, 8, 4, 8, 0, 0, 2};
  return type < sizeof kWidths ? kWidths[type] : 0;
}

static void reportValue(OrtValue* value) {
  const char* step = "reading an output";
  int isTensor = 0;
  if (value != NULL) checkStatus(step, ONNX(IsTensor)(value, &isTensor));
  OrtTensorTypeAndShapeInfo* info = NULL;
  // A sequence, a map and an optional value that is absent have no bytes to compare.
  if (!isTensor || ONNX(GetTensorTypeAndShape)(value, &info) != NULL) {
    reportOutput(0, NULL, 0, NULL, 0);
    return;
  }
  unsigned type = 0;
  size_t count = 0;
  size_t rank = 0;
  void* data = NULL;
  checkStatus(step, ONNX(GetTensorElementType)(info, &type));
  checkStatus(step, ONNX(GetTensorShapeElementCount)(info, &count));
  checkStatus(step, ONNX(GetDimensionsCount)(info, &rank));
  int64_t* shape = allocateZeroed(rank, sizeof(int64_t));
  checkStatus(step, ONNX(GetDimensions)(info, shape, rank));
  checkStatus(step, ONNX(GetTensorMutableData)(value, &data));
  reportOutput(widthOf(type) == 0 ? 0 : type, shape, rank, data, count * widthOf(type));
  free(shape);
  ONNX(ReleaseTensorTypeAndShapeInfo)(info);
}

static void reportOutputs(void) {
  for (size_t at = 0; at < outputs.count; ++at) {
    reportValue(outputs.values[at]);
    release(&outputs.values[at]);
  }
}

void runOnnxRuntime(void) {
  static const Runtime kRuntime = {setInputs, run, reportOutputs};
  startRuntime(argument("library"));
  createSession(sessionOptions());
  inputs = namedValues(ONNX(SessionGetInputCount), ONNX(SessionGetInputName));
  outputs = namedValues(ONNX(SessionGetOutputCount), ONNX(SessionGetOutputName));
  size_t size = 0;
  inputBytes = mapFile("inputs", &size);
  runEachFeed(&kRuntime);
  // The profiler slows each node down, and cannot be started later. So it is ended before the runs that are timed.
  if (argument("profile") != NULL) {
    const int runs = runForCosts(&kRuntime);
    char* file = NULL;
    if (ONNX(SessionEndProfiling)(session, allocator, &file) == NULL) report("profiled %d\n", runs);
  }
  if (argument("timed") != NULL) runForTime(&kRuntime);
}
