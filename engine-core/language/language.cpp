#include "language/language.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <set>
#include "base/text.hpp"
#include "check/families.hpp"
#include "format/ozone/comments.hpp"
#include "language/dialects.hpp"

namespace oz::language {
namespace {

Range rangeOfPlace(const Text& text, std::size_t line, Columns columns) {
  line = std::min(line, text.size() - 1);
  if (columns.empty()) return text.wordsOf(line);
  return {text.clamped({line, columns.begin}), text.clamped({line, columns.end})};
}

std::vector<Problem> problemsInWorld(const Text& text,
                                     std::span<const check::FindingPtr> findings) {
  std::vector<Problem> problems;
  for (const check::FindingPtr& finding : findings) {
    const Place& place = finding->place;
    if (!place.file.empty()) continue;
    const std::optional<std::size_t> line =
        place.item == ItemId::None ? static_cast<std::size_t>(std::max(place.line - 1, 0))
                                   : text.world().document().placeOf(place.item);
    if (line) problems.push_back({rangeOfPlace(text, *line, place.columns), finding});
  }
  return problems;
}

std::vector<Problem> problemsInScript(const Text& text,
                                      std::span<const check::FindingPtr> findings) {
  const std::string file = pathText(text.file());
  std::vector<check::FindingPtr> found;
  const auto isHere = [&](const check::FindingPtr& each) { return each->place.file == file; };
  std::ranges::copy_if(findings, std::back_inserter(found), isHere);
  if (found.empty()) {
    std::vector<check::Finding> own;
    check::checkScripts(text.world(), std::array{text.script()}, own);
    for (check::Finding& finding : own) {
      if (!check::isAllowed(text.world().document(), ItemId::None, finding.rule) &&
          !check::isAllowedInScript(text.world(), finding))
        found.push_back(std::make_shared<const check::Finding>(std::move(finding)));
    }
  }
  std::vector<Problem> problems;
  problems.reserve(found.size());
  for (const check::FindingPtr& finding : found) {
    const auto line = static_cast<std::size_t>(std::max(finding->place.line - 1, 0));
    problems.push_back({rangeOfPlace(text, line, finding->place.columns), finding});
  }
  return problems;
}

}  // namespace

void offer(Offers& offers, std::string_view label, Ink ink, std::string_view detail,
           std::string_view after) {
  offers.list.push_back(
      {std::string{label}, std::string{detail}, ink, std::string{label}.append(after)});
}

void keepFitting(Offers& offers, std::string_view typed) {
  std::set<std::string> seen;
  std::erase_if(offers.list, [&](const Offer& each) {
    return !containsIgnoringCase(each.label, typed) || !seen.insert(each.label).second;
  });
  std::stable_partition(offers.list.begin(), offers.list.end(), [&](const Offer& each) {
    return equalsIgnoringCase(std::string_view{each.label}.substr(0, typed.size()), typed);
  });
}

std::size_t wordStart(std::string_view line, std::size_t column, std::string_view stops) {
  return line.substr(0, column).find_last_of(stops) + 1;
}

Range rangeIn(const Text& text, std::size_t line, std::string_view part) {
  const auto begin = static_cast<std::size_t>(part.data() - text.line(line).data());
  return onLine(line, begin, begin + part.size());
}

std::string placeAmong(std::size_t place, std::string_view what) {
  constexpr auto kOrdinals = std::to_array<std::string_view>(
      {"first",      "second",     "third",       "fourth",    "fifth",       "sixth",
       "seventh",    "eighth",     "ninth",       "tenth",     "eleventh",    "twelfth",
       "thirteenth", "fourteenth", "fifteenth",   "sixteenth", "seventeenth", "eighteenth",
       "nineteenth", "twentieth",  "twenty-first"});
  return place < kOrdinals.size() ? fmt::format("the {} {}", kOrdinals[place], what)
                                  : fmt::format("{} {}", what, place + 1);
}

std::optional<Help> allowHelp(const Text& text, Point point) {
  for (const std::string_view name : allowedRules(text.line(point.line))) {
    const Range range = rangeIn(text, point.line, name);
    const std::vector<const check::Rule*> rules = check::rulesNamed(name);
    if (!range.holds(point) || rules.empty()) continue;
    return Help{range, fmt::format("{}: {}", rules[0]->id, rules[0]->title),
                std::string{rules[0]->explanation}};
  }
  return std::nullopt;
}

std::optional<Offers> allowOffers(const Text& text, Point caret) {
  const std::string_view line = text.line(caret.line).substr(0, caret.column);
  const std::size_t begin = wordStart(line, caret.column, " \t,");
  // A word in this place would be one more rule.
  const std::string before{line.substr(0, begin)};
  if (allowedRules(before + "x").size() == allowedRules(before).size()) return std::nullopt;
  Offers offers{onLine(caret.line, begin, caret.column)};
  for (const check::RuleFamily& family : check::ruleFamilies()) {
    for (const check::Rule& rule : family.rules) offer(offers, rule.id, Ink::Name, rule.title);
  }
  keepFitting(offers, line.substr(begin));
  return offers;
}

std::vector<Span> coloursOf(const Text& text, std::size_t line) {
  return text.script() ? ozls::colours(text, line) : ozone::colours(text, line);
}

std::optional<Help> helpAt(const Text& text, Point point) {
  if (std::optional<Help> help = allowHelp(text, point)) return help;
  return text.script() ? ozls::help(text, point) : ozone::help(text, point);
}

std::optional<Usage> usageAt(const Text& text, Point caret) {
  return text.script() ? ozls::usage(text, caret) : ozone::usage(text, caret);
}

Offers offersAt(const Text& text, Point caret) {
  if (std::optional<Offers> offers = allowOffers(text, caret)) return *std::move(offers);
  return text.script() ? ozls::offers(text, caret) : ozone::offers(text, caret);
}

std::vector<Heading> outlineOf(const Text& text) {
  return text.script() ? ozls::outline(text) : ozone::outline(text);
}

std::vector<Problem> problemsIn(const Text& text, std::span<const check::FindingPtr> findings) {
  std::vector<Problem> problems =
      text.script() ? problemsInScript(text, findings) : problemsInWorld(text, findings);
  std::ranges::stable_sort(problems, {}, [](const Problem& each) { return each.range.begin; });
  return problems;
}

}  // namespace oz::language
