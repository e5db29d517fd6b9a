#include "collision/solids.hpp"

#include <fmt/core.h>

#include <random>

#include "collision/engine_solids.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

namespace oz {
namespace {

std::string randomBrush(std::mt19937& random) {
  constexpr std::array kOps{"add", "add", "add", "sub"};
  const char* op = kOps[random() % kOps.size()];
  std::string line = fmt::format("{} box", op);
  for (int place = 0; place < 6; ++place) {
    line += fmt::format(" {}", place < 3 ? random() % 12 : 1 + random() % 8);
  }
  return line;
}

std::string floorWithHoles(int holes) {
  std::mt19937 random{1};
  std::string text = "add box 500 500 -0.5 1000 1 1000 0\n";
  for (int hole = 0; hole < holes; ++hole) {
    const auto x = random() % 1000;
    text += fmt::format("sub box {} {} 0 2 4 2 0\n", x, random() % 1000);
  }
  return text;
}

TEST_CASE("the pieces of a cut brush are tagged with its line") {
  const World world = test::worldOf("add box 0 0 3 10 6 1 0\nsub box 0 0 1.5 2 4 3 0\n");
  const Solids solids{world};
  CHECK(solids.piecesOf(test::itemOnLine(world, 1).id()).size() == 3);
  CHECK(solids.piecesOf(test::itemOnLine(world, 2).id()).empty());
  CHECK_FALSE(solids.cast({{0, -5, 1}, {0, 1, 0}}, 100));

  const auto hit = solids.cast({{3, -5, 1}, {0, 1, 0}}, 100);
  REQUIRE(hit);
  CHECK(hit->solid.item == test::itemOnLine(world, 1).id());
  CHECK(hit->distance == Approx(4.5));
  CHECK(hit->normal == Vec3{0, -1, 0});
  CHECK_FALSE(solids.cast({{3, -5, 1}, {0, 1, 0}}, 4));
}

TEST_CASE("solids that follow edits equal solids made afresh") {
  std::mt19937 random{7};
  std::string text = "intersect box 6 6 6 14 14 14\n";
  for (int line = 0; line < 16; ++line) text += randomBrush(random) + "\n";
  Document document = Document::parse(text);
  Solids solids{World{document}};
  for (int edit = 0; edit < 300; ++edit) {
    const std::array id{document[random() % document.size()].id};
    if (edit % 8 == 0) {
      document.remove(id);
    } else if (edit % 8 == 1) {
      document.insert(random() % document.size(), randomBrush(random));
    } else if (edit % 2 == 0) {
      document.move(id, random() % document.size());
    } else {
      document.replace(id[0], randomBrush(random));
    }
    solids = solids.updated(solids.world().updated(document));
    const Solids fresh{solids.world()};
    REQUIRE(solids.all() == fresh.all());
    REQUIRE(solids.touching(boxAround(Vec3{0}, Vec3{100})) == fresh.all());
  }
}

TEST_CASE("an edit names the regions that changed, and a new texture names none") {
  Document document = Document::parse("add box 0 0 0 2 2 2\nadd box 9 0 0 2 2 2\n");
  const Solids before{World{document}};
  document.replace(document[0].id, "add box 0 0 0 2 2 2 texSlot=2");
  CHECK(before.updated(before.world().updated(document)).changedSince(before).empty());
  document.replace(document[1].id, "add box 20 0 0 2 2 2");
  CHECK(before.updated(before.world().updated(document)).changedSince(before) ==
        std::vector{boxAround({9, 0, 0}, Vec3{1}), boxAround({20, 0, 0}, Vec3{1})});
}

TEST_CASE("thousands of cuts in one floor stay few pieces, and all are holes") {
  const World world = test::worldOf(floorWithHoles(3000));
  const Solids solids{world};
  CHECK_FALSE(solids.firstCutLeftOut());
  CHECK(solids.all().size() < 15'000);
  world.forEach<Brush>(Kind::Box, [&](const Item&, const Brush& brush) {
    if (brush.cuts()) REQUIRE_FALSE(solids.supportAt(brush.position, 1));
  });
  const auto list = engineSolids(world);
  REQUIRE_FALSE(list.has_value());
  CHECK(list.error().message.find("over the limit") != std::string::npos);
}

TEST_CASE("nothing holds the player beyond the game's grid") {
  const Solids solids{test::worldOf("add box 5000 0 -0.5 100 1 100\n")};
  CHECK(solids.supportAt({4990, 0}, 1));
  CHECK_FALSE(solids.supportAt({5010, 0}, 1));
}

TEST_CASE("a heightmap whose image does not load has no effect") {
  CHECK_FALSE(Solids{test::worldOf("heightmap no.png t.png 0 0 0 1 10 5 10\n")}.terrain());
}

}  // namespace
}  // namespace oz
