#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "npu_doctor/base/pattern.h"
#include "npu_doctor/logs/kernel_trouble.h"

namespace npu_doctor {

/// How one accelerator shows in the kernel's log. Each member is a list of expressions; docs/tables.md describes them
/// as the columns of the table `kernel-log`.
struct KernelDriver {
  Strings devices = {};
  Strings processors = {};
  Strings lines = {};
  Strings symbols = {};
  bool several = false;

  Strings ignored = {};
  Strings starting = {};
  Strings started = {};
  Strings deferred = {};
  Strings probeFailed = {};
  Strings startFailed = {};
  Strings crashed = {};
  Strings timedOut = {};
  Strings complaint = {};
};

/// Follows the accelerators' devices through the kernel's lines, in bounded memory. Its answer depends on nothing but
/// the drivers and the lines that it is given.
class KernelLogReader {
 public:
  explicit KernelLogReader(std::vector<KernelDriver> drivers);

  /// Expressions for the lines that matter. All others may be left out.
  [[nodiscard]] Strings wantedLines() const;
  void read(const LogLine& line);
  KernelHistory finish();

 private:
  /// A driver's index and, if it has several devices that fail separately, one of those.
  using UnitId = std::pair<size_t, std::string>;
  struct Owner {
    size_t driver = 0;
    std::string device;
    size_t start = 0;  ///< Where the kernel's own text begins in the line.
  };
  struct Unit {
    std::vector<KernelLine> complaints;
    std::optional<KernelTrouble> trouble;
    std::optional<LogLine> lastLine;  ///< Empty once the device has started.
    std::optional<LogLine> lastStart;
  };
  /// A name that the kernel numbers anew at each boot, such as remoteproc2, and the line that told whose it is.
  struct Alias {
    std::optional<Owner> owner;
    LogLine line;
  };
  struct Oops {
    KernelLine headline;
    std::optional<UnitId> suspect = {};  ///< Its driver had complained just before, and had not started.
    bool hasTrace = false;
  };

  std::optional<Pattern::Match> search(const Strings& expressions, std::string_view text);
  bool readOops(const LogLine& line);
  void readFrame(const LogLine& line, const Pattern::Match& frame);
  void endOops();
  std::optional<Owner> namedOwner(std::string_view text);
  std::optional<Owner> ownerOfProcessor(const std::string& name);
  std::optional<Owner> ownerOf(const LogLine& line);
  void noteVirtioDevice(const LogLine& line, const std::optional<Owner>& processor);
  void setAlias(const std::string& name, Alias alias);
  Unit* unitOf(const Owner& owner);
  void judge(const Owner& owner, const LogLine& line);
  void recover(const Owner& owner, const KernelLine& line);
  static void addFailure(Unit& unit, KernelTrouble failure, const KernelLine& line);

  std::vector<KernelDriver> drivers_;
  std::map<std::string, Pattern, std::less<>> compiled_;
  std::map<UnitId, Unit> units_;
  std::map<std::string, Alias> aliases_;
  std::vector<std::pair<std::string, LogLine>> newVirtioDevices_;
  std::optional<Oops> oops_;
  std::optional<LogLine> lastBoot_;
  std::optional<LogLine> lastFirstFrame_;
};

}  // namespace npu_doctor
