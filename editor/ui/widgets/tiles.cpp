#include "ui/widgets/tiles.hpp"

#include "base/text.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

constexpr float kThumbnailSide = 76;
constexpr Vec2 kTileSize{kThumbnailSide + 16, kThumbnailSide + 30};

}  // namespace

Tile pictureTile(Ui& ui, const AssetsPtr& assets, const Path& file, std::string_view title,
                 bool chosen) {
  const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
  const render::Thumbnail thumbnail =
      ui.renderer && ui.paints ? ui.renderer->thumbnail(assets, file) : render::Thumbnail{};
  const bool clicked = ImGui::InvisibleButton("tile", toIm(kTileSize));
  const std::string name = printable(title);

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  if (chosen || ImGui::IsItemHovered())
    draw.AddRectFilled(toIm(corner), toIm(corner + kTileSize),
                       chosen ? theme::kChosen : theme::kField, 4);
  const Vec2 picture = corner + Vec2{8, 6};
  draw.AddRectFilled(toIm(picture), toIm(picture + kThumbnailSide),
                     thumbnail.error.empty() ? theme::kBackdrop : hexColour(0x4A2226), 3);
  if (thumbnail.texture != 0)
    draw.AddImageRounded(textureId(thumbnail.texture), toIm(picture),
                         toIm(picture + kThumbnailSide), {0, 0}, {1, 1}, IM_COL32_WHITE, 3);
  const float left = std::max(corner.x + (kTileSize.x - textWidth(name)) / 2, corner.x + 3);
  drawText({left, picture.y + kThumbnailSide + 4}, name, chosen ? theme::kText : theme::kDim,
           corner.x + kTileSize.x - 2);
  return {thumbnail, clicked, ui.renderer && thumbnail.texture == 0 && thumbnail.error.empty()};
}

void tileGrid(std::size_t count, const std::function<void(std::size_t)>& draw) {
  const auto columns =
      static_cast<std::size_t>(std::max(ImGui::GetContentRegionAvail().x / kTileSize.x, 1.0F));
  const auto drawRow = [&](std::size_t row) {
    for (std::size_t index = row * columns; index < std::min((row + 1) * columns, count); ++index) {
      if (index > row * columns) ImGui::SameLine(0, 0);
      ImGui::PushID(static_cast<int>(index));
      draw(index);
      ImGui::PopID();
    }
  };
  clippedRows((count + columns - 1) / columns, drawRow, {}, kTileSize.y);
}

}  // namespace oz::editor
