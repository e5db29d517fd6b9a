#include "render/stores/asset_cache.hpp"

#include <fmt/core.h>

#include "assets/scripts.hpp"
#include "geometry/drawn_parts.hpp"
#include "geometry/terrain.hpp"

namespace oz::render {
namespace {

constexpr int kLongestTextureSide = 4096;
constexpr int kThumbnailSide = 128;
constexpr std::size_t kMostKeptValues = 8192;
constexpr std::size_t kMostKeptThumbnails = 1024;
constexpr std::size_t kMostKeptTerrains = 2;

std::string stampedName(const Assets& assets, const Path& file) {
  return pathText(file) + '\n' + assets.stamp(file).value_or("") + '\n';
}

std::shared_ptr<LoadedModel> drawableModel(const Model& model) {
  auto loaded = std::make_shared<LoadedModel>();
  loaded->bounds = model.bounds;
  std::map<const Image*, TexturePtr> textures;
  for (const ModelPart& part : model.parts) {
    TexturePtr& texture = textures[part.texture.get()];
    if (part.texture && !texture) texture = std::make_shared<Texture>(*part.texture);
    loaded->parts.push_back({StaticMesh{part.vertices}, part.colour, texture, tilingOf(part)});
  }
  return loaded;
}

}  // namespace

AssetCache::AssetCache(const RendererOptions& options)
    : loader_{options.waitForAssets, options.wake},
      previewLoader_{options.waitForAssets, options.wake} {}

void AssetCache::beginFrame(const AssetsPtr& assets) {
  if (loader_.isBusy() || assets != assets_) ++version_;
  loader_.deliver();
  // The same slot or relative path means another file in another world.
  const bool elsewhere = assets_ && assets_->place().folder != assets->place().folder;
  surfaces_.keepAtMost(elsewhere ? 0 : kMostKeptValues);
  images_.keepAtMost(elsewhere ? 0 : kMostKeptValues);
  models_.keepAtMost(elsewhere ? 0 : kMostKeptValues);
  terrains_.keepAtMost(elsewhere ? 0 : kMostKeptTerrains);
  assets_ = assets;
}

template <typename T, typename Make>
std::shared_ptr<T> AssetCache::reuse(ByStamp<T>& made, const std::string& stamps,
                                     const Make& make) {
  if (std::shared_ptr<T> kept = made[stamps].lock()) return kept;
  std::shared_ptr<T> fresh = make();
  if (fresh) ++loads_;
  made[stamps] = fresh;
  return fresh;
}

TexturePtr AssetCache::loadTexture(const Assets& assets, const Path& file) {
  return reuse(texturesByStamp_, stampedName(assets, file), [&]() -> TexturePtr {
    Result<Image> image = readImage(assets, file);
    if (!image) return nullptr;
    return std::make_shared<Texture>(shrunk(*std::move(image), kLongestTextureSide));
  });
}

std::shared_ptr<LoadedModel> AssetCache::loadProp(const Assets& assets,
                                                  const std::string& written) {
  const std::optional<Path> file = assets.resolve(written, PathUse::Prop);
  if (!file) return nullptr;
  // Remembered, so that picking finds it ready.
  const Result<Model>& model = loadModel(assets, *file);
  if (!model) return nullptr;
  std::string stamps;
  for (const Path& part : model->files) stamps += stampedName(assets, part);
  return reuse(modelsByStamp_, stamps, [&] { return drawableModel(*model); });
}

std::shared_ptr<StaticMesh> AssetCache::loadTerrain(const Assets& assets,
                                                    const Heightmap& heightmap) {
  const HeightGrid* grid = loadHeightGrid(assets, heightmap.image);
  const std::optional<Path> file = assets.resolve(heightmap.image, PathUse::Heights);
  if (grid == nullptr || !file) return nullptr;
  const std::string stamps =
      fmt::format("{}{} {} {} {}", stampedName(assets, *file), heightmap.scale, heightmap.size.x,
                  heightmap.size.y, heightmap.size.z);
  return reuse(terrainsByStamp_, stamps,
               [&] { return std::make_shared<StaticMesh>(terrainVertices(heightmap, *grid)); });
}

const LoadedSurface* AssetCache::surface(const TextureRequest& request) {
  return surfaces_.get(loader_, assets_, request, [this, request](const Assets& assets) {
    LoadedSurface surface{.resolved = resolveTexture(request, assets)};
    if (const std::optional<Path>& file = surface.resolved.file) {
      surface.texture = loadTexture(assets, *file);
      if (surface.resolved.missing.empty()) surface.stats = *textureStats(assets, *file);
    }
    return surface;
  });
}

Texture* AssetCache::image(const std::optional<Path>& file) {
  if (!file) return nullptr;
  const TexturePtr* texture =
      images_.get(loader_, assets_, *file,
                  [this, file](const Assets& assets) { return loadTexture(assets, *file); });
  return texture != nullptr ? texture->get() : nullptr;
}

Texture* AssetCache::image(const std::string& written, PathUse use) {
  return written.empty() ? nullptr : image(assets_->resolve(written, use));
}

const std::shared_ptr<LoadedModel>* AssetCache::model(const std::string& written) {
  return models_.get(loader_, assets_, written,
                     [this, written](const Assets& assets) { return loadProp(assets, written); });
}

StaticMesh* AssetCache::terrain(const Heightmap& heightmap) {
  Heightmap centred = heightmap;
  centred.position = Vec3{0};
  const Vec3 size = heightmap.size;
  const auto* mesh =
      terrains_.get(loader_, assets_, {heightmap.image, heightmap.scale, size.x, size.y, size.z},
                    [this, centred](const Assets& assets) { return loadTerrain(assets, centred); });
  return mesh != nullptr ? mesh->get() : nullptr;
}

bool AssetCache::hasScripts() {
  const auto* readFor = scripts_.get(loader_, assets_, 0, [](const Assets& assets) {
    scriptsOf(assets);
    return &assets;
  });
  return readFor != nullptr && *readFor == assets_.get();
}

const Definitions* AssetCache::definitions() {
  const auto* read = definitions_.get(loader_, assets_, 0, [](const Assets& assets) {
    return std::make_shared<const Definitions>(definitionsOf(assets));
  });
  return read != nullptr ? read->get() : nullptr;
}

LoadedModel& AssetCache::figure(Figure which) {
  std::shared_ptr<LoadedModel>& model = figures_[which];
  if (!model) model = drawableModel(modelOf(which));
  return *model;
}

Thumbnail AssetCache::thumbnail(const AssetsPtr& assets, const Path& file) {
  previewLoader_.deliver();
  previews_.keepAtMost(kMostKeptThumbnails);
  const Preview* preview = previews_.get(previewLoader_, assets, file, [file](const Assets& from) {
    Result<Image> image = pictureOf(from, file, kThumbnailSide);
    if (!image) return Preview{nullptr, {.error = image.error().message}};
    const Thumbnail facts{.width = image->width, .height = image->height};
    return Preview{std::make_shared<Texture>(shrunk(*std::move(image), kThumbnailSide)), facts};
  });
  if (preview == nullptr) return {};
  Thumbnail thumbnail = preview->facts;
  if (preview->texture) thumbnail.texture = preview->texture->name();
  return thumbnail;
}

}  // namespace oz::render
