// `# worldcheck: allow ID`: reading it, writing it, and saying when it does nothing.

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/families.hpp"
#include "check/rules.hpp"
#include "format/ozone/comments.hpp"

namespace oz::check {

const Rules kAllowRules{
    {"allow-ignored", kWarning, "An allow comment does nothing",
     "It names no rule, parts its ids with spaces, or ends a statement's line. Write ids with "
     "commas between them, on a line of their own above the statement."},
};

namespace {

// Keeps a file of nothing but comments and lost lines from costing the square of its length.
constexpr std::size_t kFarthestAllow = 64;
// Seeking a near miss costs as much as there are rules.
constexpr std::size_t kMostAllowFindings = 200;

bool lineAllows(std::string_view line, std::string_view rule) {
  const auto rules = allowedRules(line);
  return std::any_of(rules.begin(), rules.end(), [&](std::string_view name) {
    const auto named = rulesNamed(name);
    return std::any_of(named.begin(), named.end(),
                       [&](const Rule* each) { return each->id == rule; });
  });
}

bool isRuleName(std::string_view name) {
  return !rulesNamed(name).empty();
}

// `part` must be a view of `text`.
std::size_t offsetIn(std::string_view text, std::string_view part) {
  return static_cast<std::size_t>(part.data() - text.data());
}

void checkAllowedNames(LineFindings& notes, std::span<const std::string_view> names) {
  const std::string& line = notes.text();
  const auto unknown = std::find_if_not(names.begin(), names.end(), isRuleName);
  if (unknown != names.end()) {
    const std::optional<std::string_view> meant = nearestRule(*unknown);
    notes.warn("allow-ignored",
               fmt::format("No rule is named {}, so this allows nothing. {}", excerpt(*unknown),
                           meant ? fmt::format("Write {}", *meant)
                                 : "worldcheck --list-rules prints them all"));
    if (!meant) return;
    notes.fix(fmt::format("Write {}", *meant),
              std::string{line}.replace(offsetIn(line, *unknown), unknown->size(), *meant));
    return;
  }
  const std::size_t end = offsetIn(line, names.back()) + names.back().size();
  const std::string reason = replaceAll(std::string_view{line}.substr(end), ",", " ");
  const std::vector<std::string_view> words = splitAtSpaces(reason);
  if (words.empty() || !std::all_of(words.begin(), words.end(), isRuleName)) return;
  notes.warn(
      "allow-ignored",
      fmt::format(
          "After a space, {} is taken for a reason and not allowed. Put commas between the ids",
          words.front()));
  std::string mended = line.substr(0, end);
  for (const std::string_view word : words) mended += fmt::format(",{}", word);
  notes.fix("Put commas between the ids", mended);
}

// The script's text before the finding's line. None for a finding elsewhere.
std::optional<std::string_view> scriptAbove(const World& world, const Finding& finding) {
  if (!lowerCase(finding.place.file).ends_with(".ozls")) return std::nullopt;
  const ScriptFile& file = scriptAt(world.assets(), pathFromText(finding.place.file));
  if (!file.script.loads) return std::nullopt;
  std::size_t end = 0;
  for (int line = 1; line < finding.place.line; ++line) end = file.bytes.find('\n', end) + 1;
  return std::string_view{file.bytes}.substr(0, end);
}

}  // namespace

bool isAllowed(const Document& document, ItemId item, std::string_view rule) {
  if (item == ItemId::None) {
    return std::ranges::any_of(document.remarks(), [&](std::size_t place) {
      return lineAllows(document[place].text, rule);
    });
  }
  const std::size_t place = document.placeOf(item).value_or(0);
  const bool isLost = place < document.size() && !document[place].statement;
  for (std::size_t back = 1; back <= (isLost ? std::min(place, kFarthestAllow) : place); ++back) {
    const Line& above = document[place - back];
    if (above.statement) return false;
    if (lineAllows(above.text, rule)) return true;
  }
  return false;
}

bool isAllowedInScript(const World& world, const Finding& finding) {
  for (std::string_view above = trim(scriptAbove(world, finding).value_or("")); !above.empty();) {
    const std::size_t start = above.rfind('\n') + 1;
    const std::string_view line = trim(above.substr(start));
    if (!line.starts_with('#') && !line.starts_with("//")) break;
    if (lineAllows(line, finding.rule)) return true;
    above = trim(above.substr(0, start));
  }
  return false;
}

edit::Repair allowRepair(const World& world, const Finding& finding) {
  const std::optional<std::string_view> above = scriptAbove(world, finding);
  if (!above) {
    const Patch patch = allowPatch(world.document(), finding);
    return {{patch.begin(), patch.end()}};
  }
  const ScriptFile& file = scriptAt(world.assets(), pathFromText(finding.place.file));
  const std::string_view rest = std::string_view{file.bytes}.substr(above->size());
  std::string after = fmt::format("{}{}# worldcheck: allow {}{}{}", *above,
                                  rest.substr(0, rest.find_first_not_of(" \t")), finding.rule,
                                  above->ends_with("\r\n") ? "\r\n" : "\n", rest);
  return {{edit::RewriteFile{file.path, {sharedBytes(file.bytes), sharedBytes(std::move(after))}}}};
}

Patch allowPatch(const Document& document, const Finding& finding) {
  const std::string rule{finding.rule};
  const std::string comment = "# worldcheck: allow " + rule;
  const auto place = document.placeOf(finding.place.item);
  if (!place) return {appendLine(comment)};
  if (*place > 0) {
    const LinePtr& above = document.shared(*place - 1);
    if (const auto rules = allowedRules(above->text); !rules.empty()) {
      const auto end = offsetIn(above->text, rules.back()) + rules.back().size();
      return {replaceLine(above, std::string{above->text}.insert(end, "," + rule))};
    }
  }
  return {insertBefore(document.shared(*place), comment)};
}

void checkAllowComments(const World& world, std::vector<Finding>& findings) {
  const Document& document = world.document();
  const std::size_t most = findings.size() + kMostAllowFindings;
  for (std::size_t place = 0; place < document.size(); ++place) {
    const Line& line = document[place];
    if (line.statement) continue;
    const std::vector<std::string_view> names = allowedRules(line.text);
    if (names.empty() || isBrokenLine(line.text)) continue;
    LineFindings notes{world, line.id, findings};
    if (findings.size() >= most) {
      notes.warn(
          "check-incomplete",
          fmt::format("Over {} allow comments do nothing; from this one on they are not checked",
                      kMostAllowFindings));
      return;
    }
    checkAllowedNames(notes, names);
  }
}

}  // namespace oz::check
