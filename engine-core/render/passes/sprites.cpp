#include "render/passes/sprites.hpp"

#include <cmath>
#include <cstddef>
#include <numbers>

#include "base/noise.hpp"

namespace oz::render {
namespace {

constexpr float kFullTurn = 2 * std::numbers::pi_v<float>;
constexpr std::size_t kMostSprites = 8000;
constexpr float kMostParticlesEach = 500;
constexpr float kFlareFalloff = 2.5F;
constexpr int kRain = 2;

struct SpriteVertex {
  Vec3 position;
  Vec2 uv;
  Colour colour;
};

// Quads that face the camera.
class SpriteList {
 public:
  explicit SpriteList(const Camera& camera) : right_{rightOf(camera)}, up_{upOf(camera)} {}

  void add(Vec3 centre, float size, Colour colour) { add(centre, size, up_ * size, colour); }
  void add(Vec3 centre, float width, Vec3 tall, Colour colour) {
    for (const Vec2 uv : {Vec2{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
      vertices.push_back(
          {centre + right_ * (width * (uv.x - 0.5F)) + tall * (0.5F - uv.y), uv, colour});
    }
  }
  bool isFull() const { return vertices.size() >= 6 * kMostSprites; }

  std::vector<SpriteVertex> vertices;

 private:
  Vec3 right_;
  Vec3 up_;
};

Vec3 withinCone(Vec3 axis, float halfAngle, float round, float out) {
  const Vec3 first =
      glm::normalize(glm::cross(axis, std::abs(axis.z) < 0.9F ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
  const float angle = glm::radians(halfAngle) * std::sqrt(out);
  const Vec3 aside = first * std::cos(round) + glm::cross(axis, first) * std::sin(round);
  return axis * std::cos(angle) + aside * std::sin(angle);
}

Aabb reachOf(const ParticleEmitter& emitter) {
  const float life = emitter.life;
  const float reach = std::abs(emitter.speed * life) + std::abs(emitter.gravity) * life * life / 2 +
                      std::abs(emitter.radius) + std::max(emitter.sizeStart, emitter.sizeEnd);
  return boxAround(emitter.position, Vec3{reach});
}

void addParticles(SpriteList& list, const ParticleEmitter& emitter, std::uint32_t seed,
                  double seconds) {
  const float rate = std::min(emitter.rate, kMostParticlesEach / emitter.life);
  const Vec3 aim = turned(emitter.direction, emitter.yaw);
  const Vec3 axis = std::isnormal(glm::length(aim)) ? glm::normalize(aim) : Vec3{0, 0, 1};
  const double newest = std::floor(seconds * rate);
  for (int older = static_cast<int>(rate * emitter.life); older >= 0; --older) {
    const double birth = newest - older;
    const auto age = static_cast<float>(seconds - birth / rate);
    if (!(age <= emitter.life)) continue;
    const auto number =
        static_cast<std::uint32_t>(static_cast<std::int64_t>(std::fmod(birth, 1e9)));
    const auto chance = [&](std::uint32_t which) { return hashedFraction(number, which, seed); };
    const Vec3 start = lookDirection(360 * chance(0)) * (emitter.radius * std::sqrt(chance(1)));
    const Vec3 velocity =
        withinCone(axis, emitter.spread, kFullTurn * chance(2), chance(3)) * emitter.speed;
    const float part = age / emitter.life;
    list.add(
        emitter.position + start + velocity * age - Vec3{0, 0, emitter.gravity * age * age / 2},
        glm::mix(emitter.sizeStart, emitter.sizeEnd, part),
        {glm::mix(emitter.colourStart, emitter.colourEnd, part), 1 - part * part});
  }
}

// A box of flakes that is fixed in the world, and wraps round the eye.
void addWeather(SpriteList& list, const Weather& weather, Vec3 eye, double seconds) {
  constexpr double kSide = 36;
  const bool rain = weather.type == kRain;
  const DVec3 velocity{weather.wind, -weather.speed * (rain ? 6 : 1)};
  const auto count = static_cast<std::uint32_t>(std::clamp(weather.density * 5, 0.0F, 2000.0F));
  for (std::uint32_t index = 0; index < count; ++index) {
    const DVec3 start{hashedFraction(index, 1), hashedFraction(index, 2), hashedFraction(index, 3)};
    const Vec3 offset{(glm::fract(start + (velocity * seconds - DVec3{eye}) / kSide) - 0.5) *
                      kSide};
    const Colour colour{weather.colour, glm::clamp(glm::length(offset) - 1, 0.0F, 0.85F)};
    if (rain) {
      list.add(eye + offset, 0.04F, {0, 0, 0.7F}, colour);
    } else {
      list.add(eye + offset, 0.14F, colour);
    }
  }
}

void addFlares(SpriteList& list, const Light& light) {
  const float size = std::clamp(0.08F * light.radius, 0.8F, 8.0F);
  if (light.corona) list.add(light.position, 2.5F * size, {light.colour, 70.0F / 255});
  if (light.flare) {
    const float alpha = std::min((120 + 20 * light.intensity) / 255, 1.0F);
    list.add(light.position, size, {light.colour, alpha});
  }
}

}  // namespace

SpritePass::SpritePass()
    : buffer_{sizeof(SpriteVertex),
              {{3, GL_FLOAT, offsetof(SpriteVertex, position)},
               {2, GL_FLOAT, offsetof(SpriteVertex, uv)},
               {4, GL_FLOAT, offsetof(SpriteVertex, colour)}}} {}

void SpritePass::draw(View& view, std::span<const Light> lights) {
  struct Run {
    std::size_t end;
    Texture* texture;
    float falloff;
    Blend blend;
  };
  const Frame& frame = view.frame;
  SpriteList list{frame.camera};
  std::vector<Run> runs;
  const auto emit = [&](const Item& item, const ParticleEmitter& emitter) {
    if (view.hidden.has(item.id()) || list.isFull() || !(emitter.rate > 0 && emitter.life > 0) ||
        !std::isfinite(emitter.life) || !view.frustum.sees(reachOf(emitter))) {
      return;
    }
    addParticles(list, emitter, indexOf(item.id()), frame.seconds);
    Texture* texture = view.assets.image(emitter.texture, PathUse::Prop);
    runs.push_back({list.vertices.size(), texture, texture != nullptr ? 0 : 0.7F, Blend::Alpha});
  };
  view.world.forEach<ParticleEmitter>(Kind::ParticleEmitter, emit);
  const Item* weather = view.world.weather();
  if (weather != nullptr && weather->as<Weather>()->type != 0 && !view.hidden.has(weather->id())) {
    addWeather(list, *weather->as<Weather>(), frame.camera.eye, frame.seconds);
    runs.push_back({list.vertices.size(), nullptr, 0.5F, Blend::Alpha});
  }
  if (!runs.empty()) view.stats.animated = true;
  for (const Light& light : lights) addFlares(list, light);
  runs.push_back({list.vertices.size(), nullptr, kFlareFalloff, Blend::Add});

  Program* program = list.vertices.empty() ? nullptr : view.use({"sprite.vert", "sprite.frag", ""});
  if (program == nullptr) return;
  buffer_.assign(list.vertices.data(), list.vertices.size());
  buffer_.bind();
  std::size_t first = 0;
  for (const Run& run : runs) {
    apply({.blend = run.blend, .writesDepth = false, .culls = false});
    view.samplers.bind(0, run.texture, Sampling::Smooth);
    program->set("uFalloff", run.falloff);
    glDrawArrays(GL_TRIANGLES, static_cast<GLint>(first), static_cast<GLsizei>(run.end - first));
    first = run.end;
  }
}

}  // namespace oz::render
