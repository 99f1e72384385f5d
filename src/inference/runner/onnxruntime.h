// What the two halves of the ONNX Runtime driver share.
#pragma once

#include "onnxruntime_api.h"

typedef struct {
  const char* path;
  void* library;
  long release;  ///< The N of 1.N. A slot that is newer than this must not be read.
  void* const* table;
  OrtEnv* environment;
} OnnxRuntime;
extern OnnxRuntime onnx;

#define ONNX(name) ((Onnx##name*)onnx.table[kSlotOf##name])

/// Ends the program if the status is an error.
void checkStatus(const char* step, const OrtStatus* status);

/// Adds the provider in the first of the job's ways that this runtime has, and gives it the job's options.
void addProvider(OrtSessionOptions* session);
