#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/shared_vector.hpp"
#include "collision/csg.hpp"

namespace oz {

// The game's lookup grid ends here: beyond it in x or y, a player meets no solid.
inline constexpr float kCollisionRange = 5000;

// An order for boxes, in which only equal ones tie.
bool comesBefore(const Aabb& a, const Aabb& b);

struct SolidHit {
  Solid solid;
  float distance = 0;
  Vec3 normal{0};  // against the ray when it starts inside
};

struct Support {
  float height = 0;
  ItemId item = ItemId::None;
};

// What the player collides with: a world's boxes after its cuts, before the game's final merge.
// Pieces may overlap. It is an immutable value: a copy is cheap and may go to another thread.
class Solids {
 public:
  // `pixels`, if given, stands for the heightmap's image.
  explicit Solids(World world = World{}, HeightPixelsPtr pixels = nullptr);

  // For another state of the same document. Only what the edit touches is cut again.
  Solids updated(World world) const;
  // The boxes that are in one of the two and not in the other; all space if the terrain differs.
  std::vector<Aabb> changedSince(const Solids& earlier) const;

  const World& world() const { return world_; }
  const std::optional<Terrain>& terrain() const { return terrain_; }

  // None of these holds quantum boxes or the terrain's uncut box. Lists are in file order.
  std::vector<Solid> all() const;
  std::vector<Solid> touching(const Aabb& region) const;
  std::span<const Aabb> piecesOf(ItemId id) const;

  // As BoxTree::search, with visit(Solid).
  template <typename Accept, typename Visit>
  void search(const Accept& accept, const Visit& visit) const {
    index_.search(accept, [&](const KeyedBox& entry) {
      visit(Solid{entry.box, ownerOf(entry.key)});
    });
  }

  template <typename Visit>
  void forEachTouching(const Aabb& region, const Visit& visit) const {
    search([&](const Aabb& box) { return touches(box, region); }, visit);
  }

  std::optional<SolidHit> cast(const Ray& ray, float maxDistance) const;
  // The highest top or ground under the point that is no higher than `limit`.
  std::optional<Support> supportAt(Vec2 point, float limit) const;
  // A solid that touches the body and whose top is above `stepTop`.
  std::optional<Solid> blocker(const Aabb& body, float stepTop) const;

  // Solid only while out of view.
  std::span<const Solid> quantum() const { return lists_->quantum; }
  // The cuts that the game gives up half way, because they make too many pieces.
  std::span<const ItemId> cappedCuts() const { return lists_->cappedCuts; }
  // From this one on, no cut is applied: they would take too many pieces, or too long.
  std::optional<ItemId> firstCutLeftOut() const { return lists_->firstCutLeftOut; }

 private:
  struct Entry {
    CollisionShape shape;
    std::vector<Aabb> pieces;
    std::uint32_t firstExtra = 0;  // where the owners of the pieces after the first begin
  };
  using EntryPtr = std::shared_ptr<const Entry>;

  struct Lists {
    std::vector<Solid> quantum;
    std::vector<CollisionShape> intersects;
    std::vector<ItemId> cappedCuts;
    std::optional<ItemId> firstCutLeftOut;
    bool tangled = false;  // one item's pieces may depend on another's
  };

  // The key of an item's first piece is its id; later pieces have this bit.
  static constexpr std::uint32_t kExtraPiece = 1U << 31U;

  ItemId ownerOf(std::uint32_t key) const {
    return key < kExtraPiece ? static_cast<ItemId>(key) : extraOwners_[key - kExtraPiece];
  }
  static std::uint32_t keyOf(const Entry& entry, std::size_t piece);
  const Entry* entryOf(ItemId id) const;
  bool followEdit(const Solids& earlier);
  std::optional<std::vector<Aabb>> cutAgain(const CollisionShape& shape) const;

  World world_;
  HeightPixelsPtr givenPixels_;
  std::optional<Terrain> terrain_;
  SharedVector<EntryPtr> entries_;  // by id
  SharedVector<ItemId> extraOwners_;
  BoxIndex index_;
  BoxIndex added_;  // uncut, by id
  BoxIndex cutters_;
  std::shared_ptr<const Lists> lists_;
};

}  // namespace oz
