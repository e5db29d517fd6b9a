#pragma once

#include <array>
#include <map>

#include "assets/models/model.hpp"

namespace oz {

// The file that a name in a model means. `\` reads as `/`, as it does on Windows.
NamedFile namedIn(const Path& folder, std::string name);

// What the readers of all formats do alike: limits, normals, bounds and images.
class ModelBuilder {
 public:
  ModelBuilder(const Assets& assets, const Path& file, std::vector<NamedFile> dataFiles);

  Model& model() { return model_; }

  // Refuses that many more triangles, if they are too many.
  Result<void> makeRoom(std::size_t triangles) const;
  // A corner with no normal gets the triangle's own.
  Result<void> addTriangle(const std::array<Vertex, 3>& corners, ModelPart& part);

  // From these bytes, or from the source's file if it has one. Null when it cannot be read.
  std::shared_ptr<const Image> texture(const NamedFile& source, std::string_view embedded = {});

  Result<Model> finish();

 private:
  Result<Image> decoded(const NamedFile& source, std::string_view embedded) const;

  const Assets& assets_;
  Model model_;
  std::map<std::string, std::shared_ptr<const Image>> textures_;
  std::size_t triangles_ = 0;
};

}  // namespace oz
