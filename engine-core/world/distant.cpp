#include "world/distant.hpp"

#include "format/ozone/flags.hpp"

namespace oz {

bool isDistantScenery(const Item& item) {
  constexpr float kLeastSpan = 1000;
  const auto* brush = item.as<Brush>();
  if (brush == nullptr || !item.bounds || !brush->surface.has(flag::kNoBspCuts)) return false;
  return item.bounds->size().x >= kLeastSpan && item.bounds->size().y >= kLeastSpan;
}

}  // namespace oz
