#include "ui/panes/start_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "actions/icons.hpp"
#include "base/text.hpp"
#include "state/documents.hpp"
#include "ui/widgets/start_choices.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

constexpr float kColumnWidth = 400;
constexpr float kColumnGap = 40;

std::string firstComment(const Path& file) {
  const Result<std::string> text = readFile(file);
  if (!text || !text->starts_with('#')) return "";
  return printable(trim(text->substr(1, text->find('\n'))));
}

void drawWorldCard(Ui& ui, const Path& file, const char* sign, const std::string& description) {
  constexpr Vec2 kSize{kColumnWidth, 50};
  const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
  const std::string name = titleOfWorld(file);
  ImGui::PushID(pathText(file).c_str());
  if (ImGui::InvisibleButton(sign, toIm(kSize))) ui.request({"open", pathText(file)});
  ImGui::PopID();
  ui.mark("world " + name);
  tooltip(description);
  ImGui::GetWindowDrawList()->AddRectFilled(toIm(corner), toIm(corner + kSize),
                                            ImGui::IsItemHovered() ? theme::kField : theme::kPanel,
                                            6);
  drawText(corner + Vec2{14, 16}, sign, theme::kAccent);
  drawText(corner + Vec2{44, 7}, name, theme::kText, corner.x + kSize.x - 10);
  drawText(corner + Vec2{44, 26}, description, theme::kDim, corner.x + kSize.x - 10);
}

}  // namespace

void StartPage::draw(Ui& ui) {
  constexpr std::size_t kMostCards = 5;
  constexpr float kPageHeight = 680;
  if (!shipped_) {
    shipped_.emplace();
    for (const Path& file : shippedWorlds()) shipped_->push_back({file, firstComment(file)});
  }
  const Vec2 room = fromIm(ImGui::GetContentRegionAvail());
  ImGui::SetCursorPos(toIm(glm::floor(
      glm::max((room - Vec2{2 * kColumnWidth + kColumnGap, kPageHeight}) / 2.0F, Vec2{16, 40}))));
  ImGui::BeginGroup();
  labelIn(ui.fonts.title, "OzEdit");
  label("Build, check and play Ozone worlds for Angels-95.", theme::kDim);
  ImGui::Dummy({1, 8});
  labelIn(ui.fonts.bold, "New world");
  drawStartChoices(ui);
  ImGui::Dummy({1, 10});

  ImGui::BeginGroup();
  labelIn(ui.fonts.bold, "Shipped maps");
  for (const ShippedWorld& world : *shipped_)
    drawWorldCard(ui, world.file, icon::kMap, world.description);
  ImGui::EndGroup();
  ImGui::SameLine(kColumnWidth + kColumnGap);
  ImGui::BeginGroup();
  labelIn(ui.fonts.bold, "Recent");
  const std::vector<std::string>& recent = ui.editor.settings.recent;
  if (recent.empty()) label("None yet. You can also drop a world on this window.", theme::kDim);
  for (const std::string& file : std::span{recent}.first(std::min(recent.size(), kMostCards)))
    drawWorldCard(ui, pathFromText(file), icon::kFile, printable(file));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {14, 8});
  commandButton(ui, "open", fmt::format("{} Open…", icon::kOpen).c_str(), false);
  ImGui::SameLine();
  commandButton(ui, "help", "Quick help");
  ImGui::PopStyleVar();
  ImGui::EndGroup();
  ImGui::EndGroup();
}

}  // namespace oz::editor
