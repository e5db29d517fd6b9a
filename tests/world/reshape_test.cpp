#include "world/reshape.hpp"

#include "support/catch.hpp"

namespace oz {
namespace {

TEST_CASE("a move rewrites only the coordinates that change") {
  CHECK(movedBy(itemFromText("add  box 1.50 +2 0.45 2 0.9 2 0 # step"), {1, 0, 0}) ==
        "add  box 2.5 +2 0.45 2 0.9 2 0 # step");
  CHECK(movedBy(itemFromText("portal Hub 0 0 0 2 2 6 0 0 1 bidir"), {0, 0.1, 0}) ==
        "portal Hub 0 0.1 0 2 2.1 6 0 0 1 bidir");
  CHECK(movedBy(itemFromText("box"), {0, 0, 3}) == "box 0 0 3");
  CHECK(movedBy(itemFromText("levelinfo 0 8 5 0 10 50 0"), {1, 1, 1}) ==
        "levelinfo 0 8 5 0 10 50 0");
}

TEST_CASE("ten nudges of 0.1 write 1") {
  std::string line = "add box 0 100 0 2 2 2 0";
  for (int nudge = 0; nudge < 10; ++nudge) line = movedBy(itemFromText(line), {0.1, 0.1, 0});
  CHECK(line == "add box 1 101 0 2 2 2 0");
}

TEST_CASE("setting the top keeps the bottom, whatever the anchor") {
  CHECK(withTop(itemFromText("add box 4 0 0.55 2 1.1 2 0"), 0.9) == "add box 4 0 0.45 2 0.9 2 0");
  CHECK(withTop(itemFromText("add cyl 0 0 4 1 2 4 16 0"), 5) == "add cyl 0 0 5 1 2 5 16 0");
  CHECK(withBottom(itemFromText("add pyr 0 0 4 2 3 4"), 1) == "add pyr 0 0 4 2 3 3");
  CHECK(withTop(itemFromText("zone water 4 4 2 0 0 0"), 3) == "zone water 4 4 3 0 0 0");
}

TEST_CASE("resizing a turned box keeps the opposite face in place") {
  const Item box = itemFromText("add box 0 0 1 4 2 2 90");
  Extents extents = *extentsOf(box);
  extents.max.x += 2;
  CHECK(withExtents(box, extents) == "add box 0 -1 1 6 2 2 90");
}

TEST_CASE("widening a cone keeps its taper") {
  const Item cone = itemFromText("add cyl 0 0 4 1 2 4 12 0");
  CHECK(withExtents(cone, {{-3, -3, 0}, {3, 3, 4}}) == "add cyl 0 0 4 1.5 3 4 12 0");
}

TEST_CASE("a turn swings brushes and player starts the same way") {
  CHECK(turnedAbout(itemFromText("add box 4 0 1 2 2 6 0"), {0, 0}, 90) ==
        "add box 0 -4 1 2 2 6 90");
  CHECK(turnedAbout(itemFromText("playerstart 4 0 0 90"), {0, 0}, 90) == "playerstart 0 -4 0 0");
  CHECK(turnedAbout(itemFromText("zone water 0 0 0 4 2 1"), {0, 0}, 90) ==
        "zone water 0 -4 0 2 0 1");
}

}  // namespace
}  // namespace oz
