#include "assets/models/plants.hpp"

#include <fmt/core.h>
#include <glm/gtc/type_precision.hpp>

#include <cmath>
#include <map>
#include <optional>
#include <random>

#include "base/noise.hpp"
#include "base/text.hpp"

namespace oz {
namespace {

// The texture has a band for each, from its colour in the shade to that in the sun. The game casts
// no shadows, so the models carry their own.
enum class Band : std::uint8_t {
  Bark,
  Needles,
  OldNeedles,
  Leaves,
  PaleLeaves,
  Grass,
  Stone,
  Moss
};
constexpr std::array<std::array<Vec3, 2>, 8> kBands{{{{{38, 27, 20}, {104, 78, 54}}},
                                                     {{{14, 34, 24}, {56, 104, 58}}},
                                                     {{{20, 38, 22}, {74, 108, 52}}},
                                                     {{{26, 54, 24}, {112, 158, 62}}},
                                                     {{{44, 64, 24}, {156, 170, 66}}},
                                                     {{{44, 76, 30}, {150, 176, 80}}},
                                                     {{{66, 66, 70}, {160, 156, 148}}},
                                                     {{{62, 66, 62}, {134, 146, 112}}}}};
constexpr int kBandRows = 64;
constexpr int kShades = 128;
// How far from the middle of its band a corner lies, and clear of the next band.
constexpr float kAside = 0.32F;

// Patches of about that size, each with a tone of its own and a darker rim.
float patchesAt(int x, int y, int size) {
  const Vec2 place = Vec2{x, y} / static_cast<float>(size);
  std::pair nearest{2.0F, 0.0F};
  for (int index = 0; index < 9; ++index) {
    const glm::ivec2 cell{x / size + index % 3 - 1, y / size + index / 3 - 1};
    const Vec2 middle =
        Vec2{cell} + Vec2{hashedFraction(cell.x, cell.y, 1), hashedFraction(cell.x, cell.y, 2)};
    nearest = std::min(nearest, {glm::distance(place, middle), hashedFraction(cell.x, cell.y, 3)});
  }
  return 0.8F + 0.55F * nearest.second - 0.4F * nearest.first * nearest.first;
}

// Sprays that overlap, and are lightest at their tips.
float needlesAt(int x, int y) {
  constexpr int kSprayWidth = 10;
  constexpr int kSprayLength = 22;
  const int spray = y / kSprayWidth;
  const int fromRib = std::abs(y % kSprayWidth - kSprayWidth / 2);
  const int along =
      x + 2 * fromRib +
      static_cast<int>(kSprayLength * hashedFraction(spray, 0, 4) + 5 * hashedFraction(y, 0, 5));
  const float toTip = static_cast<float>(along % kSprayLength) / kSprayLength;
  return 0.5F + 0.6F * toTip + 0.22F * hashedFraction(along / kSprayLength, spray, 6) +
         0.2F * hashedFraction(along / 4, y, 7);
}

// About 1. Light runs along x, as boughs and trunks do.
float grainAt(Band band, int x, int y) {
  switch (band) {
    case Band::Bark:
      return 0.7F + 0.5F * hashedFraction((x + 7 * y) / 12, y, 8);
    case Band::Needles:
    case Band::OldNeedles:
      return needlesAt(x, y);
    case Band::Leaves:
    case Band::PaleLeaves:
      return patchesAt(x, y, 4) * (0.3F + 0.6F * patchesAt(x, y, 11));
    case Band::Stone:
    case Band::Moss:
      return 0.3F + 0.35F * patchesAt(x, y, 17) + 0.2F * patchesAt(x, y, 3);
    default:
      return 1;
  }
}

std::shared_ptr<const Image> paintBands() {
  Image image = blankImage(kShades, kBandRows * kBands.size());
  for (int y = 0; y < image.height; ++y) {
    const auto& [dark, light] = kBands[y / kBandRows];
    for (int x = 0; x < kShades; ++x) {
      const Vec3 shown = glm::mix(dark, light, static_cast<float>(x) / (kShades - 1)) *
                         grainAt(static_cast<Band>(y / kBandRows), x, y);
      // The game's light brightens a texture, about as a square root does.
      const glm::u8vec3 colour{glm::mix(shown * shown / 255.0F, shown, 0.08F)};
      image.at(x, y) = {colour.r, colour.g, colour.b};
    }
  }
  return std::make_shared<Image>(std::move(image));
}

struct Corner {
  Vec3 position{0};
  float light = 0;  // from 0 to 1
  float aside = 0;  // from the middle of its band
};
using Ring = std::vector<Corner>;

class Modeller {
 public:
  explicit Modeller(unsigned seed) : dice_{seed} {}

