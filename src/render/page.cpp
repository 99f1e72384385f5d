#include "npu_doctor/render/page.h"

#include <fmt/format.h>

#include "npu_doctor/base/pattern.h"
#include "npu_doctor/render/outline.h"

namespace npu_doctor {

std::string shortened(const std::string& text, size_t width) {
  const std::string mark = "...";
  if (text.size() <= width) return text;
  const size_t room = width - std::min(width, mark.size());
  size_t end = text.rfind(' ', room);
  if (end == std::string::npos || end < room / 2) end = room;
  // A character of UTF-8 may have several bytes, which stay together.
  while (end > 0 && (static_cast<uint8_t>(text[end]) & 0xc0U) == 0x80) --end;
  return text.substr(0, end) + mark;
}

std::string asciiOnly(const std::string& text) {
  std::string result;
  for (const char byte : printable(text))
    result +=
        static_cast<uint8_t>(byte) < 0x80 ? std::string(1, byte) : fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
  return result;
}

void Page::prose(const std::string& lead, const std::string& text, Ink leadInk) {
  text_ += colour_ && leadInk != Ink::Plain ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(leadInk), lead) : lead;
  size_t column = lead.size();
  for (const std::string& word : split(asciiOnly(text), " ")) {
    if (column > lead.size()) {
      const bool wraps = column + 1 + word.size() > kWidth;
      text_ += wraps ? "\n" + std::string(lead.size(), ' ') : " ";
      column = wraps ? lead.size() : column + 1;
    }
    text_ += word;
    column += word.size();
  }
  text_ += "\n";
}

void Page::oneLine(const std::string& lead, const std::string& text, Ink leadInk) {
  prose(lead, shortened(asciiOnly(text), kWidth - lead.size()), leadInk);
}

size_t Page::rows() const {
  size_t rows = 0;
  for (const std::string& line : splitKeepingEmpty(colour_ ? withoutColour(text_) : text_, '\n'))
    rows += std::max<size_t>(1, (line.size() + kWidth - 1) / kWidth);
  return rows - 1;
}

void Page::list(const std::string& heading, const std::vector<NotChecked>& all) {
  prose(heading, "", Ink::Bold);
  for (const NotChecked& gap : all) prose("  - ", gapInWords(gap));
}

void Page::gaps(const std::string& heading, const std::vector<NotChecked>& all) {
  if (all.empty()) return;
  blankLine();
  list(heading, all);
}

void Page::command(const std::string& lead, const std::string& text) { text_ += lead + asciiOnly(text) + "\n"; }

std::string labelColumn(const std::string& label) { return fmt::format("  {:<16}", label); }

}  // namespace npu_doctor
