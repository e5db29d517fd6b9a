#include "edit/kits/settle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "edit/groups/containers.hpp"
#include "edit/kits/build.hpp"
#include "edit/kits/builder.hpp"
#include "edit/kits/ground.hpp"
#include "edit/operations/operations.hpp"
#include "edit/operations/sections.hpp"

namespace oz::edit {
namespace {

// Sorted, for a quick look-up.
class Members {
 public:
  explicit Members(std::span<const ItemId> ids) : ids_{ids.begin(), ids.end()} {
    std::ranges::sort(ids_);
  }
  bool has(const Item* item) const { return std::ranges::binary_search(ids_, item->id()); }

 private:
  Ids ids_;
};

// For each of the kit's cuts, whether its ground is among the items. Ground that is copied in place
// lies there twice, so a kit that goes takes as much ground as goes, and one that stays keeps any.
std::vector<bool> groundAmong(const World& world, const PlacedKit& placed, const Members& members,
                              bool kitGoes) {
  std::vector<bool> goes;
  std::vector<std::size_t> swallowed;
  for (const Cut& cut : placed.cuts) {
    const std::vector<const Item*> pieces = piecesOf(world, cut);
    const auto hasTwinThatGoes = [&](const Item* piece) {
      return std::ranges::any_of(pieces, [&](const Item* twin) {
        return members.has(twin) && (twin == piece || (kitGoes && twin->bounds == piece->bounds));
      });
    };
    if (pieces.empty()) swallowed.push_back(goes.size());
    goes.push_back(!pieces.empty() && std::ranges::all_of(pieces, hasTwinThatGoes));
  }
  const bool anyGoes = std::ranges::find(goes, true) != goes.end();
  for (const std::size_t index : swallowed) goes[index] = anyGoes;
  return goes;
}

bool carryCuts(const World& world, PlacedKit& placed, const Members& members, const Motion& motion,
               bool kitGoes) {
  const std::vector<bool> goes = groundAmong(world, placed, members, kitGoes);
  for (std::size_t index = 0; index < goes.size(); ++index) {
    Cut& cut = placed.cuts[index];
    if (goes[index]) cut = {motion.box(cut.ground), motion.box(cut.part)};
  }
  return std::ranges::find(goes, true) != goes.end();
}

// Whether all that the kit could be fitted to goes with it, and it meets nothing new.
bool takesItsSurroundings(const World& world, const PlacedKit& placed, const Members& members,
                          DVec3 shift) {
  constexpr DVec3 kReach{16, 16, kEndless};
  const Extents own = boundsOf(world, placed.items).value_or(Extents{});
  const auto goesOrIsAir = [&](const Item* item) {
    return members.has(item) || item->as<Zone>() || isSoundLoop(*item);
  };
  return std::ranges::all_of(std::array{DVec3{0}, shift}, [&](DVec3 offset) {
    const Aabb around{Vec3{own.min + offset - kReach}, Vec3{own.max + offset + kReach}};
    return std::ranges::all_of(world.itemsTouching(around), goesOrIsAir);
  });
}

// A kit that was shaped by ground that has since changed is only carried, unless it has a basin.
bool wantsRefit(const World& world, const PlacedKit& placed, const Members& members,
                const Motion& motion) {
  // The copies of a prefab are alike wherever they stand.
  if (placed.editedByHand || linkedCopyAround(world, placed.heading)) return false;
  if (motion.onlyShifts() && (!findKit(placed.kit.name)->fitsGround ||
                              takesItsSurroundings(world, placed, members, motion.shift)))
    return false;
  return placed.dig || isUpToDate(world, placed);
}

// A rebuild that fails leaves the lines as they were carried.
void refit(Change& draft, const World& before, ItemId heading) {
  const World now = before.updated(draft.document);
  const Result<PlacedKit> placed = openKit(now, heading);
  if (!placed || placed->editedByHand) return;
  Ids selection = draft.selection;
  const std::set<ItemId> selected(selection.begin(), selection.end());
  if (!rebuildKit(draft, now, heading, placed->kit)) return;
  // Its lines were fitted to the ground as that was before their own basin was dug.
  if (placed->dig) (void)rebuildKit(draft, now.updated(draft.document), heading, placed->kit);
  const auto isSelected = [&](ItemId id) { return selected.contains(id); };
  if (std::ranges::all_of(placed->items, isSelected))
    std::ranges::remove_copy_if(draft.selection, std::back_inserter(selection), isSelected);
  draft.selection = std::move(selection);
}

bool isDeleted(const Document& document, const PlacedKit& placed) {
  const auto stays = [&](ItemId id) { return document.find(id) != nullptr; };
  return !stays(placed.heading) && std::ranges::none_of(placed.items, stays);
}

// The holes of those among `diggers` whose basin `others` do not have.
void addChangedHoles(std::vector<std::pair<ItemId, Extents>>& holes,
                     std::span<const PlacedKit> diggers, std::span<const PlacedKit> others) {
  for (const PlacedKit& digger : diggers) {
    const auto same = std::ranges::find(others, digger.heading, &PlacedKit::heading);
    if (same == others.end() || same->dig->hole != digger.dig->hole ||
        same->dig->channel != digger.dig->channel)
      holes.emplace_back(digger.heading, digger.dig->hole);
  }
}

void rejoinWaters(Change& draft, const World& before, std::span<const PlacedKit> were) {
  const std::vector<PlacedKit> are = diggersIn(before.updated(draft.document));
  std::vector<std::pair<ItemId, Extents>> changed;
  addChangedHoles(changed, were, are);
  addChangedHoles(changed, are, were);
  for (const PlacedKit& digger : are) {
    const auto isIt = [&](const auto& hole) { return hole.first == digger.heading; };
    const auto meets = [&](const auto& hole) {
      return sharedPart(hole.second, digger.dig->hole).has_value();
    };
    if (std::ranges::none_of(changed, isIt) && std::ranges::any_of(changed, meets))
      refit(draft, before, digger.heading);
  }
}

bool changesGroupComment(const Delta& delta) {
  const auto opens = [](const Delta::Placed& placed) {
    return !placed.line->statement && groupOpenedBy(placed.line->text);
  };
  return std::ranges::any_of(delta.added, opens) || std::ranges::any_of(delta.removed, opens);
}

}  // namespace

Result<void> carryGroups(Change& draft, const World& world, std::span<const ItemId> ids,
                         const Motion& motion) {
  const std::vector<const Group*> whole = wholeGroupsIn(world, ids);
  if (whole.empty() && world.groups().empty()) return {};
  const Members members{ids};
  for (const Group* group : whole) {
    draft.carried.push_back({group->heading, motion});
    if (keepsPose(*group))
      draft.document.replace(group->heading,
                             containerComment(group->comment.values, group->pose.then(motion)));
    Result<PlacedKit> placed = openKit(world, group->heading);
    if (!placed || motion == Motion{}) continue;
    if (placed->dig && !motion.keepsAxes()) {
      return lineError(
          world, group->heading,
          printable(placed->kit.title()) +
              " has a basin in the ground, which runs along x or y. Turn it by quarters");
    }
    draft.carried.back().refits = wantsRefit(world, *placed, members, motion);
    const Motion pose = placed->pose.then(motion);
    placed->kit = reposed(placed->kit, placed->pose, pose);
    placed->pose = pose;
    if (placed->dig)
      placed->dig = {motion.box(placed->dig->hole), motion.box(placed->dig->channel)};
    carryCuts(world, *placed, members, motion, true);
    storeKit(draft, world, *std::move(placed));
  }
  if (!motion.keepsAxes() || motion == Motion{}) return {};
  for (PlacedKit& digger : diggersIn(world)) {
    if (std::ranges::count(whole, world.groupOf(digger.heading)) > 0) continue;
    if (!carryCuts(world, digger, members, motion, false)) continue;
    draft.carried.push_back({digger.heading});
    draft.document.replace(digger.heading, writeKitComment(digger));
  }
  return {};
}

void forgetGroundLeftBehind(Change& draft, const World& world, std::span<const ItemId> ids) {
  const Members members{ids};
  const World now = world.updated(draft.document);
  for (const Group* group : wholeGroupsIn(world, ids)) {
    if (!group->comment.values.contains("cut")) continue;
    const Result<PlacedKit> original = openKit(world, group->heading);
    Result<PlacedKit> copy = openKit(now, group->heading);
    if (!original || !copy) continue;
    const std::vector<bool> goes = groundAmong(world, *original, members, true);
    std::vector<Cut> kept;
    for (std::size_t index = 0; index < goes.size(); ++index) {
      if (goes[index]) kept.push_back(copy->cuts[index]);
    }
    copy->cuts = std::move(kept);
    storeKit(draft, now, *std::move(copy));
  }
}

void settleKits(Change& draft, const World& before) {
  if (addsWayOut(draft.document.since(before.document()))) {
    const World now = before.updated(draft.document);
    for (const Group& group : now.groups()) {
      if (group.comment.kind == GroupKind::Kit && hasLoopOverExit(now, group))
        refit(draft, before, group.heading);
    }
    std::erase_if(draft.selection, [&](ItemId id) { return !draft.document.find(id); });
  }
  if (!changesGroupComment(draft.document.since(before.document()))) return;
  const std::vector<PlacedKit> were = diggersIn(before);
  for (const PlacedKit& digger : were) {
    if (isDeleted(draft.document, digger)) closeGround(draft, before, digger.heading, digger.cuts);
  }
  World now = before;
  for (const Change::Carried& group : draft.carried) {
    now = now.updated(draft.document);
    const Group* kit = now.groupOf(group.heading);
    if (kit && kit->comment.values.contains("hole")) digGround(draft, now, group.heading, true);
  }
  for (const Change::Carried& group : draft.carried) {
    now = now.updated(draft.document);
    if (group.refits) refit(draft, now, group.heading);
  }
  rejoinWaters(draft, before, were);
  std::erase_if(draft.selection, [&](ItemId id) { return !draft.document.find(id); });
}

}  // namespace oz::edit
