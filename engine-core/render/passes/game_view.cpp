#include "render/passes/game_view.hpp"

#include "format/ozone/flags.hpp"
#include "render/passes/brush_lists.hpp"
#include "render/passes/lights.hpp"

namespace oz::render {
namespace {

constexpr float kBackdropGain = 0.55F;
constexpr float kFakeLitShare = 0.1F;
constexpr float kHeadlight = 0.4F;

// How game.frag shades one draw.
struct Shading {
  Texture* texture = nullptr;
  Sampling sampling = Sampling::Nearest;
  Vec3 tint{1};
  Vec3 gain{1};
  Vec3 glow{0};
  float alpha = 1;
  float cutoff = 0;
  bool lit = true;
  bool fogged = true;
  bool plain = true;
  bool backdrop = false;
};

std::vector<Light> lightsOf(View& view) {
  std::vector<Light> lights;
  const bool scripted = view.assets.hasScripts();
  view.world.forEach<Light>(Kind::Light, [&](const Item& item, const Light& light) {
    if (view.hidden.has(item.id())) return;
    lights.push_back(scripted ? scriptedLight(item, view.world.assets()) : light);
  });
  return chooseLights(std::move(lights), view.frame.camera.eye);
}

class GamePasses {
 public:
  GamePasses(View& view, Atmosphere air, std::span<const Light> lights)
      : view_{view}, air_{std::move(air)}, hasLights_{!lights.empty()} {
    for (const Light& light : lights) {
      if (view.frustum.sees(reachOf(light))) lights_.push_back(light);
    }
    const SkyFiles files = skyFiles(view.world, air_);
    cap_ = view.assets.image(files.cap);
    side_ = view.assets.image(files.side);
    if (side_ == nullptr) side_ = cap_;
    if (cap_ == nullptr) cap_ = side_;
  }

  // The game draws the sky and backdrops first, without depth. Drawing them at the far plane after
  // the opaque faces gives the same picture, and shades no pixel that is covered later.
  void draw() {
    const DrawList list = view_.lists.of(view_);
    const std::vector<MeshDraw> meshes = listMeshes(view_);
    drawStage(list.solid, Stage::Opaque);
    for (const MeshDraw& mesh : meshes) {
      if (mesh.isTerrain) drawMesh(mesh);
    }
    if (useSky({"screen.vert", "sky.frag", ""})) {
      apply({.writesDepth = false, .culls = false});
      view_.fillScreen();
    }
    if (air_.inSkyZone) drawStage(list.solid, Stage::Backdrop);
    drawStage(list.solid, Stage::PlainWithAlpha);
    for (const Batch& batch : list.blended) drawBatch(batch, Stage::Blended);
    drawStage(list.solid, Stage::SkyWindow);
    drawGlow(list.solid);
    drawGlow(list.blended);
    for (const MeshDraw& mesh : meshes) {
      if (!mesh.isTerrain) drawMesh(mesh);
    }
  }

 private:
  enum class Stage : std::uint8_t { Opaque, Backdrop, PlainWithAlpha, Blended, SkyWindow };

  Stage stageOf(const Material& material) {
    if (material.has(flag::kFakeBackdrop)) return Stage::Backdrop;
    if (material.has(flag::kPortal)) return Stage::SkyWindow;
    const LoadedSurface* surface =
        material.plain ? view_.assets.surface(material.texture) : nullptr;
    const bool hasAlpha = surface != nullptr && surface->texture && !surface->texture->isOpaque();
    return hasAlpha ? Stage::PlainWithAlpha : Stage::Opaque;
  }

  void drawStage(std::span<const Batch> batches, Stage stage) {
    for (const Batch& batch : batches) {
      if (stageOf(view_.brushes.material(batch.material)) != stage) continue;
      drawBatch(batch, stage);
      ++view_.stats.opaqueDrawCalls;
    }
  }

  Shading shadingOf(const Material& material) {
    Shading shading{.glow = {material.glow[0], material.glow[1], material.glow[2]},
                    .alpha = material.alpha,
                    .cutoff = material.cutoff,
                    .lit = !material.has(flag::kUnlit | flag::kFakeLit | flag::kFakeBackdrop),
                    .fogged = !material.has(flag::kNoFog | flag::kAlphaBlend),
                    .plain = material.plain,
                    .backdrop = material.has(flag::kFakeBackdrop)};
    if (const LoadedSurface* surface = view_.assets.surface(material.texture)) {
      shading.texture = surface->texture.get();
      shading.tint = surface->resolved.tint;
    }
    if (shading.backdrop) {
      shading.gain = Vec3{kBackdropGain};
    } else if (material.has(flag::kFakeLit) && !material.has(flag::kUnlit)) {
      shading.gain = air_.ambient * kFakeLitShare;
    }
    if (material.has(flag::kModulated)) shading.gain *= shading.tint;
    return shading;
  }

  void drawBatch(const Batch& batch, Stage stage) {
    const Material& material = view_.brushes.material(batch.material);
    Program* program = stage == Stage::SkyWindow ? useSky({"surface.vert", "sky.frag", "WINDOW"})
                                                 : useShading(shadingOf(material), batch.bounds);
    if (program == nullptr) return;
    const bool blends = stage == Stage::Blended || stage == Stage::PlainWithAlpha;
    const bool writes =
        stage == Stage::Blended ? material.has(flag::kModulated) : stage != Stage::Backdrop;
    apply({blends ? Blend::Alpha : Blend::Off, writes, !material.has(flag::kTwoSided)});
    view_.pan(*program, material);
    view_.brushes.drawFaces(batch.ranges);
  }

