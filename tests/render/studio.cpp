#include "studio.hpp"

#include "painters/generated.hpp"
#include "support/places.hpp"

namespace oz::render {

std::unique_ptr<Renderer> newRenderer(const RendererOptions& options) {
  static const auto context = HeadlessContext::create();
  if (!context) FAIL(context.error().message);
  auto renderer = Renderer::create(options);
  if (!renderer) FAIL(renderer.error().message);
  return *std::move(renderer);
}

Renderer& sharedRenderer() {
  static const std::unique_ptr<Renderer> renderer = newRenderer(HeadlessContext::rendererOptions());
  return *renderer;
}

World studioWorld(std::string_view text, std::map<std::string, std::string> files) {
  constexpr Texel kWhite{255, 255, 255};
  files["GameData/grey.png"] = encodePng(blankImage(1, 1, {128, 128, 128}));
  files["GameData/white.png"] = encodePng(blankImage(1, 1, kWhite));
  files["GameData/half.png"] = encodePng({2, 1, {{255, 0, 0, 0}, kWhite}});
  files["GameData/stripe.png"] = encodePng({1, 2, {kWhite, {}}});
  for (const char* slot : {"1.png", "2.png", "3.png"}) {
    files.try_emplace(std::string{"GameData/Worlds/Case/oztex/tileset/"} + slot,
                      files["GameData/grey.png"]);
  }
  for (const GeneratedTexture& texture : generatedTextures()) {
    const std::string path = "GameData/Tex/" + std::string{texture.path};
    if (text.find(path) != std::string_view::npos)
      files[path] = *readFile(test::sourceFolder() / path);
  }
  return test::worldOf(text, files);
}

Frame plainGame(const Camera& camera, float ambient) {
  return {.camera = camera,
          .mode = ViewMode::Game,
          .markers = false,
          .atmosphere = Atmosphere{.fog = {.density = 0}, .ambient = Vec3{ambient}},
          .afterEffects = false};
}

Image pictureOf(const World& world, const Frame& frame, int width, int height) {
  Target target{width, height};
  sharedRenderer().draw(world, frame, target);
  for (const std::string& message : sharedRenderer().takeMessages()) FAIL(message);
  return target.readPixels();
}

Texel centreOf(const World& world, const Frame& frame) {
  return pictureOf(world, frame).at(32, 32);
}

FrameStats statsOf(Renderer& renderer, const World& world, const Frame& frame) {
  Target target{32, 32};
  return renderer.draw(world, frame, target);
}

bool looksLike(Texel texel, Vec3 levels) {
  const Vec3 miss = glm::abs(Vec3{texel.r, texel.g, texel.b} - levels);
  const bool close = std::max({miss.r, miss.g, miss.b}) <= 1;
  if (!close) UNSCOPED_INFO("the pixel is " << texel);
  return close;
}

}  // namespace oz::render
