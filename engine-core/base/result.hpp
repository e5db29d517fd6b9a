#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <utility>
#include <variant>

#include "base/place.hpp"

namespace oz {

// Bad input or a failed job, in words for the user: the place, then the cause.
struct Error {
  std::string message;
  Place place;
  std::size_t causeBegin = 0;

  // The message without its place.
  std::string_view cause() const { return std::string_view{message}.substr(causeBegin); }
};

Error errorAt(Place place, std::string_view cause);

// A value, or the reason that there is none. It adds to the library's type that it must be looked
// at, and that an Error may be returned as it is.
template <typename T>
struct [[nodiscard]] Result : tl::expected<T, Error> {
  using tl::expected<T, Error>::expected;
  Result(Error error) : tl::expected<T, Error>{tl::unexpect, std::move(error)} {}
};

// For std::visit.
template <typename... Functions>
struct Overloaded : Functions... {
  using Functions::operator()...;
};
template <typename... Functions>
Overloaded(Functions...) -> Overloaded<Functions...>;

}  // namespace oz
