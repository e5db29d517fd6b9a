#pragma once

#include "scene/legend.hpp"
#include "state/editor.hpp"

// What the terrain tools draw over the ground: the brush, the paths, and where the player walks.
namespace oz::editor {

void addTerrainMarks(render::Overlay& overlay, const Editor& editor);
std::span<const render::LegendEntry> terrainLegend(const Editor& editor);

// The points of paths, which are drawn on the screen.
struct PathDot {
  Vec3 at{0};
  bool isSmall = false;
  bool isHovered = false;
};
std::vector<PathDot> pathDots(const Editor& editor, const Pointer* pointer);

}  // namespace oz::editor
