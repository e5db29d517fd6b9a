#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/math.hpp"

namespace oz {

struct KeyedBox {
  std::uint32_t key = 0;
  Aabb box;
};

// A bounding volume hierarchy over finite boxes, built once.
class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(std::vector<KeyedBox> boxes);

  std::span<const KeyedBox> boxes() const { return boxes_; }
  std::optional<Aabb> bounds() const;

  // Calls visit(KeyedBox) for each box that accept(Aabb) takes, in no useful order.
  // `accept` must also take every box that holds one that it takes.
  template <typename Accept, typename Visit>
  void search(const Accept& accept, const Visit& visit) const {
    std::size_t at = 0;
    while (at < nodes_.size()) {
      const Node& node = nodes_[at];
      if (!accept(node.box)) {
        at = node.next;
        continue;
      }
      for (std::uint32_t index = node.first; index < node.first + node.count; ++index) {
        if (accept(boxes_[index].box)) visit(boxes_[index]);
      }
      ++at;
    }
  }

  template <typename Visit>
  void forEachTouching(const Aabb& region, const Visit& visit) const {
    search([&](const Aabb& box) { return touches(box, region); }, visit);
  }

 private:
  // Nodes lie in depth-first order. `next` skips the subtree; only a leaf has a count.
  struct Node {
    Aabb box;
    std::uint32_t next = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  void build(std::uint32_t first, std::uint32_t count);

  std::vector<KeyedBox> boxes_;
  std::vector<Node> nodes_;
};

// A box tree that takes changes. It is a value: copies share the large tree, and recent changes
// lie in a small one over it, so that moving one box does not cost as much as the world.
class BoxIndex {
 public:
  struct Change {
    std::uint32_t key = 0;
    std::optional<Aabb> box;  // none removes the key
  };

  BoxIndex() : BoxIndex{std::vector<KeyedBox>{}} {}
  explicit BoxIndex(std::vector<KeyedBox> boxes);

  // Each key may occur once.
  BoxIndex updated(std::span<const Change> changes) const;

  template <typename Accept, typename Visit>
  void search(const Accept& accept, const Visit& visit) const {
    settled_->search(accept, [&](const KeyedBox& entry) {
      if (!isOutdated(entry.key)) visit(entry);
    });
    recent_->tree.search(accept, visit);
  }

  template <typename Visit>
  void forEachTouching(const Aabb& region, const Visit& visit) const {
    search([&](const Aabb& box) { return touches(box, region); }, visit);
  }

 private:
  struct Recent {
    std::vector<std::uint32_t> keys;  // sorted; their entries in the settled tree no longer count
    BoxTree tree;
  };

  bool isOutdated(std::uint32_t key) const;

  std::shared_ptr<const BoxTree> settled_;
  std::shared_ptr<const Recent> recent_;
};

}  // namespace oz
