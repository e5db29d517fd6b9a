#include "state/review/review.hpp"

#include <fmt/core.h>

#include "assets/sources/git_history.hpp"
#include "base/text.hpp"
#include "scene/change_overlays.hpp"
#include "state/followers.hpp"
#include "state/view/cameras.hpp"
#include "state/view/framing.hpp"

namespace oz::editor {
namespace {

std::vector<Comparison::Commit> commitsOfFolder(const Path& folder) {
  const std::string log =
      runGit(folder, {"log", "-200", "--no-show-signature", "--format=%h %s (%an, %ar)", "--", "."})
          .value_or("");
  std::vector<Comparison::Commit> commits;
  for (const std::string_view line : split(trim(log), '\n')) {
    const std::size_t space = line.find(' ');
    if (space != line.npos)
      commits.push_back({std::string{line.substr(0, space)}, printable(line.substr(space + 1))});
  }
  return commits;
}

// A commit is read once, for as long as the name leads to it.
Result<Comparison> comparedWith(const std::string& name, const World& world,
                                const Comparison* known) {
  const WorldPlace& place = world.assets().place();
  const Result<Path> top = place.file.empty() ? Result<Path>{Error{}} : gitTop(place.folder);
  if (!top)
    return Error{"This world is not in a git repository, so there is no commit to compare with"};
  const std::optional<std::string> commit = findCommit(*top, name);
  if (!commit) return Error{"Git has no commit called " + printable(name)};
  Comparison comparison{*commit};
  if (known && known->commit == *commit) {
    comparison.before = known->before;
    comparison.commits = known->commits;
  } else {
    const Result<GitTree> tree = readGitCommit(*top, *commit);
    if (!tree) return tree.error();
    // A world that the commit lacks is all new.
    const Result<World> old =
        tree->files->isFile(place.file) ? loadWorld(place.file, place.root, tree->files) : World{};
    if (!old) return old.error();
    comparison.before = *old;
    comparison.commits = commitsOfFolder(place.folder);
  }
  comparison.before = edit::withIdsOf(world, comparison.before);
  comparison.differences = edit::differencesBetween(comparison.before, world);
  return comparison;
}

void drawReview(Review& review) {
  auto overlay = std::make_shared<render::Overlay>();
  for (std::size_t row = 0; row < review.conflicts.size(); ++row)
    render::addConflict(*overlay, review.conflicts[row], review.focus == row);
  if (review.conflicts.empty() && review.comparison) {
    const std::vector<edit::Difference>& differences = review.comparison->differences;
    for (std::size_t row = 0; row < differences.size(); ++row)
      render::addDifference(*overlay, differences[row], render::Shown::After, review.focus == row);
  }
  review.overlay = std::move(overlay);
}

void focusOn(Editor& editor, std::size_t row, const std::optional<Aabb>& place) {
  Review& review = editor.followers->review;
  review.focus = row;
  drawReview(review);
  if (place)
    frameInSight(editor, grown(*place, Vec3{2}), {Vec2{place->centre()}, place->max.z + 0.1F});
}

void followConflicts(Editor& editor) {
  Review& review = editor.followers->review;
  const std::uint64_t revision = editor.workspace.settledRevision();
  if (std::exchange(review.conflictsRevision, revision) == revision) return;
  const bool hadNone = review.conflicts.empty();
  review.conflicts = edit::conflictsIn(editor.workspace.settledWorld());
  if (hadNone && review.conflicts.empty()) return;
  review.focus.reset();
  review.peekedPast.clear();
  drawReview(review);
  if (!hadNone || review.conflicts.empty()) return;
  say(editor, LogLevel::Warning,
      fmt::format("A merge has left {} in this world. Choose what to keep",
                  counted(review.conflicts.size(), "conflict")));
  editor.wantedTab = Tab::Changes;
  focusOn(editor, 0, review.conflicts.front().bounds());
}

Error noSuchRow(std::size_t row, std::string_view what) {
  return {fmt::format("The Changes pane has no {} {}", what, row + 1)};
}

}  // namespace

Result<void> followReview(Editor& editor, bool wait) {
  Review& review = editor.followers->review;
  followConflicts(editor);
  const std::uint64_t revision = editor.workspace.settledRevision();
  while (!review.since.empty()) {
    if (!review.comparing.isBusy() && std::exchange(review.askedRevision, revision) != revision) {
      const auto work = [name = review.since, world = editor.workspace.settledWorld(),
                         known = review.comparison, revision](JobControl&) {
        Result<Comparison> comparison = comparedWith(name, world, known.get());
        if (comparison) comparison->revision = revision;
        return comparison;
      };
      review.comparing.add(work, editor.host.wake);
    }
    auto done = wait ? review.comparing.waitFor() : review.comparing.takeIfDone();
    if (!done) break;
    if (!*done) {
      stopComparing(editor);
      review.fault = done->error().message;
      return done->error();
    }
    review.comparison = std::make_shared<const Comparison>(**std::move(done));
    if (review.conflicts.empty()) review.focus.reset();
    drawReview(review);
  }
  return {};
}

Result<void> compareWith(Editor& editor, std::string commit) {
  Review& review = editor.followers->review;
  review.comparing.cancel();
  review.since = std::move(commit);
  review.fault.clear();
  review.askedRevision = 0;
  editor.wantedTab = Tab::Changes;
  return followReview(editor, !editor.host.asksQuestions);
}

void stopComparing(Editor& editor) {
  Review& review = editor.followers->review;
  review.comparing.cancel();
  review.since.clear();
  review.fault.clear();
  review.comparison.reset();
  drawReview(review);
}

void forgetReview(Editor& editor) {
  editor.followers->review.conflicts.clear();
  editor.followers->review.peekedPast.clear();
  stopComparing(editor);
}

Result<void> showChange(Editor& editor, std::size_t row) {
  const Review& review = editor.followers->review;
  if (Result<void> current = followReview(editor, true); !current) return current;
  if (row < review.conflicts.size()) {
    focusOn(editor, row, review.conflicts[row].bounds());
    return {};
  }
  if (!review.conflicts.empty() || !review.comparison ||
      row >= review.comparison->differences.size())
    return noSuchRow(row, "row");
  const edit::Difference& difference = review.comparison->differences[row];
  editor.workspace.select(difference.lines);
  focusOn(editor, row, difference.bounds());
  return {};
}

Result<void> revertChange(Editor& editor, std::size_t row) {
  if (Result<void> current = followReview(editor, true); !current) return current;
  const std::shared_ptr<const Comparison> comparison = editor.followers->review.comparison;
  if (!comparison || row >= comparison->differences.size()) return noSuchRow(row, "change");
  const edit::Difference& difference = comparison->differences[row];
  return editor.workspace.edit("Revert: " + difference.text,
                               [&](Change& draft, const World& world) {
                                 return edit::revert(draft, world, comparison->before, difference);
                               });
}

Result<void> resolveConflicts(Editor& editor, std::optional<std::size_t> row,
                              std::optional<Side> kept) {
  Review& review = editor.followers->review;
  followConflicts(editor);
  if (row.value_or(0) >= review.conflicts.size()) return noSuchRow(row.value_or(0), "conflict");
  const std::vector<edit::Conflict> chosen =
      row ? std::vector{review.conflicts[*row]} : review.conflicts;
  const auto keep = [&](Change& draft, const World& world) -> Result<void> {
    for (const edit::Conflict& conflict : chosen) {
      if (Result<void> done = edit::resolve(draft, world, conflict, kept); !done) return done;
    }
    return {};
  };
  const std::string_view side = kept == Side::Mine ? "mine" : "theirs";
  if (Result<void> done = editor.workspace.edit(fmt::format("Keep {}", kept ? side : "both"), keep);
      !done)
    return done;
  followConflicts(editor);
  if (review.conflicts.empty()) {
    say(editor, LogLevel::Note, "No conflict is left. Save, and then git add the world's folder");
    return {};
  }
  return showChange(editor, std::min(row.value_or(0), review.conflicts.size() - 1));
}

}  // namespace oz::editor
