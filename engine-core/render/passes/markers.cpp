#include "render/passes/markers.hpp"

#include <cmath>

#include "base/text.hpp"
#include "geometry/faces.hpp"
#include "geometry/picking.hpp"
#include "render/passes/editor_view.hpp"
#include "scene/legend.hpp"
#include "world/scripting/sound_loop.hpp"
#include "world/terrain_parts.hpp"

namespace oz::render {
namespace {

constexpr float kLargestFilledVolume = 64;
constexpr std::size_t kMostLinks = 32;

std::string fileNameIn(const std::string& path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

std::string labelOf(const World& world, const Item& item) {
  return printable(std::visit(Overloaded{
                                  [&](const PlayerStart&) -> std::string {
                                    return &item == world.playerStart() ? "Spawn" : "Unused spawn";
                                  },
                                  [](const Pickup& pickup) { return pickup.type; },
                                  [](const Npc& npc) { return npc.type; },
                                  [](const SoundEmitter& emitter) { return emitter.type; },
                                  [](const Light& light) { return light.name; },
                                  [&](const Zone&) { return world.zoneName(item); },
                                  [](const Portal& portal) { return "To " + portal.world; },
                                  [](const Trigger& trigger) { return trigger.script; },
                                  [](const PathNode& node) { return node.name; },
                                  [](const Door& door) { return fileNameIn(door.model); },
                                  [](const auto&) { return std::string{}; },
                              },
                              item.body));
}

class MarkerBuilder {
 public:
  explicit MarkerBuilder(View& view) : view_{view}, world_{view.world} {}

  Overlay build() {
    world_.forEach<PathNode>(Kind::PathNode, [&](const Item&, const PathNode& node) {
      nodesByName_.try_emplace(node.name, &node);
      nodes_.push_back(&node);
    });
    for (std::size_t kind = 0; kind < kKindCount; ++kind) {
      if (isBrush(static_cast<Kind>(kind))) continue;
      for (const ItemId id : world_.ids(static_cast<Kind>(kind))) {
        const Item& item = *world_.find(id);
        if (item.bounds && !view_.hidden.has(id)) add(item);
      }
    }
    if (view_.frame.markers) addPathLinks();
    return std::move(overlay_);
  }

 private:
  void add(const Item& item) {
    if (const auto* prop = item.as<Prop>()) {
      const auto* model = view_.assets.model(prop->model);
      if (model != nullptr && !*model) addStandIn(item, prop->model);
    } else if (const auto* heightmap = item.as<Heightmap>()) {
      const bool drawn = &item == world_.heightmap() && view_.assets.terrain(*heightmap) != nullptr;
      if (drawn || view_.assets.isLoading() || !view_.frame.markers) return;
      addMissingTerrain(item, heightmap->image);
    } else if (isTerrainPart(world_, item.id()) ||
               (isSoundLoop(item) && world_.groupOf(item.id()))) {
      return;
    } else if (view_.frame.markers && isVolume(item)) {
      addVolume(item, labelOf(world_, item));
    } else if (view_.frame.markers) {
      addPoint(item);
    }
  }

  void addIcon(const Item& item, std::string label, float range) {
    const ItemStyle style = styleOf(item);
    overlay_.icons.push_back(
        {item.bounds->centre(), style.icon, std::move(label), style.colour, Depth::Tested, range});
  }

  void addStandIn(const Item& item, const std::string& path) {
    const Colour colour = styleOf(item).colour;
    overlay_.boxes.push_back({*item.bounds, faded(colour, 0.35F), colour, 1.25F});
    addIcon(item, "No model: " + printable(fileNameIn(path)), 25);
    if (!view_.frame.markers) overlay_.icons.back().range = overlay_.icons.back().labelRange;
  }

  // Its base is filled, so that what stands on it does not seem to float.
  void addMissingTerrain(const Item& item, const std::string& path) {
    addVolume(item, "No terrain: " + printable(fileNameIn(path)));
    Aabb base = *item.bounds;
    base.max.z = base.min.z;
    overlay_.boxes.push_back({base, faded(styleOf(item).colour, 0.2F), Colour{0}});
  }

  void addVolume(const Item& item, std::string label) {
    const Colour colour = styleOf(item).colour;
    const Aabb& box = *item.bounds;
    const bool large = glm::length(box.size()) > kLargestFilledVolume;
    overlay_.boxes.push_back(
        {box, faded(colour, large ? 0 : 0.1F), faded(colour, large ? 0.5F : 0.9F), 1.25F});
    addIcon(item, std::move(label), item.as<Portal>() != nullptr ? 150 : 40);
    if (const auto* wind = item.as<WindZone>();
        wind && std::isnormal(glm::length(wind->direction))) {
      addArrow(overlay_,
               {box.centre(), box.centre() + glm::normalize(wind->direction) * 3.0F, colour, 2});
    }
    // An arrival has a place here only when the portal leads back into this world.
    const auto* portal = item.as<Portal>();
    if (portal != nullptr && portal->arrival && portal->world == world_.assets().place().name()) {
      addArrow(overlay_, {box.centre(), *portal->arrival, colour, 2, Depth::SeeThrough}, 1);
    }
  }

  void addPoint(const Item& item) {
    const Colour colour = styleOf(item).colour;
    const Vec3 centre = item.bounds->centre();
    const bool hasFigure = item.as<Npc>() || item.as<Pickup>();
    if (item.as<PlayerStart>())
      overlay_.boxes.push_back({*item.bounds, faded(colour, 0.25F), colour, 1.25F});
    if (hasFigure) overlay_.boxes.push_back({*item.bounds, Colour{0}, faded(colour, 0.45F), 1});
    addIcon(item, labelOf(world_, item), item.as<PlayerStart>() != nullptr ? 150 : 30);
    // Over its head, or its icon.
    if (hasFigure)
      overlay_.icons.back().position.z = item.bounds->max.z + (item.as<Npc>() ? 0.5F : 1.1F);
    const auto arrow = [&](Vec3 from, Vec3 way) {
      if (!std::isnormal(glm::length(way))) return;
      addArrow(overlay_, {from, from + glm::normalize(way) * 2.5F, colour, 2});
    };
    if (const auto* start = item.as<PlayerStart>()) {
      arrow(start->feet + Vec3{0, 0, 0.3F}, lookDirection(start->yaw));
    } else if (const auto* light = item.as<Light>()) {
      if (light->type == LightType::Spot) arrow(centre, light->position - light->aim);
      if (light->type == LightType::Directional) arrow(centre, -light->position);
    } else if (const auto* emitter = item.as<ParticleEmitter>()) {
      arrow(centre, turned(emitter->direction, emitter->yaw));
    }
  }

  // The way that NPCs go is bold; further `next=` names are faint.
  void addPathLinks() {
    const Colour colour = styleOf(Kind::PathNode).colour;
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      const PathNode& node = *nodes_[index];
      std::vector<const PathNode*> targets;
      for (const std::string& name : node.next) {
        const auto found = nodesByName_.find(name);
        if (found != nodesByName_.end() && targets.size() < kMostLinks)
          targets.push_back(found->second);
      }
      if (targets.empty() && node.loop) targets.push_back(nodes_.front());
      if (targets.empty() && index + 1 < nodes_.size()) targets.push_back(nodes_[index + 1]);
      for (const PathNode* target : targets) {
        const Colour shade = faded(colour, target == targets.front() ? 1 : 0.4F);
        const Vec3 head = glm::mix(node.position, target->position, 0.6F);
        addArrow(overlay_, {node.position, head, shade}, 0.7F);
        overlay_.lines.push_back({head, target->position, shade});
      }
    }
  }

  View& view_;
  const World& world_;
  Overlay overlay_;
  std::vector<const PathNode*> nodes_;
  std::map<std::string_view, const PathNode*> nodesByName_;
};

void addLightReach(Overlay& overlay, const Light& light, Colour colour) {
  if (light.type == LightType::Directional || !(light.radius > 0)) return;
  const OverlayLine style{.colour = faded(colour, 0.7F), .width = 1, .depth = Depth::SeeThrough};
  const Vec3 away = light.position - light.aim;
  if (light.type == LightType::Point || !std::isnormal(glm::length(away))) {
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
      addCircle(overlay, light.position, axis, light.radius, style);
    }
    return;
  }
  const Vec3 axis = glm::normalize(away);
  const float cosine = std::clamp(light.outerCone, -1.0F, 1.0F);
  const std::size_t first = overlay.lines.size();
  addCircle(overlay, light.position + axis * (light.radius * cosine), axis,
            light.radius * std::sqrt(1 - cosine * cosine), style);
  for (std::size_t index = first, end = overlay.lines.size(); index < end; index += 5) {
    OverlayLine ray = overlay.lines[index];
    ray.from = light.position;
    overlay.lines.push_back(ray);
  }
}

}  // namespace

