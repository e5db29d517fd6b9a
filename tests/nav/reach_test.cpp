#include "nav/reach.hpp"

#include <fmt/core.h>

#include "nav/miss.hpp"
#include "nav/route/route.hpp"
#include "play/game/session.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

namespace oz::nav {
namespace {

const std::string kSpawnYard = std::string{test::kFloor} + "playerstart 0 0 0 90\n";

ReachPtr reachIn(const std::string& text, const std::map<std::string, std::string>& files = {}) {
  return computeReach(Solids{test::worldOf(text, files)});
}

// A place that is marked reachable must also have a route that ends there.
Status statusAt(const Reach& reach, Vec3 feet) {
  const std::optional<FloorId> floor = reach.map.floorAt(feet);
  REQUIRE(floor);
  const Result<play::Inputs> route = routeToPoint(reach, feet);
  CHECK(route.has_value() == reach.isReached(*floor));
  if (route) CHECK(glm::distance(play::replay(reach.map.course(), *route).back(), feet) < 0.75F);
  return reach.statuses[*floor];
}

Status statusAt(const std::string& text, Vec3 feet) {
  INFO(text);
  return statusAt(*reachIn(text), feet);
}

std::string ledge(float height) {
  return kSpawnYard + fmt::format("add box 10 0 {} 6 {} 6\n", height / 2, height);
}

std::string gap(float width) {
  return kSpawnYard + fmt::format("add box {} 0 -0.5 6 1 6\n", 23 + width);
}

// A wall right across the yard, too high to jump and too long to jump round.
std::string doorway(float width, float height) {
  return kSpawnYard + fmt::format("add box 10 0 5 1 10 90\nsub box 10 3 {} 3 {} {}\n", height / 2,
                                  height, width);
}

Miss missOf(const std::string& text, Vec3 feet) {
  Budget budget;
  const std::optional<Miss> miss = nearestMiss(*reachIn(text), boxAround(feet, Vec3{0.2F}), budget);
  REQUIRE(miss);
  return *miss;
}

TEST_CASE("a ledge is walked to, jumped to, taken with a crouch, or out of reach") {
  CHECK(statusAt(ledge(0.9F), {10, 0, 0.9F}) == Status::Walked);
  CHECK(statusAt(ledge(1), {10, 0, 1}) == Status::Walked);
  CHECK(statusAt(ledge(3.1F), {10, 0, 3.1F}) == Status::Jumped);
  CHECK(statusAt(ledge(3.85F), {10, 0, 3.85F}) == Status::Jumped);
  CHECK(statusAt(ledge(4), {10, 0, 4}) == Status::Unreachable);
}

TEST_CASE("a gap is cleared up to the length of a sprint jump") {
  CHECK(statusAt(gap(2), {25, 0, 0}) == Status::Walked);
  CHECK(statusAt(gap(12.8F), {36, 0, 0}) == Status::Jumped);
  CHECK(statusAt(gap(13.4F), {37, 0, 0}) == Status::Unreachable);
}

TEST_CASE("a doorway lets the body through only if it is larger than the body") {
  CHECK(statusAt(doorway(1.52F, 2.9F), {15, 0, 0}) == Status::Walked);
  CHECK(statusAt(doorway(1.5F, 4), {15, 0, 0}) == Status::Unreachable);
  CHECK(statusAt(doorway(3, 2.8F), {15, 0, 0}) == Status::Unreachable);
}

TEST_CASE("a deep pit has no way back, unless it holds the exit or a ladder") {
  const std::string pit = "add box 0 0 -5 40 10 40\nsub box 10 0 0 8 12 8\nplayerstart 0 0 0\n";
  CHECK(statusAt(pit, {10, 0, -6}) == Status::NoWayBack);
  CHECK(statusAt(pit + "portal Out 11 -1 -6 12 1 -3\n", {8, 2, -6}) == Status::Walked);
  CHECK(statusAt(pit + "zone ladder 12 -1 -6 13.5 1 1\n", {8, 2, -6}) == Status::Walked);
}

TEST_CASE("a pool needs steps out, because nobody jumps in water") {
  const std::string pool =
      "add box 0 0 -5 40 10 40\nsub box 10 0 0 8 3.6 8\nzone water 6 -4 -2 14 4 -0.5\n"
      "playerstart 0 0 0\n";
  CHECK(statusAt(pool, {10, 0, -1.8F}) == Status::NoWayBack);
  CHECK(statusAt(pool + "add box 7 0 -1.35 2 0.9 8\n", {10, 0, -1.8F}) == Status::Walked);
}

TEST_CASE("ladders, water and low gravity lead up to what no jump reaches") {
  CHECK(statusAt(ledge(9) + "zone ladder 5.5 -1 0 7 1 9\n", {10, 0, 9}) == Status::Walked);
  CHECK(statusAt(ledge(9) + "zone water 3 -2 3.5 7 2 9\n", {10, 0, 9}) == Status::Jumped);
  CHECK(statusAt(ledge(7) + "zone gravity -9 -9 0 19 9 20 1 gravity=6\n", {10, 0, 7}) ==
        Status::Jumped);
  CHECK(statusAt(ledge(2.5F) + "zone gravity -40 -40 0 40 40 20 1 jump=6\n", {10, 0, 2.5F}) ==
        Status::Unreachable);
}

TEST_CASE("a drop leads round an edge to the floor right under it") {
  CHECK(statusAt("add box 0 0 10 8 1 8\nadd box 0 0 -0.5 8 1 8\nplayerstart 0 0 11\n", Vec3{0}) ==
        Status::NoWayBack);
}

TEST_CASE("heightmap ground leads up to a ledge") {
  const auto slope = std::make_shared<HeightPixels>(HeightPixels{2, 2, {0, 128, 0, 128}});
  const World world = test::worldOf(
      "heightmap a.png b.png 0 0 0 1 40 20 40\nadd box 45 20 5 10 10 10\nplayerstart -5 20 0\n");
  CHECK(statusAt(*computeReach(Solids{world, slope}), {47, 20, 10}) == Status::Walked);
}

TEST_CASE("a near miss says what is in the way, and by how much") {
  const Miss high = missOf(ledge(4.2F), {10, 0, 4.2F});
  CHECK(high.kind == Miss::Kind::TooHigh);
  CHECK(high.measured - high.limit == Approx(0.31).margin(0.03));
  const Miss wide = missOf(gap(14), {37, 0, 0});
  CHECK(wide.kind == Miss::Kind::TooFar);
  CHECK(wide.measured - wide.limit == Approx(0.9).margin(0.1));
  const Miss narrow = missOf(doorway(1.4F, 4), {15, 0, 0});
  CHECK(narrow.kind == Miss::Kind::TooNarrow);
  CHECK(narrow.from.y == Approx(3));
  CHECK(missOf(doorway(3, 2.6F), {15, 0, 0}).kind == Miss::Kind::TooLow);
  CHECK(missOf(kSpawnYard + "add box 10 0 5 1 10 90\n", {15, 0, 0}).kind == Miss::Kind::Walled);
}

TEST_CASE("a pickup inside a post is missed at the post, and not from across the yard") {
  const ReachPtr reach = reachIn(kSpawnYard +
                                 "add box 9 0 1.5 1.6 3 1.6\npickup Key 9 0 1\n"
                                 "add box -8.4 0 0.1 4 0.2 4\n");
  const Solids& solids = reach->map.course().solids();
  Budget budget;
  const auto miss =
      nearestMiss(*reach, goalOf(solids, test::itemOnLine(solids.world(), 4)).value(), budget);
  REQUIRE(miss);
  CHECK(miss->kind == Miss::Kind::Walled);
  CHECK(miss->measured == Approx(0.3).margin(0.01));
}

TEST_CASE("a cancelled search says that it is not complete") {
  const std::atomic<bool> cancelled{true};
  CHECK_FALSE(computeReach(Solids{test::worldOf(kSpawnYard)}, &cancelled)->complete);
}

const std::map<std::string, std::string> kRelicMission{
    {"GameData/M.ozls", "entity \"M\" : mission { stats { world = Case objectives = Relics } }"},
    {"GameData/R.ozls",
     "entity \"Relics\" : objective { stats { type = collect target = relic count = 3 } }"}};

TEST_CASE("a mission's route, played as a ghost, takes every relic before the exit") {
  // One relic needs a jump, one lies behind a portal, and one is down a one-way drop.
  const ReachPtr reach = reachIn(kSpawnYard +
                                     "pickup relic -15 0 5 0\npickup relic 0 18 1 0\n"
                                     "add box 30 0 -8 20 1 40\npickup relic 23 0 -7 0\n"
                                     "portal Out 36 -2 -8 38 2 -4\nportal Out -3 9 0 3 10 5\n",
                                 kRelicMission);
  const Result<play::Inputs> route = missionRoute(*reach);
  REQUIRE(route.has_value());
  // Each relic also shows among the positions that `oztool play` prints.
  const std::vector<Vec3> feet = play::replay(reach->map.course(), *route);
  const Solids& solids = reach->map.course().solids();
  for (const ItemId relic : solids.world().ids(Kind::Pickup)) {
    const Aabb goal = goalOf(solids, *solids.world().find(relic)).value();
    int samples = 0;
    for (std::size_t tick = 10; tick <= feet.size(); tick += 10)
      samples += contains(goal, feet[tick - 1]) ? 1 : 0;
    CHECK(samples > 0);
  }
  play::Session session{reach->map.course().solids()};
  session.playGhost(*route);
  while (session.isGhost() && !session.game().completion) session.advance(1.0 / 60, {});
  REQUIRE(session.game().completion);
  CHECK(session.game().completion->objectives.at(0).done == 3);
}

TEST_CASE("a mission without a route says why") {
  const auto reasonFor = [](const std::string& text) {
    const Result<play::Inputs> route = missionRoute(*reachIn(text, kRelicMission));
    return route ? std::string{} : route.error().message;
  };
  CHECK(missionRoute(*reachIn(kSpawnYard)).error().message ==
        "not proved: the world has no portal to leave by");
  CHECK(
      reasonFor(kSpawnYard + "portal Out 5 0 0 6 1 4\n") ==
      "not finishable: the objective Relics needs 3 pickups of type relic, and the world has none");
  CHECK(reasonFor(doorway(1.4F, 4) + "portal Out 15 0 0 16 1 4\n")
            .starts_with(
                "not finishable: the exit is unreachable: at 8.5 3 0 an opening is 1.4 wide"));
}

}  // namespace
}  // namespace oz::nav
