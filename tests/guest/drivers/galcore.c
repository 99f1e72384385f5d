// SPDX-License-Identifier: GPL-2.0 OR MIT
// Stands where the vendor's driver would: it binds to the same node and makes the same device, and drives nothing.
// It also has three of that driver's faults:
//   - The command kGetStuck sleeps for 40 seconds in gckOS_WaitSignal, in state D, and no signal ends the sleep.
//   - The command kReportHang logs that the NPU's core has hung, and succeeds.
//   - A call whose structure has another size, as one from another release of libGAL has, is refused with ENOTTY.
#include <linux/fs.h>
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/sched.h>
#include <linux/uaccess.h>

#include "galcore_calls.h"
#include "interrupt.h"

enum { kMajor = 199, kStuckSeconds = 40 };
static int gpuInterrupt, npuInterrupt;

// /proc/PID/wchan must give the vendor's name. It names the innermost function outside the scheduler, which rules out
// msleep, and __used keeps the compiler from calling a copy under another name.
static noinline __used void gckOS_WaitSignal(void) {
  for (long left = kStuckSeconds * HZ; left > 0;) left = schedule_timeout_uninterruptible(left);
}

static long call(struct file* file, unsigned request, unsigned long address) {
  struct DriverArguments arguments;
  struct HalInterface asked;
  if (request != kHalInterface || copy_from_user(&arguments, (void __user*)address, sizeof arguments) != 0 ||
      arguments.inputSize != sizeof asked ||
      copy_from_user(&asked, u64_to_user_ptr(arguments.input), sizeof asked) != 0)
    return -ENOTTY;
  if (asked.command == kCommit)
    generic_handle_irq_safe(asked.hardwareType == kHardwareVip ? npuInterrupt : gpuInterrupt);
  if (asked.command == kGetStuck) gckOS_WaitSignal();
  if (asked.command == kReportHang) pr_warn("[galcore]: GPU[1] hang, automatic recovery.\n");
  return 0;
}

static const struct file_operations operations = {.owner = THIS_MODULE, .unlocked_ioctl = call};
static struct class* gpuClass;

static int probe(struct platform_device* device) {
  int status = register_chrdev(kMajor, "galcore", &operations);
  if (status < 0) return status;
  gpuClass = class_create("gpu_class");
  if (IS_ERR(gpuClass)) return PTR_ERR(gpuClass);
  gpuInterrupt = newInterrupt("galcore:0");
  npuInterrupt = newInterrupt("galcore:3d-1");
  pr_info("Galcore version 6.4.11.p2.745085\n");
  return PTR_ERR_OR_ZERO(device_create(gpuClass, NULL, MKDEV(kMajor, 0), NULL, "galcore"));
}

static void remove(struct platform_device* device) {
  free_irq(gpuInterrupt, NULL);
  free_irq(npuInterrupt, NULL);
  device_destroy(gpuClass, MKDEV(kMajor, 0));
  class_destroy(gpuClass);
  unregister_chrdev(kMajor, "galcore");
}

static const struct of_device_id nodes[] = {{.compatible = "fsl,imx8-gpu-ss"}, {}};
MODULE_DEVICE_TABLE(of, nodes);
static struct platform_driver npu = {
    .probe = probe, .remove = remove, .driver = {.name = "galcore", .of_match_table = nodes}};
module_platform_driver(npu);
MODULE_LICENSE("Dual MIT/GPL");
