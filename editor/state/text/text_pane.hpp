#pragma once

#include "state/editor.hpp"
#include "state/text/typing.hpp"

// The Source and Script panes, without their pictures. They hold no text: what is typed goes into
// the workspace at once, so that undo is the world's.
namespace oz::editor {

struct Completion {
  language::Offers offers;
  std::size_t chosen = 0;
  bool isAskedFor = false;  // Enter takes only from a list that was asked for, or moved about in
};

struct Search {
  bool isOpen = false;
  bool wantsField = false;
  std::string sought;
  std::string replacement;
};

struct TextPane {
  Path script;  // empty for the world's own text
  TextSelection selection;
  std::optional<std::size_t> wantedCell;  // which Up and Down keep through shorter lines
  std::optional<Completion> completion;
  Search search;
  std::size_t pageLines = 10;

  // For the picture to carry out.
  bool revealsCaret = false;
  bool wantsFixes = false;
  bool wasTypedIn = false;  // since the pointer last moved

  std::optional<Text> seen;  // what the selection is in
  std::uint64_t seenRevision = 0;
};

struct TextPanes {
  TextPane source;
  TextPane script;
  TextPane* focused = nullptr;    // it has the keyboard
  std::uint64_t runRevision = 0;  // of the preview that is a run of typing
  ItemId followedBySource = ItemId::None;
  std::pair<ItemId, Path> followedByScript;
};

// The pane's text as it is now. After an undo or a fix, the caret is where the text changed.
const Text& textOf(Editor& editor, TextPane& pane);

// Null takes the keyboard from both.
void focusText(Editor& editor, TextPane* pane);
// Makes a run of typing an undo step.
void finishTyping(Editor& editor);

// In the Source pane, the items of the selected lines become the world's selection.
void selectText(Editor& editor, TextPane& pane, TextSelection selection);
// Puts the Source pane's caret on the item that was selected last.
void followSelection(Editor& editor);
// Brings the pane for that file to the front. A file that is neither this world nor a script is
// refused.
Result<void> showText(Editor& editor, const language::Location& location, bool takesKeyboard);

enum class UndoStep : std::uint8_t { Own, Joined };
void changeText(Editor& editor, TextPane& pane, const Typed& change, UndoStep step);
void typeText(Editor& editor, TextPane& pane, std::string_view characters);

// Without a selection, these take the caret's line.
void copyText(Editor& editor, TextPane& pane, bool cuts);
void pasteText(Editor& editor, TextPane& pane);

void offerCompletion(Editor& editor, TextPane& pane, bool isAskedFor);
void acceptCompletion(Editor& editor, TextPane& pane);

void openSearch(Editor& editor, TextPane& pane);
// From the start of the selection, so that a match grows as it is typed; `skips` passes that one.
bool findNext(Editor& editor, TextPane& pane, bool backwards, bool skips = true);
void replaceMatch(Editor& editor, TextPane& pane);
void replaceEveryMatch(Editor& editor, TextPane& pane);

void goToDefinition(Editor& editor, TextPane& pane);
void goToNextUse(Editor& editor, TextPane& pane);

}  // namespace oz::editor
