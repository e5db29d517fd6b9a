#include "base/place.hpp"

#include <fmt/core.h>

#include "base/result.hpp"
#include "base/text.hpp"

namespace oz {

std::string placeText(const Place& place) {
  if (place.line <= 0) return printable(place.file);
  return place.file.empty() ? fmt::format("Line {}", place.line)
                            : fmt::format("{}:{}", printable(place.file), place.line);
}

Error errorAt(Place place, std::string_view cause) {
  std::string lead = placeText(place);
  if (!lead.empty()) lead += ": ";
  return {lead + std::string{cause}, std::move(place), lead.size()};
}

}  // namespace oz
