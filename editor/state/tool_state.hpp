#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "edit/operations/surfaces.hpp"
#include "edit/scenery/groves.hpp"
#include "scene/overlay.hpp"
#include "state/terrain_tool.hpp"
#include "state/view/views.hpp"

namespace oz::editor {

struct Editor;

enum class Tool : std::uint8_t {
  Move,
  Rotate,
  Scale,
  Resize,
  Box,
  Cylinder,
  Cut,
  Split,
  Paint,
  Ruler,
  Link,
  Scenery,
  Thing,
  Entity,
  Kit,
  Terrain
};

// What a tool shows while it works.
struct Guides {
  render::Overlay overlay;
  std::optional<std::pair<Vec2, Vec2>> rectangle;  // on screen
  std::string reading;                             // beside the pointer: "x +4"
  std::string snap;                                // what it has snapped to: "0.9 above the floor"
  std::string error;                               // why the drag cannot go there
};

// One press of the left button, until its release. It shows its result as the workspace's preview,
// computed afresh from where it began, so cancelling needs nothing of it.
class Drag {
 public:
  virtual ~Drag() = default;

  // It may hand over to another drag, which then follows the same pointer.
  virtual std::unique_ptr<Drag> follow(Editor& editor, const Pointer& pointer) = 0;
  // After this, the preview becomes an undo step.
  virtual void finish(Editor& /*editor*/) {}
  virtual void wheel(Editor& /*editor*/, int /*notches*/) {}

  Guides guides;
  std::string typed;  // an exact value, which beats the pointer
};

struct Measure {
  DVec3 from{0};
  DVec3 to{0};
};

// A prefab, or a model with its collision.
struct Thing {
  bool isPrefab = true;
  std::string name;  // or the model's path

  bool operator==(const Thing&) const = default;
};

struct ToolState {
  Tool tool = Tool::Move;
  std::unique_ptr<Drag> drag;
  std::optional<Pointer> pointer;  // where it last was over a view

  const StatementSpec* entity = nullptr;  // what the entity tool places
  std::string kit;                        // what the kit tool places
  Thing thing;                            // what the library places
  double thingTurn = 0;
  edit::SceneryBrush scenery;
  edit::Paint paint;         // also the look of new brushes
  std::optional<Face> face;  // the one that the inspector edits; none is the brush
  TerrainTool terrain;
  double drawHeight = 2;
  std::optional<Measure> ruler;
  std::optional<Vec3> figure;  // the feet of the player figure
};

}  // namespace oz::editor