  // The same on every system, as the standard's distributions are not.
  float random(float least, float most) {
    return glm::mix(least, most,
                    static_cast<float>(static_cast<double>(dice_()) / std::mt19937::max()));
  }

  Ring ring(Vec3 centre, float radius, int corners, float light, float rough, float turn = 0) {
    Ring points;
    for (int index = 0; index < corners; ++index) {
      const float reach = radius * random(1 - rough, 1 + rough);
      const float lift = radius * random(-rough, rough) / 2;
      const float angle = turn + 360.0F * static_cast<float>(index) / static_cast<float>(corners);
      const Vec3 way{std::cos(glm::radians(angle)), std::sin(glm::radians(angle)), 0};
      points.push_back({centre + way * reach + Vec3{0, 0, lift}, light + random(-rough, rough),
                        index % 2 == 0 ? kAside : -kAside});
    }
    return points;
  }

  void triangle(Band band, Corner a, Corner b, Corner c) {
    const Vec3 flat = glm::cross(b.position - a.position, c.position - a.position);
    for (const Corner& corner : {a, b, c}) {
      const float row = (static_cast<float>(band) + 0.5F + corner.aside) / kBands.size();
      vertices.push_back({corner.position,
                          glm::normalize(roundAbout ? corner.position - *roundAbout : flat),
                          {glm::clamp(corner.light, 0.02F, 0.98F), row}});
    }
  }

  void cap(Band band, const Ring& rim, Corner apex, bool facesUp = true) {
    for (std::size_t index = 0; index < rim.size(); ++index) {
      const Corner& next = rim[(index + 1) % rim.size()];
      facesUp ? triangle(band, rim[index], next, apex) : triangle(band, next, rim[index], apex);
    }
  }

  void wall(Band band, const Ring& lower, const Ring& upper) {
    for (std::size_t index = 0; index < lower.size(); ++index) {
      const std::size_t next = (index + 1) % lower.size();
      triangle(band, lower[index], lower[next], upper[index]);
      triangle(band, lower[next], upper[next], upper[index]);
    }
  }

  // It begins under the ground, which may slope.
  void trunk(float height) {
    constexpr int kSides = 6;
    roundAbout.reset();
    const Ring foot = ring({0, 0, -0.8F}, kTrunkRadius * 1.25, kSides, 0.9F, 0.05F);
    wall(Band::Bark, foot,
         ring({0, 0, height}, static_cast<float>(kTrunkRadius * 0.6), kSides, 0.2F, 0.05F));
  }

  void lump(Band band, Vec3 centre, Vec2 radii) {
    constexpr int kSides = 6;
    constexpr float kRough = 0.16F;
    const float turn = random(0, 60);
    const Vec3 up{0, 0, radii.y};
    if (band < Band::Stone) roundAbout = centre - up * 0.5F;
    const Ring lower = ring(centre - up * 0.4F, radii.x, kSides, 0.35F, kRough, turn);
    const Ring upper = ring(centre + up * 0.55F, radii.x * 0.78F, kSides, 0.75F, kRough, turn + 30);
    cap(band, lower, {centre - up, 0}, false);
    wall(band, lower, upper);
    cap(band, upper, {centre + up, 1});
  }

  std::vector<Vertex> vertices;
  // Foliage is lit as a ball about this point, so its triangles share their corners.
  std::optional<Vec3> roundAbout;

