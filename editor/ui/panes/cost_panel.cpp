#include "ui/panes/cost_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "format/numbers.hpp"
#include "state/followers.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

using check::kBudget;

constexpr float kFigureWidth = 62;
constexpr std::array<std::string_view, 4> kFigureTitles{"Calls", "In view", "Lights", "Particles"};

template <typename Number>
ImU32 budgetColour(Number used, Number most, ImU32 within) {
  return used > most ? theme::kWarning : within;
}

// Returns where the columns begin.
float drawFigures(Vec2 end, std::span<const std::string> figures, ImU32 colour) {
  const float left = end.x - kFigureWidth * static_cast<float>(figures.size());
  float right = left;
  for (const std::string& figure : figures) {
    right += kFigureWidth;
    drawText({right - textWidth(figure), end.y}, figure, colour);
  }
  return left;
}

void drawGauge(std::string_view name, double used, double most, std::string_view help) {
  constexpr float kGaugeHeight = 3;
  const Vec2 start = fromIm(ImGui::GetCursorScreenPos());
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({width, kRowHeight + 1});
  tooltip(name, {}, help);
  const std::string figure = fmt::format("{} of {}", formatRounded(used, 0), formatNumber(most));
  const float figureLeft = start.x + width - textWidth(figure);
  drawText(start, name, theme::kDim, figureLeft);
  drawText({figureLeft, start.y}, figure, budgetColour(used, most, theme::kText));
  const Vec2 bar = start + Vec2{0, ImGui::GetFontSize() + 1};
  const auto share = static_cast<float>(std::min(used / most, 1.0));
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(toIm(bar), toIm(bar + Vec2{width, kGaugeHeight}), theme::kField);
  draw.AddRectFilled(toIm(bar), toIm(bar + Vec2{width * share, kGaugeHeight}),
                     budgetColour(used, most, theme::kGo));
}

void drawCostTotals(Ui& ui, const CostReading& reading) {
  const check::Cost& total = reading.world->total;
  const auto mostCalls = static_cast<double>(kBudget.calls);
  drawGauge("Calls, whole map", static_cast<double>(total.calls), mostCalls,
            "As if all were in view. A plain brush is one call, any other is one a face, and a "
            "mesh is one a part.");
  drawGauge("Calls, this view", static_cast<double>(reading.view.calls), mostCalls,
            "What the game would draw from the 3D camera, in a window of 16 by 9.");
  if (reading.worst) {
    drawGauge("Calls, dearest view", static_cast<double>(reading.worst->calls), mostCalls,
              "Of those that a player can have. Click to look from there.");
    ui.mark("look-from-worst");
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsItemClicked()) ui.request({"look-from-worst"});
  }
  drawGauge("Validator's estimate", static_cast<double>(reading.validatorCalls), mostCalls,
            "The game's validator counts six calls for every brush that is not plain, and none for "
            "a mesh.");
  drawGauge("Lights", static_cast<double>(total.lights), static_cast<double>(kBudget.lights),
            "In the whole map.");
  drawGauge("Particles", total.particles, kBudget.particles,
            "Alive at once: rate times life, over all emitters.");
}

// On one line, so that the list keeps its room. The tooltip has all of it.
void drawCostNotes(const CostReading& reading) {
  std::vector<std::string> notes = reading.exceeded;
  if (const std::size_t unread = reading.world->unreadModels; unread > 0) {
    notes.push_back(counted(unread, "mesh has", "meshes have") +
                    " no model at hand. Each is counted as one call");
  }
  if (notes.empty()) return;
  const Vec2 start = fromIm(ImGui::GetCursorScreenPos());
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({width, kRowHeight});
  tooltip(join(notes, ".\n") + ".");
  drawText(start + Vec2{6, 0}, join(notes, ". ") + ".",
           reading.exceeded.empty() ? theme::kDim : theme::kWarning, start.x + width);
}

void drawGroupCost(Ui& ui, const CostReading& reading, std::size_t place) {
  const check::GroupCost& group = reading.world->groups[place];
  const IdSet& selection = ui.editor.workspace.selection();
  const ListRow row = listRow(selection.ids().size() == group.items.size() &&
                              selection.contains(group.items.front()));
  ui.mark("cost " + group.name);
  tooltip("Click to select its lines, and double-click to frame them");
  if (row.clicked)
    ui.later([&editor = ui.editor, items = group.items] { editor.workspace.select(items); });
  if (row.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) ui.request({"frame"});

  const auto unlessNone = [](double figure) { return figure > 0 ? formatRounded(figure, 0) : ""; };
  const std::array figures{unlessNone(static_cast<double>(group.cost.calls)),
                           unlessNone(static_cast<double>(reading.view.byGroup[place])),
                           unlessNone(static_cast<double>(group.cost.lights)),
                           unlessNone(group.cost.particles)};
  const float right = drawFigures({row.right, row.start.y}, figures, theme::kText);
  const float share =
      static_cast<float>(group.cost.calls) /
      static_cast<float>(std::max(reading.world->groups[0].cost.calls, std::size_t{1}));
  const Vec2 corner = row.start - Vec2{4, 1};
  ImGui::GetWindowDrawList()->AddRectFilled(
      toIm(corner), toIm(corner + Vec2{(right - corner.x) * share, ImGui::GetFontSize() + 2}),
      withOpacity(theme::kAccent, 0.14F), 2);
  const float end = drawText(row.start, printable(group.name), theme::kText, right);
  const int line = ui.editor.world().lineNumber(group.heading);
  if (line > 0)
    drawText({end + 8, row.start.y}, fmt::format("{}, line {}", group.kind, line), theme::kDim,
             right);
}

