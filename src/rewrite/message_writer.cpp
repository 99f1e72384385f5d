#include "message_writer.h"

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "npu_doctor/base/text.h"
#include "size_limit.h"

namespace npu_doctor {
namespace {

/// Adds what stands before a field's content.
void startField(ByteChain& message, uint32_t number, uint64_t size) {
  checkModelSize(message.size() + size);
  std::string start;
  const auto kind = static_cast<uint32_t>(protozero::pbf_wire_type::length_delimited);
  protozero::add_varint_to_buffer(&start, number << 3U | kind);
  protozero::add_varint_to_buffer(&start, size);
  message.copy(start);
}

}  // namespace

void addField(std::string& message, uint32_t number, std::string_view content) {
  checkModelSize(uint64_t{message.size()} + content.size());
  protozero::pbf_writer(message).add_bytes(number, content.data(), content.size());
}

void addIntegerField(std::string& message, uint32_t number, int64_t value) {
  protozero::pbf_writer(message).add_int64(number, value);
}

void addField(ByteChain& message, uint32_t number, std::string_view content) {
  startField(message, number, content.size());
  message.copy(content);
}

void addField(ByteChain& message, uint32_t number, const ByteChain& content) {
  startField(message, number, content.size());
  message.append(content);
}

ByteChain withoutFields(std::string_view message, std::initializer_list<uint32_t> numbers) {
  ByteChain kept;
  size_t start = 0;
  for (protozero::pbf_reader reader(message.data(), message.size()); reader.next();) {
    const bool keep = !contains(numbers, reader.tag());
    reader.skip();
    const size_t end = message.size() - reader.length();
    if (keep) kept.borrow(message.substr(start, end - start));
    start = end;
  }
  return kept;
}

}  // namespace npu_doctor
