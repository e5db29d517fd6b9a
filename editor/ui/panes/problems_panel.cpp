#include "ui/panes/problems_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "actions/icons.hpp"
#include "base/text.hpp"
#include "check/rules.hpp"
#include "state/findings/problems.hpp"
#include "state/findings/route_ghost.hpp"
#include "state/findings/triage.hpp"
#include "state/followers.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

void drawFindingMenu(Ui& ui, const check::Finding& finding) {
  if (!ImGui::BeginPopupContextItem("menu")) return;
  const std::string rule{finding.rule};
  if (ImGui::MenuItem(("List only " + rule).c_str())) ui.editor.problemFilter = rule;
  if (ImGui::MenuItem("Mark it in the views", nullptr, !ui.editor.triage.muted.contains(rule)))
    ui.request({"mute", rule});
  ImGui::EndPopup();
}

void requestFix(Ui& ui, const check::FindingPtr& finding, std::optional<std::size_t> index) {
  ui.later([&ui, finding, index] {
    cancelDrag(ui.editor);
    if (succeeded(ui.editor, applyFix(ui.editor, finding, index))) ui.editor.focusedFinding.reset();
  });
}

// Buttons in a row that wraps.
bool flowButton(const std::string& text, bool first, bool strong = false) {
  const float width = textWidth(text) + 2 * ImGui::GetStyle().FramePadding.x;
  if (!first) ImGui::SameLine();
  if (!first && ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
  return strong ? strongButton(text.c_str()) : ImGui::Button(text.c_str());
}

void drawExplanation(Ui& ui, const check::FindingPtr& finding) {
  const check::Rule* rule = check::findRule(finding->rule);
  wrappedLabel(printable(finding->message));
  const std::vector<std::size_t> offered = offeredFixes(ui.editor, *finding);
  for (const std::size_t index : offered) {
    const bool isFirst = index == offered.front();
    ImGui::PushID(static_cast<int>(index));
    if (flowButton(asLabel(finding->fixes[index].description), isFirst, isFirst))
      requestFix(ui, finding, index);
    ui.mark(fmt::format("fix {}", index));
    tooltip("Apply this fix", {}, "It is one undo step.");
    ImGui::PopID();
  }
  if (!offered.empty()) {
    if (flowButton("Fix all", false)) ui.request({"fix-all", std::string{finding->rule}});
    ui.mark("fix all");
    tooltip(fmt::format("Fix every {} finding that can be fixed without adding another",
                        finding->rule));
  }
  const bool hasWitness = witnessOf(*finding).has_value();
  if (hasWitness) {
    if (flowButton(fmt::format("{} Show me", icon::kPlay), offered.empty(), offered.empty()))
      ui.request({"show-way", "finding"});
    ui.mark("show me");
    tooltip("Play a ghost that gets there from the spawn");
  }
  if (flowButton("Allow", offered.empty() && !hasWitness)) ui.request({"allow"});
  ui.mark("allow");
  tooltip("It is meant", {},
          fmt::format("Writes \"# worldcheck: allow {}\" above the line.", finding->rule));
  if (rule)
    wrappedLabel(fmt::format("{}. {}", rule->title, replaceAll(rule->explanation, "`", "")),
                 theme::kDim);
}

// The chosen finding follows its measurement while it lasts.
void followFocus(Editor& editor, const check::Report& report) {
  const check::FindingPtr old = std::exchange(editor.focusedFinding, nullptr);
  for (const check::FindingPtr& finding : report.findings) {
    if (finding->place.item != old->place.item || finding->rule != old->rule) continue;
    if (!editor.focusedFinding || isSameFinding(*finding, *old)) editor.focusedFinding = finding;
  }
}

}  // namespace

void ProblemsPanel::refresh(Editor& editor) {
  // A long list waits for the end of a drag, so that a drag does not cost as much as the map.
  constexpr std::size_t kMostLiveFindings = 400;
  const check::ReportPtr report = latestReport(editor);
  const bool waits =
      report_ && report && editor.tools.drag && report->findings.size() > kMostLiveFindings;
  const bool same = (report == report_ || waits) && filter_ == editor.problemFilter &&
                    withInfos_ == editor.settings.showInfos && triage_ == editor.triage &&
                    compared_ == editor.followers->sinceHead.report;
  if (same && !stale_) return;
  if (report && report != report_ && editor.focusedFinding) followFocus(editor, *report);
  report_ = report;
  filter_ = editor.problemFilter;
  withInfos_ = editor.settings.showInfos;
  triage_ = editor.triage;
  compared_ = editor.followers->sinceHead.report;
  stale_ = false;
  rows_.clear();
  if (!report) return;

  const std::vector<check::FindingPtr> shown = shownFindings(editor, *report);
  for (const check::Row& fold : foldedRows(shown)) {
    // Each shares the life of the report that owns it.
    const auto held = [&](const check::Finding* finding) {
      return check::FindingPtr{triage_.onlyNew ? compared_ : report, finding};
    };
    const bool isUnfolded = fold.findings.size() > 1 && unfolded_.contains(foldKeyOf(fold.first()));
    rows_.push_back(
        {held(&fold.first()), fold.findings.size(), false, isUnfolded ? "" : summaryOf(fold)});
    if (!isUnfolded) continue;
    for (const check::Finding* finding : std::span{fold.findings}.subspan(1))
      rows_.push_back({held(finding), 0, true});
  }
}

