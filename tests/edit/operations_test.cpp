#include "base/text.hpp"
#include "check/passes/fixing.hpp"
#include "edit/edited.hpp"
#include "edit/operations/arrange.hpp"
#include "edit/operations/carve.hpp"
#include "edit/operations/copies.hpp"
#include "edit/operations/entities.hpp"
#include "edit/operations/sections.hpp"
#include "geometry/faces.hpp"
#include "support/catch.hpp"

namespace oz::edit {
namespace {

using test::edited;

TEST_CASE("a new line goes beside its nearest kin, and after a cut that would carve it") {
  const auto add = [](const std::string& line) {
    return [line](Change& draft, const World& world) {
      return addLines(draft, world, std::array{line});
    };
  };
  const std::string text = "box 0 0 0\nbox 50 0 0\nnpc Walker 0 0 0\nsub box 53 0 0\n# end\n";
  CHECK(edited(text, {}, add("box 3 0 0")) ==
        "box 0 0 0\nbox 3 0 0\nbox 50 0 0\nnpc Walker 0 0 0\nsub box 53 0 0\n# end\n");
  CHECK(edited(text, {}, add("npc Brute 9 9 9")) ==
        "box 0 0 0\nbox 50 0 0\nnpc Walker 0 0 0\nnpc Brute 9 9 9\nsub box 53 0 0\n# end\n");
  CHECK(edited(text, {}, add("box 51.2 0 0")) ==
        "box 0 0 0\nbox 50 0 0\nnpc Walker 0 0 0\nsub box 53 0 0\nbox 51.2 0 0\n# end\n");
}

TEST_CASE("deleting an item takes its allow comment along, so that it cannot pass to the next") {
  CHECK(edited("# worldcheck: allow moire\nbox 1 1 1\nbox 2 2 2\n", {2},
               [](Change& draft, const World&) { return remove(draft); }) == "box 2 2 2\n");
}

TEST_CASE("copied path nodes get names of their own, and link to each other") {
  CHECK(edited("PathNode a 0 0 0 next=b\nPathNode b 4 0 0 next=a\n", {1, 2},
               [](Change& draft, const World& world) {
                 return duplicate(draft, world, {0, 8, 0});
               }) ==
        "PathNode a 0 0 0 next=b\nPathNode b 4 0 0 next=a\nPathNode a_2 0 8 0 next=b_2\nPathNode "
        "b_2 4 8 0 next=a_2\n");
}

TEST_CASE("pasted text is mended, and prose is refused") {
  const auto pasting = [](const char* text) {
    return [text](Change& draft, const World& world) {
      return paste(draft, world, check::mendPastedText(text));
    };
  };
  CHECK(edited("box 0 0 0\n", {}, pasting("add Box 1,5 0 0 \\\r\n  flags=8\r\n")) ==
        "box 0 0 0\nadd box 1.5 0 0 flags=8\n");
  CHECK(edited("box 0 0 0\n", {}, pasting("hello")) == "error: That text holds no Ozone statement");
}

TEST_CASE("a move past the world's limit is refused by name") {
  CHECK(edited("box 0 0 0\n", {1}, [](Change& draft, const World& world) {
          return moveBy(draft, world, {2e6, 0, 0});
        }) == "error: Line 1: That would pass the limit of 1,000,000 units from the origin");
}

TEST_CASE("brushes drop together, and entities each to their own floor") {
  const std::string floor = "box 0 0 -0.5 40 1 40\nbox 10 0 0.45 2 0.9 2\n";
  CHECK(edited(floor + "box 0 0 5\nbox 0 0 7\nnpc Walker 10 0 9\n", {3, 4, 5},
               [](Change& draft, const World& world) {
                 return dropToFloor(draft, Solids{world});
               }) == floor + "box 0 0 1\nbox 0 0 3\nnpc Walker 10 0 0.9\n");
}

TEST_CASE("items are aligned, distributed and mirrored by their faces") {
  const std::string row = "box 0 0 1\nbox 3 0 5 2 4 2\nbox 12 0 1\n";
  CHECK(edited(row, {1, 2}, [](Change& draft, const World& world) {
          return align(draft, world, 2, Edge::High);
        }) == "box 0 0 6\nbox 3 0 5 2 4 2\nbox 12 0 1\n");
  CHECK(edited(row, {1, 2, 3}, [](Change& draft, const World& world) {
          return distribute(draft, world, 0);
        }) == "box 0 0 1\nbox 6 0 5 2 4 2\nbox 12 0 1\n");
  CHECK(edited("box -4 0 0 2 2 2 0 facepx_flags=8\nbox 0 0 0 2 2 2 30\nbox 4 0 0\nplayerstart 2 0 "
               "0 90\n",
               {1, 2, 3, 4},
               [](Change& draft, const World& world) { return mirror(draft, world, 0); }) ==
        "box 4 0 0 2 2 2 0 facenx_flags=8\nbox 0 0 0 2 2 2 330\nbox -4 0 0\nplayerstart -2 0 0 "
        "270\n");
}

TEST_CASE("arrays repeat in a line and round a point") {
  CHECK(edited("box 0 0 0\n", {1}, [](Change& draft, const World& world) {
          return arrayInLine(draft, world, 4, {3, 0, 0.9});
        }) == "box 0 0 0\nbox 3 0 0.9\nbox 6 0 1.8\nbox 9 0 2.7\n");
  CHECK(
      edited("box 5 0 0 1 1 1 0\n", {1}, [](Change& draft, const World& world) {
        return arrayInRing(draft, world, 4, {0, 0});
      }) == "box 5 0 0 1 1 1 0\nbox 0 -5 0 1 1 1 90\nbox -5 0 0 1 1 1 180\nbox 0 5 0 1 1 1 270\n");
}

TEST_CASE("a doorway leaves three plain boxes whose texture keeps its size") {
  CHECK(edited("add box 0 0 4 16 8 1 0\n", {1},
               [](Change& draft, const World& world) {
                 return cutOut(draft, world, {{-2, -1, 0}, {2, 1, 6}});
               }) ==
        "add box -5 0 4 6 8 1 0 texScaleU=0.375\nadd box 5 0 4 6 8 1 0 texScaleU=0.375\nadd box 0 "
        "0 7 4 2 1 0 texScaleU=0.25 texScaleV=0.25\n");
}

TEST_CASE("split and hollow keep the box's volume, on a quarter-turned one too") {
  const auto volumeOf = [](const std::string& text) {
    const World world = test::worldOf(text);
    double volume = 0;
    for (const ItemId id : world.ids()) {
      const DVec3 size = exactBounds(*world.find(id)).size();
      volume += size.x * size.y * size.z;
    }
    CHECK(boundsOf(world, world.ids()) == Extents{{-3, -5, -4}, {3, 5, 4}});
    return volume;
  };
  const std::string box = "box 0 0 0 10 8 6 90\n";
  CHECK(volumeOf(edited(box, {1}, [](Change& draft, const World& world) {
          return splitAt(draft, world, 1, 2);
        })) == 480);
  CHECK(volumeOf(edited(box, {1}, [](Change& draft, const World& world) {
          return hollow(draft, world, 1);
        })) == 480 - 8 * 6 * 4);
  CHECK(edited("box 0 0 0 4 4 4 30\n", {1}, [](Change& draft, const World& world) {
          return splitAt(draft, world, 0, 0);
        }) == "error: Line 1: a box turned by 30 degrees cannot be cut along the axes");
}

TEST_CASE("sections are the file's headings, and can be renamed and filled") {
  const std::string text =
      "# A world\n# by us\n\n# ==========\n# Bridge\n# ==========\n# Notes.\nbox 1 1 1\n# a "
      "remark\nbox 2 2 2\n\n# --- Pool ---\nbox 3 3 3\n";
  const World framed{Document::parse(text)};
  const std::span<const Section> sections = framed.sections();
  REQUIRE(sections.size() == 2);
  CHECK(sections[0].title == "Bridge");
  CHECK(sections[0].items.size() == 2);
  CHECK(sections[1].title == "Pool");

  const std::string two = "# --- A ---\nbox 1 1 1\n\n# --- B ---\nbox 2 2 2\n";
  CHECK(edited(two, {}, [](Change& draft, const World& world) {
          return renameSection(draft, world.document()[0].id, "Gate\nbox");
        }).starts_with("# --- Gate\\x0Abox ---\n"));
  CHECK(edited(two, {5}, [](Change& draft, const World& world) {
          return moveIntoSection(draft, world, world.document()[0].id);
        }) == "# --- A ---\nbox 1 1 1\nbox 2 2 2\n\n# --- B ---\n");
  CHECK(edited("# --- A ---\n# Why.\n\n# --- B ---\nbox 2 2 2\n", {5},
               [](Change& draft, const World& world) {
                 return moveIntoSection(draft, world, world.document()[0].id);
               }) == "# --- A ---\n# Why.\nbox 2 2 2\n\n# --- B ---\n");
  CHECK(edited("box 1 1 1\nbox 2 2 2\n", {1}, [](Change& draft, const World& world) {
          return moveIntoNewSection(draft, world, "C");
        }) == "box 2 2 2\n\n# --- C ---\nbox 1 1 1\n");
}

TEST_CASE("moving lines between sections never changes what a sub cuts") {
  const std::string walls = "box 0 0 3 20 6 1\nbox 0 1 3 20 6 1\nsub box 0 0 3 4 6 6\n";
  const auto intoNew = [](Change& draft, const World& world) {
    return moveIntoNewSection(draft, world, "Wall");
  };
  CHECK(edited(walls, {1}, intoNew) ==
        "box 0 1 3 20 6 1\n\n# --- Wall ---\nbox 0 0 3 20 6 1\nsub box 0 0 3 4 6 6\n");
  CHECK(edited(walls + "box 0 0 1\n", {3}, intoNew) ==
        "error: That would change what the sub on line 3 cuts: line 4 must stay below it. Move "
        "that too");
}

TEST_CASE("copies stand together after their originals, where no other cut carves them") {
  const std::string hut =
      "box 0 0 0\n# worldcheck: allow moire\nbox 3 0 0\nlight point 0 0 3 9 9 9 1 9\nbox 6 0 0\n";
  CHECK(edited(hut, {1, 3, 4, 5}, [](Change& draft, const World& world) {
          return duplicate(draft, world, DVec3{0});
        }) == hut + hut);
  CHECK(edited(hut, {}, [&](Change& draft, const World& world) {
          return paste(draft, world, hut);
        }) == hut + hut);
  const std::string cut = "box 0 0 0\nbox 50 0 0\nsub box 9 0 0\n";
  CHECK(edited(cut, {}, [](Change& draft, const World& world) {
          return paste(draft, world, "box 3 0 0\nbox 9 0 0");
        }) == cut + "box 3 0 0\nbox 9 0 0\n");
}

TEST_CASE("each copy of a path links within itself") {
  CHECK(edited("PathNode a 0 0 0 next=b\nPathNode b 4 0 0\n", {1, 2},
               [](Change& draft, const World& world) {
                 return arrayInLine(draft, world, 3, {0, 8, 0});
               })
            .ends_with("PathNode a_3 0 16 0 next=b_3\nPathNode b_3 4 16 0\n"));
}

TEST_CASE("the sun turns with a map, and does not move with it") {
  const std::string map = "box 0 0 0\nlight directional 40 30 80 9 9 9\n";
  CHECK(edited(map, {1, 2}, [](Change& draft, const World& world) {
          return moveBy(draft, world, {20, 0, 0});
        }) == "box 20 0 0\nlight directional 40 30 80 9 9 9\n");
  CHECK(edited(map, {1, 2}, [](Change& draft, const World& world) {
          return turnBy(draft, world, {5, 0}, 180);
        }).ends_with("light directional -40 -30 80 9 9 9\n"));
}

TEST_CASE("hollow, cut and split keep the length of a repeat on every large face") {
  const Operation cut = GENERATE(
      Operation{[](Change& draft, const World& world) { return hollow(draft, world, 0.5); }},
      Operation{[](Change& draft, const World& world) { return splitAt(draft, world, 1, 4); }},
      Operation{[](Change& draft, const World& world) {
        return cutOut(draft, world, {{-7, -4, 0}, {7, 4, 9}});
      }});
  const std::string box = "add box 0 0 4 16 8 10 0 texScaleU=0.25 texScaleV=0.25\n";
  const auto repeatOn = [](const Brush& brush, Face face) {
    return *faceSpan(brush, face) / (uvFactor(brush, {}) * brush.surfaceOf(face).scale);
  };
  const Item whole = itemFromText(std::string{trim(box)});
  test::worldOf(edited(box, {1}, cut))
      .forEach<Brush>(Kind::Box, [&](const Item& item, const Brush& piece) {
        for (const Face face : kFaces) {
          const Vec2 span = *faceSpan(piece, face);
          if (std::min(span.x, span.y) < 1 || span.x * span.y < 4) continue;
          const Vec2 stretch = repeatOn(piece, face) / repeatOn(*whole.as<Brush>(), face);
          INFO(item.text() << " " << faceName(face));
          CHECK(std::max(stretch.x, stretch.y) <= 2.01);
          CHECK(std::min(stretch.x, stretch.y) >= 0.49);
        }
      });
}

TEST_CASE("renaming a path node renames the links to it") {
  CHECK(edited("PathNode a 0 0 0\nPathNode b 0 0 0 next=x,a\n", {},
               [](Change& draft, const World& world) {
                 return renamePathNode(draft, world, world.ids()[0], "gate");
               }) == "PathNode gate 0 0 0\nPathNode b 0 0 0 next=x,gate\n");
}

TEST_CASE("every kind of statement can be created, and the game keeps it") {
  for (const StatementSpec& spec : statementTable()) {
    INFO(spec.label);
    const Item item = itemFromText(newEntityLine(spec, {3, 4, 5}, World{}));
    CHECK(item.statement().spec == &spec);
    CHECK_FALSE(item.as<Discarded>());
  }
  CHECK(withLightType(itemFromText("light point 1 2 3 10 20 30 2 9"), "spot") ==
        "light spot 1 2 3 1 2 6 10 20 30 2 9 0.95 0.8");
}

}  // namespace
}  // namespace oz::edit
