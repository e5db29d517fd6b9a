#include "world/atmosphere.hpp"

#include "support/catch.hpp"
#include "support/worlds.hpp"

namespace oz {
namespace {

World valleyWith(const std::string& lines) {
  return test::worldOf("zone sky -50 -50 -9 50 50 50 1 name=valley\n" + lines,
                       {{"GameData/a.png", "a"},
                        {"GameData/b.png", "b"},
                        {"GameData/Worlds/Case/valley.ozls",
                         "entity \"valley\" : skyzone {\n ambient_light = (0.5, 0.5, 0.5)\n"
                         " actions {\n on_enter {\n set_fog 0.2 0.3 0.4 0.005\n"
                         " set_skybox \"GameData/a.png\"\n }\n }\n}\n"}});
}

TEST_CASE("a sky zone's script sets the air inside it, and outside the start-up fog stays") {
  const World world = valleyWith("");
  const Atmosphere inside = atmosphereAt(world, {0, 0, 2});
  CHECK(inside.fog == Fog{{0.2F, 0.3F, 0.4F}, 0.005F, 10, 100});
  CHECK(inside.ambient == Vec3{0.5F});
  CHECK(skyFiles(world, inside).side->filename() == "a.png");
  CHECK(atmosphereAt(world, {90, 0, 2}) == Atmosphere{});
}

TEST_CASE("the sky of levelinfo beats a set_skybox inside a sky zone, but not one outside") {
  const World world = valleyWith("levelinfo 0 8 5 0 10 50 0 GameData/b.png\n");
  CHECK(skyFiles(world, atmosphereAt(world, {0, 0, 2})).cap->filename() == "b.png");
  Atmosphere outside;
  applyEffects(outside, {.skybox = "GameData/a.png"});
  CHECK(skyFiles(world, outside).cap->filename() == "a.png");
}

TEST_CASE("restore_fog goes back to the first fog that the world set") {
  Atmosphere air;
  applyEffects(air, {.fog = Vec4{1, 0, 0, 0.01F}});
  applyEffects(air, {.fog = Vec4{0, 1, 0, 0.5F}});
  applyEffects(air, {.restoresFog = true});
  CHECK(air.fog.colour == Vec3{1, 0, 0});
}

TEST_CASE("fog_density counts only beside fog_color, which alone is blinding") {
  Atmosphere air;
  applyZoneFields(air, readScript("entity a : skyzone { fog_density = 0.01 }"));
  CHECK(air.fog == Fog{});
  applyZoneFields(air, readScript("entity a : skyzone { fog_color = (1, 1, 1) }"));
  CHECK(air.fog.density == 0.3F);
}

TEST_CASE("a light's script beats its numbers and cones, but not its keys") {
  const World world =
      test::worldOf("light spot 0 0 5 0 0 0 255 255 255 1 9 0.9 0.8 1 0 name=lamp flare=0\n",
                    {{"GameData/lamp.ozls",
                      "entity \"lamp\" : light {\n stats {\n effect = 3\n flare = 1\n outer_cone = "
                      "0.5\n }\n}\n"}});
  const Light light = scriptedLight(test::itemOnLine(world, 1), world.assets());
  CHECK(light.effect == 3);
  CHECK(!light.flare);
  CHECK(light.outerCone == 0.5F);
}

TEST_CASE("a zone line's own fog holds while the eye is inside") {
  const World world = valleyWith("zone water -2 -2 0 2 2 4 1 0 0 255 0.2 1 20 255 255 255 0.3\n");
  CHECK(atmosphereAt(world, {0, 0, 2}).fog == Fog{{0, 0, 1}, 0.2F, 1, 20});
  CHECK(atmosphereAt(world, {9, 0, 2}).fog.density == 0.005F);
}

}  // namespace
}  // namespace oz
