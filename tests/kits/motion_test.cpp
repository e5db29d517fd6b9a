// Kits through moves, turns, mirrors, copies and deletions.

#include "base/text.hpp"
#include "check/passes/checker.hpp"
#include "edit/operations/arrange.hpp"
#include "edit/operations/carve.hpp"
#include "site.hpp"
#include "support/properties.hpp"
#include "support/worlds.hpp"

namespace oz::edit {
namespace {

Operation moving(DVec3 offset) {
  return [=](Change& draft, const World& world) { return moveBy(draft, world, offset); };
}

void selectAll(Site& site) {
  site.draft.selection = {site.world.ids().begin(), site.world.ids().end()};
}

void deleteGroup(Site& site, ItemId heading) {
  site.draft.selection = site.world.groupOf(heading)->items;
  site.apply([](Change& draft, const World&) { return remove(draft); });
}

std::vector<Extents> looseBoxes(const World& world) {
  std::vector<Extents> boxes;
  for (const ItemId id : world.ids(Kind::Box)) {
    if (!world.groupOf(id)) boxes.push_back(exactBounds(*world.find(id)));
  }
  return boxes;
}

double volumeOf(std::span<const Extents> boxes) {
  double volume = 0;
  for (const Extents& box : boxes) volume += box.size().x * box.size().y * box.size().z;
  return volume;
}

float floorAt(const Site& site, Vec2 point) {
  return Solids{site.world}.supportAt(point, 20).value_or(Support{-99}).height;
}

std::vector<std::string> warningsIn(const World& world) {
  std::vector<std::string> rules;
  const check::ReportPtr report = check::checkWorld(world, check::Routes::Skip);
  for (const check::FindingPtr& finding : report->findings) {
    if (finding->severity != check::Severity::Info) rules.emplace_back(finding->rule);
  }
  return rules;
}

Operation anyMotion(bool keepsAxes) {
  const int axis = test::anyOf(0, 1);
  const double degrees = keepsAxes || axis == 0 ? 90 * test::anyOf(1, 3) : test::anyOf(1, 359);
  const DVec3 offset{test::anyOf(-150, 150) / 10.0, test::anyOf(-60, 60) / 4.0, 0};
  return test::oneOf<Operation>({
      moving(offset),
      [=](Change& draft, const World& world) { return turnBy(draft, world, offset, degrees); },
      [=](Change& draft, const World& world) { return mirror(draft, world, axis); },
  });
}

TEST_CASE("any kit, carried with anything, keeps its basin, its lines and its comments") {
  test::seedProperties();
  REQUIRE(rc::check([] {
    const std::string_view name =
        kitTable()[test::anyOf(0, static_cast<int>(kitTable().size()) - 1)].name;
    Site site{std::string{kMeadow} + "pickup Coin 30 -20 1\n", test::anyOf(0, 1) == 1};
    site.place(fmt::format("{} 0 0 0 {} 12 0", name, test::oneOf({20, -18})));
    const ItemId heading = site.selected().heading;
    const bool digs = site.selected().dig.has_value();
    constexpr std::string_view kComments = "# a remark\n# worldcheck: allow moire\n";
    site.apply([&](Change& draft, const World&) -> Result<void> {
      const std::vector<std::string> lines{"# a remark", "# worldcheck: allow moire"};
      draft.document.insert(*draft.document.placeOf(heading) + 1, lines);
      return {};
    });

    const int company = test::anyOf(0, 3);  // none, the pickup, everything, or any of it
    for (int step = test::anyOf(1, 3); step > 0; --step) {
      site.draft.selection = site.world.groupOf(heading)->items;
      for (const ItemId id : site.world.ids()) {
        const bool isPickup = site.world.find(id)->as<Pickup>() != nullptr;
        const bool joins =
            company == 3 ? test::anyOf(0, 1) == 1 : company == 2 || (company == 1 && isPickup);
        if (joins && !site.world.groupOf(id)) site.draft.selection.push_back(id);
      }
      site.apply(anyMotion(digs || company >= 2));
    }
    RC_LOG() << site.text();
    const PlacedKit placed = *openKit(site.world, heading);
    RC_ASSERT(!placed.editedByHand);
    RC_ASSERT(site.text().find(kComments) != std::string::npos);
    const Extents hole = placed.dig.value_or(Dig{}).hole;
    for (const Extents& ground : looseBoxes(site.world)) RC_ASSERT(!sharedPart(ground, hole));

    const std::string before = site.text();
    site.draft.selection = placed.items;
    // Scatter that has lost its ground cannot be built at all.
    (void)site.attempt([&](Change& draft, const World& world) {
      return rebuildKit(draft, world, heading, placed.kit);
    });
    RC_ASSERT(site.text() == before);

    deleteGroup(site, heading);
    const std::vector<Extents> ground = looseBoxes(site.world);
    for (const Cut& cut : placed.cuts) RC_ASSERT(piecesAround(cut.part, ground).empty());
    if (company < 3) RC_ASSERT(ground.size() == 1U && volumeOf(ground) == Approx(160 * 4 * 160));
  }));
}

TEST_CASE("a pool that moves with a pickup, or with its ground, leaves no pit") {
  Site site{std::string{kMeadow} + "pickup Coin 30 -20 1\n"};
  site.place("pool -10 -10 0 4 4 0");
  const ItemId pool = site.selected().heading;
  site.draft.selection.push_back(site.world.ids(Kind::Pickup).front());
  site.apply(moving({30, 0, 0}));
  CHECK(floorAt(site, {0, 0}) == 0);
  CHECK(floorAt(site, {30, 0}) == Approx(-1.8));
  selectAll(site);
  site.apply(moving({20, 0, 0}));
  deleteGroup(site, pool);
  CHECK(looseBoxes(site.world) == std::vector<Extents>{{{-60, -80, -4}, {100, 80, 0}}});
}

TEST_CASE("ground that moves from under a pool is dug where the pool is") {
  Site site{kMeadow};
  site.place("pool 0 0 0 12 10 0");
  selectAll(site);
  std::erase_if(site.draft.selection, [&](ItemId id) { return site.world.groupOf(id); });
  site.apply(moving({30, 0, 0}));
  CHECK(floorAt(site, {8, 5}) == Approx(-1.8));
  CHECK(floorAt(site, {38, 5}) == 0);
}

TEST_CASE("a pool gives back the floor tiles that it swallowed") {
  std::string tiles;
  for (int tile = 0; tile < 25; ++tile)
    tiles += fmt::format("add box {} {} -0.5 4 1 4 0\n", tile % 5 * 4, tile / 5 * 4);
  Site site{tiles};
  site.place("pool 1 1 0 15 15 0");
  deleteGroup(site, site.selected().heading);
  CHECK(looseBoxes(site.world).size() == 25);
  CHECK(volumeOf(looseBoxes(site.world)) == Approx(400));
}

TEST_CASE("a released pool that was moved with its map still closes its ground") {
  Site site{test::dataFile("kits/released-pool.ozone")};
  const PlacedKit pool = *openKit(site.world, site.world.groups().front().heading);
  CHECK_FALSE(pool.editedByHand);
  CHECK(pool.kit.from == DVec3{10, -10, 0});
  deleteGroup(site, pool.heading);
  CHECK(looseBoxes(site.world) == std::vector<Extents>{{{-12, -32, -4}, {52, 32, 0}}});
}

TEST_CASE("mirrored stairs stay mirrored when an option changes") {
  Site site{kMeadow};
  site.place("stairs 0 0 0 8 0 3.6");
  site.apply([](Change& draft, const World& world) { return mirror(draft, world, 0); });
  site.change("width=6");
  CHECK(floorAt(site, {0.5, 2.5}) == Approx(3.6));
  CHECK(floorAt(site, {7.5, 2.5}) == Approx(0.9));
}

TEST_CASE("a basin cannot be turned off the axes") {
  Site site{kMeadow};
  site.place("pool 0 0 0 12 10 0");
  const Result<void> done = site.attempt([](Change& draft, const World& world) {
    return turnBy(draft, world, {0, 0}, 30);
  });
  REQUIRE_FALSE(done.has_value());
  CHECK(done.error().message.ends_with("Turn it by quarters"));
}

TEST_CASE("kits keep to the profile's step") {
  for (const char* call : {"stairs 0 0 0 8 0 3", "pool 0 0 0 16 12 0", "terrace 0 0 0 9 9 0",
                           "bridge 0 0 0 30 0 2 hump=2", "colonnade 0 0 0 20 0 0"}) {
    INFO(call);
    Site site{std::string{kMeadow} + "playerstart 70 70 0 0\n"};
    site.world =
        site.world.withAssets(site.world.sharedAssets(), {.stepHeight = 0.5F, .safeRise = 0.4F});
    site.place(call);
    CHECK_THAT(warningsIn(site.world), Catch::Equals(std::vector<std::string>{}));
  }
}

TEST_CASE("rivers that cross are joined, stay kits, and part again") {
  Site site{std::string{kMeadow} + "playerstart 70 70 0 0\n"};
  site.place("river -30 0 0 30 0 0");
  const ItemId first = site.selected().heading;
  const std::vector<std::string> alone = linesOf(site.draft.document, *site.world.groupOf(first));
  // The second may begin on the first one's water, and be shallower or deeper.
  site.place(GENERATE("river 0 -30 0 0 30 0", "river 0 0 -0.3 0 30 -0.3",
                      "river 0 0 -1.8 0 30 -1.8 depth=2.7 width=12"));
  const ItemId second = site.selected().heading;
  CHECK_FALSE(openKit(site.world, first)->editedByHand);
  CHECK_THAT(warningsIn(site.world), Catch::Equals(std::vector<std::string>{}));
  for (const Vec2 point : {Vec2{0, 3.5}, Vec2{3.5, 0}, Vec2{0, 20}, Vec2{20, 0}})
    CHECK(floorAt(site, point) < -1.7);
  deleteGroup(site, second);
  CHECK(linesOf(site.draft.document, *site.world.groupOf(first)) == alone);
  CHECK(floorAt(site, {0, 20}) == 0);
  deleteGroup(site, first);
  CHECK(looseBoxes(site.world).size() == 1);
}

TEST_CASE("a terrace with a pool in it is still a kit, and a bridge's piers are never dug") {
  Site site{kMeadow};
  site.place("terrace 0 0 0 30 30 0");
  const ItemId terrace = site.selected().heading;
  site.place("pool 8 8 3.6 20 20 3.6");
  site.draft.selection = site.world.groupOf(terrace)->items;
  CHECK_FALSE(site.selected().editedByHand);
  site.change("rough=no");
  CHECK(floorAt(site, {15, 15}) == Approx(1.8));

  site.place("river -60 -30 0 0 -30 0 width=14");
  const ItemId river = site.selected().heading;
  site.place("bridge -30 -40 0 -30 -20 0");
  const Group bridge = *site.world.groupOf(site.selected().heading);
  const std::vector<std::string> built = linesOf(site.draft.document, bridge);
  site.draft.selection = site.world.groupOf(river)->items;
  site.change("width=16");
  CHECK(linesOf(site.draft.document, bridge) == built);
}

TEST_CASE("a kit brings its textures into a game root that lacks them") {
  World world = test::worldOf("add box 0 0 -2 160 4 160 0\nplayerstart 70 70 0 0\n",
                              {{"GameData/Tex/Outdoor/rock.png", "the game's own"}});
  const Result<Change> done = apply(world, [](Change& draft, const World& now) {
    return placeKit(draft, now, *parseKitCall("terrace 0 0 0 9 9 0"));
  });
  const Path textures = *world.assets().place().root / "GameData/Tex/Outdoor";
  CHECK(done->files.contains(textures / "grass.png"));
  CHECK_FALSE(done->files.contains(textures / "rock.png"));
}

}  // namespace
}  // namespace oz::edit
