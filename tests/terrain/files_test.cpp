// A terrain's source, its GLBs, and its lines among the world's others.

#include <zlib.h>

#include "assets/models/model.hpp"
#include "base/text.hpp"
#include "edit/kits/build.hpp"
#include "edit/operations/copies.hpp"
#include "edit/operations/operations.hpp"
#include "terrain/plot.hpp"

namespace oz::terrain {
namespace {

using Catch::Matchers::EndsWith;

bool mentions(const Result<void>& done, std::string_view words) {
  UNSCOPED_INFO((done ? "it worked" : done.error().message));
  return !done && done.error().message.find(words) != std::string::npos;
}

void replaceFile(Plot& plot, std::string_view name, const FileBytes& bytes) {
  Plot::require(plot.attempt([&](edit::Change& draft, const World& world) {
    edit::setFile(draft, world, Plot::folder() / "terrain" / name, bytes);
    return Result<void>{};
  }));
}

void rebuild(Plot& plot) {
  Plot::require(plot.attempt([&](edit::Change& draft, const World& world) {
    return rebuildTerrain(draft, world, plot.group());
  }));
}

// Two pixels by two, of 16 bits.
std::string greyPng(const std::array<unsigned, 4>& levels) {
  const auto word = [](unsigned long value, int bytes) {
    std::string text;
    while (bytes-- > 0) text += static_cast<char>(value >> (8U * bytes));
    return text;
  };
  const auto chunk = [&](const std::string& body) {
    return word(body.size() - 4, 4) + body +
           word(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()), 4);
  };
  const std::string rows =
      word(levels[0], 3) + word(levels[1], 2) + word(levels[2], 3) + word(levels[3], 2);
  std::string packed(100, '\0');
  uLongf size = packed.size();
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(rows.data()), static_cast<uLong>(rows.size()));
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR" + word(2, 4) + word(2, 4) + word(16, 1) + word(0, 4)) +
         chunk("IDAT" + packed.substr(0, size)) + chunk("IEND");
}

TEST_CASE("a source of version 1 opens, also with CRLF and a BOM, and is written as it was") {
  const std::string text = test::dataFile("stored/ground-1.ozterrain");
  const Source source = parseSource(text, "s").value();
  CHECK(source.heights[{3, 2}] == 1.25F);
  CHECK(source.layer(Layer::Dirt)[{1, 0}] == 0.5F);
  CHECK(source.curves.at(0).points.at(1) == CurvePoint{{7.5F, 6}, 3});
  CHECK(sourceText(source) == text);
  CHECK(parseSource(std::string{kByteOrderMark} + replaceAll(text, "\n", "\r\n"), "s").value() ==
        source);
}

TEST_CASE("a damaged source is refused with its line and the cause") {
  const std::string text = test::dataFile("stored/ground-1.ozterrain");
  const auto faultWith = [&](std::string_view from, std::string_view to) {
    return parseSource(replaceAll(text, from, to), "s").error().message;
  };
  CHECK(faultWith("ozterrain 1", "ozterrain 2") ==
        "s:1: it has version 2, and this OzEdit reads version 1");
  CHECK(faultWith("size 8 8", "size 8 9e9") ==
        "s:2: word 3 must be a number from 8 to 512, not \"9e9\"");
  CHECK_THAT(faultWith("3*0 125", "3*0 x"), EndsWith("\"x\" is no whole number or COUNT*NUMBER"));
  CHECK_THAT(faultWith("3*0 125", "2000000000*0"), EndsWith("this row has over 9 values"));
  CHECK_THAT(faultWith("end\n", ""), EndsWith("its last line must be \"end\""));
  for (std::size_t size = 0; size + 1 < text.size(); ++size)
    CHECK_FALSE(parseSource(text.substr(0, size), "s"));
}

