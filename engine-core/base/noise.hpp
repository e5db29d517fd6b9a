#pragma once

#include <cstdint>

namespace oz {

// The same bits on every platform, which <random>'s distributions do not promise.
constexpr std::uint32_t hashed(std::uint32_t value) {
  value = (value ^ (value >> 16U)) * 0x7FEB352DU + 0x9E3779B9U;
  value = (value ^ (value >> 15U)) * 0x846CA68BU;
  return value ^ (value >> 16U);
}

// From 0 to just under 1.
constexpr float hashedFraction(std::uint32_t a, std::uint32_t b = 0, std::uint32_t c = 0) {
  return static_cast<float>(hashed(a + hashed(b + hashed(c))) >> 8U) / 16'777'216.0F;
}

}  // namespace oz
