#include "state/lists/outline.hpp"

#include "base/text.hpp"
#include "desk.hpp"

namespace oz::editor {
namespace {

constexpr std::string_view kGarden =
    "# --- Garden ---\n"
    "add box 0 0 -1 40 2 40 0 texPath=Tex/wet_grass.png\n"
    "# kit torch v=1 from=0,0,0 to=0,0,0 title=Gate%20light\n"
    "add cyl 0 0 2 1 1 2 6 0\n"
    "light point 0 0 3 255 150 60 2 18\n"
    "# end kit\n"
    "add box 9 0 2 1 4 9 0 flags=16\n"
    "\n"
    "# --- People ---\n"
    "npc Walker 3 3 0\n";

OutlineRows rowsOf(const World& world, std::string_view search = {},
                   const std::set<ItemId>& toggled = {}) {
  return outlineRows(world, search, toggled);
}

std::string shown(const World& world, const OutlineRows& rows) {
  std::vector<std::string> names;
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const OutlineRow row = rows[place];
    const bool isItem = row.type == OutlineRow::Type::Item;
    names.push_back(std::string(row.depth, '>') +
                    (isItem ? nameOf(*world.find(row.line), world.assets()).name : row.title));
  }
  return join(names, " ");
}

TEST_CASE("a kit is one folded row of its section, and brushes go by their textures") {
  const World world{Document::parse(kGarden)};
  const OutlineRows rows = rowsOf(world);
  CHECK(shown(world, rows) == "Garden >Wet grass >Gate light >Unseen box People >Walker");
  CHECK(rows[0].items.size() == 4);
  CHECK(rows.showing(world.ids()[1]) == 2);
  CHECK(rows.find(world.ids()[1]) == std::nullopt);
  for (std::size_t place = 0; place < rows.size(); ++place)
    CHECK(rows.find(rows[place].line) == place);
  CHECK(shown(world, rowsOf(world, "", {rows[2].line, rows[4].line})) ==
        "Garden >Wet grass >Gate light >>Cylinder >>Point light >Unseen box People");
}

TEST_CASE("only a long world opens with its sections folded") {
  std::string text;
  for (int line = 0; line < 100; ++line)
    text += line % 20 == 0 ? "# --- Part ---\n" : "box 1 1 1\n";
  const World world{Document::parse(text)};
  CHECK(rowsOf(world, "", sectionsFoldedAtFirst(world.sections())).size() == 5);
  CHECK(sectionsFoldedAtFirst(World{Document::parse(kGarden)}.sections()).empty());
}

TEST_CASE("a search of the outline looks into kits, and keeps the headings of what it finds") {
  const World world{Document::parse(kGarden)};
  CHECK(shown(world, rowsOf(world, "cyl")) == "Garden >Gate light >>Cylinder");
  CHECK(shown(world, rowsOf(world, "torch")) == "Garden >Gate light >>Cylinder >>Point light");
  CHECK(shown(world, rowsOf(world, "unseen")) == "Garden >Unseen box");
  CHECK(rowsOf(world, "nothing").size() == 0);
}

TEST_CASE("the section of a kit's part is the kit, and that of a loose line holds the kit too") {
  Desk desk{kGarden};
  desk.run("select-line 4");
  desk.run("select-same section");
  CHECK(desk.editor.selected().size() == 2);
  desk.run("move-into People");
  CHECK(desk.text().ends_with("60 2 18\n# end kit\n"));
  CHECK(performLine(desk.editor, "move-into Nowhere").error().message ==
        "No section is called Nowhere");
  desk.run("select-line 6");
  desk.run("select-same section");
  CHECK(desk.editor.selected().size() == 3);
}

}  // namespace
}  // namespace oz::editor
