#pragma once

#include <optional>
#include <string>

#include "edit/terrain/source/landforms.hpp"
#include "edit/terrain/source/strokes.hpp"
#include "format/ozone/document.hpp"

namespace oz::editor {

// The four paths are in the order of CurveKind.
enum class GroundTool : std::uint8_t {
  Ground,
  Raise,
  Lower,
  Smooth,
  Flatten,
  Terrace,
  Ramp,
  Roughen,
  Crags,
  Paint,
  Hole,
  Ledge,
  River,
  Trail,
  Cliff,
  Wall,
  Lake
};

inline bool isGroundBrush(GroundTool tool) {
  return tool >= GroundTool::Raise && tool <= GroundTool::Ledge;
}

inline std::optional<terrain::CurveKind> curveKindOf(GroundTool tool) {
  if (tool < GroundTool::River || tool > GroundTool::Wall) return std::nullopt;
  return static_cast<terrain::CurveKind>(static_cast<int>(tool) -
                                         static_cast<int>(GroundTool::River));
}

struct CurveId {
  ItemId heading = ItemId::None;
  std::size_t index = 0;

  bool operator==(const CurveId&) const = default;
};

struct TerrainTool {
  GroundTool tool = GroundTool::Ground;

  terrain::Landform landform{.shape = terrain::Shape::Hills};
  std::string image;

  float radius = 10;
  float strength = 0.5F;
  float falloff = 0.9F;
  float terraceStep = terrain::kUsualTerraceStep;
  terrain::Layer material = terrain::Layer::Dirt;
  bool showsFooting = true;

  // Of the next path.
  float width = 0;
  float size = 0;
  std::optional<DVec2> firstPoint;  // of a path that has no second yet
  std::optional<CurveId> curve;     // the one last touched, which the inspector shows
  bool extendsCurve = false;        // a click adds a point to it
};

}  // namespace oz::editor
