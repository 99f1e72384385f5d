#include <gtest/gtest.h>

#include "npu_doctor/logs/scanner.h"
#include "npu_doctor/observe/conversion_summary.h"

namespace npu_doctor {
namespace {

std::vector<ListEntry> entriesListedIn(const std::string& text, const std::string& match, const std::string& details) {
  const LogPattern pattern{.match = match, .within = 2, .lists = true, .details = details};
  LogScanner scanner("log", {&pattern});
  scanner.feed(text);
  return scanner.finish().matches.at(0).entries;
}

}  // namespace

TEST(Listings, EachMatchGetsTheDetailsBelowIt) {
  const std::vector<ListEntry> entries =
      entriesListedIn("no A\nno B\nas big\nno C\nx\ny\nas late\n", R"(no (?P<operator>\w))", R"(as (?P<reason>\w+))");
  ASSERT_EQ(entries.size(), 3U);
  EXPECT_FALSE(entries[0].captures.has("reason"));
  EXPECT_EQ(entries[1].captures.text("reason"), "big");
  EXPECT_EQ(entries[1].lines.at(1).source, "log:3");
  EXPECT_FALSE(entries[2].captures.has("reason"));
}

TEST(Listings, ATableEndsWhereItsRowsDo) {
  const std::vector<ListEntry> entries =
      entriesListedIn("row Z\nheading\n---\nrow A\nrow B\n---\ndone\nrow C\n", "heading", R"(row (?P<operator>\w))");
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_EQ(entries[1].captures.text("operator"), "B");
  EXPECT_EQ(entries[1].heading.value_or(LogLine()).source, "log:2");
}

TEST(Listings, ManyOfOneOperatorLeaveRoomForAnother) {
  std::string text;
  for (int line = 0; line < 1000; ++line) text += "no common\n";
  text += "no rare\n";
  for (int line = 0; line < 1000; ++line) text += "no type" + std::to_string(line) + "\n";
  const std::vector<ListEntry> entries = entriesListedIn(text, R"(no (?P<operator>\w+))", "");
  EXPECT_EQ(entries.size(), 240U);
  EXPECT_EQ(entries.at(6).captures.text("operator"), "rare");
}

TEST(Conversion, OperatorsAreGroupedByReason) {
  const ConversionSummary summary = summariseConversion({{"QUANTIZE", "float", RefusalKind::Edge},
                                                         {"GELU", "none", RefusalKind::Type},
                                                         {"PACK", "open", RefusalKind::DynamicShape},
                                                         {"Pack", "open", RefusalKind::DynamicShape},
                                                         {"SLICE", "open", RefusalKind::DynamicShape},
                                                         {"ADD", "behind", RefusalKind::Stranded}},
                                                        {});
  EXPECT_EQ(summary.kind, RefusalKind::DynamicShape);
  EXPECT_EQ(summary.blamed, (Strings{"PACK", "SLICE"}));
  EXPECT_EQ(summary.others, Strings{"GELU"});
  EXPECT_EQ(summary.stranded, Strings{"ADD"});
  ASSERT_EQ(summary.groups.size(), 2U);
  EXPECT_EQ(summary.groups[0].first, 2U);
}

TEST(Conversion, TheTotalsTellWhetherARefusalMatters) {
  using enum ConversionOutcome;
  const RefusedOperator tile{"Tile", "", RefusalKind::Type};
  const RefusedOperator edge{"QUANTIZE", "", RefusalKind::Edge};
  EXPECT_EQ(summariseConversion({tile}, {}).outcome, OnCpu);
  EXPECT_EQ(summariseConversion({tile}, {95, 5, 1}).outcome, Harmless);
  EXPECT_EQ(summariseConversion({tile}, {95, 5, 2}).outcome, OnCpu);
  EXPECT_EQ(summariseConversion({tile}, {60, 40, 1}).outcome, OnCpu);
  EXPECT_EQ(summariseConversion({tile, {"Add", "", RefusalKind::Stranded}}, {95, 5, 1}).outcome, OnCpu);
  EXPECT_EQ(summariseConversion({edge}, {}).outcome, Harmless);
  EXPECT_EQ(summariseConversion({edge}, {.onNpu = 0}).outcome, NothingOnNpu);
}

TEST(Conversion, OnlyWhatStoppedItIsBlamed) {
  const ConversionSummary summary =
      summariseConversion({{"Shape", "", RefusalKind::DynamicShape}, {"Erf", "", RefusalKind::Type, true}}, {95, 5, 1});
  EXPECT_EQ(summary.outcome, ConversionOutcome::Stopped);
  EXPECT_EQ(summary.blamed, Strings{"Erf"});
}

TEST(Conversion, ALimitAdvisesOnlyIfItsWordsAreTheConverters) {
  OperatorTable table;
  table.operators = {{.types = {"Sub"}}, {.types = {"Sub"}, .answer = OperatorTable::Answer::Cpu, .fix = "upgrade"}};
  table.limits = {{.types = {"Sub"}, .why = "the constant must be a vector", .fix = "negate"},
                  {.types = {"Sub"}, .why = "one of the inputs must be a constant", .fix = "add"}};
  EXPECT_EQ(adviceOfTable(table, {"SUB", "no input is constant"}), "add");
  EXPECT_EQ(adviceOfTable(table, {"Sub", "the rank must be 4"}), "");
  EXPECT_EQ(adviceOfTable(table, {"Sub", "", RefusalKind::Type}), "upgrade");
  EXPECT_EQ(adviceOfTable(table, {"Div", "no input is constant"}), "");
}

}  // namespace npu_doctor
