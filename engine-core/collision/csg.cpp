#include "collision/csg.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace oz {
namespace {

constexpr std::size_t kGrowthCap = 4090;         // the game's, for one cut
constexpr std::size_t kWorkLimit = 200'000'000;  // a unit is about one box looked at
constexpr std::size_t kWorkPerSortedSlot = 16;
constexpr std::uint32_t kNoSlot = std::numeric_limits<std::uint32_t>::max();
constexpr std::array kSplitAxes{0, 2, 1};

// The game's list of solids. A cut finds its solids through a tree of the added boxes, and then
// down each one's own history: a piece lies inside the solid that it came from.
class SolidList {
 public:
  SolidList(std::span<const CollisionShape> shapes, Splitting splitting, std::size_t pieceLimit)
      : splitting_{splitting}, nodeLimit_{shapes.size() + pieceLimit} {
    std::vector<KeyedBox> added;
    bool anyCut = false;
    for (const CollisionShape& shape : shapes) {
      const auto node = static_cast<std::uint32_t>(nodes_.size());
      if (shape.role == ShapeRole::Add) added.push_back({node, shape.box});
      anyCut = anyCut || shape.role == ShapeRole::Cut;
      nodes_.push_back({.solid = {shape.box, shape.item}});
    }
    if (anyCut) added_ = BoxTree{std::move(added)};
  }

  bool isSpent() const { return nodes_.size() > nodeLimit_ || work_ > kWorkLimit; }

  void append(std::uint32_t node) {
    nodes_[node].slot = static_cast<std::uint32_t>(slots_.size());
    slots_.push_back(node);
  }

  // False if the game's cap stopped it.
  bool cut(const Aabb& cutter) {
    const std::size_t before = slots_.size();
    for (const std::uint32_t slot : slotsCutBy(cutter)) {
      const Aabb box = nodes_[slots_[slot]].solid.box;
      if (contains(cutter, box)) {
        remove(slot);
      } else {
        if (splitting_ == Splitting::AsTheGame && slots_.size() > before + kGrowthCap) return false;
        split(slot, cutter);
      }
    }
    return true;
  }

  void intersect(const Aabb& bounds) {
    work_ += 2 * slots_.size();
    for (auto slot = static_cast<std::uint32_t>(slots_.size()); slot-- > 0;) {
      Aabb& box = nodes_[slots_[slot]].solid.box;
      if (overlaps(bounds, box)) {
        box = {glm::max(box.min, bounds.min), glm::min(box.max, bounds.max)};
      } else {
        remove(slot);
      }
    }
  }

  std::vector<Solid> solids() const {
    std::vector<Solid> solids;
    solids.reserve(slots_.size());
    for (const std::uint32_t node : slots_) solids.push_back(nodes_[node].solid);
    return solids;
  }

 private:
  struct Node {
    Solid solid;
    std::uint32_t slot = kNoSlot;
    std::uint32_t firstPiece = 0;
    std::uint32_t endPiece = 0;
  };

  // From last to first, as the game visits them.
  std::vector<std::uint32_t> slotsCutBy(const Aabb& region) {
    std::vector<std::uint32_t> found;
    std::vector<std::uint32_t> open;
    added_.forEachTouching(region, [&](const KeyedBox& entry) { open.push_back(entry.key); });
    while (!open.empty()) {
      const Node& node = nodes_[open.back()];
      open.pop_back();
      work_ += 2 + node.endPiece - node.firstPiece;
      const bool isCut = overlaps(region, node.solid.box) || contains(region, node.solid.box);
      if (node.slot != kNoSlot && isCut) found.push_back(node.slot);
      for (std::uint32_t piece = node.firstPiece; piece < node.endPiece; ++piece) {
        if (touches(nodes_[piece].solid.box, region)) open.push_back(piece);
      }
    }
    work_ += kWorkPerSortedSlot * found.size();
    std::sort(found.rbegin(), found.rend());
    return found;
  }

  void remove(std::uint32_t slot) {
    const std::uint32_t gone = slots_[slot];
    slots_[slot] = slots_.back();
    nodes_[slots_[slot]].slot = slot;
    nodes_[gone].slot = kNoSlot;
    slots_.pop_back();
  }

  void split(std::uint32_t slot, const Aabb& cutter) {
    const std::uint32_t whole = slots_[slot];
    const auto first = static_cast<std::uint32_t>(nodes_.size());
    Solid rest = nodes_[whole].solid;
    for (const int axis : kSplitAxes) {
      Solid below = rest;
      Solid above = rest;
      below.box.max[axis] = cutter.min[axis];
      above.box.min[axis] = cutter.max[axis];
      if (cutter.min[axis] > rest.box.min[axis]) nodes_.push_back({.solid = below});
      if (cutter.max[axis] < rest.box.max[axis]) nodes_.push_back({.solid = above});
      if (splitting_ == Splitting::AsTheGame) continue;
      rest.box.min[axis] = std::max(rest.box.min[axis], cutter.min[axis]);
      rest.box.max[axis] = std::min(rest.box.max[axis], cutter.max[axis]);
    }
    const auto end = static_cast<std::uint32_t>(nodes_.size());
    nodes_[whole] = {.solid = nodes_[whole].solid, .firstPiece = first, .endPiece = end};
    nodes_[first].slot = slot;
    slots_[slot] = first;
    for (std::uint32_t piece = first + 1; piece < end; ++piece) append(piece);
  }

  Splitting splitting_;
  std::size_t nodeLimit_;
  std::size_t work_ = 0;
  std::vector<Node> nodes_;  // one for each shape, then the pieces
  std::vector<std::uint32_t> slots_;
  BoxTree added_;
};

}  // namespace

std::vector<CollisionShape> collisionShapes(const World& world,
                                            const std::optional<Terrain>& terrain) {
  std::vector<CollisionShape> shapes;
  for (const ItemId id : world.ids()) {
    if (terrain && terrain->item == id) shapes.push_back({terrain->box, id});
    if (const auto shape = collisionShape(*world.find(id))) shapes.push_back(*shape);
  }
  return shapes;
}

CsgResult applyShapes(std::span<const CollisionShape> shapes, Splitting splitting,
                      std::size_t pieceLimit) {
  CsgResult result;
  SolidList list{shapes, splitting, pieceLimit};
  for (std::uint32_t place = 0; place < shapes.size(); ++place) {
    const CollisionShape& shape = shapes[place];
    if (shape.role == ShapeRole::Quantum) continue;
    if (shape.role == ShapeRole::Add) {
      list.append(place);
    } else if (list.isSpent()) {
      result.firstCutLeftOut = result.firstCutLeftOut.value_or(shape.item);
    } else if (shape.role == ShapeRole::Intersect) {
      list.intersect(shape.box);
    } else if (!list.cut(shape.box)) {
      result.cappedCuts.push_back(shape.item);
    }
  }
  result.solids = list.solids();
  return result;
}

}  // namespace oz
