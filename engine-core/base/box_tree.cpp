#include "base/box_tree.hpp"

#include <algorithm>
#include <iterator>

namespace oz {
namespace {

constexpr std::uint32_t kLeafSize = 4;
constexpr std::size_t kLeastRecentLimit = 128;
constexpr std::size_t kSettledPerRecent = 16;

int longestAxis(Vec3 size) {
  if (size.x >= size.y && size.x >= size.z) return 0;
  return size.y >= size.z ? 1 : 2;
}

}  // namespace

BoxTree::BoxTree(std::vector<KeyedBox> boxes) : boxes_{std::move(boxes)} {
  if (boxes_.empty()) return;
  nodes_.reserve(boxes_.size());
  build(0, static_cast<std::uint32_t>(boxes_.size()));
}

std::optional<Aabb> BoxTree::bounds() const {
  if (nodes_.empty()) return std::nullopt;
  return nodes_.front().box;
}

void BoxTree::build(std::uint32_t first, std::uint32_t count) {
  const std::span<KeyedBox> part = std::span{boxes_}.subspan(first, count);
  Aabb whole = part.front().box;
  Aabb centres{whole.centre(), whole.centre()};
  for (const KeyedBox& entry : part) {
    whole = merged(whole, entry.box);
    centres = merged(centres, {entry.box.centre(), entry.box.centre()});
  }
  const std::size_t self = nodes_.size();
  nodes_.push_back({.box = whole, .first = first, .count = count <= kLeafSize ? count : 0});
  if (count > kLeafSize) {
    const int axis = longestAxis(centres.size());
    const std::uint32_t half = count / 2;
    const auto byCentre = [axis](const KeyedBox& a, const KeyedBox& b) {
      return a.box.min[axis] + a.box.max[axis] < b.box.min[axis] + b.box.max[axis];
    };
    std::nth_element(part.begin(), part.begin() + half, part.end(), byCentre);
    build(first, half);
    build(first + half, count - half);
  }
  nodes_[self].next = static_cast<std::uint32_t>(nodes_.size());
}

BoxIndex::BoxIndex(std::vector<KeyedBox> boxes)
    : settled_{std::make_shared<BoxTree>(std::move(boxes))}, recent_{std::make_shared<Recent>()} {}

bool BoxIndex::isOutdated(std::uint32_t key) const {
  return std::binary_search(recent_->keys.begin(), recent_->keys.end(), key);
}

BoxIndex BoxIndex::updated(std::span<const Change> changes) const {
  if (changes.empty()) return *this;
  std::vector<std::uint32_t> changed;
  std::vector<KeyedBox> fresh;
  for (const Change& change : changes) {
    changed.push_back(change.key);
    if (change.box) fresh.push_back({change.key, *change.box});
  }
  std::sort(changed.begin(), changed.end());
  for (const KeyedBox& entry : recent_->tree.boxes()) {
    if (!std::binary_search(changed.begin(), changed.end(), entry.key)) fresh.push_back(entry);
  }
  std::vector<std::uint32_t> keys;
  std::set_union(changed.begin(), changed.end(), recent_->keys.begin(), recent_->keys.end(),
                 std::back_inserter(keys));

  if (keys.size() > kLeastRecentLimit + settled_->boxes().size() / kSettledPerRecent) {
    for (const KeyedBox& entry : settled_->boxes()) {
      if (!std::binary_search(keys.begin(), keys.end(), entry.key)) fresh.push_back(entry);
    }
    return BoxIndex{std::move(fresh)};
  }
  BoxIndex next = *this;
  next.recent_ = std::make_shared<Recent>(Recent{std::move(keys), BoxTree{std::move(fresh)}});
  return next;
}

}  // namespace oz
