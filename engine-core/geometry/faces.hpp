#pragma once

#include <optional>
#include <vector>

#include "assets/models/model.hpp"
#include "world/item.hpp"

// The shapes that the game draws for brushes. CSG never touches them.
namespace oz {

struct FaceMesh {
  Face face = Face::Px;
  // Triangles in the world. Their UVs hold the game's factor, but no scale, offset or pan.
  std::vector<Vertex> vertices;
};

struct Segment {
  Vec3 from{0};
  Vec3 to{0};
};

// Those that have triangles, in the game's order.
std::vector<FaceMesh> brushFaces(const Brush& brush, const Profile& profile);

// The lines that a drawing of the brush would have.
std::vector<Segment> brushEdges(const Brush& brush);
std::vector<Segment> boxEdges(const Aabb& box);

// What the game multiplies every UV by before texScale: 16 or 8 on a box, else 1.
float uvFactor(const Brush& brush, const Profile& profile);

// The lengths along U and V that the base coordinates 0 to 1 cover. Each face of a cylinder's side,
// or of a sphere, has those of the whole. None for a face that the brush lacks.
std::optional<Vec2> faceSpan(const Brush& brush, Face face);

// The repeats a second that the surface's flags switch on.
Vec2 activePan(const Surface& surface);

// The box that a `skybox` statement draws: one image a face.
Brush skyboxBrush(const Skybox& skybox, const Profile& profile);

// The brush that the game draws for an item: its own, a skybox's, or the cube that a trigger or a
// door leaves behind.
std::optional<Brush> drawnBrush(const Item& item, const Profile& profile);

}  // namespace oz
