// Over random points and options, a kit gets no warning, and the game's tick walks it.

#include <cmath>

#include "base/text.hpp"
#include "check/passes/checker.hpp"
#include "format/numbers.hpp"
#include "play/player/player.hpp"
#include "site.hpp"
#include "support/properties.hpp"

namespace oz::edit {
namespace {

using test::anyOf;

double anyTenth(double low, double high) {
  return anyOf(static_cast<int>(std::ceil(low * 10)), static_cast<int>(high * 10)) / 10.0;
}

// Numbers stay under a ceiling, so that the kit fits the meadow.
std::string anyOptions(std::string_view name) {
  constexpr double kLargest = 14;
  std::string text;
  for (const KitOption& option : findKit(name)->options) {
    if (option.type == KitOption::Type::Texture || anyOf(0, 3) == 0) continue;
    const std::vector<std::string_view> choices = split(option.choices, '|');
    std::string value{choices[anyOf(0, static_cast<int>(choices.size()) - 1)]};
    const double number =
        anyTenth(option.least, std::min(option.most, std::max(kLargest, 2 * option.least)));
    if (option.type == KitOption::Type::Number) value = formatNumber(number);
    if (option.type == KitOption::Type::Whole) value = formatNumber(std::floor(number));
    // Water with no basin needs a hollow, which a meadow has not.
    if (option.key == "basin" && value == "none") continue;
    // One edge encloses nothing.
    if (option.key == "outline" && value == "line") continue;
    text += fmt::format(" {}={}", option.key, value);
  }
  return text;
}

// It may be thinner than a basin is deep.
std::string anyMeadow() {
  return boxLine({{-80, -80, -anyTenth(1, 6)}, {80, 80, 0}}) +
         " texPath=GameData/Tex/Outdoor/grass.png texScaleU=1.25 texScaleV=1.25\n"
         "playerstart 75 75 0 0\n";
}

// A meadow, and axes on it that point one of the four ways.
struct Trial {
  DVec3 at(double forward, double across, double z = 0) const {
    return origin + turned(DVec3{forward, across, z}, turn);
  }

  void addBlock(DVec3 a, DVec3 b) {
    site.apply([&](Change& draft, const World& world) {
      return addLines(draft, world, std::array{boxLine({glm::min(a, b), glm::max(a, b)})});
    });
  }

  void place(std::string_view name, DVec3 from, DVec3 to, std::string_view fixed = {}) {
    const std::string call =
        fmt::format("{} {:.2f} {:.2f} {:.2f} {:.2f} {:.2f} {:.2f}{} {}", name, from.x, from.y,
                    from.z, to.x, to.y, to.z, anyOptions(name), fixed);
    RC_LOG() << call << "\n";
    const Result<void> done = site.tryPlace(call);
    // Deep water in a narrow bed is refused, and says so.
    if (!done) RC_PRE(done.error().message.find("for its steps out") == std::string::npos);
    if (!done) RC_FAIL(done.error().message);
    kit = site.selected().kit;
    RC_ASSERT(!site.selected().editedByHand);
    const World saved = worldAfter(site.draft, site.world);
    const check::ReportPtr report = check::checkWorld(saved, check::Routes::Skip);
    for (const check::FindingPtr& finding : report->findings) {
      if (finding->severity != check::Severity::Info)
        RC_FAIL(fmt::format("{}: {}", finding->rule, finding->message));
    }
  }

  std::string value(std::string_view key) const {
    return std::string{kit.valueOf(*findKit(kit.name)->findOption(key))};
  }
  double number(std::string_view key) const { return *exactNumber(value(key)); }

  // Holds forward, with head bob. Gives where the feet end, once there or once stopped.
  Vec3 walk(DVec3 from, DVec3 to, bool mustArrive = true) const {
    const play::Course course{Solids{site.world}};
    play::Player player = play::playerAt(course, Vec3{from});
    const Vec2 way = glm::normalize(Vec2{to - from});
    const play::Input input{{.forward = true}, glm::degrees(std::atan2(way.x, -way.y))};
    while (glm::dot(Vec2{Vec3{to}} - player.position, way) > 0) {
      if (!play::tick(course, {}, input, player)) continue;
      const Vec3 feet = player.feet();
      if (mustArrive) RC_FAIL(fmt::format("stopped at {} {} {}", feet.x, feet.y, feet.z));
      return feet;
    }
    for (int settle = 0; settle < 2 * play::kTicksPerSecond; ++settle)
      play::tick(course, {}, {}, player);
    return player.feet();
  }

  void expectWalk(DVec3 from, DVec3 to) const {
    RC_ASSERT(std::abs(walk(from, to).z - to.z) < 0.1);
  }

  // From the bed, whatever kind of basin it is.
  void expectWayOut(DVec3 middle, DVec3 shore) const {
    const std::optional<Support> bed = Solids{site.world}.supportAt(Vec2{middle}, 1);
    expectWalk({DVec2{middle}, bed.value().height}, shore);
  }

