#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "assets/assets.hpp"
#include "base/box_tree.hpp"
#include "world/groups.hpp"
#include "world/item.hpp"

namespace oz {

// An immutable, typed snapshot of a document, with a spatial index. It is a value: a copy is cheap
// and may go to another thread. Pointers into it live as long as any snapshot that holds the item.
class World {
 public:
  explicit World(Document document = {}, AssetsPtr assets = noAssets(),
                 const Profile& profile = {});

  // The snapshot of a later or earlier state of the same document. Unchanged items are shared.
  World updated(Document document) const;
  World withAssets(AssetsPtr assets, const Profile& profile) const;

  const Document& document() const { return document_; }
  const Assets& assets() const { return *assets_; }
  const AssetsPtr& sharedAssets() const { return assets_; }
  const Profile& profile() const { return profile_; }

  // None for an id that is gone, or whose line is no statement.
  const Item* find(ItemId id) const;
  int lineNumber(ItemId id) const { return document_.lineNumber(id); }

  // In file order, discarded statements included.
  std::span<const ItemId> ids() const { return document_.statements(); }
  std::span<const ItemId> ids(Kind kind) const {
    return order_->byKind[static_cast<std::size_t>(kind)];
  }

  // The brushes that carve those above them: sub, deresc and intersect.
  std::span<const ItemId> cuts() const { return order_->cuts; }

  // Calls visit(Item, T) for each item of the kind whose body is a T, in file order.
  template <typename T, typename Visit>
  void forEach(Kind kind, const Visit& visit) const {
    for (const ItemId id : ids(kind)) {
      const Item& item = *find(id);
      if (const T* body = item.as<T>()) visit(item, *body);
    }
  }

  // In file order. They are read when first asked for, and shared while no comment changes.
  std::span<const Group> groups() const { return allGroups().made; }
  std::span<const Group> containers() const { return allGroups().containers; }
  std::span<const Section> sections() const;
  // The kit or terrain that holds this line, which may be a comment.
  const Group* groupOf(ItemId id) const;
  // The containers round the line, the outermost first, and then that.
  std::vector<const Group*> holdersOf(ItemId id) const;
  // Of any kind; null for another line.
  const Group* groupHeadedBy(ItemId heading) const;

  // Items by their bounds. A key is indexOf(id).
  const BoxIndex& index() const { return index_; }
  // In file order.
  std::vector<const Item*> itemsTouching(const Aabb& region) const;

  // The ids whose item was added, removed, edited or moved to another line. A change of assets or
  // profile is not among them. Between unrelated documents it names every item.
  std::vector<ItemId> changedSince(const World& earlier) const;

  // The one that the game uses: the first start, and the last of the others.
  const Item* playerStart() const;
  const Item* levelInfo() const;
  const Item* heightmap() const;
  const Item* weather() const;

  // Its name=, or the name that the game gives an unnamed zone.
  std::string zoneName(const Item& zone) const;

 private:
  using ItemPtr = std::shared_ptr<const Item>;
  struct Order {
    std::vector<ItemId> cuts;
    std::array<std::vector<ItemId>, kKindCount> byKind;
  };

  struct Outline;

  const Groups& allGroups() const;
  void relist(const Delta& delta);
  const Item* lastKept(Kind kind) const;

  Document document_;
  AssetsPtr assets_;
  Profile profile_;
  SharedVector<ItemPtr> items_;  // by id
  std::shared_ptr<const Order> order_;
  std::shared_ptr<Outline> outline_;
  BoxIndex index_;
};

// The box round all solid brushes and the terrain; without any, round everything else.
std::optional<Aabb> worldBounds(const World& world);

// Reads a world with its assets and profile. `world` is a file or a world's folder, and leads the
// message as given.
Result<World> loadWorld(const Path& world, const std::optional<Path>& root = {},
                        const FileSourcePtr& files = diskFiles());

}  // namespace oz
