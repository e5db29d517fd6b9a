#include "nav/verdict/judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <array>
#include <utility>
#include "base/text.hpp"
#include "nav/miss.hpp"

namespace oz::nav {
namespace {

constexpr Needs kNeedsSkill = kNeedsTrick | kNeedsGlitch;

bool isPossible(const std::optional<Needs>& needs) {
  return needs && (*needs & kNeedsThirdLife) == 0;
}

std::string_view trickName(Trick trick) {
  if (trick == Trick::CrouchJump) return "a crouch in mid-jump";
  if (trick == Trick::LadderTurns) return "turning round and round on a ladder";
  return "swimming up from the bottom in the moment of a crouch";
}

class Judge {
 public:
  Judge(Reach& reach, Explorer& explorer, const Planner& planner, Budget& budget)
      : reach_{reach},
        scope_{*reach.scope},
        explorer_{explorer},
        planner_{planner},
        budget_{budget} {}

  void run() {
    reach_.closedWays = closedWaysOf(reach_, explorer_);
    reach_.ruling = {Verdict::Finishable,
                     scope_.stakes.objectives.empty()
                         ? "the exit can be reached"
                         : "every objective can be completed, and then the exit reached"};
    noteSteps();
    if (!reach_.hasStart) rule(Verdict::NotFinishable, "there is no floor under the spawn");
    if (isSpawnStuck()) rule(Verdict::NotFinishable, "the player spawns stuck in a solid");
    if (scope_.needsExit()) judgeExit();
    judgeArrivals();
    judgeObjectives();
    judgeWaysOn();
    if (!scope_.needsExit() && reach_.ruling.verdict == Verdict::Finishable)
      reach_.ruling = {Verdict::NotProved, "the world has no portal to leave by", true};
    const auto isTrap = [](Status status) { return status == Status::NoWayBack; };
    if (reach_.ruling.verdict == Verdict::Finishable &&
        (std::ranges::any_of(reach_.statuses, isTrap) || hasSnag(Snag::Kind::Softlock) ||
         hasSnag(Snag::Kind::HeldFast))) {
      reach_.ruling.reason += ", though a player can get stuck on the way";
    }
  }

 private:
  bool hasSnag(Snag::Kind kind) const {
    return std::ranges::find(reach_.snags, kind, &Snag::kind) != reach_.snags.end();
  }

  bool isSpawnStuck() const {
    return landingAt(reach_.map, play::spawnOf(scope_.home().solids).feet).kind ==
           Landing::Kind::Rock;
  }

  // The first of the gravest stands. What is not at hand may make anything possible.
  void rule(Verdict verdict, std::string reason) {
    if (verdict == Verdict::NotFinishable && !wholeDoubt_.empty()) {
      verdict = Verdict::NotProved;
      reason = wholeDoubt_;
    }
    if (verdict > reach_.ruling.verdict) reach_.ruling = {verdict, std::move(reason)};
  }

  void add(Snag snag, Verdict verdict = Verdict::Finishable) {
    rule(verdict, snag.text);
    const auto isSame = [&](const Snag& other) {
      return other.kind == snag.kind && other.text == snag.text && other.sensor == snag.sensor;
    };
    if (std::ranges::none_of(reach_.snags, isSame)) reach_.snags.push_back(std::move(snag));
  }

  const Sensor* atHome(const Sensor* sensor) const {
    const std::vector<Sensor>& own = scope_.home().sensors;
    return std::ranges::any_of(own, [&](const Sensor& each) { return &each == sensor; }) ? sensor
                                                                                         : nullptr;
  }

  static std::string doubtText(const Step& step) {
    const Sensor* sensor = step.outcome.doubted;
    return sensor
               ? fmt::format("{} cannot be followed, since {}", sensor->title(), step.outcome.doubt)
               : step.outcome.doubt + ", which cannot be followed";
  }

  void noteSteps() {
    if (lacksTerrain(scope_.home().solids)) {
      wholeDoubt_ = "the heightmap's image is not at hand, so its ground cannot be followed";
      add({Snag::Kind::Doubt, wholeDoubt_, nullptr, {}, "ground unknown"});
    }
    for (const Site& site : explorer_.sites()) {
      for (const Action* action : site.actions) {
        for (const Step& step : action->steps) noteStep(step);
      }
    }
  }

