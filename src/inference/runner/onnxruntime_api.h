// ONNX Runtime's C API, which is one table of functions that only ever grows. tests/selftest/declarations.c.in holds
// all of this against the real header.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct OrtAllocator OrtAllocator;
typedef struct OrtEnv OrtEnv;
typedef struct OrtEpDevice OrtEpDevice;
typedef struct OrtHardwareDevice OrtHardwareDevice;
typedef struct OrtMemoryInfo OrtMemoryInfo;
typedef struct OrtRunOptions OrtRunOptions;
typedef struct OrtSession OrtSession;
typedef struct OrtSessionOptions OrtSessionOptions;
typedef struct OrtStatus OrtStatus;
typedef struct OrtTensorTypeAndShapeInfo OrtTensorTypeAndShapeInfo;
typedef struct OrtValue OrtValue;

typedef struct {
  void* const* (*getApi)(uint32_t version);
  const char* (*getVersionString)(void);
} OnnxApiBase;

typedef void OnnxLogger(void* data, unsigned severity, const char* category, const char* name, const char* place,
                        const char* message);

enum { kOnnxVerbose = 0, kOnnxWarning = 2, kOnnxDeviceAllocator = 0, kOnnxDefaultMemory = 0, kOnnxNpuDevice = 2 };
enum { kOnnxNoOptimisation = 0, kOnnxBasicOptimisation = 1, kOnnxExtendedOptimisation = 2, kOnnxFullOptimisation = 99 };
/// The releases 1.N that first have these parts of the table.
enum { kFirstWithEntries = 5, kFirstWithProviderNames = 12, kFirstWithPlugIns = 22 };

/// Each function that the runner uses: its slot in the table, its name, its result and its parameters.
#define ONNX_FUNCTIONS(F)                                                                                              \
  F(2, GetErrorMessage, const char*, const OrtStatus*)                                                                 \
  F(4, CreateEnvWithCustomLogger, OrtStatus*, OnnxLogger*, void*, unsigned, const char*, OrtEnv**)                     \
  F(7, CreateSession, OrtStatus*, const OrtEnv*, const char*, const OrtSessionOptions*, OrtSession**)                  \
  F(8, CreateSessionFromArray, OrtStatus*, const OrtEnv*, const void*, size_t, const OrtSessionOptions*, OrtSession**) \
  F(9, Run, OrtStatus*, OrtSession*, const OrtRunOptions*, const char* const*, const OrtValue* const*, size_t,         \
    const char* const*, size_t, OrtValue**)                                                                            \
  F(10, CreateSessionOptions, OrtStatus*, OrtSessionOptions**)                                                         \
  F(14, EnableProfiling, OrtStatus*, OrtSessionOptions*, const char*)                                                  \
  F(17, DisableMemPattern, OrtStatus*, OrtSessionOptions*)                                                             \
  F(19, DisableCpuMemArena, OrtStatus*, OrtSessionOptions*)                                                            \
  F(22, SetSessionLogSeverityLevel, OrtStatus*, OrtSessionOptions*, int)                                               \
  F(23, SetSessionGraphOptimizationLevel, OrtStatus*, OrtSessionOptions*, unsigned)                                    \
  F(30, SessionGetInputCount, OrtStatus*, const OrtSession*, size_t*)                                                  \
  F(31, SessionGetOutputCount, OrtStatus*, const OrtSession*, size_t*)                                                 \
  F(36, SessionGetInputName, OrtStatus*, const OrtSession*, size_t, OrtAllocator*, char**)                             \
  F(37, SessionGetOutputName, OrtStatus*, const OrtSession*, size_t, OrtAllocator*, char**)                            \
  F(49, CreateTensorWithDataAsOrtValue, OrtStatus*, const OrtMemoryInfo*, void*, size_t, const int64_t*, size_t,       \
    unsigned, OrtValue**)                                                                                              \
  F(50, IsTensor, OrtStatus*, const OrtValue*, int*)                                                                   \
  F(51, GetTensorMutableData, OrtStatus*, OrtValue*, void**)                                                           \
  F(60, GetTensorElementType, OrtStatus*, const OrtTensorTypeAndShapeInfo*, unsigned*)                                 \
  F(61, GetDimensionsCount, OrtStatus*, const OrtTensorTypeAndShapeInfo*, size_t*)                                     \
  F(62, GetDimensions, OrtStatus*, const OrtTensorTypeAndShapeInfo*, int64_t*, size_t)                                 \
  F(64, GetTensorShapeElementCount, OrtStatus*, const OrtTensorTypeAndShapeInfo*, size_t*)                             \
  F(65, GetTensorTypeAndShape, OrtStatus*, const OrtValue*, OrtTensorTypeAndShapeInfo**)                               \
  F(69, CreateCpuMemoryInfo, OrtStatus*, int, int, OrtMemoryInfo**)                                                    \
  F(78, GetAllocatorWithDefaultOptions, OrtStatus*, OrtAllocator**)                                                    \
  F(96, ReleaseValue, void, OrtValue*)                                                                                 \
  F(99, ReleaseTensorTypeAndShapeInfo, void, OrtTensorTypeAndShapeInfo*)                                               \
  F(110, SessionEndProfiling, OrtStatus*, OrtSession*, OrtAllocator*, char**)                                          \
  F(130, AddSessionConfigEntry, OrtStatus*, OrtSessionOptions*, const char*, const char*)                              \
  F(216, SessionOptionsAppendExecutionProvider, OrtStatus*, OrtSessionOptions*, const char*, const char* const*,       \
    const char* const*, size_t)                                                                                        \
  F(301, RegisterExecutionProviderLibrary, OrtStatus*, OrtEnv*, const char*, const char*)                              \
  F(303, GetEpDevices, OrtStatus*, const OrtEnv*, const OrtEpDevice* const**, size_t*)                                 \
  F(304, SessionOptionsAppendExecutionProvider_V2, OrtStatus*, OrtSessionOptions*, OrtEnv*, const OrtEpDevice* const*, \
    size_t, const char* const*, const char* const*, size_t)                                                            \
  F(307, HardwareDevice_Type, unsigned, const OrtHardwareDevice*)                                                      \
  F(312, EpDevice_EpName, const char*, const OrtEpDevice*)                                                             \
  F(316, EpDevice_Device, const OrtHardwareDevice*, const OrtEpDevice*)

#define DECLARE_ONNX_FUNCTION(slot, name, Result, ...) \
  enum { kSlotOf##name = (slot) };                     \
  typedef Result Onnx##name(__VA_ARGS__);
ONNX_FUNCTIONS(DECLARE_ONNX_FUNCTION)
