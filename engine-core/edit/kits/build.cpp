#include "edit/kits/build.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/line_diff.hpp"
#include "base/text.hpp"
#include "edit/kits/builder.hpp"
#include "edit/kits/gameplay/scripts.hpp"
#include "edit/kits/ground.hpp"
#include "edit/kits/unseen_faces.hpp"
#include "edit/operations/carve.hpp"
#include "edit/operations/sections.hpp"
#include "edit/operations/surfaces.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

constexpr double kLongestKit = 2000;

Result<void> checkKit(const Kit& kit) {
  const KitSpec* spec = findKit(kit.name);
  if (!spec) return Error{"There is no such kit"};
  for (const KitOption& option : spec->options) {
    if (Result<void> fits = checkKitValue(option, kit.valueOf(option)); !fits) return fits;
  }
  const DVec3 span = glm::abs(kit.to - kit.from);
  const DVec3 farthest = glm::abs(kit.from) + 2 * kLongestKit;
  if (std::max({span.x, span.y, span.z}) > kLongestKit)
    return Error{"A kit's points can be at most 2,000 apart"};
  if (std::max({farthest.x, farthest.y, farthest.z}) > limits::kCoordinate)
    return Error{"That would pass the limit of 1,000,000 units from the origin"};
  return {};
}

// A kit's lines and basin, where it stands in the world.
struct BuiltKit {
  std::vector<std::string> lines;
  std::optional<Dig> dig;
  std::vector<MergedModel> models;
};

// Where two basins meet, the deeper keeps its bed and its water, or else the first in the file.
bool yieldsTo(const World& world, const Extents& hole, ItemId own, const PlacedKit& other) {
  const double deeperBy = hole.min.z - other.dig->hole.min.z;
  if (std::abs(deeperBy) > kLengthTolerance) return deeperBy > 0;
  return own == ItemId::None || world.lineNumber(other.heading) < world.lineNumber(own);
}

// What other kits' basins take out of one of this kit's boxes.
std::vector<Extents> holesIn(const World& world, const PlacedKit& placed, const BuiltKit& built,
                             const Item& box, KitPart part, std::span<const PlacedKit> diggers) {
  std::vector<Extents> holes;
  for (const PlacedKit& other : diggers) {
    if (other.heading == placed.heading) continue;
    if (part == KitPart::Other) {
      const auto isGround = [&](const Cut& cut) { return cut.ground == exactBounds(box); };
      if (std::ranges::any_of(other.cuts, isGround)) holes.push_back(other.dig->hole);
    } else if (built.dig && yieldsTo(world, built.dig->hole, placed.heading, other)) {
      holes.push_back(other.dig->hole);
    } else if (built.dig && part == KitPart::Basin) {
      holes.push_back(other.dig->channel);
    }
  }
  return holes;
}

