// The inputs of a job, the runs on them, and their outputs. These are the same for both runtimes.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// An entry of the file `feeds`, which starts with the number of feeds. Each feed is a count and that many entries.
typedef struct Input {
  int64_t onnxType;
  int64_t offset;  ///< In the file `inputs`.
  int64_t size;
  int64_t rank;
  int64_t shape[];
} Input;

typedef struct {
  int64_t count;
} Feed;

const Input* firstInput(const Feed* feed);
const Input* nextInput(const Input* input);
void readInput(const Input* input, void* destination);

/// `type` is the runtime's own number.
void reportOutput(unsigned type, const int64_t* shape, size_t rank, const void* data, size_t size);

typedef struct {
  void (*setInputs)(const Feed* feed);
  void (*run)(void);
  void (*reportOutputs)(void);
} Runtime;

void runEachFeed(const Runtime* runtime);
/// Runs the first feed so that each node can be measured, and gives the number of runs. Their own times are not kept.
int runForCosts(const Runtime* runtime);
void runForTime(const Runtime* runtime);

long long nanosecondsNow(void);
