#include "ui/review/changes_panel.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "scene/change_overlays.hpp"
#include "state/followers.hpp"
#include "ui/widgets/fields.hpp"

namespace oz::editor {
namespace {

// At the row's right end, before those that stand there already.
bool buttonInRow(Ui& ui, ListRow& row, const char* text, std::size_t index) {
  const float width = textWidth(text) + 14;
  row.right -= width;
  ImGui::SetCursorScreenPos({row.right, row.start.y - (kRowHeight - ImGui::GetFontSize()) / 2 + 1});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {4, (kRowHeight - 2 - ImGui::GetFontSize()) / 2});
  const bool isPressed = ImGui::Button(text, {width, 0});
  ImGui::PopStyleVar();
  ui.mark(fmt::format("{} {}", text, index + 1));
  row.right -= 4;
  return isPressed;
}

// Gives the items to hide, while the pointer rests on a side.
Ids drawConflictRow(Ui& ui, const edit::Conflict& conflict, std::size_t index, bool isFocused) {
  constexpr float kTitleShare = 0.26F;
  const std::string number = std::to_string(index + 1);
  ListRow row = listRow(isFocused);
  ui.mark("conflict " + number);
  if (row.clicked) ui.request({"change", number});
  Ids hidden;
  ImGui::BeginDisabled(!conflict.allowsBoth());
  if (buttonInRow(ui, row, "Both", index)) ui.request({"resolve", number, "both"});
  ImGui::EndDisabled();
  for (const bool isMine : {false, true}) {
    ImGui::PushStyleColor(ImGuiCol_Text,
                          toIm(isMine ? render::kMineColour : render::kTheirsColour));
    if (buttonInRow(ui, row, isMine ? "Mine" : "Theirs", index))
      ui.request({"resolve", number, isMine ? "mine" : "theirs"});
    ImGui::PopStyleColor();
    if (ImGui::IsItemHovered()) hidden = (isMine ? conflict.theirs : conflict.mine).items;
    tooltip((isMine ? conflict.mine : conflict.theirs).text);
  }
  const float mineAt = row.start.x + (row.right - row.start.x) * kTitleShare;
  const float theirsAt = (mineAt + row.right) / 2;
  drawText(row.start, conflict.title, theme::kText, mineAt - 8);
  drawText({mineAt, row.start.y}, conflict.mine.text, toIm(render::kMineColour), theirsAt - 8);
  drawText({theirsAt, row.start.y}, conflict.theirs.text, toIm(render::kTheirsColour), row.right);
  return hidden;
}

void drawConflicts(Ui& ui, const Review& review) {
  for (const bool isMine : {true, false}) {
    if (ImGui::Button(isMine ? "Keep all mine" : "Keep all theirs"))
      ui.request({"resolve-all", isMine ? "mine" : "theirs"});
    ImGui::SameLine(0, 6);
  }
  label("The view shows both sides. Point at Mine or Theirs to see it alone.", theme::kDim);
  ImGui::BeginChild("conflicts");
  Ids hidden;
  clippedRows(review.conflicts.size(), [&](std::size_t index) {
    Ids own = drawConflictRow(ui, review.conflicts[index], index, review.focus == index);
    if (!own.empty()) hidden = std::move(own);
  });
  ImGui::EndChild();
  if (hidden != review.peekedPast)
    ui.later([&editor = ui.editor, hidden] { editor.followers->review.peekedPast = hidden; });
}

void drawCommits(Ui& ui, const Review& review) {
  constexpr float kLabelWidth = 40;
  ImGui::AlignTextToFramePadding();
  label("Since", theme::kDim);
  ImGui::SameLine(kLabelWidth + 6);
  ImGui::SetNextItemWidth(-textWidth("Stop") - 22);
  textField(
      ui, "##compare since", review.since,
      [&ui](const std::string& name) {
        ui.request(trim(name).empty() ? Words{"compare-stop"}
                                      : Words{"compare", std::string{trim(name)}});
      },
      "a commit, branch or tag");
  ImGui::SameLine(0, 4);
  commandButton(ui, "compare-stop", "Stop", false);
  ImGui::BeginChild("commits");
  const std::vector<Comparison::Commit>& commits = review.comparison->commits;
  clippedRows(commits.size(), [&](std::size_t index) {
    const Comparison::Commit& commit = commits[index];
    const ListRow row = listRow(review.comparison->commit.starts_with(commit.id));
    ui.mark(fmt::format("commit {}", index + 1));
    tooltip(commit.title);
    if (row.clicked) ui.request({"compare", commit.id});
    drawText(row.start, commit.id, theme::kDim);
    drawText(row.start + Vec2{textWidth(std::string(commit.id.size() + 1, '0')), 0}, commit.title,
             theme::kText, row.right);
  });
  ImGui::EndChild();
}

void drawDifferences(Ui& ui, const Review& review) {
  constexpr float kTextIndent = 22;
  constexpr std::array<std::string_view, 4> kSigns{"\uF067", "\uF068", "\uF047", "\uF040"};
  const std::vector<edit::Difference>& differences = review.comparison->differences;
  if (differences.empty())
    return emptyNote("Nothing has changed since then.",
                     "Choose an earlier commit to review what followed it.");
  clippedRows(differences.size(), [&](std::size_t index) {
    const edit::Difference& difference = differences[index];
    const std::string number = std::to_string(index + 1);
    ListRow row = listRow(review.focus == index);
    ui.mark("change " + number);
    if (row.start.x + kTextIndent + textWidth(difference.text) > row.right)
      tooltip(difference.text);
    if (row.clicked) ui.request({"change", number});
    if ((row.hovered || review.focus == index) && buttonInRow(ui, row, "Revert", index))
      ui.request({"revert", number});
    drawText(row.start, kSigns[static_cast<std::size_t>(difference.kind)],
             toIm(render::colourOf(difference.kind)));
    drawText(row.start + Vec2{kTextIndent, 0}, difference.text, theme::kText, row.right);
  });
}

}  // namespace

void drawChangesPanel(Ui& ui) {
  constexpr float kCommitsShare = 0.36F;
  const Review& review = ui.editor.followers->review;
  if (!review.conflicts.empty()) return drawConflicts(ui, review);
  if (!review.comparison) {
    if (!review.since.empty()) return emptyNote("Comparing…");
    emptyNote(review.fault.empty() ? "See what was added, removed and moved since a commit."
                                   : review.fault);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 6);
    return commandButton(ui, "compare", "Compare with HEAD", false);
  }
  ImGui::BeginChild("since", {ImGui::GetContentRegionAvail().x * kCommitsShare, 0});
  drawCommits(ui, review);
  ImGui::EndChild();
  ImGui::SameLine(0, 10);
  ImGui::BeginChild("differences");
  drawDifferences(ui, review);
  ImGui::EndChild();
}

std::string changesTabTitle(const Editor& editor) {
  const Review& review = editor.followers->review;
  if (!review.conflicts.empty()) return fmt::format("Conflicts  {}", review.conflicts.size());
  if (!review.comparison || review.comparison->differences.empty()) return "Changes";
  return fmt::format("Changes  {}", review.comparison->differences.size());
}

}  // namespace oz::editor
