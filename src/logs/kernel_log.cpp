#include "npu_doctor/logs/kernel_log.h"

#include <fmt/format.h>

#include <algorithm>

namespace npu_doctor {
namespace {

using TroubleKind = KernelTrouble::Kind;

constexpr size_t kMostReasons = 5;
constexpr size_t kMostLinesOfTrouble = 9;
constexpr size_t kMostUnits = 64;
constexpr size_t kMostAliases = 128;

/// How far apart two lines may be. The seconds count if both lines tell their time.
struct Reach {
  uint64_t seconds;
  uint64_t lines;
};
constexpr Reach kReachOfReason = {60, 40};
constexpr Reach kReachOfRepeat = {600, 200};
constexpr Reach kReachOfTrace = {30, 150};
constexpr Reach kReachOfSuspicion = {2, 3};

// These are the forms of the kernel itself, which are the same for every driver.
const Strings kBootLine = {"Booting Linux on physical CPU", R"(Linux version \d\S+ \(\S+@)"};
const Strings kOopsHeadline = {"Unable to handle kernel ",
                               "Internal error: ",
                               R"(kernel BUG at \S)",
                               "SError Interrupt on CPU",
                               "BUG: (kernel NULL pointer|unable to handle)",
                               "general protection fault[:,]"};
// The frames below an interrupt's entry are those of whatever happened to be running.
const Strings kEndOfTrace = {R"(---\[ end trace)", R"(\[ cut here \])", R"(WARNING: CPU: \d)", "</IRQ>",
                             R"(\bel1h?_(64_)?irq\w*\+0x)"};
// A frame with a question mark is only a stale address on the stack.
const Strings kStackFrame = {R"((?P<stale>\? )?(?P<function>[\w.]+)\+0x[0-9a-f]+/0x[0-9a-f]+( \[(?P<module>\w+))?)"};
const Strings kProcessorLine = {R"(\b(?P<alias>remoteproc\d+): )"};
const Strings kProcessorName = {R"(: (?P<name>\S+) is available)",
                                R"(: (powering up|attaching to|crash detected in|can't start rproc) (?P<name>[^\s:]+))",
                                R"(remote processor (?P<name>[^\s:]+)( is now (?P<up>up|attached)|$))"};
const Strings kNewVirtioDevice = {R"(: registered (?P<alias>virtio\d+))"};
const Strings kVirtioLine = {R"(\s(?P<alias>virtio\d+)(\.\S+)?: )"};

std::string captureIn(const Pattern::Match& match, const std::string& group) {
  const auto found = match.captures.find(group);
  return found == match.captures.end() ? "" : found->second;
}

size_t offsetIn(std::string_view text, const Pattern::Match& match) {
  return static_cast<size_t>(match.text.data() - text.data());
}

/// The seconds since the boot as dmesg prints them, or else since midnight as a journal does.
std::optional<uint64_t> secondsOf(const LogLine& line) {
  static const Pattern kUptime(R"(\[ *(?P<s>\d+)\.\d+\])");
  static const Pattern kClock(R"((?:^|[ T\[])(?P<h>\d\d):(?P<m>\d\d):(?P<s>\d\d))");
  std::optional<Pattern::Match> time = kUptime.search(line.text);
  if (!time) time = kClock.search(line.text);
  if (!time) return std::nullopt;
  const auto part = [&](const char* group) { return parseNumber(captureIn(*time, group), 10).value_or(0); };
  return (part("h") * 60 + part("m")) * 60 + part("s");
}

bool isWithin(Reach reach, const LogLine& earlier, const LogLine& later) {
  const std::optional<uint64_t> from = secondsOf(earlier);
  const std::optional<uint64_t> to = secondsOf(later);
  if (!from || !to) return later.number - earlier.number <= reach.lines;
  return std::max(*from, *to) - std::min(*from, *to) <= reach.seconds;
}

std::string wordsOf(std::string_view message) {
  static const Pattern kSpeaker(R"(^\s*(\S+ )?\S+: (\[drm\S*\] )?(\*ERROR\* )?([A-Z]+: )?)");
  return join(split(kSpeaker.removedFrom(std::string(message))), " ");
}

void addComplaint(std::vector<KernelLine>& complaints, const KernelLine& line) {
  std::erase_if(complaints, [&](const KernelLine& earlier) { return earlier.words == line.words; });
  if (complaints.size() == kMostReasons) complaints.erase(complaints.begin());
  complaints.push_back(line);
}

void addLineTo(KernelTrouble& trouble, const KernelLine& line) {
  if (trouble.lines.size() == kMostLinesOfTrouble) trouble.lines.pop_back();
  trouble.lines.push_back(line);
}

/// Whether a new failure only adds to a trouble that is still there.
bool continuesTrouble(const KernelTrouble& trouble, TroubleKind next, const LogLine& line) {
  if (trouble.recovered || trouble.kind == TroubleKind::Deferred) return false;
  if (trouble.kind == TroubleKind::Crashed || trouble.kind == TroubleKind::Oops) return true;
  const LogLine& last = trouble.lines.back().line;
  if (trouble.kind != TroubleKind::TimedOut) return isWithin(kReachOfReason, last, line);
  return next == TroubleKind::TimedOut && (trouble.repeated || isWithin(kReachOfRepeat, last, line));
}

}  // namespace

KernelLogReader::KernelLogReader(std::vector<KernelDriver> drivers) : drivers_(std::move(drivers)) {
  for (KernelDriver& driver : drivers_) {
    // A device's name starts the lines about it and about the devices below it. Within a path it does not count.
    for (const std::string& device : driver.devices)
      driver.lines.push_back(fmt::format(R"((?:^|\s)(?:probe of )?(?P<device>{})(?::|\sfailed with))", device));
    for (std::string& name : driver.processors) name = fmt::format("^(?:{})$", name);
  }
}

Strings KernelLogReader::wantedLines() const {
  if (drivers_.empty()) return {};
  Strings wanted;
  for (const Strings* forms :
       {&kBootLine, &kOopsHeadline, &kEndOfTrace, &kStackFrame, &kProcessorLine, &kNewVirtioDevice, &kVirtioLine})
    append(wanted, *forms);
  for (const KernelDriver& driver : drivers_) append(wanted, driver.lines);
  return wanted;
}

/// The match of the first expression that has one. Most logs need few of them, so each is compiled on its first use.
std::optional<Pattern::Match> KernelLogReader::search(const Strings& expressions, std::string_view text) {
  for (const std::string& expression : expressions) {
    const Pattern& pattern = compiled_.try_emplace(expression, expression).first->second;
    if (pattern.foundIn(text)) return pattern.search(text);
  }
  return std::nullopt;
}

void KernelLogReader::read(const LogLine& line) {
  if (search(kBootLine, line.text)) {
    units_.clear();
    aliases_.clear();
    newVirtioDevices_.clear();
    oops_.reset();
    lastBoot_ = line;
  } else if (!readOops(line)) {
    if (const std::optional<Owner> owner = ownerOf(line)) judge(*owner, line);
  }
}

/// True if the line is a part of an oops or of another trace.
bool KernelLogReader::readOops(const LogLine& line) {
  if (oops_ && !isWithin(kReachOfTrace, oops_->headline.line, line)) endOops();
  if (const std::optional<Pattern::Match> headline = search(kOopsHeadline, line.text)) {
    // One oops has several such lines before its trace.
    if (oops_ && !oops_->hasTrace) return true;
    oops_ = Oops{{line, line.text.substr(offsetIn(line.text, *headline))}};
    for (const auto& [id, unit] : units_) {
      const bool hasComplained = !unit.complaints.empty() || (unit.trouble && !unit.trouble->recovered);
      if (hasComplained && unit.lastLine && isWithin(kReachOfSuspicion, *unit.lastLine, line)) oops_->suspect = id;
    }
    return true;
  }
  if (search(kEndOfTrace, line.text)) {
    endOops();
    return true;
  }
  const std::optional<Pattern::Match> frame = search(kStackFrame, line.text);
  if (frame && oops_ && captureIn(*frame, "stale").empty()) readFrame(line, *frame);
  return frame.has_value();
}

void KernelLogReader::readFrame(const LogLine& line, const Pattern::Match& frame) {
  if (!oops_) return;
  if (!std::exchange(oops_->hasTrace, true)) lastFirstFrame_ = line;
  const std::string function = captureIn(frame, "function");
  const std::string symbol = fmt::format("{} [{}]", function, captureIn(frame, "module"));
  for (size_t driver = 0; driver < drivers_.size(); ++driver) {
    Unit* unit = search(drivers_[driver].symbols, symbol) ? unitOf({driver, ""}) : nullptr;
    if (unit == nullptr) continue;
    addFailure(*unit, {.driver = driver, .kind = TroubleKind::Oops, .function = function}, oops_->headline);
    if (unit->trouble) addLineTo(*unit->trouble, {line, function});
    oops_.reset();
    return;
  }
}

/// A trace tells whose an oops is. Only where the log lacks it does the driver that had just complained count.
void KernelLogReader::endOops() {
  const std::optional<Oops> ended = std::exchange(oops_, std::nullopt);
  if (!ended || ended->hasTrace || !ended->suspect) return;
  addFailure(units_.at(*ended->suspect), {.driver = ended->suspect->first, .kind = TroubleKind::Oops}, ended->headline);
}

std::optional<KernelLogReader::Owner> KernelLogReader::namedOwner(std::string_view text) {
  for (size_t driver = 0; driver < drivers_.size(); ++driver) {
    if (const std::optional<Pattern::Match> match = search(drivers_[driver].lines, text))
      return Owner{driver, captureIn(*match, "device"), offsetIn(text, *match)};
  }
  return std::nullopt;
}

std::optional<KernelLogReader::Owner> KernelLogReader::ownerOfProcessor(const std::string& name) {
  for (size_t driver = 0; driver < drivers_.size(); ++driver) {
    if (search(drivers_[driver].processors, name)) return Owner{driver, name};
  }
  return std::nullopt;
}

std::optional<KernelLogReader::Owner> KernelLogReader::ownerOf(const LogLine& line) {
  if (const std::optional<Pattern::Match> added = search(kNewVirtioDevice, line.text)) {
    if (newVirtioDevices_.size() < kMostAliases) newVirtioDevices_.emplace_back(captureIn(*added, "alias"), line);
    return std::nullopt;
  }
  std::optional<Owner> named = namedOwner(line.text);
  std::optional<Pattern::Match> numbered = search(kProcessorLine, line.text);
  if (!numbered) numbered = search(kVirtioLine, line.text);
  if (!numbered) return named;

  const std::string alias = captureIn(*numbered, "alias");
  const std::optional<Pattern::Match> naming = search(kProcessorName, line.text);
  const std::optional<Owner> processor = naming ? ownerOfProcessor(captureIn(*naming, "name")) : named;
  // A processor that runs any firmware is the accelerator's from the line that names its firmware to its next start.
  if (processor || (naming && hasText(line.text, "powering up"))) setAlias(alias, {processor, line});
  std::optional<Owner> owner = aliases_.contains(alias) ? aliases_.at(alias).owner : std::nullopt;
  if (naming && !captureIn(*naming, "up").empty()) noteVirtioDevice(line, owner);
  if (owner) owner->start = offsetIn(line.text, *numbered);
  return owner;
}

/// A processor's rpmsg bus is registered just before it is up. If several start at once, nothing tells them apart.
void KernelLogReader::noteVirtioDevice(const LogLine& line, const std::optional<Owner>& processor) {
  const auto added = std::exchange(newVirtioDevices_, {});
  for (const auto& [name, registered] : added) {
    const bool isCertain = added.size() == 1 && isWithin(kReachOfReason, registered, line);
    setAlias(name, {isCertain ? processor : std::nullopt, registered});
  }
}

void KernelLogReader::setAlias(const std::string& name, Alias alias) {
  if (aliases_.size() < kMostAliases || aliases_.contains(name)) aliases_.insert_or_assign(name, std::move(alias));
}

/// Null if the log names more devices than any board has.
KernelLogReader::Unit* KernelLogReader::unitOf(const Owner& owner) {
  const UnitId id(owner.driver, drivers_[owner.driver].several ? owner.device : "");
  return units_.size() < kMostUnits || units_.contains(id) ? &units_[id] : nullptr;
}

void KernelLogReader::judge(const Owner& owner, const LogLine& line) {
  const KernelDriver& driver = drivers_[owner.driver];
  const std::string_view message = std::string_view(line.text).substr(owner.start);
  Unit* unit = unitOf(owner);
  if (unit == nullptr || search(driver.ignored, message)) return;
  const KernelLine said{line, wordsOf(message)};
  unit->lastLine = line;
  if (search(driver.started, message)) {
    *unit = {.trouble = unit->trouble, .lastStart = line};
    return recover(owner, said);
  }
  if (search(driver.starting, message)) return recover(owner, said);
  for (const auto& [kind, forms] :
       {std::pair(TroubleKind::Deferred, &driver.deferred), std::pair(TroubleKind::ProbeFailed, &driver.probeFailed),
        std::pair(TroubleKind::StartFailed, &driver.startFailed), std::pair(TroubleKind::Crashed, &driver.crashed),
        std::pair(TroubleKind::TimedOut, &driver.timedOut)}) {
    if (search(*forms, message))
      return addFailure(*unit, {.driver = owner.driver, .kind = kind, .device = owner.device}, said);
  }
  if (search(driver.complaint, message)) addComplaint(unit->complaints, said);
}

/// An oops names no device, so the start of any of the driver's devices ends it.
void KernelLogReader::recover(const Owner& owner, const KernelLine& line) {
  for (auto& [id, unit] : units_) {
    const bool isConcerned = id.first == owner.driver && (id.second.empty() || id.second == owner.device);
    if (!isConcerned || !unit.trouble || unit.trouble->recovered) continue;
    unit.trouble->recovered = true;
    addLineTo(*unit.trouble, line);
  }
}

void KernelLogReader::addFailure(Unit& unit, KernelTrouble failure, const KernelLine& line) {
  const std::vector<KernelLine> complaints = std::exchange(unit.complaints, {});
  if (unit.trouble && continuesTrouble(*unit.trouble, failure.kind, line.line)) {
    unit.trouble->repeated = true;
    if (unit.trouble->device.empty()) unit.trouble->device = failure.device;
    return addLineTo(*unit.trouble, line);
  }
  std::vector<KernelLine> reasons;
  // A time-out is often the reason for which a start then fails.
  if (unit.trouble && !unit.trouble->recovered && unit.trouble->kind == TroubleKind::TimedOut) {
    for (const KernelLine& earlier : unit.trouble->lines) addComplaint(reasons, earlier);
  }
  for (const KernelLine& complaint : complaints) addComplaint(reasons, complaint);
  std::erase_if(reasons, [&](const KernelLine& reason) {
    return reason.line.number > line.line.number || !isWithin(kReachOfReason, reason.line, line.line);
  });
  failure.reasons = reasons.size();
  failure.lines = std::move(reasons);
  failure.lines.push_back(line);
  unit.trouble = std::move(failure);
}

KernelHistory KernelLogReader::finish() {
  endOops();
  KernelHistory history;
  for (const auto& [id, unit] : units_) {
    if (unit.trouble) history.troubles.push_back(*unit.trouble);
    for (const std::optional<LogLine>* line : {&unit.lastLine, &unit.lastStart}) {
      if (*line) history.linesToKeep.push_back(**line);
    }
  }
  for (const KernelTrouble& trouble : history.troubles) {
    for (const KernelLine& said : trouble.lines) history.linesToKeep.push_back(said.line);
  }
  for (const auto& [name, alias] : aliases_) history.linesToKeep.push_back(alias.line);
  if (lastBoot_) history.linesToKeep.push_back(*lastBoot_);
  if (lastFirstFrame_) history.linesToKeep.push_back(*lastFirstFrame_);
  std::ranges::sort(history.troubles, {}, [](const KernelTrouble& one) { return one.lines.front().line.number; });
  return history;
}

}  // namespace npu_doctor
