#pragma once

#include <rapidcheck.h>

#include <cstdlib>
#include <initializer_list>
#include <string>

namespace oz::test {

// RapidCheck's ranges grow with the size of the case; these must not.
inline int anyOf(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

inline std::string anyBytes() {
  return *rc::gen::container<std::string>(rc::gen::arbitrary<char>());
}

// Seeded, unless the caller has set RC_PARAMS to search further.
inline void seedProperties() {
  static char setting[] = "RC_PARAMS=seed=95 noshrink=1";
  if (std::getenv("RC_PARAMS") == nullptr) putenv(setting);
}

template <typename T>
T oneOf(std::initializer_list<T> choices) {
  return choices.begin()[anyOf(0, static_cast<int>(choices.size()) - 1)];
}

}  // namespace oz::test
