#include "feeds.h"

#include <time.h>
#include <unistd.h>

#include "runner.h"

static int64_t feedCount;
static const Feed* firstFeed;

const Input* firstInput(const Feed* feed) { return (const Input*)(feed + 1); }

const Input* nextInput(const Input* input) { return (const Input*)(input->shape + input->rank); }

static const Feed* nextFeed(const Feed* feed) {
  const Input* input = firstInput(feed);
  for (int64_t at = 0; at < feed->count; ++at) input = nextInput(input);
  return (const Feed*)input;
}

void readInput(const Input* input, void* destination) {
  const int file = (int)numberArgument("inputs");
  for (int64_t done = 0; done < input->size;) {
    const ssize_t got = pread(file, (char*)destination + done, input->size - done, input->offset + done);
    if (got <= 0) fail("reading its input", NULL);
    done += got;
  }
}

void reportOutput(unsigned type, const int64_t* shape, size_t rank, const void* data, size_t size) {
  const int file = (int)numberArgument("outputs");
  for (size_t done = 0; done < size;) {
    const ssize_t written = write(file, (const char*)data + done, size - done);
    if (written <= 0) fail("reporting its output", NULL);
    done += written;
  }
  report("output %u %zu", type, size);
  for (size_t axis = 0; axis < rank; ++axis) report(" %lld", (long long)shape[axis]);
  report("\n");
}

long long nanosecondsNow(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
}

/// The inputs are set before every run, because a runtime may use their memory for something else during one.
static long long timeOneRun(const Runtime* runtime, const Feed* feed) {
  runtime->setInputs(feed);
  const long long start = nanosecondsNow();
  runtime->run();
  return nanosecondsNow() - start;
}

void runEachFeed(const Runtime* runtime) {
  size_t size = 0;
  const int64_t* table = mapFile("feeds", &size);
  feedCount = table[0];
  firstFeed = (const Feed*)(table + 1);
  const Feed* feed = firstFeed;
  for (int64_t at = 0; at < feedCount; ++at, feed = nextFeed(feed)) {
    const long long taken = timeOneRun(runtime, feed);
    if (at == 0) report("run %lld\n", taken);
    runtime->reportOutputs();
    report("fed\n");
  }
}

int runForCosts(const Runtime* runtime) {
  enum { kMostRuns = 5, kEnoughNanoseconds = 500000000 };
  int count = 0;
  for (long long total = 0; feedCount > 0 && count < kMostRuns && total < kEnoughNanoseconds; ++count)
    total += timeOneRun(runtime, firstFeed);
  return count;
}

void runForTime(const Runtime* runtime) {
  enum { kMostRuns = 10, kEnoughNanoseconds = 2000000000 };
  long long total = 0;
  for (int count = 0; feedCount > 0 && count < kMostRuns && total < kEnoughNanoseconds; ++count) {
    const long long taken = timeOneRun(runtime, firstFeed);
    report("run %lld\n", taken);
    total += taken;
  }
}
