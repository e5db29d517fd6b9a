#include "geometry/drawn_parts.hpp"

#include <algorithm>
#include <glm/gtc/type_precision.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "assets/images/textures.hpp"
#include "assets/models/plants.hpp"
#include "base/text.hpp"
#include "format/ozone/flags.hpp"
#include "geometry/faces.hpp"
#include "geometry/picking.hpp"
#include "geometry/surfaces.hpp"

namespace oz {
namespace {

using ImagePtr = std::shared_ptr<const Image>;

ImagePtr sharedImage(const Assets& assets, const Path& file) {
  return assets.remember<ImagePtr>("texels:" + pathText(file), [&]() -> ImagePtr {
    Result<Image> image = readImage(assets, file);
    return image ? std::make_shared<Image>(*std::move(image)) : nullptr;
  });
}

std::span<const ModelPart> partsOfProp(const Prop& prop, const Assets& assets) {
  if (const ModelPart* plant = plantModel(prop.model)) return {plant, 1};
  const Model* model = modelOf(prop, assets);
  return model ? std::span{model->parts} : std::span<const ModelPart>{};
}

std::vector<Vertex>& verticesWith(std::vector<ModelPart>& parts, const ImagePtr& texture,
                                  Vec4 colour) {
  for (ModelPart& part : parts) {
    if (part.texture == texture && part.colour == colour) return part.vertices;
  }
  return parts.emplace_back(ModelPart{.colour = colour, .texture = texture}).vertices;
}

bool faceFitsInModel(const Brush& brush, Face face, const Assets& assets) {
  constexpr std::uint32_t kHarmless = flag::kNoBspCuts | flag::kInvisible;
  const Surface& surface = brush.surfaceOf(face);
  if (surface.has(~kHarmless) || surface.alpha != 1 || surface.cutoff != 0) return false;
  const ResolvedTexture texture = resolveTexture(brush, face, assets);
  // In a world with no tileset, the game shows a slot as its tint alone.
  if (!texture.missing.empty() && !texture.missing.starts_with("slot ")) return false;
  return !texture.file || textureStats(assets, *texture.file)->clearShare == 0;
}

class Portrait {
 public:
  explicit Portrait(int side)
      : image{blankImage(side, side, {0, 0, 0, 0})},
        depths_(image.texels.size(), std::numeric_limits<float>::max()) {}

  // Positions are in pixels, with z away from the eye.
  void fill(const ModelPart& part, std::span<const Vertex, 3> corners) {
    const auto& [a, b, c] = std::tie(corners[0], corners[1], corners[2]);
    const glm::mat3 flat{Vec3{Vec2{a.position}, 1}, Vec3{Vec2{b.position}, 1},
                         Vec3{Vec2{c.position}, 1}};
    if (glm::determinant(flat) == 0) return;
    const glm::mat3 toShares = glm::inverse(flat);
    const glm::ivec2 first{glm::min(a.position, glm::min(b.position, c.position))};
    const glm::ivec2 last{glm::max(a.position, glm::max(b.position, c.position))};
    for (int y = std::max(first.y, 0); y <= std::min(last.y, image.height - 1); ++y) {
      for (int x = std::max(first.x, 0); x <= std::min(last.x, image.width - 1); ++x) {
        const Vec3 shares = toShares * Vec3{Vec2{x, y} + 0.5F, 1};
        const float depth = glm::dot(shares, {a.position.z, b.position.z, c.position.z});
        float& nearest = depths_[static_cast<std::size_t>(y) * image.width + x];
        if (std::min({shares.x, shares.y, shares.z}) < 0 || depth >= nearest) continue;
        const Texel texel =
            shaded(part, a.uv * shares.x + b.uv * shares.y + c.uv * shares.z, a.normal);
        if (texel.a < kHalfAlpha) continue;
        nearest = depth;
        image.at(x, y) = texel;
      }
    }
  }

  Image image;

 private:
  static constexpr std::uint8_t kHalfAlpha = 128;

  static Texel shaded(const ModelPart& part, Vec2 uv, Vec3 normal) {
    constexpr Vec3 kSun{0.2F, 0.6F, 0.77F};
    Texel texel{255, 255, 255};
    if (const Image* texture = part.texture.get(); texture && std::isfinite(uv.x + uv.y)) {
      const glm::ivec2 size{texture->width, texture->height};
      const glm::ivec2 at = glm::min(glm::ivec2{glm::fract(uv) * Vec2{size}}, size - 1);
      texel = texture->at(at.x, at.y);
    }
    const float light = 0.4F + 0.8F * std::max(0.0F, glm::dot(normal, kSun));
    const Vec3 lit = Vec3{texel.r, texel.g, texel.b} / 255.0F * Vec3{part.colour} * light;
    // With the game's gamma.
    const glm::u8vec3 colour{glm::sqrt(glm::clamp(lit, 0.0F, 1.0F)) * 255.0F};
    return {colour.r, colour.g, colour.b, texel.a};
  }

