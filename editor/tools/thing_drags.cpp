// The drags that scale, plant and place whole things.

#include <fmt/core.h>

#include <cmath>

#include "edit/groups/prefabs.hpp"
#include "edit/groups/props.hpp"
#include "edit/groups/scale.hpp"
#include "edit/operations/operations.hpp"
#include "edit/terrain/placed.hpp"
#include "format/numbers.hpp"
#include "tools/aim.hpp"
#include "tools/drags.hpp"
#include "tools/snapping.hpp"
#include "world/terrain_parts.hpp"

namespace oz::editor {
namespace {

// The opposite side stays where it is, and so does the base.
class ScaleDrag final : public Drag {
 public:
  ScaleDrag(const Editor& editor, Handle handle, const Pointer& pointer)
      : handle_{std::move(handle)},
        body_{edit::bodyOf(editor.world(), editor.selected()).value_or(Extents{})},
        grabbed_{alongLine(pointer, handle_.origin, handle_.direction).value_or(0)} {}

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    if (const auto distance = alongLine(pointer, handle_.origin, handle_.direction))
      pulled_ = *distance - grabbed_;
    const int axis = handle_.axis;
    const double size = body_.size()[axis];
    const double grid = editor.settings.grid;
    const double wanted = std::max(size + onGrid(pulled_, grid), std::min(grid, size));
    const std::vector<double> numbers = typedNumbers(typed);
    const double factor = numbers.empty() ? wanted / size : numbers.front();
    DVec3 factors{pointer.shift ? factor : 1};
    factors[axis] = factor;
    DVec3 pivot{DVec2{body_.centre()}, body_.min.z};
    pivot[axis] = (handle_.direction[axis] > 0 ? body_.min : body_.max)[axis];
    guides.reading = fmt::format("× {}   {}", formatRounded(factor), formatRounded(size * factor));
    if (std::exchange(shown_, factors) == factors) return nullptr;
    previewDrag(editor, guides, "Scale", [&](Change& draft, const World& world) {
      return edit::scale(draft, world, factors, pivot);
    });
    return nullptr;
  }

 private:
  Handle handle_;
  Extents body_;
  double grabbed_;
  double pulled_ = 0;
  DVec3 shown_{1};
};

class SceneryDrag final : public Drag {
 public:
  explicit SceneryDrag(const Pointer& pointer) : erases_{pointer.shift} {}

  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    const edit::SceneryBrush& brush = editor.tools.scenery;
    const DVec3 point = spotUnder(editor, pointer).point;
    const double spacing = brush.radius / 2;
    if (!dabs_.empty() && glm::distance(dabs_.back(), point) < spacing) return nullptr;
    // A quick hand leaves no gaps.
    constexpr int kMostBetween = 32;
    for (int step = 0;
         step < kMostBetween && !dabs_.empty() && glm::distance(dabs_.back(), point) > 2 * spacing;
         ++step)
      dabs_.push_back(dabs_.back() + glm::normalize(point - dabs_.back()) * spacing);
    dabs_.push_back(point);
    previewDrag(editor, guides, erases_ ? "Erase scenery" : "Paint scenery",
                [&](Change& draft, const World& world) {
                  return erases_ ? edit::eraseScenery(draft, world, dabs_, brush.radius)
                                 : edit::paintScenery(draft, world, dabs_, brush);
                });
    return nullptr;
  }

 private:
  bool erases_;
  std::vector<DVec3> dabs_;
};

// On a slope it sinks to the lowest ground under it, so that no corner stands on air.
double lowestGroundUnder(const World& world, const Extents& body) {
  constexpr double kDeepest = 3;
  double lowest = body.min.z;
  for (int corner = 0; corner < 4; ++corner) {
    const DVec2 place = glm::mix(DVec2{body.min}, DVec2{body.max}, DVec2{corner % 2, corner / 2});
    if (const auto ground = terrain::drawnGroundAt(world, place))
      lowest = std::min(lowest, roundedTo(ground->height, 2));
  }
  return std::max(lowest, body.min.z - kDeepest);
}

Result<void> placeThing(Change& draft, const World& world, const Thing& thing, const Spot& spot,
                        double turn) {
  const auto place = thing.isPrefab ? edit::placePrefab : edit::placeProp;
  DVec3 at = spot.point;
  if (isTerrainPart(world, spot.item)) {
    Change trial = draft;
    if (Result<void> placed = place(trial, world, thing.name, at, turn); !placed) return placed;
    if (const auto body = edit::bodyOf(world.updated(trial.document), trial.selection))
      at.z = lowestGroundUnder(world, *body);
  }
  return place(draft, world, thing.name, at, turn);
}

class ThingDrag final : public Drag {
 public:
  DragPtr follow(Editor& editor, const Pointer& pointer) override {
    const Thing& thing = editor.tools.thing;
    const Spot spot = gridSpotUnder(editor, pointer);
    const DVec3 at = spot.point;
    const std::vector<double> numbers = typedNumbers(typed);
    const double turn = numbers.empty() ? editor.tools.thingTurn : numbers.front();
    guides.reading = formatRounded(turn) + "°";
    if (std::exchange(shown_, std::pair{at, turn}) == std::pair{at, turn}) return nullptr;
    previewDrag(editor, guides, thing.isPrefab ? "Place a prefab" : "Place a prop",
                [&](Change& draft, const World& world) {
                  return placeThing(draft, world, thing, spot, turn);
                });
    return nullptr;
  }

  void wheel(Editor& editor, int notches) override {
    constexpr double kNotch = 15;
    editor.tools.thingTurn = std::fmod(editor.tools.thingTurn + notches * kNotch, 360);
  }

 private:
  std::optional<std::pair<DVec3, double>> shown_;
};

}  // namespace

DragPtr beginScale(const Editor& editor, const Handle& handle, const Pointer& pointer) {
  return std::make_unique<ScaleDrag>(editor, handle, pointer);
}

DragPtr beginScenery(const Pointer& pointer) {
  return std::make_unique<SceneryDrag>(pointer);
}

DragPtr beginThing() {
  return std::make_unique<ThingDrag>();
}

}  // namespace oz::editor
