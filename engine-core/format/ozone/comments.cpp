#include "format/ozone/comments.hpp"

#include "base/text.hpp"

namespace oz {
namespace {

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

}  // namespace oz
