#pragma once

#include <initializer_list>
#include <utility>
#include <vector>

#include "format/ozone/table.hpp"

// The parts of the statement table, and what its rows are put together with.
namespace oz::rows {

using Numbers = std::vector<NumberSpec>;
using Keys = std::vector<KeySpec>;

std::vector<StatementSpec> brushRows();
std::vector<StatementSpec> sceneryRows();
std::vector<StatementSpec> entityRows();

template <typename T>
std::vector<T> joined(std::initializer_list<std::vector<T>> parts) {
  std::vector<T> all;
  for (const std::vector<T>& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

inline Numbers needing(std::size_t count, Numbers numbers) {
  for (NumberSpec& number : numbers) number.needs = count;
  return numbers;
}

inline Numbers positionAnd(std::string_view help, const Numbers& rest) {
  return joined<NumberSpec>(
      {{{"x", Unit::X, 0, help}, {"y", Unit::Y, 0, help}, {"z", Unit::Z, 0, help}}, rest});
}

inline Numbers cornersAnd(const Numbers& rest) {
  constexpr std::string_view kFirst = "One corner";
  constexpr std::string_view kSecond = "The opposite corner";
  const Numbers corners{{"x0", Unit::X, 0, kFirst},  {"y0", Unit::Y, 0, kFirst},
                        {"z0", Unit::Z, 0, kFirst},  {"x1", Unit::X, 0, kSecond},
                        {"y1", Unit::Y, 0, kSecond}, {"z1", Unit::Z, 0, kSecond}};
  return joined({corners, rest});
}

inline Numbers rgb(std::array<std::string_view, 3> names, std::array<float, 3> fallback,
                   std::string_view help) {
  return {{names[0], Unit::Red, fallback[0], help},
          {names[1], Unit::Green, fallback[1], help},
          {names[2], Unit::Blue, fallback[2], help}};
}

inline KeySpec textKey(Key key, std::string_view name, std::string_view help,
                       Refers refers = Refers::Nothing, std::string_view alias = {}) {
  return {key, name, alias, ValueType::Text, 0, help, refers};
}

inline KeySpec numberKey(Key key, std::string_view name, float fallback, std::string_view help,
                         std::string_view alias = {}) {
  return {key, name, alias, ValueType::Number, fallback, help};
}

inline KeySpec joining(std::size_t place, KeySpec key) {
  key.joinsNumbers = place;
  return key;
}

inline KeySpec droppingQuotes(KeySpec key) {
  key.dropsQuotes = true;
  return key;
}

}  // namespace oz::rows