void ProblemsPanel::drawRow(Ui& ui, const Row& entry) {
  constexpr float kPlaceWidth = 64;
  const check::Finding& finding = *entry.finding;
  const check::FindingPtr& focused = ui.editor.focusedFinding;
  const ListRow row = listRow(focused && isSameFinding(*focused, finding));
  ui.mark(fmt::format("problem {}", finding.rule));
  if (ImGui::IsItemHovered() && !focused)
    tooltip(printable(finding.message), {},
            "Click to see it, with its explanation. The right button filters or mutes its rule.");
  drawFindingMenu(ui, finding);
  if (row.clicked) ui.later([&ui, chosen = entry.finding] { focusFinding(ui.editor, chosen); });

  float right = row.right;
  const auto smallButton = [&](const std::string& text) {
    right -= textWidth(text) + 14;
    ImGui::SetCursorScreenPos({right, row.start.y - 1});
    right -= 4;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {7, 1});
    const bool clicked = ImGui::Button(text.c_str());
    ImGui::PopStyleVar();
    return clicked;
  };
  if (const std::vector<std::size_t> offered = offeredFixes(ui.editor, finding); !offered.empty()) {
    if (smallButton(fmt::format("{} Fix", icon::kFix))) requestFix(ui, entry.finding, std::nullopt);
    ui.mark(fmt::format("fix {}", finding.rule));
    tooltip(printable(finding.fixes[offered.front()].description));
  }
  if (entry.repeats > 1) {
    const std::string key = foldKeyOf(finding);
    if (smallButton(fmt::format("{} {}", unfolded_.contains(key) ? icon::kOpened : icon::kClosed,
                                entry.repeats))) {
      if (unfolded_.erase(key) == 0) unfolded_.insert(key);
      ui.later([this] { stale_ = true; });
    }
    tooltip(
        fmt::format("{} with this cause: show or fold them", counted(entry.repeats, "finding")));
  }
  Vec2 at = row.start + Vec2{entry.isRepeat ? 21 : 0, 0};
  if (!entry.isRepeat)
    at.x = drawText(at, iconOf(finding.severity), colourOf(finding.severity)) + 5;
  at.x = std::max(drawText(at, placeText(ui.editor.world(), finding), theme::kDim, right) + 8,
                  at.x + kPlaceWidth);
  at.x = drawText(at, finding.rule, colourOf(finding.severity), right) + 10;
  drawText(at, printable(entry.summary.empty() ? finding.message : entry.summary), theme::kText,
           right);
}

void ProblemsPanel::drawControls(Ui& ui) {
  const check::ReportPtr report = latestReport(ui.editor);
  const check::Counts counts = report ? report->counts : check::Counts{};
  searchField(ui, "##problem filter", "Filter", ui.editor.problemFilter, 100);
  const std::array<std::pair<std::string_view, std::string>, 4> switches{
      {{"show-errors", iconOf(check::Severity::Error)},
       {"show-warnings", iconOf(check::Severity::Warning)},
       {"show-infos", fmt::format("{} {}", icon::kInfo, counts.infos)},
       {"show-new", "New"}}};
  for (const auto& [line, text] : switches) {
    ImGui::SameLine(0, 2);
    commandButton(ui, line, text.c_str());
  }
  for (const std::string_view line : {"problem previous", "problem next"}) {
    ImGui::SameLine(0, 2);
    commandButton(ui, line);
  }
}

void ProblemsPanel::draw(Ui& ui) {
  constexpr float kListShare = 0.5F;
  Editor& editor = ui.editor;
  const check::FindingPtr focused = editor.focusedFinding;
  const bool isNewFocus = std::exchange(revealed_, focused.get()) != focused.get() && focused;
  const auto isFocused = [&](const Row& row) { return isSameFinding(*row.finding, *focused); };
  if (isNewFocus && std::none_of(rows_.begin(), rows_.end(), isFocused))
    stale_ = unfolded_.insert(foldKeyOf(*focused)).second;
  refresh(editor);
  tryFixesAhead(editor, report_);
  std::optional<std::size_t> scrollTo;
  if (isNewFocus) scrollTo = std::find_if(rows_.begin(), rows_.end(), isFocused) - rows_.begin();

  ImGui::BeginChild("findings",
                    {editor.focusedFinding ? ImGui::GetContentRegionAvail().x * kListShare : 0, 0});
  if (rows_.empty() && report_) {
    const std::size_t infos = report_->counts.infos;
    const std::string folded =
        infos > 0 && !withInfos_
            ? fmt::format("{} folded away: the {} button shows {}.", counted(infos, "info"),
                          icon::kInfo, infos == 1 ? "it" : "them")
            : "";
    const bool isFiltered =
        !filter_.empty() || triage_.onlyNew || !triage_.showsErrors || !triage_.showsWarnings;
    const bool isComparing = triage_.onlyNew && !compared_;
    !isFiltered
        ? emptyNote(fmt::format("{} No errors or warnings.", icon::kDone), folded)
        : emptyNote(isComparing ? "Comparing with HEAD…" : "No finding matches the filters.");
  }
  clippedRows(
      rows_.size(), [&](std::size_t index) { drawRow(ui, rows_[index]); }, scrollTo);
  ImGui::EndChild();
  if (editor.focusedFinding) {
    ImGui::SameLine(0, 12);
    ImGui::BeginChild("explanation");
    drawExplanation(ui, editor.focusedFinding);
    ImGui::EndChild();
  }
}

}  // namespace oz::editor
