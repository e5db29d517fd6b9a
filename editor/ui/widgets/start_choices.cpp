#include "ui/widgets/start_choices.hpp"

#include "actions/building/starts.hpp"
#include "render/renderer.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {

void drawStartChoices(Ui& ui) {
  constexpr Vec2 kPicture{128, 128};
  constexpr Vec2 kCard{160, 172};
  constexpr float kGap = 10;
  static const auto files = std::make_shared<const Assets>(diskFiles(), WorldPlace{});
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (const StartChoice& choice : kStartChoices) {
    if (&choice != kStartChoices.data()) ImGui::SameLine(0, kGap);
    const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
    const std::string name{choice.name};
    if (ImGui::InvisibleButton(name.c_str(), toIm(kCard))) {
      ui.later([&editor = ui.editor] { editor.dialog = dialog::None{}; });
      ui.request({"new", name});
    }
    ui.mark("start " + name);
    tooltip(choice.description);
    draw.AddRectFilled(toIm(corner), toIm(corner + kCard),
                       ImGui::IsItemHovered() ? theme::kChosen : theme::kField, 6);
    const Vec2 picture = corner + Vec2{(kCard.x - kPicture.x) / 2, kGap};
    const unsigned texture =
        ui.renderer && ui.paints ? ui.renderer->thumbnail(files, pictureOf(choice)).texture : 0;
    if (texture != 0)
      draw.AddImageRounded(textureId(texture), toIm(picture), toIm(picture + kPicture), {0, 0},
                           {1, 1}, IM_COL32_WHITE, 4);
    drawText({corner.x + (kCard.x - textWidth(choice.title)) / 2, picture.y + kPicture.y + 7},
             choice.title, theme::kText);
  }
}

}  // namespace oz::editor
