// The words of a world's lines: their colours and their meaning.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "check/families.hpp"
#include "format/numbers.hpp"
#include "language/dialects.hpp"
#include "language/names/key_titles.hpp"

namespace oz::language::ozone {
namespace {

const Statement* statementOn(const Text& text, std::size_t line) {
  const Document& document = text.world().document();
  return line < document.size() && document[line].statement ? &*document[line].statement : nullptr;
}

Ink inkOf(Role role) {
  switch (role) {
    case Role::Op:
    case Role::Keyword:
      return Ink::Keyword;
    case Role::Word:
      return Ink::Name;
    case Role::Number:
      return Ink::Number;
    case Role::Key:
      return Ink::Key;
    case Role::Skipped:
    case Role::Lost:
      return Ink::Ignored;
    default:
      return Ink::Wrong;
  }
}

std::string nameOfNumber(const NumberSpec& number) {
  if (number.name == "w") return "width";
  if (number.name == "d") return "depth";
  if (number.unit == Unit::Red) return "red";
  if (number.unit == Unit::Green) return "green";
  if (number.unit == Unit::Blue) return "blue";
  return lowerCase(titleOfKey(number.name));
}

std::vector<std::string> partsOf(const StatementSpec& spec) {
  std::vector<std::string> words;
  std::vector<std::string> parts{std::string{spec.keyword}};
  for (const WordSpec& word : spec.words)
    words.emplace_back(spec.variant.empty() ? word.name : spec.variant);
  for (const NumberSpec& number : spec.numbers) parts.emplace_back(number.name);
  parts.insert(spec.reading == Reading::Level ? parts.end() : parts.begin() + 1, words.begin(),
               words.end());
  return parts;
}

std::string_view helpOfOp(Op op) {
  if (op == Op::Add) return "Adds a solid";
  if (op == Op::Intersect) return "Trims the solids of earlier lines to this brush";
  return "Cuts the solids of earlier lines. The game still draws both whole";
}

Help numberHelp(const StatementSpec& spec, std::size_t index, float value) {
  if (index >= spec.numbers.size())
    return {.title = placeAmong(index, "number"), .text = "The game has no use for it"};
  const NumberSpec& number = spec.numbers[index];
  Help help{.title = fmt::format("{}: {}", nameOfNumber(number), placeAmong(index, "number")),
            .text = std::string{number.help}};
  if (const auto choice = static_cast<std::size_t>(truncated(value));
      choice < number.choices.size())
    help.text += fmt::format(": {}", number.choices[choice]);
  if (number.needs > 0)
    help.text += fmt::format(". It counts only on a line with {} numbers", number.needs);
  return help;
}

Help keyHelp(const Statement& statement, const Token& token, std::string_view line) {
  const KeySpec& key = *statement.spec->findKey(*token.key);
  Help help{.title = std::string{key.name}, .text = std::string{key.help}};
  if (token.face) help.title += fmt::format(", of the {} face", faceLabel(*token.face));
  if (token.role == Role::BadValue) {
    help.text += ". The game cannot read this value";
  } else if (key.type == ValueType::Bits) {
    const auto bits = static_cast<std::uint32_t>(leadingInteger(token.valueIn(line)).value_or(0));
    if (const std::string names = check::flagNames(bits); !names.empty()) help.text += ": " + names;
  } else if (key.type == ValueType::Number) {
    help.text += ". Without it, " + formatNumber(key.fallback);
  }
  return help;
}

Help tokenHelp(const Statement& statement, const Token& token, std::string_view line) {
  const StatementSpec& spec = *statement.spec;
  const auto index = static_cast<std::size_t>(token.index);
  if (token.key) return keyHelp(statement, token, line);
  switch (token.role) {
    case Role::Op:
      return {.title = std::string{opName(statement.op)},
              .text = std::string{helpOfOp(statement.op)}};
    case Role::Keyword:
      return {.title = join(partsOf(spec), " "),
              .text = fmt::format("{}. For example: {}", spec.label, spec.example)};
    case Role::Word:
      return {.title = fmt::format("{}: {}", spec.words[index].name, placeAmong(index, "word"))};
    case Role::Number:
      return numberHelp(spec, index, statement.numbers[index]);
    case Role::Stop:
      return {.title = "Neither a number nor a key",
              .text = "The game stops reading the line here"};
    default:
      return {.title = "The game passes over this"};
  }
}

std::optional<Named> namedBy(Refers refers) {
  switch (refers) {
    case Refers::Nothing:
    case Refers::Material:
      return std::nullopt;
    case Refers::World:
      return Named::World;
    case Refers::Script:
      return Named::Script;
    case Refers::PathNodes:
      return Named::PathNode;
    default:
      return Named::File;
  }
}

PathUse pathUseOf(Kind kind) {
  if (kind == Kind::LevelInfo) return PathUse::Sky;
  return isMesh(kind) || kind == Kind::Door ? PathUse::Prop : PathUse::Surface;
}

Range linesOf(const Text& text, ItemId first, ItemId last) {
  const Document& document = text.world().document();
  const std::size_t end = *document.placeOf(last);
  return {{*document.placeOf(first), 0}, {end, text.line(end).size()}};
}

Heading headingOfGroup(const Text& text, const Group& group) {
  const std::string opening = groupOpening(group.comment.kind);
  const std::string kind{trim(std::string_view{opening}.substr(1))};
  const std::string name{group.value("name").empty() ? group.comment.name : group.value("name")};
  return {trim(name).empty() ? kind : name, kind, Ink::Command,
          linesOf(text, group.heading, group.closing)};
}

// Brushes and props are too many to list, and have no names.
std::optional<Heading> headingOfItem(const Text& text, const Item& item) {
  if (isBrush(item.kind()) || isMesh(item.kind())) return std::nullopt;
  const Statement& statement = item.statement();
  std::string_view name = statement.fields.text(Key::Name);
  if (name.empty() && statement.spec->variant.empty() && !statement.words.empty() &&
      statement.spec->words[0].refers != Refers::Texture && item.kind() != Kind::LevelInfo)
    name = statement.word(0);
  const std::string label{statement.spec->label};
  return Heading{name.empty() ? label : std::string{name}, name.empty() ? "" : label, Ink::Name,
                 linesOf(text, item.id(), item.id())};
}

}  // namespace

std::vector<Span> colours(const Text& text, std::size_t line) {
  const std::string_view bytes = text.line(line);
  const Statement* statement = statementOn(text, line);
  if (!statement) {
    if (trim(bytes).empty()) return {};
    return {{0, bytes.size(), isSilentLine(bytes) ? Ink::Comment : Ink::Wrong}};
  }
  std::vector<Span> spans;
  for (const Token& token : statement->tokens) {
    if (token.role != Role::Key || token.valueBegin == token.begin) {
      spans.push_back({token.begin, token.end, inkOf(token.role)});
      continue;
    }
    spans.push_back({token.begin, token.valueBegin, Ink::Key});
    const bool isText = statement->spec->findKey(*token.key)->type == ValueType::Text;
    if (token.valueBegin < token.end)
      spans.push_back({token.valueBegin, token.end, isText ? Ink::String : Ink::Number});
  }
  return spans;
}

std::optional<Help> help(const Text& text, Point point) {
  const Statement* statement = statementOn(text, point.line);
  if (!statement) return std::nullopt;
  for (const Token& token : statement->tokens) {
    const Range range = onLine(point.line, token.begin, token.end);
    if (!range.holds(point)) continue;
    Help found = tokenHelp(*statement, token, text.line(point.line));
    found.range = range;
    return found;
  }
  return std::nullopt;
}

std::optional<Usage> usage(const Text& text, Point caret) {
  const Statement* statement = statementOn(text, caret.line);
  if (!statement) return std::nullopt;
  const StatementSpec& spec = *statement->spec;
  Usage found{partsOf(spec)};
  for (const Token& token : statement->tokens) {
    if (token.key && token.begin <= caret.column && caret.column <= token.end) {
      found.current = found.parts.size();
      found.help = spec.findKey(*token.key)->help;
      return found;
    }
    if (token.end < caret.column && (token.role == Role::Keyword || token.index >= 0))
      ++found.current;
  }
  const std::size_t first = spec.reading == Reading::Level ? 1 : 1 + spec.words.size();
  if (found.current >= first && found.current - first < spec.numbers.size())
    found.help = spec.numbers[found.current - first].help;
  return found;
}

std::vector<Mention> mentions(const Text& text, std::size_t line) {
  const Statement* statement = statementOn(text, line);
  if (!statement) return {};
  const Kind kind = statement->kind();
  std::vector<Mention> found;
  for (const Token& token : statement->tokens) {
    const bool isWord = token.role == Role::Word;
    if (!isWord && token.role != Role::Key) continue;
    std::optional<Named> named = namedBy(isWord ? statement->spec->words[token.index].refers
                                                : statement->spec->findKey(*token.key)->refers);
    if (isWord && kind == Kind::PathNode) named = Named::PathNode;
    if (isWord && kind == Kind::Pickup) named = Named::Script;
    if (isWord && kind == Kind::Npc) named = Named::NpcType;
    if (!named) continue;
    const std::string_view value = unquoted(token.valueIn(text.line(line)));
    const bool isList = !isWord && named == Named::PathNode;
    for (const std::string_view name : isList ? split(value, ',') : std::vector{value}) {
      found.push_back({*named, std::string{name}, rangeIn(text, line, name),
                       isWord && kind == Kind::PathNode, pathUseOf(kind)});
    }
  }
  return found;
}

std::vector<Heading> outline(const Text& text) {
  const World& world = text.world();
  std::vector<Heading> headings;
  for (const Section& section : world.sections()) {
    std::vector<Heading> children;
    const Group* last = nullptr;
    for (const ItemId id : section.items) {
      const std::vector<const Group*> holders = world.holdersOf(id);
      if (holders.empty()) {
        if (std::optional<Heading> own = headingOfItem(text, *world.find(id)))
          children.push_back(*std::move(own));
      } else if (std::exchange(last, holders.front()) != holders.front()) {
        children.push_back(headingOfGroup(text, *last));
      }
    }
    if (section.heading == ItemId::None || trim(section.title).empty()) {
      std::ranges::move(children, std::back_inserter(headings));
      continue;
    }
    Range range = linesOf(text, section.heading,
                          section.items.empty() ? section.heading : section.items.back());
    for (const Heading& child : children)
      range = {std::min(range.begin, child.range.begin), std::max(range.end, child.range.end)};
    headings.push_back({section.title, counted(section.items.size(), "line"), Ink::Comment, range,
                        std::move(children)});
  }
  return headings;
}

}  // namespace oz::language::ozone
