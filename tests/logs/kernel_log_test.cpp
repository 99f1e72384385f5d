#include "npu_doctor/logs/kernel_log.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace npu_doctor {
namespace {

KernelDriver acmeKernelDriver() {
  return {.devices = {R"([12]000\.npu)"},
          .processors = {R"([12]000\.npu)"},
          .lines = {"acme: ", R"(remoteproc\d+: Booting fw image acme-fw)"},
          .symbols = {R"(\[acme\])"},
          .several = true,
          .ignored = {"optional"},
          .starting = {"version"},
          .started = {"ready", "is now up"},
          .deferred = {"deferred probe pending"},
          .probeFailed = {"probe .* failed with error"},
          .startFailed = {"Boot failed"},
          .crashed = {"crash detected"},
          .timedOut = {"timed out|timeout waiting"},
          .complaint = {"fail|bad"}};
}

/// The reader is given only the lines that it asks for, as it is by a scanner.
KernelHistory kernelHistoryOf(const std::string& log) {
  KernelLogReader reader({acmeKernelDriver()});
  std::vector<Pattern> wanted;
  for (const std::string& expression : reader.wantedLines()) wanted.emplace_back(expression);
  uint64_t number = 0;
  for (const std::string& text : splitKeepingEmpty(log, '\n')) {
    ++number;
    if (std::ranges::any_of(wanted, [&](const Pattern& pattern) { return pattern.foundIn(text); }))
      reader.read({"log", text, number, number});
  }
  return reader.finish();
}

/// One line for each trouble: its device, what became of it, and its words.
std::string troublesIn(const std::string& log) {
  static const Strings kKinds = {"probe", "deferred", "start", "crash", "time-out", "oops"};
  Strings all;
  for (const KernelTrouble& trouble : kernelHistoryOf(log).troubles) {
    Strings words;
    for (const KernelLine& line : trouble.lines) words.push_back(line.words);
    all.push_back(fmt::format("{} {}{}{}: {}", trouble.device, kKinds[static_cast<size_t>(trouble.kind)],
                              trouble.repeated ? " repeated" : "", trouble.recovered ? " recovered" : "",
                              join(words, " / ")));
  }
  return join(all, "\n");
}

TEST(KernelLog, AFailedProbeHasTheReasonsJustBeforeItUnderAnyPrefix) {
  for (const char* prefix : {"", "[   12.5] ", "<3>[   12.5][  T88] ", "Jan 05 10:00:01 board kernel: ",
                             "[Mon Jan  5 10:00:01 2026] ", "2026-01-05T10:00:01+0000 board kernel: "}) {
    EXPECT_EQ(
        troublesIn(fmt::format("{0}acme 1000.npu: optional clock failed\n{0}acme 1000.npu: bad id\n"
                               "{0}wifi 3000.wifi: bad id\n{0}acme 1000.npu: probe with acme failed with error -5",
                               prefix)),
        "1000.npu probe: bad id / probe with acme failed with error -5")
        << prefix;
  }
}

TEST(KernelLog, AnOldComplaintIsNoReason) {
  EXPECT_EQ(troublesIn("[ 1.0] acme 1000.npu: bad id\n[ 900.0] x: probe of 1000.npu failed with error -5"),
            "1000.npu probe: probe of 1000.npu failed with error -5");
  EXPECT_EQ(troublesIn("acme 1000.npu: bad id" + std::string(100, '\n') + "acme 1000.npu: timed out"),
            "1000.npu time-out: timed out");
}

TEST(KernelLog, OnlyTheSameDeviceOrANewBootEndsTrouble) {
  const std::string failed = "x: probe of 1000.npu failed with error -5\n";
  EXPECT_TRUE(kernelHistoryOf(failed + "acme 1000.npu: ready").troubles.at(0).recovered);
  EXPECT_FALSE(kernelHistoryOf(failed + "acme 2000.npu: ready").troubles.at(0).recovered);
  EXPECT_FALSE(kernelHistoryOf(failed + "acme 1000.npu: ready\n" + failed).troubles.at(0).recovered);
  EXPECT_EQ(troublesIn(failed + "Booting Linux on physical CPU 0x0"), "");
}

TEST(KernelLog, TimeOutsAreARunOnlyIfTheyAreClose) {
  const auto at = [](int second) { return fmt::format("[ {}.0] 1000.npu:link: timed out\n", second); };
  EXPECT_FALSE(kernelHistoryOf(at(10)).troubles.at(0).repeated);
  EXPECT_FALSE(kernelHistoryOf(at(10) + at(5000) + at(90000)).troubles.at(0).repeated);
  EXPECT_TRUE(kernelHistoryOf(at(10) + at(20)).troubles.at(0).repeated);
  EXPECT_TRUE(kernelHistoryOf(at(10) + at(20) + at(90000)).troubles.at(0).repeated);
}

TEST(KernelLog, OtherDevicesAndPathsAreNotTheAccelerators) {
  EXPECT_EQ(troublesIn("31000.npu:link: timed out\napp: /sys/devices/1000.npu: timed out\n"
                       "remoteproc remoteproc0: crash detected in modem: type watchdog\n"
                       "remoteproc remoteproc0: Boot failed: -22"),
            "");
}

TEST(KernelLog, NumberedProcessorsAndBusesAreKnownByEarlierLines) {
  EXPECT_EQ(troublesIn("remoteproc remoteproc1: powering up 1000.npu\nremoteproc remoteproc2: powering up modem\n"
                       "remoteproc remoteproc1: bad phdr\nremoteproc remoteproc1: Boot failed: -22\n"
                       "remoteproc remoteproc2: remote processor modem is now up"),
            "1000.npu start: bad phdr / Boot failed: -22");
  const std::string buses =
      "rproc-virtio: registered virtio0 (type 7)\nremoteproc remoteproc0: remote processor modem is now up\n"
      "rproc-virtio: registered virtio1 (type 7)\nremoteproc remoteproc1: remote processor 2000.npu is now up\n";
  EXPECT_EQ(troublesIn(buses + "virtio_rpmsg_bus virtio0: timeout waiting for a tx buffer"), "");
  EXPECT_EQ(troublesIn(buses + "virtio_rpmsg_bus virtio1: timeout waiting for a tx buffer"),
            "2000.npu time-out: timeout waiting for a tx buffer");
}

TEST(KernelLog, AProcessorForAnyFirmwareCountsOnlyWithTheAccelerators) {
  const auto boot = [](const char* firmware) {
    return fmt::format("remoteproc0: powering up m33\nremoteproc0: Booting fw image {}\n", firmware);
  };
  EXPECT_EQ(troublesIn(boot("acme-fw") + "remoteproc0: Boot failed: -22"), " start: Boot failed: -22");
  EXPECT_EQ(troublesIn(boot("acme-fw") + boot("motor-fw") + "remoteproc0: Boot failed: -22"), "");
}

TEST(KernelLog, TheTraceTellsWhoseAnOopsIs) {
  const std::string oops =
      "acme: bad clock\nUnable to handle kernel NULL pointer\nInternal error: Oops\nModules linked in: acme wifi\n";
  EXPECT_EQ(kernelHistoryOf(oops + "pc : memcpy+0x1/0x20\n run_job+0x4/0x80 [acme]").troubles.at(0).function,
            "run_job");
  EXPECT_EQ(troublesIn(oops + "pc : scan+0x1/0x20 [wifi]\n ? run_job+0x4/0x80 [acme]"), "");
  EXPECT_EQ(troublesIn(oops + "pc : scan+0x1/0x20 [wifi]\n el1h_64_irq+0x4/0x8\n run_job+0x4/0x80 [acme]"), "");
  EXPECT_EQ(troublesIn(oops + "pc : scan+0x1/0x20 [wifi]\n---[ end trace 0 ]---\n run_job+0x4/0x80 [acme]"), "");
  EXPECT_EQ(troublesIn("WARNING: CPU: 1 PID: 7 at x.c:1\npc : run_job+0x4/0x80 [acme]"), "");
}

TEST(KernelLog, AnOopsWithoutATraceNeedsAComplaintRightBefore) {
  const std::string oops = "[ 7.7] Unable to handle kernel NULL pointer";
  EXPECT_EQ(troublesIn("[ 7.4] acme: bad clock\n[ 7.5] acme: version 1\n" + oops),
            " oops: bad clock / Unable to handle kernel NULL pointer");
  EXPECT_EQ(troublesIn("[ 7.5] acme: version 1\n" + oops), "");
  EXPECT_EQ(troublesIn("[ 7.4] acme: bad clock\n[ 7.5] acme: ready\n" + oops), "");
  EXPECT_EQ(troublesIn("[ 1.0] acme: bad clock\n" + oops), "");
}

TEST(KernelLog, WhatIsKeptDoesNotGrowWithTheLog) {
  std::string log;
  for (int index = 0; index < 300; ++index)
    log += fmt::format("acme 1000.npu: bad {0}\nacme 1000.npu: timed out\nremoteproc{0}: powering up x\n", index);
  const KernelHistory history = kernelHistoryOf(log);
  EXPECT_LT(history.troubles.at(0).lines.size(), 10U);
  EXPECT_LT(history.linesToKeep.size(), 150U);
}

}  // namespace
}  // namespace npu_doctor
