// Taking back one difference.

#include <algorithm>
#include <set>

#include "edit/kits/ground.hpp"
#include "edit/operations/surfaces.hpp"
#include "edit/team/differences.hpp"
#include "edit/terrain/build.hpp"

namespace oz::edit {
namespace {

// Each gets its old text, and its old place after the line that it followed. Gives the lines' ids.
std::map<ItemId, ItemId> putLinesBack(Document& document, const Document& old, const Ids& lines,
                                      bool restoresOrder) {
  const std::set<ItemId> wanted{lines.begin(), lines.end()};
  Ids gone;
  for (const ItemId id : lines) {
    if (document.find(id) && (restoresOrder || !old.find(id))) gone.push_back(id);
  }
  document.remove(gone);
  std::vector<Document::Insertion> insertions;
  Ids missing;
  std::size_t next = 0;
  for (std::size_t place = 0; place < old.size(); ++place) {
    const Line& line = old[place];
    const std::optional<std::size_t> present = document.placeOf(line.id);
    if (present) next = *present + 1;
    if (!wanted.contains(line.id)) continue;
    if (present) {
      document.replace(line.id, line.text);
    } else {
      insertions.push_back({next, line.text});
      missing.push_back(line.id);
    }
  }
  std::map<ItemId, ItemId> ids;
  const Ids inserted = document.insert(insertions);
  for (std::size_t index = 0; index < missing.size(); ++index)
    ids[missing[index]] = inserted[index];
  return ids;
}

Result<void> revertGround(Change& draft, const World& world, const World& before,
                          const Difference& difference) {
  const Result<terrain::Placed> was =
      terrain::openTerrain(before, *before.groupHeadedBy(difference.group));
  const Result<terrain::Placed> is =
      terrain::openForEditing(world, *world.groupHeadedBy(difference.group));
  if (!was || !is) return (was ? is : was).error();
  const terrain::Source& old = was->land->source;
  terrain::Source source = is->land->source;
  const Aabb box = difference.newPlaces.front();
  const auto isThere = [&](Vec2 place) {
    return place ==
           glm::clamp(place, is->local(DVec2{box.min}) - 0.5F, is->local(DVec2{box.max}) + 0.5F);
  };
  DVec3 origin = is->site.origin;
  if (difference.subject == Difference::Subject::Strokes) {
    forEachIn(source.heights.all(), [&](terrain::Cell point) {
      if (!isThere(Vec2{point})) return;
      source.heights[point] = old.heights[point];
      for (std::size_t layer = 0; layer < old.layers.size(); ++layer)
        source.layers[layer][point] = old.layers[layer][point];
    });
  } else if (difference.subject == Difference::Subject::Settings) {
    // All but the strokes and the paths, which are told by themselves.
    terrain::Source plain = old;
    if (old.cells() == source.cells())
      std::tie(plain.heights, plain.layers, plain.curves) =
          std::tie(source.heights, source.layers, source.curves);
    source = std::move(plain);
    origin = was->site.origin;
  } else {
    auto place = std::ranges::find(source.curves, difference.newPath);
    if (place != source.curves.end()) place = source.curves.erase(place);
    if (difference.oldPath) source.curves.insert(place, *difference.oldPath);
  }
  return terrain::writeTerrain(
      draft, world,
      terrain::buildTerrain(world, *is, std::move(source), terrain::Finish::Full, origin));
}

// The terrain's files, which went with it or stayed behind.
void restoreFilesOf(Change& draft, const World& world, const World& before, const Group& group) {
  const Path source = before.assets().place().folder / pathFromText(group.value("source"));
  for (const FolderEntry& entry : before.assets().list(source.parent_path())) {
    const Path file = source.parent_path() / pathFromText(entry.name);
    const Result<std::string> bytes = before.assets().read(file);
    if (bytes && entry.name.starts_with(pathText(source.stem())) && !fileIn(draft, world, file))
      setFile(draft, world, file, sharedBytes(*bytes));
  }
}

// Ground that is dug as it was comes out with other face keys, which would be a change again.
void restorePieces(Change& draft, const World& now, const World& before, ItemId heading) {
  const PlacedKit kit = openKit(before, heading).value_or(PlacedKit{});
  for (const Cut& cut : kit.cuts) {
    for (const Item* old : piecesOf(before, cut)) {
      for (const Item* piece : piecesOf(now, cut)) {
        if (piece->bounds == old->bounds && textureOf(*piece) == textureOf(*old))
          draft.document.replace(piece->id(), old->text());
      }
    }
  }
}

}  // namespace

Result<void> revert(Change& draft, const World& world, const World& before,
                    const Difference& difference) {
  const Group* was = before.groupHeadedBy(difference.group);
  const Group* is = world.groupHeadedBy(difference.group);
  draft.selection.clear();
  if (difference.subject > Difference::Subject::Script)
    return revertGround(draft, world, before, difference);
  if (difference.subject == Difference::Subject::Script) {
    const Result<std::string> bytes = before.assets().read(difference.script);
    setFile(draft, world, difference.script, bytes ? sharedBytes(*bytes) : nullptr);
    return {};
  }
  const Result<PlacedKit> kitNow = openKit(world, difference.group);
  const std::map<ItemId, ItemId> ids =
      putLinesBack(draft.document, before.document(), difference.lines,
                   difference.subject == Difference::Subject::LinesAndOrder);
  // A brush that gets its old size is not to be tiled anew.
  draft.isVerbatim = !was && !is && difference.kind == Difference::Kind::Changed;
  if (!was) return {};
  const ItemId heading = is ? is->heading : ids.at(was->heading);
  if (was->comment.kind == GroupKind::Terrain) restoreFilesOf(draft, world, before, *was);
  const World now = world.updated(draft.document);
  if (Result<PlacedKit> kit = openKit(now, heading); kit && (kit->dig || (kitNow && kitNow->dig))) {
    // The ground is still cut as it was a moment ago.
    kit->cuts = kitNow ? kitNow->cuts : std::vector<Cut>{};
    storeKit(draft, now, *kit);
    digGround(draft, now, heading, true);
    restorePieces(draft, now.updated(draft.document), before, was->heading);
  }
  // Its move back is no edit of its prefab.
  if (difference.kind == Difference::Kind::Moved) draft.carried.push_back({heading});
  return {};
}

}  // namespace oz::edit
