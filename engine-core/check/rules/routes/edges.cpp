// Where the player leaves the world: off its edge, or through a portal.

#include <algorithm>
#include <set>

#include "check/line_findings.hpp"
#include "check/rules.hpp"
#include "check/rules/routes/route_rules.hpp"
#include "edit/kits/kit.hpp"
#include "edit/operations/surfaces.hpp"
#include "format/ozone/writer.hpp"
#include "nav/leaks.hpp"
#include "nav/miss.hpp"
#include "nav/verdict/judge.hpp"
#include "play/game/rules.hpp"

namespace oz::check {

const Rules kEdgeRules{
    {"world-leak", kWarning, "An open edge",
     "The player can step off here with nothing below, and the game has no kill plane. A running "
     "jump with a crouch takes 3.89, so make the boundary 4 higher than any floor near it."},
    {"portal-arrival", kError, "An arrival in rock, over nothing or shut in",
     "A portal's arrival point is the eye, and the game lifts nobody out of a solid: write the "
     "floor's height plus 2. From there, that world's exit must be within reach."},
};

namespace {

constexpr Vec3 kOneStretch{6, 6, 12};
constexpr float kLeastLeakLength = 0.1F;
constexpr std::size_t kMostRidges = 8;  // more are no tidy way to close a map
constexpr int kRidgeSeeds = 4;
constexpr float kRidgeThickness = 6;

// The ridge kit's rock where the game has it. Else the floor's own texture, which it does have.
edit::KitValues ridgeLook(const World& world, ItemId floor) {
  const std::string_view rock = edit::findKit("ridge")->findOption("texture")->fallback;
  const std::string own = edit::textureOf(*world.find(floor));
  if (own.empty() || world.assets().resolve(rock, PathUse::Surface)) return {};
  return {{"texture", own}};
}

edit::AddKit ridgeKit(Vec2 from, Vec2 to, float level, edit::KitValues values) {
  const auto clean = [&](Vec2 point) {
    return DVec3{roundedTo(point.x, 2), roundedTo(point.y, 2), roundedTo(level, 2)};
  };
  return {std::make_shared<const edit::Kit>(
      edit::Kit{"ridge", clean(from), clean(to), std::move(values)})};
}

// Edges in one line, with no room for a player between them, become one.
std::vector<nav::Leak> straightRuns(std::span<const nav::Leak> leaks, float bodyWidth) {
  std::vector<nav::Leak> runs;
  for (const nav::Leak& leak : leaks) {
    nav::Leak run = leak;
    const Vec3 margin{(1.0F - glm::abs(leak.outward)) * bodyWidth + kLengthTolerance,
                      kOneStretch.z};
    std::erase_if(runs, [&](const nav::Leak& earlier) {
      const bool joins =
          earlier.outward == leak.outward && touches(grown(leak.edge, margin), earlier.edge);
      if (joins) run.edge = merged(run.edge, earlier.edge);
      return joins;
    });
    runs.push_back(run);
  }
  return runs;
}

// A ridge stands on the left of its line. Round a corner of the floor, the earlier one fills it.
Fix ridgesAlong(std::span<const nav::Leak> runs, edit::KitValues values, float thickness) {
  const auto endsOf = [](const nav::Leak& run) {
    const bool rises = run.outward.y > run.outward.x;
    return std::pair{Vec2{rises ? run.edge.min : run.edge.max},
                     Vec2{rises ? run.edge.max : run.edge.min}};
  };
  values.insert({{"outline", "line"}, {"thickness", formatNumber(thickness)}});
  Fix fix{.isFallback = true};
  for (const nav::Leak& run : runs) {
    const std::pair<Vec2, Vec2> ends = endsOf(run);
    const Vec2 ahead{run.outward.y, -run.outward.x};
    const bool turnsOut = std::ranges::any_of(runs, [&](const nav::Leak& next) {
      return next.outward == ahead &&
             glm::distance(endsOf(next).first, ends.second) < kLeastLeakLength;
    });
    fix.repair.steps.emplace_back(ridgeKit(
        ends.first, ends.second + ahead * (turnsOut ? thickness : 0), run.edge.max.z, values));
  }
  return fix;
}

void offerRidges(LineFindings& notes, std::span<const nav::Leak> stretch,
                 const nav::Leak& longest) {
  constexpr float kThinRidge = 2;
  constexpr std::size_t kSidesOfAFloor = 4;
  std::vector<ItemId> floors;
  std::set<std::pair<float, float>> sides;
  Aabb all = longest.edge;
  for (const nav::Leak& leak : stretch) {
    floors.push_back(leak.floor);
    sides.emplace(leak.outward.x, leak.outward.y);
    all = merged(all, leak.edge);
  }
  std::sort(floors.begin(), floors.end());
  const auto offer = [&](std::string description, Fix fix) {
    fix.description = std::move(description);
    notes.offer(std::move(fix), floors);
  };
  edit::KitValues look = ridgeLook(notes.world(), longest.floor);
  // On top of a wall, the usual height would hide the sky.
  const Item* start = notes.world().playerStart();
  if (start && longest.edge.min.z > anchorOf(*start).z + notes.profile().bodyHeight)
    look.emplace("height", "7");
  const bool isFew = stretch.size() <= kMostRidges * kMostRidges;
  const auto runs =
      isFew ? straightRuns(stretch, notes.profile().bodyWidth) : std::vector<nav::Leak>{};
  const bool followsEdge = isFew && runs.size() <= kMostRidges;
  // With one point, the kit goes round the whole world.
  const bool isRing = sides.size() == kSidesOfAFloor;
  const auto round = [&](edit::KitValues values) {
    return Fix{.repair = {{ridgeKit(Vec2{all.min}, Vec2{isRing ? all.max : all.min},
                                    longest.edge.min.z, std::move(values))}},
               .isFallback = true};
  };
  const bool isOuterEdge =
      glm::dot(longest.outward, Vec2{longest.edge.centre() - all.centre()}) > 0;
  const bool goesRound = !followsEdge || (isRing && isOuterEdge);
  // Crags are random, and two may happen to flicker or to bury something.
  for (int seed = 1; goesRound && seed <= kRidgeSeeds; ++seed) {
    look["seed"] = std::to_string(seed);
    const std::string suffix = seed == 1 ? "" : fmt::format(", with seed {}", seed);
    offer("Put a ridge round the floor" + suffix, round(look));
  }
  look.erase("seed");
  if (followsEdge) offer("Put a ridge along the edge", ridgesAlong(runs, look, kRidgeThickness));
  look.insert({{"rough", "0"}, {"peaks", "0"}});
  if (goesRound) offer("Put a plain ridge round the floor", round(look));
  if (followsEdge) offer("Put a plain ridge along the edge", ridgesAlong(runs, look, kThinRidge));
  const edit::KitValues unseenLook{{"style", "unseen"}};
  Fix unseen = followsEdge ? ridgesAlong(runs, unseenLook, kThinRidge) : round(unseenLook);
  unseen.isFallback = false;
  offer("Close it with unseen walls", std::move(unseen));
}

void noteLeak(const nav::Reach& reach, const std::vector<nav::Leak>& stretch,
              std::vector<Finding>& findings) {
  const auto shorter = [](const nav::Leak& a, const nav::Leak& b) {
    return a.length() < b.length();
  };
  const nav::Leak& longest = *std::max_element(stretch.begin(), stretch.end(), shorter);
  float length = 0;
  for (const nav::Leak& leak : stretch) length += leak.length();
  LineFindings notes{reach.map.course().world(), longest.floor, findings};
  Finding& finding =
      notes.add("world-leak", warningIf(length >= kLeastLeakLength),
                fmt::format("The player can leave the world at {} and fall for ever: {} of edge is "
                            "open. A wall holds if it is 4 above every floor beside it",
                            nav::pointText(longest.edge.centre()), formatRounded(length, 1)));
  doubtWithoutTerrain(finding, reach.map.course().solids());
  finding.label = "open edge";
  finding.at = longest.edge.centre();
  for (const nav::Leak& leak : stretch) finding.shapes.push_back(leak.edge);
  offerRidges(notes, stretch, longest);
}

void noteArrival(LineFindings& notes, const nav::Passageway& way, nav::Fate fate,
                 const Solids& target) {
  constexpr std::size_t kArrivalPlace = 6;
  const play::Course course{target};
  const Profile& profile = course.profile();
  const Vec3 feet =
      way.entry.eye ? play::arrivalFeet(target, *way.entry.eye) : play::spawnOf(target).feet;
  const bool stuck = fate == nav::Fate::InRock;
  const std::optional<Solid> rock =
      target.blocker(play::bodyAt(profile, feet), feet.z + profile.stepHeight);
  const std::string where = way.entry.eye
                                ? fmt::format("with the eye at {}, so the feet at {}",
                                              nav::pointText(*way.entry.eye), measure(feet.z))
                                : "at its spawn";
  Finding& finding = notes.add(
      "portal-arrival", fate == nav::Fate::WorldIsBroken ? Severity::Warning : Severity::Error,
      fmt::format("The player arrives in {} {}: {}{}", excerpt(way.to), where, nav::describe(fate),
                  stuck && rock ? " whose top is at " + measure(rock->top()) : ""));
  finding.label = stuck ? "arrives in rock" : "dead arrival";
  if (!way.isPortal || fate == nav::Fate::WorldIsBroken) return;
  const auto offer = [&](std::string description, Vec3 place) {
    if (!target.supportAt(place, place.z + profile.stepHeight)) return;
    const DVec3 written{roundedTo(place.x, 2), roundedTo(place.y, 2),
                        roundedTo(place.z + profile.eyeHeight, 2)};
    notes.fix(std::move(description), withPoint(notes.text(), kArrivalPlace, written));
  };
  if (stuck)
    offer("Arrive at the nearest clear place",
          play::freed(course, play::playerAt(course, feet)).feet());
  offer("Arrive at that world's spawn", play::spawnOf(target).feet);
}

}  // namespace

void checkLeaks(const nav::Reach& reach, nav::Budget& budget, std::vector<Finding>& findings) {
  const std::vector<nav::Leak> leaks = nav::findLeaks(reach, budget);
  std::vector<Aabb> edges;
  edges.reserve(leaks.size());
  for (const nav::Leak& leak : leaks) edges.push_back(leak.edge);
  for (const std::vector<std::size_t>& group : nav::clusters(edges, kOneStretch)) {
    std::vector<nav::Leak> stretch;
    stretch.reserve(group.size());
    for (const std::size_t place : group) stretch.push_back(leaks[place]);
    noteLeak(reach, stretch, findings);
  }
}

void checkArrivals(const nav::Reach& reach, std::vector<Finding>& findings) {
  const Solids& solids = reach.map.course().solids();
  const Assets& assets = solids.world().assets();
  for (const nav::Passageway& way : nav::waysOutOf(solids.world())) {
    nav::Fate fate = nav::Fate::Fine;
    if (way.to != assets.place().name()) {
      fate = nav::fateBeyond(assets, way);
    } else if (way.entry.eye) {
      // Where it leads from there is among this world's own routes.
      const nav::Landing landing =
          nav::landingAt(reach.map, play::arrivalFeet(solids, *way.entry.eye));
      if (landing.kind == nav::Landing::Kind::Rock) fate = nav::Fate::InRock;
      if (landing.kind == nav::Landing::Kind::Void && !nav::lacksTerrain(solids))
        fate = nav::Fate::OverNothing;
    }
    const bool isMeant =
        fate == nav::Fate::Fine || (fate == nav::Fate::WorldIsBroken && !way.entry.isOnward);
    const Solids* target = isMeant ? nullptr : nav::neighbourNamed(solids, way.to);
    LineFindings notes{solids.world(), way.item, findings};
    if (target) noteArrival(notes, way, fate, *target);
  }
}

}  // namespace oz::check
