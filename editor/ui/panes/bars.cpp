#include "ui/panes/bars.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actions/icons.hpp"
#include "actions/keys.hpp"
#include "base/text.hpp"
#include "format/numbers.hpp"
#include "state/followers.hpp"
#include "state/play_test.hpp"
#include "tools/aim.hpp"
#include "ui/panes/campaign_panel.hpp"
#include "ui/panes/cost_panel.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

std::string_view menuOf(const Command& command) {
  return command.entry->menu.substr(command.entry->menu.starts_with('-') ? 1 : 0);
}

void drawRecentMenu(Ui& ui) {
  if (!ImGui::BeginMenu("Open recent", !ui.editor.settings.recent.empty())) return;
  for (const std::string& file : ui.editor.settings.recent) {
    ImGui::PushID(file.c_str());
    if (ImGui::MenuItem(asLabel(file).c_str())) ui.request({"open", file});
    ImGui::PopID();
  }
  ImGui::EndMenu();
}

// A submenu stands where its first item does in the table.
void drawMenuItems(Ui& ui, std::string_view path) {
  std::vector<std::string_view> submenus;
  for (const Command& command : commands()) {
    const std::string_view menu = menuOf(command);
    const bool isOwn = menu == path;
    const bool opensSubmenu = menu.starts_with(std::string{path} + "/") &&
                              std::find(submenus.begin(), submenus.end(), menu) == submenus.end();
    if (!isOwn && !opensSubmenu) continue;
    const bool isFirst = ImGui::GetCursorPosY() <= ImGui::GetStyle().WindowPadding.y;
    if (command.entry->menu.starts_with('-') && !isFirst) ImGui::Separator();
    if (isOwn) {
      commandItem(ui, command.line);
      if (command.line == "open") drawRecentMenu(ui);
      continue;
    }
    submenus.push_back(menu);
    if (ImGui::BeginMenu(std::string{menu.substr(path.size() + 1)}.c_str())) {
      drawMenuItems(ui, menu);
      ImGui::EndMenu();
    }
  }
}

void toolbarGap() {
  constexpr float kGap = 7;
  ImGui::SameLine(0, kGap);
  const Vec2 top = fromIm(ImGui::GetCursorScreenPos()) + Vec2{0, 4};
  ImGui::GetWindowDrawList()->AddLine(toIm(top), toIm(top + Vec2{0, ImGui::GetFrameHeight() - 8}),
                                      theme::kHover);
  ImGui::SameLine(0, 2 * kGap + 1);
}

void commandButtons(Ui& ui, std::initializer_list<std::string_view> lines) {
  for (const std::string_view& line : lines) {
    if (&line != lines.begin()) ImGui::SameLine(0, 2);
    commandButton(ui, line);
  }
  toolbarGap();
}

void drawGridChoice(Ui& ui) {
  const Settings& settings = ui.editor.settings;
  if (flatButton(fmt::format("{} {}###grid", icon::kGrid, formatNumber(settings.grid)).c_str(),
                 false, 64))
    ImGui::OpenPopup("grids");
  ui.mark("grid");
  tooltip("Grid",
          fmt::format("{}  {}", keyText(settings, *findCommand("grid finer")),
                      keyText(settings, *findCommand("grid coarser"))),
          "The step that faces snap to");
  if (ImGui::BeginPopup("grids")) {
    for (const double step : kGridSteps) {
      if (ImGui::MenuItem(formatNumber(step).c_str(), step == 0.9 ? "one step" : nullptr,
                          step == settings.grid))
        ui.request({"grid", formatNumber(step)});
      ui.mark("grid " + formatNumber(step));
    }
    ImGui::EndPopup();
  }
  ImGui::SameLine(0, 2);
}

void drawPlayButtons(Ui& ui) {
  constexpr float kWidth = 88;
  const Editor& editor = ui.editor;
  const auto button = [&](std::string_view line, const std::string& text, ImU32 colour) {
    const Command& command = *findCommand(line);
    if (strongButton(text.c_str(), colour, kWidth)) ui.request(command.words);
    ui.mark(line);
    tooltip(command.entry->label, keyText(editor.settings, command), command.action->help);
  };
  const float width = editor.play ? 2 * kWidth + 4 : kWidth;
  ImGui::SameLine(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowContentRegionMax().x - width));
  if (editor.play) {
    button("stop", fmt::format("{} Stop", icon::kStop), theme::kHover);
    ImGui::SameLine(0, 4);
  }
  if (isPlaying(editor)) {
    button("pause", fmt::format("{} Pause", icon::kPause), theme::kHover);
  } else {
    button("play", fmt::format("{} {}", icon::kPlay, editor.play ? "Resume" : "Play"), theme::kGo);
  }
}

// From the right, and returns where it begins.
float drawFromRight(Vec2 end, const std::string& text, ImU32 colour) {
  constexpr float kGap = 16;
  const float left = end.x - textWidth(text);
  drawText({left, end.y}, text, colour);
  return left - kGap;
}

