// What the stand-in for galcore and its user share. The numbers are those of gc_hal_driver_shared.h and
// gc_hal_enum_shared.h in https://github.com/Freescale/kernel-module-imx-gpu-viv.
#pragma once

enum { kHalInterface = 30000, kChipInfo = 0, kCommit = 18 };
// These commands are our own. They ask the stand-in for a fault that real hardware has by itself.
enum { kGetStuck = 1000, kReportHang = 1001 };
enum { kHardware3d = 2, kHardwareVip = 4 };

struct HalInterface {
  unsigned command;
  unsigned hardwareType;
};

struct DriverArguments {
  unsigned long long input, inputSize, output, outputSize;
};