 private:
  std::mt19937 dice_;
};

// Skirts whose rims are cut into drooping boughs.
void modelPine(Modeller& model, int variant) {
  constexpr int kCorners = 12;
  constexpr float kBareTrunk = 2.8F;
  const int tiers = 6 + variant / 2;
  const Band band = variant % 2 == 0 ? Band::Needles : Band::OldNeedles;
  const float widest = model.random(2.7F, 3.3F);
  const float step =
      (static_cast<float>(kPineHeight) - kBareTrunk) / (static_cast<float>(tiers) + 1.2F);
  model.trunk(kBareTrunk + step);
  for (int tier = 0; tier < tiers; ++tier) {
    const float share = static_cast<float>(tier) / static_cast<float>(tiers);
    const Vec3 base{0, 0, kBareTrunk + step * static_cast<float>(tier)};
    const float turn = model.random(0, 70);
    Ring rim = model.ring(base, widest * (1 - 0.82F * share), kCorners, 0.8F, 0.14F, turn);
    for (std::size_t notch = 0; notch < rim.size(); notch += 2)
      rim[notch] = {glm::mix(base, rim[notch].position, 0.62F) + Vec3{0, 0, step * 0.25F}, 0.4F,
                    kAside};
    model.roundAbout = base - Vec3{0, 0, step};
    model.cap(band, rim, {base + Vec3{0, 0, step * 2.2F}, tier + 1 == tiers ? 0.9F : 0.1F});
    for (Corner& corner : rim) corner.light /= 2;
    model.cap(band, rim, {base + Vec3{0, 0, step * 0.5F}, 0}, false);
  }
}

void modelTree(Modeller& model, int variant) {
  const Band band = variant == kVariants - 1 ? Band::PaleLeaves : Band::Leaves;
  model.trunk(5);
  model.lump(band, {0, 0, 8.2F}, {1.7F, 1.4F});
  for (const Corner& bough : model.ring({0, 0, 6.8F}, 1.4F, 3, 0, 0.3F, 40))
    model.lump(band, bough.position, {1.6F, 1.3F});
  for (const Corner& bough : model.ring({0, 0, 5}, 1.9F, 4, 0, 0.3F))
    model.lump(band, bough.position, {1.6F, 1.15F});
}

void modelBush(Modeller& model, int variant) {
  const Band band = variant % 2 == 0 ? Band::Leaves : Band::OldNeedles;
  model.lump(band, {0, 0, 0.45F}, {0.9F, 0.75F});
  model.lump(band, {model.random(0.6F, 0.9F), 0, 0.25F}, {0.6F, 0.5F});
}

// Each blade has two sides.
void modelGrass(Modeller& model) {
  constexpr int kBlades = 7;
  for (const Corner& tip : model.ring({0, 0, 0.8F}, 0.55F, kBlades, 0.8F, 0.45F)) {
    const Vec3 aside = glm::normalize(Vec3{-tip.position.y, tip.position.x, 0}) * 0.13F;
    const Vec3 root{Vec2{tip.position} * 0.2F, -0.15F};
    model.triangle(Band::Grass, {root - aside}, {root + aside}, tip);
    model.triangle(Band::Grass, {root + aside}, {root - aside}, tip);
  }
}

void modelRock(Modeller& model, int variant) {
  const Band band = variant == 0 ? Band::Moss : Band::Stone;
  model.lump(band, {0, 0, kRockHeight * 0.25}, {kRockRadius, kRockHeight * 0.8});
  model.lump(band, {kRockRadius, model.random(-0.6F, 0.6F), 0.1F}, {0.55F, 0.5F});
}

std::map<std::string, ModelPart, std::less<>> modelAll() {
  const std::shared_ptr<const Image> texture = paintBands();
  std::map<std::string, ModelPart, std::less<>> all;
  for (std::size_t index = 0; index < kSpeciesNames.size() * kVariants; ++index) {
    const auto species = static_cast<Species>(index / kVariants);
    const int variant = static_cast<int>(index % kVariants);
    Modeller model{static_cast<unsigned>(index)};
    if (species == Species::Pine) modelPine(model, variant);
    if (species == Species::Tree) modelTree(model, variant);
    if (species == Species::Bush) modelBush(model, variant);
    if (species == Species::Grass) modelGrass(model);
    if (species == Species::Rock) modelRock(model, variant);
    all[plantPath(species, variant)] = {.vertices = std::move(model.vertices), .texture = texture};
  }
  return all;
}

}  // namespace

std::string withGeneratedLines(std::string_view prefab) {
  return replaceAll(prefab, fmt::format("{}Mesh.", kGeneratedLine), "Mesh.");
}

std::string plantPath(Species species, int variant) {
  return fmt::format("{}{}_{}.glb", kGeneratedFolder,
                     kSpeciesNames[static_cast<std::size_t>(species)], variant + 1);
}

const ModelPart* plantModel(std::string_view written) {
  if (!written.starts_with(kGeneratedFolder)) return nullptr;
  static const std::map<std::string, ModelPart, std::less<>> all = modelAll();
  const auto found = all.find(written);
  return found == all.end() ? nullptr : &found->second;
}

}  // namespace oz