  void noteStep(const Step& step) {
    if (!step.outcome.doubt.empty()) {
      if (!step.outcome.doubted) wholeDoubt_ = doubtText(step);
      add({Snag::Kind::Doubt, doubtText(step), atHome(step.outcome.doubted), {}, "not followed"});
    }
    const Sensor* mover = atHome(step.outcome.mover);
    if (!mover || mover->kind == Kind::Portal || step.outcome.reloads || !step.landing) return;
    const Landing& landing = *step.landing;
    const bool hasNoRoom = landing.kind == Landing::Kind::Air && step.to > kNowhere &&
                           explorer_.sites()[step.to].isListed &&
                           explorer_.sites()[step.to].actions.empty();
    if ((!landing.holdsFast() && !hasNoRoom) || (step.needs & kNeedsGuess) != 0 ||
        !wholeDoubt_.empty())
      return;
    std::string_view where =
        hasNoRoom ? "above a place with no room for the body" : describe(Fate::InRock);
    if (landing.kind == Landing::Kind::Void) where = describe(Fate::OverNothing);
    if (landing.kind == Landing::Kind::Loop)
      where = "inside a teleport that sends them back, without end";
    add({Snag::Kind::HeldFast,
         fmt::format("{} teleports the player's feet to {}: {}", mover->title(),
                     pointText(landing.feet), where),
         mover,
         {},
         "holds fast"});
  }

  // The first step of an easiest way that needs this.
  std::optional<PlannedStep> firstNeeding(const SiteSets& goal, Needs allowed, Needs need) const {
    for (const PlannedStep& each : planner_.plan(goal, 0, allowed).value_or(Plan{})) {
      if ((each.step->needs & need) != 0) return each;
    }
    return std::nullopt;
  }

  void noteNeeds(const std::string& what, const SiteSets& goal, Needs needs, const Sensor* blamed) {
    if ((needs & kNeedsGuess) != 0) {
      const auto doubt = std::ranges::find(reach_.snags, Snag::Kind::Doubt, &Snag::kind);
      const auto guess = firstNeeding(goal, needs, kNeedsGuess);
      const bool isNamed = guess && !guess->step->outcome.doubt.empty();
      if (doubt != reach_.snags.end())
        rule(Verdict::NotProved, isNamed ? doubtText(*guess->step) : doubt->text);
      return;
    }
    const auto hard =
        (needs & kNeedsSkill) != 0 ? firstNeeding(goal, needs, kNeedsSkill) : std::nullopt;
    if (!hard) return;
    const Link& link = *hard->action->link;
    const std::size_t world = *explorer_.sites()[hard->action->from].world;
    const Vec3 at{link.doors.front().centre(),
                  explorer_.mapOf(world).floors()[link.from.value_or(0)].height};
    const std::string text =
        fmt::format("{} needs a trick: {}, at {}", what, trickName(link.trick), pointText(at));
    add({Snag::Kind::Trick, text, blamed, world == 0 ? std::optional{at} : std::nullopt,
         "needs a trick"});
    if (reach_.ruling.verdict == Verdict::Finishable) reach_.ruling.reason = text;
  }

  const Sensor* firstExit() const {
    const std::vector<Sensor>& sensors = scope_.home().sensors;
    const auto exit = std::ranges::find_if(sensors, [&](const Sensor& sensor) {
      return sensor.kind == Kind::Portal && scope_.isExit(sensor.name);
    });
    return exit == sensors.end() ? nullptr : &*exit;
  }

  void judgeExit() {
    const SiteSets goal = planner_.completing({}, true);
    exitNeeds_ = planner_.needsFor(goal, 0);
    reach_.reachesExit = exitNeeds_.has_value() || !wholeDoubt_.empty();
    if (isPossible(exitNeeds_)) return noteNeeds("the exit", goal, *exitNeeds_, firstExit());
    if (const auto death =
            exitNeeds_ ? firstNeeding(goal, *exitNeeds_, kNeedsThirdLife) : std::nullopt) {
      const Sensor* killer = death->step->outcome.killer;
      return add(
          {Snag::Kind::Lethal,
           fmt::format("the harm of {} ends the game on every way to the exit, even at a sprint",
                       killer->title()),
           atHome(killer),
           {},
           "lethal"},
          Verdict::NotFinishable);
    }
    const Sensor* exit = firstExit();
    if (exit && std::ranges::find(reach_.unmet, exit) != reach_.unmet.end()) {
      const std::string why = reach_.hasStart ? excuseFor(reach_, exit->feet, budget_).text : "";
      return rule(
          Verdict::NotFinishable,
          "the exit is unreachable: " + (why.empty() ? "the player gets nowhere near it" : why));
    }
    std::string text = "no way from the spawn leads out of the world";
    if (waysOutOf(scope_.home().world()).empty())
      text = "the mission leads on, and the world has no portal to leave by";
    if (exit) text = "the exit can be reached from an arrival, and not from the spawn";
    if (reach_.hasStart && wholeDoubt_.empty())
      add({Snag::Kind::NoExit, text, exit, {}, "no exit"});
    rule(Verdict::NotFinishable, text);
  }