TEST_CASE("the same source gives the same bytes, by whatever strokes it came about") {
  Plot plot{"-40 -40 40 40 shape=valley seed=2"};
  plot.raise({0, 0}, 9, 5);
  plot.path(CurveKind::River, "-25 0 0 8 25 0");
  plot.path(CurveKind::Wall, "-20 -12 12 -9");
  plot.raise({8, 8}, 6, -2);
  const World sculpted = plot.world;
  for (const auto& [file, bytes] : sculpted.assets().unsaved()) {
    if (file.extension() == ".glb") replaceFile(plot, pathText(file.filename()), nullptr);
  }
  rebuild(plot);
  CHECK(plot.text() == sculpted.document().text());
  for (const auto& [file, bytes] : sculpted.assets().unsaved())
    CHECK(sameBytes(plot.world.assets().unsaved().at(file), bytes));
}

TEST_CASE("the meshes face up, lie on the ground, and meet without a crack or a crease") {
  const Plot plot{"0 0 64 40 shape=canyon"};
  std::map<std::pair<float, float>, Vertex> seen;
  plot.world.forEach<Prop>(Kind::MeshStatic, [&](const Item&, const Prop& prop) {
    const Model& model = loadModel(plot.world.assets(), Plot::folder() / prop.model).value();
    REQUIRE(model.parts.size() == 2);
    REQUIRE((model.parts[0].texture && model.parts[1].texture));
    const std::vector<Vertex>& vertices = model.parts[0].vertices;
    bool isSound = true;
    for (std::size_t at = 0; at < vertices.size(); ++at) {
      Vertex vertex = vertices[at];
      if (vertex.normal.z == 0) continue;
      const Vertex* corners = &vertices[at / 3 * 3];
      vertex.position += prop.position;
      const Vertex& first =
          seen.try_emplace({vertex.position.x, vertex.position.y}, vertex).first->second;
      isSound = isSound && first.position == vertex.position && first.normal == vertex.normal &&
                glm::cross(corners[1].position - corners[0].position,
                           corners[2].position - corners[0].position)
                        .z > 0;
    }
    CHECK(isSound);
  });
  CHECK(seen.size() == std::size_t{65} * 41);
  CHECK(seen.at({32, 20}).position.z == Approx(plot.heightAt({32, 20})).margin(0.006));
}

TEST_CASE("an image's 16 bits give the heights, with columns along x and rows along y") {
  const Plot plot{"0 0 100 100 image=my heights.png height=20",
                  {{Plot::folder() / "my heights.png", greyPng({0, 65535, 100, 32768})}}};
  CHECK(plot.heightAt({0, 0}) == 0);
  CHECK(plot.heightAt({100, 0}) == 20);
  CHECK(plot.heightAt({0, 100}) == 0.03);
  CHECK(plot.heightAt({100, 100}) == 10);
}

TEST_CASE("a wrong call is refused, and says why") {
  Plot plot{""};
  CHECK(mentions(plot.tryDab({0, 0}, {}), "There is no terrain at 0 0"));
  CHECK(mentions(plot.tryGround("0 0 10"), "four numbers"));
  CHECK(mentions(plot.tryGround("0 0 2000 10"), "from 8 to 512 a side"));
  CHECK(mentions(plot.tryGround("0 0 20 20 shape=moon"), "one of flat, hills"));
  CHECK(mentions(plot.tryGround("0 0 20 20 hight=3"), "no key \"hight\""));
  CHECK(mentions(plot.tryGround("0 0 20 20 image=none.png"), "none.png: no such file"));
  Plot::require(plot.tryGround("0 0 20 20"));
  CHECK(mentions(plot.tryDab({5, 5}, {.stroke = Stroke::Smooth, .amount = 3}),
                 "AMOUNT must be from 0 to 1"));
  CHECK(mentions(plot.tryPath(CurveKind::River, "1 1 5"), "each an X and a Y"));
  CHECK(mentions(plot.tryPath(CurveKind::Wall, "5 5 5 5"), "at least 2 apart"));
}

