#pragma once

#include <string>
#include <vector>

#include "format/ozone/document.hpp"

namespace oz {

// One change to a document, as data.
struct LineEdit {
  enum class Action : std::uint8_t { Replace, Remove, InsertBefore, InsertAfter, Append, Rewrite };

  Action action = Action::Replace;
  LinePtr line;      // the line as the edit's maker saw it; none for Append and Rewrite
  std::string text;  // one line; for Rewrite, the whole file
};
using Patch = std::vector<LineEdit>;

LineEdit replaceLine(LinePtr line, std::string text);
LineEdit removeLine(LinePtr line);
LineEdit insertBefore(LinePtr line, std::string text);
LineEdit insertAfter(LinePtr line, std::string text);
LineEdit appendLine(std::string text);
LineEdit rewriteFile(std::string bytes);

// All or nothing. It is refused when a line that it names has changed or gone.
Result<void> applyPatch(Document& document, const Patch& patch);

}  // namespace oz
