#include "actions/text/text_keys.hpp"

namespace oz::editor {
namespace {

std::optional<Step> stepOfKey(const KeyPress& press) {
  if (press.name == "Left") return press.ctrl ? Step::WordLeft : Step::Left;
  if (press.name == "Right") return press.ctrl ? Step::WordRight : Step::Right;
  if (press.name == "Home") return press.ctrl ? Step::TextStart : Step::LineStart;
  if (press.name == "End") return press.ctrl ? Step::TextEnd : Step::LineEnd;
  return std::nullopt;
}

// Down is positive; 0 for another key.
std::ptrdiff_t linesOfKey(const KeyPress& press, std::size_t pageLines) {
  if (press.name == "Up" || press.name == "Down") return press.name == "Up" ? -1 : 1;
  const auto page = static_cast<std::ptrdiff_t>(pageLines);
  if (press.name == "PageUp") return -page;
  return press.name == "PageDown" ? page : 0;
}

bool takeCompletionKey(Editor& editor, TextPane& pane, const KeyPress& press) {
  if (!pane.completion || press.ctrl || press.alt || press.shift) return false;
  Completion& completion = *pane.completion;
  if (press.name == "Esc") {
    pane.completion.reset();
  } else if (press.name == "Tab" || (press.name == "Enter" && completion.isAskedFor)) {
    acceptCompletion(editor, pane);
  } else if (const std::ptrdiff_t lines = linesOfKey(press, pane.pageLines); lines != 0) {
    completion.chosen = static_cast<std::size_t>(
        std::clamp(static_cast<std::ptrdiff_t>(completion.chosen) + lines, std::ptrdiff_t{0},
                   std::ssize(completion.offers.list) - 1));
    completion.isAskedFor = true;
  } else {
    return false;
  }
  return true;
}

bool takeMovingKey(Editor& editor, TextPane& pane, const KeyPress& press) {
  if (press.alt) return false;
  const Text& text = textOf(editor, pane);
  const TextSelection from = pane.selection;
  const auto moveTo = [&](Point point) {
    selectText(editor, pane, {press.shift ? from.anchor : point, point});
  };
  if (const std::optional<Step> step = stepOfKey(press)) {
    const bool collapses = !from.empty() && !press.shift && *step <= Step::Right;
    const Point edge = step == Step::Left ? from.range().begin : from.range().end;
    moveTo(collapses ? edge : stepped(text, from.caret, *step));
    return true;
  }
  const std::ptrdiff_t lines = linesOfKey(press, pane.pageLines);
  if (lines == 0) return false;
  const std::size_t cell = pane.wantedCell.value_or(cellOf(text, from.caret));
  const std::ptrdiff_t line = static_cast<std::ptrdiff_t>(from.caret.line) + lines;
  moveTo(line < 0 ? Point{} : pointAtCell(text, static_cast<std::size_t>(line), cell));
  pane.wantedCell = cell;
  return true;
}

bool takeErasingKey(Editor& editor, TextPane& pane, const KeyPress& press) {
  const bool backwards = press.name == "Backspace";
  if (!backwards && (press.name != "Delete" || press.shift)) return false;
  const Step byWord = backwards ? Step::WordLeft : Step::WordRight;
  const Step step = press.ctrl ? byWord : (backwards ? Step::Left : Step::Right);
  const bool wasOffering = pane.completion.has_value();
  const Text& text = textOf(editor, pane);
  changeText(editor, pane, erased(text, pane.selection, step), UndoStep::Joined);
  if (wasOffering) offerCompletion(editor, pane, false);
  return true;
}

std::optional<Typed> editOfChord(const Text& text, TextSelection selection,
                                 std::string_view chord) {
  if (chord == "Tab" || chord == "Shift+Tab") return indented(text, selection, chord == "Tab");
  if (chord == "Alt+Up" || chord == "Alt+Down")
    return linesMoved(text, selection, chord != "Alt+Up");
  if (chord == "Ctrl+/") return commentToggled(text, selection);
  if (chord == "Ctrl+D") return linesDoubled(text, selection);
  return std::nullopt;
}

bool takeTextChord(Editor& editor, TextPane& pane, std::string_view chord) {
  const Text& text = textOf(editor, pane);
  if (const std::optional<Typed> change = editOfChord(text, pane.selection, chord)) {
    changeText(editor, pane, *change, UndoStep::Own);
  } else if (chord == "Enter" || chord == "Shift+Enter") {
    // Each line is an undo step.
    const Typed broken = lineBroken(text, pane.selection);
    finishTyping(editor);
    changeText(editor, pane, broken, UndoStep::Joined);
  } else if (chord == "Ctrl+A") {
    selectText(editor, pane, {{}, text.end()});
  } else if (chord == "Ctrl+C" || chord == "Ctrl+Insert") {
    copyText(editor, pane, false);
  } else if (chord == "Ctrl+X" || chord == "Shift+Delete") {
    copyText(editor, pane, true);
  } else if (chord == "Ctrl+V" || chord == "Shift+Insert") {
    pasteText(editor, pane);
  } else if (chord == "Ctrl+Space") {
    offerCompletion(editor, pane, true);
  } else if (chord == "Ctrl+.") {
    pane.wantsFixes = true;
  } else if (chord == "Ctrl+F" || chord == "Ctrl+H") {
    openSearch(editor, pane);
  } else if (chord == "F3" || chord == "Shift+F3") {
    findNext(editor, pane, chord != "F3");
  } else if (chord == "F12") {
    goToDefinition(editor, pane);
  } else if (chord == "Shift+F12") {
    goToNextUse(editor, pane);
  } else if (chord == "Esc") {
    if (!std::exchange(pane.search.isOpen, false)) focusText(editor, nullptr);
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool pressTextKey(Editor& editor, TextPane& pane, const KeyPress& press) {
  textOf(editor, pane);
  pane.wasTypedIn = true;
  return takeCompletionKey(editor, pane, press) || takeMovingKey(editor, pane, press) ||
         takeErasingKey(editor, pane, press) || takeTextChord(editor, pane, chordOf(press));
}

}  // namespace oz::editor