  std::vector<float> depths_;
};

}  // namespace

bool fitsInModel(const Item& item, const Assets& assets) {
  if (const Prop* prop = item.as<Prop>()) {
    return item.kind() == Kind::MeshStatic && !prop->wind && prop->texture.empty() &&
           prop->material.empty() && prop->scale > 0 && !partsOfProp(*prop, assets).empty();
  }
  const Brush* brush = item.as<Brush>();
  if (!brush || brush->op > Op::Add) return false;
  return std::ranges::any_of(kFaces, [&](Face face) { return isDrawn(*brush, face); }) &&
         std::ranges::all_of(kFaces,
                             [&](Face face) { return faceFitsInModel(*brush, face, assets); });
}

void addDrawnParts(std::vector<ModelPart>& parts, const Item& item, const Assets& assets,
                   const Profile& profile) {
  if (const Prop* prop = item.as<Prop>()) {
    const glm::mat3 turn{turned(Vec3{1, 0, 0}, prop->yaw), turned(Vec3{0, 1, 0}, prop->yaw),
                         Vec3{0, 0, 1}};
    for (const ModelPart& part : partsOfProp(*prop, assets)) {
      std::vector<Vertex>& vertices = verticesWith(parts, part.texture, part.colour);
      for (const Vertex& vertex : part.vertices)
        vertices.push_back({prop->position + turn * vertex.position * prop->scale,
                            turn * vertex.normal, vertex.uv});
    }
  }
  const Brush* brush = item.as<Brush>();
  if (!brush || brush->op > Op::Add) return;
  for (const FaceMesh& mesh : brushFaces(*brush, profile)) {
    if (!isDrawn(*brush, mesh.face)) continue;
    const ResolvedTexture texture = resolveTexture(*brush, mesh.face, assets);
    const Surface& surface = brush->surfaceOf(mesh.face);
    std::vector<Vertex>& vertices = verticesWith(
        parts, texture.file ? sharedImage(assets, *texture.file) : nullptr, {texture.tint, 1});
    for (const Vertex& vertex : mesh.vertices)
      vertices.push_back(
          {vertex.position, vertex.normal, vertex.uv * surface.scale + surface.offset});
  }
}

Image portraitOf(std::span<const ModelPart> parts, int side) {
  constexpr float kFilled = 0.92F;
  const Vec3 away = glm::normalize(Vec3{-0.55F, -0.75F, -0.42F});
  const Vec3 right = glm::normalize(Vec3{-away.y, away.x, 0});
  const glm::mat3 toView = glm::transpose(glm::mat3{right, glm::cross(right, away), away});
  std::optional<Aabb> bounds;
  for (const ModelPart& part : parts) {
    for (const Vertex& vertex : part.vertices) {
      const Aabb point{toView * vertex.position, toView * vertex.position};
      bounds = merged(bounds.value_or(point), point);
    }
  }
  // Drawn twice as large, for smooth edges.
  Portrait portrait{side * 2};
  const float longest = bounds ? std::max(bounds->size().x, bounds->size().y) : 0;
  if (longest <= 0 || !std::isfinite(longest)) return shrunk(std::move(portrait.image), side);
  const auto half = static_cast<float>(side);
  for (const ModelPart& part : parts) {
    for (std::size_t first = 0; first + 3 <= part.vertices.size(); first += 3) {
      std::array corners{part.vertices[first], part.vertices[first + 1], part.vertices[first + 2]};
      for (Vertex& corner : corners)
        corner.position =
            (toView * corner.position - bounds->centre()) * (2 * half * kFilled / longest) + half;
      portrait.fill(part, corners);
    }
  }
  return shrunk(std::move(portrait.image), side);
}

Result<Image> pictureOf(const Assets& assets, const Path& file, int side) {
  if (isReadableModel(file)) {
    const Result<Model> model = readModel(assets, file);
    if (!model) return model.error();
    return portraitOf(model->parts, side);
  }
  if (file.extension() != ".ozone") return readImage(assets, file);
  const Result<std::string> bytes = assets.read(file);
  if (!bytes) return bytes.error();
  // A baked group shows the lines that it keeps: its model is in a world's folder.
  Result<Document> document =
      readDocument(replaceAll(withGeneratedLines(*bytes), kStoredLine, ""), pathText(file));
  if (!document) return document.error();
  // It may lie in another game root, as those that come with the editor do.
  const Assets own{assets.source(), locateWorld(*assets.source(), file)};
  const World world{*std::move(document)};
  std::vector<ModelPart> parts;
  for (const ItemId id : world.ids()) addDrawnParts(parts, *world.find(id), own, world.profile());
  return portraitOf(parts, side);
}

}  // namespace oz
