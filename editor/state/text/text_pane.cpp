#include "state/text/text_pane.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "check/passes/fixing.hpp"

namespace oz::editor {
namespace {

// Room for a dozen lines.
constexpr double kScriptPaneHeight = 300;

bool isInTypingRun(const Editor& editor) {
  return editor.workspace.isPreviewing() &&
         editor.texts->runRevision == editor.workspace.revision();
}

Ids itemsOnLines(const Document& document, Range lines) {
  Ids ids;
  for (std::size_t line = lines.begin.line; line <= lines.end.line && line < document.size();
       ++line) {
    if (document[line].statement) ids.push_back(document[line].id);
  }
  return ids;
}

void noteOwnSelection(Editor& editor) {
  editor.texts->followedBySource =
      editor.selected().empty() ? ItemId::None : editor.selected().back();
}

Result<Operation> worldTyping(const Text& text, const Typed& change) {
  if (Result<void> fits = checkWorldText(change.edit.text, "The typed text"); !fits)
    return fits.error();
  Document document = language::editedDocument(text, change.edit);
  if (document.size() > limits::kLines)
    return Error{"That would pass the limit of 1,000,000 lines"};
  for (const std::size_t line : {change.edit.range.begin.line, change.edit.end().line}) {
    if (line < document.size() && document[line].text.size() > limits::kLineBytes)
      return Error{"That would pass the limit of 64 KiB a line"};
  }
  Ids selection = itemsOnLines(document, change.after.range());
  return Operation{[document = std::move(document), selection = std::move(selection)](
                       Change& draft, const World&) {
    draft.document = document;
    draft.selection = selection;
    draft.isVerbatim = true;
    return Result<void>{};
  }};
}

Result<Operation> scriptTyping(const Text& text, const Typed& change) {
  if (decodeUtf16(text.script()->bytes))
    return Error{
        "This script is saved as UTF-16. Fix the problem script-lost first, which converts it"};
  FileBytes bytes = sharedBytes(language::editedScript(text, change.edit));
  if (bytes->size() > limits::kFileBytes)
    return Error{"That would pass the limit of 64 MiB a file"};
  return Operation{
      [file = text.file(), bytes = std::move(bytes)](Change& draft, const World& world) {
        edit::setFile(draft, world, file, bytes);
        draft.isVerbatim = true;
        return Result<void>{};
      }};
}

void takePresentText(Editor& editor, TextPane& pane) {
  pane.seen = pane.script.empty() ? Text{editor.world()} : Text{editor.world(), pane.script};
  pane.seenRevision = editor.workspace.revision();
}

void placeCaret(TextPane& pane, TextSelection selection) {
  pane.selection = {pane.seen->clamped(selection.anchor), pane.seen->clamped(selection.caret)};
  pane.wantedCell.reset();
  pane.completion.reset();
  pane.revealsCaret = true;
}

// A list that came up by itself would be in the way while a number or a sentence is typed.
bool invitesCompletion(const Text& text, Point caret) {
  constexpr std::string_view kEndsWord = "0123456789.,-)}{";
  const std::string_view before = text.line(caret.line).substr(0, caret.column);
  return !trim(before).empty() && kEndsWord.find(before.back()) == kEndsWord.npos;
}

void showOrSay(Editor& editor, const language::Location& location) {
  if (const Result<void> shown = showText(editor, location, true); !shown)
    say(editor, LogLevel::Note, shown.error().message);
}

}  // namespace

const Text& textOf(Editor& editor, TextPane& pane) {
  if (pane.seen && pane.seenRevision == editor.workspace.revision()) return *pane.seen;
  const std::optional<Text> earlier = std::move(pane.seen);
  takePresentText(editor, pane);
  const bool follows = earlier && (editor.texts->focused == &pane || !pane.script.empty());
  if (const auto changed = follows ? endOfDifference(*earlier, *pane.seen) : std::nullopt)
    placeCaret(pane, caretAt(*changed));
  pane.selection = {pane.seen->clamped(pane.selection.anchor),
                    pane.seen->clamped(pane.selection.caret)};
  return *pane.seen;
}

void finishTyping(Editor& editor) {
  if (isInTypingRun(editor)) editor.workspace.commitPreview();
}

void focusText(Editor& editor, TextPane* pane) {
  TextPane* earlier = std::exchange(editor.texts->focused, pane);
  if (!earlier || earlier == pane) return;
  earlier->completion.reset();
  finishTyping(editor);
}

void selectText(Editor& editor, TextPane& pane, TextSelection selection) {
  finishTyping(editor);
  const Text& text = textOf(editor, pane);
  placeCaret(pane, selection);
  if (text.script()) return;
  editor.workspace.select(
      itemsOnLines(editor.world().document(), linesOf(text, pane.selection.range())));
  noteOwnSelection(editor);
}

void followSelection(Editor& editor) {
  TextPane& pane = editor.texts->source;
  const ItemId earlier = editor.texts->followedBySource;
  noteOwnSelection(editor);
  const ItemId last = editor.texts->followedBySource;
  if (last == earlier || last == ItemId::None || editor.texts->focused == &pane) return;
  textOf(editor, pane);
  placeCaret(pane, caretAt({*editor.world().document().placeOf(last), 0}));
}

Result<void> showText(Editor& editor, const language::Location& location, bool takesKeyboard) {
  const bool isScript = equalsIgnoringCase(pathText(location.file.extension()), ".ozls");
  if (!isScript && location.file != editor.workspace.place().file)
    return Error{"It is in " + printable(pathText(location.file))};
  TextPane& pane = isScript ? editor.texts->script : editor.texts->source;
  if (isScript && std::exchange(pane.script, location.file) != location.file) pane.seen.reset();
  selectText(editor, pane, selectionOf(location.range));
  editor.views.filling.reset();
  editor.wantedTab = isScript ? Tab::Script : Tab::Source;
  if (isScript)
    editor.settings.bottomHeight = std::max(editor.settings.bottomHeight, kScriptPaneHeight);
  if (takesKeyboard) focusText(editor, &pane);
  return {};
}

void changeText(Editor& editor, TextPane& pane, const Typed& change, UndoStep step) {
  Workspace& workspace = editor.workspace;
  if (change.edit.range.empty() && change.edit.text.empty()) return;
  if (step == UndoStep::Own || !isInTypingRun(editor)) workspace.commitPreview();
  const Text& text = textOf(editor, pane);
  const Result<Operation> operation =
      text.script() ? scriptTyping(text, change) : worldTyping(text, change);
  if (!operation) return say(editor, LogLevel::Error, operation.error().message);
  const std::string label =
      text.script() ? "Type in " + printable(pathText(text.file().filename())) : "Type";
  if (!succeeded(editor, workspace.preview(label, *operation))) return;
  editor.texts->runRevision = workspace.revision();
  if (step == UndoStep::Own) workspace.commitPreview();
  takePresentText(editor, pane);
  placeCaret(pane, change.after);
  if (pane.script.empty()) noteOwnSelection(editor);
}

void typeText(Editor& editor, TextPane& pane, std::string_view characters) {
  const Text& text = textOf(editor, pane);
  pane.wasTypedIn = true;
  changeText(editor, pane, typed(text, pane.selection, characters), UndoStep::Joined);
  if (invitesCompletion(textOf(editor, pane), pane.selection.caret))
    offerCompletion(editor, pane, false);
}

void copyText(Editor& editor, TextPane& pane, bool cuts) {
  const Text& text = textOf(editor, pane);
  Range range = pane.selection.range();
  if (range.empty()) range = {{range.begin.line, 0}, text.clamped({range.begin.line + 1, 0})};
  if (editor.host.writeClipboard) editor.host.writeClipboard(text.slice(range));
  if (cuts) changeText(editor, pane, replaced(range, ""), UndoStep::Own);
}

void pasteText(Editor& editor, TextPane& pane) {
  if (!editor.host.readClipboard) return;
  std::string pasted = asUtf8(editor.host.readClipboard());
  const bool isWorld = !textOf(editor, pane).script();
  if (isWorld && pasted.find('\n') != pasted.npos) pasted = check::mendPastedText(pasted);
  pasted = replaceAll(replaceAll(pasted, "\r\n", "\n"), "\r", "\n");
  changeText(editor, pane, replaced(pane.selection.range(), std::move(pasted)), UndoStep::Own);
}

void offerCompletion(Editor& editor, TextPane& pane, bool isAskedFor) {
  const Text& text = textOf(editor, pane);
  language::Offers offers = language::offersAt(text, pane.selection.caret);
  const std::string typedSoFar = text.slice(offers.replaced);
  const bool isComplete = offers.list.size() == 1 && offers.list[0].beforeCaret == typedSoFar;
  // After a space, names are worth showing, and the keys of a line that may be finished are not.
  const bool isUncalledFor = !isAskedFor && typedSoFar.empty() && !offers.list.empty() &&
                             offers.list[0].ink == language::Ink::Key;
  pane.completion.reset();
  if (!offers.list.empty() && !isComplete && !isUncalledFor)
    pane.completion = Completion{std::move(offers), 0, isAskedFor};
}

void acceptCompletion(Editor& editor, TextPane& pane) {
  const Text& text = textOf(editor, pane);
  if (!pane.completion) return;
  const Completion taken = *std::exchange(pane.completion, std::nullopt);
  const language::Offer& offer = taken.offers.list[taken.chosen];
  changeText(editor, pane, completed(text, taken.offers.replaced, offer), UndoStep::Joined);
  constexpr std::string_view kLeadsOn = " =_\"";
  if (offer.ink != language::Ink::Name && kLeadsOn.find(offer.beforeCaret.back()) != kLeadsOn.npos)
    offerCompletion(editor, pane, false);
}

void openSearch(Editor& editor, TextPane& pane) {
  const Text& text = textOf(editor, pane);
  const Range range = pane.selection.range();
  if (!range.empty() && range.begin.line == range.end.line) pane.search.sought = text.slice(range);
  pane.search.isOpen = pane.search.wantsField = true;
  focusText(editor, nullptr);
}

bool findNext(Editor& editor, TextPane& pane, bool backwards, bool skips) {
  const Text& text = textOf(editor, pane);
  const Range range = pane.selection.range();
  const std::optional<Range> match =
      findIn(text, pane.search.sought, skips && !backwards ? range.end : range.begin, backwards);
  if (match) selectText(editor, pane, selectionOf(*match));
  return match.has_value();
}

void replaceMatch(Editor& editor, TextPane& pane) {
  if (!findNext(editor, pane, false, false)) return;
  changeText(editor, pane, replaced(pane.selection.range(), pane.search.replacement),
             UndoStep::Own);
  findNext(editor, pane, false);
}

void replaceEveryMatch(Editor& editor, TextPane& pane) {
  const Search& search = pane.search;
  if (const auto change = allReplaced(textOf(editor, pane), search.sought, search.replacement))
    changeText(editor, pane, *change, UndoStep::Own);
}

void goToDefinition(Editor& editor, TextPane& pane) {
  const Text& text = textOf(editor, pane);
  const std::vector<language::Location> found = definitionsAt(text, pane.selection.caret);
  if (found.empty()) return say(editor, LogLevel::Note, "Nothing defines the word at the caret");
  showOrSay(editor, found.front());
}

void goToNextUse(Editor& editor, TextPane& pane) {
  const Text& text = textOf(editor, pane);
  const std::vector<language::Location> uses = usesAt(text, pane.selection.caret);
  if (uses.empty()) return say(editor, LogLevel::Note, "There is no name at the caret");
  const auto here = std::ranges::find_if(uses, [&](const language::Location& use) {
    return use.file == text.file() && use.range.holds(pane.selection.caret);
  });
  const std::size_t next = static_cast<std::size_t>(here - uses.begin() + 1) % uses.size();
  say(editor, LogLevel::Note, fmt::format("Use {} of {}", next + 1, uses.size()));
  showOrSay(editor, uses[next]);
}

}  // namespace oz::editor
