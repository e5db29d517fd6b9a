#include "check/rules/space/headroom.hpp"

#include <map>
#include <numeric>

#include "base/text.hpp"
#include "check/rules.hpp"
#include "world/reshape.hpp"

namespace oz::check {

const Rules kHeadroomRules{
    {"headroom-trap", kWarning, "The player can stand but not jump",
     "The gap over a floor is from 2.8 to under 5.05, or what the zone's gravity and jump need. It "
     "is measured exactly, on the solids after cuts, and one finding covers a connected place. It "
     "is an info where no player fits under, and over a thin column. Water and ladder zones, where "
     "nobody jumps, are "
     "passed over. Raise the ceiling."},
    {"gap-too-low", kInfo, "A gap looks passable and is not",
     "The body is 2.8 tall even when crouched, so a gap from 1.8 to 2.8 is a wall that looks like "
     "a way through. Raise it or close it."},
};

namespace {

// Under a gap lower than this, nobody expects to walk.
constexpr float kLowestInvitingGap = 1.8F;
// With next to no gravity only a ceiling ends a jump, so none is a trap.
constexpr float kHighestJump = 200;
// Each low space may become a finding, so it is charged for its memory.
constexpr std::size_t kSpaceWork = 500;

float neededIn(const Profile& profile, const ZonePhysics& physics) {
  const float needed = jumpHeadroom(profile, physics);
  return physics.gravity > 0 && needed < kHighestJump ? needed : profile.bodyHeight;
}

// Nobody jumps in water or on a ladder, whatever is overhead.
float neededIn(const Profile& profile, const Zone& zone) {
  const bool canJump = zone.type != ZoneType::Water && zone.type != ZoneType::Ladder;
  return canJump ? neededIn(profile, zone.physics) : profile.bodyHeight;
}

class CeilingSurvey {
 public:
  CeilingSurvey(LineFindings& notes, Probe& probe, JumpReach reach)
      : notes_{notes}, probe_{probe}, profile_{notes.profile()}, reach_{reach} {}

  std::vector<LowSpace> run() && {
    for (const Aabb& piece : probe_.piecesOf(notes_.item())) survey(piece);
    if (tooLow_) noteTooLow();
    return std::move(spaces_);
  }

 private:
  // Highest first. The terrain counts with its height under the ceiling's middle.
  std::vector<Solid> floorsUnder(const Aabb& ceiling) {
    const float underside = ceiling.min.z;
    const Rect area = footprint(ceiling);
    std::vector<Solid> floors = probe_.solids(
        area.between(underside - reach_.most, underside),
        [&](const Solid& solid) { return solid.box.min.z < underside - kLengthTolerance; });
    if (const auto& terrain = probe_.terrain()) {
      const float ground = terrain->heightAt(Vec2{ceiling.centre()});
      floors.push_back({area.between(ground, ground), terrain->item});
      if (terrain->hasLid && terrain->box.max.z < underside) {
        floors.push_back({terrain->box, terrain->item});
      }
      std::stable_sort(floors.begin(), floors.end(),
                       [](const Solid& a, const Solid& b) { return a.top() > b.top(); });
    }
    return floors;
  }

  void survey(const Aabb& ceiling) {
    const float underside = ceiling.min.z;
    const std::vector<Solid> floors = floorsUnder(ceiling);
    if (floors.empty() || underside - floors.back().top() < kLowestInvitingGap) return;
    std::vector<Rect> covers(floors.size());
    std::transform(floors.begin(), floors.end(), covers.begin(),
                   [](const Solid& floor) { return footprint(floor.box); });

    const std::size_t first = spaces_.size();
    std::vector<float> lowTops;
    for (const RectPart& part : partition(footprint(ceiling), covers, probe_)) {
      if (!part.cover) continue;
      const Solid& floor = floors[*part.cover];
      const float gap = underside - floor.top();
      const Aabb box = part.rect.between(floor.top(), underside);
      if (gap >= profile_.bodyHeight - kLengthTolerance) {
        addByZone(box, floor.item);
      } else if (gap > kLengthTolerance) {
        lowTops.push_back(floor.top());
        considerTooLow(box);
      }
    }
    if (spaces_.size() == first) return;
    const auto fresh = std::span{spaces_}.subspan(first);
    const CeilingRaise raise{makerOf(ceiling), underside, freeHeight(fresh, lowTops)};
    for (LowSpace& space : fresh) space.raise = raise;
  }

