#include "edit/operations/entities.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "edit/operations/copies.hpp"
#include "edit/operations/script_edits.hpp"
#include "format/numbers.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

void replaceIfOk(Document& document, ItemId id, const Result<std::string>& line) {
  if (line) document.replace(id, *line);
}

void followRenames(Document& document, ItemId node, const Renames& renames) {
  document.replace(node, withLinksRenamed(document.find(node)->text, renames));
}

Ids newOfKind(const Change& draft, const World& world, Kind kind) {
  Ids ids;
  for (const ItemId id : draft.selection) {
    const Line* line = world.document().find(id) ? nullptr : draft.document.find(id);
    if (line && line->statement && line->statement->kind() == kind) ids.push_back(id);
  }
  return ids;
}

// Those of the lines that stay.
Names namesKept(const Change& draft, const World& world, Kind kind) {
  Names names;
  for (const ItemId id : world.ids(kind)) {
    const Line* line = draft.document.find(id);
    if (line && line->statement) names.emplace(nameOf(*line->statement));
  }
  return names;
}

void namePathNodes(Change& draft, const World& world) {
  const Ids nodes = newOfKind(draft, world, Kind::PathNode);
  if (nodes.empty()) return;
  Names taken = namesKept(draft, world, Kind::PathNode);
  // A node's second copy begins the next copy of the path, whose links stay within it.
  std::vector<std::pair<Ids, Renames>> copies(1);
  for (const ItemId id : nodes) {
    const Line line = *draft.document.find(id);
    const std::string old{nameOf(*line.statement)};
    if (copies.back().second.contains(old)) copies.emplace_back();
    const std::string name = takeFreeName(taken, old);
    copies.back().first.push_back(id);
    copies.back().second.emplace(old, name);
    replaceIfOk(draft.document, id, withWord(line.text, 0, name));
  }
  for (const auto& [ids, renames] : copies) {
    for (const ItemId id : ids) followRenames(draft.document, id, renames);
  }
}

void nameZones(Change& draft, const World& world) {
  const Ids zones = newOfKind(draft, world, Kind::Zone);
  if (zones.empty()) return;
  Names taken = namesKept(draft, world, Kind::Zone);
  for (const ItemId id : zones) {
    const Line line = *draft.document.find(id);
    const std::string_view old = nameOf(*line.statement);
    if (old.empty()) continue;
    const std::string name = takeFreeName(taken, old);
    replaceIfOk(draft.document, id, withText(line.text, Key::Name, name));
    provideZoneScript(draft, world, name, old);
  }
}

}  // namespace

std::string takeFreeName(Names& taken, std::string_view wanted) {
  std::string name{wanted};
  const std::size_t bar = wanted.find_last_not_of("0123456789");
  const bool numbered = bar != wanted.npos && bar + 1 < wanted.size() && wanted[bar] == '_';
  const std::string_view stem = numbered ? wanted.substr(0, bar) : wanted;
  for (int number = 2; taken.contains(name); ++number) name = fmt::format("{}_{}", stem, number);
  taken.insert(name);
  return name;
}

std::string_view nameOf(const Statement& statement) {
  return statement.kind() == Kind::Zone ? statement.fields.text(Key::Name) : statement.word(0);
}

std::string withLinksRenamed(const std::string& line, const Renames& renames) {
  const Statement statement = *readStatement(line);
  std::vector<std::string> links;
  for (const std::string_view link : split(statement.fields.text(Key::Next), ',')) {
    const auto renamed = renames.find(std::string{link});
    links.emplace_back(renamed == renames.end() ? link : renamed->second);
  }
  return withText(line, Key::Next, join(links, ",")).value_or(line);
}

std::string newEntityLine(const StatementSpec& spec, DVec3 point, const World& world) {
  const Item example = itemFromText(std::string{spec.example}, world.profile());
  // A sun's position is its direction, and has nothing to do with where one clicked.
  return spec.variant == "directional" ? example.text() : movedBy(example, point);
}

Result<void> addEntity(Change& draft, const World& world, const StatementSpec& spec, DVec3 point) {
  Result<void> added = addLines(draft, world, std::array{newEntityLine(spec, point, world)});
  if (added && spec.kind == Kind::Trigger)
    giveTriggerOwnScript(draft, world, draft.selection.front(), false);
  return added;
}

void giveOwnNames(Change& draft, const World& world) {
  namePathNodes(draft, world);
  nameZones(draft, world);
}

Result<void> renamePathNode(Change& draft, const World& world, ItemId node, std::string_view name) {
  const Item& item = *world.find(node);
  const std::string old{item.statement().word(0)};
  if (old == name) return {};
  if (name.find(',') != name.npos)
    return Error{"A path node's name cannot hold a comma: commas part the names in next="};
  if (namesKept(draft, world, Kind::PathNode).contains(name))
    return Error{fmt::format("Another path node is called {}", printable(name))};
  const Result<std::string> line = withWord(item.text(), 0, name);
  if (!line) return line.error();
  draft.document.replace(node, *line);
  for (const ItemId id : world.ids(Kind::PathNode))
    followRenames(draft.document, id, {{old, std::string{name}}});
  return {};
}

Result<void> togglePathLink(Change& draft, const World& world, ItemId from, ItemId to) {
  const Item* source = world.find(from);
  const Item* target = world.find(to);
  if (!source || !target || from == to || !source->as<PathNode>() || !target->as<PathNode>()) {
    return Error{"A link goes from one path node to another"};
  }
  std::vector<std::string> links = source->as<PathNode>()->next;
  const std::string& name = target->as<PathNode>()->name;
  if (std::erase(links, name) == 0) links.push_back(name);
  const Result<std::string> line = withText(source->text(), Key::Next, join(links, ","));
  if (!line) return line.error();
  draft.document.replace(from, *line);
  return {};
}

std::string withLightType(const Item& light, std::string_view type) {
  const Statement& old = light.statement();
  const StatementSpec& spec = *findSpec("light", type);
  if (old.word(0) == spec.variant) return light.text();
  // A misspelt type was written with the numbers of the one that was meant.
  if (old.word(0) != old.spec->variant) return *withWord(light.text(), 0, spec.variant);

  const Item example = itemFromText(std::string{spec.example});
  std::string line = movedBy(example, anchorOf(light) - anchorOf(example));
  for (std::size_t index = 0; index < spec.numbers.size(); ++index) {
    const std::optional<std::size_t> source = old.spec->findNumber(spec.numbers[index].name);
    if (source) line = withNumber(line, index, decimal(old.effectiveNumber(*source)));
  }
  const Result<std::string> named = withText(line, Key::Name, old.fields.text(Key::Name));
  return named ? *named : line;
}

}  // namespace oz::edit