float drawCheckState(const Editor& editor, Vec2 end) {
  const check::Worker::Status status = editor.followers->checks->status();
  const bool current = status.report && status.globalDone &&
                       editor.followers->checkedRevision == editor.workspace.revision();
  const char* pending = status.localDone && status.report ? "Checking routes" : "Checking";
  // A fixed width, so that the rest of the bar holds still.
  constexpr float kStateWidth = 142;
  drawFromRight(end,
                current ? fmt::format("{} Checks current", icon::kDone)
                        : fmt::format("{} {}", icon::kBusy, pending),
                current ? theme::kGood : theme::kDim);
  end.x -= kStateWidth;
  const check::Counts counts = status.report ? status.report->counts : check::Counts{};
  end.x = drawFromRight(end, fmt::format("{} {}", icon::kWarning, counts.warnings),
                        counts.warnings > 0 ? theme::kWarning : theme::kDim);
  return drawFromRight(end, fmt::format("{} {}", icon::kError, counts.errors),
                       counts.errors > 0 ? theme::kError : theme::kDim);
}

void drawLongWork(Ui& ui, const LongWork& work, Vec2 start) {
  constexpr float kBarWidth = 220;
  const std::string text = work.progress > 0
                               ? fmt::format("{}… {:.0f}%", work.label, 100 * work.progress)
                               : work.label + "…";
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {7, 1});
  const Vec2 end = start + Vec2{std::max(kBarWidth, textWidth(text) + 14), ImGui::GetFrameHeight()};
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(toIm(start), toIm(end), theme::kHover, 3);
  draw.AddRectFilled(toIm(start), {std::lerp(start.x, end.x, work.progress), end.y}, theme::kChosen,
                     3);
  drawText(start + Vec2{7, 1}, text, theme::kText);
  ImGui::SetCursorScreenPos({end.x + 4, start.y});
  if (ImGui::Button("Cancel")) ui.later(work.cancel);
  ImGui::PopStyleVar();
  ui.mark("cancel work");
  tooltip("Stop, and leave all as it was");
}

}  // namespace

void drawMenus(Ui& ui) {
  if (!ImGui::BeginMenuBar()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 8});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {14, 7});
  for (const char* menu :
       {"File", "Edit", "Select", "Arrange", "Group", "Tools", "View", "Play", "Help"}) {
    if (ImGui::BeginMenu(menu)) {
      drawMenuItems(ui, menu);
      ImGui::EndMenu();
    } else {
      ui.mark(fmt::format("menu {}", menu));
    }
  }
  ImGui::PopStyleVar(2);
  if (ui.editor.hasWorld) {
    const Workspace& workspace = ui.editor.workspace;
    const Vec2 at =
        fromIm(ImGui::GetCursorScreenPos()) + Vec2{24, ImGui::GetStyle().FramePadding.y};
    const float left = std::max(at.x, (ImGui::GetWindowWidth() - textWidth(workspace.title())) / 2);
    const float end =
        drawText({left, at.y}, workspace.title(), theme::kDim, ImGui::GetWindowWidth());
    if (workspace.isDirty()) drawText({end + 8, at.y}, "• unsaved", theme::kWarning);
  }
  ImGui::EndMenuBar();
}

void drawToolbar(Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {7, 5});
  commandButtons(ui, {"save", "undo", "redo"});
  commandButtons(ui, {"tool move", "tool rotate", "tool resize", "tool scale"});
  commandButtons(ui, {"tool box", "tool cylinder", "tool cut", "tool split", "tool paint",
                      "tool ruler", "terrain-tools", "tool scenery"});
  drawGridChoice(ui);
  commandButtons(ui, {"snap"});
  for (const char* mode : {"Work", "Game", "Moire", "Collision", "Reach"}) {
    commandButton(ui, "view " + lowerCase(mode), mode);
    ImGui::SameLine(0, 2);
  }
  toolbarGap();
  // On a narrow screen these are in the View menu alone, and Play keeps its place.
  constexpr float kRoomForSwitches = 390;
  if (ImGui::GetContentRegionAvail().x > kRoomForSwitches)
    commandButtons(ui, {"show-rises", "show-headroom", "show-entities", "show-spawn", "eye-height",
                        "four-views"});
  drawPlayButtons(ui);
  ImGui::PopStyleVar();
}

void drawStatus(Ui& ui) {
  const Editor& editor = ui.editor;
  const Vec2 start = fromIm(ImGui::GetCursorScreenPos());
  float right = drawCheckState(editor, {start.x + ImGui::GetContentRegionAvail().x, start.y});
  right = drawVerdict(ui, {right, start.y});
  right = drawCostStatus(ui, {right, start.y});
  if (editor.tools.pointer && !isPlaying(editor)) {
    const DVec3 point = spotUnder(editor, *editor.tools.pointer).point;
    right = drawFromRight({right, start.y},
                          fmt::format("x {}   y {}   z {}", formatRounded(point.x, 1),
                                      formatRounded(point.y, 1), formatRounded(point.z, 2)),
                          theme::kDim);
  }
  if (const std::optional<LongWork> work = longWork(ui.editor))
    return drawLongWork(ui, *work, start);
  if (editor.selected().empty()) {
    drawText(start, counted(editor.world().ids().size(), "statement"), theme::kDim, right);
    return;
  }
  const ItemId last = editor.selected().back();
  const std::string place = fmt::format("Line {}", editor.world().lineNumber(last));
  const float left = drawText(start,
                              editor.selected().size() == 1
                                  ? place
                                  : fmt::format("{} selected. {}", editor.selected().size(), place),
                              theme::kDim);
  ImGui::PushFont(ui.fonts.mono);
  drawText({left + 10, start.y + 1},
           printable(trim(editor.world().find(last)->text()).substr(0, 400)), theme::kText, right);
  ImGui::PopFont();
}

}  // namespace oz::editor
