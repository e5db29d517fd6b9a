#pragma once

#include <fmt/core.h>

#include <map>
#include <string>

#include "base/text.hpp"
#include "nav/route/pilot.hpp"
#include "nav/route/route.hpp"
#include "play/game/stepping.hpp"
#include "two_way.hpp"

// Maps of gates, teleports and drops, and their verdicts against the real game.
namespace oz::nav {

// A game root in memory, round the world Case.
struct Sketch {
  std::string text;
  std::map<std::string, std::string> files;

  // Lines of the action are parted by semicolons.
  Sketch& script(const std::string& name, std::string_view actions,
                 std::string_view type = "trigger") {
    files["GameData/Worlds/Case/" + name + ".ozls"] =
        fmt::format("entity \"{}\" : {} {{\nactions {{\n{}\n}}\n}}\n", name, type,
                    replaceAll(actions, ";", "\n"));
    return *this;
  }

  // A trigger of 4 by 4 on a floor, with its first corner buried.
  Sketch& trigger(const std::string& name, Vec3 at, std::string_view lines,
                  std::string_view once = "") {
    text += fmt::format("trigger {} {} {} {} {} {} {} {}\n", name, at.x - 2, at.y - 2, at.z - 1,
                        at.x + 2, at.y + 2, at.z + 6, once);
    return script(name, fmt::format("on_enter {{;{};}}", lines));
  }

  Sketch& mission(std::string_view objectives) {
    files["GameData/Case.ozls"] = fmt::format(
        "entity \"CaseMission\" : mission {{\nstats {{\nworld = Case\nnext = Next\n{}{}\n}}\n}}\n",
        objectives.empty() ? "" : "objectives = ", objectives);
    files["GameData/Next.ozls"] = "entity \"Next\" : mission {\nstats {\nworld = Next\n}\n}\n";
    return *this;
  }

  Sketch& objective(const std::string& name, std::string_view stats,
                    std::string_view onComplete = "") {
    files["GameData/" + name + ".ozls"] = fmt::format(
        "entity \"{}\" : objective {{\nstats {{\n{}\n}}\nactions {{\non_complete "
        "{{\n{}\n}}\n}}\n}}\n",
        name, replaceAll(stats, ";", "\n"), onComplete);
    return *this;
  }

  Sketch& lines(std::string_view more) {
    text += replaceAll(more, ";", "\n") + "\n";
    return *this;
  }

