#pragma once

#include <fmt/core.h>

#include <random>
#include <sstream>
#include <stdexcept>
#include <string>

// Debian has no RapidCheck for MinGW. This is as much of it as the tests use, so that the Windows
// build runs them too: seeded cases, with no shrinking.
namespace rc {

struct Discarded {};

struct Case {
  std::mt19937 random;
  std::ostringstream log;
};

inline Case& currentCase() {
  static Case current;
  return current;
}

template <typename Property>
bool check(Property property) {
  constexpr int kCases = 100;
  constexpr int kMostTries = 1000;
  int passed = 0;
  for (int seed = 0; seed < kMostTries && passed < kCases; ++seed) {
    currentCase() = {std::mt19937(seed)};
    try {
      property();
      ++passed;
    } catch (const Discarded&) {
      continue;
    } catch (const std::exception& error) {
      fmt::print("Case {} fails: {}\n{}\n", seed, error.what(), currentCase().log.str());
      return false;
    }
  }
  return passed == kCases;
}

}  // namespace rc

#define RC_FAIL(message) throw std::logic_error(message)
#define RC_ASSERT(holds) ((holds) ? void() : RC_FAIL(#holds))
#define RC_PRE(holds) ((holds) ? void() : throw rc::Discarded())
#define RC_LOG() rc::currentCase().log

namespace oz::test {

inline int anyOf(int low, int high) {
  return std::uniform_int_distribution{low, high}(rc::currentCase().random);
}

inline std::string anyBytes() {
  std::string bytes(anyOf(0, 100), '\0');
  for (char& byte : bytes) byte = static_cast<char>(anyOf(0, 255));
  return bytes;
}

inline void seedProperties() {}

}  // namespace oz::test
