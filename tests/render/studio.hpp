#pragma once

#include <map>
#include <ostream>
#include <string>

#include "render/gl/context.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

namespace oz {
inline std::ostream& operator<<(std::ostream& out, Texel texel) {
  return out << int{texel.r} << ' ' << int{texel.g} << ' ' << int{texel.b};
}
}  // namespace oz

namespace oz::render {

// One context and one renderer for the whole run, because shaders take long to compile.
Renderer& sharedRenderer();
std::unique_ptr<Renderer> newRenderer(const RendererOptions& options);

// A world whose game root holds our shipped textures, and in GameData/: grey.png (128), white.png,
// half.png (clear on its left, white on its right) and stripe.png (white above, black below).
World studioWorld(std::string_view text, std::map<std::string, std::string> files = {});

// The Game view with no fog and no after-effects.
Frame plainGame(const Camera& camera, float ambient = 0.1F);
inline constexpr Camera kLookingDown{.eye = {0, 0, 8}, .pitch = -90};
inline constexpr Camera kLookingAlongX{.eye = {0, 0, 0}, .yaw = 90};

Image pictureOf(const World& world, const Frame& frame, int width = 65, int height = 65);
Texel centreOf(const World& world, const Frame& frame);
FrameStats statsOf(Renderer& renderer, const World& world, const Frame& frame);

// Within one level on each channel.
bool looksLike(Texel texel, Vec3 levels);

}  // namespace oz::render
