// Groups, prefabs, baking, props and scenery, through the editor's actions and its pointer.

#include <set>

#include <fmt/core.h>

#include "base/text.hpp"
#include "check/passes/checker.hpp"
#include "desk.hpp"
#include "edit/groups/containers.hpp"
#include "edit/groups/prefab_files.hpp"
#include "edit/groups/prefabs.hpp"
#include "edit/operations/operations.hpp"
#include "edit/operations/surfaces.hpp"
#include "format/ozone/flags.hpp"
#include "geometry/drawn_parts.hpp"
#include "geometry/picking.hpp"
#include "state/lists/library.hpp"
#include "state/lists/outline.hpp"

namespace oz::editor {
namespace {

constexpr std::string_view kLawn = "add box 0 0 -2 400 4 400 0\nplayerstart 0 -190 0 0\n";

// A shaft with a lopsided cap, a zone and a torch. They are left selected.
struct Yard : Desk {
  Yard() : Desk{kLawn} {
    for (const char* line :
         {"insert add box 0 0 4 4 8 4 0", "texture GameData/Tex/Outdoor/masonry.png", "tiling 4",
          "insert add box 1 0 9 2 2 4 0", "texture GameData/Tex/Outdoor/rock.png", "tiling 4",
          "insert zone reverb -2 -2 0 2 2 8 1 name=echo", "kit torch -1 0 8 -1 0 8",
          "select-line 1"})
      run(line);
    editor.workspace.select({world().ids().front(), world().playerStart()->id()});
    run("select-others");
  }

  const World& world() const { return editor.world(); }
  const Group& copy(std::size_t index) const { return *edit::copiesOf(world(), "Tower").at(index); }
  Extents bodyOf(const edit::Ids& ids) const { return edit::bodyOf(world(), ids).value(); }
  Extents selectedBody() const { return bodyOf(editor.selected()); }
  Path prefabFile() const { return folder.path() / "GameData/Prefabs/Tower.ozone"; }

  std::string refusal(std::string_view action) {
    const std::string before = text();
    const Result<void> done = performLine(editor, action);
    REQUIRE(!done.has_value());
    CHECK(text() == before);
    return done.error().message;
  }

  void doubleClick(DVec3 point) {
    click(point);
    Pointer second = at(point);
    second.isSecondClick = true;
    pressPointer(editor, second);
    releasePointer(editor);
  }

  // One for each part of a model, and the box round all that the models draw.
  std::pair<std::size_t, Aabb> models() const {
    std::size_t parts = 0;
    std::optional<Aabb> bounds;
    world().forEach<Prop>(Kind::MeshStatic, [&](const Item&, const Prop& prop) {
      const Model* model = modelOf(prop, world().assets());
      REQUIRE(model);
      parts += model->parts.size();
      bounds = merged(bounds.value_or(placedBounds(prop, model->bounds)),
                      placedBounds(prop, model->bounds));
    });
    return {parts, bounds.value_or(Aabb{})};
  }

