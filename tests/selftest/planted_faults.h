// The ways in which the stand-ins spoil a tensor's values. It is C, and is also included from C++.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

typedef enum { kOther, kFloat32, kUint8, kInt8, kInt16, kInt32, kInt64, kBool } ValueType;

typedef struct {
  ValueType type;
  void* data;
  size_t count;
  size_t width;
} Values;

static inline uint64_t hashBytes(uint64_t hash, const void* bytes, size_t size) {
  for (size_t at = 0; at < size; ++at) hash = (hash ^ ((const uint8_t*)bytes)[at]) * 0x100000001b3;
  return hash;
}

/// Knuth's linear congruential generator, whose upper half is random enough.
static inline uint32_t nextRandom(uint64_t* state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(*state >> 32);
}

static inline float largestMagnitude(Values values) {
  float largest = 0;
  for (size_t at = 0; at < values.count; ++at) {
    const float magnitude = fabsf(((float*)values.data)[at]);
    if (isfinite(magnitude) && magnitude > largest) largest = magnitude;
  }
  return largest;
}

/// Floats stay within `range`, and wide integers stay small because later operators may use them as indices.
static inline void fillRandomly(Values values, uint64_t seed, float range) {
  for (size_t at = 0; at < values.count; ++at) {
    const uint32_t random = nextRandom(&seed);
    if (values.type == kFloat32) ((float*)values.data)[at] = range * ((float)random / 0x1p31F - 1);
    if (values.type == kUint8 || values.type == kInt8) ((uint8_t*)values.data)[at] = (uint8_t)random;
    if (values.type == kInt16) ((uint16_t*)values.data)[at] = (uint16_t)random;
    if (values.type == kInt32) ((uint32_t*)values.data)[at] = random % 8;
    if (values.type == kInt64) ((uint64_t*)values.data)[at] = random % 8;
    if (values.type == kBool) ((uint8_t*)values.data)[at] = random % 2;
  }
}

static inline void writeGarbage(Values values, uint64_t seed) {
  const float largest = values.type == kFloat32 ? largestMagnitude(values) : 0;
  fillRandomly(values, seed, largest > 0 ? largest : 1);
}

static inline void swapNeighbours(Values values) {
  for (size_t at = 0; at + 1 < values.count; at += 2) {
    char* pair = (char*)values.data + at * values.width;
    char first[sizeof(int64_t)];
    memcpy(first, pair, values.width);
    memcpy(pair, pair + values.width, values.width);
    memcpy(pair + values.width, first, values.width);
  }
}

static inline int stepWithin(int value, int step, int lowest, int highest) {
  return value + step < lowest || value + step > highest ? value : value + step;
}

/// Moves one value in ten by one step. A float's step is 1/256 of the tensor's largest value.
static inline void roundOtherwise(Values values, uint64_t seed) {
  const float floatStep = values.type == kFloat32 ? largestMagnitude(values) / 256 : 0;
  for (size_t at = nextRandom(&seed) % 10; at < values.count; at += 1 + nextRandom(&seed) % 19) {
    const int step = nextRandom(&seed) % 2 == 0 ? 1 : -1;
    void* value = (char*)values.data + at * values.width;
    if (values.type == kFloat32) *(float*)value += (float)step * floatStep;
    if (values.type == kUint8) *(uint8_t*)value = (uint8_t)stepWithin(*(uint8_t*)value, step, 0, UINT8_MAX);
    if (values.type == kInt8) *(int8_t*)value = (int8_t)stepWithin(*(int8_t*)value, step, INT8_MIN, INT8_MAX);
    if (values.type == kInt16) *(int16_t*)value = (int16_t)stepWithin(*(int16_t*)value, step, INT16_MIN, INT16_MAX);
  }
}

static inline bool same(const char* one, const char* other) { return strcmp(one, other) == 0; }

static inline bool isKnownFault(const char* fault) {
  const char* const known[] = {"none", "rounding", "garbage", "swap", "crash", "refuse", "hang", "fused", "zeros"};
  for (size_t at = 0; at < sizeof known / sizeof *known; ++at)
    if (same(fault, known[at])) return true;
  return false;
}

/// The tensor's name is the seed, so that an operator goes wrong in the same way in every model that has it.
static inline void spoil(Values values, const char* fault, const char* name) {
  const uint64_t seed = hashBytes(1, name, strlen(name));
  if (same(fault, "crash")) *(volatile int*)0 = 1;
  while (same(fault, "hang")) pause();
  if (values.count == 0) return;
  if (same(fault, "rounding")) roundOtherwise(values, seed);
  if (same(fault, "garbage") || same(fault, "fused")) writeGarbage(values, seed);
  if (same(fault, "swap")) swapNeighbours(values);
  if (same(fault, "zeros")) memset(values.data, 0, values.count * values.width);
}
