#include "scene/view_overlays.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/surfaces.hpp"
#include "scene/legend.hpp"
#include "world/distant.hpp"

namespace oz::render {
namespace {

constexpr float kSolidFill = 0.2F;
constexpr float kSurpriseFill = 0.3F;

bool collidesAsDrawn(const Item& item) {
  const auto* brush = item.as<Brush>();
  return brush != nullptr && brush->shape == Kind::Box && std::fmod(brush->yaw, 90.0F) == 0 &&
         std::ranges::any_of(kFaces, [&](Face face) { return isDrawn(*brush, face); });
}

void addSolid(Overlay& overlay, const World& world, const Solid& solid) {
  const Item& item = *world.find(solid.item);
  if (collidesAsDrawn(item)) {
    overlay.boxes.push_back({solid.box, faded(colour::kSolid, kSolidFill), colour::kSolid, 1.25F});
    return;
  }
  // A trigger's cube is small, and often buried.
  const bool phantom = item.as<Trigger>() != nullptr || item.as<Door>() != nullptr;
  overlay.boxes.push_back({solid.box, faded(colour::kSurprise, kSurpriseFill), colour::kSurprise,
                           1.5F, phantom ? Depth::SeeThrough : Depth::Tested});
  if (phantom) {
    const std::string label = item.as<Door>() != nullptr ? "Door's cube" : "Trigger's cube";
    overlay.icons.push_back(
        {solid.box.centre(), styleOf(Kind::Box).icon, label, colour::kSurprise, Depth::SeeThrough});
  }
}

void addUnsolid(Overlay& overlay, const Item& item, const Brush& brush) {
  const std::optional<CollisionShape> shape = collisionShape(item);
  if (shape && shape->role == ShapeRole::Add) return;
  const bool cuts = shape && shape->role != ShapeRole::Quantum;
  overlay.boxes.push_back({shape ? shape->box : drawnBounds(brush), faded(colour::kCut, 0.14F),
                           colour::kCut, 1.5F, cuts ? Depth::SeeThrough : Depth::Tested});
  if (!shape) return;
  const std::string label{cuts ? opName(brush.op) : "Solid only out of view"};
  overlay.icons.push_back(
      {shape->box.centre(), styleOf(item).icon, label, colour::kCut, Depth::SeeThrough});
}

// The relief that the player feels, as a net, and the unseen floor on top of the terrain's box.
void addFeltGround(Overlay& overlay, const Terrain& terrain) {
  constexpr int kCells = 48;
  const auto point = [&](int column, int row) {
    // Just inside, because the far edges already belong to the level ground beyond.
    const Vec2 part = Vec2{column, row} * (0.9999F / kCells);
    const Vec2 place = Vec2{terrain.origin} + Vec2{terrain.extent} * part;
    return Vec3{place, terrain.heightAt(place)};
  };
  for (int line = 0; line <= kCells; ++line) {
    for (int step = 0; step < kCells; ++step) {
      overlay.lines.push_back(
          {point(line, step), point(line, step + 1), colour::kUnseen, 1, Depth::SeeThrough});
      overlay.lines.push_back(
          {point(step, line), point(step + 1, line), colour::kUnseen, 1, Depth::SeeThrough});
    }
  }
  if (!terrain.hasLid) return;
  Aabb lid = terrain.box;
  lid.min.z = lid.max.z;
  overlay.boxes.push_back({lid, faded(colour::kUnseen, 0.12F), colour::kUnseen});
}

// A floor on a heightmap follows the ground, which is not level.
void addFloor(Overlay& overlay, const nav::Floor& floor, nav::Status status,
              const std::optional<Terrain>& terrain) {
  constexpr float kFloorOpacity = 0.62F;
  const LegendEntry& entry = legendOf(ViewMode::Reach)[static_cast<std::size_t>(status)];
  const Colour colour = faded(entry.colour, kFloorOpacity);
  if (!floor.onRelief || !terrain) {
    overlay.boxes.push_back({floor.box(), colour, Colour{0}});
    return;
  }
  const auto corner = [&](float x, float y) { return Vec3{x, y, terrain->heightAt({x, y})}; };
  const Vec3 low = corner(floor.area.min.x, floor.area.min.y);
  const Vec3 high = corner(floor.area.max.x, floor.area.max.y);
  overlay.triangles.push_back({low, corner(high.x, low.y), high, colour});
  overlay.triangles.push_back({low, high, corner(low.x, high.y), colour});
}

}  // namespace

Overlay reachOverlay(const nav::Reach& reach) {
  constexpr char32_t kBanIcon = 0xF05E;
  const Solids& solids = reach.map.course().solids();
  Overlay overlay;
  reach.forEachGround([&](const nav::Floor& floor, nav::Status status) {
    addFloor(overlay, floor, status, solids.terrain());
  });
  for (const nav::Sensor* sensor : reach.unmet) {
    const Item* item = solids.world().find(sensor->item);
    if (!reach.complete || item == nullptr || !item->bounds) continue;
    const Vec3 above{Vec2{item->bounds->centre()}, item->bounds->max.z + 0.5F};
    overlay.icons.push_back(
        {above, kBanIcon, "Out of reach", colour::kUnreached, Depth::SeeThrough});
  }
  return overlay;
}

Overlay solidsOverlay(const Solids& solids) {
  const World& world = solids.world();
  Overlay overlay;
  for (const Solid& solid : solids.all()) addSolid(overlay, world, solid);
  for (const ItemId id : world.ids()) {
    const Item& item = *world.find(id);
    const auto* brush = item.as<Brush>();
    if (brush != nullptr && !isDistantScenery(item)) addUnsolid(overlay, item, *brush);
  }
  if (solids.terrain()) addFeltGround(overlay, *solids.terrain());
  return overlay;
}

}  // namespace oz::render
