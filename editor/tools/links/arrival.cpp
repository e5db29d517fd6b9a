#include "tools/links/arrival.hpp"

#include <algorithm>

#include "edit/operations/operations.hpp"
#include "format/layout.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"
#include "geometry/picking.hpp"
#include "play/player/player.hpp"
#include "state/view/cameras.hpp"
#include "tools/snapping.hpp"

namespace oz::editor {

Result<ArrivalPick> beginArrivalPick(const Editor& editor) {
  const Item* item = editor.workspace.single();
  const Portal* portal = item ? item->as<Portal>() : nullptr;
  if (!portal) return Error{"Select one portal"};
  const WorldPlace& place = editor.workspace.place();
  const Path worlds = place.root ? worldsFolderOf(*place.root) : place.folder.parent_path();
  const Path file = worlds / pathFromText(portal->world) / kWorldFileName;
  const Result<World> other = file == place.file ? editor.world() : loadWorld(file, place.root);
  if (!other) return Error{"The portal's world cannot be opened. " + other.error().message};
  ArrivalPick pick{Solids{*other}};
  Views views;
  lookAtWorld(views, *other);
  if (portal->arrival) {
    constexpr float kBackAway = 12;
    pick.feet = DVec3{decimal(portal->arrival->x), decimal(portal->arrival->y),
                      decimal(portal->arrival->z) - decimal(other->profile().eyeHeight)};
    const Ray backwards{*portal->arrival, -forwardOf(views.camera())};
    const std::optional<SolidHit> wall = pick.other.cast(backwards, kBackAway);
    if (faultOfArrival(pick, *pick.feet).empty())
      views.camera().eye = backwards.at(wall ? std::max(wall->distance - 1, 0.0F) : kBackAway);
  }
  pick.view.camera = views.camera();
  return pick;
}

void lookFromAbove(ArrivalPick& pick) {
  constexpr float kSteepPitch = -75;
  Views views;
  views[ViewKind::Perspective] = {{.pitch = kSteepPitch}, pick.view.size};
  frame(views, mapBounds(pick.other.world()).value_or(Aabb{}));
  pick.view.camera = views.camera();
}

std::optional<DVec3> floorAtPixel(const ArrivalPick& pick, Vec2 pixel) {
  constexpr double kStep = 0.5;
  constexpr float kLeastUpward = 0.5F;
  const World& world = pick.other.world();
  const float reach = world.profile().eyeHeight;
  for (const Hit& hit : oz::pick(world, rayThrough(pick.view.camera, pick.view.size, pixel))) {
    const Item& item = *world.find(hit.item);
    const Brush* brush = item.as<Brush>();
    const bool isSeen = brush ? !brush->surface.has(flag::kInvisible | flag::kCollisionProxy)
                              : hit.onSurface || item.as<Prop>();
    if (!isSeen) continue;
    // What is drawn need not be what is felt: a model stands over its boxes, and water over its
    // bed.
    const DVec2 place{onGrid(hit.point.x, kStep), onGrid(hit.point.y, kStep)};
    const std::optional<Support> floor = pick.other.supportAt(Vec2{place}, hit.point.z + reach / 2);
    if (hit.normal.z >= kLeastUpward && floor && floor->height > hit.point.z - reach)
      return DVec3{place, roundedTo(floor->height, 2)};
    if (!pick.other.piecesOf(hit.item).empty()) break;
  }
  return std::nullopt;
}

std::string_view faultOfArrival(const ArrivalPick& pick, DVec3 feet) {
  const World& world = pick.other.world();
  const Profile& profile = world.profile();
  const Aabb body = play::bodyAt(profile, Vec3{feet});
  const float stepTop = body.min.z + profile.stepHeight;
  if (pick.other.blocker(body, stepTop)) return "There is no room for the player here.";
  if (!pick.other.supportAt(Vec2{feet}, stepTop)) return "There is no floor under this.";
  const auto isPortal = [](const Item* item) { return item->as<Portal>() != nullptr; };
  return std::ranges::any_of(world.itemsTouching(body), isPortal)
             ? "This is inside a portal, which would send the player on."
             : "";
}

Result<void> setArrival(Change& draft, const World& world, DVec3 feet) {
  const DVec3 eye = feet + DVec3{0, 0, decimal(world.profile().eyeHeight)};
  return edit::changeEach(draft, world, [&](const Item& item) -> Result<std::string> {
    if (!item.as<Portal>()) return Error{"Only a portal has an arrival"};
    return withPoint(item.text(), *item.statement().spec->findNumber("spawnX"), eye);
  });
}

}  // namespace oz::editor