  void judgeArrivals() {
    for (std::size_t entry = 1; entry < scope_.entries.size(); ++entry) {
      const Fate fate = fateOf(explorer_, planner_, entry);
      if (fate == Fate::Fine || fate == Fate::WorldIsBroken) continue;
      const Entry& way = scope_.entries[entry];
      add({Snag::Kind::DeadArrival,
           fmt::format("a player who comes from {} arrives with the eye at {}, {}",
                       printable(way.from), pointText(*way.eye), describe(fate)),
           nullptr, way.eye, "dead arrival"},
          way.isOnward ? Verdict::NotFinishable : Verdict::Finishable);
    }
  }

  // An exit is none if it holds the player fast on the other side.
  void judgeWaysOn() {
    std::optional<std::string> dead;
    for (const Passageway& way : waysOutOf(scope_.home().world())) {
      const auto isIt = [&](const Sensor* sensor) { return sensor->item == way.item; };
      if (!scope_.isExit(way.to) || std::ranges::any_of(reach_.unmet, isIt) || budget_.isSpent())
        continue;
      const Fate fate = fateBeyond(scope_.home().world().assets(), way);
      if (fate == Fate::Fine || fate == Fate::WorldIsBroken) return;
      dead =
          fmt::format("the exit sets the player down in {} {}", printable(way.to), describe(fate));
    }
    if (dead) rule(Verdict::NotFinishable, *dead);
  }

  void judgeObjectives() {
    const std::vector<Objective>& all = scope_.stakes.objectives;
    if (all.empty() || !reach_.hasStart) return;
    const bool atExit = isPossible(exitNeeds_);
    const SiteSets whole = planner_.completing(all, atExit);
    const std::optional<Needs> needs = planner_.needsFor(whole, 0);
    if (isPossible(needs)) judgeArrivalsFor(whole);
    if (needs == Needs{0}) return;
    bool isEachPossible = true;
    for (const Objective& objective : all) {
      const SiteSets goal = planner_.completing({&objective, 1}, atExit);
      const std::optional<Needs> own = planner_.needsFor(goal, 0);
      isEachPossible = isEachPossible && isPossible(own);
      if (!isPossible(own)) {
        noteShortfall(objective, own.has_value());
      } else if (*own != exitNeeds_.value_or(0)) {
        noteNeeds("the objective " + printable(objective.name), goal, *own, firstTarget(objective));
      }
    }
    if (isPossible(needs) && !hasSnag(Snag::Kind::Trick))
      noteNeeds("completing every objective", whole, *needs, nullptr);
    if (isEachPossible && !isPossible(needs)) noteConflict(atExit);
  }

  void judgeArrivalsFor(const SiteSets& goal) {
    for (std::size_t entry = 1; entry < scope_.entries.size(); ++entry) {
      const Entry& way = scope_.entries[entry];
      if (!way.isOnward || isPossible(planner_.needsFor(goal, entry))) continue;
      if (fateOf(explorer_, planner_, entry) != Fate::Fine) continue;
      add({Snag::Kind::Objective,
           fmt::format("a player who comes from {}, at {}, cannot complete every objective",
                       printable(way.from), pointText(*way.eye)),
           nullptr, way.eye, "objectives missed"},
          Verdict::NotFinishable);
    }
  }

