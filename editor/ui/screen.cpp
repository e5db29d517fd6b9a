#include "ui/screen.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "state/followers.hpp"
#include "state/text/scripts.hpp"
#include "state/view/layout.hpp"
#include "ui/inspector/inspector.hpp"
#include "ui/panes/bars.hpp"
#include "ui/panes/campaign_panel.hpp"
#include "ui/panes/cost_panel.hpp"
#include "ui/panes/create_panel.hpp"
#include "ui/panes/lists.hpp"
#include "ui/play/play_panel.hpp"
#include "ui/review/changes_panel.hpp"
#include "ui/text/text_controls.hpp"

namespace oz::editor {
namespace {

constexpr float kSplitterWidth = 4;
constexpr ImGuiWindowFlags kFixedPane =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void drawPane(const char* name, const ScreenRect& rect, ImU32 colour,
              const std::function<void()>& contents) {
  ImGui::SetCursorScreenPos(toIm(rect.min));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colour);
  ImGui::BeginChild(name, toIm(glm::max(rect.max - rect.min, 1.0F)), false, kFixedPane);
  ImGui::PopStyleColor();
  contents();
  ImGui::EndChild();
}

// The part of a pane under its tabs. Each tab keeps its own scroll.
void drawPaneBody(Tab tab, Vec2 padding, const std::function<void()>& contents) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, toIm(padding));
  const ImGuiID id = static_cast<ImGuiID>(tab) + 1;
#if IMGUI_VERSION_NUM < 19000
  ImGui::BeginChild(id, {0, 0}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
#else
  ImGui::BeginChild(id, {0, 0}, ImGuiChildFlags_AlwaysUseWindowPadding);
#endif
  ImGui::PopStyleVar();
  contents();
  ImGui::EndChild();
}

// `sign` says whether the size grows with the pointer's coordinate.
void drawSplitter(Ui& ui, const char* name, const ScreenRect& rect, int axis, float sign,
                  float present, double& size) {
  ImGui::SetCursorScreenPos(toIm(rect.min));
  ImGui::InvisibleButton(name, toIm(glm::max(rect.max - rect.min, 1.0F)));
  ui.mark(name);
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  ImGui::SetMouseCursor(axis == 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  ImGui::GetWindowDrawList()->AddRectFilled(toIm(rect.min), toIm(rect.max), theme::kChosen);
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid())
    size = std::round(present + sign * (fromIm(ImGui::GetIO().MousePos) - rect.centre())[axis]);
}

float paneSize(double wanted, float least, float most) {
  return std::floor(std::max(std::min(static_cast<float>(wanted), most), least));
}

}  // namespace

void Screen::drawLeft(Ui& ui) {
  tabStrip(ui, std::array{TabSpec{Tab::Outliner, "Outliner"}, TabSpec{Tab::Create, "Create"}},
           left_);
  drawPaneBody(left_, {6, 6},
               [&] { left_ == Tab::Outliner ? outliner_.draw(ui) : drawCreatePanel(ui); });
}

void Screen::drawRight(Ui& ui) {
  std::vector tabs{TabSpec{Tab::Inspector, "Inspector"}, TabSpec{Tab::LevelSettings, "Level"},
                   TabSpec{Tab::History, "History"}};
  if (ui.editor.play) tabs.push_back({Tab::Play, "Play"});
  if (!ui.editor.play && right_ == Tab::Play) right_ = Tab::Inspector;
  tabStrip(ui, tabs, right_);
  drawPaneBody(right_, {10, 8}, [&] {
    if (right_ == Tab::Play) return drawPlayPanel(ui);
    if (right_ == Tab::History) return drawHistory(ui);
    prefabNotices_.draw(ui);
    right_ == Tab::Inspector ? drawInspector(ui) : drawLevelSettings(ui);
  });
}

// A selected zone or trigger brings its script to the front, unless it was chosen down here.
void Screen::followScripts(Editor& editor) {
  const bool isNew = followSelectedScript(editor);
  if (bottom_ != Tab::Script || editor.texts->focused || editor.wantedTab) beforeScript_.reset();
  if (beforeScript_ && !selectedScript(editor))
    bottom_ = *std::exchange(beforeScript_, std::nullopt);
  const bool isOfAFinding = editor.focusedFinding && editor.workspace.selection().contains(
                                                         editor.focusedFinding->place.item);
  if (isNew && selectedScriptOwner(editor) && !isOfAFinding && bottom_ != Tab::Source &&
      bottom_ != Tab::Script)
    beforeScript_ = std::exchange(bottom_, Tab::Script);
}

