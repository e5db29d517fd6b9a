#pragma once

#include <memory>
#include <set>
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

// A file that a model names.
struct NamedFile {
  std::string name;  // as the model spells it, without a URI's escapes
  Path file;
};

// The base-colour image of a material.
struct ModelImage {
  NamedFile source;   // an embedded one has a name for people, and no file
  std::string fault;  // why it cannot be read; empty if it can
};

// What a model may hold, and the game leaves out.
enum class ModelFeature : std::uint8_t {
  OtherPrimitives,  // points, lines, strips and fans
  SparseData,
  VertexColours,  // in a part with no texture
  CutOut,
  TextureTransform,
  SecondUvs,
};

// A model in its rest pose, in the world file's axes.
struct Model {
  std::vector<ModelPart> parts;
  Aabb bounds;
  std::vector<Path> files;           // all that it was read from, or would have been
  std::vector<NamedFile> dataFiles;  // its buffers, or its MTL files
  std::vector<ModelImage> images;
  std::set<ModelFeature> leftOut;
  std::size_t mostIndexedVertices = 0;  // in one glTF primitive
  std::size_t drawCalls = 0;  // the game makes one for each glTF primitive, or OBJ material
};

inline constexpr std::size_t kMostModelTriangles = 1'000'000;

// By its extension, it is glTF, GLB or OBJ.
bool isReadableModel(const Path& file);

// A message gives the cause alone.
Result<Model> readModel(const Assets& assets, const Path& file);
// The same, once for each file.
const Result<Model>& loadModel(const Assets& assets, const Path& file);

// Every other file that the model names, whatever for and whether or not it exists, each once.
// The model need not be one that we can draw.
std::vector<Path> modelFiles(const Assets& assets, const Path& model);

}  // namespace oz