void drawGroupCosts(Ui& ui, const CostReading& reading) {
  const Vec2 top = fromIm(ImGui::GetCursorScreenPos());
  ImGui::Dummy({1, kRowHeight - 2});
  ImGui::BeginChild("groups", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x - 4;
  clippedRows(reading.world->groups.size(),
              [&](std::size_t place) { drawGroupCost(ui, reading, place); });
  ImGui::EndChild();
  const std::vector<std::string> titles{kFigureTitles.begin(), kFigureTitles.end()};
  drawText(top + Vec2{6, 0}, "Group", theme::kDim,
           drawFigures({right, top.y}, titles, theme::kDim));
}

}  // namespace

void drawCostPanel(Ui& ui) {
  constexpr float kTotalsWidth = 236;
  constexpr float kLeastListWidth = 380;
  const std::optional<CostReading>& reading = ui.editor.followers->cost.reading();
  if (!reading) return emptyNote("Counting…");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {16, 0});
  // In a narrow pane the status bar has to do for the totals.
  if (ImGui::GetContentRegionAvail().x > kTotalsWidth + kLeastListWidth) {
    ImGui::Indent(6);
    ImGui::BeginChild("totals", {kTotalsWidth, 0});
    drawCostTotals(ui, *reading);
    ImGui::EndChild();
    ImGui::Unindent(6);
    ImGui::SameLine();
  }
  ImGui::BeginGroup();
  drawCostNotes(*reading);
  drawGroupCosts(ui, *reading);
  ImGui::EndGroup();
  ImGui::PopStyleVar();
}

float drawCostStatus(Ui& ui, Vec2 end) {
  constexpr float kPartGap = 12;
  constexpr float kRoomForAll = 1100;
  const std::optional<CostReading>& reading = ui.editor.followers->cost.reading();
  if (!reading) return end.x;
  const check::Cost& total = reading->world->total;
  const bool isWide = ImGui::GetWindowWidth() > kRoomForAll;
  std::vector<std::pair<std::string, ImU32>> parts{
      {fmt::format("{} of {} calls", total.calls, kBudget.calls),
       budgetColour(total.calls, kBudget.calls, theme::kText)},
      {fmt::format("{} in view", reading->view.calls),
       budgetColour(reading->view.calls, kBudget.calls, theme::kDim)}};
  if (isWide || total.lights > kBudget.lights) {
    parts.emplace_back(counted(total.lights, "light"),
                       budgetColour(total.lights, kBudget.lights, theme::kDim));
  }
  if (isWide || total.particles > kBudget.particles) {
    parts.emplace_back(formatRounded(total.particles, 0) + " particles",
                       budgetColour(total.particles, kBudget.particles, theme::kDim));
  }
  const bool showsExcess =
      std::ranges::any_of(parts, [](const auto& part) { return part.second == theme::kWarning; });
  if (!showsExcess && !reading->exceeded.empty())
    parts.emplace_back("over the validator's budget", theme::kWarning);
  float width = kPartGap;
  for (const auto& [text, colour] : parts) width += textWidth(text) + kPartGap;
  // In steps, so that the rest of the bar holds still while the figures change.
  constexpr float kWidthStep = 24;
  const float spare = kWidthStep - std::fmod(width, kWidthStep);
  width += spare;

  Vec2 at{end.x - width, end.y};
  ImGui::SetCursorScreenPos(toIm(at));
  if (ImGui::InvisibleButton("cost", {width, ImGui::GetFontSize() + 2}))
    ui.request({"panel", "cost"});
  ui.mark("status cost");
  tooltip("What the map costs the game", {}, "Click for the cost of each group");
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            ImGui::IsItemHovered() ? theme::kHover : theme::kPanel,
                                            3);
  at.x += spare / 2;
  for (const auto& [text, colour] : parts) at.x = drawText({at.x + kPartGap, at.y}, text, colour);
  return end.x - width - kPartGap;
}

}  // namespace oz::editor
