#include "edit/scenery/merged_model.hpp"

#include <fmt/core.h>

#include <glm/gtc/type_precision.hpp>

#include "assets/models/plants.hpp"
#include "base/limits.hpp"
#include "edit/terrain/output/encoding.hpp"
#include "format/numbers.hpp"
#include "geometry/drawn_parts.hpp"

namespace oz::edit {
namespace {

constexpr std::string_view kMirroredEnding = "_m.glb";

std::string tintedPng(const ModelPart& part) {
  Image image = part.texture ? *part.texture : blankImage(1, 1, {255, 255, 255});
  bool hasAlpha = false;
  for (Texel& texel : image.texels) {
    const glm::u8vec4 colour{Vec4{texel.r, texel.g, texel.b, texel.a} *
                             glm::clamp(part.colour, 0.0F, 1.0F)};
    texel = {colour.r, colour.g, colour.b, colour.a};
    hasAlpha = hasAlpha || texel.a != Texel{}.a;
  }
  return terrain::quickPng(image, hasAlpha);
}

void mirror(std::vector<Vertex>& vertices) {
  for (Vertex& vertex : vertices) {
    vertex.position.x = -vertex.position.x;
    vertex.normal.x = -vertex.normal.x;
  }
  for (std::size_t first = 0; first < vertices.size(); first += 3)
    std::swap(vertices[first], vertices[first + 2]);
}

// Triangles that share a corner follow one another closely, so only the last vertices are tried.
void addCorner(terrain::Shell& shell, const Vertex& vertex) {
  constexpr std::size_t kRecent = 16;
  std::vector<Vec2>& uvs = shell.coats.front().uvs;
  std::size_t at = uvs.size() - std::min(uvs.size(), kRecent);
  while (at < uvs.size() && (shell.positions[at] != vertex.position ||
                             shell.normals[at] != vertex.normal || uvs[at] != vertex.uv))
    ++at;
  shell.indices.push_back(static_cast<std::uint16_t>(at));
  if (at < uvs.size()) return;
  shell.positions.push_back(vertex.position);
  shell.normals.push_back(vertex.normal);
  uvs.push_back(vertex.uv);
}

}  // namespace

std::string glbOfParts(std::span<const ModelPart> parts) {
  // The game's indices have 16 bits.
  constexpr std::size_t kMostVertices = 65'535;
  std::vector<terrain::Shell> shells;
  for (const ModelPart& part : parts) {
    const std::string png = tintedPng(part);
    for (std::size_t index = 0; index < part.vertices.size(); ++index) {
      if (index == 0 || (index % 3 == 0 && shells.back().positions.size() + 3 > kMostVertices))
        shells.push_back({.coats = {{.png = png}}});
      addCorner(shells.back(), part.vertices[index]);
    }
  }
  return terrain::glbOf(shells, 0);
}

Result<MergedModel> mergeIntoModel(std::span<const Item> items, const Assets& assets,
                                   const Profile& profile, bool isMirrored) {
  std::vector<ModelPart> parts;
  std::optional<Aabb> bounds;
  for (const Item& item : items) {
    addDrawnParts(parts, item, assets, profile);
    if (item.bounds) bounds = merged(bounds.value_or(*item.bounds), *item.bounds);
    std::size_t vertices = 0;
    for (const ModelPart& part : parts) vertices += part.vertices.size();
    if (vertices > 3 * kMostModelTriangles)
      return Error{"That would pass the limit of 1,000,000 triangles a model"};
  }
  if (parts.empty() || !bounds) return Error{"There is nothing to draw"};
  const Vec3 origin = glm::round(bounds->centre());
  for (ModelPart& part : parts) {
    for (Vertex& vertex : part.vertices) vertex.position -= origin;
  }
  MergedModel model = modelAt(std::move(parts), origin, isMirrored);
  if (model.bytes->size() > limits::kFileBytes)
    return Error{"That model would pass the limit of 64 MiB a file"};
  return model;
}

MergedModel modelAt(std::vector<ModelPart> parts, Vec3 origin, bool isMirrored) {
  for (ModelPart& part : parts) {
    if (isMirrored) mirror(part.vertices);
  }
  MergedModel model{.bytes = sharedBytes(glbOfParts(parts))};
  terrain::Checksum sum;
  sum.addBytes(model.bytes->data(), model.bytes->size());
  model.path = fmt::format("{}{:016x}{}", kGeneratedFolder, sum.value(),
                           isMirrored ? kMirroredEnding : ".glb");
  model.line = fmt::format("Mesh.Static {} {} {} {} 0", model.path, formatRounded(origin.x),
                           formatRounded(origin.y), formatRounded(origin.z));
  return model;
}

bool isMergedModel(std::string_view path) {
  constexpr std::size_t kSumDigits = 16;
  if (!path.starts_with(kGeneratedFolder)) return false;
  path.remove_prefix(kGeneratedFolder.size());
  if (path.find_first_not_of("0123456789abcdef") != kSumDigits) return false;
  return path.substr(kSumDigits) == ".glb" || path.substr(kSumDigits) == kMirroredEnding;
}

bool isMirroredModel(std::string_view path) {
  return path.ends_with(kMirroredEnding);
}

Path fileOfModel(const World& world, std::string_view path) {
  return world.assets().place().folder / pathFromText(path);
}

void provideModel(Change& draft, const World& world, std::string_view path, FileBytes bytes) {
  setFile(draft, world, fileOfModel(world, path), std::move(bytes));
}

}  // namespace oz::edit
