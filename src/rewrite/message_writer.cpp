#include "message_writer.h"

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "npu_doctor/base/text.h"
#include "size_limit.h"

namespace npu_doctor {

void addField(std::string& message, uint32_t number, std::string_view content) {
  checkModelSize(uint64_t{message.size()} + content.size());
  protozero::pbf_writer(message).add_bytes(number, content.data(), content.size());
}

void addIntegerField(std::string& message, uint32_t number, int64_t value) {
  protozero::pbf_writer(message).add_int64(number, value);
}

std::string withoutFields(std::string_view message, std::initializer_list<uint32_t> numbers) {
  std::string kept;
  size_t start = 0;
  for (protozero::pbf_reader reader(message.data(), message.size()); reader.next();) {
    const bool keep = !contains(numbers, reader.tag());
    reader.skip();
    const size_t end = message.size() - reader.length();
    if (keep) kept += message.substr(start, end - start);
    start = end;
  }
  return kept;
}

}  // namespace npu_doctor
