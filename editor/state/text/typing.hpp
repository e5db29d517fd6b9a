#pragma once

#include "language/language.hpp"
#include "state/text/caret.hpp"

// What each editing key does to a text. Nothing is changed here.
namespace oz::editor {

struct Typed {
  language::TextEdit edit;
  TextSelection after;
};

Typed replaced(Range range, std::string text);
// In a script, a line that closes a block or a branch goes back one indent as it is typed.
Typed typed(const Text& text, TextSelection selection, std::string_view characters);
// A script's next line is indented to follow this one.
Typed lineBroken(const Text& text, TextSelection selection);
// The selection, or else as far as the step goes. Within an indent, Left takes a whole one.
Typed erased(const Text& text, TextSelection selection, Step step);
Typed completed(const Text& text, Range range, const language::Offer& offer);

// These act on the selection's lines.
Typed indented(const Text& text, TextSelection selection, bool deeper);
Typed commentToggled(const Text& text, TextSelection selection);
Typed linesDoubled(const Text& text, TextSelection selection);
Typed linesMoved(const Text& text, TextSelection selection, bool down);

// None if nothing matches.
std::optional<Typed> allReplaced(const Text& text, std::string_view sought, std::string_view by);

}  // namespace oz::editor
