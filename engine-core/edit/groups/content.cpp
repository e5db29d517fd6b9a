#include "edit/groups/content.hpp"

#include <algorithm>

#include "base/line_diff.hpp"
#include "base/text.hpp"
#include "edit/groups/generated.hpp"
#include "edit/operations/entities.hpp"
#include "edit/operations/operations.hpp"
#include "edit/operations/script_edits.hpp"
#include "edit/operations/surfaces.hpp"
#include "format/layout.hpp"
#include "format/ozone/writer.hpp"
#include "geometry/surfaces.hpp"

namespace oz::edit {
namespace {

constexpr std::array kNamedKinds{Kind::Zone, Kind::PathNode};

// A prefab has no surroundings to be fitted to, so nothing is settled.
Document carriedDocument(const World& content, const Motion& motion) {
  Change change{content.document()};
  (void)carry(change, content, content.ids(), motion);  // only a basin refuses, and it has none
  return change.document;
}

// A slot means another image in every world. Gives the path of the one that all faces show.
std::optional<std::string> slotImageOf(const Item& item, const Assets& assets) {
  const Brush* brush = item.as<Brush>();
  if (!brush || !isDrawn(*brush, Face::Py) || !texturesOf(*item.line).empty()) return std::nullopt;
  const std::optional<Path> file = resolveTexture(*brush, Face::Py, assets).file;
  const auto showsIt = [&](Face face) { return resolveTexture(*brush, face, assets).file == file; };
  if (!file || !brush->surface.material.empty() || !std::ranges::all_of(kFaces, showsIt))
    return std::nullopt;
  return pathText(file->lexically_relative(*assets.place().root));
}

std::string withPathsFromRoot(const Line& line, const World& world) {
  const Assets& assets = world.assets();
  const WorldPlace& place = assets.place();
  std::string text = line.text;
  if (!line.statement || !place.root || place.file.empty() ||
      !isUnder(place.folder, dataFolderOf(*place.root)))
    return text;
  const Item& item = *world.find(line.id);
  if (const auto image = slotImageOf(item, assets)) return withTexture(item, *image).value_or(text);
  for (const Token& token : line.statement->tokens) {
    const std::string_view written = unquoted(token.valueIn(line.text));
    const bool mayBePath = token.role == Role::Word || token.role == Role::Key;
    if (!mayBePath || written.find('.') == written.npos || isGeneratedModel(written)) continue;
    const Path file = (place.folder / pathFromText(written)).lexically_normal();
    if (isAbsoluteAssetPath(written) || !assets.stamp(file)) continue;
    const std::string path = pathText(file.lexically_relative(*place.root));
    text = (token.key ? withText(text, *token.key, path, token.face)
                      : withWord(text, token.index, path))
               .value_or(text);
  }
  return text;
}

// The names of a copy's zones or nodes, in their order, stand for the prefab's.
class Namer {
 public:
  explicit Namer(const World& world) : world_{world} {
    for (const Kind kind : kNamedKinds) {
      for (const ItemId id : world.ids(kind))
        taken_[kind].emplace(nameOf(world.find(id)->statement()));
    }
  }

  Renames namesFor(Kind kind, const World& content, const Group& copy) {
    std::vector<std::string_view> own;
    for (const ItemId id : copy.items) {
      const Statement& statement = world_.find(id)->statement();
      if (statement.kind() == kind && !nameOf(statement).empty()) own.push_back(nameOf(statement));
    }
    Renames names;
    for (const ItemId id : content.ids(kind)) {
      const std::string name{nameOf(content.find(id)->statement())};
      if (name.empty() || names.contains(name)) continue;
      const std::size_t index = names.size();
      names[name] = index < own.size() ? std::string{own[index]} : takeFreeName(taken_[kind], name);
    }
    return names;
  }

