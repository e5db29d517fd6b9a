#pragma once

#include "edit/team/conflicts.hpp"
#include "edit/team/differences.hpp"
#include "scene/overlay.hpp"
#include "system/job.hpp"

// The world beside a commit of it, and the conflicts that a merge has left in it.
namespace oz::editor {

struct Editor;

struct Comparison {
  struct Commit {
    std::string id;     // shortened
    std::string title;  // its age and its subject
  };

  std::string commit;      // in full
  World before = World{};  // with the ids of the world that it was compared with
  std::vector<edit::Difference> differences;
  std::vector<Commit> commits;  // that changed the world's folder, the newest first
  std::uint64_t revision = 0;
};

struct Review {
  std::string since;  // a commit, as the mapper named it; empty while nothing is compared
  std::string fault;  // why the last comparison failed
  std::shared_ptr<const Comparison> comparison;
  Job<Comparison> comparing;
  std::uint64_t askedRevision = 0;

  std::vector<edit::Conflict> conflicts;
  std::uint64_t conflictsRevision = 0;

  // Among the conflicts if there are any, and else among the differences.
  std::optional<std::size_t> focus;
  edit::Ids peekedPast;  // one side of a conflict, hidden while the other is looked at
  std::shared_ptr<const render::Overlay> overlay;
};

// Keeps both up with the world. A world that has come to hold conflicts opens the Changes pane.
Result<void> followReview(Editor& editor, bool wait);
Result<void> compareWith(Editor& editor, std::string commit);
void stopComparing(Editor& editor);
// For another world.
void forgetReview(Editor& editor);

// Rows count from 0.
Result<void> showChange(Editor& editor, std::size_t row);
Result<void> revertChange(Editor& editor, std::size_t row);
// With no row, all of them. With no side, both.
Result<void> resolveConflicts(Editor& editor, std::optional<std::size_t> row,
                              std::optional<Side> kept);

}  // namespace oz::editor
