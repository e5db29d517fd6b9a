#pragma once

#include <functional>

#include "render/renderer.hpp"
#include "ui/ui.hpp"

// Pictures of files, with their names under them.
namespace oz::editor {

struct Tile {
  render::Thumbnail thumbnail;
  bool clicked = false;
  bool isWaiting = false;  // for its picture
};

// It is the last widget afterwards, for a tooltip or a drag.
Tile pictureTile(Ui& ui, const AssetsPtr& assets, const Path& file, std::string_view title,
                 bool chosen);
// Calls draw(index) for the visible tiles alone, each under its own id.
void tileGrid(std::size_t count, const std::function<void(std::size_t)>& draw);

}  // namespace oz::editor