Result<BuiltKit> linesFor(const World& world, const PlacedKit& placed) {
  if (Result<void> fits = checkKit(placed.kit); !fits) return fits.error();
  const Motion& pose = placed.pose;
  const Kit unposed = reposed(placed.kit, pose, {});
  KitBuilder builder{unposed, Surroundings{world, pose, world.groupOf(placed.heading)}};
  if (Result<void> done = findKit(unposed.name)->build(builder); !done) return done.error();
  if (builder.fault) return *builder.fault;
  if (builder.lines.empty()) return Error{"That is too small for this kit"};
  if (builder.dig && !pose.keepsAxes())
    return Error{"A basin in the ground runs along x or y: turn the kit by quarters"};

  if (findKit(unposed.name)->findOption("trim") && builder.isOn("trim"))
    dropUnseenFaceKeys(builder.lines, builder.around());

  BuiltKit built{.models = builder.models};
  if (builder.dig) built.dig = {pose.box(builder.dig->hole), pose.box(builder.dig->channel)};
  const std::vector<PlacedKit> diggers = diggersIn(world);
  for (std::size_t index = 0; index < builder.lines.size(); ++index) {
    Item item = itemFromText(builder.lines[index], world.profile());
    if (pose != Motion{}) item = itemFromText(carried(item, pose), world.profile());
    if (item.as<Trigger>())
      item = itemFromText(withCubeBuried(world, item, world.groupOf(placed.heading)));
    const std::vector<Extents> holes =
        isUprightBox(item) ? holesIn(world, placed, built, item, builder.parts[index], diggers)
                           : std::vector<Extents>{};
    if (holes.empty()) {
      built.lines.push_back(item.text());
      continue;
    }
    for (const Extents& piece : piecesAround(exactBounds(item), holes))
      built.lines.push_back(pieceOf(item, piece, world.profile()));
  }
  if (built.lines.empty()) return Error{"That lies wholly in other water"};
  const CubeHider hider = hiderInSolids(world, world.groupOf(placed.heading),
                                        built.dig ? std::optional{built.dig->hole} : std::nullopt);
  for (SoundSource source : builder.sounds) {
    source.box = pose.box(source.box);
    std::vector<std::string> loops = loopLines(world, source, hider);
    // Water is still worth having without its sound.
    if (loops.empty() && findKit(unposed.name)->hasScripts) {
      return Error{
          "A sound needs a saved world, thick ground under it to hide its triggers' cubes, "
          "and no portal in its middle"};
    }
    std::ranges::move(loops, std::back_inserter(built.lines));
  }
  return built;
}

// What makes a new line the successor of an old one.
std::string likenessOf(const Item& item) {
  const Brush* brush = item.as<Brush>();
  return fmt::format("{} {} {}", item.statement().spec->label, textureOf(item),
                     brush ? brush->surface.flags : 0);
}

void succeed(Change& draft, const Item& old, const std::string& line, bool isEdited) {
  if (!isEdited && isSameButForName(old, itemFromText(line))) return;
  const Zone* zone = old.as<Zone>();
  const bool keepsName = zone && !zone->name.empty() && line.starts_with("zone ");
  draft.document.replace(old.id(),
                         keepsName ? withText(line, Key::Name, zone->name).value_or(line) : line);
}

// Each new line takes the place of its like, so that ids and comments stay where they belong.
void putLines(Change& draft, const World& world, const PlacedKit& placed,
              std::span<const std::string> lines) {
  std::vector<std::string> before;
  std::vector<std::string> after;
  for (const ItemId id : placed.items) before.push_back(likenessOf(*world.find(id)));
  for (const std::string& line : lines) after.push_back(likenessOf(itemFromText(line)));
  const auto views = [](const std::vector<std::string>& texts) {
    return std::vector<std::string_view>{texts.begin(), texts.end()};
  };
  std::vector<Hunk> hunks = diffLines(views(before), views(after));
  hunks.push_back({before.size(), before.size(), after.size(), after.size()});

  std::vector<Document::Insertion> insertions;
  Ids gone;
  std::size_t old = 0;
  std::size_t fresh = 0;
  for (const Hunk& hunk : hunks) {
    for (; old < hunk.oldEnd && fresh < hunk.newEnd; ++old, ++fresh) {
      const Item& item = *world.find(placed.items[old]);
      if (item.kind() != readStatement(lines[fresh])->kind()) break;
      succeed(draft, item, lines[fresh], placed.editedByHand);
    }
    const ItemId above = old == 0 ? placed.heading : placed.items[old - 1];
    for (; fresh < hunk.newEnd; ++fresh)
      insertions.push_back({*draft.document.placeOf(above) + 1, lines[fresh]});
    for (; old < hunk.oldEnd; ++old) gone.push_back(placed.items[old]);
  }
  draft.document.insert(insertions);
  draft.document.remove(gone);
}

