#include "collision/solids.hpp"

#include <algorithm>
#include <tuple>

#include "base/limits.hpp"

namespace oz {
namespace {

constexpr std::size_t kExactPieces = 30'000;
constexpr std::size_t kExactPiecesPerShape = 8;
constexpr std::size_t kDisjointPieces = 1'000'000;
constexpr std::size_t kPiecesPerEdit = 1000;
constexpr std::size_t kItemsPerEdit = 2000;
constexpr std::size_t kStaleOwners = 2'000'000;

// In a fixed order, and without the pieces that lie inside another.
std::vector<Aabb> outermost(std::vector<Aabb> pieces) {
  if (pieces.size() < 2) return pieces;
  std::sort(pieces.begin(), pieces.end(), comesBefore);
  pieces.erase(std::unique(pieces.begin(), pieces.end()), pieces.end());
  std::vector<KeyedBox> keyed;
  keyed.reserve(pieces.size());
  for (const Aabb& piece : pieces) keyed.push_back({0, piece});
  const BoxTree tree{std::move(keyed)};
  std::erase_if(pieces, [&](const Aabb& piece) {
    int holders = 0;
    tree.search([&](const Aabb& box) { return holders < 2 && contains(box, piece); },
                [&](const KeyedBox&) { ++holders; });
    return holders > 1;
  });
  return pieces;
}

bool sameGround(const std::optional<Terrain>& a, const std::optional<Terrain>& b) {
  if (!a || !b) return !a && !b;
  return a->item == b->item && a->origin == b->origin && a->extent == b->extent &&
         a->hasLid == b->hasLid && (a->pixels == b->pixels || a->pixels->grey == b->pixels->grey);
}

std::optional<Aabb> boxInRole(const std::optional<CollisionShape>& shape, ShapeRole role) {
  if (!shape || shape->role != role) return std::nullopt;
  return shape->box;
}

}  // namespace

bool comesBefore(const Aabb& a, const Aabb& b) {
  return std::tie(a.min.x, a.min.y, a.min.z, a.max.x, a.max.y, a.max.z) <
         std::tie(b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z);
}

Solids::Solids(World world, HeightPixelsPtr pixels)
    : world_{std::move(world)},
      givenPixels_{std::move(pixels)},
      terrain_{terrainOf(world_, givenPixels_)} {
  const std::vector<CollisionShape> shapes = collisionShapes(world_, terrain_);
  CsgResult cut = applyShapes(shapes, Splitting::AsTheGame,
                              kExactPieces + kExactPiecesPerShape * shapes.size());
  Lists lists{.cappedCuts = std::move(cut.cappedCuts)};
  lists.tangled = cut.firstCutLeftOut || !lists.cappedCuts.empty();
  // With too many pieces to follow the game's list, its cap on cuts is not applied.
  if (cut.firstCutLeftOut) cut = applyShapes(shapes, Splitting::Disjoint, kDisjointPieces);
  lists.firstCutLeftOut = cut.firstCutLeftOut;

  std::size_t idCount = 0;
  for (const CollisionShape& shape : shapes) {
    idCount = std::max<std::size_t>(idCount, indexOf(shape.item) + 1);
  }
  std::vector<std::vector<Aabb>> pieces(idCount);
  if (terrain_) terrain_->hasLid = false;
  for (const Solid& solid : cut.solids) {
    if (terrain_ && isTerrainBox(*terrain_, solid.box)) {
      terrain_->hasLid = true;
    } else {
      pieces[indexOf(solid.item)].push_back(solid.box);
    }
  }

  std::vector<EntryPtr> entries(idCount);
  std::vector<ItemId> owners;
  std::vector<KeyedBox> keyed;
  std::vector<KeyedBox> added;
  std::vector<KeyedBox> cutters;
  for (const CollisionShape& shape : shapes) {
    const std::uint32_t id = indexOf(shape.item);
    Entry entry{shape, outermost(std::move(pieces[id])), static_cast<std::uint32_t>(owners.size())};
    for (std::size_t piece = 0; piece < entry.pieces.size(); ++piece) {
      keyed.push_back({keyOf(entry, piece), entry.pieces[piece]});
      if (piece > 0) owners.push_back(shape.item);
    }
    entries[id] = std::make_shared<Entry>(std::move(entry));
    if (shape.role == ShapeRole::Add) added.push_back({id, shape.box});
    if (shape.role == ShapeRole::Cut) cutters.push_back({id, shape.box});
    if (shape.role == ShapeRole::Intersect) lists.intersects.push_back(shape);
    if (shape.role == ShapeRole::Quantum) lists.quantum.push_back({shape.box, shape.item});
  }
  entries_ = SharedVector<EntryPtr>{std::move(entries)};
  extraOwners_ = SharedVector<ItemId>{std::move(owners)};
  index_ = BoxIndex{std::move(keyed)};
  const bool nothingCut = cutters.empty() && lists.intersects.empty() && !terrain_;
  added_ = nothingCut ? index_ : BoxIndex{std::move(added)};
  cutters_ = BoxIndex{std::move(cutters)};
  lists_ = std::make_shared<Lists>(std::move(lists));
}

std::uint32_t Solids::keyOf(const Entry& entry, std::size_t piece) {
  if (piece == 0) return indexOf(entry.shape.item);
  return kExtraPiece + entry.firstExtra + static_cast<std::uint32_t>(piece - 1);
}

const Solids::Entry* Solids::entryOf(ItemId id) const {
  return indexOf(id) < entries_.size() ? entries_[indexOf(id)].get() : nullptr;
}

Solids Solids::updated(World world) const {
  Solids next = *this;
  next.world_ = std::move(world);
  return next.followEdit(*this) ? next : Solids{next.world_, givenPixels_};
}

// An item's pieces depend only on the later cuts that touch it. False when that is not enough.
bool Solids::followEdit(const Solids& earlier) {
  const std::vector<ItemId> changed = world_.changedSince(earlier.world_);
  std::optional<Terrain> ground = terrainOf(world_, givenPixels_);
  if (ground && terrain_) ground->hasLid = terrain_->hasLid;
  if (!sameGround(ground, terrain_) || changed.size() > kItemsPerEdit) return false;

  std::vector<ItemId> affected;
  std::vector<BoxIndex::Change> added;
  std::vector<BoxIndex::Change> cutters;
  for (const ItemId id : changed) {
    const Item* item = world_.find(id);
    const std::optional<CollisionShape> now = item ? collisionShape(*item) : std::nullopt;
    const Entry* old = entryOf(id);
    if (!old && !now) continue;
    for (const CollisionShape* shape : {old ? &old->shape : nullptr, now ? &*now : nullptr}) {
      if (!shape) continue;
      if (shape->role == ShapeRole::Intersect || shape->role == ShapeRole::Quantum) return false;
      if (shape->role != ShapeRole::Cut) continue;
      added_.forEachTouching(shape->box, [&](const KeyedBox& entry) {
        affected.push_back(static_cast<ItemId>(entry.key));
      });
    }
    affected.push_back(id);
    added.push_back({indexOf(id), boxInRole(now, ShapeRole::Add)});
    cutters.push_back({indexOf(id), boxInRole(now, ShapeRole::Cut)});
  }
  if (affected.empty()) return true;
  std::sort(affected.begin(), affected.end());
  affected.erase(std::unique(affected.begin(), affected.end()), affected.end());
  if (lists_->tangled || affected.size() > kItemsPerEdit) return false;
  added_ = added_.updated(added);
  cutters_ = cutters_.updated(cutters);

  std::vector<BoxIndex::Change> changes;
  for (const ItemId id : affected) {
    const Item* item = world_.find(id);
    const Entry* old = earlier.entryOf(id);
    const std::optional<CollisionShape> shape = item ? collisionShape(*item) : std::nullopt;
    if (terrain_ && old && isTerrainBox(*terrain_, old->shape.box)) return false;
    std::optional<std::vector<Aabb>> pieces = shape ? cutAgain(*shape) : std::vector<Aabb>{};
    if (!pieces || extraOwners_.size() > kStaleOwners) return false;

    const std::size_t oldCount = old ? old->pieces.size() : 0;
    for (std::size_t piece = pieces->empty() ? 0 : 1; piece < oldCount; ++piece) {
      changes.push_back({keyOf(*old, piece), std::nullopt});
    }
    Entry entry{shape.value_or(CollisionShape{}), std::move(*pieces),
                static_cast<std::uint32_t>(extraOwners_.size())};
    for (std::size_t piece = 0; piece < entry.pieces.size(); ++piece) {
      changes.push_back({keyOf(entry, piece), entry.pieces[piece]});
      if (piece > 0) extraOwners_.set(extraOwners_.size(), id);
    }
    entries_.set(indexOf(id), shape ? std::make_shared<Entry>(std::move(entry)) : nullptr);
  }
  index_ = index_.updated(changes);
  return true;
}

std::optional<std::vector<Aabb>> Solids::cutAgain(const CollisionShape& shape) const {
  if (shape.role != ShapeRole::Add) return std::vector<Aabb>{};
  std::vector<CollisionShape> shapes = lists_->intersects;
  cutters_.forEachTouching(shape.box, [&](const KeyedBox& entry) {
    shapes.push_back({entry.box, static_cast<ItemId>(entry.key), ShapeRole::Cut});
  });
  shapes.push_back(shape);
  std::sort(shapes.begin(), shapes.end(), [&](const CollisionShape& a, const CollisionShape& b) {
    return world_.lineNumber(a.item) < world_.lineNumber(b.item);
  });
  const CsgResult cut = applyShapes(shapes, Splitting::AsTheGame, kPiecesPerEdit);
  if (cut.firstCutLeftOut) return std::nullopt;
  std::vector<Aabb> pieces;
  for (const Solid& solid : cut.solids) {
    if (terrain_ && isTerrainBox(*terrain_, solid.box)) return std::nullopt;
    pieces.push_back(solid.box);
  }
  return outermost(std::move(pieces));
}

std::vector<Aabb> Solids::changedSince(const Solids& earlier) const {
  if (!sameGround(terrain_, earlier.terrain_)) {
    return {boxAround(Vec3{0}, Vec3{2 * limits::kCoordinate})};
  }
  std::vector<Aabb> regions;
  for (const std::size_t index : entries_.differences(earlier.entries_)) {
    const std::span<const Aabb> now = piecesOf(static_cast<ItemId>(index));
    const std::span<const Aabb> then = earlier.piecesOf(static_cast<ItemId>(index));
    std::set_symmetric_difference(now.begin(), now.end(), then.begin(), then.end(),
                                  std::back_inserter(regions), comesBefore);
  }
  return regions;
}

std::span<const Aabb> Solids::piecesOf(ItemId id) const {
  const Entry* entry = entryOf(id);
  return entry ? std::span<const Aabb>{entry->pieces} : std::span<const Aabb>{};
}

std::vector<Solid> Solids::all() const {
  std::vector<Solid> solids;
  for (const ItemId id : world_.ids()) {
    for (const Aabb& piece : piecesOf(id)) solids.push_back({piece, id});
  }
  return solids;
}

std::vector<Solid> Solids::touching(const Aabb& region) const {
  std::vector<Solid> solids;
  forEachTouching(region, [&](const Solid& solid) { solids.push_back(solid); });
  std::sort(solids.begin(), solids.end(), [&](const Solid& a, const Solid& b) {
    if (a.item == b.item) return comesBefore(a.box, b.box);
    return world_.lineNumber(a.item) < world_.lineNumber(b.item);
  });
  return solids;
}

}  // namespace oz
