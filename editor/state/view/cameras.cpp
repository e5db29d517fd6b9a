#include "state/view/cameras.hpp"

#include <algorithm>
#include <cmath>

#include "edit/terrain/placed.hpp"
#include "format/ozone/flags.hpp"
#include "geometry/faces.hpp"
#include "geometry/framing.hpp"
#include "geometry/picking.hpp"
#include "play/player/player.hpp"
#include "state/view/depth.hpp"
#include "world/terrain_parts.hpp"

namespace oz::editor {
namespace {

constexpr float kDegreesPerPoint = 0.172F;  // the game's 0.003 radians
constexpr float kSteepestPitch = 89;

void frameDrawing(View& view, const Aabb& box) {
  constexpr float kMargin = 1.25F;
  constexpr float kLeastHeight = 12;
  const float wide = glm::dot(box.size(), glm::abs(rightOf(view.camera)));
  const float high = glm::dot(box.size(), glm::abs(upOf(view.camera)));
  if (!isInDepth(view, box)) view.depthRange.reset();
  view.camera.eye = box.centre();
  view.camera.orthoHeight = std::max(
      {high * kMargin, wide * kMargin * view.size.y / std::max(view.size.x, 1.0F), kLeastHeight});
}

}  // namespace

void frame(Views& views, const Aabb& box) {
  for (View& view : views.all) {
    if (view.camera.isOrthographic()) frameDrawing(view, box);
  }
  views.camera() = framing(views.camera(), views[ViewKind::Perspective].size, box);
}

std::optional<Aabb> mapBounds(const World& world) {
  constexpr std::uint32_t kAiry = flag::kBlends | flag::kFakeBackdrop | flag::kNoBspCuts;
  std::optional<Aabb> seen;
  for (const ItemId id : world.ids()) {
    const Item& item = *world.find(id);
    const Brush* brush = item.as<Brush>();
    const bool counts = brush ? !brush->surface.has(kAiry) : item.as<Heightmap>() != nullptr;
    if (counts && item.bounds) seen = merged(seen.value_or(*item.bounds), *item.bounds);
  }
  return seen ? seen : worldBounds(world);
}

void lookAtWorld(Views& views, const World& world) {
  constexpr float kPitch = -20;
  constexpr float kBackAway = 10;
  views.atEyeHeight = false;
  views.camera() = {.yaw = 30, .pitch = 2 * kPitch};
  for (View& view : views.all) view.depthRange.reset();
  frame(views, mapBounds(world).value_or(boxAround(Vec3{0}, Vec3{10})));
  const Item* start = world.playerStart();
  if (!start) return;
  const PlayerStart& spawn = *start->as<PlayerStart>();
  const Vec3 head = spawn.feet + Vec3{0, 0, 2 * world.profile().eyeHeight};
  const Ray backwards{head, -lookDirection(spawn.yaw, kPitch)};
  const float distance = std::max(clearDistance(world, backwards, kBackAway + 1) - 1, 0.0F);
  views.camera() = {backwards.at(distance), spawn.yaw, kPitch};
}

void look(Camera& camera, Vec2 movement) {
  camera.yaw = std::fmod(camera.yaw + movement.x * kDegreesPerPoint, 360.0F);
  camera.pitch =
      std::clamp(camera.pitch - movement.y * kDegreesPerPoint, -kSteepestPitch, kSteepestPitch);
}

void fly(Camera& camera, Vec3 direction, float distance, bool level) {
  if (direction == Vec3{0}) return;
  const Vec3 forward = level ? lookDirection(camera.yaw) : forwardOf(camera);
  const Vec3 way = rightOf(camera) * direction.x + forward * direction.y + Vec3{0, 0, direction.z};
  camera.eye += way * distance / glm::length(direction);
}

void orbit(Camera& camera, Vec3 pivot, Vec2 movement) {
  constexpr float kFasterThanLooking = 2;
  const Vec3 arm = camera.eye - pivot;
  const Vec3 seen{glm::dot(arm, rightOf(camera)), glm::dot(arm, upOf(camera)),
                  glm::dot(arm, forwardOf(camera))};
  look(camera, movement * kFasterThanLooking);
  camera.eye =
      pivot + rightOf(camera) * seen.x + upOf(camera) * seen.y + forwardOf(camera) * seen.z;
}

void pan(View& view, Vec3 grabbed, Vec2 movement) {
  Camera& camera = view.camera;
  camera.eye += (upOf(camera) * movement.y - rightOf(camera) * movement.x) *
                unitsPerPixel(camera, view.size, grabbed);
}

void zoom(View& view, Vec3 towards, float notches) {
  constexpr float kFactorPerNotch = 0.82F;
  constexpr float kLeastHeight = 1;
  constexpr float kMostHeight = 20000;
  constexpr float kLeastStride = 0.4F;  // so that one can pass through a wall
  Camera& camera = view.camera;
  const float factor = std::pow(kFactorPerNotch, notches);
  Vec3 arm = towards - camera.eye;
  if (camera.isOrthographic()) {
    const float height = std::clamp(camera.orthoHeight * factor, kLeastHeight, kMostHeight);
    arm -= forwardOf(camera) * glm::dot(arm, forwardOf(camera));
    camera.eye += arm * (1 - height / camera.orthoHeight);
    camera.orthoHeight = height;
    return;
  }
  const float distance = glm::length(arm);
  const float stride = std::max(distance * std::abs(1 - factor), kLeastStride * std::abs(notches));
  camera.eye +=
      (distance > 0 ? arm / distance : forwardOf(camera)) * std::copysign(stride, notches);
}

void standOnFloor(Camera& camera, const Solids& solids) {
  const std::optional<Support> floor = solids.supportAt(Vec2{camera.eye}, camera.eye.z);
  const float eyeHeight = solids.world().profile().eyeHeight;
  if (floor) camera.eye.z = floor->height + eyeHeight;
  if (floor && !isTerrainPart(solids.world(), floor->item)) return;
  if (const auto ground = terrain::drawnGroundAt(solids.world(), DVec2{camera.eye}))
    camera.eye.z = static_cast<float>(ground->height) + eyeHeight;
}

Camera spawnCamera(const Solids& solids) {
  const PlayerStart spawn = play::spawnOf(solids);
  return {spawn.feet + Vec3{0, 0, solids.world().profile().eyeHeight}, spawn.yaw};
}

}  // namespace oz::editor
