#include "check/cost/cost.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "edit/groups/containers.hpp"
#include "edit/kits/comment.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "geometry/faces.hpp"
#include "geometry/picking.hpp"
#include "geometry/surfaces.hpp"

namespace oz::check {
namespace {

struct LineCost {
  Cost cost;
  DrawnLine drawn;
  bool lacksModel = false;
};

Aabb withCullingMargin(const Aabb& box) {
  constexpr float kShareOfExtent = 0.02F;
  const Vec3 size = box.size();
  return grown(box, Vec3{1 + kShareOfExtent * std::max({size.x, size.y, size.z})});
}

std::vector<Face> facesWithTriangles(Brush brush, const Profile& profile) {
  if (brush.shape == Kind::Box) return {kFaces.begin(), kFaces.end()};
  // More slices bring no other face.
  constexpr int kEnoughSlices = 12;
  brush.slices = std::min(brush.slices, kEnoughSlices);
  std::vector<Face> faces;
  for (const FaceMesh& mesh : brushFaces(brush, profile)) faces.push_back(mesh.face);
  return faces;
}

LineCost costOfBrush(const Brush& brush, const Profile& profile) {
  LineCost line;
  DrawnLine& drawn = line.drawn;
  drawn.bounds = withCullingMargin(drawnBounds(brush));
  bool isQuantum = false;
  if (isPlain(brush)) {
    drawn.calls = isDrawn(brush, Face::Px) ? 1 : 0;
  } else if (!brush.surface.has(flag::kCollisionProxy)) {
    for (const Face face : facesWithTriangles(brush, profile)) {
      if (!isDrawn(brush, face)) continue;
      const Surface& surface = brush.surfaceOf(face);
      std::uint32_t& calls = surface.has(flag::kFakeBackdrop) ? drawn.backdropCalls : drawn.calls;
      calls += surface.has(flag::kGlow) ? 2 : 1;
      isQuantum = isQuantum || surface.has(flag::kQuantum);
    }
  }
  line.cost.calls = drawn.calls + drawn.backdropCalls;
  // It is skipped in view for its flag, and out of view like any other.
  if (isQuantum) drawn.calls = 0;
  return line;
}

LineCost costOfMesh(std::size_t calls, const Aabb& bounds) {
  return {.cost = {.calls = calls},
          .drawn = {.bounds = withCullingMargin(bounds),
                    .calls = static_cast<std::uint32_t>(calls),
                    .isBrush = false}};
}

LineCost costOfLine(const World& world, const Item& item) {
  if (const auto* brush = item.as<Brush>()) return costOfBrush(*brush, world.profile());
  if (const std::optional<Brush> left = drawnBrush(item, world.profile()))
    return costOfBrush(*left, world.profile());
  if (const auto* prop = item.as<Prop>()) {
    if (const Model* model = modelOf(*prop, world.assets()))
      return costOfMesh(model->drawCalls, placedBounds(*prop, model->bounds));
    LineCost guess = costOfMesh(1, item.bounds.value_or(Aabb{}));
    guess.lacksModel = true;
    return guess;
  }
  if (item.as<Heightmap>() && &item == world.heightmap())
    return costOfMesh(1, item.bounds.value_or(Aabb{}));
  if (const auto* emitter = item.as<ParticleEmitter>()) {
    const bool emits = emitter->rate > 0 && emitter->life > 0;
    return {.cost = {.particles = emits ? decimal(emitter->rate) * decimal(emitter->life) : 0}};
  }
  return {.cost = {.lights = item.as<Light>() ? 1U : 0U}};
}

GroupCost rowFor(const Group& group) {
  if (group.comment.kind == GroupKind::Terrain) return {"Terrain", "terrain", group.heading};
  if (group.comment.kind == GroupKind::Container)
    return {std::string{group.value(edit::kGroupNameKey)}, "group", group.heading};
  const auto comment = edit::readKitComment(group);
  return {comment ? comment->kit.title() : group.comment.name, "kit", group.heading};
}

GroupCost rowFor(const Section& section) {
  return {section.title.empty() ? "Top of the file" : section.title, "section", section.heading};
}

// In file order, each with its items and no cost yet.
std::vector<GroupCost> emptyRows(const World& world) {
  std::vector<GroupCost> rows;
  std::unordered_map<ItemId, std::size_t> byHeading;
  const auto rowOf = [&](const auto& holder) -> GroupCost& {
    const auto [entry, isNew] = byHeading.try_emplace(holder.heading, rows.size());
    if (isNew) rows.push_back(rowFor(holder));
    return rows[entry->second];
  };
  for (const Section& section : world.sections()) {
    for (const ItemId id : section.items) {
      const std::vector<const Group*> holders = world.holdersOf(id);
      (holders.empty() ? rowOf(section) : rowOf(*holders.front())).items.push_back(id);
    }
  }
  return rows;
}

void sortDearestFirst(WorldCost& cost) {
  std::vector<std::uint32_t> order(cost.groups.size());
  std::iota(order.begin(), order.end(), 0U);
  std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
    return cost.groups[a].cost.calls > cost.groups[b].cost.calls;
  });
  std::vector<std::uint32_t> newPlaces(order.size());
  std::vector<GroupCost> sorted;
  for (const std::uint32_t place : order) {
    newPlaces[place] = static_cast<std::uint32_t>(sorted.size());
    if (cost.groups[place].cost != Cost{}) sorted.push_back(std::move(cost.groups[place]));
  }
  cost.groups = std::move(sorted);
  for (DrawnLine& line : cost.drawn) line.group = newPlaces[line.group];
}

