#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace npu_doctor {

/// The value of a 16-bit float with these bits.
inline double fromHalf(uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10U & 31U);
  if (exponent == 31) return NAN;
  const uint64_t digits = (bits & 1023U) + (exponent == 0 ? 0 : 1024);
  const double size = std::ldexp(static_cast<double>(digits), std::max(exponent, 1) - 25);
  return (bits & 0x8000U) != 0 ? -size : size;
}

}  // namespace npu_doctor
