#include "npu_doctor/logs/scanner.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "npu_doctor/base/error.h"

namespace npu_doctor {

namespace {

LogPattern matching(const std::string& expression) { return {expression}; }

std::vector<LogMatch> scan(const LogPattern& signature, std::string_view text, size_t pieceSize = SIZE_MAX) {
  LogScanner scanner("log", {&signature});
  for (; !text.empty(); text.remove_prefix(std::min(pieceSize, text.size()))) scanner.feed(text.substr(0, pieceSize));
  return scanner.finish().matches;
}

}  // namespace

TEST(Scanner, TheFirstMatchCountsHoweverTheStreamIsCut) {
  const LogPattern signature = matching(R"(lost (?P<name>\w+)$)");
  for (const size_t size : {1, 3, 7, 100}) {
    const LogMatch hit = scan(signature, "one\n\nlost alpha\r\nlost beta\n", size).at(0);
    EXPECT_EQ(hit.line.source, "log:3");
    EXPECT_EQ(hit.captures.text("name"), "alpha");
  }
}

TEST(Scanner, AMatchAcrossTheWindowsOfALongLineIsFound) {
  const LogPattern signature = matching("needle here");
  for (size_t before = 65520; before < 65545; ++before)
    EXPECT_EQ(scan(signature, std::string(before, '.') + "needle here" + std::string(70000, '.')).size(), 1U);
}

TEST(Scanner, ACarriageReturnEndsAMessageAndANoBreakSpaceIsASpace) {
  const LogMatch hit = scan(matching(R"(^lost (?P<name>\w+)$)"), "one\n10%\r20%\rlost\u00a0alpha\rnext\n").at(0);
  EXPECT_EQ(hit.line.source, "log:2");
  EXPECT_EQ(hit.line.text, "lost alpha");
}

TEST(Scanner, AFollowerMustComeSoon) {
  LogPattern signature = matching("first");
  signature.followedBy = "second";
  signature.within = 2;
  EXPECT_EQ(scan(signature, "first\nx\n\n\nsecond\n").size(), 1U);
  EXPECT_EQ(scan(signature, "first\nx\ny\nsecond\n").size(), 0U);
}

TEST(Scanner, ALaterLineCanTakeAMatchBack) {
  LogPattern signature = matching("retry");
  signature.unlessFollowedBy = "bound";
  EXPECT_EQ(scan(signature, "retry\nbound\n").size(), 0U);
  EXPECT_EQ(scan(signature, "retry\nbound\nretry\n").at(0).line.source, "log:3");
}

TEST(Scanner, AFollowerMayBeOnTheSameLineOrInALaterBatch) {
  LogPattern signature = matching("first");
  signature.followedBy = "second";
  signature.within = 100000;
  EXPECT_EQ(scan(signature, "first and second\n").size(), 1U);
  std::string log = "second\nfirst\n";
  for (int line = 0; line < 20000; ++line) log += "filling\n";
  EXPECT_EQ(scan(signature, log + "second\n").at(0).follower->number, 20003U);
}

TEST(Scanner, AnErrorWordInsideAnotherWordIsNone) {
  const auto looksLikeAnError = [](std::string_view line) {
    LogScanner scanner("log", {});
    scanner.feed(line);
    return !scanner.finish().errorLines.empty();
  };
  for (const char* line :
       {"using the default", "DEFAULT", "failsafe mode", "failover is on", "cc -Werror -fexceptions"})
    EXPECT_FALSE(looksLikeAnError(line)) << line;
  for (const char* line : {"Fault at 0", "segfault at 0", "PageFault", "mmu_fault", "dlerror: x", "RuntimeError",
                           "FailedPrecondition", "open failed", "VX_FAILURE", "std::exception"})
    EXPECT_TRUE(looksLikeAnError(line)) << line;
}

TEST(Scanner, LinesThatWereCutAndThenGivenAPrefixAreJoined) {
  const LogPattern signature = matching("lost alpha");
  const std::string log = std::string(74, 'a') + " lost \nalpha\n" + std::string(80, 'b') + "\nend\n";
  for (const char* prefix : {"", "> ", "03-04 10:11:12.345  812  830 I app: "}) {
    std::string prefixed;
    for (const std::string& line : lines(log)) prefixed += prefix + line + "\n";
    EXPECT_EQ(scan(signature, prefixed).size(), 1U) << prefix;
  }
}

TEST(Scanner, APrefixThatMakesALineEightyLongDoesNotJoinIt) {
  const std::string log = "E/tflite ( 812): " + std::string(58, 'a') + " lost\nI/tflite ( 812): next\n";
  EXPECT_EQ(scan(matching("lost$"), log).size(), 1U);
}

TEST(ErrorRecords, ALoneErrorLetterIsFoundAtAnyPlaceOfThePrefix) {
  for (size_t before = 0; before < 98; ++before) {
    for (const size_t after : {0, 1, 15, 16, 40}) {
      const auto line = [&](const char* middle) { return std::string(before, ' ') + middle + std::string(after, 'x'); };
      EXPECT_TRUE(ErrorRecords::hasErrorLetter(line("E ")) && ErrorRecords::hasErrorLetter(line("F]"))) << before;
      EXPECT_FALSE(ErrorRecords::hasErrorLetter(line("INFO ")) || ErrorRecords::hasErrorLetter(line("DONE ")))
          << before;
    }
  }
}

TEST(Scanner, TwentyThousandPatternsAreToldApart) {
  std::vector<LogPattern> patterns(20000);
  std::vector<const LogPattern*> all(patterns.size());
  for (size_t index = 0; index < patterns.size(); ++index) {
    patterns[index].match = fmt::format(R"(acme: (?P<core>\w+) gave error {}\b)", index);
    all[index] = &patterns[index];
  }
  LogScanner scanner("log", all);
  scanner.feed("acme: all is well\nacme: c7 gave error 19999\n");
  const std::vector<LogMatch> matches = scanner.finish().matches;
  ASSERT_EQ(matches.size(), 1U);
  EXPECT_EQ(matches.front().pattern, 19999U);
}

TEST(RequiredText, OnlyWhatEveryMatchHoldsIsRequired) {
  const std::map<std::string, RequiredText> cases = {{R"(Lost (?P<name>\w+)\.so)", {{"lost "}, {".so"}}},
                                                     {"colou?r (red|green)x*", {{"r red", "r green"}, {"colo"}}},
                                                     {"[EF]/[Tt]ag", {{"e/tag", "f/tag"}}},
                                                     {R"((\w+(Error|Fault)): .)", {{"error: ", "fault: "}}},
                                                     {"(maybe )?sure+ly{0,2}", {{"sure"}}},
                                                     {"some|", {}},
                                                     {R"([a\]|b]tail)", {{"tail"}}},
                                                     {R"(\x41BCD)", {}}};
  for (const auto& [expression, required] : cases) EXPECT_EQ(requiredText(expression), required) << expression;
}

TEST(PatternSet, ShortTextsAreFoundAtEveryPlace) {
  const Strings texts = {"qnn", "cdsp", "error", "failed"};
  PatternSet set({"qnn.*!", "cdsp.*!", "error.*!", "failed.*!", "qnn", "cdsp", "error", "failed"});
  IndexedText text;
  for (size_t index = 0; index < texts.size(); ++index) {
    for (const char* before : {"", "X", "\xe2\x80", " 1 "}) {
      for (const char* after : {"", "Y", "\t "}) {
        const std::string line = before + texts[index] + after;
        text.assign(line);
        set.narrowTo(text);
        EXPECT_EQ(set.foundIn(line), std::vector{index + texts.size()});
      }
    }
  }
}

TEST(PatternSet, ItFindsExactlyWhatEachExpressionFindsAlone) {
  const Strings parts = {"ab", "bab", "abab", "Baba", "b",   "(",    "(",      ")",    ")",     "|",
                         "?",  "*",   "+",    "{0}",  "{2}", "{,1}", "(?i)",   "(?i:", "[a|)]", "[[:alpha:]]",
                         ".",  "\\.", "\\b",  "\\w",  "^",   "[aB]", "(a|bb)", "(.ab)"};
  std::mt19937 random(1);
  Strings expressions;
  std::vector<Pattern> alone;
  while (expressions.size() < 1000) {
    std::string expression;
    for (size_t count = 1 + random() % 7; count > 0; --count) expression += parts[random() % parts.size()];
    try {
      alone.emplace_back(expression);
      expressions.push_back(expression);
    } catch (const FormatError&) {
      continue;
    }
  }
  PatternSet set(expressions);
  IndexedText text;
  for (int round = 0; round < 30; ++round) {
    std::array<std::string, 4> some;
    for (std::string& line : some) {
      for (size_t count = random() % 6; count > 0; --count)
        line += Strings{"ab", "AB", "Baba", "a", "b", "."}[random() % 6];
    }
    const std::string whole = join(Strings(some.begin(), some.end()), "\n");
    text.assign(whole);
    set.narrowTo(text);
    // The lines of the indexed text are asked about in order and out of it, and so is a copy of each.
    for (const size_t at : {0, 1, 3, 2, 0}) {
      const std::string_view line = std::string_view(whole).substr(whole.find(some[at]), some[at].size());
      const std::vector<size_t> found = set.foundIn(line);
      ASSERT_EQ(set.foundIn(some[at]), found) << line;
      for (size_t index = 0; index < alone.size(); ++index)
        ASSERT_EQ(contains(found, index), alone[index].foundIn(line)) << expressions[index] << " in " << line;
    }
  }
}

}  // namespace npu_doctor
