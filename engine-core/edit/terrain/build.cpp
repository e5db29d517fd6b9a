#include "edit/terrain/build.hpp"

#include <fmt/core.h>

#include <deque>
#include "base/line_diff.hpp"
#include "base/text.hpp"
#include "edit/kits/gameplay/scripts.hpp"
#include "edit/sound/loops.hpp"
#include "edit/sound/terrain_sounds.hpp"
#include "edit/terrain/follow.hpp"
#include "edit/terrain/output/encoding.hpp"
#include "edit/terrain/output/patterns.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "world/terrain_parts.hpp"

namespace oz::terrain {
namespace {

using edit::Change;

Path fileOf(const World& world, const std::string& name) {
  return world.assets().place().folder / pathFromText(name);
}

std::size_t usersOf(const World& world, const std::string& stem) {
  return std::ranges::count_if(terrainsIn(world), [&](const Group* group) {
    const auto source = group->comment.values.find("source");
    return source != group->comment.values.end() &&
           source->second == stem + std::string{kSourceExtension};
  });
}

// A copy shares its original's files until one of the two changes.
std::string ownStem(const World& world, const Placed& placed) {
  if (placed.land && usersOf(world, placed.site.stem) < 2) return placed.site.stem;
  for (int number = 1;; ++number) {
    const Site site{number == 1 ? "terrain/ground" : fmt::format("terrain/ground{}", number)};
    if (usersOf(world, site.stem) == 0 && !world.assets().stamp(sourceFile(world, site)) &&
        !world.assets().stamp(fileOf(world, meshName(site, Cell{0})))) {
      return site.stem;
    }
  }
}

std::optional<Deck> deckOf(const Placed& placed, const Item& item) {
  const Brush* brush = item.as<Brush>();
  if (!brush || brush->shape != Kind::Box || brush->cuts() || brush->surface.has(flag::kNoBspCuts))
    return std::nullopt;
  const Extents box = exactBounds(item);
  return deckOver(placed.land->ground,
                  {Vec3{box.min - placed.site.origin}, Vec3{box.max - placed.site.origin}});
}

std::vector<Deck> decksOn(const World& world, const Placed& placed) {
  std::vector<Deck> decks;
  for (const ItemId id : world.ids(Kind::Box)) {
    if (isTerrainPart(world, id)) continue;
    if (const std::optional<Deck> deck = deckOf(placed, *world.find(id))) decks.push_back(*deck);
  }
  // The highest first, so that the lowest has the last word.
  std::ranges::stable_sort(decks, std::greater{}, &Deck::top);
  return decks;
}

std::string decksWord(std::span<const Deck> decks) {
  Checksum sum;
  sum.addBytes(decks.data(), decks.size_bytes());
  return decks.empty() ? "" : fmt::format("{:08x}", sum.value() >> 32U);
}

std::vector<std::string> linesWithSounds(const World& world, const Placed& placed,
                                         std::span<const Deck> decks) {
  std::vector<std::string> lines = linesOf(placed.site, *placed.land, decks, world.profile());
  std::ranges::move(soundLines(world, placed), std::back_inserter(lines));
  return lines;
}

ItemId appendEmptyGroup(Document& document) {
  const std::array<std::string, 4> lines{"", "# --- Terrain ---",
                                         groupOpening(GroupKind::Terrain) + "v=1",
                                         groupClosing(GroupKind::Terrain)};
  const bool needsGap = document.size() > 0 && !document[document.size() - 1].text.empty();
  const edit::Ids ids =
      document.insert(document.size(), std::span{lines}.subspan(needsGap ? 0 : 1));
  return ids[ids.size() - 2];
}

// Comments among the lines stay.
void putLines(Document& document, const World& world, const Group& group,
              std::span<const std::string> lines) {
  std::vector<std::string_view> before;
  before.reserve(group.items.size());
  std::deque<std::string> unnamed;  // a sound's line gets its name later, and keeps it
  for (const ItemId id : group.items) {
    const Item& item = *world.find(id);
    before.emplace_back(isSoundLoop(item) ? unnamed.emplace_back(edit::withScriptStem(
                                                item.text(), edit::kUnnamedLoop))
                                          : item.text());
  }
  const std::vector<std::string_view> after{lines.begin(), lines.end()};
  std::vector<Document::Insertion> insertions;
  edit::Ids gone;
  for (const Hunk& hunk : diffLines(before, after)) {
    const ItemId next = hunk.oldBegin < before.size() ? group.items[hunk.oldBegin] : group.closing;
    const std::size_t place = *document.placeOf(next);
    for (std::size_t at = hunk.newBegin; at < hunk.newEnd; ++at)
      insertions.push_back({place, lines[at]});
    for (std::size_t at = hunk.oldBegin; at < hunk.oldEnd; ++at) gone.push_back(group.items[at]);
  }
  document.insert(insertions);
  document.remove(gone);
}

// `now` is the draft's world.
void storeLines(Change& draft, World now, const Placed& placed, std::span<const std::string> lines,
                std::span<const Deck> decks) {
  putLines(draft.document, now, *now.groupOf(placed.heading), lines);
  now = now.updated(draft.document);
  const Group& group = *now.groupOf(placed.heading);
  std::vector<const Item*> items;
  items.reserve(group.items.size());
  for (const ItemId id : group.items) items.push_back(now.find(id));
  GroupValues values = group.comment.values;
  values.erase("v");
  values["source"] = placed.site.stem + std::string{kSourceExtension};
  values["sum"] = sumOfLines(items, placed.site.origin);
  values["decks"] = decksWord(decks);
  std::string heading = std::string{trim(groupOpening(GroupKind::Terrain))} + " v=1";
  for (const auto& [key, value] : values) {
    if (!value.empty()) heading += fmt::format(" {}={}", key, percentEncoded(value));
  }
  draft.document.replace(placed.heading, heading);
}

Source carriedSource(const Source& old, const Motion& motion, DVec2 shift) {
  const auto carry = [&](Vec2 place) {
    return Vec2{DVec2{motion.direction({DVec2{place}, 0})} + shift};
  };
  Source source = old;
  const Cell cells{glm::abs(carry(Vec2{old.cells()}) - carry(Vec2{0}))};
  source.heights = Field{cells + 1};
  source.layers.fill(source.heights);
  forEachIn(old.heights.all(), [&](Cell point) {
    const Cell to{carry(Vec2{point})};
    source.heights[to] = old.heights[point];
    const Cell cell = cellAt(carry(Vec2{point} + 0.5F));
    for (std::size_t layer = 0; layer < old.layers.size(); ++layer) {
      const Cell at =
          layer < kMaterialCount || static_cast<Layer>(layer) == Layer::Shade ? to : cell;
      if (source.heights.holds(at)) source.layers[layer][at] = old.layers[layer][point];
    }
  });
  for (Curve& curve : source.curves) {
    for (CurvePoint& point : curve.points) point.at = carry(point.at);
    // A cliff faces to its right.
    if (motion.mirrors && curve.kind == CurveKind::Cliff) std::ranges::reverse(curve.points);
  }
  for (Lake& lake : source.lakes) lake.at = carry(lake.at);
  return source;
}

// Its lines have been carried. Meshes cannot be mirrored, and their light is baked.
Result<void> turnTerrain(Change& draft, const World& before, const Change::Carried& carried) {
  const World now = edit::worldAfter(draft, before);
  const Group* group = now.groupOf(carried.heading);
  if (!group || group->comment.kind != GroupKind::Terrain) return {};
  if (!carried.motion.keepsAxes())
    return Error{"A terrain's boxes run along x and y, so it turns by quarters only"};
  const auto original = std::ranges::find(before.groups(), group->comment.values,
                                          [](const Group& each) { return each.comment.values; });
  if (original == before.groups().end()) return {};
  Result<Placed> placed = openForEditing(before, *original);
  if (!placed) return placed.error();

  const Extents flat{placed->site.origin,
                     placed->site.origin + DVec3{DVec2{placed->land->ground.cells()}, 0}};
  const DVec3 origin = carried.motion.box(flat).min;
  Source source = carriedSource(placed->land->source, carried.motion,
                                glm::round(DVec2{carried.motion.point(flat.min) - origin}));
  source.sun = sunOf(now);
  placed->heading = carried.heading;
  Build build = buildTerrain(now, *placed, std::move(source), Finish::Full, origin);
  // What stood on it has been carried with it, or was meant to stay.
  build.before.land.reset();
  const bool wasSelected =
      std::ranges::find(draft.selection, group->items.front()) != draft.selection.end();
  if (Result<void> written = writeTerrain(draft, now, build); !written) return written;
  if (!wasSelected) return {};
  const World after = now.updated(draft.document);
  std::erase_if(draft.selection, [&](ItemId id) { return now.groupOf(id) == group; });
  std::ranges::copy(after.groupOf(carried.heading)->items, std::back_inserter(draft.selection));
  return {};
}

// Whether one of the lines is a part of a terrain, or a deck on this one.
bool bearsOnDecks(const World& world, std::span<const Delta::Placed> lines, const Placed& placed) {
  return std::ranges::any_of(lines, [&](const Delta::Placed& each) {
    const Item* item = world.find(each.line->id);
    return item && (isTerrainPart(world, item->id()) || deckOf(placed, *item));
  });
}

// Opens its walls under decks, and draws its sounds back from ways out.
void fitToSurroundings(Change& draft, const World& before) {
  const World now = edit::worldAfter(draft, before);
  const Delta delta = now.document().since(before.document());
  for (const Group* group : terrainsIn(now)) {
    const Result<Placed> placed = openTerrain(now, *group);
    if (!placed) continue;
    if (!bearsOnDecks(now, delta.added, *placed) && !bearsOnDecks(before, delta.removed, *placed) &&
        !edit::addsWayOut(delta))
      continue;
    const std::vector<Deck> decks = decksOn(now, *placed);
    const auto known = group->comment.values.find("decks");
    const bool hasSameDecks =
        decksWord(decks) == (known == group->comment.values.end() ? "" : known->second);
    if (hasSameDecks && !edit::hasLoopOverExit(now, *group)) continue;
    if (!checkUnedited(now, *placed)) continue;
    storeLines(draft, now.updated(draft.document), *placed, linesWithSounds(now, *placed, decks),
               decks);
  }
}

// The picture may lie a little under the floor, where the game's validator takes a spawn for
// buried.
void liftSpawns(Change& draft, const World& before) {
  const World now = before.updated(draft.document);
  now.forEach<PlayerStart>(Kind::PlayerStart, [&](const Item& item, const PlayerStart& start) {
    double depth = 0;
    for (const Item* box : now.itemsTouching({start.feet, start.feet})) {
      const double own = roundedTo(exactBounds(*box).max.z - anchorOf(item).z, 3);
      if (isTerrainBox(now, box->id()) && isInTerrainSkin(now, box->id(), static_cast<float>(own)))
        depth = std::max(depth, own);
    }
    if (depth > 0) draft.document.replace(item.id(), movedBy(item, {0, 0, depth}));
  });
}

}  // namespace

Build buildTerrain(const World& world, const Placed& placed, Source source, Finish finish,
                   std::optional<DVec3> origin) {
  Build build{placed,
              {placed.heading,
               {finish == Finish::Full ? ownStem(world, placed) : placed.site.stem,
                origin.value_or(placed.site.origin)},
               std::make_shared<const Land>(std::move(source))}};
  const Site& site = build.after.site;
  const Land& land = *build.after.land;
  if (placed.land && site.stem == placed.site.stem) {
    for (const Chunk& chunk : chunksOf(placed.land->ground))
      build.files[meshName(site, chunk.index)] = nullptr;
    for (const Chunk& chunk : chunksOf(land.ground)) build.files.erase(meshName(site, chunk.index));
  }
  const auto stampOf = [&](const std::string& name) { return stampOfMesh(world, name); };
  for (auto& [name, glb] : changedMeshes(site, land, finish, stampOf))
    build.files[name] = sharedBytes(std::move(glb));
  build.files[site.stem + std::string{kSourceExtension}] = sharedBytes(sourceText(land.source));
  if (finish == Finish::Sketch) return build;

  build.lines = linesWithSounds(world, build.after, decksOn(world, build.after));
  if (std::ranges::all_of(land.ground.water.values(), [](float level) { return level == kDry; }))
    return build;
  for (std::size_t index = 0; index < kWaterImages.size(); ++index) {
    // One that is there may be the mapper's own.
    const std::string name = site.stem + std::string{kWaterImages[index]};
    if (!world.assets().stamp(fileOf(world, name)))
      build.files[name] = sharedBytes(waterPngs()[index]);
  }
  return build;
}

Result<void> writeTerrain(Change& draft, const World& world, const Build& build) {
  for (const auto& [name, bytes] : build.files)
    edit::setFile(draft, world, fileOf(world, name), bytes);
  if (build.lines.empty()) return {};
  Placed placed = build.after;
  if (placed.heading == ItemId::None) placed.heading = appendEmptyGroup(draft.document);
  storeLines(draft, world.updated(draft.document), placed, build.lines, decksOn(world, placed));
  std::erase_if(draft.selection, [&](ItemId id) { return !draft.document.find(id); });
  return build.before.land ? followGround(draft, world, build.before, placed) : Result<void>{};
}

Result<void> reshapeTerrain(Change& draft, const World& world, const Placed& placed,
                            Source source) {
  return writeTerrain(draft, world, buildTerrain(world, placed, std::move(source), Finish::Full));
}

Result<void> settleTerrains(Change& draft, const World& before) {
  const bool isStroke = std::ranges::any_of(
      draft.files, [](const auto& file) { return file.first.extension() == kSourceExtension; });
  if (!isStroke && terrainsIn(before).empty()) return {};
  for (const Change::Carried& carried : std::vector{draft.carried}) {
    if (carried.motion.onlyShifts()) continue;
    if (Result<void> turned = turnTerrain(draft, before, carried); !turned) return turned;
  }
  const Delta delta = draft.document.since(before.document());
  const auto isBox = [](const Delta::Placed& placed) {
    return placed.line->statement && placed.line->statement->kind() == Kind::Box;
  };
  // A stroke has seen to its own boxes, and its source is not to be read again.
  const auto isMoved = [&](const Delta::Placed& placed) {
    return isBox(placed) && before.find(placed.line->id);
  };
  const bool changesBoxes = isStroke ? std::ranges::any_of(delta.added, isMoved)
                                     : std::ranges::any_of(delta.added, isBox) ||
                                           std::ranges::any_of(delta.removed, isBox);
  if (changesBoxes || edit::addsWayOut(delta)) fitToSurroundings(draft, before);
  const auto isSpawn = [](const Delta::Placed& placed) {
    return placed.line->statement && placed.line->statement->kind() == Kind::PlayerStart;
  };
  if (isStroke || std::ranges::any_of(delta.added, isSpawn)) liftSpawns(draft, before);
  return {};
}

Vec3 sunOf(const World& world) {
  Light sun{.position = {0, 0, 1}};
  world.forEach<Light>(Kind::Light, [&](const Item&, const Light& light) {
    if (light.type == LightType::Directional && light.intensity > sun.intensity &&
        light.position.z > 0)
      sun = light;
  });
  return glm::normalize(sun.position);
}

}  // namespace oz::terrain
