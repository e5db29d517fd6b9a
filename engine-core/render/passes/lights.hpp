#pragma once

#include <span>
#include <vector>

#include "world/item.hpp"

namespace oz::render {

inline constexpr std::size_t kMostLights = 64;

// Colour times intensity times its effect at this time.
Vec3 radianceOf(const Light& light, double seconds);
bool flickers(const Light& light);

// The game's choice: directional ones, then those whose radius holds the eye, then the rest, each
// group nearest first, up to the limit.
std::vector<Light> chooseLights(std::vector<Light> lights, Vec3 eye);

// All space for one that has no radius.
Aabb reachOf(const Light& light);

// The uniforms of game.frag. Directional lights come first.
struct LightUniforms {
  int sunCount = 0;
  std::vector<Vec4> places;   // a position and a radius; for a sun, the way to it
  std::vector<Vec4> colours;  // and the outer cone's cosine
  std::vector<Vec4> cones;    // the axis, and 1 / (inner - outer)
  bool flickers = false;
};

// Of the chosen lights, those that reach the region.
LightUniforms lightUniforms(std::span<const Light> chosen, const Aabb& region, double seconds);

}  // namespace oz::render
