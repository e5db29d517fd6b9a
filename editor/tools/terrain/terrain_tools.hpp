#pragma once

#include "edit/terrain/operations.hpp"
#include "tools/drags.hpp"

// The terrain tools, as the rest of the editor sees them.
namespace oz::editor {

struct GroundToolSpec {
  std::string_view name;
  std::string_view label;
  std::string_view icon;
  std::string_view hint;
};
// In the order of GroundTool.
std::span<const GroundToolSpec> groundToolTable();
const GroundToolSpec& specOf(GroundTool tool);

void chooseGroundTool(Editor& editor, GroundTool tool);
DragPtr beginTerrain(Editor& editor, const Pointer& pointer);
// Whether there was a path in the making to end.
bool endPath(Editor& editor);

enum class BrushSetting : std::uint8_t { Size, Strength, Falloff };
void stepBrush(Editor& editor, BrushSetting setting, int steps);

// As one undo step. In a new world, the ground takes the place of the yard.
Result<void> makeGround(Editor& editor, const terrain::NewGround& wanted);

// The path that the inspector shows, and a change to it as one undo step. One that is left without
// points goes.
std::optional<terrain::Curve> touchedCurve(const Editor& editor);
Result<void> changeCurve(Editor& editor, CurveId id,
                         const std::function<void(terrain::Curve&)>& change);

}  // namespace oz::editor
