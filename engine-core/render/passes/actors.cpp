#include <cmath>

#include "render/passes/view.hpp"

namespace oz::render {
namespace {

constexpr float kNpcHeight = 1.8F;
constexpr float kPickupModelLift = 0.5F;
constexpr float kPickupIconLift = 0.9F;
constexpr float kPickupIconSize = 0.8F;
constexpr float kBillboardCutoff = 0.5F;
constexpr Vec4 kHurtColour{1, 0.25F, 0.2F, 1};

struct Shape {
  LoadedModel* model = nullptr;
  Placement placement;
  Texture* texture = nullptr;  // in place of the model's own
  bool isBillboard = false;
};

float yawToCamera(const View& view, Vec3 from) {
  const Vec3 way = view.frame.camera.eye - from;
  return glm::degrees(std::atan2(way.x, -way.y));
}

LoadedModel* ownModel(View& view, const TypeLook& look) {
  const auto* model = look.model ? view.assets.model(pathText(*look.model)) : nullptr;
  return model != nullptr ? model->get() : nullptr;
}

Shape npcShape(View& view, const Actor& actor, const NpcType& type) {
  const TypeLook& look = type.look;
  if (LoadedModel* model = ownModel(view, look)) {
    const float lift = look.lift - model->bounds.min.z * look.scale;
    // The game's models face +y in the file's axes.
    return {model,
            {actor.position + Vec3{0, 0, lift}, actor.yaw + 180, look.scale},
            view.assets.image(look.texture)};
  }
  if (Texture* image = view.assets.image(look.image)) {
    const Vec3 middle = actor.position + Vec3{0, 0, kNpcHeight / 2};
    return {&view.assets.figure(Figure::Card),
            {middle, yawToCamera(view, middle), kNpcHeight},
            image,
            true};
  }
  return {&view.assets.figure(figureOf(type)), {actor.position, actor.yaw}};
}

Shape pickupShape(View& view, const Actor& actor, const PickupType& type) {
  constexpr float kShowsItsDepth = 25;
  const TypeLook& look = type.look;
  const float yaw = yawToCamera(view, actor.position);
  if (LoadedModel* model = ownModel(view, look)) {
    return {model,
            {actor.position + Vec3{0, 0, kPickupModelLift}, yaw + 180, look.scale},
            view.assets.image(look.texture)};
  }
  if (Texture* image = view.assets.image(look.image)) {
    return {&view.assets.figure(Figure::Card),
            {actor.position + Vec3{0, 0, kPickupIconLift}, yaw, kPickupIconSize},
            image,
            true};
  }
  return {&view.assets.figure(figureOf(actor.type, type)), {actor.position, yaw + kShowsItsDepth}};
}

void addActor(View& view, const Definitions& definitions, const Actor& actor,
              std::vector<MeshDraw>& draws) {
  const NpcType* npc = actor.kind == Kind::Npc ? definitions.npc(actor.type) : nullptr;
  if ((actor.kind == Kind::Npc && !npc) || view.hidden.has(actor.item)) return;
  Shape shape =
      npc ? npcShape(view, actor, *npc) : pickupShape(view, actor, definitions.pickup(actor.type));
  // A mesh turns the other way from a heading.
  shape.placement.yaw = -shape.placement.yaw;
  const Aabb& own = shape.model->bounds;
  const float radius =
      glm::length(glm::max(glm::abs(own.min), glm::abs(own.max))) * std::abs(shape.placement.scale);
  const Aabb bounds = boxAround(shape.placement.position, Vec3{radius});
  if (!view.frustum.sees(bounds)) return;
  for (LoadedModel::Part& part : shape.model->parts) {
    draws.push_back(
        {.mesh = &part.mesh,
         .placement = shape.placement,
         .bounds = bounds,
         .texture = shape.texture != nullptr ? shape.texture : part.texture.get(),
         .colour = actor.isHurt ? kHurtColour : part.colour,
         .item = actor.item,
         .shines = actor.isHurt || shape.isBillboard || part.colour != glm::min(part.colour, 1.0F),
         .cutoff = shape.isBillboard ? kBillboardCutoff : 0});
  }
}

}  // namespace

void addActors(View& view, std::vector<MeshDraw>& draws) {
  const World& world = view.world;
  if (!view.frame.actors && world.ids(Kind::Npc).empty() && world.ids(Kind::Pickup).empty()) return;
  const Definitions* definitions = view.assets.definitions();
  if (definitions == nullptr) return;
  if (view.frame.actors) {
    for (const Actor& actor : *view.frame.actors) addActor(view, *definitions, actor, draws);
    return;
  }
  const Item* start = world.playerStart();
  world.forEach<Npc>(Kind::Npc, [&](const Item& item, const Npc& npc) {
    // A line gives no heading, so each awaits the player.
    const Vec3 way = (start ? start->as<PlayerStart>()->feet : Vec3{0}) - npc.feet;
    addActor(
        view, *definitions,
        {Kind::Npc, npc.type, npc.feet, glm::degrees(std::atan2(way.x, -way.y)), false, item.id()},
        draws);
  });
  world.forEach<Pickup>(Kind::Pickup, [&](const Item& item, const Pickup& pickup) {
    addActor(view, *definitions, {Kind::Pickup, pickup.type, pickup.position, 0, false, item.id()},
             draws);
  });
}

}  // namespace oz::render
