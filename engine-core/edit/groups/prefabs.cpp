#include "edit/groups/prefabs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "edit/groups/containers.hpp"
#include "edit/groups/content.hpp"
#include "edit/groups/prefab_files.hpp"
#include "edit/operations/copies.hpp"
#include "edit/operations/operations.hpp"
#include "edit/operations/sections.hpp"

namespace oz::edit {
namespace {

GroupValues linkTo(const std::string& name) {
  return {{std::string{kGroupNameKey}, name}, {std::string{kPrefabKey}, name}};
}

// What belongs to one place cannot be the same in several.
Result<void> checkCanBeLinked(const World& world, const Group& copy) {
  const std::string_view name = copy.value(kPrefabKey);
  const Group* last = nullptr;
  for (const ItemId id : copy.items) {
    const std::vector<const Group*> holders = world.holdersOf(id);
    if (std::exchange(last, holders.back()) == holders.back()) continue;
    const auto isCopy = [&](const Group* group) { return group->value(kPrefabKey) == name; };
    if (std::ranges::count_if(holders, isCopy) > 1)
      return Error{fmt::format("The prefab {} cannot hold a copy of itself", printable(name))};
    if (last->comment.kind == GroupKind::Terrain) return Error{"A prefab cannot hold terrain"};
    if (!last->value("hole").empty() || !last->value("cut").empty())
      return Error{
          "A prefab cannot hold a basin that is dug into the ground. Give it a rim, or detach it"};
  }
  return {};
}

Result<void> writePrefab(Change& draft, const World& world, const Group& copy) {
  const Result<Path> file = prefabFileFor(world.assets(), copy.value(kPrefabKey));
  if (!file) return file.error();
  setFile(draft, world, *file, sharedBytes(prefabText(contentOf(world, copy), world)));
  return {};
}

void refillOthers(Change& draft, const World& world, const Group& source) {
  std::vector<const Group*> others = copiesOf(world, source.value(kPrefabKey));
  std::erase(others, &source);
  refill(draft, world, others, {contentOf(world, source)});
}

const Group* selectedCopy(const Change& draft, const World& world) {
  if (draft.selection.empty()) return nullptr;
  for (const Group* whole : wholeContainersIn(world, draft.selection)) {
    if (!whole->value(kPrefabKey).empty()) return whole;
  }
  return linkedCopyAround(world, draft.selection.front());
}

// The headings of the copies that were there before and whose lines have changed, other than by
// being carried whole. The innermost come first.
Ids editedCopies(const Change& draft, const World& before, const World& now) {
  std::set<ItemId> carried;
  for (const Change::Carried& group : draft.carried) carried.insert(group.heading);
  std::map<ItemId, std::size_t> depths;
  const auto note = [&](const World& world, const Delta::Placed& placed) {
    const std::vector<const Group*> holders = world.holdersOf(placed.line->id);
    for (std::size_t depth = 0; depth < holders.size(); ++depth) {
      const Group& copy = *holders[depth];
      const bool isInside = placed.line->id != copy.heading && placed.line->id != copy.closing;
      if (isInside && !copy.value(kPrefabKey).empty() && !carried.contains(copy.heading))
        depths[copy.heading] = depth;
    }
  };
  const Delta delta = draft.document.since(before.document());
  for (const Delta::Placed& placed : delta.added) note(now, placed);
  for (const Delta::Placed& placed : delta.removed) note(before, placed);
  Ids headings;
  for (const auto& [heading, depth] : depths) {
    const Group* was = before.groupHeadedBy(heading);
    const Group* is = now.groupHeadedBy(heading);
    const auto isSameLine = [&](const LinePtr& a, const LinePtr& b) { return a->text == b->text; };
    if (was && is && !is->value(kPrefabKey).empty() &&
        !std::ranges::equal(linesInside(before, *was), linesInside(now, *is), isSameLine))
      headings.push_back(heading);
  }
  std::ranges::stable_sort(headings, std::greater{}, [&](ItemId id) { return depths[id]; });
  return headings;
}

}  // namespace

Result<void> savePrefab(Change& draft, const World& world, const std::string& name, bool forced) {
  const Result<Path> file = prefabFileFor(world.assets(), name);
  if (!file) return file.error();
  if (!forced && (fileIn(draft, world, *file) || !copiesOf(world, name).empty())) {
    return Error{
        fmt::format("There is a prefab called {} already. Choose another name, or add --force",
                    printable(name))};
  }
  const std::optional<Extents> bounds = bodyOf(world, draft.selection);
  if (!bounds) return Error{"Nothing that is selected has a place"};
  const Motion pose = shiftBy(rounded({DVec2{bounds->centre()}, bounds->min.z}, kTurnedDecimals));
  const Group* plain = onePlainContainer(world, draft.selection);
  const Result<ItemId> heading =
      plain ? Result<ItemId>{plain->heading} : makeContainer(draft, world, linkTo(name), pose);
  if (!heading) return heading.error();
  draft.document.replace(*heading, containerComment(linkTo(name), pose));

  const World now = world.updated(draft.document);
  const Group& copy = *now.groupHeadedBy(*heading);
  if (Result<void> fits = checkCanBeLinked(now, copy); !fits) return fits;
  refillOthers(draft, now, copy);
  return writePrefab(draft, now, copy);
}

Result<void> placePrefab(Change& draft, const World& world, const std::string& name, DVec3 at,
                         double turn) {
  const Result<Prefab>& loaded = loadPrefab(world, name);
  if (!loaded) return loaded.error();
  // A new copy is like those that the world has, whatever the file holds by now.
  const std::vector<const Group*> copies = copiesOf(world, name);
  Prefab prefab = *loaded;
  if (!copies.empty()) prefab.content = contentOf(world, *copies.front());
  const Motion pose = turnAbout({0, 0}, turn).then(shiftBy(at));

  // Any line finds the place, and the content then takes that line's.
  const std::string& first = prefab.content.find(prefab.content.ids().front())->text();
  const std::array frame{containerComment(linkTo(name), {}), first,
                         groupClosing(GroupKind::Container)};
  if (Result<void> added = paste(draft, world, join(frame, "\n"), pose); !added) return added;
  const ItemId heading = draft.carried.back().heading;
  draft.document.remove(draft.selection);
  const World empty = world.updated(draft.document);
  refill(draft, empty, std::array{empty.groupHeadedBy(heading)}, prefab);
  const World now = world.updated(draft.document);
  const Group& copy = *now.groupHeadedBy(heading);
  draft.selection = copy.items;
  return checkCanBeLinked(now, copy);
}

Result<void> applyPrefab(Change& draft, const World& world) {
  const Group* copy = selectedCopy(draft, world);
  if (!copy) return Error{"Select a copy of a prefab, or a part of one"};
  if (Result<void> fits = checkCanBeLinked(world, *copy); !fits) return fits;
  refillOthers(draft, world, *copy);
  return writePrefab(draft, world, *copy);
}

Result<void> updatePrefab(Change& draft, const World& world, const std::string& name) {
  const Result<Prefab>& prefab = loadPrefab(world, name);
  if (!prefab) return prefab.error();
  const std::vector<const Group*> copies = copiesOf(world, name);
  if (copies.empty()) return Error{"This world has no copy of " + printable(name)};
  refill(draft, world, copies, *prefab);
  return {};
}

Result<void> unlinkPrefab(Change& draft, const World& world) {
  std::vector<const Group*> copies = wholeContainersIn(world, draft.selection);
  std::erase_if(copies, [](const Group* group) { return group->value(kPrefabKey).empty(); });
  if (const Group* copy = copies.empty() ? selectedCopy(draft, world) : nullptr) copies = {copy};
  if (copies.empty()) return Error{"Select a copy of a prefab, or a part of one"};
  for (const Group* copy : copies) {
    GroupValues values = copy->comment.values;
    values.erase(std::string{kPrefabKey});
    draft.document.replace(copy->heading, containerComment(values, {}));
  }
  return {};
}

std::vector<const Group*> copiesOf(const World& world, std::string_view name) {
  std::vector<const Group*> copies;
  for (const Group& group : world.containers()) {
    if (!name.empty() && group.value(kPrefabKey) == name) copies.push_back(&group);
  }
  return copies;
}

Result<bool> isPrefabCurrent(const World& world, const std::string& name) {
  const Result<Prefab>& prefab = loadPrefab(world, name);
  if (!prefab) return prefab.error();
  return std::ranges::any_of(copiesOf(world, name), [&](const Group* copy) {
    return isSameContent(contentOf(world, *copy), prefab->content);
  });
}

Result<void> settlePrefabs(Change& draft, const World& before) {
  const auto isLinked = [](const Group& group) { return !group.value(kPrefabKey).empty(); };
  if (std::ranges::none_of(before.containers(), isLinked)) return {};
  World now = before.updated(draft.document);
  std::set<std::string> settled;
  for (const ItemId heading : editedCopies(draft, before, now)) {
    const Group* copy = now.groupHeadedBy(heading);
    const std::string name{copy ? copy->value(kPrefabKey) : ""};
    if (!copy || !settled.insert(name).second) continue;
    if (Result<void> fits = checkCanBeLinked(now, *copy); !fits) return fits;
    if (!handOnLines(draft, before, now, *copy, copiesOf(now, name)))
      refillOthers(draft, now, *copy);
    // A file that another world has changed is replaced only on purpose.
    if (isPrefabCurrent(before, name).value_or(false)) {
      if (Result<void> written = writePrefab(draft, now, *copy); !written) return written;
    }
    now = now.updated(draft.document);
  }
  std::erase_if(draft.selection, [&](ItemId id) { return !draft.document.find(id); });
  return {};
}

}  // namespace oz::edit
