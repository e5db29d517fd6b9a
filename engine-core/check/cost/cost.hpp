#pragma once

#include <string>
#include <vector>

#include "check/classic/audits.hpp"
#include "geometry/camera.hpp"
#include "geometry/culling.hpp"
#include "world/world.hpp"

// What a world costs the game on each frame, counted as the game draws it.
namespace oz::check {

struct Cost {
  std::size_t calls = 0;
  std::size_t lights = 0;
  double particles = 0;  // alive at once

  Cost& operator+=(const Cost& more);
  bool operator==(const Cost&) const = default;
};

// That of the game's validator.
inline constexpr Cost kBudget{.calls = 500, .lights = 24, .particles = 20'000};

// The outermost group round some lines, or else their section.
struct GroupCost {
  std::string name;
  std::string_view kind;  // "group", "kit", "terrain" or "section"
  ItemId heading = ItemId::None;
  std::vector<ItemId> items;
  Cost cost;
};

// A line that the game draws.
struct DrawnLine {
  Aabb bounds;                      // with the margin by which the game culls
  std::uint32_t calls = 0;          // while it is in view
  std::uint32_t backdropCalls = 0;  // wherever the camera looks
  std::uint32_t group = 0;
  bool isBrush = true;
};

struct WorldCost {
  Cost total;                     // as if all were in view
  std::vector<GroupCost> groups;  // the dearest first; none that cost nothing
  std::size_t unreadModels = 0;   // lines whose model is not at hand; each counts as one call
  std::vector<DrawnLine> drawn;
  std::vector<Occluder> occluders;
};

// It may read models: keep it off the UI thread.
WorldCost measureCost(const World& world);

// The game's picture from that eye: its lens, in a window of 16 by 9.
class GameLens {
 public:
  GameLens(const Camera& camera, std::span<const Occluder> occluders);
  std::size_t callsFor(const DrawnLine& line) const;
  std::size_t callsFor(std::span<const DrawnLine> lines) const;

 private:
  Vec3 eye_;
  Frustum frustum_;
  std::span<const Occluder> occluders_;
};

struct ViewCost {
  std::size_t calls = 0;
  std::vector<std::size_t> byGroup;  // in the order of WorldCost::groups
};

ViewCost viewCost(const WorldCost& cost, const Camera& camera);

// A sentence for each budget that the whole map is over, by our count or by the validator's.
std::vector<std::string> exceededBudgets(const Cost& total, const PerfFigures& estimate);

}  // namespace oz::check
