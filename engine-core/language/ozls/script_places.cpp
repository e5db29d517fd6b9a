#include "language/ozls/script_places.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace oz::language::ozls {
namespace {

constexpr std::string_view kItemTypes = "pickup weapon armor consumable upgrade";

constexpr auto kBodyKeyHelp = std::to_array<KeyHelp>({
    {"skyzone", "fog_color", "The fog on entry, from 0 to 1. It needs fog_density",
     "(0.7, 0.76, 0.8)"},
    {"skyzone", "fog_density", "Counts only beside fog_color. Outdoors, 0.002 to 0.01", "0.004"},
    {"skyzone", "ambient_light", "The ambient light on entry, from 0 to 1", "(0.5, 0.5, 0.5)"},
    {"skyzone", "skybox", "The sky's image, from the game root", "\"\""},
    {"skyzone", "music", "A folder from the game root, ending in /, that holds Music/Main.mp3",
     "\"\""},
    {kItemTypes, "mesh", "The model that floats over the pickup", "\"\""},
    {kItemTypes, "texture", "The model's image", "\"\""},
    {kItemTypes, "icon", "An image from the game root, for a pickup with no mesh", "\"\""},
});

constexpr auto kStatHelp = std::to_array<KeyHelp>({
    {"mission", "world", "The folder name of the mission's world"},
    {"mission", "objectives", "Their names, with commas and no spaces"},
    {"mission", "next", "The next mission. A portal to its world completes this one"},
    {"mission", "sector", "The sector that lists this mission"},
    {"mission", "mode", "The kind of game", "campaign"},
    {"objective", "type", "kill or collect. Only a script advances any other"},
    {"objective", "target", "The NPC or pickup type that counts, in its letter case"},
    {"objective", "count", "How many complete it", "1"},
    {"sector", "missions", "Their names, with commas and no spaces"},
    {"campaign", "sectors", "Their names, with commas and no spaces"},
    {kItemTypes, "respawn_time", "Seconds until it returns; 0 is never. It beats the line's", "0"},
    {kItemTypes, "mesh_scale", "Multiplies the model's size", "1"},
    {"armor upgrade", "equip_slot",
     "armor, helmet, boots, legs, jewelry1, jewelry2, accessory1 or accessory2"},
    {"weapon", "damage", "Of each shot or swing", "10"},
    {"weapon", "fire_rate", "Seconds between shots", "0.25"},
    {"weapon", "projectile_speed", "Units a second", "20"},
    {"weapon", "projectile_lifetime", "Seconds that a shot flies", "2"},
    {"weapon", "projectile_count", "Shots at once", "1"},
    {"weapon", "spread", "Degrees between those shots", "0"},
    {"weapon", "magazine", "Shots before a reload", "12"},
    {"weapon", "reload_time", "Seconds", "2"},
    {"weapon", "reach", "Above 0, it is a melee weapon", "3"},
    {"weapon", "swing_speed", "Seconds between swings", "0.8"},
    {"weapon", "stamina_cost", "Of 100, for each swing", "0"},
});

bool holdsOffset(ByteRange range, std::size_t offset) {
  return range.begin <= offset && offset <= range.end;
}

}  // namespace

ScriptPlace placeOf(const Text& text, Point point) {
  using Block = ScriptPlace::Block;
  const Script& script = text.script()->script;
  const std::size_t offset = text.offsetOf(point);
  const auto endOfBody = [](const ScriptAction& each) { return each.body.end; };
  const auto action = std::ranges::lower_bound(script.actions, offset, {}, endOfBody);
  if (action != script.actions.end() && holdsOffset(action->body, offset)) {
    const int line = static_cast<int>(point.line) + 1;
    const auto command = std::ranges::lower_bound(action->commands, line, {}, &ScriptCommand::line);
    const bool isOnLine = command != action->commands.end() && command->line == line;
    return {Block::Action, &*action, isOnLine ? &*command : nullptr};
  }
  if (script.actionsBody && holdsOffset(*script.actionsBody, offset)) return {Block::Actions};
  if (script.statsBody && holdsOffset(*script.statsBody, offset)) return {Block::Stats};
  return {script.body.begin > 0 && holdsOffset(script.body, offset) ? Block::Body : Block::Top};
}

std::vector<KeyHelp> keysOf(std::string_view type, ScriptPlace::Block block) {
  using Rows = std::span<const KeyHelp>;
  std::vector<KeyHelp> keys;
  for (const KeyHelp& row :
       block == ScriptPlace::Block::Stats ? Rows{kStatHelp} : Rows{kBodyKeyHelp}) {
    if (isAmong(splitAtSpaces(row.types), type)) keys.push_back(row);
  }
  return keys;
}

std::size_t wordAtCaret(const ScriptCommand& command, std::size_t offset) {
  const auto isPassed = [&](ByteRange word) { return word.end < offset; };
  const auto passed = static_cast<std::size_t>(std::ranges::count_if(command.wordRanges, isPassed));
  return specOf(command).verb == Verb::If ? std::min<std::size_t>(passed, 1) : passed;
}

std::string_view helpOfArgument(const ArgumentSpec& argument) {
  if (argument.name == "height") return "The world file's z. A script writes it second";
  switch (argument.type) {
    case ArgumentType::Condition:
      return "Compare with == != < > <= >=, and join with && or ||";
    case ArgumentType::Operator:
      return "One of = += -= *= /=";
    case ArgumentType::CountOperator:
      return "One of = += -=";
    case ArgumentType::FlagIndex:
      return "From 0 to 63";
    default:
      return {};
  }
}

}  // namespace oz::language::ozls