Overlay entityMarkers(View& view) {
  return MarkerBuilder{view}.build();
}

Overlay selectionMarkers(View& view) {
  constexpr float kOutlineWidth = 2;
  const bool many = view.frame.selected.size() > kMostWideOutlines;
  Overlay overlay;
  for (const ItemId id : view.frame.selected) {
    const Item* item = view.world.find(id);
    if (item == nullptr || !item->bounds || view.hidden.has(id)) continue;
    if (many && isTerrainPart(view.world, id)) continue;
    if (const auto* brush = item->as<Brush>()) {
      if (many) continue;
      for (const Segment& edge : brushEdges(*brush)) {
        overlay.lines.push_back(
            {edge.from, edge.to, colour::kSelection, kOutlineWidth, Depth::SeeThrough});
      }
      continue;
    }
    Aabb box = *item->bounds;
    if (isSoundLoop(*item)) {
      overlay.boxes.push_back({box, Colour{0}, faded(styleOf(Kind::Emitter).colour, 0.6F), 1});
      continue;
    }
    if (const auto* prop = item->as<Prop>()) {
      const auto* model = view.assets.model(prop->model);
      if (model != nullptr && *model) box = placedBounds(*prop, (*model)->bounds);
    }
    const float fill = item->as<Prop>() || item->as<Heightmap>() ? 0 : 0.12F;
    overlay.boxes.push_back({box, faded(colour::kSelection, fill), colour::kSelection,
                             kOutlineWidth, Depth::SeeThrough});
    if (many) continue;
    const Colour own = styleOf(*item).colour;
    if (const auto* light = item->as<Light>()) addLightReach(overlay, *light, own);
    if (const auto* node = item->as<PathNode>()) {
      addCircle(overlay, node->position, {0, 0, 1}, node->radius, {.colour = own});
    }
  }
  return overlay;
}

}  // namespace oz::render
