#include <fmt/core.h>
#include <glad/gl.h>

#include <semaphore>

#include "format/ozone/flags.hpp"
#include "scene/view_overlays.hpp"
#include "studio.hpp"
#include "support/places.hpp"

namespace oz::render {
namespace {

constexpr Camera kOverTheRow{.eye = {0, 0, 900}, .pitch = -90};

World rowOfBoxes(int count) {
  std::string text;
  for (int index = 0; index < count; ++index) {
    text += fmt::format("box {} 0 0 1 2 1 0 {} texScaleU={}\n", index - count / 2, 1 + index % 3,
                        2 + index);
  }
  return studioWorld(text);
}

World withFirstLine(const World& world, const std::string& text) {
  Document document = world.document();
  document.replace(document[0].id, text);
  return world.updated(document);
}

World reloaded(const World& world) {
  return world.withAssets(std::make_shared<Assets>(diskFiles(), world.assets().place()), {});
}

TEST_CASE("opaque draw calls grow with materials, not with brushes") {
  const ViewMode mode = GENERATE(ViewMode::Work, ViewMode::Game);
  for (const int count : {9, 900}) {
    const FrameStats stats = statsOf(sharedRenderer(), rowOfBoxes(count), {kOverTheRow, mode});
    CHECK(stats.brushesDrawn == count);
    CHECK(stats.opaqueDrawCalls == 3);
  }
}

TEST_CASE("every brush is drawn, however many lie in one run of the buffer") {
  std::string text;
  for (int index = 0; index < 3000; ++index)
    text += fmt::format("box {} 5 0 0.1 0.1 0.1 0 flags=2048\n", index % 5);
  const World world = studioWorld(text + "box 0 0 0 2 2 2 0 flags=2048\n");
  const Frame frame = plainGame({.eye = {0, 0, 20}, .pitch = -90});
  CHECK(statsOf(sharedRenderer(), world, frame).brushesDrawn == 3001);
  CHECK(looksLike(centreOf(world, frame), Vec3{186}));
}

TEST_CASE("moving a brush uploads it alone, and it is culled where it now stands") {
  const World world = rowOfBoxes(200);
  statsOf(sharedRenderer(), world, {kOverTheRow});
  CHECK(statsOf(sharedRenderer(), world, {kOverTheRow}).brushesUploaded == 0);
  const World moved = withFirstLine(world, "cyl 0 500 0 3 3 2 32 flags=2048");
  const Frame there = plainGame({.eye = {0, 500, 9}, .pitch = -90});
  const FrameStats stats = statsOf(sharedRenderer(), moved, there);
  CHECK(stats.brushesUploaded == 1);
  CHECK(stats.brushesDrawn == 1);
  CHECK(looksLike(centreOf(moved, there), Vec3{186}));
  CHECK(looksLike(centreOf(world, there), Vec3{0}));
}

TEST_CASE("a view that holds still follows edits anywhere, also of the comments round a brush") {
  World world = rowOfBoxes(700);
  Document document = world.document();
  const auto drawn = [&] {
    world = world.updated(document);
    return statsOf(sharedRenderer(), world, {kOverTheRow}).brushesDrawn;
  };
  CHECK(drawn() == 700);
  document.remove(std::array{document[255].id, document[600].id});
  CHECK(drawn() == 698);
  document.replace(document[300].id, "box 0 9000 0");
  CHECK(drawn() == 697);
  document.insert(400, fmt::format("box 0 4 0 1 1 1 0 flags={}", flag::kCollisionProxy));
  CHECK(drawn() == 698);
  document.insert(401, "# end group");
  const ItemId heading = document.insert(400, "# group name=Rock baked=yes");
  CHECK(drawn() == 697);
  document.replace(heading, "# group name=Rock");
  CHECK(drawn() == 698);
}

TEST_CASE("after many edits the picture is that of a fresh renderer") {
  World world = rowOfBoxes(20);
  const Frame frame{.camera = {.eye = {0, 14, 6}, .pitch = -20}};
  for (int step = 0; step < 60; ++step) {
    Document document = world.document();
    const std::size_t place = static_cast<std::size_t>(step) * 7 % document.size();
    if (step % 3 == 0)
      document.insert(place, fmt::format("cyl {} 3 2 0.4 0.4 2 {}", step / 3 - 10, 3 + step));
    if (step % 3 == 1)
      document.replace(document[place].id, fmt::format("pyr {} -3 3 1 1 2", step / 3 - 10));
    if (step % 6 == 2) document.remove(std::array{document[place].id});
    world = world.updated(document);
    statsOf(sharedRenderer(), world, frame);
  }
  const auto fresh = newRenderer(HeadlessContext::rendererOptions());
  Target target{65, 65};
  fresh->draw(world, frame, target);
  CHECK((target.readPixels() == pictureOf(world, frame)));
}

TEST_CASE("files load off the drawing thread, only when used, and again only when changed") {
  const test::TempFolder root;
  root.write("GameData/a.png", encodePng(blankImage(1, 1, {255, 0, 0})));
  root.write("GameData/b.png", encodePng(blankImage(1, 1)));
  root.write("GameData/unseen.png", encodePng(blankImage(1, 1)));
  World world = *loadWorld(root.write("GameData/Worlds/W/World.ozone",
                                      "box 5 0 0 1 2 2 0 1 flags=2048 tex=GameData/a.png\n"
                                      "box 9 0 0 1 9 9 0 tex=GameData/b.png\n"
                                      "box -9 0 0 1 9 9 0 tex=GameData/unseen.png\n"));
  std::counting_semaphore<> woken{0};
  RendererOptions options = HeadlessContext::rendererOptions();
  options.waitForAssets = false;
  options.wake = [&] { woken.release(); };
  const auto renderer = newRenderer(options);
  Target target{9, 9};
  const auto settle = [&] {
    FrameStats stats = renderer->draw(world, plainGame(kLookingAlongX), target);
    CHECK(stats.loading);
    int files = stats.filesUploaded;
    while (stats.loading && woken.try_acquire_for(std::chrono::minutes{1})) {
      stats = renderer->draw(world, plainGame(kLookingAlongX), target);
      files += stats.filesUploaded;
    }
    return files;
  };
  CHECK(settle() == 2);
  CHECK(looksLike(target.readPixels().at(4, 4), {228, 0, 0}));
  root.write("GameData/a.png", encodePng(blankImage(64, 64, {0, 255, 0})));
  world = reloaded(world);
  CHECK(settle() == 1);
  CHECK(looksLike(target.readPixels().at(4, 4), {0, 228, 0}));
}

TEST_CASE("a changed shader is reloaded, and a broken one keeps its old program") {
  const test::TempFolder folder;
  RendererOptions options = HeadlessContext::rendererOptions();
  std::filesystem::copy(options.shaderFolder / "", folder.path());
  options.shaderFolder = folder.path();
  const auto renderer = newRenderer(options);
  Target target{3, 3};
  const auto shown = [&] {
    renderer->draw(World{}, {}, target);
    return target.readPixels().at(1, 1);
  };
  CHECK(!looksLike(shown(), {255, 0, 0}));
  CHECK(!renderer->reloadChangedShaders());
  folder.write("backdrop.frag", "out vec4 c; void main() { c = vec4(1, 0, 0, 1); }");
  CHECK(renderer->reloadChangedShaders());
  CHECK(looksLike(shown(), {255, 0, 0}));
  folder.write("backdrop.frag", "not a shader");
  CHECK(renderer->reloadChangedShaders());
  CHECK(looksLike(shown(), {255, 0, 0}));
  CHECK(renderer->takeMessages().at(0).starts_with("shaders/backdrop.frag"));
}

TEST_CASE("distant scenery is left out of the views that it would cover") {
  const World world = studioWorld("box 0 0 0 4000 1 4000 0 flags=268435456\n");
  const auto brushesIn = [&](ViewMode mode) {
    return statsOf(sharedRenderer(), world, {.camera = kLookingDown, .mode = mode}).brushesDrawn;
  };
  CHECK(brushesIn(ViewMode::Game) == 1);
  CHECK(brushesIn(ViewMode::Work) == 1);
  CHECK(brushesIn(ViewMode::Collision) == 0);
}

TEST_CASE("a selected brush is tinted, and a hidden one is gone") {
  const World world = studioWorld("box 5 0 0 1 4 4");
  const std::array ids{world.ids()[0]};
  const Texel usual = centreOf(world, {kLookingAlongX});
  const Texel selected = centreOf(world, {.camera = kLookingAlongX, .selected = ids});
  CHECK(selected.r - selected.b > usual.r - usual.b + 20);
  CHECK(centreOf(world, {.camera = kLookingAlongX, .hidden = ids}) ==
        centreOf(World{}, {kLookingAlongX}));
}

TEST_CASE("a wall hides a tested line, and only dims a see-through one") {
  const World world = studioWorld("box 5 0 0 1 4 4 0 flags=2048");
  const auto redness = [&](float x, Depth depth) {
    const auto overlay = std::make_shared<Overlay>();
    overlay->lines.push_back({{x, -9, 0}, {x, 9, 0}, {1, 0, 0, 1}, 3, depth});
    Frame frame = plainGame(kLookingAlongX);
    frame.staticOverlays = {overlay, nullptr};
    CHECK(statsOf(sharedRenderer(), world, frame).overlaysUploaded == 1);
    CHECK(statsOf(sharedRenderer(), world, frame).overlaysUploaded == 0);
    const Texel texel = centreOf(world, frame);
    return texel.r - texel.g;
  };
  CHECK(redness(4.5F, Depth::Tested) == 255);
  CHECK(redness(9, Depth::Tested) == 0);
  CHECK(redness(9, Depth::SeeThrough) == Approx(77).margin(2));
}

TEST_CASE("a label shows whole or not at all, by whether its place is in sight") {
  const Overlay overlay{.icons = {{.position = {20, 0, 0}, .label = "A long label"}}};
  Frame frame = plainGame(kLookingAlongX);
  const auto changes = [&](std::string_view text) {
    const World world = studioWorld(text);
    frame.overlay = nullptr;
    const Image without = pictureOf(world, frame);
    frame.overlay = &overlay;
    return pictureOf(world, frame).at(4, 25) != without.at(4, 25);
  };
  CHECK(changes("box 9 -4 0 1 9 4 0 flags=2048"));
  CHECK(!changes("box 9 0 0 1 9 1 0 flags=2048"));
}

TEST_CASE("the Collision view shows a turned box's bounds, an undrawn cut and a trigger's cube") {
  const auto warmthAt = [](std::string_view text, Vec2 place) {
    const World world = studioWorld(text);
    const Texel texel = centreOf(
        world, {.camera = {.eye = {place, 6}, .pitch = -90},
                .mode = ViewMode::Collision,
                .markers = false,
                .gridStep = 0,
                .staticOverlays = {std::make_shared<Overlay>(solidsOverlay(Solids{world}))}});
    return texel.r - texel.b;
  };
  CHECK(warmthAt("box 0 0 0 10 1 10 0", {3, 3}) < -20);
  CHECK(warmthAt("box 0 0 0 10 1 10 45", {6, 6}) > 20);
  CHECK(warmthAt("box 0 0 0 10 1 10 0\nsub box 0 0 0 8 2 8 0 flags=32", {3, 3}) > 10);
  CHECK(warmthAt("trigger t 3 3 0 9 9 9", {3, 3}) > 20);
}

TEST_CASE("the Reach view tints a floor by whether the player gets there") {
  const World world = studioWorld("box 0 0 -1 40 2 40\nbox 9 0 10 8 20 8\nplayerstart -9 0 0\n");
  const auto overlay = std::make_shared<Overlay>(reachOverlay(*nav::computeReach(Solids{world})));
  const auto warmthAt = [&](float x) {
    const Texel texel = centreOf(world, {.camera = {.eye = {x, 1, 30}, .pitch = -90},
                                         .mode = ViewMode::Reach,
                                         .staticOverlays = {overlay}});
    return texel.r - texel.b;
  };
  CHECK(warmthAt(0) < -80);
  CHECK(warmthAt(9) > 80);
}

TEST_CASE("a thumbnail tells its image's size, or why there is none") {
  const World world = studioWorld(
      "", {{"GameData/big.png", encodePng(blankImage(300, 20))}, {"GameData/a.jpg", ""}});
  const Path folder = *world.assets().place().root / "GameData";
  const Thumbnail big = sharedRenderer().thumbnail(world.sharedAssets(), folder / "big.png");
  CHECK(big.texture != 0);
  CHECK(big.width == 300);
  CHECK(sharedRenderer().thumbnail(world.sharedAssets(), folder / "a.jpg").error.find("JPEG") !=
        std::string::npos);
}

TEST_CASE("odd numbers, odd text and a target with no area do no harm in any view") {
  const World world = studioWorld(
      "box 0 0 0 0 0 0\nbox 5 0 0 -2 -2 -2 0 flags=786560 panU=inf alpha=nan texScaleU=1e30\n"
      "cyl 5 0 0 0 0 0 99999\nsph 5 0 0 -1 99999\npyr 5 0 0 0 0 0\npln 5 0 0 0 0 0\n"
      "light spot 5 0 0 5 0 0 9 9 9 1 -1 0 0 3 1 1\nlight directional 0 0 0 9 9 9 1\n"
      "ParticleEmitter p 5 0 0 rate=1e30 life=1e-30\nParticleEmitter p 5 0 0 rate=inf life=inf\n"
      "particles 2 999999 999999 9 9 9\nnpc \xFF\xE2\xD0\x96 5 0 0\nPathNode a 5 0 0 next=a\n"
      "heightmap GameData/half.png x 0 0 0 0 0 0 0\nWindZone 0 0 0 0 0 0 0 0 0 0\n");
  for (const ViewMode mode : kViewModes) {
    for (const float height : {0.0F, 30.0F}) {
      const Frame frame{.camera = {.yaw = 90, .orthoHeight = height},
                        .mode = mode,
                        .seconds = 1e6,
                        .selected = world.ids()};
      CHECK(pictureOf(world, frame).width == 65);
      CHECK(pictureOf(world, frame, 0, 0).texels.empty());
      CHECK(glGetError() == GL_NO_ERROR);
    }
  }
}

TEST_CASE("room: a filled drawing shows textures, and its depth range lifts a roof off") {
  const World world = studioWorld(
      "box 0 0 0 8 1 8 0 flags=2048 tex=GameData/white.png\n"
      "box 0 0 9 8 1 8 0 flags=2048 tex=GameData/stripe.png texScaleV=0 texOffsetV=0.75\n"
      "Mesh.Static GameData/crown.obj 0 0 0 0 tex=GameData/grey.png\n",
      {{"GameData/crown.obj", "v -9 5 -9\nv 9 5 -9\nv 0 5 9\nf 1 2 3\nv 0 0 90\nf 4 4 4\n"}});
  Frame frame{.camera = {.pitch = -90, .orthoHeight = 10}, .markers = false, .gridStep = 0};
  frame.filled = true;
  CHECK(centreOf(world, frame).r < 30);
  frame.depthRange = DepthRange{2, -1, 6};
  const int crown = centreOf(world, frame).r;
  frame.depthRange = DepthRange{2, -1, 0.5F};
  const int floor = centreOf(world, frame).r;
  CHECK(crown > 60);
  CHECK(floor > 240);
  CHECK(crown < 220);
}

TEST_CASE("room: clouds are not drawn from above while editing") {
  const World world = studioWorld("box 0 0 0 8 1 8 0\nbox 0 0 300 4000 1 4000 0 flags=268437760\n");
  Frame frame{.camera = {.eye = {0, 0, 400}, .pitch = -89}};
  CHECK(statsOf(sharedRenderer(), world, frame).brushesDrawn == 1);
  frame.mode = ViewMode::Game;
  CHECK(statsOf(sharedRenderer(), world, frame).brushesDrawn == 2);
  frame.seesPastScenery = true;
  CHECK(statsOf(sharedRenderer(), world, frame).brushesDrawn == 1);
}

TEST_CASE("room: a sphere with only a texture is drawn") {
  const World world = studioWorld("sph 5 0 0 1 texPath=GameData/white.png texScaleU=2\n");
  CHECK(centreOf(world, plainGame(kLookingAlongX, 1)).b > 100);
}

TEST_CASE("every sample world draws in the Work and Game views") {
  for (const Path& file : test::sampleWorlds()) {
    const World world = *loadWorld(file);
    for (const ViewMode mode : {ViewMode::Work, ViewMode::Game}) {
      CHECK(statsOf(sharedRenderer(), world, {kOverTheRow, mode}).brushesDrawn > 0);
      CHECK(glGetError() == GL_NO_ERROR);
    }
  }
}

}  // namespace
}  // namespace oz::render
