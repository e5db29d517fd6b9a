#include "render/passes/editor_view.hpp"

#include <cmath>

#include "base/noise.hpp"
#include "format/ozone/flags.hpp"
#include "render/passes/brush_lists.hpp"
#include "scene/legend.hpp"
#include "world/terrain_parts.hpp"

namespace oz::render {
namespace {

constexpr Colour kEdgeShade = rgb(0x10141A, 0.55F);
constexpr Colour kLoadingColour = rgb(0x9A9EA6);
constexpr Colour kGreyView = rgb(0x858990);
constexpr Colour kSkyWindow = rgb(0x8FB8E0);
constexpr Colour kPaper = rgb(0x16191F);
constexpr Colour kDrawnEdge = rgb(0xC9D3E0);
constexpr float kGhostOpacity = 0.16F;
constexpr float kThickestSheet = 0.6F;

// How work.frag shades one draw. Without a texture it shows the colour, tiled or flat.
struct Look {
  Texture* texture = nullptr;
  Colour colour{1};
  bool tiled = false;
  bool lit = true;
  float cutoff = 0;
  Colour edge = kEdgeShade;
  bool isMesh = false;
  Sampling sampling = Sampling::Smooth;
  bool contours = false;
};

// Muted, so that findings and the selection stand out.
Colour colourOfName(std::string_view name) {
  constexpr std::array kPalette{0x9FB39AU, 0xA9B1BFU, 0xC2AE94U, 0x93AFBAU, 0xB9A3A0U, 0xB5B48FU,
                                0xA59FBAU, 0x8FB3A8U, 0xBFA088U, 0x97A6C4U, 0xB8A2B3U, 0xBDB8ABU};
  // The slots take the palette in turn, so that neighbours never share a hue.
  std::uint32_t hash = 0;
  for (const char c : name) hash = hashed(hash + static_cast<std::uint8_t>(c));
  if (name.starts_with("slot ") && name.size() == 6) hash = name.back() - '1';
  return rgb(kPalette[hash % kPalette.size()]);
}

bool isGreyView(const View& view) {
  return view.frame.mode != ViewMode::Work && view.frame.mode != ViewMode::Game;
}

Look lookOf(View& view, const Material& material) {
  if (!material.drawn) {
    return {.colour = faded(colour::kUnseen, kGhostOpacity), .edge = faded(colour::kUnseen, 0.9F)};
  }
  const bool blends = material.has(flag::kBlends);
  const LoadedSurface* surface = isGreyView(view) ? nullptr : view.assets.surface(material.texture);
  Look look{.colour = kLoadingColour, .lit = !material.has(flag::kUnlit)};
  if (isGreyView(view)) {
    look = {.colour = kGreyView};
  } else if (material.has(flag::kPortal)) {
    look = {.colour = kSkyWindow, .lit = false};
  } else if (surface != nullptr && !surface->resolved.missing.empty()) {
    // What scrolls and blends is water, more often than not.
    const bool flows = blends && material.has(flag::kPanU | flag::kPanV);
    look.colour = flows ? rgb(0x5B9BD1) : colourOfName(surface->resolved.missing);
    look.tiled = true;
  } else if (surface != nullptr) {
    look.texture = surface->texture.get();
    look.colour = {surface->resolved.tint, 1};
    look.cutoff = material.cutoff;
  }
  if (blends) {
    const float most = look.texture != nullptr ? 1 : kThickestSheet;
    look.colour.a = std::clamp(material.alpha, kGhostOpacity, most);
  }
  if (material.cuts) look.edge = colour::kCut;
  return look;
}

Program* useLook(View& view, const Look& look) {
  const bool isDrawing = view.frame.camera.isOrthographic();
  std::string macros = look.tiled ? "TILED" : "";
  if (look.texture != nullptr) macros = look.cutoff > 0 ? "TEXTURED MASKED" : "TEXTURED";
  if (isDrawing) macros += look.isMesh && view.depthRange ? " DRAWING CUT" : " DRAWING";
  Program* program = view.use({"surface.vert", "work.frag", macros});
  if (program == nullptr) return nullptr;
  if (look.texture != nullptr) view.samplers.bind(0, look.texture, look.sampling);
  program->set("uColour", look.colour);
  program->set("uEdge", look.edge);
  program->set("uCutoff", look.cutoff);
  program->set("uContours", look.contours ? 1.0F : 0.0F);
  program->set("uLit", look.lit ? 1.0F : 0.0F);
  program->set("uGridStep", isGreyView(view) || isDrawing ? 0 : view.frame.gridStep);
  program->set("uDepthShade", view.depthShade);
  return program;
}

void drawLook(View& view, const Batch& batch, bool blended) {
  const Material& material = view.brushes.material(batch.material);
  const Look look = lookOf(view, material);
  Program* program = useLook(view, look);
  if (program == nullptr) return;
  if (look.tiled || look.texture != nullptr) view.pan(*program, material);
  const bool hasAlpha = material.plain && look.texture != nullptr && !look.texture->isOpaque();
  apply(
      {blended || hasAlpha ? Blend::Alpha : Blend::Off, !blended, !material.has(flag::kTwoSided)});
  view.brushes.drawFaces(batch.ranges);
  if (!blended) ++view.stats.opaqueDrawCalls;
}

std::optional<MoireGrade> gradeOfMesh(View& view, const MeshDraw& draw) {
  const Prop* prop = draw.tiling != nullptr ? view.world.find(draw.item)->as<Prop>() : nullptr;
  if (prop == nullptr) return std::nullopt;
  const LoadedSurface* own =
      prop->texture.empty() ? nullptr : view.assets.surface({.brushPath = prop->texture});
  const auto face =
      measurePart(*draw.tiling, prop->scale, own != nullptr && own->stats ? &*own->stats : nullptr);
  return face ? std::optional{face->grade} : std::nullopt;
}

void drawMeshLooks(View& view) {
  for (const MeshDraw& draw : listMeshes(view)) {
    Look look{.texture = draw.texture, .colour = {Vec3{draw.colour}, 1}};
    if (draw.texture == nullptr) look.colour = {glm::sqrt(Vec3{draw.colour}) * 0.85F, 1};
    if (draw.texture == nullptr && draw.isTerrain)
      look = {.colour = colourOfName("slot 1"), .tiled = true};
    if (isGreyView(view)) look = {.colour = kGreyView};
    look.isMesh = true;
    look.lit = !draw.shines;
    look.cutoff = draw.cutoff;
    if (view.frame.mode == ViewMode::Moire) look = {.colour = gradeColour(gradeOfMesh(view, draw))};
    if (draw.tiling != nullptr && isTerrainPart(view.world, draw.item)) {
      look.contours = !draw.blends() || isGreyView(view);
      // A chunk's own image does not tile, so its far side must not be blended into its edge.
      if (draw.tiling->repeats < 1.1F) look.sampling = Sampling::Screen;
    }
    Program* program = useLook(view, look);
    if (program == nullptr) return;
    place(*program, draw.placement);
    apply({.blend = draw.blends() ? Blend::Alpha : Blend::Off, .culls = draw.isTerrain});
    draw.mesh->draw();
  }
}

Colour heatColour(std::size_t index) {
  return index < 3 ? gradeColour(static_cast<MoireGrade>(index)) : gradeColour({});
}

void drawHeat(View& view, const DrawList& list) {
  const auto& ranges = list.byGrade;
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    if (ranges[index].empty() ||
        !useLook(view, {.colour = heatColour(index), .tiled = index < 3})) {
      continue;
    }
    apply({});
    view.brushes.drawFaces(ranges[index]);
    ++view.stats.opaqueDrawCalls;
  }
}

void clearTo(Colour colour) {
  apply({});
  glClearColor(colour.r, colour.g, colour.b, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

// The step, made coarser until its lines lie far enough apart. Major lines are 8 steps apart.
float visibleGridStep(float step, float unitsPerPoint) {
  constexpr float kClosestLines = 7;
  while (step > 0 && step < kClosestLines * unitsPerPoint) step *= 2;
  return step;
}

void drawEdges(View& view, const RangeList& edges, Colour colour, float hiddenOpacity) {
  Program* program = edges.empty() ? nullptr : view.use({"edge.vert", "flat.frag", ""});
  if (program == nullptr) return;
  apply({.blend = Blend::Alpha, .writesDepth = false, .depthTest = GL_GREATER});
  program->set("uColour", faded(colour, hiddenOpacity));
  view.brushes.drawEdges(edges);
  apply({.blend = Blend::Alpha, .writesDepth = false});
  program->set("uColour", colour);
  view.brushes.drawEdges(edges);
}

void drawPlanFaces(View& view, const DrawList& list) {
  constexpr float kPlanShare = 0.24F;
  Program* program = view.use({"surface.vert", "plan.frag", ""});
  if (program == nullptr) return;
  const auto draw = [&](const RangeList& ranges, Colour colour, float share) {
    program->set("uColour", glm::mix(kPaper, colour, share));
    view.brushes.drawFaces(ranges);
    ++view.stats.opaqueDrawCalls;
  };
  if (view.frame.mode == ViewMode::Moire) {
    const auto& ranges = list.byGrade;
    for (std::size_t index = 0; index < ranges.size(); ++index)
      draw(ranges[index], heatColour(index), 0.6F);
  } else {
    for (const Batch& batch : list.solid) {
      const Look look = lookOf(view, view.brushes.material(batch.material));
      draw(batch.ranges, look.tiled ? look.colour : kLoadingColour, kPlanShare);
    }
    for (const Batch& batch : list.blended) {
      if (view.brushes.material(batch.material).drawn) draw(batch.ranges, colour::kFine, 0.35F);
    }
  }
  program = view.use({"surface.vert", "plan.frag", view.depthRange ? "CUT" : ""});
  if (program == nullptr) return;
  apply({.culls = false});
  program->set("uColour", glm::mix(kPaper, styleOf(Kind::Heightmap).colour, kPlanShare));
  for (const MeshDraw& mesh : listMeshes(view)) {
    place(*program, mesh.placement);
    mesh.mesh->draw();
  }
}

Vec2 depthsOf(View& view, const DrawList& list) {
  std::optional<Aabb> all;
  const auto add = [&](const Aabb& box) { all = merged(all.value_or(box), box); };
  for (const Batch& batch : list.solid) add(batch.bounds);
  for (const MeshDraw& mesh : listMeshes(view)) add(mesh.bounds);
  Aabb box = all.value_or(Aabb{});
  if (const std::optional<DepthRange>& range = view.depthRange) {
    box.min[range->axis] = std::max(box.min[range->axis], range->least);
    box.max[range->axis] = std::min(box.max[range->axis], range->most);
  }
  const Vec3 forward = forwardOf(view.frame.camera);
  const Vec2 ends{glm::dot(box.min, forward), glm::dot(box.max, forward)};
  return {std::min(ends.x, ends.y), std::max(ends.x, ends.y)};
}

void drawFilledFaces(View& view, const DrawList& list) {
  view.depthShade = depthsOf(view, list);
  for (const Batch& batch : list.solid) drawLook(view, batch, false);
  drawMeshLooks(view);
  for (const Batch& batch : list.blended) {
    if (view.brushes.material(batch.material).drawn) drawLook(view, batch, true);
  }
}

}  // namespace

void drawShadedView(View& view) {
  clearTo(kPaper);
  const DrawList list = view.lists.of(view);
  const bool heat = view.frame.mode == ViewMode::Moire;
  if (heat) {
    drawHeat(view, list);
  } else {
    for (const Batch& batch : list.solid) drawLook(view, batch, false);
  }
  drawMeshLooks(view);
  if (Program* program = view.use({"screen.vert", "backdrop.frag", ""})) {
    program->set("uGridStep", view.frame.gridStep);
    program->set("uBrightness", isGreyView(view) ? 0.55F : 1.0F);
    apply({.writesDepth = false, .culls = false});
    view.fillScreen();
  }
  for (const Batch& batch : list.blended) {
    if (!heat || !view.brushes.material(batch.material).drawn) drawLook(view, batch, true);
  }
}

void drawLineView(View& view) {
  clearTo(kPaper);
  const DrawList list = view.lists.of(view);
  const bool filled = view.frame.filled && !isGreyView(view);
  filled ? drawFilledFaces(view, list) : drawPlanFaces(view, list);
  const float unitsPerPoint = view.frame.camera.orthoHeight / view.size.y * view.frame.pixelScale;
  const float step = visibleGridStep(view.frame.gridStep, unitsPerPoint);
  if (Program* program = step > 0 ? view.use({"screen.vert", "plan_grid.frag", ""}) : nullptr) {
    program->set("uGridStep", step);
    apply({.blend = Blend::Alpha, .writesDepth = false, .culls = false, .depthTest = GL_ALWAYS});
    view.fillScreen();
  }
  drawEdges(view, list.edges, filled ? kEdgeShade : kDrawnEdge, filled ? 0.2F : 0.14F);
  drawEdges(view, list.cutEdges, colour::kCut, 0.3F);
  drawEdges(view, list.unseenEdges, colour::kUnseen, 0.3F);
}

void drawSelectionTint(View& view) {
  if (view.frame.selected.empty()) return;
  RangeList faces;
  RangeList edges;
  for (const ItemId id : view.frame.selected) {
    StoredBrush* brush = view.brushes.find(id);
    if (brush == nullptr || brush->isSkybox || view.hidden.has(id)) continue;
    if (!view.frustum.sees(brush->bounds)) continue;
    if (view.frame.selected.size() > kMostWideOutlines && isTerrainPart(view.world, id)) continue;
    faces.add(brush->quads);
    if (view.frame.selected.size() > kMostWideOutlines) edges.add(view.brushes.edgesOf(*brush));
  }
  Program* program = view.use({"surface.vert", "flat.frag", ""});
  if (program == nullptr) return;
  // The heat-map's colours must stay readable on the brush that is being mended.
  const bool faint = view.frame.mode != ViewMode::Work;
  program->set("uColour", faded(colour::kSelection, faint ? 0.08F : 0.22F));
  apply({.blend = Blend::Alpha, .writesDepth = false});
  view.brushes.drawFaces(faces);
  const IdSet selected{view.frame.selected};
  for (const MeshDraw& mesh : listMeshes(view)) {
    // A second coat lies on the first.
    if (!selected.has(mesh.item) || (mesh.blends() && isTerrainPart(view.world, mesh.item)))
      continue;
    place(*program, mesh.placement);
    mesh.mesh->draw();
  }
  drawEdges(view, edges, colour::kSelection, 0.15F);
}

}  // namespace oz::render
