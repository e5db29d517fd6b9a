#include "actions/action.hpp"
#include "actions/building/starts.hpp"
#include "actions/export_actions.hpp"
#include "actions/icons.hpp"
#include "files/storage.hpp"
#include "format/layout.hpp"
#include "state/documents.hpp"
#include "state/save_place.hpp"
#include "world/packaged.hpp"

namespace oz::editor {
namespace {

using Wants = dialog::ChooseFile::Wants;

// True when the call may go ahead. Otherwise the user is asked, and the call waits for the answer.
Result<bool> mayDropWorld(Editor& editor, const Call& call) {
  if (call.mayDiscard || !editor.hasWorld || !editor.workspace.isDirty()) return true;
  if (!editor.host.asksQuestions)
    return Error{"The world has unsaved changes: save or discard them first"};
  editor.dialog = dialog::Unsaved{call.words};
  return false;
}

template <void (*Drop)(Editor&)>
Result<void> dropWorld(Editor& editor, const Call& call) {
  const Result<bool> mayDrop = mayDropWorld(editor, call);
  if (!mayDrop) return mayDrop.error();
  if (*mayDrop) Drop(editor);
  return {};
}

Result<void> startWorld(Editor& editor, const Call& call) {
  if (!call.has(0) && editor.host.asksQuestions) {
    editor.dialog = dialog::NewWorld{};
    return {};
  }
  const Result<bool> mayDrop = mayDropWorld(editor, call);
  if (!mayDrop) return mayDrop.error();
  return *mayDrop ? startNewWorld(editor, call.has(0) ? call.text(0) : "yard") : Result<void>{};
}

Path folderToBrowse(const Editor& editor) {
  if (editor.hasWorld && !editor.workspace.isUntitled()) return editor.workspace.place().folder;
  if (editor.host.root) return worldsFolderOf(absolutePath(*editor.host.root));
  return absolutePath(".");
}

Result<void> openFile(Editor& editor, const Call& call) {
  if (!call.has(0)) {
    if (!editor.host.asksQuestions) return Error{"name the world to open"};
    editor.dialog = dialog::ChooseFile{
        "Open a world", {"open"}, Wants::Existing, ".ozone", pathText(folderToBrowse(editor) / "")};
    return {};
  }
  const Result<bool> mayDrop = mayDropWorld(editor, call);
  if (!mayDrop) return mayDrop.error();
  return *mayDrop ? openWorld(editor, pathFromText(call.text(0))) : Result<void>{};
}

Result<void> askWhereToSave(Editor& editor, Words then) {
  if (!editor.host.asksQuestions) return Error{"This world has no file yet: use save-as FILE"};
  editor.dialog = dialog::ChooseFile{
      "Save the world as", {"save-as"}, Wants::New, ".ozone", pathText(offeredSaveFile(editor)),
      std::move(then)};
  return {};
}

Result<void> finishSave(Editor& editor, Words then) {
  Result<void> saved = saveWorld(editor);
  if (auto* clash = std::get_if<dialog::Clash>(&editor.dialog)) clash->then = then;
  return saved && !then.empty() ? perform(editor, std::move(then)) : saved;
}

Result<void> keepOneSide(Editor& editor, const Call& call) {
  const dialog::Any asked = std::exchange(editor.dialog, {});
  Result<void> taken = takeDiskChanges(editor, static_cast<Side>(call.whole(0)));
  const auto* clash = std::get_if<dialog::Clash>(&asked);
  return taken && clash && clash->stoppedSave ? finishSave(editor, clash->then) : taken;
}

Result<void> answerUnsaved(Editor& editor, const Call& call) {
  const auto* question = std::get_if<dialog::Unsaved>(&editor.dialog);
  if (!question) return Error{"Nothing is being asked"};
  Words then = question->then;
  editor.dialog = {};
  if (call.text(0) == "cancel") return {};
  if (call.text(0) == "save") {
    if (editor.workspace.isUntitled()) return askWhereToSave(editor, std::move(then));
    return finishSave(editor, std::move(then));
  }
  return perform(editor, std::move(then), true);
}

void quitEditor(Editor& editor) {
  closeWorld(editor);
  editor.wantsQuit = true;
}

std::vector<Action> answerActions() {
  return {
      {.name = "discard",
       .help = "Closes the world, and drops its unsaved changes without asking",
       .needs = Needs::World,
       .run =
           [](Editor& editor, const Call&) {
             closeWorld(editor);
             return Result<void>{};
           }},
      {.name = "answer",
       .help = "Answers the question about unsaved changes",
       .parameters = {choiceParameter("save|discard|cancel")},
       .needs = Needs::World,
       .run = answerUnsaved,
       .alerts = true},
      {.name = "keep",
       .help = "Takes in the changes on disk; where they clash with unsaved ones, that side wins",
       .parameters = {choiceParameter("mine|theirs")},
       .needs = Needs::World,
       .run = keepOneSide,
       .alerts = true},
      {.name = "recover",
       .help = "Opens the newest unsaved work that a stopped editor left",
       .needs = Needs::Nothing,
       .run = [](Editor& editor, const Call& call) -> Result<void> {
         const Result<bool> mayDrop = mayDropWorld(editor, call);
         if (!mayDrop) return mayDrop.error();
         return *mayDrop ? acceptRecovery(editor) : Result<void>{};
       },
       .alerts = true},
      {.name = "discard-recovery",
       .help = "Deletes that unsaved work instead",
       .needs = Needs::Nothing,
       .run = [](Editor& editor, const Call&) { return declineRecovery(editor); }},
  };
}

std::vector<Action> worldActions() {
  return {
      {.name = "new",
       .help = "Starts a world that can be played at once; in a script, by default the yard",
       .parameters = {choiceParameter("valley|hills|canyon|island|yard")},
       .optional = true,
       .needs = Needs::Nothing,
       .run = startWorld,
       .entries = {{"", "File", "New world…", "Ctrl+N", icon::kFile}}},
      {.name = "open",
       .help = "Opens a world's file or folder",
       .parameters = {textParameter("WORLD")},
       .optional = true,
       .needs = Needs::Nothing,
       .run = openFile,
       .alerts = true,
       .entries = {{"", "File", "Open…", "Ctrl+O", icon::kOpen}}},
      {.name = "save",
       .help = "Writes the world, and the scripts that were edited with it",
       .needs = Needs::World,
       .run =
           [](Editor& editor, const Call&) {
             const bool hasNoText =
                 editor.workspace.isUntitled() ||
                 (editor.host.asksQuestions && isPackaged(editor.world().assets()));
             return hasNoText ? askWhereToSave(editor, {}) : saveWorld(editor);
           },
       .alerts = true,
       .entries = {{"", "-File", "Save", "Ctrl+S", icon::kSave}}},
      {.name = "save-as",
       .help = "Writes the world, with all that it needs, to another file, and goes on there",
       .parameters = {textParameter("FILE")},
       .optional = true,
       .needs = Needs::World,
       .run =
           [](Editor& editor, const Call& call) {
             return call.has(0) ? saveWorldAs(editor, pathFromText(call.text(0)), call.isForced)
                                : askWhereToSave(editor, {});
           },
       .alerts = true,
       .forces = true,
       .entries = {{"", "File", "Save as…", "Ctrl+Shift+S"}}},
  };
}

std::vector<Action> closingActions() {
  return {
      {.name = "close",
       .help = "Closes the world, and shows the start page",
       .needs = Needs::World,
       .run = dropWorld<closeWorld>,
       .entries = {{"", "-File", "Close", "Ctrl+W"}}},
      {.name = "quit",
       .help = "Ends the editor; in a script, without saving",
       .needs = Needs::Nothing,
       .run =
           [](Editor& editor, const Call& call) {
             if (editor.host.asksQuestions) return dropWorld<quitEditor>(editor, call);
             editor.wantsQuit = true;
             return Result<void>{};
           },
       .entries = {{"", "File", "Quit", "Ctrl+Q"}}},
  };
}

}  // namespace

std::vector<Action> fileActions() {
  return joinedActions({worldActions(), exportActions(), closingActions(), answerActions()});
}

}  // namespace oz::editor
