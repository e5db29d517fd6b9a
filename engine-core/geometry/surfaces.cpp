#include "geometry/surfaces.hpp"

#include <algorithm>

#include "assets/images/textures.hpp"
#include "format/ozone/flags.hpp"

namespace oz {
namespace {

int automaticSlotOf(const Brush& brush) {
  if (brush.shape == Kind::Box) return brush.size.z < 1 ? 1 : 2;
  if (brush.shape == Kind::Cyl) return 3;
  return brush.shape == Kind::Pln ? 1 : 0;
}

// In levels of 255.
Vec3 tintOf(const TextureRequest& request, const Assets& assets) {
  if (request.shape == Kind::Pyr) return {255, 203, 0};
  if (request.shape == Kind::Sph) return {200, 122, 255};
  if (request.positionalSlot > 0) {
    return Vec3{tilesetSlot(assets, request.positionalSlot) ? 255.0F : 200.0F};
  }
  if (tilesetSlot(assets, request.automaticSlot)) return Vec3{255};
  if (request.shape == Kind::Cyl) return {102, 191, 255};
  if (request.shape == Kind::Pln) return Vec3{80};
  return request.automaticSlot == 1 ? Vec3{200} : Vec3{180, 180, 200};
}

}  // namespace

const std::string& texturePathOf(const Brush& brush) {
  return brush.surface.tex.empty() ? brush.texPath : brush.surface.tex;
}

TextureRequest textureRequest(const Brush& brush, Face face) {
  const Surface& own = brush.surfaceOf(face);
  const std::string& brushPath = texturePathOf(brush);
  const bool hasOwnKeys = &own != &brush.surface;
  return {.material = own.material,
          .facePath = hasOwnKeys ? own.tex : brushPath,
          .faceSlot = own.texSlot,
          .brushPath = brushPath,
          .brushSlot = brush.surface.texSlot,
          .positionalSlot = brush.slot,
          .automaticSlot = automaticSlotOf(brush),
          .shape = brush.shape};
}

ResolvedTexture resolveTexture(const TextureRequest& request, const Assets& assets) {
  ResolvedTexture resolved{.tint = tintOf(request, assets) / 255.0F};
  const auto miss = [&](const std::string& name) {
    if (resolved.missing.empty()) resolved.missing = name;
  };
  const auto tryPath = [&](const std::string& written) {
    if (resolved.file || written.empty()) return;
    const std::optional<Path> file = assets.resolve(written, PathUse::Surface);
    if (file && textureStats(assets, *file)) resolved.file = file;
    if (!resolved.file) miss(written);
  };
  const auto trySlot = [&](int slot) {
    if (resolved.file || slot < 1) return;
    resolved.file = tilesetSlot(assets, slot);
    if (tilesetFiles(assets).empty()) miss("slot " + std::to_string(slot));
  };
  if (!request.material.empty()) {
    const std::optional<std::string>& diffuse = materialDiffuse(assets, request.material);
    if (diffuse) tryPath(*diffuse);
    if (!resolved.file) miss(request.material);
  }
  tryPath(request.facePath);
  trySlot(request.faceSlot);
  tryPath(request.brushPath);
  trySlot(request.brushSlot);
  trySlot(request.positionalSlot);
  trySlot(request.automaticSlot);
  return resolved;
}

ResolvedTexture resolveTexture(const Brush& brush, Face face, const Assets& assets) {
  return resolveTexture(textureRequest(brush, face), assets);
}

bool isPlain(const Brush& brush) {
  const Surface& surface = brush.surface;
  return brush.faces.empty() && surface == Surface{.texSlot = surface.texSlot,
                                                   .tex = surface.tex,
                                                   .scale = surface.scale,
                                                   .offset = surface.offset};
}

bool isDrawn(const Brush& brush, Face face) {
  if (brush.shape == Kind::Sph) return brush.slices >= 3 && isPlain(brush);
  return !brush.surface.has(flag::kCollisionProxy) && !brush.surfaceOf(face).has(flag::kInvisible);
}

}  // namespace oz
