#pragma once

#include <random>

#include "edit/kits/comment.hpp"
#include "edit/kits/surroundings.hpp"
#include "edit/scenery/merged_model.hpp"
#include "edit/sound/loops.hpp"

// What the kits build with.
namespace oz::edit {

// Two heights that are closer than this are one level.
inline constexpr double kLevelWithin = 0.05;
// Four courses of masonry, each as high as the usual step.
inline constexpr double kCoursedRepeat = 3.6;
// Neighbouring crags differ by a multiple of this, so that no two make a failed step.
inline constexpr double kCragStep = 1.5;
// No jump gets over this.
inline constexpr double kLeastBarrier = 6;
// Beyond any world's floors and ceilings.
inline constexpr double kEndless = 1e6;

inline constexpr std::string_view kMistImage = "GameData/Tex/Scenery/mist.png";

// "x y z", for a line.
std::string pointText(DVec3 point);

// Whatever dust the sums have left.
inline bool isShorter(double length, double least) {
  return length < least - kLengthTolerance;
}

struct Range {
  double low = 0;
  double high = 0;

  double length() const { return high - low; }
  double middle() const { return (low + high) / 2; }
};

inline Range centred(double middle, double length) {
  return {middle - length / 2, middle + length / 2};
}

// Level axes that follow a drag. For boxes, `along` is x or y, forwards or backwards.
struct KitFrame {
  DVec2 origin{0};
  DVec2 along{1, 0};

  DVec2 at(double forward, double across) const {
    return origin + along * forward + DVec2{-along.y, along.x} * across;
  }
  double forwardOf(DVec2 point) const { return glm::dot(point - origin, along); }
  Extents box(Range forward, Range across, Range height) const;
};

// Along the axis on which the points are farther apart.
KitFrame frameBetween(DVec2 from, DVec2 to);

// A rectangle as seen from the middle of one side, facing in.
struct KitSide {
  KitFrame frame;
  double depth = 0;
  double width = 0;
};
// `side` is "-x", "+x", "-y" or "+y".
KitSide sideOf(const Extents& area, std::string_view side);
std::string_view sideToward(DVec2 direction);
inline constexpr std::array<std::string_view, 4> kKitSides{"-x", "+x", "-y", "+y"};

// Which faces get the length of repeat that was asked for. The game draws a brush whose faces have
// scales of their own in six calls instead of one.
enum class KitFit : std::uint8_t { LargeFaces, Walls, WallsAndTop };

struct KitLook {
  std::string_view texture;
  double repeat = 4;
  std::uint32_t flags = 0;
  std::string_view top;  // another texture for a box's top
  // The texScale itself, as for an image that covers a cylinder once from top to foot.
  std::optional<DVec2> wraps;
  KitFit fit = KitFit::LargeFaces;
};

// Where waters meet, their basins and surfaces are cut to fit.
enum class KitPart : std::uint8_t { Other, Basin, Surface };

struct KitScript {
  std::string role;
  std::string_view type;
  std::string body;  // between its braces
};

class KitBuilder {
 public:
  // The kit's values must have been checked.
  KitBuilder(const Kit& kit, const Surroundings& around);

  const Surroundings& around() const { return around_; }
  DVec3 from() const { return kit_.from; }
  DVec3 to() const { return kit_.to; }
  // The rectangle between the points, from the lower to the higher.
  Extents area() const { return {glm::min(from(), to()), glm::max(from(), to())}; }

  std::string_view text(std::string_view key) const;
  double number(std::string_view key) const;
  bool isOn(std::string_view key) const { return text(key) == "yes"; }
  // Seeded by the kit's `seed`, in steps of 0.05, and the same on every system.
  double random(double least, double most);
  // Without a tileset of three images, the game tints cylinders sky blue.
  bool cylindersKeepColour() const { return cylindersKeepColour_; }

  // The highest step that is always walked, by the game's profile.
  double safeRise() const;
  // From this height a ledge is plainly cover, and no failed step.
  double plainLedge() const;
  // A height just over a step's becomes a step's, which the player can walk up.
  double steppable(double height) const;
  int risesFor(double climb, double mostRise = kEndless) const;

  // The kit's `texture`, for parts whose tops are hardly seen. `lean` tiles those by their walls.
  KitLook wallStone() const;

  void add(std::string line);
  void addBox(const Extents& box, const KitLook& look, double turn = 0);
  void addCone(DVec3 foot, double height, Range radii, int slices, double turn,
               const KitLook& look);  // radii: the top's, then the foot's

  // Leaves or pines painted on a cylinder, with holes and no collision. Its caps are hidden.
  void addFoliage(DVec3 foot, double height, Range radii, double turn, std::string_view texture,
                  int wraps, std::uint32_t moreFlags = 0);

  void addModel(MergedModel model);

  // These stand for the kit's own names, which it gets when the change is settled.
  std::string scriptStem() const;
  std::string scriptName(std::string_view role) const;
  // `air` stands on the floor.
  void addTrigger(std::string_view role, const Extents& air, std::string body, bool once = false);

  std::vector<std::string> lines;
  std::vector<KitPart> parts;     // of each line
  KitPart part = KitPart::Other;  // of the next
  std::optional<Dig> dig;
  std::vector<MergedModel> models;  // that its lines draw
  std::vector<KitScript> scripts;
  std::vector<SoundSource> sounds;  // these need no script of the kit's
  std::optional<Error> fault;       // a texture's path that no line can hold

 private:
  void addBrush(const std::string& line, const KitLook& look);

  const Kit& kit_;
  const KitSpec& spec_;
  Surroundings around_;
  std::mt19937 dice_;
  bool cylindersKeepColour_;
};

// Solid steps that climb along the frame. The last of `rises` is left to what stands there.
void addSteps(KitBuilder& builder, const KitFrame& frame, Range forward, Range across, Range height,
              int rises, const KitLook& look);

Result<void> buildStairs(KitBuilder& builder);
Result<void> buildTerrace(KitBuilder& builder);
Result<void> buildBridge(KitBuilder& builder);
Result<void> buildColonnade(KitBuilder& builder);
Result<void> buildWaterfall(KitBuilder& builder);
Result<void> buildPool(KitBuilder& builder);
Result<void> buildRiver(KitBuilder& builder);
Result<void> buildRidge(KitBuilder& builder);
Result<void> buildCliff(KitBuilder& builder);
Result<void> buildScatter(KitBuilder& builder);
Result<void> buildPine(KitBuilder& builder);
Result<void> buildTorch(KitBuilder& builder);
Result<void> buildHorizon(KitBuilder& builder);

}  // namespace oz::edit