  std::vector<Aabb> unseenBoxes() const {
    std::vector<Aabb> boxes;
    world().forEach<Brush>(Kind::Box, [&](const Item& item, const Brush& brush) {
      if (brush.surface.has(flag::kCollisionProxy)) boxes.push_back(*item.bounds);
    });
    return boxes;
  }
};

TEST_CASE("a click takes the outermost group, a double-click goes in, and Esc comes out") {
  Yard yard;
  const std::size_t all = yard.editor.selected().size();
  yard.run("group Tower");
  yard.run("array-line 2 -10 0 0");
  yard.editor.workspace.select({yard.world().ids().front(), yard.world().playerStart()->id()});
  yard.run("select-others");
  yard.run("group \"Two # towers\"");
  REQUIRE(yard.world().containers().size() == 3);
  CHECK(yard.world().containers()[0].value("name") == "Two # towers");
  CHECK(outlineRows(yard.world(), "Two #", {})[1].title == "Tower");

  const DVec3 wall{0, 2, 3};
  yard.click(wall);
  CHECK(yard.editor.selected().size() == 2 * all);
  yard.doubleClick(wall);
  CHECK(yard.editor.selected().size() == all);
  yard.doubleClick(wall);
  CHECK(yard.editor.selected().size() == 1);
  yard.run("insert add box 0 0 20 1 1 1 0");
  yard.run("cancel");
  CHECK(yard.editor.selected().size() == all + 1);
  yard.run("cancel");
  CHECK(yard.editor.selected().size() == 2 * all + 1);
  yard.run("ungroup");
  CHECK(yard.world().containers().size() == 2);
}

TEST_CASE("scaling keeps the tiling, and builds kits at the new size") {
  Yard yard;
  const Extents before = yard.selectedBody();
  yard.run("scale 2 3 1.5");
  const Item& shaft = *yard.world().find(yard.world().ids(Kind::Box)[1]);
  CHECK(extentsOf(shaft)->size() == DVec3{8, 12, 12});
  CHECK(edit::repeatLengthOf(shaft, yard.world().profile()) == 4);
  CHECK(yard.selectedBody().min.z == before.min.z);
  CHECK(yard.text().find("from=-2,0,12") != std::string::npos);
  CHECK(yard.text().find("height=3.6") != std::string::npos);
  CHECK(yard.refusal("scale 1 0 1").find("0.001") != std::string::npos);

  yard.run("undo");
  yard.run("tool scale");
  yard.pull(Handle::Kind::Face, kAlongX, {4, 0, 0});
  CHECK(yard.selectedBody().min.x == -2);
  CHECK(yard.selectedBody().max.x == 6);
}

TEST_CASE("an edit of one copy reaches the others in their poses, and the file") {
  Yard yard;
  yard.run("prefab-save Tower");
  yard.run("prefab-place Tower 30 0 0 90");
  yard.run("prefab-place Tower 60 0 2");
  yard.run("mirror x");
  std::set<std::string> zones;
  yard.world().forEach<Zone>(Kind::Zone,
                             [&](const Item&, const Zone& zone) { zones.insert(zone.name); });
  CHECK(zones.size() == 3);

  const auto capOf = [&](std::size_t index) {
    const auto isCap = [&](ItemId id) {
      return yard.world().find(id)->text().find("rock") != std::string::npos;
    };
    return *std::ranges::find_if(yard.copy(index).items, isCap);
  };
  const auto centreOf = [&](std::size_t index) {
    return anchorOf(*yard.world().find(capOf(index)));
  };
  const std::size_t first = 0;
  const std::array before{centreOf(0), centreOf(1), centreOf(2)};
  yard.editor.workspace.select({capOf(first)});
  yard.run("move 1 0 3");
  for (std::size_t index = 0; index < before.size(); ++index) {
    const DVec3 own = yard.copy(first).pose.inverse().direction({1, 0, 3});
    CHECK(centreOf(index) == before[index] + yard.copy(index).pose.direction(own));
  }
  yard.run("duplicate");
  CHECK(yard.copy(2).items.size() == yard.copy(0).items.size());
  yard.run("save");
  CHECK(prefabNotices(yard.world()).empty());
  CHECK(test::worldOf(*readFile(yard.prefabFile())).ids().size() == yard.copy(0).items.size());

  const edit::Ids unlinked = yard.copy(2).items;
  yard.editor.workspace.select(unlinked);
  yard.run("prefab-unlink");
  const Extents size = yard.bodyOf(unlinked);
  yard.editor.workspace.select(yard.copy(0).items);
  yard.run("scale 1 1 2");
  CHECK(yard.bodyOf(yard.copy(1).items).size().z == Approx(2 * size.size().z).margin(0.5));
  CHECK(yard.bodyOf(unlinked) == size);
}

TEST_CASE("a prefab names the image of a slot, which means another in every world") {
  Yard yard;
  yard.folder.write("GameData/Worlds/Case/oztex/tileset/1.png", encodePng(blankImage(2, 2)));
  yard.editor.workspace.reloadAssets();
  for (const char* line : {"insert add box 30 0 1 2 2 2 0 1", "prefab-save Tower", "save"})
    yard.run(line);
  CHECK(readFile(yard.prefabFile())->find("GameData/Worlds/Case/oztex/tileset/1.png") !=
        std::string::npos);
  CHECK(prefabNotices(yard.world()).empty());
}

TEST_CASE("a changed prefab is offered, and a bad one leaves the world's lines alone") {
  Yard yard;
  yard.run("prefab-save Tower");
  yard.run("save");
  CHECK(yard.refusal("prefab-save Tower").find("--force") != std::string::npos);
  CHECK(yard.refusal("prefab-save ../x").find("cannot name") != std::string::npos);
  const auto rewrite = [&](std::string_view bytes) {
    yard.folder.write("GameData/Prefabs/Tower.ozone", bytes);
    yard.editor.workspace.reloadAssets();
  };
  rewrite("add box 0 0 1 2 2 2 0\nadd box what\n");
  CHECK(yard.refusal("prefab-update Tower").find("Tower.ozone:2") != std::string::npos);
  rewrite("# group name=Tower prefab=Tower\nadd box 0 0 1 2 2 2 0\n# end group\n");
  CHECK(prefabNotices(yard.world()).at(0).fault.find("itself") != std::string::npos);
  CHECK(yard.refusal("prefab-place Nothing 0 0 0").find("no prefab") != std::string::npos);

  rewrite(
      "\xEF\xBB\xBF"
      "add box 0 0 1 2 2 2 0\r\n");
  CHECK(prefabNotices(yard.world()).at(0).fault.empty());
  yard.run("prefab-update Tower");
  CHECK(yard.copy(0).items.size() == 1);
  CHECK(prefabNotices(yard.world()).empty());
  yard.editor.workspace.select(yard.copy(0).items);
  yard.run("group-open");
  CHECK(yard.refusal("prefab-place Tower 9 0 0").find("itself") != std::string::npos);
}

TEST_CASE("a baked group keeps its collision, and is unbaked after any save and move") {
  Yard yard;
  yard.run("group Tower");
  const std::string plain = yard.text();
  yard.run("bake");
  CHECK(yard.models().first == 2);
  CHECK(yard.unseenBoxes().size() == 3);
  CHECK(yard.unseenBoxes().at(0) == Aabb{{-2, -2, 0}, {2, 2, 8}});
  CHECK(yard.world().ids(Kind::Light).size() == 1);
  yard.run("save");
  REQUIRE(openWorld(yard.editor, yard.file).has_value());
  yard.editor.workspace.select(yard.world().containers()[0].items);

  yard.run("mirror x");
  yard.run("move 20 0 0");
  const Prop& prop = *yard.world().find(yard.world().ids(Kind::MeshStatic)[0])->as<Prop>();
  for (const Vertex& vertex : modelOf(prop, yard.world().assets())->parts.at(1).vertices)
    CHECK(prop.position.x + vertex.position.x <= 20);
  yard.run("scale 1 1 2");
  CHECK(yard.models().second.max.z == Approx(yard.selectedBody().max.z));
  yard.run("undo");
  yard.run("unbake");
  yard.run("move -20 0 0");
  yard.run("mirror x");
  CHECK(yard.text() == plain);
  yard.run("save");
  CHECK(filesUnder(yard.world().assets(), yard.file.parent_path(), {".glb"}).empty());
}

TEST_CASE("plain boxes are baked, but not the bed that water shows") {
  Desk desk{
      "add box 0 0 1 2 2 2 0\nadd box 20 0 -2 8 1 8 0\nbox 20 0 0 8 0.1 8 0 flags=128 alpha=0.5\n"};
  desk.run("select-all");
  desk.run("bake");
  CHECK(desk.text().find("#> add box 0 0 1") != std::string::npos);
  CHECK(desk.text().find("\nadd box 20 0 -2 8 1 8 0\n") != std::string::npos);
}

TEST_CASE("a forest is a few draw calls, and its trunks leave a way between them") {
  Yard yard;
  const bool isPainted = GENERATE(false, true);
  yard.run(isPainted ? "scenery 0 0 0 110 density=0.7"
                     : "kit scatter -120 -120 0 120 120 0 count=1000");
  const std::vector<Aabb> trunks = yard.unseenBoxes();
  CHECK(trunks.size() >= 1000);
  CHECK(yard.models().first <= 12);
  float narrowest = 100;
  for (const Aabb& trunk : trunks) {
    for (const Item* near : yard.world().itemsTouching(grown(trunk, Vec3{3, 3, -0.1F}))) {
      if (!near->as<Brush>() || *near->bounds == trunk) continue;
      const Vec3 gap = glm::max(trunk.min - near->bounds->max, near->bounds->min - trunk.max);
      narrowest = std::min(narrowest, std::max(gap.x, gap.y));
    }
  }
  CHECK(narrowest >= 1.8F);
}

TEST_CASE("the scenery brush plants once, and erases what it planted") {
  Yard yard;
  const std::string bare = yard.text();
  yard.editor.views.camera() = {{0, 90, 90}, 0, -50};
  yard.editor.tools.scenery = {.growth = "wood", .density = 1};
  yard.run("tool scenery");
  yard.drag({-20, 30, 0}, {20, 30, 0});
  const std::size_t planted = yard.unseenBoxes().size();
  CHECK(planted > 20);
  CHECK(yard.refusal("scenery -20 30 0 8 of=wood density=1").find("no room") != std::string::npos);
  CHECK(yard.refusal("scenery 0 0 0 8 of=cacti").find("cacti") != std::string::npos);
  yard.shift = true;
  yard.click({20, 30, 0});
  CHECK(yard.unseenBoxes().size() < planted);
  yard.run("scenery-erase 0 30 60");
  CHECK(yard.text() == bare);
}

TEST_CASE("towers and trees follow the ground, and the copies stay alike") {
  Yard yard;
  yard.run("prefab-save Tower");
  yard.run("terrain 40 40 140 140 shape=flat");
  const bool isPainted = GENERATE(false, true);
  yard.run(isPainted ? "scenery 90 90 0 12 density=1" : "kit scatter 80 80 0 100 100 0");
  yard.run("prefab-place Tower 108 90 0 90");
  const float crowns = yard.models().second.max.z;
  yard.run("sculpt raise 95 90 40 4");
  CHECK(yard.models().second.max.z > crowns + 1);
  const std::vector<const Group*> copies = edit::copiesOf(yard.world(), "Tower");
  const Extents first = yard.bodyOf(copies.at(0)->items);
  const Extents second = yard.bodyOf(copies.at(1)->items);
  CHECK(std::min(first.min.z, second.min.z) == 0);
  CHECK(std::max(first.min.z, second.min.z) > 1);
  CHECK(first.size().z == Approx(second.size().z));
}

TEST_CASE("rocks and trees on hills make no failed step") {
  Desk desk{"playerstart 0 0 0 0\n"};
  for (const char* line :
       {"terrain -40 -40 40 40 shape=hills seed=5", "scenery 0 0 0 40 of=rocks density=1",
        "scenery 0 0 0 40 of=wood", "sculpt raise 10 10 20 3"})
    desk.run(line);
  const check::ReportPtr report = check::checkWorld(desk.editor.world(), check::Routes::Skip);
  for (const auto& finding : report->findings) CHECK(finding->rule != "step-rise");
  CHECK(desk.editor.world().containers().size() == 4);
}

TEST_CASE("a prop stands on the ground, and its box follows it until it is shaped by hand") {
  Yard yard;
  yard.folder.write("GameData/Models/slab.obj", "v -1 -1 -2\nv 1 -1 2\nv 1 2 2\nf 1 2 3\n");
  yard.editor.workspace.reloadAssets();
  const LibraryEntry slab = libraryOf(yard.world().assets()).back();
  CHECK(pictureOf(yard.world().assets(), slab.file, 32).value() !=
        blankImage(32, 32, {0, 0, 0, 0}));
  chooseThing(yard.editor, slab.thing);
  yard.click({8, 6, 0});
  CHECK(yard.unseenBoxes() == std::vector{Aabb{{7, 4, 0}, {9, 8, 3}}});
  const edit::Ids parts = yard.editor.selected();
  yard.editor.workspace.select({parts.at(0)});
  yard.run("rotate 90");
  CHECK(yard.unseenBoxes().at(0).size() == Vec3{4, 2, 3});
  yard.editor.workspace.select({parts.at(1)});
  yard.run("move-face top -1");
  yard.editor.workspace.select(parts);
  yard.run("move 5 0 0");
  CHECK(yard.unseenBoxes().at(0).size() == Vec3{4, 2, 2});
  CHECK(yard.refusal("prop nothing.glb 0 0 0").find("nothing.glb") != std::string::npos);
}

TEST_CASE("several kits take one option together") {
  Yard yard;
  yard.run("kit pine 20 0 0 20 0 0");
  yard.run("array-line 3 8 0 0");
  edit::Ids pines;
  for (const Group& kit : yard.world().groups()) {
    if (kit.comment.name == "pine") pines.insert(pines.end(), kit.items.begin(), kit.items.end());
  }
  yard.editor.workspace.select(pines);
  yard.run("kit-set height=24");
  CHECK(yard.models().first == 3);
  yard.world().forEach<Prop>(Kind::MeshStatic,
                             [](const Item&, const Prop& prop) { CHECK(prop.scale == 2); });
}

TEST_CASE("each shipped prefab is placed in a bare game root without a warning") {
  Desk desk{"add box 0 0 -2 60 4 60 0\nplayerstart 0 -25 0 0\n"};
  const auto problems = [&] {
    const check::ReportPtr report = check::checkWorld(desk.editor.world());
    std::multiset<std::string> rules;
    for (const auto& finding : report->findings) {
      if (finding->severity != check::Severity::Info) rules.emplace(finding->rule);
    }
    return rules;
  };
  const auto bare = problems();
  const std::map<std::string, Path> shipped = edit::prefabsAround(desk.editor.world().assets());
  CHECK(shipped.size() >= 12);
  for (const auto& [name, file] : shipped) {
    INFO(name);
    desk.run(fmt::format("prefab-place \"{}\" 0 0 0 90", name));
    CHECK(problems() == bare);
    CHECK(prefabNotices(desk.editor.world()).empty());
    desk.run("undo");
  }
}

}  // namespace
}  // namespace oz::editor
