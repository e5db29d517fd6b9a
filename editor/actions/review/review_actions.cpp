// The Changes pane: comparing with a commit, and settling a merge.

#include "actions/action.hpp"
#include "edit/team/world_merge.hpp"
#include "state/followers.hpp"

namespace oz::editor {
namespace {

std::size_t rowGiven(const Call& call) {
  return static_cast<std::size_t>(call.whole(0) - 1);
}

// The third choice is both.
std::optional<Side> sideGiven(const Call& call, std::size_t index) {
  return call.whole(index) < 2 ? std::optional{static_cast<Side>(call.whole(index))} : std::nullopt;
}

}  // namespace

std::vector<Action> reviewActions() {
  return {
      {.name = "compare",
       .help = "Shows what has changed since a commit, or since HEAD",
       .parameters = {textParameter("COMMIT")},
       .optional = true,
       .needs = Needs::World,
       .run =
           [](Editor& editor, const Call& call) {
             return compareWith(editor, call.words.size() > 1 ? call.text(0) : "HEAD");
           },
       .entries = {{"", "View/Changes", "Changes since HEAD"}}},
      {.name = "compare-stop",
       .help = "Takes the changes out of the views",
       .needs = Needs::World,
       .run =
           [](Editor& editor, const Call&) {
             stopComparing(editor);
             return Result<void>{};
           },
       .isPossible = [](const Editor& editor) { return !editor.followers->review.since.empty(); },
       .entries = {{"", "View/Changes", "Stop comparing"}}},
      {.name = "change",
       .help = "Goes to a row of the Changes pane",
       .parameters = {wholeParameter("N")},
       .run = [](Editor& editor, const Call& call) { return showChange(editor, rowGiven(call)); }},
      {.name = "revert",
       .help = "Takes back one change of the Changes pane",
       .parameters = {wholeParameter("N")},
       .run = [](Editor& editor,
                 const Call& call) { return revertChange(editor, rowGiven(call)); }},
      {.name = "resolve",
       .help = "Settles one conflict of a merge",
       .parameters = {wholeParameter("N"), choiceParameter("mine|theirs|both")},
       .run =
           [](Editor& editor, const Call& call) {
             return resolveConflicts(editor, rowGiven(call), sideGiven(call, 1));
           }},
      {.name = "resolve-all",
       .help = "Settles every conflict for one side",
       .parameters = {choiceParameter("mine|theirs")},
       .run =
           [](Editor& editor, const Call& call) {
             return resolveConflicts(editor, std::nullopt, sideGiven(call, 0));
           }},
      {.name = "regenerate",
       .help = "Makes terrain, models and kit scripts agree with a merged world",
       .edit = [](Change& draft, const World& world,
                  const Call&) { return edit::regenerate(draft, world); },
       .entries = {{"", "View/Changes", "Regenerate after a merge"}}},
  };
}

}  // namespace oz::editor
