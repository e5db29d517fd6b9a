#include "edit/groups/scale.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "edit/groups/bake.hpp"
#include "edit/groups/containers.hpp"
#include "edit/kits/build.hpp"
#include "edit/operations/operations.hpp"
#include "edit/operations/sections.hpp"
#include "edit/operations/surfaces.hpp"
#include "format/numbers.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

constexpr double kMostFactor = 1000;

struct Stretch {
  DVec3 factors;
  DVec3 pivot;

  DVec3 point(DVec3 place) const {
    return rounded(pivot + (place - pivot) * factors, kTurnedDecimals);
  }
  // For what has one size alone.
  double even() const { return std::cbrt(factors.x * factors.y * factors.z); }
  double level() const { return std::sqrt(factors.x * factors.y); }
};

// Along the axes of a brush that may be turned.
DVec3 ownFactors(const Item& item, const Stretch& stretch) {
  if (item.kind() == Kind::Sph) return DVec3{stretch.even()};
  if (item.kind() == Kind::Cyl) return {DVec2{stretch.level()}, stretch.factors.z};
  const double turn = item.kind() == Kind::Box ? turnOf(item).value_or(0) : 0;
  return {glm::length(turned(DVec3{1, 0, 0}, turn) * stretch.factors),
          glm::length(turned(DVec3{0, 1, 0}, turn) * stretch.factors), stretch.factors.z};
}

std::string stretched(const Item& item, const Stretch& stretch, const Profile& profile) {
  if (!item.bounds) return item.text();
  if (const std::optional<Extents> extents = extentsOf(item)) {
    const DVec3 centre = extents->centre();
    const DVec3 half = rounded(extents->size() * ownFactors(item, stretch), kTurnedDecimals) / 2.0;
    const std::string sized = resizedKeepingRepeats(item, {centre - half, centre + half}, profile);
    return movedBy(itemFromText(sized, profile), stretch.point(centre) - centre);
  }
  std::string line = withPointsChanged(item, [&](DVec3 place) { return stretch.point(place); });
  const Prop* prop = item.as<Prop>();
  return prop ? withKey(line, Key::Scale, roundedTo(prop->scale * stretch.even(), kTurnedDecimals))
              : line;
}

Kit stretchedKit(Kit kit, const Stretch& stretch) {
  constexpr std::array<std::string_view, 3> kUpright{"height", "climb", "depth"};
  constexpr std::array<std::string_view, 9> kLevel{
      "width", "radius", "thickness", "shore", "stream", "spacing", "span", "crag", "distance"};
  // A width lies across the line between the points.
  const DVec2 along{kit.to - kit.from};
  const DVec2 across = along == DVec2{0} ? DVec2{0} : glm::normalize(DVec2{-along.y, along.x});
  for (const KitOption& option : findKit(kit.name)->options) {
    double factor = isAmong(kLevel, option.key) ? stretch.level() : 1;
    if (option.key == "width" && across != DVec2{0})
      factor = glm::length(across * DVec2{stretch.factors});
    if (isAmong(kUpright, option.key)) factor = stretch.factors.z;
    if (option.key == "size" || option.key == "reach") factor = stretch.even();
    const std::optional<double> value = exactNumber(kit.valueOf(option));
    if (value && factor != 1)
      kit.values[std::string{option.key}] =
          formatRounded(std::clamp(*value * factor, option.least, option.most));
  }
  kit.from = stretch.point(kit.from);
  kit.to = stretch.point(kit.to);
  return kit;
}

// The selection as groups and loose items, which stay the same while the groups' lines change.
struct Things {
  Ids headings;
  Ids loose;

  Things(const World& world, const Ids& ids) : loose{ids} {
    std::set<ItemId> grouped;
    for (const Group* group : wholeGroupsIn(world, ids)) {
      if (!grouped.contains(group->items.front())) headings.push_back(group->heading);
      grouped.insert(group->items.begin(), group->items.end());
    }
    std::erase_if(loose, [&](ItemId id) { return grouped.contains(id); });
  }

  Ids itemsIn(const World& world) const {
    Ids ids = loose;
    for (const ItemId heading : headings)
      std::ranges::copy(world.groupHeadedBy(heading)->items, std::back_inserter(ids));
    return ids;
  }
};

Result<void> stretchUnbaked(Change& draft, const World& world, const Ids& ids,
                            const Stretch& stretch) {
  std::vector<PlacedKit> kits;
  std::set<ItemId> rebuilt;
  for (const Group* group : wholeGroupsIn(world, ids)) {
    if (keepsPose(*group)) {
      Motion pose = group->pose;
      pose.shift = stretch.point(pose.shift);
      draft.document.replace(group->heading, containerComment(group->comment.values, pose));
    }
    Result<PlacedKit> placed = openKit(world, group->heading);
    if (!placed || placed->editedByHand) continue;
    rebuilt.insert(placed->items.begin(), placed->items.end());
    kits.push_back(*std::move(placed));
  }
  for (const ItemId id : ids) {
    if (!rebuilt.contains(id))
      draft.document.replace(id, stretched(*world.find(id), stretch, world.profile()));
  }
  World now = world;
  for (const PlacedKit& placed : kits) {
    now = now.updated(draft.document);
    const Result<void> built =
        rebuildKit(draft, now, placed.heading, stretchedKit(placed.kit, stretch));
    if (!built) return Error{printable(placed.kit.title()) + ": " + built.error().message};
  }
  return {};
}

}  // namespace

Result<void> scale(Change& draft, const World& world, DVec3 factors, std::optional<DVec3> pivot) {
  if (glm::clamp(factors, 1 / kMostFactor, kMostFactor) != factors)
    return Error{"A factor lies between 0.001 and 1,000. To turn a thing over, mirror it"};
  const std::optional<Extents> body = bodyOf(world, draft.selection);
  if (!body) return Error{"Nothing that is selected has a place"};
  if (factors == DVec3{1}) return {};
  const Stretch stretch{factors, pivot.value_or(DVec3{DVec2{body->centre()}, body->min.z})};
  const Things things{world, draft.selection};

  std::vector<const Group*> baked;
  World now = world;
  for (const Group* group : wholeGroupsIn(world, draft.selection)) {
    if (group->comment.kind == GroupKind::Terrain)
      return Error{"Terrain is not scaled. Sculpt it, or make it anew"};
    if (!isBaked(*group)) continue;
    if (Result<void> done = unbakeContainer(draft, now, group->heading); !done) return done;
    now = now.updated(draft.document);
    baked.insert(baked.begin(), group);
  }
  if (Result<void> done = stretchUnbaked(draft, now, things.itemsIn(now), stretch); !done)
    return done;
  for (const Group* group : baked) {
    now = now.updated(draft.document);
    if (Result<void> done = bakeContainer(draft, now, group->heading, group->value(kBakedKey));
        !done)
      return done;
  }
  draft.selection = things.itemsIn(now.updated(draft.document));
  std::erase_if(draft.selection, [&](ItemId id) { return !draft.document.find(id); });
  return {};
}

}  // namespace oz::edit
