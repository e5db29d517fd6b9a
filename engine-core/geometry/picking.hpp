#pragma once

#include <optional>
#include <vector>

#include "assets/models/model.hpp"
#include "world/world.hpp"

namespace oz {

struct Hit {
  ItemId item = ItemId::None;
  float distance = 0;
  Vec3 point{0};
  Vec3 normal{0, 0, 1};
  std::optional<Face> face;  // of a brush
  bool onSurface = false;    // a brush or the terrain: something to build on
};

// How far from the ray a volume's edge may lie and still be hit: a few pixels, in the world's
// units.
struct PickSlack {
  float fixed = 0;             // for an orthographic view
  float perDistance = 0.008F;  // 5 pixels at 720 rows and 60 degrees
};

// One hit for each item along the ray, nearest first; of equals, the later line first. Brushes,
// terrain and props are hit on their drawn shapes, other entities on their markers, and volumes
// only near an edge or on the marker at their centre.
std::vector<Hit> pick(const World& world, const Ray& ray, const PickSlack& slack = {});
// To the first brush or heightmap, up to `most`. It reads no model: a terrain's boxes stand for it.
float clearDistance(const World& world, const Ray& ray, float most);

// Zones, portals, triggers, wind zones and the skybox: drawn as outlines.
bool isVolume(const Item& item);

// The prop's model, if it is at hand. This may read it.
const Model* modelOf(const Prop& prop, const Assets& assets);
// The box round a model that stands where the prop does.
Aabb placedBounds(const Prop& prop, const Aabb& modelBounds);

}  // namespace oz