  World world() const { return test::worldOf(text, files); }
};

inline std::string teleportTo(Vec3 feet) {
  return fmt::format("teleport {} {} {}", feet.x, feet.z + 2, feet.y);
}

inline std::string gateTo(std::string_view flag, Vec3 feet, int value = 1) {
  return fmt::format("get_worldflag {};if ($result == {});{};endif", flag, value, teleportTo(feet));
}

inline constexpr float kRoomWidth = 24;

// Rooms in a row along x, each with its floor at this height and high walls all round. Where
// `isOpen` says so, there is no wall before a room.
inline Sketch roomsInARow(const std::vector<float>& heights, const std::vector<bool>& isOpen = {}) {
  Sketch sketch;
  const float length = kRoomWidth * static_cast<float>(heights.size());
  for (std::size_t room = 0; room <= heights.size(); ++room) {
    const float x = kRoomWidth * static_cast<float>(room);
    if (room < heights.size())
      sketch.lines(fmt::format("add box {} 0 {} 24 60 24 0", x, heights[room] - 30));
    if (room >= isOpen.size() || !isOpen[room])
      sketch.lines(fmt::format("add box {} 0 -10 1 60 24 0", x - kRoomWidth / 2));
  }
  for (const float y : {-12.5F, 12.5F})
    sketch.lines(fmt::format("add box {} {} -10 {} 60 1 0", (length - kRoomWidth) / 2, y, length));
  sketch.files["GameData/Worlds/Next/World.ozone"] =
      std::string{test::kFloor} + "playerstart 0 0 0 0\n";
  return sketch.lines(fmt::format("playerstart 0 0 {} 90", heights.front()));
}

inline std::string exitAt(Vec3 feet) {
  return fmt::format("portal Next {} {} {} {} {} {} 0 0 2 0", feet.x - 1, feet.y - 1, feet.z,
                     feet.x + 1, feet.y + 1, feet.z + 5);
}

// A hall with a lever and a gate for each of so many cells. The last cell holds the exit.
inline Sketch hallOfGates(int gates) {
  Sketch sketch = roomsInARow(std::vector(gates + 1, 0.0F));
  for (int gate = 0; gate < gates; ++gate) {
    const auto spot = [](int place) {
      return Vec2{place % 7 * 3 - 9, place / 7 * 3 + (place < 21 ? -9 : -6)};
    };
    const Vec3 cell{kRoomWidth * static_cast<float>(gate + 1), 0, 0};
    const auto add = [&](const std::string& name, Vec2 at, const std::string& lines,
                         std::string_view once) {
      sketch.lines(fmt::format("trigger {} {} {} -1 {} {} 4 {}", name, at.x, at.y, at.x + 1,
                               at.y + 1, once));
      sketch.script(name, fmt::format("on_enter {{;{};}}", lines));
    };
    add(fmt::format("Lever{}", gate), spot(gate), fmt::format("set_worldflag open{} 1", gate),
        "once");
    add(fmt::format("Gate{}", gate), spot(gate + 21), gateTo(fmt::format("open{}", gate), cell),
        "");
    sketch.trigger(fmt::format("Back{}", gate), cell + Vec3{8, 8, 0}, teleportTo(Vec3{0}));
  }
  return sketch.lines(exitAt({kRoomWidth * static_cast<float>(gates), -8, 0}));
}

// Rooms parted by walls and drops, with levers, gates and teleports thrown in.
inline Sketch randomGatedMap(unsigned seed) {
  Dice dice{seed};
  const std::size_t rooms = 3 + dice.below(3);
  std::vector<float> heights{0};
  std::vector<bool> isOpen{false};
  while (heights.size() < rooms) {
    isOpen.push_back(dice.below(3) > 0);
    heights.push_back(heights.back() - (isOpen.back() && dice.oneIn(2) ? 6 : 0));
  }
  Sketch sketch = roomsInARow(heights, isOpen);
  std::vector<int> used(rooms);
  const auto middleOf = [&](std::size_t room) {
    return Vec3{kRoomWidth * static_cast<float>(room), 0, heights[room]};
  };
  const auto freeSpot = [&](std::size_t room) {
    const int place = used[room]++;
    return middleOf(room) + Vec3{place / 2 % 3 * 7 - 7, place % 2 == 0 ? 7 : -7, 0};
  };
  sketch.lines(exitAt(freeSpot(rooms - 1)));
  for (int count = 0, all = 4 + static_cast<int>(dice.below(5)); count < all; ++count) {
    const std::size_t room = dice.below(rooms);
    if (used[room] == 6) continue;
    const std::string flag = fmt::format("flag_{}", dice.below(2));
    const Vec3 target = middleOf(dice.below(rooms));
    const std::array lines{"set_worldflag " + flag + " 1",
                           "set_worldflag " + flag + " 1",
                           "set_worldflag " + flag + " 0",
                           gateTo(flag, target),
                           gateTo(flag, middleOf(std::min(room + 1, rooms - 1))),
                           gateTo(flag, target, 0),
                           teleportTo(target)};
    const std::string& chosen = lines[dice.below(lines.size())];
    sketch.trigger(fmt::format("T{}", count), freeSpot(room), chosen, dice.oneIn(3) ? "once" : "");
  }
  return sketch;
}

struct VerdictTally {
  std::size_t finishable = 0;
  std::size_t notFinishable = 0;
  std::size_t neverStuck = 0;  // finishable, with no trap
  std::size_t wanderers = 0;
  std::size_t finishes = 0;
  std::vector<std::string> failures;
};

// Walks from one trigger or room to another, at random. True once the exit is taken.
inline bool wander(play::Game& game, play::Levels& levels, Dice& dice, int ticks) {
  const World& world = levels.home()->course.world();
  Vec2 goal{0};
  for (int left = 0, backing = 0; ticks > 0; --ticks, --left, --backing) {
    const Vec2 here = game.player.position;
    if (left <= 0 || glm::distance(here, goal) < 0.5F) {
      const Item& item = *world.find(world.ids()[dice.below(world.ids().size())]);
      const Vec2 near = item.bounds->centre();
      const bool isTarget = item.as<Trigger>() || item.as<Portal>();
      goal = isTarget ? near
                      : Vec2{std::round(here.x / kRoomWidth + dice.between(-1, 1)) * kRoomWidth, 0};
      left = 240;
    }
    play::Input input{
        {.forward = backing <= 0, .back = backing > 0, .jump = dice.oneIn(200), .sprint = true},
        game.input.yaw};
    if (backing <= 0) input.yaw = yawToward(goal - here);
    const play::Stepped stepped = play::step(game, levels, {input});
    if (stepped.portal != ItemId::None) return true;
    if (stepped.blocker && backing < -2) backing = 12;
    if (stepped.blocker && backing <= 0)
      game.player = play::freed(levels.home()->course, game.player);
    if (stepped.blocker || stepped.teleported) left = std::min(left, 20);
  }
  return false;
}

// Each "finishable" must replay. Nobody may finish a "not finishable" map; and where no trap is
// marked, each wanderer must get to the exit in the end.
inline void tallyVerdict(unsigned seed, int wanderers, VerdictTally& tally) {
  constexpr int kShortWander = 20'000;
  constexpr int kLongWander = 2'000'000;
  const Solids solids{randomGatedMap(seed).world()};
  const ReachPtr reach = computeReach(solids);
  const auto fail = [&](std::string_view why) {
    tally.failures.push_back(fmt::format("seed {}: {}", seed, why));
  };
  const bool isFinishable = reach->ruling.verdict == Verdict::Finishable;
  const bool hasTrap =
      !reach->snags.empty() || std::ranges::count(reach->statuses, Status::NoWayBack) > 0;
  ++(isFinishable ? tally.finishable : tally.notFinishable);
  if (isFinishable && !hasTrap) ++tally.neverStuck;
  if (reach->ruling.verdict == Verdict::NotProved) fail(reach->ruling.text());
  Result<play::Inputs> route = missionRoute(*reach);
  if (route) route = play::readInputs(play::toJson(*route), "route", 0);
  if (route.has_value() != isFinishable) fail(route ? "it has a route" : route.error().message);
  if (route && play::replayGame(solids, *route).game.world().assets().place().name() != "Next")
    fail("its route does not replay");
  if (isFinishable && hasTrap) return;
  Dice dice{seed};
  play::Levels levels{solids};
  for (int count = 0; count < wanderers; ++count, ++tally.wanderers) {
    play::Game game = play::startGame(levels.home());
    const bool finished = wander(game, levels, dice, isFinishable ? kLongWander : kShortWander);
    tally.finishes += finished ? 1 : 0;
    if (finished != isFinishable)
      fail(finished ? "a wanderer finished it"
                    : "a wanderer is stuck at " + pointText(game.player.feet()));
  }
}

}  // namespace oz::nav