void Screen::drawBottom(Ui& ui) {
  followScripts(ui.editor);
  followSelection(ui.editor);
  const check::ReportPtr report = latestReport(ui.editor);
  const std::size_t problems = report ? report->counts.errors + report->counts.warnings : 0;
  const std::array tabs{
      TabSpec{Tab::Problems, problems > 0 ? fmt::format("Problems  {}", problems) : "Problems"},
      TabSpec{Tab::Source, "Source"},
      TabSpec{Tab::Script, "Script"},
      TabSpec{Tab::Textures, "Textures"},
      TabSpec{Tab::Library, "Library"},
      TabSpec{Tab::Cost, "Cost"},
      TabSpec{Tab::Campaign, "Campaign"},
      TabSpec{Tab::Changes, changesTabTitle(ui.editor)},
      TabSpec{Tab::Log, "Log"}};
  tabStrip(ui, tabs, bottom_);
  const float tabsWidth = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x;
  const ImVec2 body = ImGui::GetCursorPos();
  const float controlsWidth = bottom_ == Tab::Problems ? 330 : (bottom_ == Tab::Source ? 136 : 208);
  // On a narrow screen the controls take a row of their own.
  const bool besideTabs = ImGui::GetWindowWidth() > tabsWidth + controlsWidth;
  const bool hasControls = bottom_ == Tab::Problems || bottom_ == Tab::Source ||
                           bottom_ == Tab::Script || bottom_ == Tab::Textures ||
                           bottom_ == Tab::Library;
  if (hasControls) {
    ImGui::SetCursorPos(besideTabs ? ImVec2{ImGui::GetWindowWidth() - controlsWidth, 3}
                                   : ImVec2{6, body.y + 4});
    if (bottom_ == Tab::Problems) problems_.drawControls(ui);
    if (bottom_ == Tab::Source) drawTextButtons(ui, ui.editor.texts->source);
    if (bottom_ == Tab::Script) scripts_.drawControls(ui);
    if (bottom_ == Tab::Textures) textures_.drawControls(ui);
    if (bottom_ == Tab::Library) library_.drawControls(ui);
    if (besideTabs) ImGui::SetCursorPos(body);
  }
  drawPaneBody(bottom_, {6, 5}, [&] {
    if (bottom_ == Tab::Problems) problems_.draw(ui);
    if (bottom_ == Tab::Source) source_.draw(ui, ui.editor.texts->source);
    if (bottom_ == Tab::Script) scripts_.draw(ui);
    if (bottom_ == Tab::Textures) textures_.draw(ui);
    if (bottom_ == Tab::Cost) drawCostPanel(ui);
    if (bottom_ == Tab::Campaign) drawCampaignPanel(ui);
    if (bottom_ == Tab::Library) library_.draw(ui);
    if (bottom_ == Tab::Changes) drawChangesPanel(ui);
    if (bottom_ == Tab::Log) drawLog(ui);
  });
}

void Screen::drawPanes(Ui& ui, const Steering& steering) {
  constexpr float kToolbarHeight = 34;
  constexpr float kStatusHeight = 26;
  Settings& settings = ui.editor.settings;
  const Vec2 display = fromIm(ImGui::GetIO().DisplaySize);
  const float menuBottom = ImGui::GetCursorScreenPos().y;
  const float top = menuBottom + kToolbarHeight;
  const float bottom = display.y - kStatusHeight;
  const ScreenRect status{{10, bottom + 5}, {display.x - 10, display.y}};
  const bool onlyGame = showsOnlyTheGame(ui.editor);
  if (onlyGame || ui.editor.views.filling) {
    drawPane(
        "views",
        onlyGame ? ScreenRect{{0, 0}, display} : ScreenRect{{0, menuBottom}, {display.x, bottom}},
        theme::kBackdrop, [&] { viewport_.draw(ui, steering); });
    if (!onlyGame) drawPane("status", status, 0, [&] { drawStatus(ui); });
    return;
  }
  const float leftWidth = paneSize(settings.leftWidth, 140, display.x * 0.3F);
  const float rightWidth = paneSize(settings.rightWidth, 250, display.x * 0.35F);
  const float bottomHeight = paneSize(settings.bottomHeight, 30, (bottom - top) * 0.75F);
  const ScreenRect views{
      {leftWidth + kSplitterWidth, top},
      {display.x - rightWidth - kSplitterWidth, bottom - bottomHeight - kSplitterWidth}};

  // The views come first: a drag changes the world at once, and the other panes show the result.
  drawPane("views", views, theme::kBackdrop, [&] { viewport_.draw(ui, steering); });
  drawPane("toolbar", {{6, menuBottom + 3}, {display.x - 6, top}}, 0, [&] { drawToolbar(ui); });
  drawPane("left", {{0, top}, {leftWidth, bottom}}, theme::kPanel, [&] { drawLeft(ui); });
  drawPane("right", {{display.x - rightWidth, top}, {display.x, bottom}}, theme::kPanel,
           [&] { drawRight(ui); });
  drawPane("bottom", {{views.min.x, bottom - bottomHeight}, {views.max.x, bottom}}, theme::kPanel,
           [&] { drawBottom(ui); });
  drawPane("status", status, 0, [&] { drawStatus(ui); });
  drawSplitter(ui, "left splitter", {{leftWidth, top}, {views.min.x, bottom}}, 0, 1, leftWidth,
               settings.leftWidth);
  drawSplitter(ui, "right splitter", {{views.max.x, top}, {display.x - rightWidth, bottom}}, 0, -1,
               rightWidth, settings.rightWidth);
  drawSplitter(ui, "bottom splitter",
               {{views.min.x, views.max.y}, {views.max.x, bottom - bottomHeight}}, 1, -1,
               bottomHeight, settings.bottomHeight);
}

void Screen::draw(Ui& ui, const Steering& steering) {
  constexpr ImGuiWindowFlags kRoot = kFixedPane | ImGuiWindowFlags_NoDecoration |
                                     ImGuiWindowFlags_NoMove |
                                     ImGuiWindowFlags_NoBringToFrontOnFocus;
  ui.marks.clear();
  ImGui::GetIO().UserData = &ui;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {12, 0});
  ImGui::Begin("root", nullptr,
               showsOnlyTheGame(ui.editor) ? kRoot : kRoot | ImGuiWindowFlags_MenuBar);
  ImGui::PopStyleVar(3);
  drawMenus(ui);
  ui.editor.hasWorld ? drawPanes(ui, steering) : startPage_.draw(ui);
  dialogs_.draw(ui);
  ImGui::End();
}

bool Screen::isLoading(const Editor& editor) const {
  return viewport_.isLoading() || (bottom_ == Tab::Textures && textures_.isLoading()) ||
         (bottom_ == Tab::Library && library_.isLoading()) ||
         (bottom_ == Tab::Campaign && editor.followers->campaign.job.isBusy());
}

}  // namespace oz::editor
