#pragma once

#include <cstdint>
#include <string_view>

namespace oz {

// An unsigned number of up to 8 bytes, the lowest first. They must all lie inside `bytes`.
constexpr std::uint64_t littleEndianAt(std::string_view bytes, std::size_t at, std::size_t count) {
  std::uint64_t value = 0;
  for (std::size_t index = 0; index < count; ++index) {
    value |= std::uint64_t{static_cast<std::uint8_t>(bytes[at + index])} << (8 * index);
  }
  return value;
}

}  // namespace oz