void putKit(Change& draft, const World& world, PlacedKit placed, const BuiltKit& built) {
  putLines(draft, world, placed, built.lines);
  for (const MergedModel& model : built.models) provideModel(draft, world, model.path, model.bytes);
  placed.dig = built.dig;
  placed.editedByHand = false;
  if (findKit(placed.kit.name)->gesture == KitGesture::Click) placed.kit.to = placed.kit.from;
  const ItemId heading = placed.heading;
  storeKit(draft, world, std::move(placed));
  digGround(draft, world, heading, false);
  draft.selection = world.updated(draft.document).groupOf(heading)->items;
}

std::size_t placeForKit(const World& world, std::span<const std::string> lines) {
  std::optional<Extents> all;
  std::size_t place = 0;
  for (const std::string& line : lines) {
    const Item item = itemFromText(line);
    if (item.bounds && !isSoundLoop(item))
      all = merged(all.value_or(exactBounds(item)), exactBounds(item));
    place = std::max(place, placeClearOfCuts(world, item));
  }
  return std::max(place, placeBesideKin(world, itemFromText(boxLine(all.value_or(Extents{})))));
}

}  // namespace

Result<void> placeKit(Change& draft, const World& world, const Kit& kit) {
  PlacedKit placed{{.kit = kit}};
  Result<BuiltKit> built = linesFor(world, placed);
  if (!built) return built.error();
  const std::array comments{writeKitComment(placed), groupClosing(GroupKind::Kit)};
  placed.heading =
      draft.document
          .insert(placeInOpenGroup(draft, world).value_or(placeForKit(world, built->lines)),
                  comments)
          .front();
  const World now = world.updated(draft.document);
  // Among basins of one depth, its place in the file counts.
  if (built->dig && !diggersIn(now).empty()) built = linesFor(now, placed);
  if (!built) return built.error();
  putKit(draft, now, std::move(placed), *built);
  return {};
}

Result<void> rebuildKit(Change& draft, const World& world, ItemId heading, const Kit& kit) {
  Result<PlacedKit> placed = openKit(world, heading);
  if (!placed) return placed.error();
  placed->kit = kit;
  const Result<BuiltKit> built = linesFor(world, *placed);
  if (!built) return built.error();
  putKit(draft, world, *std::move(placed), *built);
  return {};
}

Result<void> changeKits(Change& draft, const World& world, const Ids& headings,
                        const std::function<Result<void>(Kit&)>& change) {
  if (headings.empty()) return Error{"Select a part of one kit, or several kits"};
  World now = world;
  Ids selection;
  for (const ItemId heading : headings) {
    now = now.updated(draft.document);
    Result<PlacedKit> placed = openKit(now, heading);
    if (!placed) return placed.error();
    if (Result<void> changed = change(placed->kit); !changed) return changed;
    if (Result<void> built = rebuildKit(draft, now, heading, placed->kit); !built) return built;
    selection.insert(selection.end(), draft.selection.begin(), draft.selection.end());
  }
  draft.selection = std::move(selection);
  return {};
}

bool isUpToDate(const World& world, const PlacedKit& placed) {
  const Result<BuiltKit> built = linesFor(world, placed);
  const auto stays = [&](ItemId id, const std::string& line) {
    return isSameButForName(*world.find(id), itemFromText(line));
  };
  return built && std::ranges::equal(placed.items, built->lines, stays);
}

Result<void> renameKit(Change& draft, const World& world, ItemId heading, std::string_view title) {
  Result<PlacedKit> placed = openKit(world, heading);
  if (!placed) return placed.error();
  KitValues& values = placed->kit.values;
  values.erase(std::string{kKitTitleKey});
  if (!trim(title).empty()) values.emplace(kKitTitleKey, trim(title));
  storeKit(draft, world, *std::move(placed));
  return {};
}

Result<void> detachKit(Change& draft, const World& world, ItemId heading) {
  const Group* group = world.groupOf(heading);
  if (!group) return Error{"That kit is gone"};
  draft.document.remove(std::array{group->heading, group->closing});
  return {};
}

}  // namespace oz::edit