 private:
  const World& world_;
  std::map<Kind, Names> taken_;
};

std::string renamedLine(const Line& line, const Renames& zones, const Renames& nodes) {
  if (!line.statement) return line.text;
  const std::string name{nameOf(*line.statement)};
  if (line.statement->kind() == Kind::Zone && zones.contains(name))
    return withText(line.text, Key::Name, zones.at(name)).value_or(line.text);
  if (line.statement->kind() != Kind::PathNode || !nodes.contains(name)) return line.text;
  return withLinksRenamed(withWord(line.text, 0, nodes.at(name)).value_or(line.text), nodes);
}

// Lines are put in all copies before any is added or removed, which costs a pass over the world.
struct LineChanges {
  std::vector<Document::Insertion> insertions;
  Ids gone;
};

void putInside(Change& draft, LineChanges& changes, const World& world, const Group& copy,
               std::span<const std::string> lines) {
  const std::vector<LinePtr> old = linesInside(world, copy);
  std::vector<std::string_view> before;
  before.reserve(old.size());
  for (const LinePtr& line : old) before.emplace_back(line->text);
  const std::vector<std::string_view> after{lines.begin(), lines.end()};
  const std::size_t first = *draft.document.placeOf(copy.heading) + 1;
  for (Hunk hunk : diffLines(before, after)) {
    for (; hunk.oldBegin < hunk.oldEnd && hunk.newBegin < hunk.newEnd;
         ++hunk.oldBegin, ++hunk.newBegin) {
      // A comment's id must not pass to a statement: it may be the heading that an edit holds.
      if (old[hunk.oldBegin]->statement.has_value() == isSilentLine(lines[hunk.newBegin])) break;
      draft.document.replace(old[hunk.oldBegin]->id, lines[hunk.newBegin]);
    }
    for (; hunk.newBegin < hunk.newEnd; ++hunk.newBegin)
      changes.insertions.push_back({first + hunk.oldBegin, lines[hunk.newBegin]});
    for (; hunk.oldBegin < hunk.oldEnd; ++hunk.oldBegin)
      changes.gone.push_back(old[hunk.oldBegin]->id);
  }
}

void provideScripts(Change& draft, const World& world, const Prefab& prefab, const Renames& zones) {
  for (const auto& [name, bytes] : prefab.scripts) {
    const auto zone = zones.find(name);
    provideScript(draft, world, zone == zones.end() ? name : zone->second, bytes);
  }
  for (const auto& [name, own] : zones) {
    if (!prefab.scripts.contains(name)) provideZoneScript(draft, world, own, name);
  }
}

}  // namespace

std::vector<LinePtr> linesInside(const World& world, const Group& group) {
  const Document& document = world.document();
  std::vector<LinePtr> lines;
  const std::size_t last = *document.placeOf(group.closing);
  for (std::size_t place = *document.placeOf(group.heading) + 1; place < last; ++place)
    lines.push_back(document.shared(place));
  return lines;
}

World contentOf(const World& world, const Group& copy) {
  std::string text;
  for (const LinePtr& line : linesInside(world, copy))
    text += withPathsFromRoot(*line, world) + "\n";
  const World posed{Document::parse(text), world.sharedAssets(), world.profile()};
  return posed.updated(carriedDocument(posed, copy.pose.inverse()));
}

bool isSameContent(const World& a, const World& b) {
  return std::ranges::equal(a.ids(), b.ids(), [&](ItemId first, ItemId second) {
    const Item& item = *a.find(first);
    const bool areGenerated = namesMergedModel(item) && namesMergedModel(*b.find(second));
    return areGenerated || isSameButForName(item, *b.find(second));
  });
}

void refill(Change& draft, const World& world, std::span<const Group* const> copies,
            const Prefab& prefab) {
  Namer namer{world};
  LineChanges changes;
  for (const Group* copy : copies) {
    const Renames zones = namer.namesFor(Kind::Zone, prefab.content, *copy);
    const Renames nodes = namer.namesFor(Kind::PathNode, prefab.content, *copy);
    const Document posed = carriedDocument(prefab.content, copy->pose);
    std::vector<std::string> lines;
    for (std::size_t place = 0; place < posed.size(); ++place)
      lines.push_back(renamedLine(posed[place], zones, nodes));
    putInside(draft, changes, world, *copy, lines);
    provideScripts(draft, world, prefab, zones);
  }
  draft.document.insert(changes.insertions);
  draft.document.remove(changes.gone);
}

bool handOnLines(Change& draft, const World& before, const World& now, const Group& source,
                 std::span<const Group* const> copies) {
  const std::vector<LinePtr> were = linesInside(before, *before.groupHeadedBy(source.heading));
  const std::vector<LinePtr> are = linesInside(now, source);
  const auto isAsLong = [&](const Group* copy) {
    return now.lineNumber(copy->closing) - now.lineNumber(copy->heading) == std::ssize(are) + 1;
  };
  if (before.groupHeadedBy(source.heading)->pose != source.pose) return false;
  if (were.size() != are.size() || !std::ranges::all_of(copies, isAsLong)) return false;
  std::vector<std::pair<ItemId, std::string>> changed;
  for (std::size_t index = 0; index < are.size(); ++index) {
    if (were[index]->text == are[index]->text) continue;
    const Item* item = now.find(are[index]->id);
    if (!item || std::ranges::count(kNamedKinds, item->kind()) > 0 || now.groupOf(item->id()))
      return false;
    const Item own = itemFromText(carried(*item, source.pose.inverse()));
    for (const Group* copy : copies) {
      const Line& line = now.document()[now.lineNumber(copy->heading) + index];
      if (!line.statement) return false;
      if (copy != &source) changed.emplace_back(line.id, carried(own, copy->pose));
    }
  }
  for (auto& [id, text] : changed) draft.document.replace(id, std::move(text));
  return true;
}

}  // namespace oz::edit
