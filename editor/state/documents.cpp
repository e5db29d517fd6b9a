#include "state/documents.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "edit/kits/kit.hpp"
#include "export/export.hpp"
#include "files/new_world.hpp"
#include "files/storage.hpp"
#include "format/layout.hpp"
#include "state/findings/problems.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"
#include "state/text/text_pane.hpp"
#include "state/view/cameras.hpp"
#include "world/packaged.hpp"

namespace oz::editor {
namespace {

void rememberPlace(Editor& editor) {
  const WorldPlace& place = editor.workspace.place();
  noteRecent(editor.settings, place.file);
  if (place.root && !editor.host.root && !locateWorld(*diskFiles(), place.file).root) {
    editor.settings.worlds[pathText(place.file)].root = pathText(*place.root);
  }
}

std::optional<Path> rootFor(const Editor& editor, const Path& path) {
  if (editor.host.root) return editor.host.root;
  const WorldPlace place = locateWorld(*diskFiles(), path);
  const auto known = editor.settings.worlds.find(pathText(place.file));
  if (place.root || known == editor.settings.worlds.end() || known->second.root.empty())
    return std::nullopt;
  return pathFromText(known->second.root);
}

// A texture that was chosen in one place is no path in another, unless it is one of ours.
void dropChoicesThatLeadNowhere(Editor& editor) {
  const auto leadsNowhere = [&](std::string_view path) {
    return !editor.world().assets().resolve(path, PathUse::Surface) && !shippedTexture(path);
  };
  edit::Paint& paint = editor.tools.paint;
  if (!paint.texture.empty() && leadsNowhere(paint.texture)) paint = {};
  editor.tools.kit = edit::withoutTexturesThat(editor.tools.kit, leadsNowhere);
}

Result<void> tellOf(Editor& editor, Result<Pulled> pulled) {
  if (!pulled) return pulled.error();
  const std::string title = editor.workspace.title();
  switch (pulled->outcome) {
    case Pulled::Outcome::Reloaded:
      say(editor, LogLevel::Note,
          title + " changed on disk and was reloaded. Undo takes that back.");
      break;
    case Pulled::Outcome::Merged:
      say(editor, LogLevel::Note,
          title + " changed on disk. Those changes were merged with yours.");
      break;
    case Pulled::Outcome::Gone:
      if (editor.workspace.isDirty())
        say(editor, LogLevel::Warning, title + " is no longer on disk. Save writes it again.");
      break;
    case Pulled::Outcome::Clashed: {
      const int line = pulled->clashes.front().line;
      if (editor.host.asksQuestions) editor.dialog = dialog::Clash{std::move(pulled->clashes)};
      return errorAt({.file = pathText(editor.workspace.place().file), .line = line},
                     "was changed both here and on disk");
    }
    case Pulled::Outcome::Same:
      break;
  }
  return {};
}

void askAboutNextRecovery(Editor& editor) {
  const bool more = editor.host.asksQuestions && !editor.followers->recoveries.empty();
  editor.dialog = more ? dialog::Any{dialog::Recover{}} : dialog::Any{};
}

}  // namespace

void closeWorld(Editor& editor) {
  cancelDrag(editor);
  editor.play.reset();
  editor.lastRun.reset();
  editor.focusedFinding.reset();
  editor.tools.ruler.reset();
  editor.tools.figure.reset();
  editor.scriptsChangedForAll.clear();
  *editor.texts = {};
  editor.hasWorld = false;
  Workspace empty;
  empty.continueRevisionsOf(editor.workspace);
  editor.workspace = std::move(empty);

  Followers& followers = *editor.followers;
  followers.journal->discard();
  followers.holdsRecoveredWork = false;
  followers.watch.watch(nullptr);
  followers.checks = std::make_unique<check::Worker>(editor.host.wake);
  followers.cost.forget();
  followers.solids.reset();
  followers.way.cancel();
  dropFixing(editor);
  followers.comparing.cancel();
  followers.sinceHead = {};
  forgetReview(editor);
  editor.triage.onlyNew = false;
}

void adopt(Editor& editor, Workspace workspace) {
  closeWorld(editor);
  workspace.continueRevisionsOf(editor.workspace);
  editor.workspace = std::move(workspace);
  editor.hasWorld = true;
  dropChoicesThatLeadNowhere(editor);
  lookAtWorld(editor.views, editor.world());
  handOnChanges(editor);
}

Result<void> openWorld(Editor& editor, const Path& path) {
  Result<World> world = loadWorld(path, rootFor(editor, path));
  if (!world) return world.error();
  removeLeftTemporaries(world->assets().place().folder);
  adopt(editor, Workspace{*std::move(world)});
  rememberPlace(editor);
  log(editor, LogLevel::Note,
      fmt::format("Opened {}: {}", printable(pathText(editor.workspace.place().file)),
                  counted(editor.world().ids().size(), "statement")));
  if (isPackaged(editor.world().assets()))
    say(editor, LogLevel::Note, "This is a package: it is read-only until you save it as text.");
  return {};
}

void newWorld(Editor& editor) {
  adopt(editor, newWorkspace(editor.host.root ? absolutePath(*editor.host.root) : shippedRoot()));
}

Result<void> saveWorld(Editor& editor) {
  if (editor.workspace.isUntitled()) return Error{"This world has no file yet: use save-as"};
  const Path locks = editor.host.stateFolder.empty() ? Path{} : editor.host.stateFolder / "locks";
  Result<void> saved = tellOf(editor, save(editor.workspace, locks));
  if (auto* clash = std::get_if<dialog::Clash>(&editor.dialog)) clash->stoppedSave = true;
  if (!saved) return saved;
  say(editor, LogLevel::Note, "Saved " + editor.workspace.title());
  return {};
}

Result<void> saveWorldAs(Editor& editor, const Path& file, bool forced) {
  std::error_code ignored;
  const Path target = locateWorld(*diskFiles(), file).file;
  if (target == editor.workspace.place().file ||
      std::filesystem::equivalent(target, editor.workspace.place().file, ignored))
    return saveWorld(editor);
  editor.workspace.commitPreview();
  Result<CopyPlan> plan = planCopy(editor.world(), target);
  if (!plan) return plan.error();
  if (!forced && !plan->foreign.empty()) {
    if (editor.host.asksQuestions)
      editor.dialog = dialog::Replace{plan->foreign, {"save-as", "--force", pathText(target)}};
    return refusalToReplace(plan->foreign);
  }
  const std::vector<std::string> remarks = plan->remarks;
  if (Result<void> saved = saveAs(editor.workspace, *std::move(plan)); !saved) return saved;
  rememberPlace(editor);
  dropChoicesThatLeadNowhere(editor);
  sayWithRemarks(editor, "Saved " + printable(pathText(target)), remarks);
  return {};
}

Result<void> takeDiskChanges(Editor& editor, std::optional<Side> winner) {
  return tellOf(editor, pullFromDisk(editor.workspace, winner));
}

void endScript(Editor& editor, bool succeeded) {
  handOnChanges(editor);
  if (succeeded && !editor.followers->holdsRecoveredWork) return closeWorld(editor);
  editor.followers->journal->waitForDisk();
}

void offerRecovery(Editor& editor) {
  if (editor.host.stateFolder.empty()) return;
  Leftovers leftovers = findLeftovers(editor.host.stateFolder / "recovery");
  for (const std::string& message : leftovers.messages) say(editor, LogLevel::Warning, message);
  editor.followers->recoveries = std::move(leftovers.recoveries);
  if (!editor.followers->recoveries.empty()) askAboutNextRecovery(editor);
}

Result<void> acceptRecovery(Editor& editor) {
  std::vector<Recovery>& recoveries = editor.followers->recoveries;
  if (recoveries.empty()) return Error{"There is no unsaved work to recover"};
  const Recovery recovery = recoveries.front();
  recoveries.erase(recoveries.begin());
  editor.dialog = {};
  adopt(editor, recover(recovery));
  editor.followers->holdsRecoveredWork = true;
  editor.followers->journal->waitForDisk();
  // The work is in this editor's own journal now.
  if (!editor.followers->journalFails) discard(recovery);
  say(editor, LogLevel::Note, "Recovered the unsaved work on " + editor.workspace.title());
  succeeded(editor, takeDiskChanges(editor));
  return {};
}

Result<void> declineRecovery(Editor& editor) {
  std::vector<Recovery>& recoveries = editor.followers->recoveries;
  if (recoveries.empty()) return Error{"There is no unsaved work to discard"};
  discard(recoveries.front());
  recoveries.erase(recoveries.begin());
  askAboutNextRecovery(editor);
  return {};
}

std::vector<Path> shippedWorlds() {
  constexpr std::array<std::string_view, 4> kFirst{"LongValley", "Sektor_01_SilentPines",
                                                   "KryoArchipel_Severny", "ThreeChecks"};
  const Path folder = worldsFolderOf(shippedRoot());
  std::vector<Path> worlds;
  for (const FolderEntry& entry : diskFiles()->list(folder)) {
    const Path file = folder / pathFromText(entry.name) / kWorldFileName;
    if (diskFiles()->isFile(file)) worlds.push_back(file);
  }
  const auto rank = [&](const Path& file) {
    return std::find(kFirst.begin(), kFirst.end(), pathText(file.parent_path().filename()));
  };
  std::stable_sort(worlds.begin(), worlds.end(),
                   [&](const Path& a, const Path& b) { return rank(a) < rank(b); });
  return worlds;
}

}  // namespace oz::editor
