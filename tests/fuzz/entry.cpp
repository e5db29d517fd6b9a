#include <cstdint>

#include "fuzz/targets/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  oz::fuzz::OZ_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
