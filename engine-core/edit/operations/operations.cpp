#include "edit/operations/operations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "edit/kits/kit.hpp"
#include "edit/operations/entities.hpp"
#include "edit/operations/sections.hpp"
#include "edit/operations/surfaces.hpp"
#include "format/numbers.hpp"

namespace oz::edit {
namespace {

Result<void> checkWithinLimits(const std::string& line, const Profile& profile) {
  if (line.size() > limits::kLineBytes) return Error{"That would pass the limit of 64 KiB a line"};
  if (!readStatement(line)) return {};
  const Item item = itemFromText(line, profile);
  const Discarded* discarded = item.as<Discarded>();
  if (discarded && discarded->reason == Discarded::Reason::OutOfRange) {
    return Error{"That would pass the limit of 1,000,000 units from the origin"};
  }
  return {};
}

Result<void> checkRoomFor(const World& world, std::size_t statements) {
  if (world.ids().size() + statements <= limits::kStatements) return {};
  return Error{"That would pass the limit of 250,000 statements"};
}

Result<void> insertSelected(Change& draft, const World& world,
                            std::span<const Document::Insertion> insertions) {
  if (Result<void> room = checkRoomFor(world, insertions.size()); !room) return room;
  draft.selection = draft.document.insert(insertions);
  std::erase_if(draft.selection, [&](ItemId id) { return !draft.document.find(id)->statement; });
  giveOwnNames(draft, world);
  return {};
}

Kind familyOf(Kind kind) {
  return isBrush(kind) ? Kind::Box : kind;
}

// The lines of a kit, from its opening comment; 0 where no whole kit begins.
std::size_t kitLength(std::span<const std::string> lines) {
  if (!lines.front().starts_with(kKitOpening)) return 0;
  for (std::size_t at = 1; at < lines.size() && !lines[at].starts_with(kKitOpening); ++at) {
    if (lines[at].starts_with(kKitClosing)) return at + 1;
  }
  return 0;
}

// How far the items can fall before they meet a solid that is not one of `moving`.
std::optional<double> fallOf(const Solids& solids, const Extents& bounds, bool byCentre,
                             std::span<const ItemId> moving) {
  const Vec3 centre{bounds.centre()};
  Aabb column{Vec3{bounds.min}, Vec3{bounds.max}};
  column = byCentre ? Aabb{centre, centre} : grown(column, Vec3{-kLengthTolerance});
  column.min.z = -limits::kCoordinate;
  // What has sunk in up to its middle comes up again.
  const float highest = std::max(centre.z, static_cast<float>(bounds.min.z) + kLengthTolerance);
  std::optional<float> floor;
  if (const auto support = solids.supportAt(Vec2{centre}, highest);
      support && !solids.world().find(support->item)->as<Brush>())
    floor = support->height;
  solids.forEachTouching(column, [&](const Solid& solid) {
    if (solid.box.max.z > highest || std::binary_search(moving.begin(), moving.end(), solid.item))
      return;
    floor = std::max(floor.value_or(solid.box.max.z), solid.box.max.z);
  });
  if (!floor) return std::nullopt;
  return bounds.min.z - roundedTo(decimal(*floor), 4);
}

}  // namespace

std::optional<Extents> boundsOf(const World& world, std::span<const ItemId> ids) {
  std::optional<Extents> all;
  for (const ItemId id : ids) {
    const Item* item = world.find(id);
    if (!item || !item->bounds) continue;
    const Extents own = exactBounds(*item);
    all = all ? Extents{glm::min(all->min, own.min), glm::max(all->max, own.max)} : own;
  }
  return all;
}

Result<void> changeEach(Change& draft, const World& world, const LineChange& change) {
  if (draft.selection.empty()) return Error{"Nothing is selected"};
  for (const ItemId id : draft.selection) {
    const Item* item = world.find(id);
    if (!item) continue;
    Result<std::string> line = change(*item);
    const bool wasPlaced = !item->as<Discarded>();
    if (line && wasPlaced && *line != item->text()) {
      if (const Result<void> fits = checkWithinLimits(*line, world.profile()); !fits)
        line = fits.error();
    }
    if (!line) return Error{fmt::format("Line {}: {}", world.lineNumber(id), line.error().message)};
    draft.document.replace(id, *std::move(line));
  }
  return {};
}

Result<void> addLines(Change& draft, const World& world, std::span<const std::string> lines) {
  std::map<Kind, std::size_t> places;
  std::vector<Document::Insertion> insertions;
  std::size_t waiting = 0;  // comments go with the statement after them
  std::size_t kitEnd = 0;   // a kit stays together, with the brushes
  for (const std::string& line : lines) {
    const std::size_t at = insertions.size();
    if (at >= kitEnd) kitEnd = at + kitLength(lines.subspan(at));
    if (Result<void> fits = checkWithinLimits(line, world.profile()); !fits) return fits;
    insertions.push_back({insertions.empty() ? 0 : insertions.back().place, copiedComment(line)});
    if (at + 1 == kitEnd) waiting = kitEnd;
    if (!readStatement(line)) continue;
    const Item item = itemFromText(line, world.profile());
    const auto [family, isNew] =
        places.try_emplace(at < kitEnd ? Kind::Box : familyOf(item.kind()));
    if (isNew) family->second = placeForNew(world, item);
    while (waiting < insertions.size()) insertions[waiting++].place = family->second;
  }
  if (places.empty()) return Error{"That text holds no Ozone statement"};
  return insertSelected(draft, world, insertions);
}

Result<void> moveBy(Change& draft, const World& world, DVec3 offset) {
  Result<void> moved =
      changeEach(draft, world, [&](const Item& item) { return movedBy(item, offset); });
  if (moved && offset != DVec3{0}) digAgain(draft, world);
  return moved;
}

Result<void> turnBy(Change& draft, const World& world, DVec2 pivot, double degrees) {
  Result<void> done =
      changeEach(draft, world, [&](const Item& item) { return turnedAbout(item, pivot, degrees); });
  if (done && degrees != 0) digAgain(draft, world);
  return done;
}

Result<void> moveFace(Change& draft, const World& world, int axis, bool upper, double distance) {
  return changeEach(draft, world, [&](const Item& item) -> Result<std::string> {
    std::optional<Extents> extents = extentsOf(item);
    if (!extents) return item.text();
    (upper ? extents->max : extents->min)[axis] += distance;
    if (extents->size()[axis] <= 0) return Error{"That face would pass the opposite one"};
    return resized(item, *extents, world.profile());
  });
}

Result<void> remove(Change& draft) {
  if (draft.selection.empty()) return Error{"Nothing is selected"};
  Document& document = draft.document;
  document.remove(withAllowLines(document, draft.selection));
  draft.selection.clear();
  // A kit that has lost all its lines goes too.
  Ids emptyKits;
  std::vector<std::string> openings;
  for (std::size_t place = 1; place < document.size(); ++place) {
    if (document[place].statement || !document[place].text.starts_with(kKitClosing)) continue;
    if (!document[place - 1].text.starts_with(kKitOpening)) continue;
    emptyKits.insert(emptyKits.end(), {document[place - 1].id, document[place].id});
    openings.push_back(document[place - 1].text);
    // A blank line that stood before it stays only if it still parts two things.
    const bool endsRun = place + 1 == document.size() || document[place + 1].text.empty();
    if (endsRun && place > 1 && document[place - 2].text.empty())
      emptyKits.push_back(document[place - 2].id);
  }
  document.remove(emptyKits);
  for (auto opening = openings.rbegin(); opening != openings.rend(); ++opening)
    mendKitGround(draft, *opening);
  return {};
}

Result<void> addCopies(Change& draft, const World& world, int count, const CopyChange& change) {
  if (draft.selection.empty()) return Error{"Nothing is selected"};
  if (Result<void> room = checkRoomFor(world, draft.selection.size() * count); !room) return room;
  Ids originals = draft.selection;
  std::sort(originals.begin(), originals.end(),
            [&](ItemId a, ItemId b) { return world.lineNumber(a) < world.lineNumber(b); });
  std::map<Kind, ItemId> lastOfFamily;
  for (const ItemId id : originals) lastOfFamily[familyOf(world.find(id)->kind())] = id;
  std::map<Kind, std::size_t> places;
  for (const auto& [family, id] : lastOfFamily) places[family] = placeAfter(world.document(), id);

  const Document& document = world.document();
  const Ids lines = withKitComments(document, originals);
  std::vector<Document::Insertion> insertions;
  for (int copy = 1; copy <= count; ++copy) {
    std::optional<std::size_t> kitPlace;  // a whole kit's copy stays together, after it
    for (const ItemId id : lines) {
      const std::string& text = document.find(id)->text;
      const Item* item = world.find(id);
      if (text.starts_with(kKitOpening)) kitPlace = placeAfter(document, id);
      if (!item) {
        if (kitPlace) insertions.push_back({*kitPlace, copiedComment(text)});
        if (text.starts_with(kKitClosing)) kitPlace.reset();
        continue;
      }
      insertions.push_back(
          {kitPlace.value_or(places[familyOf(item->kind())]), change(*item, copy)});
      if (Result<void> fits = checkWithinLimits(insertions.back().text, world.profile()); !fits)
        return fits;
    }
  }
  return insertSelected(draft, world, insertions);
}

Result<void> duplicate(Change& draft, const World& world, DVec3 offset) {
  return addCopies(draft, world, 1, [&](const Item& item, int) { return movedBy(item, offset); });
}

Result<void> dropToFloor(Change& draft, const Solids& solids) {
  const World& world = solids.world();
  Ids moving = draft.selection;
  std::sort(moving.begin(), moving.end());
  Ids brushes = moving;
  std::erase_if(brushes, [&](ItemId id) { return !world.find(id)->as<Brush>(); });
  const std::optional<Extents> brushBounds = boundsOf(world, brushes);
  const std::optional<double> brushFall =
      brushBounds ? fallOf(solids, *brushBounds, false, moving) : std::nullopt;

  bool landed = false;
  Result<void> changed = changeEach(draft, world, [&](const Item& item) {
    if (!item.bounds) return item.text();
    const std::optional<double> fall =
        item.as<Brush>() ? brushFall : fallOf(solids, exactBounds(item), true, moving);
    landed = landed || fall;
    return movedBy(item, {0, 0, -fall.value_or(0)});
  });
  if (changed && !landed) return Error{"There is no floor below the selection"};
  return changed;
}

std::string copyText(const Document& document, std::span<const ItemId> ids) {
  std::string text;
  for (const ItemId id : withKitComments(document, ids)) text += document.find(id)->text + "\n";
  return text;
}

Result<void> paste(Change& draft, const World& world, std::string_view text) {
  const Document pasted = Document::parse(text);
  std::vector<std::string> lines;
  for (std::size_t place = 0; place < pasted.size(); ++place) lines.push_back(pasted[place].text);
  return addLines(draft, world, lines);
}

}  // namespace oz::edit
