#pragma once

#include "edit/change.hpp"
#include "edit/terrain/output/output.hpp"

// Terrains as they lie in a world.
namespace oz::terrain {

using LandPtr = std::shared_ptr<const Land>;

struct Placed {
  ItemId heading = ItemId::None;  // none for one that is still to be written
  Site site;
  LandPtr land;

  Vec2 local(DVec2 place) const { return Vec2{place - DVec2{site.origin}}; }
  DVec3 onGround(Vec2 place) const {
    return site.origin + DVec3{DVec2{place}, drawnHeight(land->ground.heights, place)};
  }
  bool holds(DVec2 place) const;
  Extents bounds() const;
};

std::vector<const Group*> terrainsIn(const World& world);
Path sourceFile(const World& world, const Site& site);

// Fails where the source is missing or damaged.
Result<Placed> openTerrain(const World& world, const Group& group);
// Fails where building it again would replace what someone has changed by hand.
Result<void> checkUnedited(const World& world, const Placed& placed);
// Both of those.
Result<Placed> openForEditing(const World& world, const Group& group);
// The same, for the terrain that holds the first of these places that any holds.
Result<Placed> terrainAt(const World& world, std::span<const DVec2> places);
// Spares the next openTerrain the work of making the land that the world's source holds.
void rememberLand(const World& world, const Placed& placed);

// What a terrain's comment keeps of its lines. It does not change when they move together.
std::string sumOfLines(std::span<const Item* const> items, DVec3 origin);
// None for a file that is missing, or that we did not write.
std::optional<std::uint64_t> stampOfMesh(const World& world, const std::string& name);

// The ground as it is drawn, for what is to stand on it.
struct GroundSpot {
  double height = 0;
  bool isOpen = false;  // gentle, dry, and off the trails
  bool isCliff = false;
};
std::optional<GroundSpot> drawnGroundAt(const World& world, DVec2 place);
// The same as boxes, one for each cell in the region, from far below to the picture. A large region
// gets coarser cells.
std::vector<Extents> drawnGroundIn(const World& world, const Extents& region);
// Whether drawnGroundAt speaks for this item, which is then one of a terrain's unseen boxes.
bool isStandIn(const World& world, ItemId id);
// The nearest place on that ground where the player can stand.
std::optional<DVec3> standingPlaceAt(const World& world, DVec2 place);

}  // namespace oz::terrain
