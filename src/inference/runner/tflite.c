// Runs a job with TensorFlow Lite.
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "feeds.h"
#include "runner.h"
#include "tflite_api.h"
#include "tflite_plan.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are a name and types.
#define DECLARE_MEMBER(name, Result, ...) Result (*name)(__VA_ARGS__);
static struct { LITE_FUNCTIONS(DECLARE_MEMBER) } lite;
static LiteResetVariables* resetVariables;

static TfLiteInterpreter* interpreter;
static bool hasRun;

static void loadRuntime(const char* path) {
  void* library = loadLibrary(path);
#define FIND_FUNCTION(name, ...) lite.name = requireFunction(library, path, "TfLite" #name);
  LITE_FUNCTIONS(FIND_FUNCTION)
  // This one is experimental, and some builds leave it out.
  resetVariables = dlsym(library, "TfLiteInterpreterResetVariableTensors");
}

static void printDelegatesError(const char* message) { dprintf(STDERR_FILENO, "ERROR: %s\n", message); }

static TfLiteDelegate* createDelegate(const char* path) {
  LiteCreateDelegate* create = requireFunction(loadLibrary(path), path, "tflite_plugin_create_delegate");
  const Options options = optionsIn(jobArguments, "option");
  TfLiteDelegate* delegate = create(options.keys, options.values, options.count, printDelegatesError);
  if (delegate == NULL) fail("creating the delegate", NULL);
  watchDelegate(delegate);
  return delegate;
}

static const TfLiteTensor* tensorOfMainGraph(void) {
  if (lite.InterpreterGetOutputTensorCount(interpreter) > 0) return lite.InterpreterGetOutputTensor(interpreter, 0);
  return lite.InterpreterGetInputTensorCount(interpreter) > 0 ? lite.InterpreterGetInputTensor(interpreter, 0) : NULL;
}

static bool hasShapeOf(const TfLiteTensor* tensor, const Input* input) {
  if (lite.TensorNumDims(tensor) != input->rank) return false;
  for (int axis = 0; axis < input->rank; ++axis) {
    if (lite.TensorDim(tensor, axis) != input->shape[axis]) return false;
  }
  return true;
}

static void resizeInput(int index, const Input* input) {
  int* shape = allocateZeroed(input->rank, sizeof(int));
  for (int axis = 0; axis < input->rank; ++axis) {
    if (input->shape[axis] < 0 || input->shape[axis] > INT_MAX)
      refuse("TensorFlow Lite cannot take an input with a side of %lld", (long long)input->shape[axis]);
    shape[axis] = (int)input->shape[axis];
  }
  if (lite.InterpreterResizeInputTensor(interpreter, index, shape, (int32_t)input->rank) != kLiteOk)
    fail("resizing an input", NULL);
  free(shape);
}

/// True if any input had another shape.
static bool resizeInputs(const Feed* feed) {
  bool resized = false;
  const Input* input = firstInput(feed);
  for (int at = 0; at < feed->count; ++at, input = nextInput(input)) {
    if (hasShapeOf(lite.InterpreterGetInputTensor(interpreter, at), input)) continue;
    resizeInput(at, input);
    resized = true;
  }
  return resized;
}

static void setInputs(const Feed* feed) {
  if (feed->count != lite.InterpreterGetInputTensorCount(interpreter))
    fail("setting an input", "The model has another number of inputs.");
  const bool resized = resizeInputs(feed);
  if ((resized || !hasRun) && lite.InterpreterAllocateTensors(interpreter) != kLiteOk)
    fail("preparing the graph", NULL);
  if (resized) reportPlan(tensorOfMainGraph());
  if (hasRun && resetVariables != NULL) resetVariables(interpreter);
  const Input* input = firstInput(feed);
  for (int at = 0; at < feed->count; ++at, input = nextInput(input)) {
    const TfLiteTensor* tensor = lite.InterpreterGetInputTensor(interpreter, at);
    if ((int64_t)lite.TensorByteSize(tensor) != input->size) fail("setting an input", "The input has another size.");
    // An input that no operator reads may have been given no memory.
    if (lite.TensorData(tensor) != NULL) readInput(input, lite.TensorData(tensor));
  }
}

static void run(void) {
  if (lite.InterpreterInvoke(interpreter) != kLiteOk) fail("running the model", NULL);
  hasRun = true;
}

static void reportOutputs(void) {
  for (int at = 0; at < lite.InterpreterGetOutputTensorCount(interpreter); ++at) {
    const TfLiteTensor* tensor = lite.InterpreterGetOutputTensor(interpreter, at);
    const int rank = lite.TensorNumDims(tensor) < 0 ? 0 : lite.TensorNumDims(tensor);
    int64_t* shape = allocateZeroed(rank, sizeof(int64_t));
    for (int axis = 0; axis < rank; ++axis) shape[axis] = lite.TensorDim(tensor, axis);
    const void* data = lite.TensorData(tensor);
    reportOutput(lite.TensorType(tensor), shape, rank, data, data == NULL ? 0 : lite.TensorByteSize(tensor));
    free(shape);
  }
}

void runTflite(void) {
  static const Runtime kRuntime = {setInputs, run, reportOutputs};
  loadRuntime(argument("library"));
  size_t size = 0;
  const void* bytes = mapFile("model", &size);
  const TfLiteModel* model = lite.ModelCreate(bytes, size);
  if (model == NULL) fail("reading the model", NULL);
  TfLiteInterpreterOptions* options = lite.InterpreterOptionsCreate();
  if (argument("npu") != NULL) {
    if (argument("delegate") == NULL) refuse("TensorFlow Lite needs a delegate, and none is named");
    lite.InterpreterOptionsAddDelegate(options, createDelegate(argument("delegate")));
  }

  report("reached\n");
  interpreter = lite.InterpreterCreate(model, options);
  if (interpreter == NULL) fail("building the graph", NULL);
  reportPlan(tensorOfMainGraph());
  runEachFeed(&kRuntime);
  if (argument("timed") == NULL) return;
  runForTime(&kRuntime);
  measureNodes(tensorOfMainGraph(), &kRuntime);
}