TEST_CASE("ground is extended, and keeps what it had") {
  Plot plot{"0 0 40 40"};
  plot.raise({20, 20}, 12, 3);
  plot.path(CurveKind::Wall, "5 5 15 5");
  Plot::require(plot.tryGround("-30 0 0 40"));
  CHECK(terrainsIn(plot.world).size() == 1);
  CHECK(plot.heightAt({20, 20}) == 3);
  CHECK(Walker(plot, {20, 20}).walksTo({-25, 20}));
  CHECK_FALSE(Walker(plot, {10, 10}).walksTo({10, 2}));
  CHECK_THAT(plot.faults(), kNone);
}

TEST_CASE("without its source a terrain plays, and says why it cannot be sculpted") {
  Plot plot{"0 0 32 32 shape=hills"};
  replaceFile(plot, "ground.ozterrain", nullptr);
  CHECK_THAT(plot.faults(), kNone);
  CHECK(mentions(plot.tryDab({16, 16}, {}), "its source, terrain/ground.ozterrain, is missing"));
}

TEST_CASE("what was changed by hand is not replaced until the mapper says so") {
  Plot plot{"0 0 32 32"};
  const std::string built = plot.text();
  SECTION("a line") {
    Plot::require(plot.attempt(
        [](edit::Change& draft, const World& world) {
          return edit::moveBy(draft, world, {0, 0, 0.1});
        },
        {plot.world.ids(Kind::Box).front()}));
    CHECK(mentions(plot.tryDab({16, 16}, {}), "lines were changed by hand"));
  }
  SECTION("a mesh") {
    replaceFile(plot, "ground_0_0.glb", sharedBytes("glTF, from another program"));
    CHECK(mentions(plot.tryDab({16, 16}, {}), "ground_0_0.glb was changed by hand"));
  }
  rebuild(plot);
  CHECK(plot.text() == built);
  plot.raise({16, 16}, 6, 1);
}

TEST_CASE("a terrain that is moved, turned, mirrored or copied can be sculpted on") {
  Plot plot{"0 0 48 32"};
  plot.raise({10, 8}, 8, 2);
  plot.path(CurveKind::River, "25 5 40 25");
  const auto carry = [&](const Motion& motion) {
    return plot.attempt(
        [&](edit::Change& draft, const World& world) {
          return edit::carry(draft, world, draft.selection, motion);
        },
        plot.group().items);
  };
  const Motion motion =
      GENERATE(shiftBy({100.25, -7, 3.1}), turnAbout({5, 5}, 90), mirrorAcross(1, 40));
  CHECK(mentions(carry(turnAbout({0, 0}, 30)), "by quarters only"));
  Plot::require(carry(motion));
  const DVec3 top = motion.point({10, 8, 2});
  CHECK(plot.heightAt(top) == Approx(top.z));
  plot.raise(top, 8, 1);
  CHECK(Solids{plot.world}.supportAt(Vec2{top}, 100).value().height ==
        Approx(top.z + 1).margin(0.45));

  Plot::require(plot.attempt(
      [](edit::Change& draft, const World& world) {
        return edit::duplicate(draft, world, {0, 200, 0});
      },
      plot.group().items));
  plot.raise(DVec2{top} + DVec2{0, 200}, 8, -1);
  CHECK(plot.heightAt(top) == Approx(top.z + 1));
  CHECK(plot.heightAt(DVec2{top} + DVec2{0, 200}) == Approx(top.z));
}

TEST_CASE("what stands on the ground follows a stroke, each thing as one") {
  Plot plot{"-32 -32 32 32"};
  const ItemId pickup = plot.add("pickup Health 0 0 0.7");
  const ItemId hut = plot.add("add box 6 0 1 2 2 2 0");
  const ItemId roof = plot.add("add box 7 0 2.25 4 0.5 2 0");
  const ItemId bird = plot.add("add box 0 5 20 1 1 1 0");
  plot.raise({0, 0}, 16, 3);
  CHECK(anchorOf(*plot.world.find(pickup)).z == 3.7);
  const double lift = anchorOf(*plot.world.find(hut)).z - 1;
  CHECK(lift == Approx(plot.heightAt({7, 0})));
  CHECK(anchorOf(*plot.world.find(roof)).z == Approx(2.25 + lift));
  CHECK(anchorOf(*plot.world.find(bird)).z == 20);
}

