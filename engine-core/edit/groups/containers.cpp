#include "edit/groups/containers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "edit/operations/sections.hpp"

namespace oz::edit {
namespace {

Ids withWholeKits(const World& world, const Ids& ids) {
  std::set<ItemId> all;
  for (const ItemId id : ids) {
    const Group* made = world.groupOf(id);
    if (all.insert(id).second && made) all.insert(made->items.begin(), made->items.end());
  }
  Ids sorted{all.begin(), all.end()};
  std::ranges::sort(sorted, {}, [&](ItemId id) { return world.lineNumber(id); });
  return sorted;
}

}  // namespace

std::string containerComment(GroupValues values, const Motion& pose) {
  for (const std::string_view key : kPoseKeys) values.erase(std::string{key});
  const auto name = values.extract(std::string{kGroupNameKey});
  std::string line = fmt::format("{}{}={}", groupOpening(GroupKind::Container), kGroupNameKey,
                                 percentEncoded(name ? name.mapped() : ""));
  for (const auto& [key, value] : values)
    line += fmt::format(" {}={}", percentEncoded(key), percentEncoded(value));
  return line + poseWords(pose);
}

std::string_view sortOf(const Group& container) {
  for (const std::string_view key : {kPrefabKey, kBakedKey, kPropKey}) {
    if (!container.value(key).empty()) return key;
  }
  return "group";
}

bool keepsPose(const Group& group) {
  return group.comment.kind == GroupKind::Container &&
         !(group.value(kPrefabKey).empty() && group.value(kBakedKey).empty());
}

const Group* linkedCopyAround(const World& world, ItemId id) {
  const Group* linked = nullptr;
  for (const Group* holder : world.holdersOf(id)) {
    if (!holder->value(kPrefabKey).empty()) linked = holder;
  }
  return linked;
}

std::vector<const Group*> wholeContainersIn(const World& world, std::span<const ItemId> ids) {
  std::vector<const Group*> outermost;
  for (const Group* group : wholeGroupsIn(world, ids)) {
    const bool isInside = !outermost.empty() && world.lineNumber(group->heading) <
                                                    world.lineNumber(outermost.back()->closing);
    if (group->comment.kind == GroupKind::Container && !isInside) outermost.push_back(group);
  }
  return outermost;
}

const Group* onePlainContainer(const World& world, std::span<const ItemId> ids) {
  const std::vector<const Group*> whole = wholeContainersIn(world, ids);
  if (whole.size() != 1 || whole.front()->items.size() != ids.size()) return nullptr;
  return keepsPose(*whole.front()) || !whole.front()->value(kPropKey).empty() ? nullptr
                                                                              : whole.front();
}

Result<ItemId> makeContainer(Change& draft, const World& world, const GroupValues& values,
                             const Motion& pose) {
  if (draft.selection.empty()) return Error{"Nothing is selected"};
  const Ids items = withWholeKits(world, draft.selection);
  const auto isTooDeep = [&](ItemId id) { return world.holdersOf(id).size() >= kDeepestGroup; };
  if (std::ranges::any_of(items, isTooDeep))
    return Error{fmt::format("Groups nest at most {} deep", kDeepestGroup)};
  const std::size_t place = placeAfter(world, items.back(), containerAround(world, items));
  const Result<Ids> lines =
      gatherAt(draft, world, items, place, std::array{containerComment(values, pose)});
  if (!lines) return lines.error();
  draft.document.insert(*draft.document.placeOf(lines->back()) + 1,
                        groupClosing(GroupKind::Container));
  draft.selection = *lines;
  std::erase_if(draft.selection, [&](ItemId id) { return !world.find(id); });
  return lines->front();
}

Result<void> group(Change& draft, const World& world, std::string_view name) {
  if (trim(name).empty()) return Error{"A group needs a name"};
  const Result<ItemId> made =
      makeContainer(draft, world, {{std::string{kGroupNameKey}, std::string{trim(name)}}});
  if (!made) return made.error();
  return {};
}

Result<void> ungroup(Change& draft, const World& world) {
  std::vector<const Group*> groups = wholeContainersIn(world, draft.selection);
  const Group* around = containerAround(world, draft.selection);
  if (groups.empty() && around) groups = {around};
  if (groups.empty()) return Error{"Select a group. A kit is made plain lines by Detach"};
  Ids comments;
  for (const Group* each : groups) {
    if (!each->value(kBakedKey).empty())
      return Error{printable(each->value(kGroupNameKey)) + " is baked. Unbake it first"};
    comments.insert(comments.end(), {each->heading, each->closing});
  }
  draft.document.remove(comments);
  return {};
}

Result<void> renameContainer(Change& draft, const World& world, ItemId heading,
                             std::string_view name) {
  const Group* container = world.groupHeadedBy(heading);
  if (!container) return Error{"That group is gone"};
  if (trim(name).empty()) return Error{"A group needs a name"};
  GroupValues values = container->comment.values;
  values[std::string{kGroupNameKey}] = trim(name);
  draft.document.replace(heading, containerComment(values, container->pose));
  return {};
}

}  // namespace oz::edit
