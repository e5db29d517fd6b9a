#include "check/finding.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/text.hpp"
#include "check/rules.hpp"

namespace oz::check {
namespace {

// Keeps a file of nothing but comments and lost lines from costing the square of its length.
constexpr std::size_t kFarthestAllow = 64;

bool lineAllows(const Line& line, std::string_view rule) {
  const auto rules = allowedRules(line.text);
  return std::any_of(rules.begin(), rules.end(), [&](std::string_view name) {
    const auto named = rulesNamed(name);
    return std::any_of(named.begin(), named.end(),
                       [&](const Rule* each) { return each->id == rule; });
  });
}

bool takePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = trim(text.substr(prefix.size()));
  return true;
}

}  // namespace

std::string_view severityName(Severity severity) {
  if (severity == Severity::Error) return "error";
  return severity == Severity::Warning ? "warning" : "info";
}

std::vector<Row> foldFindings(std::span<const FindingPtr> findings) {
  std::vector<Row> rows;
  std::map<std::tuple<std::string_view, Severity, std::string_view>, std::size_t> rowOfCause;
  for (const FindingPtr& finding : findings) {
    std::size_t row = rows.size();
    if (!finding->cause.empty()) {
      const auto key =
          std::tuple{finding->rule, finding->severity, std::string_view{finding->cause}};
      row = rowOfCause.try_emplace(key, row).first->second;
    }
    if (row == rows.size()) rows.emplace_back();
    rows[row].findings.push_back(finding.get());
  }
  std::stable_sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) {
    return a.first().severity < b.first().severity;
  });
  return rows;
}

std::vector<std::string_view> allowedRules(std::string_view line) {
  takePrefix(line, kByteOrderMark);
  line = trim(line);
  std::vector<std::string_view> rules;
  if (!takePrefix(line, "#") || !takePrefix(line, "worldcheck:") || !takePrefix(line, "allow")) {
    return rules;
  }
  // Words after the last id are the author's reason.
  for (const std::string_view part : split(line, ',')) {
    const auto words = splitAtSpaces(part);
    if (!words.empty()) rules.push_back(words.front());
    if (words.size() > 1) break;
  }
  return rules;
}

bool isAllowed(const Document& document, ItemId item, std::string_view rule) {
  if (item == ItemId::None) {
    for (std::size_t place = 0; place < document.size(); ++place) {
      if (!document[place].statement && lineAllows(document[place], rule)) return true;
    }
    return false;
  }
  const std::size_t place = document.placeOf(item).value_or(0);
  for (std::size_t back = 1; back <= std::min(place, kFarthestAllow); ++back) {
    const Line& above = document[place - back];
    if (above.statement) return false;
    if (lineAllows(above, rule)) return true;
  }
  return false;
}

Patch allowPatch(const Document& document, const Finding& finding) {
  const std::string rule{finding.rule};
  const std::string comment = "# worldcheck: allow " + rule;
  const auto place = document.placeOf(finding.item);
  if (!place) return {appendLine(comment)};
  if (*place > 0) {
    const LinePtr& above = document.shared(*place - 1);
    if (const auto rules = allowedRules(above->text); !rules.empty()) {
      const auto end =
          static_cast<std::size_t>(rules.back().data() - above->text.data()) + rules.back().size();
      return {replaceLine(above, std::string{above->text}.insert(end, "," + rule))};
    }
  }
  return {insertBefore(document.shared(*place), comment)};
}

}  // namespace oz::check