TEST_CASE("scatter and Drop use the ground as it is drawn, and trees follow it") {
  Plot plot{"-32 -32 32 32"};
  plot.raise({0, 0}, 28, 6);
  plot.path(CurveKind::River, "-28 20 28 20");
  Plot::require(plot.attempt([](edit::Change& draft, const World& world) {
    return edit::placeKit(draft, world,
                          edit::parseKitCall("scatter -28 -28 0 28 28 0 count=12").value());
  }));
  const ItemId heading = edit::kitHolding(plot.world, plot.last.selection).value();
  plot.raise({5, -5}, 20, 2);
  const edit::PlacedKit trees = edit::openKit(plot.world, heading).value();
  CHECK_FALSE(trees.editedByHand);
  int trunks = 0;
  for (const ItemId id : trees.items) {
    const Item& item = *plot.world.find(id);
    if (!collisionShape(item)) continue;
    ++trunks;
    const GroundSpot ground = drawnGroundAt(plot.world, anchorOf(item)).value();
    CHECK(ground.isOpen);
    CHECK(ground.height - item.bounds->min.z == Approx(0.4).margin(0.45));
  }
  CHECK(trunks == 12);

  const ItemId npc = plot.add("npc Walker 9.3 4.4 90");
  const Solids solids{plot.world};
  Plot::require(plot.attempt(
      [&](edit::Change& draft, const World&) { return edit::dropToFloor(draft, solids); }, {npc}));
  CHECK(anchorOf(*plot.world.find(npc)).z == Approx(plot.heightAt({9.3, 4.4})));
}

TEST_CASE("the wall at a brink opens for a bridge, and closes when the bridge goes") {
  Plot plot{"-32 -32 32 32"};
  Plot::require(
      plot.tryDab({0, 0}, {.stroke = Stroke::Lower, .radius = 12, .amount = 10, .falloff = 0.3F}));
  const std::string closed = plot.text();
  const ItemId bridge = plot.add("add box 0 0 -0.3 28 1 4 0");
  CHECK(Walker(plot, {-20, 0}).walksTo({20, 0}));
  CHECK_FALSE(Walker(plot, {0, -20}).walksTo({0, -5}));
  Plot::require(plot.attempt([](edit::Change& draft, const World&) { return edit::remove(draft); },
                             {bridge}));
  CHECK(plot.text() == closed);
}

// A mesa 12 high, whose top reaches 14 from the origin.
Plot mesaWith(std::string_view kit) {
  Plot plot{"-48 -32 48 32"};
  Plot::require(plot.tryDab({0, 0}, {.radius = 17.5F, .amount = 12, .falloff = 0.2F}));
  Plot::require(plot.attempt([&](edit::Change& draft, const World& world) {
    return edit::placeKit(draft, world, edit::parseKitCall(kit).value());
  }));
  return plot;
}

TEST_CASE("stairs lead over a terrain's brink, up and down") {
  const Plot plot = mesaWith("stairs 36 0 0 12 0 12");
  CHECK(Walker(plot, {44, 0}).walksTo({0, 0}));
  CHECK(Walker(plot, {0, 0}).walksTo({44, 0}));
}

TEST_CASE("a bridge from a cliff's top leaves the way under it open") {
  const Plot plot = mesaWith("bridge 12 0 12 44 0 12 span=40");
  CHECK(Walker(plot, {30, -10}).walksTo({30, 10}));
}

TEST_CASE("a terrain's cliff backs a sheet of water") {
  const Plot plot = mesaWith("waterfall 16.5 0 12 30 0 0 backing=no pool=no stream=0 sound=no");
  CHECK_THAT(plot.faults(), !Catch::Matchers::Contains("sheet-unbacked"));
}

}  // namespace
}  // namespace oz::terrain
