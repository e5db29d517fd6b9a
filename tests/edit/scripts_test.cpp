#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "edit/edited.hpp"
#include "edit/operations/entities.hpp"
#include "edit/operations/script_edits.hpp"
#include "support/catch.hpp"

namespace oz::edit {
namespace {

constexpr std::string_view kPondZone = "zone water 0 0 0 4 4 2 1 name=pond\n";
constexpr std::string_view kPondScript = R"(// The mill pond.
entity "pond" : skyzone {
    fog_density = 0.01  // thin
    actions {
        on_enter { say "Cold" }
    }
}
)";

World pondWorld() {
  return test::worldOf(kPondZone, {{"GameData/Worlds/Case/water.ozls", std::string{kPondScript}}});
}

TEST_CASE("renaming a zone re-keys its script, and changes nothing else in it") {
  const World world = pondWorld();
  Change draft = test::draftOf(world, {1});
  REQUIRE(renameZone(draft, world, world.ids()[0], "lake").has_value());
  REQUIRE(draft.files.size() == 1);
  CHECK(draft.files.begin()->first.filename() == "water.ozls");
  CHECK(*draft.files.begin()->second.after == replaceAll(kPondScript, "\"pond\"", "\"lake\""));
  CHECK_FALSE(renameZone(draft, world, world.ids()[0], "a\"{b").has_value());
}

TEST_CASE("a new zone gets a script, in a file that stays in the world's folder") {
  const World world = pondWorld();
  Change draft = apply(world, [&](Change& adding, const World&) {
                   return addEntity(adding, world, specOf(Kind::Zone), DVec3{0});
                 }).value();
  provideZoneScript(draft, world, "../../up");
  REQUIRE(draft.files.size() == 2);
  CHECK(readScript(*draft.files.at(world.assets().place().folder / "zone.ozls").after).name ==
        "zone");
  CHECK(draft.files.contains(world.assets().place().folder / "______up.ozls"));
}

TEST_CASE("fog and ambient are set in the script, and the rest of it is kept") {
  const World world = pondWorld();
  Change draft = test::draftOf(world, {1});
  const ZoneAir air{ScriptedFog{{0.5F, 0.25F, 1}, 0.004F}, Vec3{0.5F}};
  REQUIRE(setZoneAir(draft, world, world.ids()[0], air).has_value());
  const std::string& script = *draft.files.begin()->second.after;
  CHECK(script.starts_with("// The mill pond.\n"));
  CHECK(script.find("fog_density = 0.004  // thin\n") != script.npos);
  CHECK(script.find("say \"Cold\"\n") != script.npos);
  CHECK(readScript(script).losses.empty());
  const World after = test::worldOf(kPondZone, {{"GameData/Worlds/Case/water.ozls", script}});
  CHECK(zoneAir(after, test::itemOnLine(after, 1)) == air);
}

TEST_CASE("the first objective makes the world's mission") {
  const World world = pondWorld();
  Change draft = test::draftOf(world, {});
  REQUIRE(addObjective(draft, world, "Hunt").has_value());
  REQUIRE(setObjectiveStat(draft, world, "Hunt", "count", "5").has_value());
  REQUIRE(setMissionStat(draft, world, "next", "Refinery").has_value());
  const World after = worldAfter(draft, world);
  const std::optional<Mission> mission = missionOf(after.assets());
  REQUIRE(mission);
  CHECK(mission->next == "Refinery");
  CHECK(mission->objectives.at(0).count == 5);
}

}  // namespace
}  // namespace oz::edit
