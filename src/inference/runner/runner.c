#include "runner.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static int results = STDOUT_FILENO;

void report(const char* format, ...) {
  va_list values;
  va_start(values, format);
  vdprintf(results, format, values);
  va_end(values);
}

/// A vendor's library may hang or crash as it unloads, which says nothing of the inference.
static _Noreturn void finish(int status) {
  fflush(NULL);
  _exit(status);
}

void fail(const char* step, const char* why) {
  fflush(NULL);
  if (why != NULL) dprintf(STDERR_FILENO, "%s\n", why);
  report("failed %s\n", step);
  finish(1);
}

void refuse(const char* format, ...) {
  va_list values;
  va_start(values, format);
  report("unavailable ");
  vdprintf(results, format, values);
  report("\n");
  va_end(values);
  finish(0);
}

void* allocateZeroed(size_t count, size_t size) {
  void* memory = calloc(count == 0 ? 1 : count, size);
  if (memory == NULL) fail("allocating memory", NULL);
  return memory;
}

void* loadLibrary(const char* path) {
  void* library = dlopen(path, RTLD_LAZY | RTLD_GLOBAL);
  if (library == NULL) fail("loading a library", dlerror());
  return library;
}

void* requireFunction(void* library, const char* path, const char* name) {
  void* function = dlsym(library, name);
  if (function == NULL) refuse("%s has no function %s", path, name);
  return function;
}

void* mapFile(const char* name, size_t* size) {
  const int descriptor = (int)numberArgument(name);
  *size = lseek(descriptor, 0, SEEK_END);
  void* bytes = mmap(NULL, *size == 0 ? 1 : *size, PROT_READ | PROT_WRITE, MAP_PRIVATE, descriptor, 0);
  if (bytes == MAP_FAILED) fail("reading its input", NULL);
  return bytes;
}

int main(int count, char** words) {
  jobArguments = words + (count > 0);
  results = (int)numberArgument("results");
  // What a runtime prints just before it crashes must not be lost.
  setvbuf(*(FILE**)requireFunction(loadLibrary(NULL), "the C library", "stdout"), NULL, _IONBF, 0);
  report("started\n");
  if (strcmp(argument("runtime"), "tflite") == 0) {
    runTflite();
  } else {
    runOnnxRuntime();
  }
  report("done\n");
  finish(0);
}
