// TensorFlow Lite's C API. The structures are declared only as far as they are used, and are the same from 2.4 on.
// tests/selftest/declarations.c.in holds all of this against the real headers.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct TfLiteContext TfLiteContext;
typedef struct TfLiteDelegate TfLiteDelegate;
typedef struct TfLiteInterpreter TfLiteInterpreter;
typedef struct TfLiteInterpreterOptions TfLiteInterpreterOptions;
typedef struct TfLiteModel TfLiteModel;
typedef struct TfLiteTensor TfLiteTensor;

enum { kLiteOk = 0, kLiteError = 1, kLitePartitionCode = 51 };
typedef unsigned LiteStatus;

typedef struct {
  int size;
  int data[];
} LiteIntegers;

typedef struct {
  TfLiteDelegate* delegate;
  LiteIntegers* replacedNodes;
} LitePartition;

typedef struct {
  void* unused[5];
  void* builtinData;  ///< A LitePartition, if the node is one.
} LiteNode;

typedef struct LiteContext LiteContext;
typedef LiteStatus LiteInvoke(LiteContext* context, LiteNode* node);

typedef struct {
  void* unused[3];
  LiteInvoke* invoke;
  void* profilingString;
  int32_t builtinCode;
} LiteRegistration;

struct LiteContext {
  size_t tensorCount;
  LiteStatus (*getExecutionPlan)(LiteContext* context, LiteIntegers** plan);
  TfLiteTensor* tensors;
  void* unused[4];
  LiteStatus (*getNodeAndRegistration)(LiteContext* context, int index, LiteNode** node,
                                       LiteRegistration** registration);
};

typedef struct {
  void* data;
  LiteStatus (*prepare)(LiteContext* context, TfLiteDelegate* delegate);
} LiteDelegate;

typedef TfLiteDelegate* LiteCreateDelegate(const char* const* keys, const char* const* values, size_t count,
                                           void (*reportError)(const char*));
typedef LiteStatus LiteResetVariables(TfLiteInterpreter*);

/// Each function that the runner needs: its name without `TfLite`, its result and its parameters.
#define LITE_FUNCTIONS(F)                                                                       \
  F(ModelCreate, TfLiteModel*, const void*, size_t)                                             \
  F(InterpreterOptionsCreate, TfLiteInterpreterOptions*, void)                                  \
  F(InterpreterOptionsAddDelegate, void, TfLiteInterpreterOptions*, TfLiteDelegate*)            \
  F(InterpreterCreate, TfLiteInterpreter*, const TfLiteModel*, const TfLiteInterpreterOptions*) \
  F(InterpreterGetInputTensorCount, int32_t, const TfLiteInterpreter*)                          \
  F(InterpreterGetInputTensor, TfLiteTensor*, const TfLiteInterpreter*, int32_t)                \
  F(InterpreterResizeInputTensor, LiteStatus, TfLiteInterpreter*, int32_t, const int*, int32_t) \
  F(InterpreterAllocateTensors, LiteStatus, TfLiteInterpreter*)                                 \
  F(InterpreterInvoke, LiteStatus, TfLiteInterpreter*)                                          \
  F(InterpreterGetOutputTensorCount, int32_t, const TfLiteInterpreter*)                         \
  F(InterpreterGetOutputTensor, const TfLiteTensor*, const TfLiteInterpreter*, int32_t)         \
  F(TensorType, unsigned, const TfLiteTensor*)                                                  \
  F(TensorNumDims, int32_t, const TfLiteTensor*)                                                \
  F(TensorDim, int32_t, const TfLiteTensor*, int32_t)                                           \
  F(TensorByteSize, size_t, const TfLiteTensor*)                                                \
  F(TensorData, void*, const TfLiteTensor*)