  Site site{anyMeadow(), anyOf(0, 1) == 1};
  DVec3 origin{anyTenth(-5, 5), anyTenth(-5, 5), 0};
  double turn = 90.0 * anyOf(0, 3);
  Kit kit;
};

TEST_CASE("any stairs are walked from floor to floor") {
  test::seedProperties();
  CHECK(rc::check([] {
    Trial trial;
    const double height = anyTenth(1.3, 9);
    const double run = anyTenth(1, 20);
    trial.addBlock(trial.at(run, -10), trial.at(run + 10, 10, height));
    const DVec3 low = trial.at(0, 0);
    const DVec3 high = trial.at(run + 2, 0, height);
    const bool upward = anyOf(0, 1) == 1;
    trial.place("stairs", upward ? low : high, upward ? high : low,
                fmt::format("tread={}", anyTenth(0.8, 1.5)));
    trial.expectWalk(trial.at(-70, 0), high);
  }));
}

TEST_CASE("any terrace is climbed by its stairs") {
  test::seedProperties();
  CHECK(rc::check([] {
    Trial trial;
    const DVec3 half{anyTenth(2, 15), anyTenth(2, 15), 0};
    trial.place("terrace", trial.origin - half, trial.origin + half);
    const std::string side = trial.value("stairs");
    if (side == "none") return;
    DVec3 start = trial.origin;
    start[side.ends_with('x') ? 0 : 1] += side.starts_with('-') ? -45 : 45;
    const double top = boundsOf(trial.site.world, trial.site.draft.selection)->max.z;
    trial.expectWalk(start, trial.origin + DVec3{0, 0, top});
  }));
}

TEST_CASE("any bridge is crossed") {
  test::seedProperties();
  CHECK(rc::check([] {
    Trial trial;
    const double length = anyTenth(14, 40);
    const double first = anyTenth(1.3, 9);
    const double second = std::max(1.3, first + anyTenth(-2, 2));
    trial.addBlock(trial.at(-10, -12), trial.at(1, 12, first));
    trial.addBlock(trial.at(length - 1, -12), trial.at(length + 10, 12, second));
    trial.place("bridge", trial.at(0, 0, first), trial.at(length, 0, second),
                fmt::format("hump={}", anyOf(0, std::min(6, static_cast<int>(length - 12) / 3))));
    trial.expectWalk(trial.at(-5, 0, first), trial.at(length + 5, 0, second));
    trial.expectWalk(trial.at(length + 5, 0, second), trial.at(-5, 0, first));
  }));
}

TEST_CASE("any pool, river and waterfall has a way out") {
  test::seedProperties();
  CHECK(rc::check([] {
    Trial trial;
    const double length = anyTenth(12, 30);
    switch (anyOf(0, 2)) {
      case 0:
        trial.place("pool", trial.at(0, -5), trial.at(length, 5), "steps=auto");
        return trial.expectWayOut(trial.at(length - 1, 0), trial.at(-8, 0));
      case 1:
        trial.place("river", trial.at(0, 0), trial.at(length, 0));
        trial.expectWayOut(trial.at(5, 0), trial.at(5, 15));
        return trial.expectWayOut(trial.at(5, 0), trial.at(5, -15));
      default:
        const double height = anyTenth(3, 25);
        const bool onCliff = anyOf(0, 1) == 1;
        if (onCliff) trial.addBlock(trial.at(-10, -30), trial.at(0, 30, height));
        trial.place("waterfall", trial.at(onCliff ? -2 : 0, 0, height), trial.at(length, 0),
                    "backing=auto");
        return trial.expectWayOut(trial.at(1, 0), trial.at(length + 10, 0));
    }
  }));
}

TEST_CASE("any colonnade is walked along") {
  test::seedProperties();
  CHECK(rc::check([] {
    Trial trial;
    trial.place("colonnade", trial.at(0, 0), trial.at(anyTenth(1, 30), 0));
    const double aisle = std::fmod(trial.number("rows"), 2) == 0 ? 0 : trial.number("width") / 2;
    trial.expectWalk(trial.at(-5, aisle), trial.at(35, aisle));
  }));
}

TEST_CASE("any scatter leaves room for the player between its solids") {
  test::seedProperties();
  CHECK(rc::check([] {
    Trial trial;
    trial.place("scatter", trial.at(-20, -20), trial.at(anyTenth(0, 20), anyTenth(0, 20)));
    const Solids solids{trial.site.world};
    for (const ItemId id : trial.site.draft.selection) {
      for (const Aabb& piece : solids.piecesOf(id))
        RC_ASSERT(solids.touching(grown(piece, {1.6F, 1.6F, -0.1F})).size() == 1U);
    }
  }));
}

TEST_CASE("no player walks through a cliff") {
  test::seedProperties();
  CHECK(rc::check([] {
    Trial trial;
    trial.turn = anyTenth(0, 360);
    trial.place("cliff", trial.at(0, -30), trial.at(0, 30), fmt::format("height={}", anyOf(9, 30)));
    const double across = anyTenth(-25, 25);
    const DVec3 start = trial.at(-45, across);
    const DVec3 stop{trial.walk(start, trial.at(45, across), false)};
    RC_ASSERT(glm::distance(stop, start) < 45 + trial.number("radius"));
  }));
}

TEST_CASE("any pine, torch and horizon is quiet") {
  test::seedProperties();
  CHECK(rc::check([] {
    Trial trial;
    const std::array names{"pine", "torch", "horizon"};
    trial.place(names.at(anyOf(0, 2)), trial.origin, trial.origin);
  }));
}

TEST_CASE("any ridge holds the player in") {
  test::seedProperties();
  CHECK(rc::check([] {
    Trial trial;
    const DVec3 half{anyTenth(8, 25), anyTenth(8, 25), 0};
    trial.place("ridge", trial.origin - half, trial.origin + half);
    const DVec3 beyond = trial.origin + turned(DVec3{60, 0, 0}, anyTenth(0, 360));
    const DVec3 stop = glm::abs(DVec3{trial.walk(trial.origin, beyond, false)} - trial.origin);
    RC_ASSERT(stop.x < half.x && stop.y < half.y);
    const Solids solids{trial.site.world};
    for (const ItemId id : trial.site.draft.selection) {
      for (const Aabb& crag : solids.piecesOf(id)) RC_ASSERT(crag.max.z >= 5);
    }
  }));
}

}  // namespace
}  // namespace oz::edit
