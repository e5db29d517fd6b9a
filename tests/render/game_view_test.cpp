#include <cmath>

#include "studio.hpp"
#include "support/models.hpp"

namespace oz::render {
namespace {

// A floor at 0 of texel 128, seen from above.
Texel floorShown(const std::string& keys, const std::string& more = "", float ambient = 0.1F) {
  return centreOf(studioWorld("box 0 0 -1 40 2 40 0 " + keys + "\n" + more),
                  plainGame(kLookingDown, ambient));
}

Texel aheadShown(std::string_view text) {
  return centreOf(studioWorld(text), plainGame(kLookingAlongX));
}

TEST_CASE("a texel of 128 shows as the game's arithmetic has it") {
  CHECK(looksLike(floorShown("flags=2048"), Vec3{186}));
  CHECK(looksLike(floorShown("flags=268435456"), Vec3{40}));
  CHECK(looksLike(floorShown("flags=4096"), Vec3{23}));
  CHECK(looksLike(floorShown("", "light point 0 0 5 255 170 70 0.7 14\n", 0.55F), {145, 129, 106}));
  CHECK(looksLike(floorShown("", "light directional 0 0 9 255 255 255 0.5\n", 0), Vec3{136}));
}

TEST_CASE("without lights, only a plain brush is lit from the camera") {
  CHECK(looksLike(floorShown("", "", 0), Vec3{123}));
  CHECK(looksLike(floorShown("flags=268435456", "", 0), Vec3{0}));
}

TEST_CASE("a pickup shows its icon, and an NPC without art a figure, where a game puts it") {
  const World relic =
      studioWorld("pickup gem 3 0 -0.9\n",
                  {{"GameData/gem.ozls", "entity gem : pickup { icon = \"GameData/white.png\" }"}});
  Frame frame = plainGame(kLookingAlongX, 1);
  CHECK(looksLike(centreOf(relic, frame), Vec3{255}));
  const World brute = studioWorld("npc Brute 3 0 -1.2\n");
  const Texel hide = centreOf(brute, frame);
  CHECK(hide.r > hide.b + 30);
  const std::array actors{Actor{Kind::Npc, "Brute", {3, 9, -1.2F}}};
  frame.actors = actors;
  CHECK(looksLike(centreOf(brute, frame), Vec3{0}));
}

TEST_CASE("a spot shines away from its target") {
  CHECK(floorShown("", "light spot 0 0 5 0 0 9 255 255 255 1 14 0.9 0.8\n", 0).r > 130);
  CHECK(floorShown("", "light spot 0 0 5 0 0 0 255 255 255 1 14 0.9 0.8\n", 0).r == 0);
}

TEST_CASE("a torch flickers and warms its light, and a flare shows where it is") {
  const World world = studioWorld("box 0 0 -1 40 2 40\nlight point 0 0 2 255 255 255 1 9 2\n");
  Frame frame = plainGame(kLookingDown);
  const Texel first = centreOf(world, frame);
  frame.seconds = 0.25;
  CHECK(first.r > first.b);
  CHECK(centreOf(world, frame).r != first.r);
  CHECK(statsOf(sharedRenderer(), world, frame).animated);
  CHECK(aheadShown("light point 5 0 0 255 0 0 1 30 flare=1\n").r > 120);
}

TEST_CASE("fog at 60 units is 0.161 at a density of 0.0035, and 0.556 at start-up") {
  const auto wallInFog = [](const std::string& flags, float density) {
    Frame frame = plainGame(kLookingAlongX);
    frame.atmosphere->fog = {.colour = Vec3{0}, .density = density};
    return centreOf(studioWorld("box 61 0 0 2 9 9 0 tex=GameData/white.png flags=" + flags), frame);
  };
  CHECK(looksLike(wallInFog("2048", 0.0035F), Vec3{255 * (1 - 0.161F)}));
  CHECK(looksLike(wallInFog("2048", 1), Vec3{255 * (1 - 0.556F)}));
  CHECK(looksLike(wallInFog("67110912", 1), Vec3{255}));
  CHECK(looksLike(wallInFog("2304", 1), Vec3{255}));
}

TEST_CASE("a backdrop shows only from a sky zone, and everything shows through it") {
  Frame frame = plainGame(kLookingAlongX);
  const std::string backdrop = "box 5 0 0 1 9 9 0 flags=8\n";
  CHECK(looksLike(centreOf(studioWorld(backdrop), frame), Vec3{0}));
  frame.atmosphere->inSkyZone = true;
  CHECK(looksLike(centreOf(studioWorld(backdrop), frame), Vec3{142}));
  CHECK(looksLike(centreOf(studioWorld(backdrop + "box 900 0 0 1 99 99 0 flags=2048"), frame),
                  Vec3{186}));
}

TEST_CASE("flags that hide a brush hide it") {
  const std::string behind = "box 20 0 0 1 9 9 0 flags=2048\n";
  for (const char* flags : {"2", "16", "32", "32768"}) {
    CHECK(looksLike(aheadShown(behind + "box 5 0 0 1 9 9 0 flags=" + flags), Vec3{186}));
  }
  CHECK(looksLike(aheadShown(behind + "sph 5 0 0 2 16 flags=268435456"), Vec3{186}));
  CHECK(looksLike(aheadShown(behind + "box 5 900 0 1 9 9 0 flags=1"), Vec3{0}));
  CHECK(looksLike(aheadShown("box 0 0 0 9 9 9 0 flags=2048"), Vec3{0}));
  CHECK(looksLike(aheadShown("box 0 0 0 9 9 9 0 flags=3072"), Vec3{186}));
  CHECK(looksLike(aheadShown("skybox GameData/grey.png 0 0 0 64"), Vec3{186}));
}

TEST_CASE("clear texels are solid unless a flag, or a plain brush, says otherwise") {
  const auto leftHalf = [](const std::string& keys) {
    return aheadShown(
        "box 20 0 0 1 9 9 0 flags=2048\n"
        "box 5 2 0 1 9 9 0 tex=GameData/half.png texScaleU=0.0625 " +
        keys);
  };
  CHECK(looksLike(leftHalf("flags=2048"), {255, 0, 0}));
  CHECK(looksLike(leftHalf("flags=2112"), {255, 0, 0}));
  CHECK(looksLike(leftHalf("flags=2112 cutoff=0.5"), Vec3{186}));
  CHECK(looksLike(leftHalf("flags=2176"), Vec3{186}));
  const World plain = studioWorld("box 5 0 0 1 9 9\nbox 20 0 0 1 9 9 0 flags=2048\n",
                                  {{"GameData/Worlds/Case/oztex/tileset/2.png",
                                    encodePng(blankImage(1, 1, {255, 255, 255, 0}))}});
  CHECK(looksLike(centreOf(plain, plainGame(kLookingAlongX)), Vec3{255}));
}

TEST_CASE("translucent faces blend far to near, whatever the order of their lines") {
  const std::string white = "box 5 0 0 1 9 9 0 flags=2176 alpha=0.5 tex=GameData/white.png\n";
  const std::string grey = "box 9 0 0 1 9 9 0 flags=2176 alpha=0.5\n";
  CHECK(looksLike(aheadShown(white + grey), Vec3{174}));
  CHECK(looksLike(aheadShown(grey + white), Vec3{174}));
}

TEST_CASE("glow is added twice, and MODULATED squares the tint") {
  CHECK(looksLike(floorShown("flags=16384 glow=0.1,0,0 glowScale=2", "", 0), {123 + 51, 0, 0}));
  const std::string pyramid = "pyr 9 0 3 4 4 6 tex=GameData/white.png flags=";
  CHECK(looksLike(aheadShown(pyramid + "2048"), {255, 230, 0}));
  CHECK(looksLike(aheadShown(pyramid + "2560"), {255, 207, 0}));
}

TEST_CASE("a waterfall's pattern runs downward, and stands still without its flag") {
  const auto edgeRow = [](const std::string& flags, double seconds) {
    Frame frame = plainGame(kLookingAlongX);
    frame.seconds = seconds;
    const Image picture =
        pictureOf(studioWorld("box 9 0 0 0.2 22 12 0 tex=GameData/stripe.png texScaleV=0.0625 "
                              "alpha=0.9 panV=-0.35 flags=" +
                              flags),
                  frame);
    int row = 0;
    while (row < 64 && picture.at(32, row).r > 200) ++row;
    return row;
  };
  CHECK(edgeRow("268962944", 0.2) - edgeRow("268962944", 0) == Approx(10).margin(1));
  CHECK(edgeRow("268438656", 0.2) == edgeRow("268438656", 0));
}

TEST_CASE("nothing is mirrored: facing +x, +y is on the right") {
  const World world = studioWorld("box 9 3 2 1 2 2 0 flags=2048\n");
  const Image picture = pictureOf(world, plainGame(kLookingAlongX));
  CHECK(looksLike(picture.at(52, 19), Vec3{186}));
  CHECK(looksLike(picture.at(12, 19), Vec3{0}));
}

TEST_CASE("the grade adds contrast and a vignette, and what is bright blooms") {
  Frame frame = plainGame(kLookingDown);
  frame.afterEffects = true;
  const Image dim = pictureOf(studioWorld("box 0 0 -1 40 2 40 0 flags=268435456"), frame);
  CHECK(looksLike(dim.at(32, 32), Vec3{(40 - 127.5F) * 1.06F + 127.5F}));
  CHECK(looksLike(dim.at(0, 0), Vec3{34.75F * (1 - 0.44F * 0.485F)}));
  const World lamp = studioWorld("box 0 0 -1 2 2 2 0 flags=2048 tex=GameData/white.png");
  CHECK(pictureOf(lamp, frame).at(42, 32).r > 0);
  CHECK(pictureOf(lamp, plainGame(kLookingDown)).at(42, 32).r == 0);
}

TEST_CASE("terrain, props, particles and a trigger's cube are drawn") {
  const auto shown = [](std::string_view text, const Camera& camera) {
    return centreOf(studioWorld(text, {{"GameData/m.gltf", test::triangleGltf()},
                                       {"GameData/triangle.bin", test::triangleBuffer()},
                                       {"GameData/h.png", encodePng(blankImage(4, 4))}}),
                    plainGame(camera, 0));
  };
  CHECK(looksLike(shown("heightmap GameData/h.png GameData/grey.png 0 0 0 1 50 5 50", kLookingDown),
                  Vec3{123}));
  CHECK(looksLike(shown("trigger t 5 0 0 9 9 9", kLookingAlongX), Vec3{123}));
  const Texel prop = shown("Mesh.Static GameData/m.gltf 5 -1 -3 -90 2", kLookingAlongX);
  CHECK(prop.r > 150);
  CHECK(prop.g == 0);
  CHECK(shown("ParticleEmitter fire 5 0 0 20 1 0 0 2 2", kLookingAlongX).r > 150);
}

TEST_CASE("a missing or broken model gets a stand-in") {
  const World world =
      studioWorld("Mesh.Static GameData/bad.glb 5 0 0 0", {{"GameData/bad.glb", "junk"}});
  CHECK(pictureOf(world, plainGame(kLookingAlongX)) != blankImage(65, 65));
}

}  // namespace
}  // namespace oz::render