  // The smallest zone that touches the body decides.
  void addByZone(const Aabb& box, ItemId floor) {
    const float half = profile_.bodyWidth / 2;
    const Rect area = footprint(box);
    std::vector<const Item*> zones;
    if (reach_.varies) {
      const Aabb bodies = area.grown(half).between(box.min.z, box.min.z + profile_.bodyHeight);
      zones = probe_.items<Zone>(bodies, [](const Item&) { return true; });
    }
    const auto volume = [](const Item* zone) { return zone->as<Zone>()->box.volume(); };
    std::stable_sort(zones.begin(), zones.end(),
                     [&](const Item* a, const Item* b) { return volume(a) < volume(b); });
    std::vector<Rect> covers(zones.size());
    std::transform(zones.begin(), zones.end(), covers.begin(),
                   [&](const Item* zone) { return footprint(zone->as<Zone>()->box).grown(half); });

    for (const RectPart& part : partition(area, covers, probe_)) {
      const float needed = part.cover ? neededIn(profile_, *zones[*part.cover]->as<Zone>())
                                      : neededIn(profile_, profile_.physics);
      if (box.size().z >= needed - kLengthTolerance || !probe_.spend(kSpaceWork)) continue;
      const Aabb space = part.rect.between(box.min.z, box.max.z);
      spaces_.push_back({space, notes_.item().id(), floor, needed, fitsCentre(space)});
    }
  }

  bool fitsCentre(const Aabb& space) {
    const float half = profile_.bodyWidth / 2;
    const Rect area = footprint(space);
    const Aabb bodies =
        area.grown(half).between(space.min.z + profile_.stepHeight + kLengthTolerance,
                                 space.min.z + profile_.bodyHeight - 2 * kLengthTolerance);
    std::vector<Rect> blocked;
    for (const Solid& wall : probe_.solids(bodies))
      blocked.push_back(footprint(wall.box).grown(half));
    const std::vector<RectPart> parts = partition(area, blocked, probe_);
    return std::any_of(parts.begin(), parts.end(),
                       [](const RectPart& part) { return !part.cover; });
  }

  // High enough for the traps, and for the low tops that raising the ceiling would make traps of.
  double freeHeight(std::span<const LowSpace> spaces, std::vector<float>& lowTops) const {
    float height = spaces.front().box.max.z;
    float needed = 0;
    for (const LowSpace& space : spaces) {
      height = std::max(height, space.box.min.z + space.needed);
      needed = std::max(needed, space.needed);
    }
    std::sort(lowTops.begin(), lowTops.end());
    for (const float top : lowTops) {
      if (height - top >= profile_.bodyHeight - kLengthTolerance)
        height = std::max(height, top + needed);
    }
    constexpr double kRoundUp = 0.004;
    return roundedTo(height + kRoundUp, 2);
  }

  // The brush whose face the underside is.
  ItemId makerOf(const Aabb& ceiling) {
    const Brush* brush = notes_.item().as<Brush>();
    if (!brush) return ItemId::None;
    if (sameLength(collisionBox(*brush).min.z, ceiling.min.z)) return notes_.item().id();
    const auto cutters = probe_.items<Brush>(
        grown(footprint(ceiling).between(ceiling.min.z, ceiling.min.z), Vec3{kLengthTolerance}),
        [&](const Item& other) {
          const Brush& cutter = *other.as<Brush>();
          return cutter.cuts() && (cutter.shape == Kind::Box || cutter.shape == Kind::Cyl) &&
                 sameLength(collisionBox(cutter).max.z, ceiling.min.z);
        });
    return cutters.empty() ? ItemId::None : cutters.front()->id();
  }

