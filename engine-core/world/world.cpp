#include "world/world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "base/text.hpp"
#include "format/ozone/flags.hpp"
#include "format/package/package.hpp"
#include "world/distant.hpp"
#include "world/packaged.hpp"

namespace oz {
namespace {

// Past this share of changed lines, building afresh is faster than changing item by item.
constexpr std::size_t kLinesPerPatchedChange = 8;

// The ids that leave a list and those that join it, both in file order.
struct Turnover {
  std::vector<ItemId> gone;
  std::vector<ItemId> come;
};

std::vector<ItemId> listAfter(std::span<const ItemId> list, const Turnover& turnover,
                              const Document& document) {
  std::vector<ItemId> kept;
  kept.reserve(list.size() + turnover.come.size());
  auto from = list.begin();
  for (const ItemId id : turnover.gone) {
    const auto gap = std::find(from, list.end(), id);
    kept.insert(kept.end(), from, gap);
    from = gap + 1;
  }
  kept.insert(kept.end(), from, list.end());
  kept.resize(kept.size() + turnover.come.size());
  // From the back, so that each id moves once.
  auto keptEnd = kept.end() - std::ssize(turnover.come);
  auto filled = kept.end();
  for (auto id = turnover.come.rbegin(); id != turnover.come.rend(); ++id) {
    const int line = document.lineNumber(*id);
    const auto later = std::partition_point(
        kept.begin(), keptEnd, [&](ItemId each) { return document.lineNumber(each) < line; });
    filled = std::move_backward(later, keptEnd, filled);
    *--filled = *id;
    keptEnd = later;
  }
  return kept;
}

bool isListedAlike(const Item& a, const Item& b) {
  return a.kind() == b.kind() && a.statement().op == b.statement().op &&
         !a.as<Discarded>() == !b.as<Discarded>();
}

}  // namespace

struct World::Outline {
  std::once_flag groupsRead;
  std::once_flag sectionsRead;
  Groups groups;
  std::vector<Section> sections;
};

World::World(Document document, AssetsPtr assets, const Profile& profile)
    : document_{std::move(document)}, assets_{std::move(assets)}, profile_{profile} {
  std::vector<ItemPtr> items;
  std::vector<KeyedBox> boxes;
  auto order = std::make_shared<Order>();
  for (std::size_t place = 0; place < document_.size(); ++place) {
    const LinePtr& line = document_.shared(place);
    if (!line->statement) continue;
    const std::uint32_t key = indexOf(line->id);
    if (key >= items.size()) items.resize(key + 1);
    items[key] = std::make_shared<const Item>(makeItem(line, profile_));
    if (items[key]->bounds) boxes.push_back({key, *items[key]->bounds});
    if (line->statement->op > Op::Add) order->cuts.push_back(line->id);
    order->byKind[static_cast<std::size_t>(line->statement->kind())].push_back(line->id);
  }
  items_ = SharedVector<ItemPtr>{std::move(items)};
  index_ = BoxIndex{std::move(boxes)};
  order_ = std::move(order);
  outline_ = std::make_shared<Outline>();
}

void World::relist(const Delta& delta) {
  Turnover cutters;
  std::array<Turnover, kKindCount> kinds;
  const auto note = [&](const Line& line, std::vector<ItemId> Turnover::*side) {
    if (!line.statement) return;
    if (line.statement->op > Op::Add) (cutters.*side).push_back(line.id);
    (kinds[static_cast<std::size_t>(line.statement->kind())].*side).push_back(line.id);
  };
  for (const Delta::Placed& gone : delta.removed) note(*gone.line, &Turnover::gone);
  for (const Delta::Placed& fresh : delta.added) note(*fresh.line, &Turnover::come);
  auto order = std::make_shared<Order>();
  order->cuts = listAfter(order_->cuts, cutters, document_);
  for (std::size_t kind = 0; kind < kinds.size(); ++kind)
    order->byKind[kind] = listAfter(order_->byKind[kind], kinds[kind], document_);
  order_ = std::move(order);
}

const Groups& World::allGroups() const {
  std::call_once(outline_->groupsRead, [&] { outline_->groups = readGroups(document_); });
  return outline_->groups;
}

std::span<const Section> World::sections() const {
  std::call_once(outline_->sectionsRead,
                 [&] { outline_->sections = readSections(document_, allGroups()); });
  return outline_->sections;
}

const Group* World::groupOf(ItemId id) const {
  const int line = lineNumber(id);
  const std::span<const Group> all = groups();
  const auto group = std::partition_point(
      all.begin(), all.end(), [&](const Group& each) { return lineNumber(each.closing) < line; });
  return group != all.end() && lineNumber(group->heading) <= line ? &*group : nullptr;
}

std::vector<const Group*> World::holdersOf(ItemId id) const {
  const int line = lineNumber(id);
  const std::span<const Group> all = containers();
  const auto after = std::partition_point(
      all.begin(), all.end(), [&](const Group& each) { return lineNumber(each.heading) <= line; });
  std::vector<const Group*> holders;
  for (const Group* group = after == all.begin() ? nullptr : &*(after - 1); group;
       group = group->parent ? &all[*group->parent] : nullptr) {
    if (lineNumber(group->closing) >= line) holders.insert(holders.begin(), group);
  }
  if (const Group* made = groupOf(id)) holders.push_back(made);
  return holders;
}

const Group* World::groupHeadedBy(ItemId heading) const {
  const std::vector<const Group*> holders = holdersOf(heading);
  return !holders.empty() && holders.back()->heading == heading ? holders.back() : nullptr;
}

World World::updated(Document document) const {
  const Delta delta = document.since(document_);
  constexpr std::size_t kFewChanges = 256;
  if (delta.added.size() > kFewChanges + document.size() / kLinesPerPatchedChange) {
    return World{std::move(document), assets_, profile_};
  }

  World next = *this;
  next.document_ = std::move(document);
  bool reordered = !next.document_.hasOrderOf(document_);
  bool commentChanged = false;
  std::vector<BoxIndex::Change> changes;
  SharedVector<ItemPtr>::Changes items;
  for (const Delta::Placed& gone : delta.removed) {
    const ItemId id = gone.line->id;
    if (next.document_.find(id) || !find(id)) continue;
    items.emplace_back(indexOf(id), nullptr);
    changes.push_back({indexOf(id), std::nullopt});
  }
  for (const Delta::Placed& fresh : delta.added) {
    const LinePtr& line = fresh.line;
    const Item* old = find(line->id);
    if (!old && !line->statement) {
      commentChanged = true;
      continue;
    }
    ItemPtr item =
        line->statement ? std::make_shared<const Item>(makeItem(line, profile_)) : nullptr;
    reordered = reordered || !old || !item || !isListedAlike(*old, *item);
    changes.push_back({indexOf(line->id), item ? item->bounds : std::nullopt});
    items.emplace_back(indexOf(line->id), std::move(item));
  }
  next.items_.set(std::move(items));
  next.index_ = index_.updated(changes);
  if (commentChanged || reordered) next.outline_ = std::make_shared<Outline>();
  if (reordered) next.relist(delta);
  return next;
}

World World::withAssets(AssetsPtr assets, const Profile& profile) const {
  if (profile != profile_) return World{document_, std::move(assets), profile};
  World next = *this;
  next.assets_ = std::move(assets);
  return next;
}

const Item* World::find(ItemId id) const {
  return indexOf(id) < items_.size() ? items_[indexOf(id)].get() : nullptr;
}

std::vector<const Item*> World::itemsTouching(const Aabb& region) const {
  std::vector<const Item*> items;
  index_.forEachTouching(region,
                         [&](const KeyedBox& entry) { items.push_back(find(ItemId{entry.key})); });
  std::sort(items.begin(), items.end(), [&](const Item* a, const Item* b) {
    return lineNumber(a->id()) < lineNumber(b->id());
  });
  return items;
}

std::vector<ItemId> World::changedSince(const World& earlier) const {
  std::vector<ItemId> changed;
  for (const std::size_t key : items_.differences(earlier.items_)) {
    const ItemId id{static_cast<std::uint32_t>(key)};
    const Item* now = find(id);
    const Item* before = earlier.find(id);
    const bool rebuiltAlike = now && before && now->line == before->line;
    if (!rebuiltAlike) changed.push_back(id);
  }
  return changed;
}

const Item* World::playerStart() const {
  for (const ItemId id : ids(Kind::PlayerStart)) {
    if (find(id)->as<PlayerStart>()) return find(id);
  }
  return nullptr;
}

const Item* World::lastKept(Kind kind) const {
  const std::span<const ItemId> all = ids(kind);
  const auto kept =
      std::find_if(all.rbegin(), all.rend(), [&](ItemId id) { return !find(id)->as<Discarded>(); });
  return kept == all.rend() ? nullptr : find(*kept);
}

const Item* World::levelInfo() const {
  return lastKept(Kind::LevelInfo);
}

const Item* World::heightmap() const {
  return lastKept(Kind::Heightmap);
}

const Item* World::weather() const {
  return lastKept(Kind::Particles);
}

std::string World::zoneName(const Item& zone) const {
  const std::string_view name = zone.statement().fields.text(Key::Name);
  if (!name.empty()) return std::string{name};
  const std::string_view type = zone.statement().word(0);
  int earlier = 0;
  for (const ItemId id : ids(Kind::Zone)) {
    if (id == zone.id()) break;
    const Zone* other = find(id)->as<Zone>();
    if (other && other->name.empty() && find(id)->statement().word(0) == type) ++earlier;
  }
  return fmt::format("zone_{}_{}", type, earlier);
}

std::optional<Aabb> worldBounds(const World& world) {
  std::optional<Aabb> geometry;
  std::optional<Aabb> rest;
  for (const ItemId id : world.ids()) {
    const Item& item = *world.find(id);
    if (!item.bounds || isDistantScenery(item)) continue;
    const Brush* brush = item.as<Brush>();
    const bool isGround =
        brush ? !brush->surface.has(flag::kNoBspCuts) : item.as<Heightmap>() != nullptr;
    std::optional<Aabb>& sum = isGround ? geometry : rest;
    sum = merged(sum.value_or(*item.bounds), *item.bounds);
  }
  return geometry ? geometry : rest;
}

Result<World> loadWorld(const Path& world, const std::optional<Path>& root,
                        const FileSourcePtr& files) {
  const WorldPlace place = locateWorld(*files, world, root);
  const bool namesFolder = place.file != absolutePath(world);
  const std::string name = pathText(namesFolder ? world / place.file.filename() : world);
  Result<std::string> bytes = files->read(place.file);
  if (!bytes) return errorAt({.file = name}, bytes.error().cause());
  Result<UnpackedWorld> found =
      isPackage(*bytes)
          ? unpackWorld(*bytes, place, files)
          : UnpackedWorld{*std::move(bytes), std::make_shared<const Assets>(files, place)};
  if (!found) return errorAt({.file = name}, found.error().message);
  Result<Document> document = readDocument(found->text, name);
  if (!document) return document.error();
  AssetsPtr assets = std::move(found->assets);
  // A faulty profile is a finding, not a reason to refuse the world.
  const Result<Profile> profile = loadProfile(*assets);
  return World{*std::move(document), std::move(assets), profile ? *profile : Profile{}};
}

}  // namespace oz
