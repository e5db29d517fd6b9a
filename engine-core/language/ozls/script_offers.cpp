// What may be typed next in a script.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/rules/scripts/script_findings.hpp"
#include "format/layout.hpp"
#include "language/names/catalogue.hpp"
#include "language/ozls/script_places.hpp"

namespace oz::language::ozls {
namespace {

using OfferBlock = ScriptPlace::Block;

template <typename Words>
void offerAll(Offers& found, const Words& words, std::string_view detail = {}) {
  for (const std::string_view word : words) offer(found, word, Ink::Name, detail);
}

void offerScripts(Offers& found, const Text& text, std::string_view type) {
  for (const ScriptFile* file : scriptsOf(text.world().assets()).ofType(type))
    offer(found, file->script.name, Ink::Name, type);
}

void offerTypes(Offers& found, const Text& text, Kind kind) {
  offerAll(found, check::knownTypes(text.world().assets(), kind).names, specOf(kind).label);
}

void offerBlock(Offers& found, std::string_view name, Ink ink, std::string_view detail) {
  found.list.push_back(
      {std::string{name}, std::string{detail}, ink, fmt::format("{} {{\n\t", name), "\n}"});
}

void offerFiles(Offers& found, const Assets& assets,
                std::initializer_list<std::string_view> extensions) {
  const std::optional<Path>& root = assets.place().root;
  if (!root) return;
  std::vector<Path> files = filesUnder(assets, dataFolderOf(*root), extensions);
  std::stable_partition(files.begin(), files.end(),
                        [&](const Path& file) { return isUnder(file, assets.place().folder); });
  for (const Path& file : files)
    offer(found, pathText(file.lexically_relative(*root)), Ink::String);
}

void offerCommands(Offers& found) {
  for (const CommandSpec& spec : commandTable()) {
    const std::span<const ArgumentSpec> arguments = spec.arguments();
    offer(found, spec.name, spec.verb >= Verb::If ? Ink::Keyword : Ink::Command, spec.help,
          arguments.empty() ? "" : " ");
    Offer& added = found.list.back();
    if (spec.verb == Verb::If) {
      added.beforeCaret += '(';
      added.afterCaret = ")\nendif";
    } else if (!arguments.empty() && isQuoted(arguments[0].type)) {
      added.beforeCaret += '"';
      added.afterCaret = "\"";
    }
  }
}

void offerVariables(Offers& found, const Text& text, Point caret) {
  for (const Mention& mention : mentions(text)) {
    if (mention.kind == Named::Variable && mention.defines && !mention.range.holds(caret))
      offer(found, "$" + mention.name, Ink::Variable, "Of this script");
  }
  offer(found, "$result", Ink::Variable, "What get_worldflag or rtflag read");
  for (const std::string_view stat : check::scriptFacts(text.world().assets()).stats)
    offer(found, fmt::format("${}", stat), Ink::Variable, "A stat");
}

void offerArgument(Offers& found, const Text& text, ArgumentType type, std::string_view typed) {
  const Assets& assets = text.world().assets();
  const check::ScriptFacts& facts = check::scriptFacts(assets);
  if (type == ArgumentType::Stat) offerAll(found, facts.stats);
  if (type == ArgumentType::WorldFlag) {
    offerAll(found, facts.flagsSet, "A script sets it");
    offerAll(found, facts.flagsRead, "A script reads it");
  }
  // What is being typed is one of the script's names already.
  std::erase_if(found.list, [&](const Offer& each) { return each.label == typed; });
  if (type == ArgumentType::Objective) offerScripts(found, text, "objective");
  if (type == ArgumentType::Sound) offerFiles(found, assets, {".wav", ".mp3", ".ogg"});
  if (type == ArgumentType::Image) offerFiles(found, assets, {".png"});
  if (type == ArgumentType::World)
    offerAll(found, choicesFor(text.world(), Refers::World, Kind::Portal));
  if (type == ArgumentType::NpcType) offerTypes(found, text, Kind::Npc);
  if (type == ArgumentType::PickupType || type == ArgumentType::Item)
    offerTypes(found, text, Kind::Pickup);
}

void offerInAction(Offers& found, const Text& text, const ScriptCommand* command, Point caret) {
  const std::string typed = text.slice(found.replaced);
  if (typed.starts_with('$')) return offerVariables(found, text, caret);
  const std::size_t place = command ? wordAtCaret(*command, text.offsetOf(caret)) : 0;
  if (place == 0) return offerCommands(found);
  const std::span<const ArgumentSpec> arguments = specOf(*command).arguments();
  if (place > arguments.size()) return;
  const ArgumentType type = arguments[place - 1].type;
  const std::size_t begin =
      place < command->words.size() ? command->wordRanges[place].begin : text.offsetOf(caret);
  const bool inQuotes = begin < text.offsetOf(caret) && text.script()->bytes[begin] == '"';
  if (inQuotes) found.replaced.begin = text.pointAt(begin + 1);
  offerArgument(found, text, type, typed);
  if (!isQuoted(type)) return;
  const bool isClosed = text.line(caret.line).find('"', caret.column) != std::string_view::npos;
  for (Offer& each : found.list)
    each.beforeCaret =
        fmt::format("{}{}{}", inQuotes ? "" : "\"", each.label, inQuotes && isClosed ? "" : "\"");
}

void offerEvents(Offers& found, const Script& script) {
  static const std::map<std::string_view, std::vector<ScriptRole>> rolesByType{
      {"skyzone", {ScriptRole::Zone}},
      {"trigger", {ScriptRole::Trigger}},
      {"mission", {ScriptRole::Mission, ScriptRole::World}},
      {"objective", {ScriptRole::Objective}},
      {"pickup", {ScriptRole::Pickup}},
      {"pawn", {ScriptRole::Npc}},
      {"weapon", {ScriptRole::HeldItem, ScriptRole::Pickup}},
      {"consumable", {ScriptRole::HeldItem, ScriptRole::Pickup}}};
  const auto roles = rolesByType.find(script.type);
  for (const EventSpec& event : eventTable()) {
    const bool fits = roles == rolesByType.end() || event.role == ScriptRole::Any ||
                      std::ranges::count(roles->second, event.role) > 0;
    // The short form of these would run twice.
    const std::string_view name =
        event.isCalledDirectly && !event.longName.empty() ? event.longName : event.shortName;
    if (fits && !script.action(name)) offerBlock(found, name, Ink::Event, event.help);
  }
}

void offerValueOf(Offers& found, const Text& text, std::string_view key) {
  const Assets& assets = text.world().assets();
  if (key == "skybox" || key == "icon" || key == "texture") offerFiles(found, assets, {".png"});
  if (key == "mesh") offerFiles(found, assets, {".glb", ".gltf", ".obj"});
  if (key == "world") offerAll(found, choicesFor(text.world(), Refers::World, Kind::Portal));
  if (key == "next" || key == "missions") offerScripts(found, text, "mission");
  if (key == "objectives") offerScripts(found, text, "objective");
  if (key == "sector" || key == "sectors") offerScripts(found, text, "sector");
  if (key == "type") offerAll(found, std::array{"kill", "collect"});
  if (key == "target")
    offerTypes(found, text,
               text.script()->script.statText("type") == "collect" ? Kind::Pickup : Kind::Npc);
}

void offerKeysOf(Offers& found, const Script& script, OfferBlock block) {
  for (const KeyHelp& key : keysOf(script.type, block)) {
    if (block == OfferBlock::Stats ? script.stat(key.key) : script.field(key.key)) continue;
    const bool isPath = key.example.starts_with('"');
    offer(found, key.key, Ink::Key, key.help, fmt::format(" = {}", isPath ? "\"" : key.example));
    if (isPath) found.list.back().afterCaret = "\"";
  }
  if (block == OfferBlock::Stats) return;
  if (!script.actionsBody) offerBlock(found, "actions", Ink::Keyword, "What happens at each event");
  if (!script.statsBody) offerBlock(found, "stats", Ink::Keyword, "Values, as key = value");
}

}  // namespace

Offers offers(const Text& text, Point caret) {
  const Script& script = text.script()->script;
  const std::string_view line = text.line(caret.line).substr(0, caret.column);
  const std::size_t begin = wordStart(line, caret.column, " \t{(\"=,:<>&|");
  const std::string_view before = trim(line.substr(0, begin));
  Offers found{onLine(caret.line, begin, caret.column)};
  const std::vector<Span> spans = colours(text, caret.line);
  if (!spans.empty() && spans.back().ink == Ink::Comment && spans.back().begin < caret.column)
    return found;
  const ScriptPlace place = placeOf(text, caret);
  if (place.block == OfferBlock::Action) {
    offerInAction(found, text, place.command, caret);
  } else if (place.block == OfferBlock::Actions) {
    offerEvents(found, script);
  } else if (place.block == OfferBlock::Top && before.ends_with(':')) {
    offerAll(found, scriptTypes());
  } else if (place.block == OfferBlock::Top && script.name.empty() && before.empty()) {
    found.list.push_back(
        {"entity", "A script", Ink::Keyword,
         fmt::format("entity \"{}\" : trigger {{\n\t", pathText(text.file().stem())), "\n}"});
  } else if (const std::size_t sign = before.rfind('='); sign != before.npos) {
    const std::string_view key = trim(before.substr(0, sign));
    offerValueOf(found, text, key.substr(wordStart(key, key.size(), " \t{")));
  } else if (place.block != OfferBlock::Top) {
    offerKeysOf(found, script, place.block);
  }
  keepFitting(found, text.slice(found.replaced));
  return found;
}

}  // namespace oz::language::ozls
