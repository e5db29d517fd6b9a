#include "render/renderer.hpp"

#include <fmt/core.h>

#include "render/passes/brush_lists.hpp"
#include "render/passes/editor_view.hpp"
#include "render/passes/game_view.hpp"
#include "render/passes/icon_pass.hpp"
#include "render/passes/markers.hpp"
#include "render/passes/overlay_mesh.hpp"

namespace oz::render {
namespace {

// From the spawn's own eye, its marker is not in the way.
constexpr float kMarkerClearance = 1.2F;
constexpr Vec2 kEditorDepthRange{0.1F, 20'000};

glm::mat4 viewProjectionOf(const Frame& frame, Vec2 size) {
  const Vec2 range = frame.mode == ViewMode::Game ? kGameDepthRange : kEditorDepthRange;
  return projectionMatrix(frame.camera, size.x / size.y, range.x, range.y) *
         viewMatrix(frame.camera);
}

// What an overlay of markers was made from, beside the world's entities.
struct MarkerSource {
  std::uint64_t assetVersion = 0;
  std::vector<ItemId> hidden;

  bool operator==(const MarkerSource&) const = default;
};

struct CachedMarkers {
  MarkerSource source;
  Overlay overlay;
  OverlayMesh mesh;
};

void leaveGlClean() {
  apply({.culls = false, .depthTest = GL_ALWAYS});
  glFrontFace(GL_CCW);
  glBindSampler(0, 0);
  glBindSampler(1, 0);
  glActiveTexture(GL_TEXTURE0);
  glBindVertexArray(0);
  glUseProgram(0);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace

struct Renderer::Parts {
  Parts(const RendererOptions& options, std::unique_ptr<GlyphAtlas> atlas)
      : multisamples{options.multisample.value_or(!isSoftwareDriver())},
        shaders{options.shaderFolder},
        assets{options},
        icons{std::move(atlas)} {}

  // Returns those whose icons are still to be drawn.
  std::vector<const Overlay*> drawOverlays(View& view);
  OverlayMesh& staticMesh(View& view, const std::shared_ptr<const Overlay>& overlay);

  bool multisamples;
  Shaders shaders;
  Samplers samplers;
  AssetCache assets;
  BrushStore brushes;
  BrushLists lists;
  GameView game;
  IconPass icons;
  GlName<GlKind::VertexArray> noVertices;
  std::array<CachedMarkers, 2> markers;  // with the frame's markers off, and on
  OverlayMesh passing;
  std::map<std::weak_ptr<const Overlay>, OverlayMesh, std::owner_less<>> statics;
  std::vector<std::string> messages;
};

OverlayMesh& Renderer::Parts::staticMesh(View& view,
                                         const std::shared_ptr<const Overlay>& overlay) {
  const auto [entry, isNew] = statics.try_emplace(overlay);
  if (isNew) {
    entry->second.assign(*overlay);
    ++view.stats.overlaysUploaded;
  }
  return entry->second;
}

std::vector<const Overlay*> Renderer::Parts::drawOverlays(View& view) {
  const Frame& frame = view.frame;
  drawSelectionTint(view);
  std::vector<const Overlay*> drawn;
  std::erase_if(statics, [](const auto& entry) { return entry.first.expired(); });
  for (const std::shared_ptr<const Overlay>& overlay : frame.staticOverlays) {
    if (!overlay) continue;
    staticMesh(view, overlay).draw(view);
    drawn.push_back(overlay.get());
  }

  CachedMarkers& cached = markers[frame.markers ? 1 : 0];
  MarkerSource source{assets.version(), {frame.hidden.begin(), frame.hidden.end()}};
  if (cached.source != source) {
    cached.source = std::move(source);
    cached.overlay = entityMarkers(view);
    cached.mesh.assign(cached.overlay);
  }
  cached.mesh.draw(view, kMarkerClearance);
  drawn.push_back(&cached.overlay);

  // What is being worked on shows at any depth.
  view.depthRange.reset();
  if (!frame.selected.empty()) {
    passing.assign(selectionMarkers(view));
    passing.draw(view);
  }
  if (frame.overlay != nullptr) {
    passing.assign(*frame.overlay);
    passing.draw(view);
    drawn.insert(drawn.begin(), frame.overlay);
  }
  return drawn;
}

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_{std::move(parts)} {}
Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create(const RendererOptions& options) {
  const auto find = [](void* context, const char* name) {
    const auto* from = static_cast<const RendererOptions*>(context);
    return reinterpret_cast<GLADapiproc>(from->findGlFunction(name));
  };
  if (options.findGlFunction != nullptr) {
    gladLoadGLUserPtr(find, const_cast<RendererOptions*>(&options));
  }
  if (GLAD_GL_VERSION_3_3 == 0) return Error{"the graphics driver does not offer OpenGL 3.3"};
  if (const auto shader = readFile(options.shaderFolder / "view.glsl"); !shader) {
    return Error{"the shaders are not installed: " + shader.error().message};
  }
  Result<std::unique_ptr<GlyphAtlas>> atlas = GlyphAtlas::load(options.fontFolder);
  if (!atlas) return atlas.error();
  return std::unique_ptr<Renderer>{
      new Renderer{std::make_unique<Parts>(options, *std::move(atlas))}};
}

FrameStats Renderer::draw(const World& world, const Frame& frame, Target& target) {
  Parts& parts = *parts_;
  if (target.width() == 0 || target.height() == 0) return {};
  TargetBuffers* buffers = target.buffers();
  if (buffers == nullptr) {
    parts.messages = {fmt::format("the graphics driver cannot make a picture of {} x {}",
                                  target.width(), target.height())};
    leaveGlClean();
    return {};
  }
  parts.assets.beginFrame(world.sharedAssets());
  const BrushStore::Change change = parts.brushes.follow(world);
  if (change.entities) {
    for (CachedMarkers& cached : parts.markers) cached.source = {};
  }
  const Vec2 size{target.width(), target.height()};
  View view{world,         frame,
            parts.shaders, parts.samplers,
            parts.assets,  parts.brushes,
            parts.lists,   parts.noVertices.get(),
            size,          viewProjectionOf(frame, size)};

  // The file's axes are left-handed, so what faces the eye winds clockwise.
  glFrontFace(GL_CW);
  glDisable(GL_SCISSOR_TEST);
  const bool shaded = !view.isGame() && !frame.camera.isOrthographic();
  const bool sampled = shaded && parts.multisamples && buffers->bindMultisampled();
  if (!sampled) buffers->picture.bind();
  if (view.isGame()) {
    parts.game.draw(view, *buffers);
  } else if (shaded) {
    drawShadedView(view);
  } else {
    drawLineView(view);
  }
  const std::vector<const Overlay*> overlays = parts.drawOverlays(view);
  if (sampled) buffers->resolveMultisampled();
  parts.icons.draw(view, overlays, *buffers);
  leaveGlClean();

  view.stats.brushesUploaded = change.uploaded;
  view.stats.filesUploaded = parts.assets.takeLoadCount();
  view.stats.loading = parts.assets.isLoading();
  return view.stats;
}

Thumbnail Renderer::thumbnail(const AssetsPtr& assets, const Path& file) {
  return parts_->assets.thumbnail(assets, file);
}

bool Renderer::reloadChangedShaders() {
  return parts_->shaders.reloadChanged();
}

std::vector<std::string> Renderer::takeMessages() {
  std::vector<std::string> messages = parts_->shaders.takeMessages();
  for (std::string& message : std::exchange(parts_->messages, {}))
    messages.push_back(std::move(message));
  return messages;
}

}  // namespace oz::render
