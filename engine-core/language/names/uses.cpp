// Where a name is defined, and where it is used.

#include <algorithm>

#include "assets/definitions.hpp"
#include "format/layout.hpp"
#include "language/dialects.hpp"

namespace oz::language {
namespace {

std::optional<Mention> mentionAt(const Text& text, Point point) {
  for (Mention& mention :
       text.script() ? ozls::mentions(text) : ozone::mentions(text, point.line)) {
    if (mention.range.holds(point)) return std::move(mention);
  }
  return std::nullopt;
}

// The texts that can hold the name.
std::vector<Text> textsToSearch(const Text& from, Named kind) {
  if (kind == Named::Variable) return {from};
  const World& world = from.world();
  std::vector<Text> texts{Text{world}};
  if (kind == Named::WorldFlag) {
    for (const ScriptFile* file : everyScript(world.assets()))
      texts.emplace_back(world, file->path);
  } else if (kind != Named::PathNode) {
    for (const ScriptFile& file : scriptsOf(world.assets()).files())
      texts.emplace_back(world, file.path);
  }
  if (std::ranges::none_of(texts, [&](const Text& text) { return text.file() == from.file(); }))
    texts.push_back(from);
  return texts;
}

template <typename Keep>
std::vector<Location> mentionsLike(const Text& from, const Mention& sought, const Keep& keep) {
  // An NPC type's script is named like it.
  const auto kindOf = [](Named kind) { return kind == Named::NpcType ? Named::Script : kind; };
  std::vector<Location> found;
  for (const Text& text : textsToSearch(from, sought.kind)) {
    const auto take = [&](const std::vector<Mention>& mentions) {
      for (const Mention& mention : mentions) {
        if (kindOf(mention.kind) == kindOf(sought.kind) && mention.name == sought.name &&
            keep(mention))
          found.push_back({text.file(), mention.range});
      }
    };
    if (text.script()) take(ozls::mentions(text));
    for (std::size_t line = 0; !text.script() && line < text.size(); ++line) {
      if (text.line(line).find(sought.name) != std::string_view::npos)
        take(ozone::mentions(text, line));
    }
  }
  return found;
}

std::optional<Path> fileDefining(const Assets& assets, const Mention& mention) {
  if (mention.kind == Named::File) return assets.resolve(mention.name, mention.use);
  const WorldPlace& place = assets.place();
  if (mention.kind == Named::World) {
    const Path worlds = place.root ? worldsFolderOf(*place.root) : place.folder.parent_path();
    return worlds / pathFromText(mention.name) / kWorldFileName;
  }
  const NpcType* type =
      mention.kind == Named::NpcType ? definitionsOf(assets).npc(mention.name) : nullptr;
  return type ? std::optional{type->file} : std::nullopt;
}

}  // namespace

std::vector<Location> definitionsAt(const Text& text, Point point) {
  const std::optional<Mention> mention = mentionAt(text, point);
  if (!mention) return {};
  std::vector<Location> found =
      mentionsLike(text, *mention, [](const Mention& each) { return each.defines; });
  const Assets& assets = text.world().assets();
  if (const std::optional<Path> file = fileDefining(assets, *mention); file && assets.stamp(*file))
    found.push_back({*file});
  return found;
}

std::vector<Location> usesAt(const Text& text, Point point, bool withDefinitions) {
  const std::optional<Mention> mention = mentionAt(text, point);
  if (!mention) return {};
  return mentionsLike(text, *mention,
                      [&](const Mention& each) { return withDefinitions || !each.defines; });
}

}  // namespace oz::language
