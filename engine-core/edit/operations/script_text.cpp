#include "edit/operations/script_text.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "format/ozls/commands.hpp"
#include "format/ozls/script.hpp"

namespace oz::edit {
namespace {

constexpr std::size_t kIndent = 4;

std::string withRange(std::string_view bytes, ByteRange range, std::string_view text) {
  return std::string{bytes}.replace(range.begin, range.end - range.begin, text);
}

// With its whole line, when nothing else stands on it.
std::string withoutRange(std::string_view bytes, ByteRange range) {
  const std::size_t lineBegin = bytes.rfind('\n', range.begin) + 1;
  const std::size_t lineEnd = bytes.find('\n', range.end);
  const bool alone = lineEnd != bytes.npos &&
                     trim(ByteRange{lineBegin, lineEnd}.in(bytes)) == trim(range.in(bytes));
  return withRange(bytes, alone ? ByteRange{lineBegin, lineEnd + 1} : range, "");
}

std::string lineBreak(std::string_view bytes, std::size_t depth) {
  return (bytes.find("\r\n") != bytes.npos ? "\r\n" : "\n") + std::string(depth * kIndent, ' ');
}

// Adds a line at the end of a block whose lines stand at this depth.
std::string appendedToBlock(std::string_view bytes, ByteRange body, std::size_t depth,
                            std::string_view text) {
  ByteRange tail{body.end, body.end};
  while (tail.begin > body.begin && isSpace(bytes[tail.begin - 1])) --tail.begin;
  return withRange(bytes, tail, lineBreak(bytes, depth).append(text) + lineBreak(bytes, depth - 1));
}

std::string withScriptValue(std::string_view bytes, const ScriptValue& old,
                            std::string_view value) {
  if (value.empty()) return withoutRange(bytes, {old.keyRange.begin, old.valueRange.end});
  return withRange(bytes, old.valueRange, value);
}

}  // namespace

std::string emptyScript(std::string_view name, std::string_view type) {
  return fmt::format("entity \"{}\" : {} {{\n}}\n", name, type);
}

std::string starterScript(std::string_view name, std::string_view type) {
  std::string_view event = "on_enter";
  if (type == "pickup") event = "on_pickup_collect";
  if (type == "pawn") event = "on_entity_death";
  if (type == "event") event = "on_world_load";
  return fmt::format(
      "entity \"{}\" : {} {{\n    actions {{\n        {} {{\n        }}\n    }}\n}}\n", name, type,
      event);
}

std::string withScriptName(std::string_view bytes, std::string_view name) {
  return withRange(bytes, readScript(bytes).nameRange, name);
}

std::string withScriptField(std::string_view bytes, std::string_view key, std::string_view value) {
  const Script script = readScript(bytes);
  if (const ScriptValue* old = script.field(key)) return withScriptValue(bytes, *old, value);
  if (value.empty()) return std::string{bytes};
  // Fields stand above the blocks.
  const std::size_t after =
      script.fields.empty() ? script.body.begin : script.fields.back().valueRange.end;
  const std::size_t lineEnd = bytes.find_first_of("\r\n", after);
  const bool endsLine =
      lineEnd < script.body.end && ByteRange{after, lineEnd}.in(bytes).find('{') == bytes.npos;
  const std::size_t at = endsLine ? lineEnd : after;
  return withRange(
      bytes, {at, at},
      fmt::format("{}{} = {}{}", lineBreak(bytes, 1), key, value, endsLine ? "" : " "));
}

std::string withScriptStat(std::string_view bytes, std::string_view key, std::string_view value) {
  const Script script = readScript(bytes);
  if (const ScriptValue* old = script.stat(key)) return withScriptValue(bytes, *old, value);
  if (value.empty()) return std::string{bytes};
  if (script.statsBody)
    return appendedToBlock(bytes, *script.statsBody, 2, fmt::format("{} = {}", key, value));
  const std::string block =
      fmt::format("stats {{{}{} = {}{}}}", lineBreak(bytes, 2), key, value, lineBreak(bytes, 1));
  return appendedToBlock(bytes, script.body, 1, block);
}

std::string withScriptCommand(std::string_view bytes, std::string_view action,
                              std::string_view word, std::string_view command) {
  const Script script = readScript(bytes);
  const ScriptAction* block = script.action(action);
  if (block) {
    for (auto old = block->commands.rbegin(); old != block->commands.rend(); ++old) {
      if (old->words.front() != word || old->depth > 0) continue;
      return command.empty() ? withoutRange(bytes, old->range)
                             : withRange(bytes, old->range, command);
    }
  }
  if (command.empty()) return std::string{bytes};
  if (block) return appendedToBlock(bytes, block->body, 3, command);
  const std::string newAction =
      fmt::format("{} {{{}{}{}}}", action, lineBreak(bytes, 3), command, lineBreak(bytes, 2));
  if (script.actionsBody) return appendedToBlock(bytes, *script.actionsBody, 2, newAction);
  return appendedToBlock(
      bytes, script.body, 1,
      fmt::format("actions {{{}{}{}}}", lineBreak(bytes, 2), newAction, lineBreak(bytes, 1)));
}

std::string withObjectivesRenamed(std::string bytes,
                                  const std::map<std::string, std::string>& names) {
  const Script script = readScript(bytes);
  for (auto action = script.actions.rbegin(); action != script.actions.rend(); ++action) {
    for (auto command = action->commands.rbegin(); command != action->commands.rend(); ++command) {
      if (specOf(*command).verb != Verb::Objective || command->words.size() < 2) continue;
      const std::string& name = command->words[1];
      const std::size_t at = bytes.find(name, command->range.begin + command->words[0].size());
      if (names.contains(name) && at < command->range.end)
        bytes.replace(at, name.size(), names.at(name));
    }
  }
  return bytes;
}

}  // namespace oz::edit