  void noteConflict(bool atExit) {
    const std::vector<Objective>& all = scope_.stakes.objectives;
    Snag snag{Snag::Kind::Conflict,
              "each objective can be completed, but not all of them in one game",
              nullptr,
              {},
              "excludes another"};
    for (std::size_t second = 1; second < all.size() && !snag.sensor; ++second) {
      for (std::size_t first = 0; first < second && !snag.sensor; ++first) {
        const std::array pair{all[first], all[second]};
        if (isPossible(planner_.needsFor(planner_.completing(pair, atExit), 0))) continue;
        snag.text = fmt::format(
            "the objectives {} and {} exclude each other: whoever completes one cannot complete "
            "the other",
            printable(pair[0].name), printable(pair[1].name));
        snag.sensor = firstTarget(pair[1]);
      }
    }
    add(std::move(snag), Verdict::NotFinishable);
  }

  std::vector<const Sensor*> targetsOf(const Objective& objective) const {
    std::vector<const Sensor*> targets;
    for (const Sensor& sensor : scope_.home().sensors) {
      bool advances = counts(objective, sensor.kind, sensor.name) && !sensor.isSpawned;
      if (sensor.script && objective.type != "kill" && objective.type != "collect") {
        forEachCommand(*sensor.script, [&](const Program&, const Instruction& each) {
          advances = advances || (each.verb == Verb::Objective && each.text == objective.name);
        });
      }
      if (advances) targets.push_back(&sensor);
    }
    return targets;
  }

  const Sensor* firstTarget(const Objective& objective) const {
    const std::vector<const Sensor*> targets = targetsOf(objective);
    const auto unmet = std::ranges::find_first_of(targets, reach_.unmet);
    if (unmet != targets.end()) return *unmet;
    return targets.empty() ? nullptr : targets.front();
  }

  void noteShortfall(const Objective& objective, bool isLethal) {
    const std::vector<const Sensor*> targets = targetsOf(objective);
    const auto met =
        static_cast<std::size_t>(std::ranges::count_if(targets, [&](const Sensor* target) {
          return std::ranges::find(reach_.unmet, target) == reach_.unmet.end();
        }));
    std::string why = "can be completed only where the exit can no longer be reached";
    if (isLethal) {
      why = "lies beyond harm that ends the game";
    } else if (objective.count <= 0) {
      why = "has a count of 0, which never completes";
    } else if (!planner_.needsFor(planner_.completing({&objective, 1}, false), 0)) {
      why = lackOf(objective, met, targets.size());
    }
    add({Snag::Kind::Objective,
         fmt::format("the objective {} {}", printable(objective.name), why),
         firstTarget(objective),
         {},
         fmt::format("{} of {}", met, objective.count)},
        Verdict::NotFinishable);
  }

  static std::string lackOf(const Objective& objective, std::size_t met, std::size_t all) {
    if (objective.type != "kill" && objective.type != "collect")
      return "is advanced only by scripts, and those that the player can set off do not complete "
             "it";
    std::string wanted = counted(objective.count, objective.type == "kill" ? "NPC" : "pickup");
    if (!objective.target.empty() && objective.target != "*")
      wanted += " of type " + printable(objective.target);
    std::string found = all == 0 ? "the world has none" : fmt::format("the world has only {}", all);
    if (met < all) found = fmt::format("the player can reach {} of the world's {}", met, all);
    if (std::cmp_greater_equal(met, objective.count)) found = "no one way passes so many";
    return fmt::format("needs {}, and {}", wanted, found);
  }

  Reach& reach_;
  const Scope& scope_;
  Explorer& explorer_;
  const Planner& planner_;
  Budget& budget_;
  std::optional<Needs> exitNeeds_;
  std::string wholeDoubt_;  // of what may change anything
};

}  // namespace

void addLongShotsIfNeeded(Explorer& explorer) {
  const Scope& scope = explorer.scope();
  const auto isQuarry = [](const Sensor& sensor) {
    return sensor.kind == Kind::Npc && sensor.hasPart;
  };
  if (std::ranges::none_of(scope.worlds, [&](const ScopedWorld& world) {
        return std::ranges::any_of(world.sensors, isQuarry);
      }))
    return;
  const Planner planner{explorer};
  if (planner.needsFor(planner.completing(scope.stakes.objectives, scope.needsExit()), 0) !=
      Needs{0})
    explorer.addLongShots();
}

void judge(Reach& reach, Explorer& explorer, const Planner& planner, Budget& budget) {
  if (!budget.isSpent()) Judge{reach, explorer, planner, budget}.run();
}

}  // namespace oz::nav
