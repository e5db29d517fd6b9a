#include "actions/script.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace oz::editor {

Result<ActionScript> ActionScript::load(const Path& file) {
  const Result<std::string> text = readFile(file);
  if (!text) return text.error();
  const std::string name = pathText(file);
  if (text->find('\0') != text->npos)
    return fileError(file, "is binary or UTF-16; a script is UTF-8 text");
  return ActionScript{name, *text};
}

ActionScript::ActionScript(std::string name, std::string_view text) : name_{std::move(name)} {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::size_t number = 0;
  for (const std::string_view line : split(text, text.find('\n') == text.npos ? '\r' : '\n')) {
    ++number;
    if (!trim(line).empty() && !trim(line).starts_with('#'))
      steps_.push_back({number, std::string{trim(line)}});
  }
}

Result<void> ActionScript::runNext(Editor& editor) {
  const Result<void> done = performLine(editor, steps_[next_++].text);
  return done ? done : errorAtLast(done.error().message);
}

Error ActionScript::errorAtLast(std::string_view cause) const {
  constexpr std::size_t kLongestQuote = 80;
  const Step& step = steps_[next_ - 1];
  return errorAt({.file = name_, .line = static_cast<int>(step.line)},
                 fmt::format("{}: {}", printable(step.text.substr(0, kLongestQuote)), cause));
}

}  // namespace oz::editor
