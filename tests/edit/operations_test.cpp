#include "check/passes/fixing.hpp"
#include "edit/edited.hpp"
#include "edit/operations/arrange.hpp"
#include "edit/operations/carve.hpp"
#include "edit/operations/entities.hpp"
#include "edit/operations/sections.hpp"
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
          return split(draft, world, 1, 2);
        })) == 480);
  CHECK(volumeOf(edited(box, {1}, [](Change& draft, const World& world) {
          return hollow(draft, world, 1);
        })) == 480 - 8 * 6 * 4);
  CHECK(edited("box 0 0 0 4 4 4 30\n", {1}, [](Change& draft, const World& world) {
          return split(draft, world, 0, 0);
        }) == "error: Line 1: a box turned by 30 degrees cannot be cut along the axes");
}

TEST_CASE("sections are the file's headings, and can be renamed and filled") {
  const std::string text =
      "# A world\n# by us\n\n# ==========\n# Bridge\n# ==========\n# LineFindings.\nbox 1 1 1\n# a "
      "remark\nbox 2 2 2\n\n# --- Pool ---\nbox 3 3 3\n";
  const std::vector<Section> sections = sectionsOf(Document::parse(text));
  REQUIRE(sections.size() == 2);
  CHECK(sections[0].title == "Bridge");
  CHECK(sections[0].items.size() == 2);
  CHECK(sections[1].title == "Pool");

  const std::string two = "# --- A ---\nbox 1 1 1\n\n# --- B ---\nbox 2 2 2\n";
  CHECK(edited(two, {}, [](Change& draft, const World& world) {
          return renameSection(draft, world.document()[0].id, "Gate\nbox");
        }).starts_with("# --- Gate\\x0Abox ---\n"));
  CHECK(edited(two, {5}, [](Change& draft, const World& world) {
          return moveIntoSection(draft, world.document()[0].id);
        }) == "# --- A ---\nbox 1 1 1\nbox 2 2 2\n\n# --- B ---\n");
  CHECK(edited("# --- A ---\n# Why.\n\n# --- B ---\nbox 2 2 2\n", {5},
               [](Change& draft, const World& world) {
                 return moveIntoSection(draft, world.document()[0].id);
               }) == "# --- A ---\n# Why.\nbox 2 2 2\n\n# --- B ---\n");
  CHECK(edited("box 1 1 1\nbox 2 2 2\n", {1}, [](Change& draft, const World&) {
          return moveIntoNewSection(draft, "C");
        }) == "box 2 2 2\n\n# --- C ---\nbox 1 1 1\n");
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
