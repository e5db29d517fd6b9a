// Numbers, flags and lists that the game reads in part, or not at all.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/families.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"

namespace oz::check {

const Rules kValueRules{
    {"number-suffix", kWarning, "Only the start of a number counts",
     "The game reads 3,5 as 3 and 1,2,3 as 1. Use a decimal point, and spaces between numbers. A "
     "harmless suffix, as in 2m, is an info."},
    {"bad-value", kWarning, "A key's value cannot be read",
     "The key then changes nothing. Most keys take a number, and glow and gravity_vector take "
     "three."},
    {"flags-not-decimal", kWarning, "Flags must be one decimal number",
     "The game reads 0x800 as 0, and stops at a bar or a plus. Write the sum."},
    {"flags-too-big", kWarning, "Flags are over 31 bits",
     "The game loses every bit. Write the negative number with the same bits."},
};

namespace {

bool takesOneNumber(const Statement& statement, const Token& token) {
  if (token.role == Role::Number) return statement.kind() != Kind::Particles || token.index > 0;
  if (token.role != Role::Key) return false;
  const ValueType type = statement.spec->findKey(*token.key)->type;
  return type == ValueType::Number || type == ValueType::Integer;
}

// What `2048|128`, `0x800` or `UNLIT+TRANSLUCENT` stands for.
std::optional<std::uint32_t> flagsMeant(std::string_view value) {
  std::uint32_t flags = 0;
  const std::string parts = lowerCase(replaceAll(replaceAll(value, "+", "|"), ",", "|"));
  for (std::string_view part : split(parts, '|')) {
    if (part.starts_with("surf_")) part.remove_prefix(part.find('_') + 1);
    const auto* const named =
        std::find_if(flag::kAll.begin(), flag::kAll.end(),
                     [&](const flag::Spec& spec) { return equalsIgnoringCase(spec.name, part); });
    const bool hex = part.starts_with("0x");
    if (hex) part.remove_prefix(2);
    std::uint32_t bits = named == flag::kAll.end() ? 0 : named->bit;
    const auto [end, problem] =
        std::from_chars(part.data(), part.data() + part.size(), bits, hex ? 16 : 10);
    if (named == flag::kAll.end() && (problem != std::errc{} || end != part.data() + part.size())) {
      return std::nullopt;
    }
    flags |= bits;
  }
  return flags;
}

void checkFlagsValue(LineFindings& notes, const Token& token) {
  const std::string_view value = unquoted(token.valueIn(notes.text()));
  const auto read = leadingInteger(value);
  const bool allDigits = !value.empty() && std::all_of(value.begin(), value.end(), isDigit);
  const std::optional<std::uint32_t> meant = flagsMeant(value);
  if (read && (allDigits || exactNumber(value) == *read)) return;
  if (allDigits) {
    notes.warn("flags-too-big",
               fmt::format("flags={} is over 2147483647, so the game loses all of its bits",
                           excerpt(value)));
  } else if (read) {
    notes.warn("flags-not-decimal",
               fmt::format("The game reads flags={} as {}. Write one decimal number",
                           excerpt(value), *read));
  } else {
    notes.warn("bad-value",
               fmt::format("The game ignores flags={}. Write one decimal number", excerpt(value)));
  }
  if (!meant) return;
  const std::string number = std::to_string(static_cast<std::int32_t>(*meant));
  notes.fix("Write " + number, withValue(notes.text(), token, number));
}

bool isWholeList(std::string_view value, std::size_t fewest, std::size_t most) {
  const std::string bare = replaceAll(replaceAll(unquoted(value), "(", ""), ")", "");
  const auto parts = split(bare, ',');
  return parts.size() >= fewest && parts.size() <= most &&
         std::all_of(parts.begin(), parts.end(), [&](std::string_view part) {
           return exactNumber(trim(part)).has_value() || (fewest < most && part.empty());
         });
}

// Its commas may group thousands, or be its decimal sign: `1,000,000`, `1,250.5`, `1.000,5`.
bool mayBeOneNumber(std::span<const std::string_view> parts) {
  constexpr std::size_t kGroup = 3;
  if (parts.size() < 2) return false;
  const auto isGroup = [](std::string_view part) {
    const std::string_view whole = part.substr(0, part.find('.'));
    return whole.size() == kGroup && std::ranges::all_of(whole, isDigit);
  };
  const auto hasPoint = [](std::string_view part) {
    return part.find('.') != std::string_view::npos;
  };
  if (parts.size() == 2 && hasPoint(parts[0]) && !hasPoint(parts[1])) return true;
  return std::ranges::all_of(parts.subspan(1), isGroup) &&
         std::ranges::none_of(parts.first(parts.size() - 1), hasPoint);
}

void checkValue(LineFindings& notes, const Token& token) {
  const KeySpec& key = *notes.statement().spec->findKey(*token.key);
  const std::string_view value = token.valueIn(notes.text());
  const std::string text = excerpt(token.in(notes.text()));
  if (key.type == ValueType::Bits) return checkFlagsValue(notes, token);
  const bool isTriple = key.type == ValueType::Colour || key.type == ValueType::Vector;
  const auto number = key.type == ValueType::Number ? leadingNumber(unquoted(value)) : std::nullopt;
  if (number && !std::isfinite(number->value) && !notes.item().as<Discarded>()) {
    notes.warn("not-finite",
               fmt::format("The game reads {} as infinite or NaN. Write a plain number", text));
  } else if (isTriple && !isWholeList(value, 3, 3)) {
    notes.warn("bad-value", fmt::format("{} needs three numbers with commas between them; the game "
                                        "takes 0 for what it cannot read",
                                        text));
  } else if (token.role == Role::BadValue ||
             (key.type == ValueType::Pair && !isWholeList(value, 1, 2))) {
    notes.warn("bad-value", fmt::format("The game ignores {}: it needs a number", text));
    std::optional<std::string> meant = mendedNumber(value);
    for (std::size_t choice = 0; choice < key.choices.size(); ++choice) {
      if (equalsIgnoringCase(key.choices[choice], value)) meant = std::to_string(choice);
    }
    if (equalsIgnoringCase(value, "true")) meant = "1";
    if (equalsIgnoringCase(value, "false")) meant = "0";
    if (meant && meant->find(' ') == std::string::npos) {
      notes.fix("Write " + *meant, withValue(notes.text(), token, *meant));
    }
  }
}

}  // namespace

std::optional<std::string> mendedNumber(std::string_view token) {
  constexpr std::size_t kLongestNumbers = 100;
  if (token.size() > kLongestNumbers ||
      std::none_of(token.begin(), token.end(), [](char c) { return isDigit(c) || c == 'O'; })) {
    return std::nullopt;
  }
  std::string text = replaceAll(withPlainPunctuation(token), "O", "0");
  std::erase_if(text,
                [](char c) { return std::string_view{"()[]\""}.find(c) != std::string::npos; });
  while (text.ends_with(',') || text.ends_with(';')) text.pop_back();
  const bool decimalComma = std::count(text.begin(), text.end(), ',') == 1 &&
                            text.find('.') == std::string::npos &&
                            isDigit(text[text.find(',') + 1]);
  text = replaceAll(replaceAll(text, ",", decimalComma ? "." : " "), ";", " ");
  const auto parts = splitAtSpaces(text);
  const bool allNumbers = std::all_of(parts.begin(), parts.end(), [](std::string_view part) {
    return exactNumber(part).has_value();
  });
  if (parts.empty() || !allNumbers || text == token || mayBeOneNumber(parts)) return std::nullopt;
  return text;
}

void checkSuffixes(LineFindings& notes, std::span<const Token> tokens) {
  std::string mended = notes.text();
  const Token* worst = nullptr;
  bool losesDigits = false;
  bool isMendable = true;
  for (auto token = tokens.rbegin(); token != tokens.rend(); ++token) {
    if (!takesOneNumber(notes.statement(), *token)) continue;
    const std::string_view value = unquoted(token->valueIn(notes.text()));
    const auto number = leadingNumber(value);
    if (!number || number->length == value.size() || !std::isfinite(number->value)) continue;
    const std::optional<std::string> meant = mendedNumber(value);
    const std::string_view rest = value.substr(number->length);
    const bool differs = meant ? exactNumber(*meant) != exactNumber(value.substr(0, number->length))
                               : std::any_of(rest.begin(), rest.end(), isDigit);
    if (differs || !losesDigits) worst = &*token;
    losesDigits = losesDigits || differs;
    if (meant && (token->role == Role::Number || meant->find(' ') == std::string::npos)) {
      mended = withValue(mended, *token, *meant);
    } else if (!differs) {
      mended = withValue(mended, *token, value.substr(0, number->length));
    } else {
      isMendable = false;
    }
  }
  if (!worst) return;
  const std::string_view value = unquoted(worst->valueIn(notes.text()));
  const std::string_view read = value.substr(0, leadingNumber(value)->length);
  const std::optional<std::string> meant = mendedNumber(value);
  const bool isComma = meant && *meant == replaceAll(value, ",", ".");
  notes
      .add("number-suffix", warningIf(losesDigits),
           fmt::format("The game reads {} as {}{}{}", excerpt(value), excerpt(read),
                       isComma ? ", since it knows no decimal comma" : " and drops the rest",
                       meant ? ". Write " + *meant : ""))
      .cause = isComma ? "comma" : "suffix";
  notes.pointAt(*worst);
  if (isMendable) notes.fix("Write plain numbers", mended);
}

void checkKeyValues(LineFindings& notes, std::span<const Token> tokens) {
  for (const Token& token : tokens) {
    const std::size_t before = notes.count();
    if (token.key) checkValue(notes, token);
    if (notes.count() > before) notes.pointAt(token);
  }
}

}  // namespace oz::check
