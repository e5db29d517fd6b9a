#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "format/ozls/program.hpp"

namespace oz {
namespace {

constexpr int kDeepestCondition = 32;

// A sign comes before any that it begins with.
constexpr auto kComparisonSigns = std::to_array<std::pair<std::string_view, Comparison>>({
    {"==", Comparison::Equal},
    {"!=", Comparison::NotEqual},
    {"<=", Comparison::AtMost},
    {">=", Comparison::AtLeast},
    {"<", Comparison::Less},
    {">", Comparison::Greater},
});

ByteRange withoutBlanks(std::string_view bytes, ByteRange range) {
  while (range.begin < range.end && isSpace(bytes[range.begin])) ++range.begin;
  while (range.begin < range.end && isSpace(bytes[range.end - 1])) --range.end;
  return range;
}

// Splits at each sign that stands outside all parentheses.
std::vector<ByteRange> partsBetween(std::string_view bytes, ByteRange range,
                                    std::string_view sign) {
  std::vector<ByteRange> parts{range};
  const std::string_view text = bytes.substr(0, range.end);
  int depth = 0;
  for (std::size_t at = range.begin; at < range.end; ++at) {
    depth += (text[at] == '(' ? 1 : 0) - (text[at] == ')' ? 1 : 0);
    if (depth != 0 || text[at] != sign.front() || !text.substr(at).starts_with(sign)) continue;
    parts.back().end = at;
    parts.push_back({at + sign.size(), range.end});
    at += sign.size() - 1;
  }
  return parts;
}

Condition conditionAtDepth(std::string_view bytes, ByteRange range, int depth) {
  using Form = Condition::Form;
  range = withoutBlanks(bytes, range);
  Condition condition{.range = range};
  if (depth == kDeepestCondition) return condition;
  for (const auto& [sign, form] : {std::pair{"||", Form::Any}, std::pair{"&&", Form::All}}) {
    const std::vector<ByteRange> parts = partsBetween(bytes, range, sign);
    if (parts.size() == 1) continue;
    condition.form = form;
    for (const ByteRange part : parts)
      condition.parts.push_back(conditionAtDepth(bytes, part, depth + 1));
    return condition;
  }
  for (const auto& [sign, comparison] : kComparisonSigns) {
    const std::vector<ByteRange> sides = partsBetween(bytes, range, sign);
    if (sides.size() == 1) continue;
    condition.form = Form::Compare;
    condition.left = readOperand(bytes, sides[0]);
    condition.comparison = comparison;
    condition.right = readOperand(bytes, {sides[1].begin, range.end});
    return condition;
  }
  if (!range.in(bytes).starts_with('(') || !range.in(bytes).ends_with(')')) return condition;
  return conditionAtDepth(bytes, {range.begin + 1, range.end - 1}, depth + 1);
}

std::optional<int> flagNamed(std::string_view name) {
  constexpr std::string_view kPrefix = "flag";
  if (!name.starts_with(kPrefix)) return std::nullopt;
  const std::string_view digits = name.substr(kPrefix.size());
  const auto index = std::ranges::all_of(digits, isDigit) ? leadingInteger(digits) : std::nullopt;
  return index && *index < kScriptFlags ? index : std::nullopt;
}

}  // namespace

Operand readOperand(std::string_view bytes, ByteRange range) {
  Operand operand{.range = withoutBlanks(bytes, range)};
  const std::string_view text = operand.range.in(bytes);
  if (text.starts_with('$')) {
    operand.name = text.substr(1);
    operand.flag = flagNamed(operand.name);
  } else if (const auto number = leadingNumber(text); number && std::isfinite(number->value)) {
    operand.number = static_cast<double>(number->value);
  }
  return operand;
}

Condition readCondition(std::string_view bytes, ByteRange range) {
  return conditionAtDepth(bytes, range, 0);
}

}  // namespace oz
