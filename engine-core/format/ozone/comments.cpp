#include "format/ozone/comments.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/core.h>

#include "base/text.hpp"

namespace oz {
namespace {

constexpr int kHexadecimal = 16;
constexpr std::string_view kRuleCharacters = "#-=*_~ \t";
constexpr std::array<std::string_view, 2> kDrawnRules{"─", "═"};
constexpr std::array<std::string_view, 3> kGroupWords{"kit", "terrain", "group"};  // by GroupKind

// The kind whose word follows the prefix.
std::optional<GroupKind> groupNamedAfter(std::string_view prefix, std::string_view line) {
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  if (!line.starts_with(prefix)) return std::nullopt;
  line.remove_prefix(prefix.size());
  const auto word = std::ranges::find(kGroupWords, line.substr(0, line.find_first_of(" \t")));
  if (word == kGroupWords.end()) return std::nullopt;
  return static_cast<GroupKind>(word - kGroupWords.begin());
}

bool takePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = trim(text.substr(prefix.size()));
  return true;
}

}  // namespace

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

std::string_view headingTitle(std::string_view comment) {
  if (comment.starts_with(kByteOrderMark)) comment.remove_prefix(kByteOrderMark.size());
  for (std::size_t before = 0; before != comment.size();) {
    before = comment.size();
    comment.remove_prefix(std::min(comment.find_first_not_of(kRuleCharacters), comment.size()));
    comment = comment.substr(0, comment.find_last_not_of(kRuleCharacters) + 1);
    for (const std::string_view rule : kDrawnRules) {
      if (comment.starts_with(rule)) comment.remove_prefix(rule.size());
      if (comment.ends_with(rule)) comment.remove_suffix(rule.size());
    }
  }
  return comment;
}

bool isRuledHeading(std::string_view comment) {
  takePrefix(comment, kByteOrderMark);
  return takePrefix(comment, "#") &&
         (comment.starts_with("--") || comment.starts_with("==") ||
          comment.starts_with(kDrawnRules[0]) || comment.starts_with(kDrawnRules[1]));
}

std::optional<GroupKind> groupOpenedBy(std::string_view line) {
  // Prose, such as `# terrain of the north`, has no values.
  const std::optional<GroupKind> kind = groupNamedAfter("# ", line);
  if (!kind || line.find(kind == GroupKind::Container ? "# group name=" : "=") == line.npos)
    return std::nullopt;
  return kind;
}

std::optional<GroupKind> groupClosedBy(std::string_view line) {
  return groupNamedAfter("# end ", line);
}

GroupComment readGroupComment(std::string_view line) {
  constexpr std::size_t kFirstOwnWord = 2;
  GroupComment comment{groupOpenedBy(line).value()};
  const std::vector<std::string_view> words = splitAtSpaces(line);
  for (std::size_t index = kFirstOwnWord; index < words.size(); ++index) {
    const std::string_view word = words[index];
    const std::size_t equals = word.find('=');
    if (equals == word.npos && index == kFirstOwnWord) {
      comment.name = word;
      continue;
    }
    comment.values[percentDecoded(word.substr(0, equals))] =
        equals == word.npos ? "" : percentDecoded(word.substr(equals + 1));
  }
  return comment;
}

std::string groupOpening(GroupKind kind) {
  return fmt::format("# {} ", kGroupWords[static_cast<std::size_t>(kind)]);
}

std::string groupClosing(GroupKind kind) {
  return fmt::format("# end {}", kGroupWords[static_cast<std::size_t>(kind)]);
}

std::string percentEncoded(std::string_view text) {
  std::string word;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    word += byte <= ' ' || c == '%' || c == '\x7F' ? fmt::format("%{:02X}", byte) : std::string{c};
  }
  return word;
}

std::string percentDecoded(std::string_view word) {
  std::string text;
  for (std::size_t at = 0; at < word.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = word.data() + at + 1;
    const bool coded = word[at] == '%' && at + 2 < word.size() &&
                       std::from_chars(digits, digits + 2, byte, kHexadecimal).ptr == digits + 2;
    text += coded ? static_cast<char>(byte) : word[at];
    if (coded) at += 2;
  }
  return text;
}

}  // namespace oz
