#pragma once

#include <atomic>
#include <tuple>

#include "assets/images/textures.hpp"
#include "assets/models/figures.hpp"
#include "geometry/mesh_moire.hpp"
#include "geometry/surfaces.hpp"
#include "render/gl/mesh.hpp"
#include "render/renderer.hpp"
#include "render/stores/loader.hpp"

namespace oz::render {

using TexturePtr = std::shared_ptr<Texture>;

struct LoadedSurface {
  ResolvedTexture resolved;
  TexturePtr texture;
  std::optional<TextureStats> stats;  // when what the face asks for is at hand
};

struct LoadedModel {
  struct Part {
    StaticMesh mesh;
    Vec4 colour;
    TexturePtr texture;
    PartTiling tiling;
  };
  std::vector<Part> parts;
  Aabb bounds;
};

// The world's files, ready to draw. Each loads on another thread when it is first asked for, and
// until then the answer is null. After a change of assets, only files with a new stamp are
// uploaded.
class AssetCache {
 public:
  explicit AssetCache(const RendererOptions& options);

  // Takes what has arrived. Pointers from earlier calls are void after it.
  void beginFrame(const AssetsPtr& assets);
  bool isLoading() const { return loader_.isBusy(); }
  // It changes when any answer may have.
  std::uint64_t version() const { return version_; }
  int takeLoadCount() { return loads_.exchange(0); }

  const LoadedSurface* surface(const TextureRequest& request);
  Texture* image(const std::optional<Path>& file);
  Texture* image(const std::string& written, PathUse use);
  // The inner pointer is null for a model that is missing or broken.
  const std::shared_ptr<LoadedModel>* model(const std::string& written);
  // Round the origin.
  StaticMesh* terrain(const Heightmap& heightmap);
  // Asking for a script will not wait for the disk.
  bool hasScripts();
  const Definitions* definitions();
  LoadedModel& figure(Figure which);

  Thumbnail thumbnail(const AssetsPtr& assets, const Path& file);

 private:
  // What was made from files, found again while someone holds it and the stamps are the same.
  template <typename T>
  using ByStamp = std::map<std::string, std::weak_ptr<T>>;
  template <typename T, typename Make>
  std::shared_ptr<T> reuse(ByStamp<T>& made, const std::string& stamps, const Make& make);

  struct Preview {
    TexturePtr texture;
    Thumbnail facts;
  };

  // These three run on the loader's thread, and they alone touch the three maps.
  TexturePtr loadTexture(const Assets& assets, const Path& file);
  std::shared_ptr<LoadedModel> loadProp(const Assets& assets, const std::string& written);
  std::shared_ptr<StaticMesh> loadTerrain(const Assets& assets, const Heightmap& heightmap);
  ByStamp<Texture> texturesByStamp_;
  ByStamp<LoadedModel> modelsByStamp_;
  ByStamp<StaticMesh> terrainsByStamp_;
  std::atomic<int> loads_ = 0;

  AssetsPtr assets_;
  std::uint64_t version_ = 1;
  LoadedValues<TextureRequest, LoadedSurface> surfaces_;
  LoadedValues<Path, TexturePtr> images_;
  LoadedValues<std::string, std::shared_ptr<LoadedModel>> models_;
  LoadedValues<std::tuple<std::string, float, float, float, float>, std::shared_ptr<StaticMesh>>
      terrains_;
  LoadedValues<int, const Assets*> scripts_;
  LoadedValues<int, std::shared_ptr<const Definitions>> definitions_;
  std::map<Figure, std::shared_ptr<LoadedModel>> figures_;
  LoadedValues<Path, Preview> previews_;

  // Last, so that their threads stop first. Thumbnails never hold up the world.
  Loader loader_;
  Loader previewLoader_;
};

}  // namespace oz::render
