#include "assets/models/builder.hpp"

#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace oz {
namespace {

constexpr int kLongestModelTexture = 1024;
constexpr std::size_t kMostModelTextures = 64;

}  // namespace

NamedFile namedIn(const Path& folder, std::string name) {
  Path file = (folder / pathFromText(replaceAll(name, "\\", "/"))).lexically_normal();
  return {std::move(name), std::move(file)};
}

ModelBuilder::ModelBuilder(const Assets& assets, const Path& file, std::vector<NamedFile> dataFiles)
    : assets_{assets} {
  model_.files.push_back(file);
  for (const NamedFile& named : dataFiles) model_.files.push_back(named.file);
  model_.dataFiles = std::move(dataFiles);
}

Result<void> ModelBuilder::makeRoom(std::size_t triangles) const {
  if (triangles_ + triangles <= kMostModelTriangles) return {};
  return Error{"the model is over the limit of 1,000,000 triangles"};
}

Result<void> ModelBuilder::addTriangle(const std::array<Vertex, 3>& corners, ModelPart& part) {
  const Vec3 flat = glm::cross(corners[1].position - corners[0].position,
                               corners[2].position - corners[0].position);
  if (triangles_++ == 0) model_.bounds = {corners[0].position, corners[0].position};
  for (Vertex vertex : corners) {
    if (!(glm::length(vertex.position) <= limits::kCoordinate)) {
      return Error{"a vertex is not finite, or lies beyond 1,000,000"};
    }
    if (!std::isnormal(glm::length(vertex.normal))) vertex.normal = flat;
    const float length = glm::length(vertex.normal);
    vertex.normal = std::isnormal(length) ? vertex.normal / length : Vec3{0, 0, 1};
    model_.bounds = merged(model_.bounds, {vertex.position, vertex.position});
    part.vertices.push_back(vertex);
  }
  return {};
}

Result<Image> ModelBuilder::decoded(const NamedFile& source, std::string_view embedded) const {
  if (textures_.size() > kMostModelTextures) {
    return Error{"the model is over the limit of 64 images"};
  }
  if (!source.file.empty()) return readImage(assets_, source.file);
  return decodeImage(embedded, ".png");
}

std::shared_ptr<const Image> ModelBuilder::texture(const NamedFile& source,
                                                   std::string_view embedded) {
  const auto [entry, isNew] = textures_.try_emplace(source.name);
  if (!isNew) return entry->second;
  if (!source.file.empty()) model_.files.push_back(source.file);
  Result<Image> image = decoded(source, embedded);
  model_.images.push_back({source, image ? "" : image.error().message});
  if (image) {
    entry->second = std::make_shared<Image>(shrunk(*std::move(image), kLongestModelTexture));
  }
  return entry->second;
}

Result<Model> ModelBuilder::finish() {
  if (triangles_ > 0) return std::move(model_);
  if (model_.leftOut.contains(ModelFeature::OtherPrimitives)) {
    return Error{"the model has no plain triangles, but only points, lines, strips or fans"};
  }
  return Error{"the model has no triangles"};
}

}  // namespace oz
