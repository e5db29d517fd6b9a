// Zones that are sound alone, and wrong together.

#include <algorithm>
#include <map>

#include "check/families.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"

namespace oz::check {

const Rules kZoneRules{
    {"zone-unnamed", kError, "A zone has no name",
     "The game numbers unnamed zones, so their scripts change when lines are reordered. Add "
     "name=."},
    {"zone-duplicate", kWarning, "Two zones have one name",
     "Scripts and events go by name, so the two cannot be told apart. Rename one."},
    {"zone-overridden", kWarning, "A small zone switches a larger one off",
     "Only the smallest zone that touches the player counts, and keys that it omits take their "
     "defaults. Repeat the outer zone's type and keys on it, or move it clear."},
    {"mesh-outside", kWarning, "A mesh is outside the zones",
     "It lies more than 1 outside the box round all zones, which is usually a mistyped coordinate. "
     "Move it, or widen the sky zone."},
    {"backdrop-unseen", kWarning, "A backdrop is never drawn",
     "FAKEBACKDROP faces are drawn only while the camera is in a sky zone. Add one round the "
     "world."},
    {"sky-zone-missing", kInfo, "Start-up fog hides the distance",
     "Without a sky zone and its script, fog is total at 100 units and the ambient light is 0.1. "
     "Add a sky zone whose script sets both."},
};

namespace {

constexpr float kMeshMargin = 1;
constexpr std::int64_t kMostZoneComparisons = 20'000'000;

void noteUnnamedZone(LineFindings notes, const std::string& givenName) {
  if (isBrokenLine(notes.text()) || notes.text().find(" name=") != std::string::npos) {
    notes.error("zone-unnamed", "The game reads no name for this zone");
    return;
  }
  notes.error("zone-unnamed",
              "This zone has no name=, so its name, and with it its script, changes when zones are "
              "reordered");
  notes.fix("Keep the name " + excerpt(givenName), withText(notes.text(), Key::Name, givenName));
}

void checkZoneNames(const World& world, std::vector<Finding>& findings) {
  std::map<std::string, ItemId> owners;
  std::map<std::string, int> unnamed;
  world.forEach<Zone>(Kind::Zone, [&](const Item& item, const Zone& zone) {
    if (zone.name.empty()) {
      const std::string type{item.statement().word(0)};
      return noteUnnamedZone(LineFindings{world, item.id(), findings},
                             fmt::format("zone_{}_{}", type, unnamed[type]++));
    }
    const auto [owner, isNew] = owners.try_emplace(zone.name, item.id());
    if (isNew) return;
    LineFindings{world, item.id(), findings}
        .warn("zone-duplicate", fmt::format("An earlier zone is also named {}, so the game cannot "
                                            "tell the two apart, and both run one script",
                                            excerpt(zone.name)))
        .other = owner->second;
  });
}

// What the player loses in the smaller zone.
std::optional<std::string> lossInside(const Zone& outer, const Item& inner) {
  const Zone& zone = *inner.as<Zone>();
  if (outer.type == ZoneType::Water) return "switches the water off";
  if (outer.type == ZoneType::Ladder) return "switches the ladder off";
  const Fields& fields = inner.statement().fields;
  if (!fields.has(Key::Gravity) && zone.physics.gravity != outer.physics.gravity)
    return "puts gravity back to its default";
  if (!fields.has(Key::Jump) && zone.physics.jump != outer.physics.jump)
    return "puts jump back to its default";
  return std::nullopt;
}

void checkNestedZones(const World& world, std::vector<Finding>& findings) {
  std::vector<KeyedBox> special;
  const ZonePhysics& usual = world.profile().physics;
  world.forEach<Zone>(Kind::Zone, [&](const Item& item, const Zone& zone) {
    if (zone.type == ZoneType::Water || zone.type == ZoneType::Ladder ||
        zone.physics.gravity != usual.gravity || zone.physics.jump != usual.jump) {
      special.push_back({indexOf(item.id()), zone.box});
    }
  });
  const BoxTree tree{std::move(special)};
  std::int64_t work = kMostZoneComparisons;
  world.forEach<Zone>(Kind::Zone, [&](const Item& item, const Zone& zone) {
    if (work < 0 || zone.type == ZoneType::Water || zone.type == ZoneType::Ladder) return;
    std::optional<std::pair<ItemId, std::string>> first;
    // A box of the tree that is no larger than the zone holds no larger one.
    tree.search(
        [&](const Aabb& box) {
          return !first && --work >= 0 && overlaps(box, zone.box) &&
                 box.volume() > zone.box.volume();
        },
        [&](const KeyedBox& entry) {
          const Item& outer = *world.find(static_cast<ItemId>(entry.key));
          if (auto loss = lossInside(*outer.as<Zone>(), item))
            first = {outer.id(), std::move(*loss)};
        });
    if (work < 0) {
      LineFindings{world, item.id(), findings}.warn(
          "check-incomplete",
          "Too many zones overlap. From this one on, it is not checked whether a small zone "
          "switches a larger one off");
    }
    if (!first) return;
    const Item& outer = *world.find(first->first);
    LineFindings{world, item.id(), findings}
        .add("zone-overridden", warningIf(contains(outer.as<Zone>()->box, zone.box.centre())),
             fmt::format(
                 "Only the smallest zone counts, so where this one overlaps {} it {}",
                 excerpt(outer.as<Zone>()->name.empty() ? "a larger zone" : outer.as<Zone>()->name),
                 first->second))
        .other = outer.id();
  });
}

void checkMeshesInZones(const World& world, std::vector<Finding>& findings) {
  std::optional<Aabb> bounds;
  world.forEach<Zone>(Kind::Zone, [&](const Item&, const Zone& zone) {
    bounds = merged(bounds.value_or(zone.box), zone.box);
  });
  if (!bounds) return;
  world.forEach<Prop>(Kind::MeshStatic, [&](const Item& item, const Prop& prop) {
    if (contains(grown(*bounds, Vec3{kMeshMargin}), prop.position)) return;
    LineFindings{world, item.id(), findings}.warn(
        "mesh-outside",
        "This mesh lies outside the bounds of all the zones. Move it, or widen the sky zone");
  });
}

void checkSky(const World& world, std::vector<Finding>& findings) {
  constexpr float kTotalFog = 100;
  bool hasSky = false;
  bool setsFog = false;
  world.forEach<Zone>(Kind::Zone, [&](const Item&, const Zone& zone) {
    hasSky = hasSky || zone.type == ZoneType::Sky;
    setsFog = setsFog || zone.fog.has_value();
  });
  if (hasSky) return;
  for (const ItemId id : world.ids()) {
    const Brush* brush = world.find(id)->as<Brush>();
    const auto isBackdrop = [&](Face face) {
      return brush->surfaceOf(face).has(flag::kFakeBackdrop);
    };
    if (!brush || std::none_of(kFaces.begin(), kFaces.end(), isBackdrop)) continue;
    LineFindings{world, id, findings}.warn(
        "backdrop-unseen",
        "The game draws FAKEBACKDROP faces only from inside a sky "
        "zone, and this world has none. The brush is still solid");
  }
  const auto bounds = worldBounds(world);
  if (setsFog || !bounds || glm::length(Vec2{bounds->size()}) < kTotalFog) return;
  LineFindings{world, ItemId::None, findings}.info(
      "sky-zone-missing",
      "With no sky zone, the game's start-up fog hides everything beyond 100 units, and the "
      "ambient light is 0.1");
}

}  // namespace

void checkZones(const World& world, std::vector<Finding>& findings) {
  checkZoneNames(world, findings);
  checkNestedZones(world, findings);
  checkMeshesInZones(world, findings);
  checkSky(world, findings);
}

}  // namespace oz::check
