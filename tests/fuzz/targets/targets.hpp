#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

// Each takes any bytes, and throws or crashes when a parser breaks a promise.
namespace oz::fuzz {

void world(std::string_view bytes);
void script(std::string_view bytes);
void package(std::string_view bytes);
void dds(std::string_view bytes);

inline void expect(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error{"broken promise: " + std::string{promise}};
}

}  // namespace oz::fuzz
