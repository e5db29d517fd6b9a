#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "edit/kits/builder.hpp"
#include "edit/kits/ground.hpp"
#include "edit/sound/loops.hpp"
#include "edit/terrain/placed.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "world/scripting/handlers.hpp"
#include "world/terrain_parts.hpp"

namespace oz::edit {
namespace {

// The eye has left the trigger well before the body touches the way out.
constexpr double kClearOfExit = 2;
constexpr double kEyeOverFeet = 3;
constexpr double kLeastLoopSide = 2;

bool changesWorld(const ScriptFile* file) {
  return file && std::ranges::any_of(file->programs, [](const Program& program) {
           return std::ranges::count(program.instructions, Verb::ChangeWorld, &Instruction::verb) >
                  0;
         });
}

// Where the eye may be as the player leaves the world.
std::vector<Extents> exitsIn(const World& world, const Extents& region, double margin) {
  const DVec3 reach{margin, margin, kEyeOverFeet};
  std::vector<Extents> exits;
  for (const Kind kind : {Kind::Portal, Kind::Trigger}) {
    for (const ItemId id : world.ids(kind)) {
      const Item& item = *world.find(id);
      if (!item.bounds || isSoundLoop(item)) continue;
      const Extents box{exactBounds(item).min - reach, exactBounds(item).max + reach};
      if (sharedPart(box, region) && (kind == Kind::Portal || changesWorld(handlerOf(world, item))))
        exits.push_back(box);
    }
  }
  return exits;
}

double floorAreaOf(const Extents& box) {
  return box.size().x * box.size().y;
}

// The parts that lie to a side of the exit and still meet the source, the largest first.
std::vector<Extents> besideExit(const Extents& region, const Extents& exit, const Extents& source) {
  std::vector<Extents> kept;
  for (int axis = 0; axis < 2; ++axis) {
    std::array parts{region, region};
    parts[0].max[axis] = exit.min[axis];
    parts[1].min[axis] = exit.max[axis];
    std::ranges::copy_if(parts, std::back_inserter(kept), [&](const Extents& part) {
      return part.size()[axis] >= kLeastLoopSide && part.min[axis] <= source.max[axis] &&
             part.max[axis] >= source.min[axis];
    });
  }
  std::ranges::stable_sort(kept, std::greater{}, floorAreaOf);
  return kept;
}

// Round an exit, two boxes make an L.
std::vector<Extents> clearOfExits(const World& world, const Extents& whole, const Extents& source) {
  constexpr std::size_t kMostBoxes = 2;
  std::vector<Extents> regions{whole};
  for (const Extents& exit : exitsIn(world, whole, kClearOfExit)) {
    std::vector<Extents> parts;
    for (const Extents& region : regions) {
      std::vector<Extents> own =
          sharedPart(region, exit) ? besideExit(region, exit, source) : std::vector{region};
      own.resize(std::min(own.size(), kMostBoxes / regions.size()));
      parts.insert(parts.end(), own.begin(), own.end());
    }
    regions = std::move(parts);
  }
  return regions;
}

// The trigger's two corners. The first draws in towards the source until the ground hides it.
std::optional<std::pair<DVec3, DVec3>> cornersOf(const Extents& region, const Extents& source,
                                                 const CubeHider& hider) {
  constexpr int kDraws = 8;
  const DVec2 middle = glm::clamp(DVec2{source.centre()}, DVec2{region.min}, DVec2{region.max});
  const DVec2 half = DVec2{region.size()} / 2.0;
  for (int drawn = 0; drawn < 2 * kDraws - 1; ++drawn) {
    for (int alongX = std::max(0, drawn - kDraws + 1); alongX <= std::min(drawn, kDraws - 1);
         ++alongX) {
      for (const DVec2 side : {DVec2{-1, -1}, DVec2{1, -1}, DVec2{-1, 1}, DVec2{1, 1}}) {
        const DVec2 share = DVec2{alongX, drawn - alongX} / double{kDraws};
        const DVec2 corner = glm::mix(DVec2{region.centre()} + side * half, middle, share);
        if (const std::optional<double> z = hider(corner, source.min.z + 1))
          return std::pair{DVec3{corner, *z},
                           DVec3{DVec2{region.centre()} - side * half, region.max.z}};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

SoundSource fallSound(const Extents& box, int seed) {
  return {box, LoopSound::Fall, seed, {36, 18, 8}};
}

SoundSource riverSound(const Extents& box, int seed) {
  return {box, LoopSound::River, seed, {14, 4}};
}

CubeHider hiderInSolids(const World& world, const Group* own, const std::optional<Extents>& dug) {
  return [&world, own, dug](DVec2 place, double highest) -> std::optional<double> {
    constexpr double kInside = 0.6;
    constexpr double kProbe = 0.01;
    if (dug && sharedPart(*dug, {{place - 1.0, -kEndless}, {place + 1.0, kEndless}}))
      return std::nullopt;
    // What the lowest solids under the cube's corners have in common.
    Range shared{-kEndless, kEndless};
    for (const DVec2 side : {DVec2{-1, -1}, DVec2{1, -1}, DVec2{-1, 1}, DVec2{1, 1}}) {
      const DVec2 at = place + side * kInside;
      const Item* lowest = nullptr;
      for (const Item* solid :
           solidsIn(world, {{at - kProbe, -kEndless}, {at + kProbe, kEndless}})) {
        const bool isOwn = own && world.groupOf(solid->id()) == own;
        if (!isOwn && (!lowest || solid->bounds->min.z < lowest->bounds->min.z)) lowest = solid;
      }
      if (!lowest || lowest->kind() != Kind::Box) return std::nullopt;
      const bool isUnseen =
          lowest->as<Brush>()->surface.has(flag::kCollisionProxy | flag::kInvisible);
      if (isUnseen && !(isTerrainPart(world, lowest->id()) && terrain::drawnGroundAt(world, at)))
        return std::nullopt;
      shared = {std::max(shared.low, exactBounds(*lowest).min.z),
                std::min(shared.high, exactBounds(*lowest).max.z)};
    }
    const double z = std::min(shared.low + kInside, shared.high - kInside);
    return shared.length() > 2 * (kInside - 0.5) && z <= highest ? std::optional{z} : std::nullopt;
  };
}

std::vector<std::string> loopLines(const World& world, const SoundSource& source,
                                   const CubeHider& hider) {
  std::vector<std::string> lines;
  const WorldPlace& place = world.assets().place();
  // No script could hold the path.
  if (place.folder.empty() || place.name().find_first_of("\"{}\n") != std::string::npos)
    return lines;
  for (std::size_t ring = 0; ring < source.reaches.size(); ++ring) {
    const double reach = source.reaches[ring];
    const Extents whole{source.box.min - DVec3{reach, reach, kEndless}, source.box.max + reach};
    const LoopClip clip{source.sound, source.seed, static_cast<int>(ring) + 1};
    for (const Extents& region : clearOfExits(world, whole, source.box)) {
      if (const auto corners = cornersOf(region, source.box, hider)) {
        lines.push_back(fmt::format("trigger {}_{} {} {}", kUnnamedLoop, clip.name(),
                                    pointText(corners->first), pointText(corners->second)));
      }
    }
  }
  return lines;
}

bool addsWayOut(const Delta& delta) {
  return std::ranges::any_of(delta.added, [](const Delta::Placed& placed) {
    const std::optional<Statement>& statement = placed.line->statement;
    return statement && (statement->kind() == Kind::Portal ||
                         (statement->kind() == Kind::Trigger && !loopClipOf(*statement)));
  });
}

bool hasLoopOverExit(const World& world, const Group& group) {
  return std::ranges::any_of(world.ids(Kind::Trigger), [&](ItemId id) {
    const Item& item = *world.find(id);
    return item.bounds && isSoundLoop(item) && world.groupOf(id) == &group &&
           !exitsIn(world, exactBounds(item), kClearOfExit / 2).empty();
  });
}

}  // namespace oz::edit
