#include "edit/terrain/placed.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "edit/terrain/output/encoding.hpp"
#include "format/numbers.hpp"

namespace oz::terrain {
namespace {

std::string_view commentValue(const Group& group, std::string_view key) {
  const auto found = group.comment.values.find(key);
  return found == group.comment.values.end() ? std::string_view{} : found->second;
}

// It goes into lines as one word, and its files stay in the world's folder.
bool isPlainStem(std::string_view stem) {
  const auto isPlain = [](char c) {
    return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '-';
  };
  return std::ranges::all_of(split(stem, '/'), [&](std::string_view part) {
    return !part.empty() && std::ranges::all_of(part, isPlain);
  });
}

std::string landKey(const Path& file) {
  return "terrain:" + pathText(file);
}

const Result<LandPtr>& loadLand(const World& world, const Site& site) {
  const Path file = sourceFile(world, site);
  const Assets& assets = world.assets();
  return assets.remember<Result<LandPtr>>(landKey(file), [&]() -> Result<LandPtr> {
    const std::string name = site.stem + std::string{kSourceExtension};
    if (!assets.stamp(file)) return Error{fmt::format("its source, {}, is missing", name)};
    const Result<std::string> text = assets.read(file);
    if (!text) return text.error();
    Result<Source> source = parseSource(*text, name);
    if (!source) return source.error();
    return std::make_shared<const Land>(*std::move(source));
  });
}

// Each mesh stands at its chunk's corner, so any one tells where the terrain has been moved to.
std::optional<DVec3> originOf(const World& world, const Group& group, const Site& site,
                              Cell cells) {
  const int side = chunkSide(cells);
  for (const ItemId id : group.items) {
    const Item& item = *world.find(id);
    const Prop* prop = item.as<Prop>();
    std::optional<DVec3> origin;
    forEachIn({Cell{0}, prop ? cells / side + 1 : Cell{0}}, [&](Cell chunk) {
      if (!origin && prop->model == meshName(site, chunk))
        origin = anchorOf(item) - DVec3{DVec2{chunk * side}, 0};
    });
    if (origin) return origin;
  }
  return std::nullopt;
}

std::vector<Placed> openTerrains(const World& world) {
  std::vector<Placed> all;
  for (const Group* group : terrainsIn(world)) {
    if (Result<Placed> placed = openTerrain(world, *group)) all.push_back(*std::move(placed));
  }
  return all;
}

}  // namespace

bool Placed::holds(DVec2 place) const {
  const Vec2 at = local(place);
  return at == glm::clamp(at, Vec2{0}, Vec2{land->ground.cells()});
}

Extents Placed::bounds() const {
  const Span heights = spanOf(land->ground.heights, land->ground.heights.all());
  return {site.origin + DVec3{0, 0, heights.low},
          site.origin + DVec3{DVec2{land->ground.cells()}, heights.high}};
}

std::vector<const Group*> terrainsIn(const World& world) {
  std::vector<const Group*> terrains;
  for (const Group& group : world.groups()) {
    if (group.comment.kind == GroupKind::Terrain) terrains.push_back(&group);
  }
  return terrains;
}

Path sourceFile(const World& world, const Site& site) {
  return world.assets().place().folder / pathFromText(site.stem + std::string{kSourceExtension});
}

Result<Placed> openTerrain(const World& world, const Group& group) {
  const auto refuse = [&](std::string_view cause) {
    return Error{fmt::format("This terrain plays as it is, but cannot be sculpted: {}", cause)};
  };
  if (commentValue(group, "v") != "1") return refuse("its comment is from another version");
  std::string_view stem = commentValue(group, "source");
  const bool isSource = stem.ends_with(kSourceExtension);
  if (isSource) stem.remove_suffix(kSourceExtension.size());
  if (!isSource || !isPlainStem(stem))
    return refuse(
        "source= must name an .ozterrain file in the world's folder, in letters, digits, _ and -");
  Placed placed{group.heading, {std::string{stem}}};
  const Result<LandPtr>& land = loadLand(world, placed.site);
  if (!land) return refuse(land.error().message);
  placed.land = *land;
  const std::optional<DVec3> origin =
      originOf(world, group, placed.site, placed.land->ground.cells());
  if (!origin) return refuse("none of its meshes is left to tell where it lies");
  placed.site.origin = *origin;
  return placed;
}

Result<void> checkUnedited(const World& world, const Placed& placed) {
  const Group& group = *world.groupOf(placed.heading);
  const auto refuse = [&](std::string_view what) {
    return Error{fmt::format(
        "{} changed by hand. Rebuild the terrain to replace those changes and sculpt on, "
        "or detach it to keep them",
        what)};
  };
  std::vector<const Item*> items;
  items.reserve(group.items.size());
  for (const ItemId id : group.items) items.push_back(world.find(id));
  if (sumOfLines(items, placed.site.origin) != commentValue(group, "sum"))
    return refuse("This terrain's lines were");
  for (const Item* item : items) {
    const Prop* prop = item->as<Prop>();
    if (prop && world.assets().stamp(world.assets().place().folder / pathFromText(prop->model)) &&
        !stampOfMesh(world, prop->model)) {
      return refuse(printable(prop->model) + " was");
    }
  }
  return {};
}

Result<Placed> openForEditing(const World& world, const Group& group) {
  Result<Placed> placed = openTerrain(world, group);
  if (!placed) return placed;
  if (const Result<void> unedited = checkUnedited(world, *placed); !unedited)
    return unedited.error();
  return placed;
}

Result<Placed> terrainAt(const World& world, std::span<const DVec2> places) {
  for (const DVec2 place : places) {
    for (const Placed& placed : openTerrains(world)) {
      if (placed.holds(place)) return openForEditing(world, *world.groupOf(placed.heading));
    }
  }
  for (const Group* group : terrainsIn(world)) {
    if (Result<Placed> placed = openTerrain(world, *group); !placed) return placed;
  }
  return Error{fmt::format("There is no terrain at {} {}. Make ground there first",
                           formatRounded(places.front().x), formatRounded(places.front().y))};
}

void rememberLand(const World& world, const Placed& placed) {
  const Path file = sourceFile(world, placed.site);
  world.assets().remember<Result<LandPtr>>(landKey(file), [&] {
    world.assets().stamp(file);
    return placed.land;
  });
}

std::string sumOfLines(std::span<const Item* const> items, DVec3 origin) {
  constexpr double kHundred = 100;
  Checksum sum;
  const auto addPlace = [&](Vec3 place) {
    sum.add(glm::ivec3{glm::round((DVec3{place} - origin) * kHundred)});
  };
  for (const Item* item : items) {
    // Only what the text says, so that no later version or profile gets another sum.
    const std::string_view keyword = item->statement().spec->keyword;
    sum.addBytes(keyword.data(), keyword.size());
    if (!item->bounds) continue;
    const Brush* brush = item->as<Brush>();
    const Prop* prop = item->as<Prop>();
    if (brush) {
      addPlace(brush->position);
      sum.add(brush->size, brush->yaw, brush->op == Op::Add, brush->slot);
    } else if (const Zone* zone = item->as<Zone>()) {
      addPlace(zone->box.min);
      addPlace(zone->box.max);
      sum.add(zone->type == ZoneType::Water, static_cast<int>(item->statement().tokens.size()));
    } else {
      addPlace(Vec3{anchorOf(*item)});
    }
    if (prop) sum.add(prop->yaw, prop->scale);
    if (const auto* spray = item->as<ParticleEmitter>())
      sum.add(spray->rate, spray->life, spray->speed, spray->sizeStart, spray->colourStart);
    // A copy's zones get other names.
    const std::string_view text = item->text();
    const std::string_view keys = text.substr(std::min(text.find_first_of("=#"), text.size()));
    if (!item->as<Zone>()) sum.addBytes(keys.data(), trim(keys).size());
  }
  return fmt::format("{:08x}", sum.value() >> 32U);
}

std::optional<std::uint64_t> stampOfMesh(const World& world, const std::string& name) {
  const Assets& assets = world.assets();
  return assets.remember<std::optional<std::uint64_t>>("terrain stamp:" + name, [&] {
    const Result<std::string> bytes = assets.read(assets.place().folder / pathFromText(name));
    return bytes ? stampOfGlb(*bytes) : std::nullopt;
  });
}

std::optional<GroundSpot> drawnGroundAt(const World& world, DVec2 place) {
  for (const Placed& placed : openTerrains(world)) {
    if (!placed.holds(place)) continue;
    const Ground& ground = placed.land->ground;
    const Vec2 at = placed.local(place);
    const Cell cell = glm::min(cellAt(at), ground.cells() - 1);
    if (ground.footing[cell] == Footing::Hole) continue;
    const bool isSteep = spanOfCell(ground.heights, cell).length() > kSteepestCell;
    return GroundSpot{roundedTo(placed.onGround(at).z, 2),
                      !isSteep && !ground.isWet(cell) && ground.trail[cell] == 0,
                      isSteep && ground.footing[cell] == Footing::Wall};
  }
  return std::nullopt;
}

std::vector<Extents> drawnGroundIn(const World& world, const Extents& region) {
  constexpr int kMostCellsASide = 64;
  std::vector<Extents> boxes;
  for (const Placed& placed : openTerrains(world)) {
    const Ground& ground = placed.land->ground;
    const auto cellOf = [&](DVec2 place) {
      return cellAt(glm::clamp(placed.local(place), Vec2{-1}, Vec2{ground.cells()}));
    };
    const Window cells =
        Window{cellOf(region.min), cellOf(region.max) + 1}.within(ground.footing.all());
    const Cell stride = cells.size() / kMostCellsASide + 1;
    forEachIn({Cell{0}, (cells.size() + stride - 1) / stride}, [&](Cell at) {
      const Cell cell = cells.begin + at * stride;
      const double top = roundedTo(placed.onGround(Vec2{cell} + 0.5F).z, 2);
      const DVec2 corner = DVec2{placed.site.origin} + DVec2{cell};
      if (ground.footing[cell] != Footing::Hole && top > region.min.z)
        boxes.push_back({{corner, top - 2 * kMostHeight}, {corner + DVec2{stride}, top}});
    });
  }
  return boxes;
}

bool isStandIn(const World& world, ItemId id) {
  const Group* group = world.groupOf(id);
  return group && group->comment.kind == GroupKind::Terrain && openTerrain(world, *group);
}

std::optional<DVec3> standingPlaceAt(const World& world, DVec2 place) {
  for (const Placed& placed : openTerrains(world)) {
    if (!placed.holds(place)) continue;
    const Ground& ground = placed.land->ground;
    const Vec2 at = placed.local(place);
    if (hasRoomAt(ground, at)) return placed.onGround(at);
    if (const auto other = standingPlaceNear(ground, at, false)) return placed.onGround(*other);
  }
  return std::nullopt;
}

}  // namespace oz::terrain