  void drawGlow(std::span<const Batch> batches) {
    for (const Batch& batch : batches) {
      const Material& material = view_.brushes.material(batch.material);
      const Colour glow{material.glow[0], material.glow[1], material.glow[2], 1};
      if (Vec3{glow} == Vec3{0} || material.has(flag::kFakeBackdrop)) continue;
      Program* program = view_.use({"surface.vert", "flat.frag", ""});
      if (program == nullptr) return;
      program->set("uColour", glow);
      apply({Blend::Add, false, !material.has(flag::kTwoSided)});
      view_.brushes.drawFaces(batch.ranges);
    }
  }

  void drawMesh(const MeshDraw& draw) {
    Program* program =
        useShading({.texture = draw.texture,
                    .sampling = draw.isTerrain ? Sampling::Trilinear : Sampling::Nearest,
                    .tint = draw.colour,
                    .cutoff = draw.cutoff,
                    .lit = !draw.shines},
                   draw.bounds);
    if (program == nullptr) return;
    place(*program, draw.placement);
    apply({.blend = draw.blends() ? Blend::Alpha : Blend::Off, .culls = draw.isTerrain});
    draw.mesh->draw();
  }

  void setFog(Program& program, bool fogged) const {
    constexpr float kShortestRamp = 1e-4F;
    const Fog& fog = air_.fog;
    program.set("uFogColour", fog.colour);
    program.set("uFog", Vec3{fog.start, 1 / std::max(fog.end - fog.start, kShortestRamp),
                             fogged ? std::max(fog.density, 0.0F) : 0});
  }

  Program* useSky(const ShaderKey& key) {
    Program* program = cap_ != nullptr ? view_.use(key) : nullptr;
    if (program == nullptr) return nullptr;
    setFog(*program, true);
    program->set("uSide", 1);
    view_.samplers.bind(1, side_, Sampling::Nearest);
    view_.samplers.bind(0, cap_, Sampling::Nearest);
    return program;
  }

  Program* useShading(const Shading& shading, const Aabb& bounds) {
    const LightUniforms lights = lightUniforms(lights_, bounds, view_.frame.seconds);
    // A software driver pays for every branch and loop in a shader, taken or not.
    std::string macros = shading.cutoff > 0 ? "MASKED" : "";
    if (shading.lit) macros += " LIT";
    if (shading.backdrop) macros += " FAR";
    if (std::ssize(lights.places) > lights.sunCount) macros += " LAMPS";
    Program* program = view_.use({"surface.vert", "game.frag", macros});
    if (program == nullptr) return nullptr;
    view_.samplers.bind(0, shading.texture, shading.sampling);
    setFog(*program, shading.fogged);
    program->set("uTint", Vec4{shading.tint, shading.alpha});
    program->set("uGain", shading.gain);
    program->set("uGlow", shading.glow);
    program->set("uCutoff", shading.cutoff);
    program->set("uAmbient", air_.ambient);
    program->set("uHeadlight", shading.plain && !hasLights_ ? kHeadlight : 0.0F);
    program->set("uSunCount", lights.sunCount);
    program->set("uLightCount", static_cast<int>(lights.places.size()));
    program->set("uLightPlace", lights.places);
    program->set("uLightColour", lights.colours);
    program->set("uLightCone", lights.cones);
    if (lights.flickers) view_.stats.animated = true;
    return program;
  }

  View& view_;
  Atmosphere air_;
  bool hasLights_;
  std::vector<Light> lights_;  // those that reach into the view
  Texture* cap_ = nullptr;
  Texture* side_ = nullptr;
};

void applyAfterEffects(View& view, TargetBuffers& buffers) {
  apply({.writesDepth = false, .culls = false, .depthTest = GL_ALWAYS});
  const auto filter = [&](TargetBuffers::Layer& from, TargetBuffers::Layer& to, const char* macros,
                          Vec2 step) {
    Program* program = view.use({"screen.vert", "bloom.frag", macros});
    if (program == nullptr) return;
    to.bind();
    view.samplers.bind(0, from.colour.get(), Sampling::Screen);
    program->set("uStep", step / Vec2{from.size});
    view.fillScreen();
  };
  filter(buffers.scene, buffers.bloom[0], "BRIGHT", {});
  filter(buffers.bloom[0], buffers.bloom[1], "", {1, 0});
  filter(buffers.bloom[1], buffers.bloom[0], "", {0, 1});
  buffers.picture.bind();
  Program* program = view.use({"screen.vert", "grade.frag", ""});
  if (program == nullptr) return;
  program->set("uBloom", 1);
  view.samplers.bind(1, buffers.bloom[0].colour.get(), Sampling::Screen);
  view.samplers.bind(0, buffers.scene.colour.get(), Sampling::Nearest);
  view.fillScreen();
}

}  // namespace

void GameView::draw(View& view, TargetBuffers& buffers) {
  const Frame& frame = view.frame;
  const glm::ivec2 half = glm::max(buffers.picture.size / 2, 1);
  const bool graded = frame.afterEffects &&
                      buffers.scene.ensure(buffers.picture.size, buffers.depth.get()) &&
                      buffers.bloom[0].ensure(half) && buffers.bloom[1].ensure(half);
  (graded ? buffers.scene : buffers.picture).bind();
  apply({});
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

  if (!frame.atmosphere && view.assets.hasScripts()) {
    airAtEye_ = atmosphereAt(view.world, frame.camera.eye);
  }
  const std::vector<Light> lights = lightsOf(view);
  GamePasses{
      view,
      frame.atmosphere ? withZoneLines(*frame.atmosphere, view.world, frame.camera.eye) : airAtEye_,
      lights}
      .draw();
  sprites_.draw(view, lights);
  if (graded) applyAfterEffects(view, buffers);
}

}  // namespace oz::render
