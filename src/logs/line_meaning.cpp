#include "npu_doctor/logs/line_meaning.h"

#include "npu_doctor/base/pattern.h"

namespace npu_doctor {

bool isBelowErrorLevel(std::string_view line) {
  static const Pattern kError(
      R"(<[EF]>|\[ *(?i:error|fatal|critical) *\]|(\b|_)(ERROR|FATAL):|\[[EF]:|(^|\s)[EF][ /])");
  static const Pattern kLower(
      R"(<[WIDV]>|\[ *(?i:warn(ing)?|info|debug|verbose|trace) *\]|\b(WARN(ING)?|INFO|DEBUG|VERBOSE)\b|[Ww]arning:|)"
      R"(\[[WIV]:|(^|\s)([WI]\d{4} |W[ /])|^\s*[ID] )");
  // Android gives all that a program prints one level, whatever the program says.
  static const Pattern kLevelOfAndroid(
      R"(\bW[ /]System\.err|\d\d:\d\d\.\d{3} +\d+ +\d+ E\b|(^|\s)E/[\w.-]+ *\( *\d+\):)");
  const std::string own = kLevelOfAndroid.removedFrom(std::string(line));
  return kLower.foundIn(own) && !kError.foundIn(own);
}

bool saysThatSomethingFailed(std::string_view line) {
  static const Pattern kFailure(
      R"((?i)\b(fail(ed|s|ure)|invalid|unable to|cannot|can't|could not|couldn't|mismatch(ed)?|incompatible|timed out|)"
      R"(fatal)\b|(error|exception)([:!,\]]| (in|while|during|when|on|code|-?\d+\b|0x))|\berror$)");
  static const Pattern kMereFigure(
      R"((?i)\b(no|0|without) (error|fail|invalid|mismatch)\w*|(error|fail|invalid|mismatch)\w* ?[:=] ?(0\b|\d+\.\d))");
  return kFailure.foundIn(line) && kFailure.foundIn(kMereFigure.removedFrom(std::string(line)));
}

bool saysThatItGoesOn(std::string_view line) {
  static const Pattern kGoesOn(R"((?i)optional|\b(ignor|skip|continuing|retry|fall\w* ?back|using (the )?default))");
  return kGoesOn.foundIn(line);
}

std::string withoutNumbers(std::string_view message) {
  // Addresses change as well, so the letters of hexadecimal numbers go too.
  static const Pattern kNumber(R"(0x[0-9a-fA-F]+|\d+)");
  return kNumber.removedFrom(std::string(message));
}

}  // namespace npu_doctor
