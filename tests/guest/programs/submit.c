// submit MODE COUNT [LIBRARY MODEL]: calls a driver as a runtime does, after loading LIBRARY and opening MODEL.
// It prints nothing, and exits 1 if a call failed.
//
// These modes make a driver's housekeeping calls, then give it work COUNT times. A COUNT of -1 means for ever, and
// "idle" keeps the node open without giving it work.
//   npu, gpu         The work goes to that core of /dev/galcore.
//   hang             This is as npu, after which the driver logs that the core has hung. The status is still 0.
//   fastrpc          The work is an invocation through /dev/fastrpc-cdsp.
//   rpmsg            The work is a message to /dev/rpmsg0.
//
// These modes make only the calls that are named here.
//   fastrpc-alloc    It allocates COUNT DMA buffers, which stay open, and invokes nothing.
//   fastrpc-restart  COUNT times it opens the node, attaches, invokes a handle above 10 three times and closes the
//                    node, as a runtime does that fails to start.
//   stuck            It makes one call to /dev/galcore, which sleeps for 40 seconds and cannot be killed.
//   refused          It makes one call to /dev/galcore, which is refused with ENOTTY, so the status is 1.
#include <dlfcn.h>
#include <fcntl.h>
#include <misc/fastrpc.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "galcore_calls.h"

enum { kHousekeepingHandle = 3, kSkeletonHandle = 0x5a20 };
static const char kFastrpcNode[] = "/dev/fastrpc-cdsp";
static const char* mode;

static bool modeIs(const char* name) { return strcmp(mode, name) == 0; }

// Each of the following functions returns whether a call failed.
static bool callGalcore(int node, unsigned command, size_t size) {
  struct HalInterface asked = {command, modeIs("gpu") ? kHardware3d : kHardwareVip};
  return ioctl(node, kHalInterface, &(struct DriverArguments){(size_t)&asked, size, (size_t)&asked, size}) != 0;
}

static bool command(int node, unsigned number) { return callGalcore(node, number, sizeof(struct HalInterface)); }

static bool attach(int node) { return ioctl(node, FASTRPC_IOCTL_INIT_ATTACH) != 0; }

static bool invoke(int node, unsigned handle) {
  return ioctl(node, FASTRPC_IOCTL_INVOKE, &(struct fastrpc_invoke){.handle = handle}) != 0;
}

static bool allocate(int node, int count) {
  bool failed = false;
  for (int round = 0; round < count; ++round)
    failed |= ioctl(node, FASTRPC_IOCTL_ALLOC_DMA_BUFF, &(struct fastrpc_alloc_dma_buf){.fd = -1, .size = 4096}) != 0;
  return failed;
}

static bool restart(int count) {
  bool failed = false;
  for (int round = 0; round < count; ++round) {
    const int node = open(kFastrpcNode, O_RDWR);
    failed |= attach(node);
    for (int step = 0; step < 3; ++step) failed |= invoke(node, kSkeletonHandle);
    close(node);
  }
  return failed;
}

static bool call(int node, bool isWork) {
  if (modeIs("rpmsg")) return write(node, "handle and more", isWork ? 4 : 12) < 0;
  if (modeIs("fastrpc")) return invoke(node, isWork ? kSkeletonHandle : kHousekeepingHandle);
  return command(node, isWork ? kCommit : kChipInfo);
}

static bool work(int node, const char* count) {
  bool failed = modeIs("fastrpc") && attach(node);
  for (int round = 0; round < 20; ++round) failed |= call(node, false);
  if (strcmp(count, "idle") == 0) pause();
  for (int round = 0; round != atoi(count); ++round) {
    failed |= call(node, true);
    usleep(10000);
  }
  if (modeIs("hang")) failed |= command(node, kReportHang);
  return failed;
}

static const char* nodePath(void) {
  if (modeIs("rpmsg")) return "/dev/rpmsg0";
  return modeIs("fastrpc") || modeIs("fastrpc-alloc") ? kFastrpcNode : "/dev/galcore";
}

int main(int count, char** words) {
  if (count < 3) return 2;
  mode = words[1];
  if (count > 3) dlopen(words[3], RTLD_LAZY);
  if (count > 4) open(words[4], O_RDONLY);
  if (modeIs("fastrpc-restart")) return restart(atoi(words[2]));
  const int node = open(nodePath(), O_RDWR);
  if (modeIs("fastrpc-alloc")) return allocate(node, atoi(words[2]));
  if (modeIs("stuck")) return command(node, kGetStuck);
  // Another release of libGAL has a structure of another size.
  if (modeIs("refused")) return callGalcore(node, kChipInfo, sizeof(struct HalInterface) / 2);
  return work(node, words[2]);
}
