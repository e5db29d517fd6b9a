#include "edit/groups/bake.hpp"

#include <algorithm>
#include <set>

#include "edit/groups/containers.hpp"
#include "edit/groups/content.hpp"
#include "edit/groups/generated.hpp"
#include "edit/operations/operations.hpp"
#include "edit/scenery/merged_model.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"
#include "geometry/drawn_parts.hpp"

namespace oz::edit {
namespace {

// The mark of a container that was made to be baked, and goes when it is unbaked.
constexpr std::string_view kLoose = "loose";

bool needsProxy(const Item& item) {
  return item.as<Brush>() && !item.as<Brush>()->surface.has(flag::kNoBspCuts);
}

std::string proxyOf(const Item& brush) {
  std::string line = brush.text();
  const std::vector<Token>& tokens = brush.statement().tokens;
  for (auto token = tokens.rbegin(); token != tokens.rend(); ++token) {
    if (token->role == Role::Key) line = withToken(line, *token, "");
  }
  return withKey(line, Key::Flags, flag::kCollisionProxy);
}

// The game draws models after see-through brushes, which then blend with whatever lies beyond.
bool isSeenThroughBrush(const World& world, const Item& item) {
  constexpr float kDeepestWater = 3;
  const auto blends = [](const Item* other) {
    const Brush* brush = other->as<Brush>();
    return brush && std::ranges::any_of(kFaces, [&](Face face) {
             return brush->surfaceOf(face).has(flag::kBlends);
           });
  };
  return item.as<Brush>() &&
         std::ranges::any_of(world.itemsTouching(grown(*item.bounds, Vec3{1, 1, kDeepestWater})),
                             blends);
}

bool canBeBaked(const World& world, const Item& item) {
  return item.bounds && fitsInModel(item, world.assets()) && !namesMergedModel(item) &&
         !isSeenThroughBrush(world, item);
}

// Ground, basins and what is merged already have their own ways of being built again.
bool staysAsItIs(const World& world, const Group& group) {
  const auto isMerged = [&](ItemId id) { return namesMergedModel(*world.find(id)); };
  return isBaked(group) || group.comment.kind == GroupKind::Terrain ||
         !group.value("hole").empty() ||
         (group.comment.kind == GroupKind::Kit && std::ranges::any_of(group.items, isMerged));
}

// Without those of the groups in it that stay as they are.
std::vector<LinePtr> ownLines(const World& world, const Group& container) {
  std::vector<LinePtr> lines;
  ItemId skipsTo = ItemId::None;
  for (const LinePtr& line : linesInside(world, container)) {
    const bool opens = skipsTo == ItemId::None && !line->statement && groupOpenedBy(line->text);
    const Group* inner = opens ? world.groupHeadedBy(line->id) : nullptr;
    if (inner && staysAsItIs(world, *inner)) skipsTo = inner->closing;
    if (skipsTo == ItemId::None) lines.push_back(line);
    if (skipsTo == line->id) skipsTo = ItemId::None;
  }
  return lines;
}

void setBaked(Change& draft, const Group& group, std::string_view baked, const Motion& pose) {
  GroupValues values = group.comment.values;
  values[std::string{kBakedKey}] = baked;
  if (baked.empty()) values.erase(std::string{kBakedKey});
  draft.document.replace(group.heading, containerComment(values, pose));
}

// As lines alone: no kit is fitted to its new place.
Result<void> carryContainer(Change& draft, const World& world, ItemId heading,
                            const Motion& motion) {
  if (motion == Motion{}) return {};
  const World now = world.updated(draft.document);
  const std::size_t earlier = draft.carried.size();
  Result<void> done = carry(draft, now, now.groupHeadedBy(heading)->items, motion);
  draft.carried.resize(earlier);
  return done;
}

void restoreLines(Change& draft, const World& world, const Group& group) {
  std::vector<Document::Insertion> restored;
  Ids gone;
  bool awaitsProxy = false;
  for (const LinePtr& line : ownLines(world, group)) {
    const Item* item = world.find(line->id);
    const bool isProxy =
        item && item->as<Brush>() && item->as<Brush>()->surface.has(flag::kCollisionProxy);
    const bool isStored = line->text.starts_with(kStoredLine);
    if (isStored || (isProxy && awaitsProxy) || (item && namesMergedModel(*item)))
      gone.push_back(line->id);
    if (isStored)
      restored.push_back(
          {*world.document().placeOf(line->id), line->text.substr(kStoredLine.size())});
    const std::optional<Item> stored = storedItem(*line, world.profile());
    if (item || isStored) awaitsProxy = stored && needsProxy(*stored);
  }
  draft.document.insert(restored);
  draft.document.remove(gone);
}

}  // namespace

bool isBaked(const Group& group) {
  return group.comment.kind == GroupKind::Container && !group.value(kBakedKey).empty();
}

std::optional<Item> storedItem(const Line& line, const Profile& profile) {
  if (!line.text.starts_with(kStoredLine)) return std::nullopt;
  std::string text = line.text.substr(kStoredLine.size());
  if (!readStatement(text)) return std::nullopt;
  return itemFromText(std::move(text), profile);
}

Result<void> drawBaked(Change& draft, const World& world, const Group& group) {
  std::vector<Item> items;
  ItemId drawn = ItemId::None;
  for (const LinePtr& line : ownLines(world, group)) {
    if (std::optional<Item> stored = storedItem(*line, world.profile()))
      items.push_back(*std::move(stored));
    if (line->statement && namesMergedModel(*world.find(line->id))) drawn = line->id;
  }
  const Result<MergedModel> model =
      mergeIntoModel(items, world.assets(), world.profile(), group.pose.mirrors);
  if (!model) return model.error();
  provideModel(draft, world, model->path, model->bytes);
  const std::string line = carried(itemFromText(model->line), group.pose);
  if (drawn == ItemId::None) {
    draft.document.insert(*draft.document.placeOf(group.heading) + 1, line);
  } else {
    draft.document.replace(drawn, line);
  }
  return {};
}

Result<void> bakeContainer(Change& draft, const World& world, ItemId heading,
                           std::string_view baked) {
  const Group& group = *world.groupHeadedBy(heading);
  std::vector<Document::Insertion> added;
  Ids gone;
  bool storesAny = false;
  for (const LinePtr& line : ownLines(world, group)) {
    const Item* item = world.find(line->id);
    const bool isFrame = !item && (groupOpenedBy(line->text) || groupClosedBy(line->text));
    if (item ? !canBeBaked(world, *item) : !isFrame) continue;
    storesAny = storesAny || item;
    added.push_back({*world.document().placeOf(line->id), std::string{kStoredLine} + line->text});
    if (item && needsProxy(*item)) {
      draft.document.replace(line->id, proxyOf(*item));
    } else {
      gone.push_back(line->id);
    }
  }
  if (!storesAny)
    return Error{
        "Nothing here can be baked. A model takes opaque, lit brushes and still props, whose "
        "textures are at hand"};
  draft.document.insert(added);
  draft.document.remove(gone);
  setBaked(draft, group, baked, {});
  const World now = world.updated(draft.document);
  return drawBaked(draft, now, *now.groupHeadedBy(heading));
}

Result<void> unbakeContainer(Change& draft, const World& world, ItemId heading) {
  const Motion pose = world.groupHeadedBy(heading)->pose;
  if (Result<void> home = carryContainer(draft, world, heading, pose.inverse()); !home) return home;
  const World now = world.updated(draft.document);
  const Group& group = *now.groupHeadedBy(heading);
  restoreLines(draft, now, group);
  setBaked(draft, group, "", {});
  return carryContainer(draft, now, heading, pose);
}

Result<void> bake(Change& draft, const World& world) {
  const auto isInBaked = [&](ItemId id) {
    return std::ranges::any_of(world.holdersOf(id),
                               [](const Group* group) { return isBaked(*group); });
  };
  if (!draft.selection.empty() && std::ranges::all_of(draft.selection, isInBaked))
    return Error{"That is baked already"};
  const Group* plain = onePlainContainer(world, draft.selection);
  const Result<ItemId> heading =
      plain ? Result<ItemId>{plain->heading}
            : makeContainer(draft, world, {{std::string{kGroupNameKey}, "Baked"}});
  if (!heading) return heading.error();
  const World now = world.updated(draft.document);
  if (Result<void> done = bakeContainer(draft, now, *heading, plain ? "yes" : kLoose); !done)
    return done;
  draft.selection = now.updated(draft.document).groupHeadedBy(*heading)->items;
  return {};
}

Result<void> unbake(Change& draft, const World& world) {
  std::set<ItemId> headings;
  for (const ItemId id : draft.selection) {
    const std::vector<const Group*> holders = world.holdersOf(id);
    const auto baked =
        std::ranges::find_if(holders, [](const Group* group) { return isBaked(*group); });
    if (baked != holders.end()) headings.insert((*baked)->heading);
  }
  if (headings.empty()) return Error{"Nothing that is selected is baked"};
  draft.selection.clear();
  World now = world;
  for (const ItemId heading : headings) {
    const Group& group = *world.groupHeadedBy(heading);
    if (Result<void> done = unbakeContainer(draft, now, heading); !done) return done;
    now = now.updated(draft.document);
    std::ranges::copy(now.groupHeadedBy(heading)->items, std::back_inserter(draft.selection));
    if (group.value(kBakedKey) == kLoose) draft.document.remove(std::array{heading, group.closing});
    now = now.updated(draft.document);
  }
  return {};
}

}  // namespace oz::edit
