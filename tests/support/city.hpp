#pragma once

#include <string>

namespace oz::test {

// The benchmark world of tools/make-city.py with this many boxes.
const std::string& cityText(long boxes);

}  // namespace oz::test
