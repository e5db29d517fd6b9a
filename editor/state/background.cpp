#include "state/background.hpp"

#include "state/documents.hpp"
#include "state/findings/triage.hpp"
#include "state/play_test.hpp"
#include "state/problems.hpp"
#include "state/route_ghost.hpp"

namespace oz::editor {
namespace {

CostMeter::Question costQuestion(const Editor& editor) {
  const Background& background = *editor.background;
  const std::uint64_t revision = editor.workspace.revision();
  const check::Worker::Status checks = background.checks->status();
  const bool hasReach = checks.globalDone && background.checkedRevision == revision &&
                        !editor.workspace.isPreviewing();
  return {editor.world(), revision,
          isPlaying(editor) ? playerCamera(*editor.play) : editor.views.camera(),
          hasReach ? checks.reach : nullptr};
}

}  // namespace

Background::Background(const Host& host)
    : checks{std::make_unique<check::Worker>(host.wake)},
      watch{host.wake},
      journal{std::make_unique<Journal>(host.stateFolder.empty() ? Path{}
                                                                 : host.stateFolder / "recovery")} {
}

void handOnChanges(Editor& editor) {
  Background& background = *editor.background;
  const Workspace& workspace = editor.workspace;
  if (!editor.hasWorld) return;
  if (std::exchange(background.checkedRevision, workspace.revision()) != workspace.revision())
    background.checks->submit(workspace.world());
  if (std::exchange(background.journalledRevision, workspace.settledRevision()) ==
      workspace.settledRevision())
    return;

  background.watch.watch(workspace.settledWorld().sharedAssets());
  if (!workspace.isDirty()) background.holdsRecoveredWork = false;
  const Result<void> kept = background.journal->follow(workspace);
  if (!kept && !background.journalFails) {
    say(editor, Level::Warning,
        "Unsaved work cannot be kept for recovery, so save often. " + kept.error().message);
  }
  background.journalFails = !kept;
}

void followDiskAndEdits(Editor& editor) {
  DiskWatch& watch = editor.background->watch;
  const bool busy = editor.tools.drag || editor.workspace.isPreviewing() ||
                    !std::holds_alternative<dialog::None>(editor.dialog);
  if (editor.hasWorld && !busy) {
    if (watch.takeWorldChange()) succeeded(editor, takeDiskChanges(editor));
    if (watch.takeAssetChange()) editor.workspace.reloadAssets();
    succeeded(editor, followWay(editor, false));
    succeeded(editor, followNewFindings(editor, !editor.host.asksQuestions));
    if (!editor.play) succeeded(editor, followFixing(editor, false));
  }
  handOnChanges(editor);
  if (editor.hasWorld) editor.background->cost.follow(costQuestion(editor), editor.host.wake);
}

check::ReportPtr latestReport(const Editor& editor) {
  return editor.background->checks->latest();
}

check::ReportPtr currentReport(Editor& editor) {
  handOnChanges(editor);
  return editor.background->checks->waitFor(check::Stage::Global);
}

const std::optional<CostReading>& currentCost(Editor& editor) {
  currentReport(editor);
  editor.background->cost.waitFor(costQuestion(editor));
  return editor.background->cost.reading();
}

const Solids& currentSolids(Editor& editor) {
  Background& background = *editor.background;
  if (background.solids && background.solidsRevision == editor.workspace.revision())
    return *background.solids;
  // The checks have done most of the work already.
  const check::ReportPtr report = latestReport(editor);
  background.solids =
      report && report->solids ? report->solids->updated(editor.world()) : Solids{editor.world()};
  background.solidsRevision = editor.workspace.revision();
  return *background.solids;
}

}  // namespace oz::editor
