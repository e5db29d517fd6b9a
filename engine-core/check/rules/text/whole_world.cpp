// Statements that are sound alone, and wrong together.

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "check/families.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"

namespace oz::check {
namespace {

constexpr float kMeshMargin = 1;
constexpr std::size_t kMostCompared = 2000;

// A kind of which the game uses one line.
struct Single {
  Kind kind;
  std::string_view rule;
  std::string_view message;
};
constexpr std::array kSingles{
    Single{
        Kind::LevelInfo, "extra-level",
        "Of several levelinfo lines the client uses the last and the server the first. Keep one"},
    Single{Kind::Heightmap, "extra-terrain",
           "A world has one terrain: this heightmap replaces the earlier one"},
    Single{Kind::Particles, "extra-weather",
           "A world has one weather: this line replaces the earlier one"}};

void checkSingles(const World& world, std::vector<Finding>& findings) {
  for (const Single& single : kSingles) {
    const Item* earlier = nullptr;
    for (const ItemId id : world.ids(single.kind)) {
      if (world.find(id)->as<Discarded>()) continue;
      if (earlier) {
        LineFindings notes{world, id, findings};
        notes.warn(single.rule, std::string{single.message}).other = earlier->id();
        notes.fix("Comment the earlier one out",
                  Patch{replaceLine(earlier->line, commentLine(earlier->text()))});
      }
      earlier = world.find(id);
    }
  }
}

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
  if (zone.type == ZoneType::Water || zone.type == ZoneType::Ladder) return std::nullopt;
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
  world.forEach<Zone>(Kind::Zone, [&](const Item& item, const Zone& zone) {
    std::size_t compared = 0;
    std::optional<std::pair<ItemId, std::string>> first;
    tree.search(
        [&](const Aabb& box) { return overlaps(box, zone.box) && ++compared < kMostCompared; },
        [&](const KeyedBox& entry) {
          const Item& outer = *world.find(static_cast<ItemId>(entry.key));
          if (first || outer.as<Zone>()->box.volume() <= zone.box.volume()) return;
          if (auto loss = lossInside(*outer.as<Zone>(), item))
            first = {outer.id(), std::move(*loss)};
        });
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

void checkIntersects(const World& world, std::vector<Finding>& findings) {
  std::vector<Aabb> solids;
  for (const ItemId id : world.ids()) {
    const Item& item = *world.find(id);
    const auto shape = collisionShape(item);
    if (shape && shape->role == ShapeRole::Add) solids.push_back(shape->box);
    if (!shape || shape->role != ShapeRole::Intersect) continue;
    const Aabb kept{shape->box.min - kLengthTolerance, shape->box.max + kLengthTolerance};
    const std::size_t harmed =
        std::erase_if(solids, [&](const Aabb& box) { return !contains(kept, box); });
    if (harmed > 0) {
      LineFindings{world, id, findings}.warn(
          "intersect-deletes",
          fmt::format("intersect acts on the whole world so far: it trims or deletes {}, and the "
                      "player falls through what is still drawn outside it",
                      counted(harmed, "earlier solid")));
      return;
    }
    // Keeps a file of nothing but intersects from costing the square of its length.
    solids.resize(std::min(solids.size(), kMostCompared));
  }
}

void checkTerrain(const Solids& solids, std::vector<Finding>& findings) {
  const auto& terrain = solids.terrain();
  if (!terrain) return;
  LineFindings notes{solids.world(), terrain->item, findings};
  if (!terrain->hasLid) {
    notes.warn("terrain-cut",
               "A later sub or intersect cuts this terrain's box, which turns what is left of it "
               "into solid walls");
  }
  notes.info("terrain-offset",
             "The player probably feels this relief half its size away in +x and +y from where it "
             "is drawn, and the top of its box is an unseen floor");
}

}  // namespace

void checkWholeWorld(const Solids& solids, std::vector<Finding>& findings) {
  const World& world = solids.world();
  if (world.ids().empty()) {
    LineFindings{world, ItemId::None, findings}.error(
        "world-empty", "The file holds no statement, so the game fails to load it");
    return;
  }
  checkSingles(world, findings);
  checkZoneNames(world, findings);
  checkNestedZones(world, findings);
  checkMeshesInZones(world, findings);
  checkSky(world, findings);
  checkIntersects(world, findings);
  checkTerrain(solids, findings);
  if (const std::optional<ItemId> id = solids.firstCutLeftOut()) {
    LineFindings{world, *id, findings}.warn(
        "check-incomplete",
        "The cuts make too many pieces. From this line on, the checks and the play-test leave "
        "them out");
  }
  for (const ItemId id : solids.cappedCuts()) {
    LineFindings{world, id, findings}.warn(
        "cut-capped",
        "This cut makes over 4090 pieces, so the game gives up half way and leaves the rest whole");
  }
}

}  // namespace oz::check
