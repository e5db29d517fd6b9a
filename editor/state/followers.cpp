#include "state/followers.hpp"

#include "base/text.hpp"
#include "state/documents.hpp"
#include "state/findings/problems.hpp"
#include "state/findings/route_ghost.hpp"
#include "state/findings/triage.hpp"
#include "state/play_test.hpp"

namespace oz::editor {
namespace {

CostMeter::Question costQuestion(const Editor& editor) {
  const Followers& followers = *editor.followers;
  const std::uint64_t revision = editor.workspace.revision();
  const check::Worker::Status checks = followers.checks->status();
  const bool hasReach = checks.globalDone && followers.checkedRevision == revision &&
                        !editor.workspace.isPreviewing();
  return {editor.world(), revision,
          isPlaying(editor) ? playerCamera(*editor.play) : editor.views.camera(),
          hasReach ? checks.reach : nullptr};
}

}  // namespace

Followers::Followers(const Host& host)
    : checks{std::make_unique<check::Worker>(host.wake)},
      watch{host.wake},
      journal{std::make_unique<Journal>(host.stateFolder.empty() ? Path{}
                                                                 : host.stateFolder / "recovery")} {
}

void handOnChanges(Editor& editor) {
  Followers& followers = *editor.followers;
  const Workspace& workspace = editor.workspace;
  if (!editor.hasWorld) return;
  if (std::exchange(followers.checkedRevision, workspace.revision()) != workspace.revision())
    followers.checks->submit(workspace.world());
  if (std::exchange(followers.journalledRevision, workspace.settledRevision()) ==
      workspace.settledRevision())
    return;

  followers.watch.watch(workspace.settledWorld().sharedAssets());
  if (!workspace.isDirty()) followers.holdsRecoveredWork = false;
  const Result<void> kept = followers.journal->follow(workspace);
  if (!kept && !followers.journalFails) {
    say(editor, LogLevel::Warning,
        "Unsaved work cannot be kept for recovery, so save often. " + kept.error().message);
  }
  followers.journalFails = !kept;
}

void followDiskAndEdits(Editor& editor) {
  DiskWatch& watch = editor.followers->watch;
  const bool busy = editor.tools.drag || editor.workspace.isPreviewing() ||
                    !std::holds_alternative<dialog::None>(editor.dialog);
  if (editor.hasWorld && !busy) {
    if (watch.takeWorldChange()) succeeded(editor, takeDiskChanges(editor));
    if (watch.takeAssetChange()) editor.workspace.reloadAssets();
    succeeded(editor, followWay(editor, false));
    if (const Result<void> exported = followExport(editor, false); !succeeded(editor, exported))
      editor.dialog = dialog::Message{"That did not work", exported.error().message};
    succeeded(editor, followNewFindings(editor, !editor.host.asksQuestions));
    succeeded(editor, followReview(editor, !editor.host.asksQuestions));
    if (!editor.play) succeeded(editor, followFixing(editor, false));
  }
  handOnChanges(editor);
  // Counting a large world on every frame would take a core from the checks.
  constexpr std::size_t kMostCountedInDrag = 5000;
  const bool countWaits = editor.tools.drag && editor.world().ids().size() > kMostCountedInDrag;
  if (editor.hasWorld && !countWaits)
    editor.followers->cost.follow(costQuestion(editor), editor.host.wake);
}

Result<void> followExport(Editor& editor, bool wait) {
  Job<Exported>& job = editor.followers->exporting;
  const std::optional<Result<Exported>> done = wait ? job.waitFor() : job.takeIfDone();
  if (!done) return {};
  if (!*done) return done->error();
  const Exported& exported = **done;
  for (const Path& file : exported.replaced)
    log(editor, LogLevel::Note, "Replaced " + printable(pathText(file)));
  sayWithRemarks(editor, "Exported to " + printable(exported.target), exported.remarks);
  return {};
}

std::optional<LongWork> longWork(Editor& editor) {
  Followers& followers = *editor.followers;
  const auto workOf = [&editor](auto& job, const std::string& label) {
    return LongWork{label, job.progress(), [&editor, &job, label] {
                      job.cancel();
                      say(editor, LogLevel::Note, "Cancelled: " + label);
                    }};
  };
  if (followers.exporting.isBusy()) return workOf(followers.exporting, "Exporting");
  if (followers.fixing.job.isBusy()) return workOf(followers.fixing.job, followers.fixing.label);
  if (followers.way.isBusy()) return workOf(followers.way, "Looking for the way");
  return std::nullopt;
}

check::ReportPtr latestReport(const Editor& editor) {
  return editor.followers->checks->latest();
}

check::ReportPtr currentReport(Editor& editor) {
  handOnChanges(editor);
  return editor.followers->checks->waitFor(check::Stage::Global);
}

const std::optional<CostReading>& currentCost(Editor& editor) {
  currentReport(editor);
  editor.followers->cost.waitFor(costQuestion(editor));
  return editor.followers->cost.reading();
}

const Solids& currentSolids(Editor& editor) {
  Followers& followers = *editor.followers;
  if (followers.solids && followers.solidsRevision == editor.workspace.revision())
    return *followers.solids;
  // The checks have done most of the work already.
  const check::ReportPtr report = latestReport(editor);
  followers.solids =
      report && report->solids ? report->solids->updated(editor.world()) : Solids{editor.world()};
  followers.solidsRevision = editor.workspace.revision();
  return *followers.solids;
}

}  // namespace oz::editor
