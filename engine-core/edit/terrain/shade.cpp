#include "edit/terrain/shade.hpp"

#include "edit/scenery/groves.hpp"
#include "edit/scenery/plant.hpp"
#include "edit/terrain/source/noise.hpp"
#include "format/ozone/flags.hpp"
#include "world/terrain_parts.hpp"

namespace oz::terrain {
namespace {

constexpr float kLongestShadow = 60;
// Under a lower sun, all would be shadow.
constexpr float kLowestSun = 0.2F;

// What casts a plant's shadow, at a size of 1: its radius at even heights from `from` to `to`.
struct Crown {
  Span heights;
  std::array<float, 6> radii;
};

// In the order of Species.
constexpr std::array<Crown, kSpeciesNames.size()> kCrowns{{
    {{2.8F, 10.5F}, {2.7F, 2.3F, 1.9F, 1.5F, 1.1F, 0.6F}},
    {{4, 9}, {2.2F, 3.2F, 3.2F, 2.6F, 2.2F, 1.2F}},
    {{0, 1}, {0.9F, 0.9F, 0.9F, 0.8F, 0.6F, 0.3F}},
    {},
    {{0, 1.5F}, {1.4F, 1.4F, 1.3F, 1.2F, 1, 0.6F}},
}};

// In the terrain's own measures.
class Shader {
 public:
  Shader(const Field& heights, Vec3 sun)
      : shade{heights.size()},
        heights_{heights},
        sun_{Vec2{sun} / std::max(sun.z, kLowestSun), 1} {}

  void addPlant(Vec3 foot, float size, const Crown& crown) {
    constexpr float kUnderBoughs = 0.55F;
    const float widest = size * std::ranges::max(crown.radii);
    if (widest == 0) return;
    const Vec3 reach{1.5F * widest, 1.5F * widest, 0};
    const Aabb bounds{foot - reach, foot + reach + Vec3{0, 0, size * crown.heights.high}};
    shadeBehind(bounds, [&](Vec3 ground) {
      float share = kUnderBoughs * ease(reach.x, 0, glm::distance(ground, foot));
      for (std::size_t at = 0; at < crown.radii.size(); ++at) {
        const float part = static_cast<float>(at) / static_cast<float>(crown.radii.size() - 1);
        const float rise =
            foot.z + size * glm::mix(crown.heights.low, crown.heights.high, part) - ground.z;
        const float off = glm::distance(Vec2{ground + sun_ * rise}, Vec2{foot});
        if (rise >= 0) share = std::max(share, ease(0.7F, -0.7F, off - size * crown.radii[at]));
      }
      return share;
    });
  }

  void addBlock(const Aabb& block) {
    shadeBehind(block, [&](Vec3 ground) {
      return entryDistance({ground, glm::normalize(sun_)}, block) ? 1.0F : 0.0F;
    });
  }

  Field shade;

 private:
  template <typename Share>
  void shadeBehind(const Aabb& bounds, const Share& shareAt) {
    // The ground may fall away behind it.
    constexpr float kFall = 4;
    const float height = bounds.max.z - blendedAt(heights_, Vec2{bounds.centre()}) + kFall;
    if (height <= 0) return;
    const Vec2 cast = glm::clamp(-Vec2{sun_} * height, -kLongestShadow, kLongestShadow);
    const Vec2 end{heights_.size()};
    const Window window{
        cellAt(glm::clamp(Vec2{bounds.min} + glm::min(cast, 0.0F), Vec2{0}, end)),
        cellAt(glm::clamp(Vec2{bounds.max} + glm::max(cast, 0.0F), Vec2{0}, end)) + 2};
    forEachIn(window.within(heights_.all()), [&](Cell point) {
      shade[point] = std::max(shade[point], shareAt(Vec3{Vec2{point}, heights_[point]}));
    });
  }

  const Field& heights_;
  Vec3 sun_;  // rises by 1
};

bool castsShadow(const World& world, const Item& item) {
  const Brush* brush = item.as<Brush>();
  return brush && item.bounds && !brush->cuts() && !isTerrainPart(world, item.id()) &&
         !brush->surface.has(flag::kInvisible | flag::kCollisionProxy | flag::kNoBspCuts);
}

}  // namespace

Field shadeOn(const World& world, const Placed& placed, Vec3 sun) {
  Shader shader{placed.land->ground.heights, sun};
  const Vec3 origin{placed.site.origin};
  for (const edit::Plant& plant : edit::plantsOf(world)) {
    shader.addPlant(Vec3{plant.foot} - origin, static_cast<float>(plant.size),
                    kCrowns[static_cast<std::size_t>(plant.species)]);
  }
  for (const ItemId id : world.ids()) {
    const Item& item = *world.find(id);
    if (castsShadow(world, item))
      shader.addBlock({item.bounds->min - origin, item.bounds->max - origin});
  }
  return std::move(shader.shade);
}

}  // namespace oz::terrain
