// What may be typed next on a line of a world.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/families.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "language/dialects.hpp"
#include "language/names/catalogue.hpp"

namespace oz::language::ozone {
namespace {

constexpr std::string_view kFacePrefix = "face";

void offerKeywords(Offers& found, bool hasOp) {
  for (const Op op : {Op::Add, Op::Sub, Op::Intersect}) {
    if (!hasOp) offer(found, opName(op), Ink::Keyword, "Before a brush", " ");
  }
  for (const StatementSpec& spec : statementTable()) {
    if (hasOp && !isBrush(spec.kind)) continue;
    offer(found, spec.keyword, Ink::Keyword, spec.variant.empty() ? spec.label : "Light", " ");
  }
}

void offerNames(Offers& found, std::span<const std::string> names) {
  for (const std::string& name : names) {
    // No word of an entity can hold a space.
    if (std::ranges::none_of(name, isSpace)) offer(found, name, Ink::Name);
  }
}

void offerWord(Offers& found, const World& world, const StatementSpec& spec, const WordSpec& word) {
  for (const std::string_view choice : word.choices) offer(found, choice, Ink::Name);
  if (spec.kind == Kind::Npc || spec.kind == Kind::Pickup) {
    for (const std::string_view type : check::knownTypes(world.assets(), spec.kind).names)
      offer(found, type, Ink::Name);
  }
  offerNames(found, choicesFor(world, word.refers, spec.kind));
}

// "facepy_" of "facepy_tex", or nothing.
std::string_view facePartOf(std::string_view key) {
  const std::size_t bar = key.find('_');
  if (!key.starts_with(kFacePrefix) || bar == key.npos) return {};
  return findFace(key.substr(0, bar).substr(kFacePrefix.size())) ? key.substr(0, bar + 1) : "";
}

void offerKeys(Offers& found, const StatementSpec& spec, std::string_view typed) {
  const std::string_view face = isBrush(spec.kind) ? facePartOf(typed) : "";
  for (const KeySpec& key : spec.keys) {
    if (!face.empty() && key.key == Key::TexPath) continue;
    offer(found, fmt::format("{}{}", face, key.name), Ink::Key, key.help,
          key.type == ValueType::Switch ? "" : "=");
  }
  if (!isBrush(spec.kind) || !face.empty()) return;
  for (const Face each : kFaces) {
    offer(found, fmt::format("{}{}_", kFacePrefix, faceName(each)), Ink::Key,
          fmt::format("A key of the {} face", faceLabel(each)));
  }
}

// The game reads flags as one number, so a flag's name is typed as that number with the flag added.
void offerFlags(Offers& found, std::string_view typed) {
  const auto bits = static_cast<std::uint32_t>(leadingInteger(typed).value_or(0));
  for (const flag::Spec& spec : flag::kAll) {
    if ((bits & spec.bit) != 0) continue;
    found.list.push_back({std::string{spec.name}, std::string{spec.help}, Ink::Number,
                          std::to_string(bits | spec.bit)});
  }
  keepFitting(found, typed.substr(std::min(typed.find_first_not_of("0123456789+|"), typed.size())));
}

void offerValue(Offers& found, const World& world, const StatementSpec& spec,
                std::string_view token) {
  const std::string_view written = token.substr(0, token.find('='));
  const std::string_view name = written.substr(facePartOf(written).size());
  const auto key = std::ranges::find_if(spec.keys, [&](const KeySpec& each) {
    return each.name == name || (!name.empty() && each.alias == name);
  });
  if (key == spec.keys.end()) return;
  const std::size_t begin =
      wordStart(token, token.size(), key->refers == Refers::PathNodes ? "=," : "=\"");
  found.replaced.begin.column += begin;
  if (key->type == ValueType::Bits) return offerFlags(found, token.substr(begin));
  for (std::size_t index = 0; index < key->choices.size(); ++index) {
    offer(found, key->choices[index], Ink::Name);
    if (key->type != ValueType::Text) found.list.back().beforeCaret = std::to_string(index);
  }
  for (const std::string& choice : choicesFor(world, key->refers, spec.kind)) {
    const bool hasSpace = std::ranges::any_of(choice, isSpace);
    if (hasSpace && !isBrush(spec.kind)) continue;
    offer(found, choice, Ink::Name);
    if (token[begin - 1] == '"') {
      found.list.back().beforeCaret += '"';
    } else if (hasSpace) {
      found.list.back().beforeCaret = fmt::format("\"{}\"", choice);
    }
  }
  keepFitting(found, token.substr(begin));
}

}  // namespace

Offers offers(const Text& text, Point caret) {
  const std::string_view line = text.line(caret.line).substr(0, caret.column);
  const std::size_t begin = wordStart(line, caret.column, " \t");
  const std::string_view typed = line.substr(begin);
  Offers found{onLine(caret.line, begin, caret.column)};
  if (trim(line).starts_with('#')) return found;
  const std::vector<std::string_view> before = splitAtSpaces(line.substr(0, begin));
  const bool hasOp = !before.empty() && findOp(before.front());
  const auto words = std::span{before}.subspan(hasOp ? 1 : 0);
  if (words.empty()) {
    offerKeywords(found, hasOp);
    keepFitting(found, typed);
    return found;
  }
  const StatementSpec* spec = findSpec(words[0], words.size() > 1 ? words[1] : "");
  if (!spec) return found;
  const std::size_t place = words.size() - 1;
  const std::size_t firstWord = spec->reading == Reading::Level ? spec->numbers.size() : 0;
  if (typed.find('=') != typed.npos) {
    offerValue(found, text.world(), *spec, typed);
    return found;
  }
  if (place >= firstWord && place - firstWord < spec->words.size()) {
    offerWord(found, text.world(), *spec, spec->words[place - firstWord]);
    if (firstWord > 0) offerKeys(found, *spec, typed);
  } else if (spec->reading == Reading::Weather && place == 0) {
    for (const std::string_view choice : spec->numbers[0].choices) offer(found, choice, Ink::Name);
  } else if (place >= spec->words.size() + std::max<std::size_t>(spec->leastNumbers, 3)) {
    offerKeys(found, *spec, typed);
  }
  keepFitting(found, typed);
  return found;
}

}  // namespace oz::language::ozone
