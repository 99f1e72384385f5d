// The runner is a tiny dynamic program, since a static one cannot load a board's runtime. Its arguments are NAME=VALUE,
// and it reports in lines on the descriptor `results`. src/inference/runner_files.cpp writes its job, and
// src/inference/runner_results.cpp reads its report.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// The word `or` ends a list of arguments. The first list holds the job and one way to reach the NPU, and each further
/// list holds another way.
typedef char* const* Arguments;
extern Arguments jobArguments;

/// The value of the first argument with this name, or NULL.
const char* argumentIn(Arguments list, const char* name);
const char* argument(const char* name);
long numberArgument(const char* name);
/// NULL after the last.
Arguments nextList(Arguments list);

typedef struct {
  size_t count;
  const char** keys;
  const char** values;
} Options;
/// The arguments NAME=KEY=VALUE.
Options optionsIn(Arguments list, const char* name);

/// Writes one line of the report. The format ends with the line break.
__attribute__((format(printf, 1, 2))) void report(const char* format, ...);
/// Ends the program, since a step went wrong. `why` may be NULL.
_Noreturn void fail(const char* step, const char* why);
/// Ends the program, since the runtime cannot do what is asked. That is no fault of the board.
__attribute__((format(printf, 1, 2))) _Noreturn void refuse(const char* format, ...);

// These end the program if they cannot do their work.
void* allocateZeroed(size_t count, size_t size);
void* loadLibrary(const char* path);
void* requireFunction(void* library, const char* path, const char* name);
/// Maps the whole file whose descriptor the argument gives. What is written there stays private.
void* mapFile(const char* name, size_t* size);

void runTflite(void);
void runOnnxRuntime(void);
