#pragma once

#include <optional>
#include <vector>

#include "world/world.hpp"

namespace oz::edit {

// The world as a kit that is being built sees it: in the kit's own frame, and without its lines.
class Surroundings {
 public:
  // `own` is null for a new kit.
  Surroundings(const World& world, const Motion& pose, const Group* own);

  const Profile& profile() const { return world_.profile(); }
  const Assets& assets() const { return world_.assets(); }
  bool hasHeightmap() const { return world_.heightmap() != nullptr; }
  bool isMirrored() const { return pose_.mirrors; }
  DVec3 inWorld(DVec3 point) const { return pose_.point(point); }
  std::optional<Extents> bounds() const;

  // The boxes round the solid brushes that reach into the region.
  std::vector<Extents> solidsIn(const Extents& region) const;
  // The same without a terrain's cliffs, on which nobody stands.
  std::vector<Extents> floorsIn(const Extents& region) const;
  // The boxes that a hole here would be cut from, whole.
  std::vector<Extents> groundFor(const Extents& hole) const;
  // Whether a solid is drawn just under the point. A cylinder collides as a box, but its corners
  // show nothing to stand a tree on.
  bool showsFloorAt(DVec3 point) const;
  // A terrain's ground, as it is drawn.
  struct Terrain {
    double height = 0;
    bool isOpen = false;  // gentle, dry, and off the trails
  };
  std::optional<Terrain> terrainAt(DVec2 point) const;
  // The point on the floor or the terrain that it lies near, as that is drawn.
  DVec3 onGround(DVec3 point) const;
  // The feet of a player who stands there. None without a floor, or without room.
  std::optional<DVec3> standingAt(DVec3 point) const;
  // Whether a solid that is no terrain reaches into the region.
  bool hasBuildingIn(const Extents& region) const;
  // Whether an entity or water takes room there.
  bool isTaken(const Extents& region) const;
  // The top of another water's basin, for a point that lies in it.
  std::optional<double> bankOver(DVec3 point) const;

 private:
  bool isOwn(const Item& item) const;

  const World& world_;
  Motion pose_;
  const Group* own_;
};

}  // namespace oz::edit
