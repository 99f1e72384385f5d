#pragma once

#include <string>
#include <string_view>

namespace npu_doctor {

/// Where a secret goes on after the line that announces it.
enum class Sequel {
  None,
  IndentedLines,  ///< A block of YAML, or a list that is printed over several lines.
  NextLine,       ///< The line ends in a backslash.
  ValueField,     ///< "name: DB_PASSWORD" is followed by "value: ...".
  TripleQuotes,
  KeyBlock
};

struct RedactedLine {
  std::string text;
  Sequel sequel = Sequel::None;
};

/// Removes what follows a label up to the end of the line, or of the field where the syntax leaves no doubt.
RedactedLine withoutLabelledValues(std::string_view line);

}  // namespace npu_doctor
