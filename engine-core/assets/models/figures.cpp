#include "assets/models/figures.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace oz {
namespace {

constexpr Vec3 kBone{0.78F, 0.72F, 0.58F};
constexpr Vec3 kSteel{0.5F, 0.54F, 0.6F};
constexpr Vec3 kIron{0.12F, 0.13F, 0.16F};
constexpr Vec3 kLeather{0.24F, 0.13F, 0.06F};
constexpr Vec3 kGold{0.95F, 0.66F, 0.12F};
constexpr Vec3 kEmber{1.01F, 0.45F, 0.05F};

// Flat-shaded solids, each round a line.
class Sculptor {
 public:
  struct Joint {
    Vec3 at{0};
    float radius = 0;
  };

  // Through the joints, and closed at both ends.
  void limb(Vec3 colour, std::initializer_list<Joint> joints, int sides = 6) {
    const std::span all{joints.begin(), joints.size()};
    const Vec3 axis = glm::normalize(all.back().at - all.front().at);
    const Vec3 across =
        glm::normalize(glm::cross(axis, std::abs(axis.x) > 0.9F ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    const auto rim = [&](const Joint& joint, int side) {
      const float angle =
          glm::radians(360.0F * (static_cast<float>(side) + 0.5F) / static_cast<float>(sides));
      return joint.at +
             joint.radius * (across * std::cos(angle) + glm::cross(axis, across) * std::sin(angle));
    };
    for (int side = 0; side < sides; ++side) {
      triangle(colour, all.front().at, rim(all.front(), side + 1), rim(all.front(), side));
      triangle(colour, all.back().at, rim(all.back(), side), rim(all.back(), side + 1));
      for (std::size_t next = 1; next < all.size(); ++next) {
        const Joint& from = all[next - 1];
        triangle(colour, rim(from, side), rim(from, side + 1), rim(all[next], side + 1));
        triangle(colour, rim(from, side), rim(all[next], side + 1), rim(all[next], side));
      }
    }
  }

  void ball(Vec3 colour, Vec3 middle, float radius) {
    const auto ring = [&](float up, float out) {
      return Joint{middle + Vec3{0, 0, up * radius}, out * radius};
    };
    limb(colour, {ring(-1, 0.2F), ring(-0.7F, 0.72F), ring(0, 1), ring(0.7F, 0.72F), ring(1, 0.2F)},
         8);
  }

  void block(Vec3 colour, Vec3 middle, Vec3 half) {
    for (int axis = 0; axis < 3; ++axis) {
      for (const float way : {-1.0F, 1.0F}) {
        const auto corner = [&](float u, float v) {
          Vec3 signs{way};
          signs[(axis + 1) % 3] = u * way;
          signs[(axis + 2) % 3] = v;
          return middle + signs * half;
        };
        triangle(colour, corner(-1, -1), corner(1, -1), corner(1, 1));
        triangle(colour, corner(-1, -1), corner(1, 1), corner(-1, 1));
      }
    }
  }

  Model finish() && {
    model_.bounds = {Vec3{INFINITY}, Vec3{-INFINITY}};
    for (const ModelPart& part : model_.parts) {
      for (const Vertex& vertex : part.vertices)
        model_.bounds = merged(model_.bounds, {vertex.position, vertex.position});
    }
    return std::move(model_);
  }

 private:
  void triangle(Vec3 colour, Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = glm::cross(b - a, c - a);
    if (!std::isnormal(glm::length(normal))) return;
    auto part = std::ranges::find(model_.parts, Vec4{colour, 1}, &ModelPart::colour);
    if (part == model_.parts.end()) part = model_.parts.insert(part, {.colour = {colour, 1}});
    for (const Vec3 point : {a, b, c}) part->vertices.push_back({point, glm::normalize(normal)});
  }

  Model model_;
};

// Stooped, with its arms out.
void sculptWalker(Sculptor& clay, Vec3 skin, Vec3 cloth) {
  clay.limb(cloth,
            {{{0, 0.03F, 0.78F}, 0.23F},
             {{0, 0, 1.02F}, 0.2F},
             {{0, -0.07F, 1.36F}, 0.29F},
             {{0, -0.12F, 1.5F}, 0.13F}},
            8);
  clay.limb(kLeather, {{{0, 0.02F, 0.88F}, 0.235F}, {{0, 0.01F, 0.96F}, 0.225F}}, 8);
  clay.ball(skin, {0, -0.18F, 1.63F}, 0.17F);
  clay.block(kIron, {0, -0.32F, 1.55F}, {0.06F, 0.015F, 0.02F});
  for (const float side : {-1.0F, 1.0F}) {
    const float stride = 0.13F * side;
    clay.limb(cloth * 0.5F, {{{0.12F * side, 0.02F, 0.85F}, 0.13F},
                             {{0.15F * side, stride - 0.08F, 0.47F}, 0.1F},
                             {{0.16F * side, stride, 0.1F}, 0.075F}});
    clay.block(kLeather, {0.16F * side, stride - 0.06F, 0.06F}, {0.08F, 0.16F, 0.06F});
    clay.limb(cloth,
              {{{0.24F * side, -0.07F, 1.38F}, 0.11F}, {{0.34F * side, -0.28F, 1.17F}, 0.08F}});
    clay.limb(skin, {{{0.34F * side, -0.26F, 1.18F}, 0.065F},
                     {{0.28F * side, -0.55F, 1.2F + stride / 2}, 0.045F}});
    clay.ball(skin, {0.28F * side, -0.58F, 1.19F + stride / 2}, 0.07F);
    clay.ball(kEmber, {0.065F * side, -0.325F, 1.66F}, 0.035F);
  }
}

// A lean hunter with a tail and wrist blades.
void sculptSkaarj(Sculptor& clay) {
  constexpr Vec3 kScales{0.13F, 0.3F, 0.14F};
  constexpr Vec3 kPlates{0.42F, 0.26F, 0.08F};
  clay.limb(kScales,
            {{{0, 0.12F, 0.88F}, 0.18F},
             {{0, 0.04F, 1.1F}, 0.16F},
             {{0, -0.1F, 1.42F}, 0.3F},
             {{0, -0.2F, 1.58F}, 0.12F}},
            8);
  clay.limb(kScales,
            {{{0, -0.1F, 1.72F}, 0.07F}, {{0, -0.27F, 1.68F}, 0.15F}, {{0, -0.54F, 1.6F}, 0.06F}});
  clay.limb(kScales,
            {{{0, 0.18F, 0.95F}, 0.12F}, {{0, 0.55F, 0.62F}, 0.08F}, {{0.15F, 1, 0.6F}, 0}});
  for (const float side : {-1.0F, 1.0F}) {
    clay.limb(kScales, {{{0.13F * side, 0.12F, 0.95F}, 0.13F},
                        {{0.24F * side, -0.16F, 0.6F}, 0.09F},
                        {{0.24F * side, 0.14F, 0.3F}, 0.06F},
                        {{0.26F * side, 0, 0.04F}, 0.05F}});
    clay.limb(kBone, {{{0.26F * side, 0.05F, 0.07F}, 0.08F}, {{0.29F * side, -0.27F, 0.02F}, 0}},
              4);
    clay.ball(kPlates, {0.3F * side, -0.1F, 1.48F}, 0.14F);
    clay.limb(kScales,
              {{{0.32F * side, -0.1F, 1.44F}, 0.09F}, {{0.47F * side, -0.06F, 1.12F}, 0.07F}});
    clay.limb(kPlates,
              {{{0.47F * side, -0.02F, 1.13F}, 0.08F}, {{0.44F * side, -0.36F, 1.02F}, 0.07F}});
    clay.limb(kSteel, {{{0.45F * side, -0.3F, 1.08F}, 0.045F}, {{0.4F * side, -0.85F, 1.04F}, 0}},
              4);
    clay.limb(kBone, {{{0.07F * side, -0.2F, 1.76F}, 0.045F}, {{0.16F * side, 0.12F, 1.9F}, 0}}, 4);
    clay.ball(kEmber, {0.09F * side, -0.37F, 1.71F}, 0.035F);
  }
}

// All shoulders and fists.
void sculptBrute(Sculptor& clay) {
  constexpr Vec3 kHide{0.42F, 0.2F, 0.13F};
  clay.limb(kHide,
            {{{0, 0.04F, 0.55F}, 0.3F},
             {{0, 0, 0.9F}, 0.4F},
             {{0, -0.02F, 1.38F}, 0.5F},
             {{0, 0.02F, 1.64F}, 0.26F}},
            8);
  clay.limb(kIron, {{{0, 0.04F, 0.52F}, 0.34F}, {{0, 0.02F, 0.78F}, 0.39F}}, 8);
  clay.ball(kHide, {0, -0.32F, 1.6F}, 0.19F);
  for (const float side : {-1.0F, 1.0F}) {
    clay.limb(kHide, {{{0.2F * side, 0.04F, 0.62F}, 0.18F}, {{0.27F * side, 0, 0.12F}, 0.14F}});
    clay.block(kIron, {0.28F * side, -0.06F, 0.08F}, {0.15F, 0.22F, 0.08F});
    clay.ball(kSteel * 0.6F, {0.52F * side, 0, 1.48F}, 0.25F);
    clay.limb(kBone, {{{0.58F * side, 0, 1.64F}, 0.07F}, {{0.7F * side, 0, 1.92F}, 0}}, 4);
    clay.limb(kHide, {{{0.58F * side, 0, 1.4F}, 0.17F},
                      {{0.72F * side, 0, 1}, 0.14F},
                      {{0.68F * side, -0.2F, 0.66F}, 0.16F}});
    clay.ball(kIron, {0.68F * side, -0.24F, 0.56F}, 0.2F);
    clay.limb(kBone, {{{0.09F * side, -0.46F, 1.5F}, 0.035F}, {{0.13F * side, -0.56F, 1.63F}, 0}},
              4);
    clay.ball(kEmber, {0.075F * side, -0.48F, 1.66F}, 0.035F);
  }
}

// One eye over trailing arms.
void sculptFloater(Sculptor& clay) {
  constexpr Vec3 kJelly{0.34F, 0.17F, 0.48F};
  constexpr int kArms = 6;
  clay.ball(kJelly, {0, 0, 1.3F}, 0.48F);
  clay.ball(kBone, {0, -0.3F, 1.33F}, 0.25F);
  clay.ball({0.2F, 1.01F, 0.8F}, {0, -0.46F, 1.33F}, 0.12F);
  for (int arm = 0; arm < kArms; ++arm) {
    const auto at = [&](float out, float z) {
      return turned(Vec3{out, 0, z}, 360.0F * static_cast<float>(arm) / kArms);
    };
    clay.limb(kJelly * 0.6F,
              {{at(0.22F, 1), 0.09F},
               {at(0.36F, 0.65F), 0.065F},
               {at(0.22F, 0.35F), 0.04F},
               {at(0.33F, 0), 0}},
              5);
    clay.limb(kBone, {{at(0.27F, 1.62F), 0.06F}, {at(0.42F, 1.86F), 0}}, 4);
  }
}

void sculptVial(Sculptor& clay, Vec3 potion) {
  clay.ball(potion, {0, 0, -0.12F}, 0.27F);
  clay.limb(kSteel * 1.6F, {{{0, 0, 0.1F}, 0.1F}, {{0, 0, 0.28F}, 0.08F}, {{0, 0, 0.31F}, 0.12F}},
            8);
  clay.limb(kLeather * 2.0F, {{{0, 0, 0.3F}, 0.07F}, {{0, 0, 0.42F}, 0.085F}}, 8);
}

void sculptGem(Sculptor& clay, Vec3 colour) {
  clay.limb(
      colour,
      {{{0, 0, -0.42F}, 0}, {{0, 0, -0.1F}, 0.2F}, {{0, 0, 0.16F}, 0.2F}, {{0, 0, 0.45F}, 0}});
}

void sculptPickup(Sculptor& clay, Figure figure) {
  if (figure == Figure::HealthVial) sculptVial(clay, {0.9F, 0.08F, 0.1F});
  if (figure == Figure::ManaVial) sculptVial(clay, {0.1F, 0.3F, 0.95F});
  if (figure == Figure::Crystal) sculptGem(clay, {0.2F, 0.85F, 0.9F});
  if (figure == Figure::Token) sculptGem(clay, kGold);
  if (figure == Figure::Medkit) {
    constexpr Vec3 kCross{0.05F, 0.6F, 0.2F};
    clay.block(Vec3{0.9F}, Vec3{0}, {0.36F, 0.13F, 0.26F});
    clay.block(kCross, Vec3{0}, {0.18F, 0.14F, 0.06F});
    clay.block(kCross, Vec3{0}, {0.06F, 0.14F, 0.18F});
    clay.block(kIron, {0, 0, 0.3F}, {0.13F, 0.03F, 0.04F});
  } else if (figure == Figure::Coin) {
    clay.limb(kGold, {{{0, -0.04F, 0}, 0.3F}, {{0, 0.04F, 0}, 0.3F}}, 12);
    clay.limb(kGold * 0.6F, {{{0, -0.05F, 0}, 0.18F}, {{0, 0.05F, 0}, 0.18F}}, 4);
  } else if (figure == Figure::Key) {
    clay.limb(kGold, {{{0, -0.04F, 0.25F}, 0.19F}, {{0, 0.04F, 0.25F}, 0.19F}}, 8);
    clay.limb(kIron, {{{0, -0.05F, 0.25F}, 0.09F}, {{0, 0.05F, 0.25F}, 0.09F}}, 8);
    clay.block(kGold, {0, 0, -0.16F}, {0.04F, 0.035F, 0.28F});
    for (const float z : {-0.24F, -0.39F}) clay.block(kGold, {0.1F, 0, z}, {0.08F, 0.03F, 0.04F});
  } else if (figure == Figure::Crate) {
    clay.block({0.2F, 0.27F, 0.1F}, {0, 0, -0.1F}, {0.32F, 0.18F, 0.18F});
    for (const float x : {-0.2F, 0.0F, 0.2F})
      clay.limb(kGold, {{{x, 0, 0.05F}, 0.06F}, {{x, 0, 0.24F}, 0.06F}, {{x, 0, 0.38F}, 0}});
  } else if (figure == Figure::Gun) {
    clay.block(kSteel * 0.5F, {0, 0, 0.08F}, {0.26F, 0.055F, 0.08F});
    clay.limb(kSteel, {{{0.2F, 0, 0.11F}, 0.04F}, {{0.6F, 0, 0.11F}, 0.035F}});
    clay.limb(kLeather * 1.8F, {{{-0.24F, 0, 0.08F}, 0.07F}, {{-0.56F, 0, 0}, 0.12F}}, 4);
    clay.limb(kLeather * 1.8F, {{{-0.13F, 0, 0.02F}, 0.06F}, {{-0.2F, 0, -0.22F}, 0.06F}}, 4);
    clay.block(kIron, {0.1F, 0, -0.1F}, {0.05F, 0.035F, 0.12F});
  } else if (figure == Figure::Blade) {
    clay.limb(kSteel * 1.6F, {{{0, 0, -0.2F}, 0.07F}, {{0, 0, 0.42F}, 0.06F}, {{0, 0, 0.6F}, 0}},
              4);
    clay.block(kGold, {0, 0, -0.22F}, {0.2F, 0.04F, 0.03F});
    clay.limb(kLeather, {{{0, 0, -0.46F}, 0.04F}, {{0, 0, -0.22F}, 0.035F}});
  } else if (figure == Figure::Shield) {
    clay.limb(kSteel, {{{0, 0.03F, 0}, 0.4F}, {{0, -0.06F, 0}, 0.32F}});
    clay.ball(kGold, {0, -0.04F, 0}, 0.12F);
  }
}

Model cardModel() {
  ModelPart part;
  for (const Vec2 uv : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
    part.vertices.push_back({{0.5F - uv.x, 0, 0.5F - uv.y}, {0, -1, 0}, uv});
  }
  return {{part}, boxAround(Vec3{0}, Vec3{0.5F})};
}

}  // namespace

Figure figureOf(const NpcType& type) {
  if (type.floats) return Figure::Floater;
  if (equalsIgnoringCase(type.name, "Walker")) return Figure::Walker;
  if (equalsIgnoringCase(type.name, "Skaarj")) return Figure::Skaarj;
  return equalsIgnoringCase(type.name, "Brute") ? Figure::Brute : Figure::Stranger;
}

Figure figureOf(std::string_view name, const PickupType& type) {
  if (type.weapon) return type.weapon->reach > 0 ? Figure::Blade : Figure::Gun;
  if (name == "Medkit") return Figure::Medkit;
  if (name == "Key") return Figure::Key;
  if (name == "Ammo") return Figure::Crate;
  if (type.effect == PickupEffect::Health) return Figure::HealthVial;
  if (type.effect == PickupEffect::Mana || name == "ManaTonic") return Figure::ManaVial;
  if (type.effect == PickupEffect::Energy) return Figure::Crystal;
  if (type.effect == PickupEffect::Coin) return Figure::Coin;
  return type.effect == PickupEffect::Equipment ? Figure::Shield : Figure::Token;
}

Model modelOf(Figure figure) {
  if (figure == Figure::Card) return cardModel();
  Sculptor clay;
  if (figure == Figure::Walker) sculptWalker(clay, {0.42F, 0.5F, 0.36F}, {0.4F, 0.1F, 0.08F});
  if (figure == Figure::Stranger) sculptWalker(clay, kSteel, {0.12F, 0.2F, 0.42F});
  if (figure == Figure::Skaarj) sculptSkaarj(clay);
  if (figure == Figure::Brute) sculptBrute(clay);
  if (figure == Figure::Floater) sculptFloater(clay);
  sculptPickup(clay, figure);
  return std::move(clay).finish();
}

}  // namespace oz
