#include "edit/operations/copies.hpp"

#include <algorithm>
#include <set>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "edit/kits/settle.hpp"
#include "edit/operations/operations.hpp"
#include "edit/operations/sections.hpp"

namespace oz::edit {
namespace {

// Lines of a world, or of pasted text, that are to be copied.
struct Originals {
  const World& world;
  Ids items;
  Ids lines;  // with their comments
};

Originals originalsIn(const World& world, std::span<const ItemId> ids) {
  return {world, {ids.begin(), ids.end()}, withOwnComments(world, ids)};
}

// Their lines after the motion.
Result<Change> carriedCopy(const Originals& originals, const Motion& motion) {
  Change copy{originals.world.document()};
  const Result<void> done = carry(copy, originals.world, originals.items, motion);
  if (!done) return done.error();
  forgetGroundLeftBehind(copy, originals.world, originals.items);
  return copy;
}

Result<void> insertCopies(Change& draft, const World& world, const Originals& originals,
                          std::span<const Motion> motions, std::size_t earliest, bool staysThere) {
  if (world.ids().size() + originals.items.size() * motions.size() > limits::kStatements)
    return Error{"That would pass the limit of 250,000 statements"};
  std::vector<std::string> lines;
  std::map<std::size_t, Change::Carried> groups;  // by their heading's place among the lines
  std::size_t place = earliest;
  for (const Motion& motion : motions) {
    const Result<Change> copy = carriedCopy(originals, motion);
    if (!copy) return copy.error();
    auto group = copy->carried.begin();
    for (const ItemId id : originals.lines) {
      const LinePtr& line = copy->document.shared(*copy->document.placeOf(id));
      if (group != copy->carried.end() && group->heading == id) groups[lines.size()] = *group++;
      lines.push_back(line->text);
      if (line->statement && !staysThere)
        place = std::max(place, placeClearOfCuts(world, makeItem(line, world.profile())));
    }
  }
  draft.selection = draft.document.insert(place, lines);
  for (auto& [index, group] : groups) {
    group.heading = draft.selection[index];
    draft.carried.push_back(group);
  }
  std::erase_if(draft.selection, [&](ItemId id) { return !draft.document.find(id)->statement; });
  return {};
}

// Beside their kin, and after the lines that they were copied from, if those are here.
std::size_t placeForPasted(const World& world, const World& pasted, const Motion& motion) {
  std::size_t place = 0;
  std::set<Kind> families;
  for (const ItemId id : pasted.ids()) {
    const Item& item = *pasted.find(id);
    const bool staysWithBrushes = isBrush(item.kind()) || pasted.groupOf(id);
    if (families.insert(staysWithBrushes ? Kind::Box : item.kind()).second)
      place = std::max(place, placeBesideKin(world, itemFromText(carried(item, motion))));
    if (!item.bounds) continue;
    const Vec3 centre = item.bounds->centre();
    for (const Item* other : world.itemsTouching({centre, centre})) {
      if (other->text() == item.text()) place = std::max(place, placeAfter(world, other->id()));
    }
  }
  return place;
}

}  // namespace

Result<void> addLines(Change& draft, const World& world, std::span<const std::string> lines) {
  return paste(draft, world, join(lines, "\n"));
}

Result<void> addCopies(Change& draft, const World& world, std::span<const Motion> motions) {
  if (draft.selection.empty()) return Error{"Nothing is selected"};
  const Originals originals = originalsIn(world, draft.selection);
  const Group* within = containerAround(world, draft.selection);
  return insertCopies(draft, world, originals, motions,
                      placeAfter(world, originals.lines.back(), within), within != nullptr);
}

Result<void> duplicate(Change& draft, const World& world, DVec3 offset) {
  return addCopies(draft, world, std::array{shiftBy(offset)});
}

std::string copyText(const World& world, std::span<const ItemId> ids) {
  Change copy{world.document()};
  forgetGroundLeftBehind(copy, world, ids);
  std::string text;
  for (const ItemId id : withOwnComments(world, ids)) text += copy.document.find(id)->text + "\n";
  return text;
}

Result<void> paste(Change& draft, const World& world, std::string_view text, const Motion& motion) {
  const World pasted{Document::parse(text), world.sharedAssets(), world.profile()};
  if (pasted.ids().empty()) return Error{"That text holds no Ozone statement"};
  Originals originals{pasted, {pasted.ids().begin(), pasted.ids().end()}};
  for (std::size_t place = 0; place < pasted.document().size(); ++place)
    originals.lines.push_back(pasted.document()[place].id);
  const std::optional<std::size_t> inGroup = placeInOpenGroup(draft, world);
  return insertCopies(draft, world, originals, std::array{motion},
                      inGroup ? *inGroup : placeForPasted(world, pasted, motion),
                      inGroup.has_value());
}

}  // namespace oz::edit
