// Writing Protocol Buffers, and taking fields over from another message without understanding them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "npu_doctor/rewrite/byte_chain.h"

namespace npu_doctor {

/// A string or a nested message. Throws LimitError if the message grows too large.
void addField(std::string& message, uint32_t number, std::string_view content);
void addIntegerField(std::string& message, uint32_t number, int64_t value);
void addField(ByteChain& message, uint32_t number, std::string_view content);
void addField(ByteChain& message, uint32_t number, const ByteChain& content);
/// All other fields of a message, as they are. The result borrows them from the message.
ByteChain withoutFields(std::string_view message, std::initializer_list<uint32_t> numbers);

}  // namespace npu_doctor
