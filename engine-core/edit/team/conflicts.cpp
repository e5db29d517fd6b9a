#include "edit/team/conflicts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "edit/team/differences.hpp"
#include "edit/team/world_merge.hpp"
#include "edit/terrain/placed.hpp"
#include "format/compare/markers.hpp"
#include "format/compare/merge_values.hpp"
#include "format/numbers.hpp"

namespace oz::edit {
namespace {

using LineRange = std::pair<std::size_t, std::size_t>;

std::vector<MarkedSpan> spansIn(const Document& document) {
  const std::span<const std::uint32_t> places = document.remarks();
  std::vector<std::string_view> lines;
  lines.reserve(places.size());
  for (const std::size_t place : places) lines.emplace_back(document[place].text);
  std::vector<MarkedSpan> spans = markedSpans(lines);
  for (MarkedSpan& span : spans) {
    for (std::size_t* marker : {&span.opening, &span.firstEnd, &span.middle, &span.closing})
      *marker = places[*marker];
  }
  return spans;
}

// The words of the line that the other side's lacks, numbers with their names.
std::string ownValues(const Line& line, const Line& other) {
  std::vector<std::string> values;
  if (line.statement && other.statement && line.statement->spec == other.statement->spec) {
    const Statement& own = *line.statement;
    for (std::size_t index = 0; index < own.spec->numbers.size(); ++index) {
      if (own.number(index) != other.statement->number(index))
        values.push_back(
            fmt::format("{} {}", own.spec->numbers[index].name, formatRounded(own.number(index))));
    }
  }
  const std::vector<std::string_view> others = splitAtSpaces(other.text);
  for (const std::string_view word : splitAtSpaces(line.text)) {
    const bool isDerived = word.starts_with("sum=") || word.starts_with("hole=") ||
                           word.starts_with("cut=") || word.starts_with("ground=");
    if (isAmong(others, word) || exactNumber(word) || isDerived) continue;
    // Of a path, the file's name tells enough.
    values.push_back(percentDecoded(word.substr(word.rfind('/') + 1)));
  }
  return printable(values.empty() ? "as it was" : join(values, ", "));
}

Conflict::Offer offerOf(const World& world, LineRange own, LineRange other) {
  const Document& document = world.document();
  Conflict::Offer offer;
  for (std::size_t place = own.first; place < own.second; ++place) {
    const Item* item = world.find(document[place].id);
    if (item) offer.items.push_back(item->id());
    if (item && item->bounds) offer.places.push_back(*item->bounds);
  }
  const std::size_t count = own.second - own.first;
  if (count == 0) {
    offer.text = "deleted";
  } else if (other.first == other.second) {
    offer.text = "kept, with its changes";
  } else if (count == 1 && !document[own.first].statement) {
    offer.text = printable(document[own.first].text);
  } else if (count == 1 || groupOpenedBy(document[own.first].text)) {
    offer.text = ownValues(document[own.first], document[other.first]);
  } else {
    offer.text = counted(count, "line");
  }
  return offer;
}

std::string titleOf(const World& world, const MarkedSpan& span, const Conflict& conflict) {
  const Ids& items = conflict.mine.items.empty() ? conflict.theirs.items : conflict.mine.items;
  for (const std::size_t place : {span.opening + 1, span.middle + 1}) {
    if (const Group* group = world.groupHeadedBy(world.document()[place].id))
      return groupTitle(*group);
  }
  if (items.empty()) return "A comment";
  return items.size() == 1 ? itemTitle(*world.find(items.front())) : counted(items.size(), "item");
}

// Its source cannot be read as it is, so each side's is laid over it in turn.
std::optional<Conflict> conflictOfTerrain(const World& world, const Group& group) {
  const Assets& assets = world.assets();
  const Path file = assets.place().folder / pathFromText(group.value("source"));
  if (!hasConflictInSource(world, group)) return std::nullopt;
  const std::string bytes = assets.read(file).value_or("");
  const auto worldOf = [&](Side side) {
    LaidFiles files = assets.unsaved();
    files[file] = sharedBytes(sideOfConflicts(bytes, side));
    return world.withAssets(assets.withUnsaved(std::move(files)), world.profile());
  };
  const World mine = worldOf(Side::Mine);
  const World theirs = worldOf(Side::Theirs);
  const auto offerIn = [&](const World& own, const World& other) {
    Conflict::Offer offer;
    std::vector<std::string> texts;
    for (const Difference& part : terrainDifferences(other, own, group.heading)) {
      texts.push_back(replaceAll(replaceAll(part.text, "raised", "higher"), "lowered", "lower"));
      offer.places.insert(offer.places.end(), part.newPlaces.begin(), part.newPlaces.end());
    }
    offer.text = join(texts, "; ");
    return offer;
  };
  return Conflict{"Terrain", offerIn(mine, theirs), offerIn(theirs, mine), ItemId::None, file};
}

}  // namespace

std::optional<Aabb> Conflict::bounds() const {
  return Difference{.oldPlaces = mine.places, .newPlaces = theirs.places}.bounds();
}

bool hasConflictInSource(const World& world, const Group& ground) {
  const Assets& assets = world.assets();
  const Path file = assets.place().folder / pathFromText(ground.value("source"));
  return assets.remember<bool>("conflict:" + pathText(file),
                               [&] { return hasConflicts(assets.read(file).value_or("")); });
}

std::vector<Conflict> conflictsIn(const World& world) {
  std::vector<Conflict> conflicts;
  for (const MarkedSpan& span : spansIn(world.document())) {
    const LineRange mine = span.linesOf(Side::Mine);
    const LineRange theirs = span.linesOf(Side::Theirs);
    Conflict conflict{.mine = offerOf(world, mine, theirs),
                      .theirs = offerOf(world, theirs, mine),
                      .marker = world.document()[span.opening].id};
    conflict.title = titleOf(world, span, conflict);
    conflicts.push_back(std::move(conflict));
  }
  for (const Group* group : terrain::terrainsIn(world)) {
    if (std::optional<Conflict> conflict = conflictOfTerrain(world, *group))
      conflicts.push_back(*std::move(conflict));
  }
  return conflicts;
}

Result<void> resolve(Change& draft, const World& world, const Conflict& conflict,
                     std::optional<Side> kept) {
  if (!kept && !conflict.allowsBoth()) return Error{"Only one side of this conflict can be kept"};
  if (!conflict.source.empty()) {
    const FileBytes bytes = fileIn(draft, world, conflict.source);
    setFile(draft, world, conflict.source, sharedBytes(sideOfConflicts(*bytes, *kept)));
  }
  for (const MarkedSpan& span : spansIn(draft.document)) {
    if (draft.document[span.opening].id != conflict.marker) continue;
    Ids gone;
    for (std::size_t place = span.opening; place <= span.closing; ++place) {
      const auto holds = [&](Side side) {
        const auto [first, end] = span.linesOf(side);
        return kept.value_or(side) == side && place >= first && place < end;
      };
      if (!holds(Side::Mine) && !holds(Side::Theirs)) gone.push_back(draft.document[place].id);
    }
    draft.document.remove(gone);
    break;
  }
  // The side that goes is not deleted: its ground is not to be closed, nor its prefab edited.
  draft.isVerbatim = true;
  std::erase_if(draft.selection, [&](ItemId id) { return !draft.document.find(id); });
  return spansIn(draft.document).empty() ? regenerate(draft, world) : Result<void>{};
}

}  // namespace oz::edit