  void considerTooLow(const Aabb& box) {
    const Vec3 size = box.size();
    if (size.z < kLowestInvitingGap || std::min(size.x, size.y) <= profile_.bodyWidth) return;
    if (!tooLow_ || footprint(box).area() > footprint(*tooLow_).area()) tooLow_ = box;
  }

  void noteTooLow() {
    const std::string gap = measure(tooLow_->size().z);
    Finding& finding =
        notes_.info("gap-too-low", fmt::format("The gap under this brush is {}. The player is {} "
                                               "tall, crouched or not, and cannot get in",
                                               gap, measure(profile_.bodyHeight)));
    finding.label = "gap " + gap;
    finding.at = tooLow_->centre();
    finding.shapes = {*tooLow_};
    finding.cause = "gap";
  }

  LineFindings& notes_;
  Probe& probe_;
  const Profile& profile_;
  JumpReach reach_;
  std::vector<LowSpace> spaces_;
  std::optional<Aabb> tooLow_;
};

// The spaces of one place: they share an edge, and their floors are within a step of each other.
std::vector<std::vector<const LowSpace*>> connectedPlaces(std::span<const LowSpace* const> spaces,
                                                          const Profile& profile) {
  std::vector<KeyedBox> floors;
  for (std::uint32_t at = 0; at < spaces.size(); ++at) {
    const Aabb& box = spaces[at]->box;
    floors.push_back({at, footprint(box).between(box.min.z, box.min.z)});
  }
  const BoxTree tree{floors};
  const Vec3 margin{kLengthTolerance, kLengthTolerance, profile.stepHeight + kLengthTolerance};
  std::vector<bool> taken(spaces.size());
  std::vector<std::vector<const LowSpace*>> places;
  for (std::uint32_t seed = 0; seed < spaces.size(); ++seed) {
    if (taken[seed]) continue;
    taken[seed] = true;
    std::vector<std::uint32_t> members{seed};
    for (std::size_t next = 0; next < members.size(); ++next) {
      const Aabb floor = floors[members[next]].box;
      tree.forEachTouching(grown(floor, margin), [&](const KeyedBox& other) {
        const Vec2 shared = common(footprint(floor), footprint(other.box)).size();
        if (taken[other.key] || std::max(shared.x, shared.y) <= kLengthTolerance) return;
        taken[other.key] = true;
        members.push_back(other.key);
      });
    }
    std::sort(members.begin(), members.end());
    std::vector<const LowSpace*>& place = places.emplace_back();
    for (const std::uint32_t member : members) place.push_back(spaces[member]);
  }
  return places;
}

// One way to raise a ceiling. A box that stays this thick keeps its top, and so its place in the
// wall.
struct RaiseStyle {
  std::string_view verb;
  double leastThickness = 0;
  double extra = 0;  // takes the new top out of its neighbours' planes, and of a step's range
};
constexpr std::array kRaiseStyles{RaiseStyle{"Raise", 1}, RaiseStyle{"Thin", 0.2},
                                  RaiseStyle{"Lift", INFINITY}, RaiseStyle{"Raise", 1, 0.25}};

edit::RepairStep raiseStep(const Item& item, const CeilingRaise& raise, const RaiseStyle& style) {
  const Brush& brush = *item.as<Brush>();
  const double height = raise.height + style.extra;
  std::optional<Extents> extents = extentsOf(item);
  if (extents && brush.cuts()) {
    extents->max.z = height;
  } else if (extents && brush.shape == Kind::Box &&
             extents->max.z - height >= style.leastThickness) {
    extents->min.z = height;
  } else {
    return edit::Move{item.line, {0, 0, roundedTo(height - raise.underside, 3)}};
  }
  return edit::Resize{item.line, *extents};
}

std::vector<Fix> raiseFixes(std::span<const LowSpace* const> place, const World& world) {
  std::map<ItemId, CeilingRaise> raises;
  std::vector<ItemId> measured;
  for (const LowSpace* space : place) {
    if (space->raise.item == ItemId::None && space->enterable) return {};
    if (space->raise.item == ItemId::None) continue;
    CeilingRaise& highest = raises.try_emplace(space->raise.item, space->raise).first->second;
    if (space->raise.height > highest.height) highest = space->raise;
    measured.insert(measured.end(), {space->floor, space->ceiling});
  }
  std::sort(measured.begin(), measured.end());
  std::vector<Fix> fixes;
  std::vector<std::size_t> resizings;  // two styles that resize as many do the same
  for (const RaiseStyle& style : kRaiseStyles) {
    Fix fix{.isFallback = !fixes.empty()};
    std::size_t resized = 0;
    for (const auto& [id, raise] : raises) {
      fix.repair.steps.push_back(raiseStep(*world.find(id), raise, style));
      resized += std::holds_alternative<edit::Resize>(fix.repair.steps.back()) ? 1 : 0;
    }
    if (style.extra == 0 && std::ranges::count(resizings, resized) > 0) continue;
    resizings.push_back(resized);
    fix.description = raises.size() == 1
                          ? fmt::format("{} the ceiling to z {}", style.verb,
                                        measure(raises.begin()->second.height + style.extra))
                          : fmt::format("{} the {} of this place{}", style.verb,
                                        counted(raises.size(), "ceiling"),
                                        style.extra == 0 ? "" : ", with room to spare");
    addMeasuredFrom(fix, world, measured);
    fixes.push_back(std::move(fix));
  }
  return fixes;
}

Finding placeFinding(std::span<const LowSpace* const> place, const World& world) {
  const auto weight = [](const LowSpace* space) {
    return std::pair{space->enterable, footprint(space->box).area()};
  };
  const LowSpace& main = **std::max_element(
      place.begin(), place.end(),
      [&](const LowSpace* a, const LowSpace* b) { return weight(a) < weight(b); });
  const std::string gap = measure(main.box.size().z);
  const bool isOnColumns = std::ranges::all_of(place, [&](const LowSpace* space) {
    constexpr float kWidestColumn = 2;
    const Item* floor = world.find(space->floor);
    const Vec3 size = floor && floor->bounds ? floor->bounds->size() : Vec3{INFINITY};
    const float width = std::max(size.x, size.y);
    return width <= kWidestColumn && size.z > width;
  });
  Finding finding{.rule = "headroom-trap",
                  .severity = warningIf(main.enterable && !isOnColumns),
                  .place = {main.ceiling},
                  .label = "gap " + gap,
                  .at = Vec3{Vec2{main.box.centre()}, main.box.min.z},
                  .cause = gap,
                  .other = main.floor};
  for (const LowSpace* space : place) finding.shapes.push_back(space->box);
  finding.message = fmt::format(
      "The gap under this ceiling is {} and a jump needs {}{}", gap, measure(main.needed),
      main.enterable ? ": the player can stand here, but a jump hits the ceiling"
                     : ", but the place is too narrow for the player to get under");
  if (main.enterable) finding.fixes = raiseFixes(place, world);
  return finding;
}

}  // namespace

JumpReach jumpReachOf(const World& world) {
  const float usual = neededIn(world.profile(), world.profile().physics);
  JumpReach reach{usual, false};
  world.forEach<Zone>(Kind::Zone, [&](const Item&, const Zone& zone) {
    const float needed = neededIn(world.profile(), zone);
    reach.most = std::max(reach.most, needed);
    reach.varies = reach.varies || needed != usual;
  });
  return reach;
}

std::vector<LowSpace> lowSpacesUnder(LineFindings& notes, Probe& probe, JumpReach reach) {
  return CeilingSurvey{notes, probe, reach}.run();
}

std::vector<Finding> headroomFindings(std::span<const LowSpace* const> spaces, const World& world) {
  std::vector<Finding> findings;
  for (const auto& place : connectedPlaces(spaces, world.profile()))
    findings.push_back(placeFinding(place, world));
  return findings;
}

}  // namespace oz::check
