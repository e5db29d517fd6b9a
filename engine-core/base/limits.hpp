#pragma once

#include <cstddef>

// What we refuse, or keep out of the geometry, so that no input can exhaust time or memory.
namespace oz::limits {

inline constexpr std::size_t kFileBytes = std::size_t{64} << 20U;
inline constexpr std::size_t kLineBytes = std::size_t{64} << 10U;
inline constexpr std::size_t kStatements = 250'000;
inline constexpr std::size_t kLines = 1'000'000;
inline constexpr int kImageSide = 16'384;
inline constexpr float kCoordinate = 1'000'000;
inline constexpr int kSlices = 1024;

}  // namespace oz::limits