glm::mat4 gameProjection(const Camera& camera) {
  constexpr float kAspect = 16.0F / 9;
  const Camera lens{camera.eye, camera.yaw, camera.pitch};
  return projectionMatrix(lens, kAspect, kGameDepthRange.x, kGameDepthRange.y) * viewMatrix(lens);
}

}  // namespace

Cost& Cost::operator+=(const Cost& more) {
  calls += more.calls;
  lights += more.lights;
  particles += more.particles;
  return *this;
}

WorldCost measureCost(const World& world) {
  WorldCost cost{.groups = emptyRows(world)};
  cost.drawn.reserve(world.ids().size());
  for (std::uint32_t place = 0; place < cost.groups.size(); ++place) {
    GroupCost& group = cost.groups[place];
    for (const ItemId id : group.items) {
      const Item& item = *world.find(id);
      LineCost line = costOfLine(world, item);
      group.cost += line.cost;
      if (line.lacksModel) ++cost.unreadModels;
      line.drawn.group = place;
      if (line.cost.calls > 0) cost.drawn.push_back(line.drawn);
      const auto* brush = item.as<Brush>();
      if (brush && brush->surface.has(flag::kOccluder))
        cost.occluders.push_back(occluderOf(*brush));
    }
    cost.total += group.cost;
  }
  sortDearestFirst(cost);
  return cost;
}

GameLens::GameLens(const Camera& camera, std::span<const Occluder> occluders)
    : eye_{camera.eye}, frustum_{gameProjection(camera)} {
  // Leaving some out only raises the count, and keeps the work from growing with the square.
  constexpr std::size_t kMostOccluders = 32;
  occluders_ = occluders.first(std::min(occluders.size(), kMostOccluders));
}

std::size_t GameLens::callsFor(const DrawnLine& line) const {
  const auto hides = [&](const Occluder& occluder) { return occluder.hides(line.bounds, eye_); };
  const bool isSeen =
      frustum_.sees(line.bounds) && !(line.isBrush && std::ranges::any_of(occluders_, hides));
  return line.backdropCalls + (isSeen ? line.calls : 0);
}

std::size_t GameLens::callsFor(std::span<const DrawnLine> lines) const {
  std::size_t calls = 0;
  for (const DrawnLine& line : lines) calls += callsFor(line);
  return calls;
}

ViewCost viewCost(const WorldCost& cost, const Camera& camera) {
  const GameLens lens{camera, cost.occluders};
  ViewCost view{.byGroup = std::vector<std::size_t>(cost.groups.size())};
  for (const DrawnLine& line : cost.drawn) {
    const std::size_t calls = lens.callsFor(line);
    view.calls += calls;
    view.byGroup[line.group] += calls;
  }
  return view;
}

std::vector<std::string> exceededBudgets(const Cost& total, const PerfFigures& estimate) {
  std::vector<std::string> sentences;
  const bool hasTooManyCalls = total.calls > kBudget.calls;
  if (hasTooManyCalls) {
    sentences.push_back(
        fmt::format("{} draw calls are over the budget of {}", total.calls, kBudget.calls));
  }
  for (const Finding& finding : perfFindings(estimate)) {
    if (finding.rule != "perf-draw-calls") {
      sentences.push_back(finding.message);
    } else if (!hasTooManyCalls) {
      sentences.push_back(finding.message + ", as the game's validator estimates them");
    }
  }
  return sentences;
}

}  // namespace oz::check
