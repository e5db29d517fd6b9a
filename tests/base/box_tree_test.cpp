#include "base/box_tree.hpp"

#include <map>
#include <random>
#include <set>

#include "support/catch.hpp"

namespace oz {
namespace {

TEST_CASE("a box index finds what a full scan finds, through any changes") {
  std::mt19937 random{1};
  const auto anyBox = [&] {
    const auto any = [&](unsigned range) { return static_cast<float>(random() % range); };
    return boxAround({any(100), any(100), any(20)}, {any(8), any(8), any(4)});
  };
  std::map<std::uint32_t, Aabb> boxes;
  BoxIndex index;
  for (int step = 0; step < 900; ++step) {
    BoxIndex::Change change{static_cast<std::uint32_t>(random() % 400), anyBox()};
    boxes[change.key] = *change.box;
    if (random() % 4 == 0) {
      change.box.reset();
      boxes.erase(change.key);
    }
    index = index.updated(std::span{&change, 1});

    const Aabb region = anyBox();
    std::multiset<std::uint32_t> found;
    std::multiset<std::uint32_t> expected;
    index.forEachTouching(region, [&](const KeyedBox& entry) { found.insert(entry.key); });
    for (const auto& [key, box] : boxes) {
      if (touches(box, region)) expected.insert(key);
    }
    REQUIRE(found == expected);
  }
}

}  // namespace
}  // namespace oz
