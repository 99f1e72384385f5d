// What any line of a log says about itself, whichever program printed it.
#pragma once

#include <string>
#include <string_view>

namespace npu_doctor {

/// Whether a line presents itself as less than an error: its level is a warning or lower, and it passes on no error of
/// another part.
bool isBelowErrorLevel(std::string_view line);

/// Whether a line says in words that something failed. A count of no errors does not, and neither does a measured one.
bool saysThatSomethingFailed(std::string_view line);

/// Whether a line says that the program goes on in spite of what it reports.
bool saysThatItGoesOn(std::string_view line);

/// A message without its numbers, by which it is known again on the next frame.
std::string withoutNumbers(std::string_view message);

}  // namespace npu_doctor
