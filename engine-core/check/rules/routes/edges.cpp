// Where the player leaves the world: off its edge, or through a portal.

#include <algorithm>

#include "check/notes.hpp"
#include "check/rules.hpp"
#include "check/rules/routes/route_rules.hpp"
#include "format/ozone/writer.hpp"
#include "nav/leaks.hpp"
#include "nav/miss.hpp"
#include "play/game/rules.hpp"

namespace oz::check {

constexpr Rules kEdgeRules{
    {"world-leak", kWarning, "An open edge",
     "The player can step off here with nothing below, and the game has no kill plane. A running "
     "jump with a crouch takes 3.89, so make the boundary 4 higher than any floor near it."},
    {"portal-arrival", kWarning, "An arrival in rock or over nothing",
     "A portal's arrival point is the eye, so the feet are 2 lower, and the game does not lift "
     "them out of a solid. Write the floor's height plus 2."},
};

namespace {

constexpr Vec3 kOneStretch{6, 6, 12};
constexpr float kRidgeHeight = 12;
constexpr float kRidgeThickness = 2;
constexpr float kRidgeOverFloors = 4.5F;  // more than any jump climbs
constexpr float kRidgeJumpRange = 20;
constexpr std::size_t kMostRidges = 300;
constexpr float kLeastLeakLength = 0.1F;

// On the outer side of the edge, and too high to jump onto from any floor nearby.
std::string ridgeLine(const nav::Reach& reach, const nav::Leak& leak) {
  const Vec3 out{leak.outward * kRidgeThickness, 0};
  Aabb box = merged(leak.edge, {leak.edge.min + out, leak.edge.max + out});
  box.min.z -= 1;
  box.max.z += kRidgeHeight;
  reach.map.floorTree().forEachTouching(
      grown(box, {kRidgeJumpRange, kRidgeJumpRange, 2 * kRidgeJumpRange}),
      [&](const KeyedBox& floor) {
        if (!reach.isReached(floor.key)) return;
        box.max.z = std::max(box.max.z, floor.box.max.z + kRidgeOverFloors);
      });
  const Vec3 centre = box.centre();
  const Vec3 size = box.size();
  return fmt::format("add box {} {} {} {} {} {} 0", formatRounded(centre.x),
                     formatRounded(centre.y), formatRounded(centre.z), formatRounded(size.x),
                     formatRounded(size.z), formatRounded(size.y));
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
  if (lacksTerrain(reach.map.course().solids())) addDoubt(finding, kLackingTerrain);
  finding.label = "open edge";
  finding.at = longest.edge.centre();
  for (const nav::Leak& leak : stretch) finding.shapes.push_back(leak.edge);
  if (stretch.size() > kMostRidges) return;
  Patch patch;
  for (const nav::Leak& leak : stretch) patch.push_back(appendLine(ridgeLine(reach, leak)));
  notes.fix("Add a ridge", std::move(patch));
}

// The world that a portal leads to, as it is saved. A missing one is another rule's to report.
const Solids* portalTarget(const Solids& solids, const std::string& name) {
  const Assets& assets = solids.world().assets();
  if (name == assets.place().name()) return &solids;
  const auto load = [&]() -> std::optional<Solids> {
    const std::optional<Path> file = play::portalTargetFile(solids.world(), name);
    if (!file || !assets.stamp(*file)) return std::nullopt;
    Result<World> world = loadWorld(*file, assets.place().root, assets.source());
    return world ? std::optional{Solids{std::move(*world)}} : std::nullopt;
  };
  const auto& target = assets.remember<std::optional<Solids>>("portal target " + name, load);
  return target ? &*target : nullptr;
}

void checkArrival(LineFindings& notes, const Portal& portal, const Solids& target) {
  constexpr std::size_t kArrivalPlace = 6;
  const play::Course course{target};
  const Profile& profile = course.profile();
  const Vec3 eye = play::arrivalEye(portal);
  const Vec3 feet = play::arrivalFeet(target, eye);
  const float stepTop = feet.z + profile.stepHeight;
  const std::optional<Solid> rock = target.blocker(play::bodyAt(profile, feet), stepTop);
  const bool stuck = rock && play::isStuck(course, play::playerAt(course, feet));
  if (!stuck && target.supportAt(feet, stepTop)) return;

  const std::string arrival =
      fmt::format("The player arrives in {} with the eye at {}, so the feet at {}",
                  excerpt(portal.world), nav::pointText(eye), measure(feet.z));
  Finding& finding = notes.warn(
      "portal-arrival",
      stuck ? fmt::format("{}: inside a solid whose top is at {}", arrival, measure(rock->top()))
            : arrival + ": over nothing, and falls for ever");
  if (lacksTerrain(target)) addDoubt(finding, kLackingTerrain);
  finding.label = stuck ? "arrives in rock" : "arrives over nothing";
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

void checkArrivals(const Solids& solids, std::vector<Finding>& findings) {
  solids.world().forEach<Portal>(Kind::Portal, [&](const Item& item, const Portal& portal) {
    LineFindings notes{solids.world(), item.id(), findings};
    if (const Solids* target = portalTarget(solids, portal.world))
      checkArrival(notes, portal, *target);
  });
}

}  // namespace oz::check
