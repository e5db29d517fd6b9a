#pragma once

#include <memory>
#include <vector>

#include "assets/images/image.hpp"
#include "base/math.hpp"

namespace oz {

// Triangles come as three of these, in the order for which cross(b - a, c - a) points outward.
struct Vertex {
  Vec3 position{0};
  Vec3 normal{0, 0, 1};
  Vec2 uv{0};
};

// The triangles of one material.
struct ModelPart {
  std::vector<Vertex> vertices;
  Vec4 colour{1};
  std::shared_ptr<const Image> texture;  // none when it has none that the game can read
};

// A glTF model in its rest pose, in the world file's axes.
struct Model {
  std::vector<ModelPart> parts;
  Aabb bounds;
  std::vector<Path> files;  // all that it was read from, or would have been
};

inline constexpr std::size_t kMostModelTriangles = 1'000'000;

// Reads .gltf and .glb. A message gives the cause alone.
Result<Model> readModel(const Assets& assets, const Path& file);
// The same, once for each file.
const Result<Model>& loadModel(const Assets& assets, const Path& file);

}  // namespace oz
