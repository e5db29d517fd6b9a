#include "check/line_findings.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace oz::check {
namespace {

constexpr std::size_t kLongestExcerpt = 120;
constexpr std::size_t kLongestSlip = 48;
constexpr std::size_t kShortName = 5;

// Edit distance, with a swap of two neighbours counting as one.
std::size_t slipsBetween(std::string_view a, std::string_view b) {
  std::array<std::array<std::uint8_t, kLongestSlip + 1>, kLongestSlip + 1> table{};
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      int best = static_cast<int>(i + j);
      if (i > 0 && j > 0) {
        best = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1,
                         table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      }
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = std::min(best, table[i - 2][j - 2] + 1);
      }
      table[i][j] = static_cast<std::uint8_t>(best);
    }
  }
  return table[a.size()][b.size()];
}

Columns onlyWordChanged(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old = splitAtSpaces(before);
  const std::vector<std::string_view> fresh = splitAtSpaces(after);
  if (old.size() != fresh.size()) return {};
  const auto [word, other] = std::mismatch(old.begin(), old.end(), fresh.begin());
  if (word == old.end() || !std::equal(word + 1, old.end(), other + 1)) return {};
  const auto begin = static_cast<std::uint32_t>(word->data() - before.data());
  return {begin, begin + static_cast<std::uint32_t>(word->size())};
}

}  // namespace

LineFindings::LineFindings(const World& world, ItemId id, std::vector<Finding>& findings)
    : world_{world}, item_{world.find(id)}, findings_{findings}, first_{findings.size()} {
  if (const auto place = world.document().placeOf(id)) line_ = world.document().shared(*place);
}

Finding& LineFindings::add(std::string_view rule, Severity severity, std::string message) {
  Finding& finding = findings_.emplace_back();
  finding.rule = rule;
  finding.severity = severity;
  finding.place.item = line_ ? line_->id : ItemId::None;
  finding.cause = message;
  finding.message = std::move(message);
  if (item_ && item_->bounds) finding.at = item_->bounds->centre();
  return finding;
}

Finding& LineFindings::error(std::string_view rule, std::string message) {
  return add(rule, Severity::Error, std::move(message));
}

Finding& LineFindings::warn(std::string_view rule, std::string message) {
  return add(rule, Severity::Warning, std::move(message));
}

Finding& LineFindings::info(std::string_view rule, std::string message) {
  return add(rule, Severity::Info, std::move(message));
}

void LineFindings::pointAt(std::string_view value) {
  for (const Token& token : statement().tokens) {
    if (unquoted(token.valueIn(text())) == value)
      findings_.back().place.columns = {token.valueBegin, token.end};
  }
}

void LineFindings::fix(std::string description, std::string newText) {
  if (newText == text()) return;
  // A finding with a shape is about the world, whichever number would mend it.
  if (Finding& finding = findings_.back();
      finding.place.columns.empty() && finding.shapes.empty() && finding.fixes.empty())
    finding.place.columns = onlyWordChanged(text(), newText);
  Fix made{std::move(description)};
  made.repair.steps.emplace_back(replaceLine(line_, std::move(newText)));
  offer(std::move(made));
}

void LineFindings::fix(std::string description, const Result<std::string>& newText) {
  if (newText) fix(std::move(description), *newText);
}

void LineFindings::fix(std::string description, const Patch& patch) {
  offer({std::move(description), {{patch.begin(), patch.end()}}});
}

void LineFindings::offer(Fix fix, std::span<const ItemId> alsoMeasuredFrom) {
  if (fix.repair.steps.empty()) return;
  Finding& finding = findings_.back();
  addMeasuredFrom(fix, world_, std::array{finding.place.item, finding.other});
  addMeasuredFrom(fix, world_, alsoMeasuredFrom);
  finding.fixes.push_back(std::move(fix));
}

void addMeasuredFrom(Fix& fix, const World& world, std::span<const ItemId> ids) {
  std::vector<LinePtr>& lines = fix.repair.measuredFrom;
  const LinePtr named = edit::lineOf(fix.repair.steps.front());
  for (const ItemId id : ids) {
    const std::optional<std::size_t> place = world.document().placeOf(id);
    if (!place) continue;
    const LinePtr& line = world.document().shared(*place);
    if (line != named && (lines.empty() || lines.back() != line)) lines.push_back(line);
  }
}

bool LineFindings::hasWarned() const {
  return std::any_of(findings_.begin() + static_cast<std::ptrdiff_t>(first_), findings_.end(),
                     [](const Finding& finding) { return finding.severity != Severity::Info; });
}

std::string measure(double length) {
  return formatRounded(length, 2);
}

std::string excerpt(std::string_view text) {
  if (text.size() <= kLongestExcerpt) return std::string{text};
  std::size_t end = kLongestExcerpt;
  const auto continuesLetter = [](char c) { return (static_cast<unsigned char>(c) >> 6U) == 2; };
  while (end > 0 && continuesLetter(text[end])) --end;
  return std::string{text.substr(0, end)} + "...";
}

std::optional<std::string_view> nearestName(std::string_view word,
                                            std::span<const std::string_view> names) {
  if (word.size() > kLongestSlip) return std::nullopt;
  const std::string lower = lowerCase(word);
  std::optional<std::string_view> nearest;
  std::size_t fewest = word.size() < 3 ? 1 : (word.size() <= kShortName ? 2 : 3);
  for (const std::string_view name : names) {
    if (name.empty() || name.size() > kLongestSlip) continue;
    if (name.size() >= word.size() + fewest || word.size() >= name.size() + fewest) continue;
    const std::size_t slips = slipsBetween(lower, lowerCase(name));
    if (slips >= fewest) continue;
    fewest = slips;
    nearest = name;
  }
  return nearest;
}

}  // namespace oz::check
