#include "base/text.hpp"
#include "check/passes/checker.hpp"
#include "edit/kits/comment.hpp"
#include "format/ozone/flags.hpp"
#include "site.hpp"

namespace oz::edit {
namespace {

std::vector<std::string> everyKitCall() {
  std::vector<std::string> calls;
  for (const KitSpec& spec : kitTable())
    calls.push_back(fmt::format("{} 0 0 0 20 12 0", spec.name));
  return calls;
}

Result<KitComment> commentIn(std::string_view line) {
  return readKitComment({.comment = readGroupComment(line)});
}

TEST_CASE("stairs share a climb evenly, and end at the upper floor's edge") {
  Site site{"add box 0 0 -1 40 2 40 0\nadd box 15 0 1.2 10 2.4 10 0\n"};
  site.place("stairs 6 0 0 13 1 2.4 width=3");
  REQUIRE(site.draft.selection.size() == 2);
  CHECK(exactBounds(*site.world.find(site.draft.selection[0])) ==
        Extents{{6, -1.5, 0}, {8, 1.5, 0.8}});
  CHECK(exactBounds(*site.world.find(site.draft.selection[1])) ==
        Extents{{8, -1.5, 0}, {10, 1.5, 1.6}});
}

TEST_CASE("rebuilding a kit unchanged leaves every byte, and deleting it leaves no trace") {
  for (const std::string& call : everyKitCall()) {
    INFO(call);
    Site site{kMeadow};
    site.place(call);
    const std::string placed = site.text();
    site.change("");
    CHECK(site.text() == placed);
    site.apply([](Change& draft, const World&) { return remove(draft); });
    REQUIRE(site.draft.document.size() == 1);
    CHECK(boundsOf(site.world, site.world.ids()) == Extents{{-80, -80, -4}, {80, 80, 0}});
  }
}

TEST_CASE("a kit that was moved or turned as a whole is rebuilt where it stands") {
  for (const std::string& call : everyKitCall()) {
    INFO(call);
    Site site{kMeadow};
    site.place(call);
    site.apply([](Change& draft, const World& world) {
      return moveBy(draft, world, {-30.1, 7, 0});
    });
    CHECK_FALSE(site.selected().editedByHand);
    site.apply([](Change& draft, const World& world) { return turnBy(draft, world, {0, 0}, 90); });
    CHECK_FALSE(site.selected().editedByHand);
    site.change("");
    Site there{kMeadow};
    there.place(fmt::format("{} 7 30.1 0 19 10.1 0{}", site.selected().kit.name,
                            call.starts_with("terrace") ? " stairs=+x" : ""));
    CHECK(site.selected().kit.from == there.selected().kit.from);
    CHECK(site.selected().kit.to == there.selected().kit.to);
    CHECK(kitValuesText(site.selected().kit) == kitValuesText(there.selected().kit));
  }
}

TEST_CASE("a pool that is moved takes its basin along") {
  Site site{kMeadow};
  site.place("pool 0 0 0 12 10 0");
  site.apply([](Change& draft, const World& world) { return moveBy(draft, world, {30, 0, 0}); });
  const Solids solids{site.world};
  CHECK(solids.supportAt({8, 5}, 1)->height == 0);
  CHECK(solids.supportAt({38, 5}, 1)->height == Approx(-1.8));
}

TEST_CASE("an edit of one line is noticed, and does not move the kit") {
  Site site{kMeadow};
  site.place("stairs 0 0 0 8 0 3");
  site.draft.selection.resize(1);
  site.apply([](Change& draft, const World& world) { return moveBy(draft, world, {0, 1, 0}); });
  CHECK(site.selected().editedByHand);
  CHECK(site.selected().kit.from == DVec3{0});
}

TEST_CASE("a copy of a whole kit is a kit with a zone of its own, and a copy of a part is not") {
  Site site{std::string{kMeadow} + "zone sky -9 -9 -9 9 9 9 1 name=sky\n"};
  site.place("pool 0 0 0 12 10 0");
  const PlacedKit original = site.selected();
  const std::string copied = copyText(site.world, site.draft.selection);
  SECTION("duplicated") {
    site.apply([](Change& draft, const World& world) {
      return duplicate(draft, world, {20, 0, 0});
    });
  }
  SECTION("pasted") {
    site.apply([&](Change& draft, const World& world) { return paste(draft, world, copied); });
    site.apply([](Change& draft, const World& world) { return moveBy(draft, world, {20, 0, 0}); });
  }
  CHECK(site.selected().heading != original.heading);
  CHECK(site.selected().items.size() == original.items.size());
  CHECK_FALSE(site.selected().editedByHand);
  site.change("depth=2.7");
  CHECK(site.text().find("zone water 20 0 -2.7 32 10 -0.3 1 name=pool_2") != std::string::npos);
  CHECK(Solids{site.world}.supportAt({8, 5}, 1)->height == Approx(-1.8));
  CHECK(copyText(site.world, std::span{original.items}.first(1)).starts_with("add box"));
}

TEST_CASE("water with no basin fills a hollow and cuts nothing") {
  Site site{kMeadow};
  site.place("pool 0 0 0.9 12 10 0.9 basin=none depth=0.9");
  CHECK(site.text().starts_with(kMeadow));
  REQUIRE(site.draft.selection.size() == 2);
  CHECK(site.text().find("zone water 0 0 0 12 10 0.6 1 name=pool") != std::string::npos);
}

TEST_CASE("what a kit builds without collision is no solid to the game's validator either") {
  for (const std::string& call : everyKitCall()) {
    Site site{kMeadow};
    site.place(call);
    for (const ItemId id : site.draft.selection) {
      const Brush* brush = site.world.find(id)->as<Brush>();
      INFO(site.world.find(id)->text());
      if (brush) CHECK((brush->op == Op::None) == brush->surface.has(flag::kNoBspCuts));
    }
  }
}

TEST_CASE("water gets a script for its zone") {
  Site site{kMeadow};
  site.place("river 0 0 0 30 0 0 sound=no");
  REQUIRE(site.draft.files.size() == 1);
  CHECK(site.draft.files.begin()->second.after->starts_with("entity \"river\""));
}

TEST_CASE("a ridge closes an L-shaped floor") {
  Site site{"add box 0 0 -1 40 2 20 0\nadd box 10 20 -1 20 2 20 0\nplayerstart 0 0 0 0\n"};
  const auto leaks = [&] {
    const check::ReportPtr report = check::checkWorld(site.world);
    return std::count_if(report->findings.begin(), report->findings.end(),
                         [](const auto& finding) { return finding->rule == "world-leak"; });
  };
  CHECK(leaks() > 0);
  site.place("ridge 0 0 0 0 0 0");
  CHECK(leaks() == 0);
}

TEST_CASE("the comments of version 1 still open") {
  const World world{Document::parse(test::dataFile("kits/version1.ozone"))};
  std::vector<std::string> names;
  for (const Group& group : world.groups()) {
    const Result<PlacedKit> placed = openKit(world, group.heading);
    REQUIRE(placed.has_value());
    INFO(placed->kit.name);
    names.push_back(placed->kit.name);
    CHECK_FALSE(placed->editedByHand);
    for (const auto& [key, value] : placed->kit.values) {
      const KitOption* option = findKit(placed->kit.name)->findOption(key);
      REQUIRE(option);
      CHECK(checkKitValue(*option, value).has_value());
    }
  }
  CHECK(join(names, " ") == "stairs waterfall pool river ridge terrace bridge colonnade scatter");
}

TEST_CASE("a kit that is older than some of its options is rebuilt to the same lines") {
  const World stored{Document::parse(test::dataFile("kits/version1.ozone"))};
  for (const Group& group : stored.groups()) {
    const std::string text = copyText(stored, group.items);
    const std::string name = openKit(stored, group.heading)->kit.name;
    // These two were shaped by ground that the file does not hold.
    if (name == "river" || name == "ridge") continue;
    INFO(name);
    Site site{std::string{kMeadow} + text};
    site.draft.selection = site.world.groups().front().items;
    const auto statements = [&] {
      std::string lines;
      for (const ItemId id : site.draft.selection) lines += site.world.find(id)->text() + "\n";
      // What has no collision has no operator.

      return replaceAll(lines, "add ", "");
    };
    const std::string before = statements();
    site.change("");
    CHECK(statements() == before);
  }
}

TEST_CASE("a new kit joins the section of its nearest brush, and moves between sections whole") {
  Site site{
      "# --- West ---\nadd box -50 0 -1 40 2 40 0\n\n# --- East ---\nadd box 50 0 -1 40 2 40 0\n"};
  site.place("stairs -50 0 0 -44 0 3");
  REQUIRE(site.world.sections().size() == 2);
  CHECK(site.world.groups().front().items == site.draft.selection);
  CHECK(site.world.sections()[0].items.size() == 1 + site.draft.selection.size());

  site.apply([](Change& draft, const World& world) {
    return moveIntoSection(draft, world, world.sections()[1].heading);
  });
  CHECK(site.world.sections()[0].items.size() == 1);
  CHECK(site.world.groups().front().items == site.draft.selection);
  CHECK_FALSE(site.selected().editedByHand);
}

TEST_CASE("a kit keeps its title through a rebuild") {
  Site site{kMeadow};
  site.place("pine 0 0 0 0 0 0");
  const auto rename = [&](std::string_view title) {
    const ItemId heading = site.selected().heading;
    site.apply(
        [&](Change& draft, const World& world) { return renameKit(draft, world, heading, title); });
  };
  rename("Old pine\nbox 1 1 1");
  site.change("height=20");
  CHECK(site.selected().kit.title() == "Old pine\nbox 1 1 1");
  CHECK(site.world.ids().size() == 1 + site.draft.selection.size());
  rename(" ");
  CHECK(site.selected().kit.title() == "Pine");
}

TEST_CASE("steps of blocks, and a lean colonnade, have no face keys") {
  Site site{kMeadow, true};
  site.place("stairs 0 0 0 8 0 5.4 style=blocks width=5");
  site.place("colonnade 0 20 0 10 20 0 lean=yes");
  CHECK(site.text().find(" face") == std::string::npos);
}

TEST_CASE("nothing is scattered on the unseen corners of a round top") {
  Site site{"add cyl 0 0 0 20 20 4 16 0\n", true};
  site.place("scatter -20 -20 0 20 20 0 count=200 tiers=1");
  REQUIRE(site.draft.selection.size() > 20);
  for (const ItemId id : site.draft.selection)
    CHECK(glm::length(DVec2{anchorOf(*site.world.find(id))}) < 20);
}

TEST_CASE("a comment leaves out the options that have no effect") {
  Site site{kMeadow};
  site.place("waterfall 0 0 9 12 0 0 pool=no depth=2.7");
  CHECK(site.text().find(" shore=") == std::string::npos);
  CHECK(site.text().find(" depth=2.7 ") != std::string::npos);
}

TEST_CASE("a comment keeps unknown keys and odd text") {
  Result<KitComment> comment = commentIn("# kit stairs v=1 from=0,0,0 to=4,0,1 rail=50%25%20high");
  REQUIRE(comment.has_value());
  comment->kit.values["texture"] = "my rock\n#1 %20.png";
  const std::string line = writeKitComment(*comment);
  CHECK(line.find('\n') == std::string::npos);
  CHECK(commentIn(line)->kit.values.at("rail") == "50% high");
  CHECK(commentIn(line)->kit.values.at("texture") == "my rock\n#1 %20.png");
}

TEST_CASE("a newer or damaged comment is refused") {
  CHECK(commentIn("# kit stairs v=2 from=0,0,0 to=4,0,1").error().message ==
        "This kit's comment has v=2, and this OzEdit reads v=1");
  CHECK_FALSE(commentIn("# kit stairs v=1 from=0,0 to=nan,0,1").has_value());
  CHECK_FALSE(commentIn("# kit v=1").has_value());
}

TEST_CASE("a wrong call names its fault and changes nothing") {
  Site site{kMeadow};
  const auto fault = [&](std::string_view call) { return site.tryPlace(call).error().message; };
  CHECK(fault("stairs 0 0 0 4 0 2 rise=1") == "rise must be a number from 0.2 to 0.9, not \"1\"");
  CHECK(fault("stairs 0 0 0 4 0 2 wide=1").starts_with("The stairs kit has no option \"wide\""));
  CHECK(fault("moat 0 0 0 4 0 2").starts_with("\"moat\" is no kit"));
  CHECK(fault("pool 0 0 0 4").starts_with("A kit is written"));
  CHECK(fault("pool 0 0 0 2 2 0") == "Water needs at least 4 by 4");
  CHECK(fault("ridge 0 0 0 90000 9 0") == "A kit's points can be at most 2,000 apart");
  CHECK_FALSE(site.tryPlace("stairs 0 0 0 4 0 2 texture=a%0Aplayerstart%200%200%200").has_value());
  CHECK(site.text() == kMeadow);
}

TEST_CASE("the manual names every option of every kit") {
  const std::string manual = *readFile(test::sourceFolder() / "docs" / "kits.md");
  for (const KitSpec& spec : kitTable()) {
    const std::size_t begin = manual.find(fmt::format("\n| `{}` |", spec.name));
    REQUIRE(begin != std::string::npos);
    const std::string row = manual.substr(begin, manual.find('\n', begin + 1) - begin);
    for (const KitOption& option : spec.options) {
      INFO(option.key);
      CHECK(row.find(fmt::format("`{}`", option.key)) != std::string::npos);
    }
  }
}

}  // namespace
}  // namespace oz::edit
