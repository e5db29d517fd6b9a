#include "edit/kits/placed.hpp"

#include <algorithm>
#include <cmath>

#include "edit/kits/builder.hpp"
#include "edit/kits/ground.hpp"

namespace oz::edit {
namespace {

// How the lines of a kit that has `ends` were moved since it was built, if that is all that
// happened to them. Its sum is of the lines with their first anchor at the origin.
std::optional<Motion> motionSinceBuilt(const World& world, const PlacedKit& placed) {
  const DVec3 first = anchorOf(*world.find(placed.items.front()));
  for (const double turn : {0.0, 90.0, 180.0, 270.0}) {
    std::vector<std::string> lines;
    for (const ItemId id : placed.items) {
      const Item unturned = itemFromText(carried(*world.find(id), turnAbout(first, -turn)));
      lines.push_back(movedBy(unturned, -first));
    }
    if (checksumOf(lines) == placed.sum)
      return shiftBy(first - placed.ends->first).then(turnAbout(first, turn));
  }
  return std::nullopt;
}

// A comment with `ends` says where the kit was built, and of the ground only what it took.
void migrate(PlacedKit& placed, const World& world, const Group& group) {
  constexpr double kSamePlace = 0.002;
  std::optional<Motion> motion = motionSinceBuilt(world, placed);
  if (motion) placed.sum = checksumOf(linesOf(world.document(), group));
  const DVec3 shift = anchorOf(*world.find(placed.items.front())) - placed.ends->first;
  const DVec3 lastShift = anchorOf(*world.find(placed.items.back())) - placed.ends->second;
  if (!motion && glm::distance(shift, lastShift) <= kSamePlace) motion = shiftBy(shift);
  const Motion moved = motion.value_or(Motion{});
  if (moved != Motion{}) placed.kit = reposed(placed.kit, {}, moved);
  placed.ends.reset();

  std::vector<Cut> cuts;
  for (const Cut& cut : placed.cuts) {
    const Extents along = moved.box(cut.part);
    placed.dig = Dig{placed.dig ? merged(placed.dig->hole, along) : along};
    // The ground may have moved with the kit, or have stayed behind.
    std::optional<Cut> found = cutAt(world, along);
    if (!found) found = cutAt(world, cut.part);
    if (found) cuts.push_back(*found);
  }
  placed.cuts = std::move(cuts);
}

}  // namespace

std::optional<ItemId> kitHolding(const World& world, std::span<const ItemId> ids) {
  const Group* group = ids.empty() ? nullptr : world.groupOf(ids.front());
  if (!group || group->comment.kind != GroupKind::Kit) return std::nullopt;
  if (!std::ranges::all_of(ids, [&](ItemId id) { return world.groupOf(id) == group; }))
    return std::nullopt;
  return group->heading;
}

Ids kitsAmong(const World& world, std::span<const ItemId> ids) {
  Ids headings;
  for (const ItemId id : ids) {
    const Group* kit = world.groupOf(id);
    if (!kit || kit->comment.kind != GroupKind::Kit) return {};
    if (headings.empty() ||
        (headings.back() != kit->heading && std::ranges::count(headings, kit->heading) == 0))
      headings.push_back(kit->heading);
  }
  return headings;
}

Result<PlacedKit> openKit(const World& world, ItemId heading) {
  const Group* group = world.groupOf(heading);
  if (!group || group->heading != heading) return Error{"That kit is gone"};
  const Result<KitComment> comment = readKitComment(*group);
  if (!comment) return comment.error();
  PlacedKit placed{*comment, heading, group->items};
  if (placed.ends && !placed.items.empty()) migrate(placed, world, *group);
  placed.editedByHand = placed.sum != checksumOf(linesOf(world.document(), *group));
  return placed;
}

std::vector<PlacedKit> diggersIn(const World& world) {
  std::vector<PlacedKit> diggers;
  for (const Group& group : world.groups()) {
    const GroupValues& values = group.comment.values;
    if (!values.contains("hole") && !values.contains("cut")) continue;
    Result<PlacedKit> placed = openKit(world, group.heading);
    if (placed && placed->dig) diggers.push_back(*std::move(placed));
  }
  return diggers;
}

void storeKit(Change& draft, const World& world, PlacedKit placed) {
  if (!placed.editedByHand)
    placed.sum = checksumOf(linesOf(draft.document, *world.groupOf(placed.heading)));
  draft.document.replace(placed.heading, writeKitComment(placed));
}

Kit reposed(Kit kit, const Motion& from, const Motion& to) {
  // As fine as a kit's lines are, and coarse enough to drop what a turn has rounded.
  constexpr int kOwnDecimals = 3;
  for (DVec3* point : {&kit.from, &kit.to})
    *point =
        rounded(to.point(rounded(from.inverse().point(*point), kOwnDecimals)), kTurnedDecimals);

  // A side is named by the axis that it is nearest to.
  const auto squared = [](const Motion& pose) {
    constexpr double kQuarter = 90;
    return Motion{pose.mirrors}.then(
        turnAbout({0, 0}, kQuarter * std::round(pose.turn / kQuarter)));
  };
  const Motion turn = squared(from).inverse().then(squared(to));
  for (auto& [key, value] : kit.values) {
    const bool isSide = std::ranges::find(kKitSides, value) != kKitSides.end();
    if (isSide && findKit(kit.name)->findOption(key))
      value = sideToward(turn.direction({-sideOf({}, value).frame.along, 0}));
  }
  return kit;
}

}  // namespace oz::edit
