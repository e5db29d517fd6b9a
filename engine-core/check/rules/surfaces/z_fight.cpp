// Drawn faces of two brushes that lie in one plane and flicker through each other.

#include <algorithm>
#include <cmath>
#include <map>

#include "check/families.hpp"
#include "check/rules/surfaces/drawn.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"
#include "geometry/surfaces.hpp"
#include "world/reshape.hpp"

namespace oz::check {

const Rules kFightRules{
    {"z-fight", kWarning, "Two faces flicker",
     "Visible faces of two brushes overlap in one plane, and have different textures or flags. A "
     "small patch, or a difference in tiling alone, is an info. Move one face by 0.02, or trim the "
     "overlap."},
};

namespace {

// A patch smaller or narrower than this is lost in the texture's own sparkle.
constexpr float kLeastFightArea = 0.1F;
constexpr float kLeastFightWidth = 0.05F;
constexpr float kGlaringArea = 3;
constexpr float kGlaringWidth = 0.25F;
constexpr float kParallel = 0.99999F;
constexpr float kInFront = 0.02F;
constexpr float kFarthestFloor = 200;
constexpr std::uint32_t kUnseenFlags = flag::kNoBspCuts | flag::kOccluder;

using Polygon = std::vector<Vec3>;

Vec3 middleOf(const Polygon& polygon) {
  Vec3 sum{0};
  for (const Vec3 corner : polygon) sum += corner - polygon.front();
  return polygon.front() + sum / static_cast<float>(polygon.size());
}

float areaOf(const Polygon& polygon) {
  float twice = 0;
  for (std::size_t at = 2; at < polygon.size(); ++at) {
    twice += glm::length(glm::cross(polygon[at - 1] - polygon[0], polygon[at] - polygon[0]));
  }
  return twice / 2;
}

// In the face's plane, square to the edge that begins at this corner.
Vec3 inwardFrom(const FlatFace& face, std::size_t corner) {
  const Vec3 from = face.corners[corner];
  const Vec3 inward =
      glm::cross(face.normal, face.corners[(corner + 1) % face.corners.size()] - from);
  return glm::dot(inward, middleOf(face.corners) - from) < 0 ? -inward : inward;
}

// Both are convex.
Polygon overlapOf(Polygon subject, const FlatFace& clip) {
  for (std::size_t at = 0; at < clip.corners.size() && !subject.empty(); ++at) {
    const Vec3 from = clip.corners[at];
    const Vec3 inward = inwardFrom(clip, at);
    Polygon kept;
    for (std::size_t index = 0; index < subject.size(); ++index) {
      const Vec3 a = subject[index];
      const Vec3 b = subject[(index + 1) % subject.size()];
      const float depthA = glm::dot(inward, a - from);
      const float depthB = glm::dot(inward, b - from);
      if (depthA >= 0) kept.push_back(a);
      if ((depthA < 0) != (depthB < 0)) kept.push_back(a + (b - a) * (depthA / (depthA - depthB)));
    }
    subject = std::move(kept);
  }
  return subject;
}

bool hasSameKeys(const Brush& a, const Brush& b) {
  return a.shape == b.shape && a.faces.empty() && b.faces.empty() && a.surface == b.surface &&
         a.texPath == b.texPath && a.slot == b.slot &&
         (std::abs(a.size.z) < 1) == (std::abs(b.size.z) < 1);
}

enum class Contrast : std::uint8_t { None, Tiling, Texture };

Contrast contrastOf(const Brush& a, Face faceA, const Brush& b, Face faceB, const Assets& assets) {
  const ResolvedTexture textureA = resolveTexture(a, faceA, assets);
  const ResolvedTexture textureB = resolveTexture(b, faceB, assets);
  const Surface& surfaceA = a.surfaceOf(faceA);
  const Surface& surfaceB = b.surfaceOf(faceB);
  const bool bare = !textureA.file && textureA.missing.empty();
  if (textureA.file != textureB.file || textureA.missing != textureB.missing ||
      (textureA.missing.empty() && textureA.tint != textureB.tint) ||
      (surfaceA.flags & ~kUnseenFlags) != (surfaceB.flags & ~kUnseenFlags)) {
    return Contrast::Texture;
  }
  const bool tilesAlike = surfaceA.scale == surfaceB.scale && surfaceA.offset == surfaceB.offset;
  return bare || tilesAlike ? Contrast::None : Contrast::Tiling;
}

struct FightingFace {
  const Item* item = nullptr;
  Face face = Face::Px;
  Vec3 normal{0};
};

struct Fight {
  const Item* other = nullptr;
  Face face = Face::Px;
  Aabb bounds;
  float area = 0;
  bool glaring = false;
  Contrast contrast = Contrast::None;
  FightingFace smaller;  // as a rug or a poster is, which is meant to show
  FightingFace larger;
  FightingFace own;  // whichever of the two is the checked brush's
};

// One way to part the faces. The later ones are for when the earlier meet a third face or a step.
struct Parting {
  FightingFace Fight::*moved;
  std::string_view whose;
  double out;
};
constexpr auto kPartings = std::to_array<Parting>({
    {&Fight::smaller, "the smaller", 0.02},
    {&Fight::larger, "the larger", -0.02},
    {&Fight::smaller, "the smaller", -0.02},
    {&Fight::larger, "the larger", 0.02},
    {&Fight::own, "this brush's", 0.02},
    {&Fight::own, "this brush's", -0.02},
    {&Fight::own, "this brush's", 0.04},
    {&Fight::own, "this brush's", -0.04},
});

// The faces are one brush's. A box grows, so that its other faces stay, unless that would change
// its repeats. Another shape moves.
edit::RepairStep withFacesOut(std::span<const FightingFace> faces, double out,
                              const Profile& profile) {
  const Item& item = *faces.front().item;
  if (item.as<Brush>()->shape != Kind::Box) {
    const DVec3 move = DVec3{faces.front().normal} * out;
    return edit::Move{item.line,
                      {roundedTo(move.x, 3), roundedTo(move.y, 3), roundedTo(move.z, 3)}};
  }
  const Extents before = extentsOf(item).value();
  Extents after = before;
  for (const FightingFace& each : faces) {
    const DVec3 normal{faceNormal(each.face)};
    for (int axis = 0; axis < 3; ++axis) {
      if (normal[axis] > 0) after.max[axis] = before.max[axis] + out;
      if (normal[axis] < 0) after.min[axis] = before.min[axis] - out;
    }
  }
  const auto isThin = [&](const Extents& box) {
    return box.size().z < profile.thinBoxHeight - 1e-6;
  };
  const bool keepsHeight = isThin(before) != isThin(after) || after.size().z <= 0;
  if (keepsHeight && after.min.z == before.min.z) {
    after.min.z += out;
  } else if (keepsHeight && after.max.z == before.max.z) {
    after.max.z -= out;
  }
  return edit::Resize{item.line, after};
}

Fix partingFix(std::span<const Fight> fights, const Parting& parting, const Profile& profile) {
  std::map<ItemId, std::vector<FightingFace>> byBrush;
  for (const Fight& fight : fights)
    byBrush[(fight.*parting.moved).item->id()].push_back(fight.*parting.moved);
  Fix fix{fmt::format("{} {} face{} {} by {}", parting.out > 0 ? "Bring" : "Set", parting.whose,
                      fights.size() > 1 ? "s" : "", parting.out > 0 ? "out" : "back",
                      measure(std::abs(parting.out)))};
  fix.isFallback = &parting != &kPartings.front();
  for (const auto& entry : byBrush)
    fix.repair.steps.push_back(withFacesOut(entry.second, parting.out, profile));
  return fix;
}

class FightSurvey {
 public:
  FightSurvey(LineFindings& notes, Probe& probe)
      : notes_{notes}, probe_{probe}, brush_{*notes.item().as<Brush>()} {}

  void run() {
    const World& world = notes_.world();
    const Aabb bounds = *notes_.item().bounds;
    const int line = world.lineNumber(notes_.item().id());
    const auto rivals =
        probe_.items<Brush>(grown(bounds, Vec3{kLengthTolerance}), [&](const Item& other) {
          return world.lineNumber(other.id()) < line && !hasSameKeys(brush_, *other.as<Brush>()) &&
                 mayShareAPlane(other);
        });
    if (rivals.empty()) return;
    const std::vector<FlatFace> own = flatFaces(brush_);
    for (const Item* other : rivals) {
      for (const FlatFace& theirs : flatFaces(*other->as<Brush>())) {
        for (const FlatFace& mine : own) compare(mine, *other, theirs);
      }
      if (!probe_.spend(own.size() * kFaces.size())) return;
    }
    if (!fights_.empty()) note();
  }

 private:
  bool mayShareAPlane(const Item& other) const {
    const Aabb& mine = *notes_.item().bounds;
    const auto isSquare = [](const Brush& brush) {
      return brush.shape != Kind::Pln && std::fmod(brush.yaw, 90.0F) == 0;
    };
    if (!isSquare(brush_) || !isSquare(*other.as<Brush>())) return true;
    for (int axis = 0; axis < 3; ++axis) {
      if (sameLength(mine.min[axis], other.bounds->min[axis]) ||
          sameLength(mine.max[axis], other.bounds->max[axis]))
        return true;
    }
    return false;
  }

  void compare(const FlatFace& mine, const Item& other, const FlatFace& theirs) {
    if (glm::dot(mine.normal, theirs.normal) < kParallel ||
        !sameLength(glm::dot(mine.normal, mine.corners[0] - theirs.corners[0]), 0) ||
        !probe_.spend(mine.corners.size() * theirs.corners.size())) {
      return;
    }
    const Polygon patch = overlapOf(mine.corners, theirs);
    const float area = areaOf(patch);
    if (area < kLeastFightArea) return;
    Aabb bounds{patch[0], patch[0]};
    for (const Vec3 corner : patch) bounds = merged(bounds, {corner, corner});
    const float width = area / glm::length(bounds.size());
    if (width < kLeastFightWidth) return;
    const float seen = area * visibleShare(patch, bounds, mine.normal, other);
    if (seen < kLeastFightArea) return;
    const Contrast contrast =
        contrastOf(brush_, mine.face, *other.as<Brush>(), theirs.face, notes_.assets());
    if (contrast == Contrast::None) return;
    const bool glaring =
        contrast == Contrast::Texture && seen >= kGlaringArea && width >= kGlaringWidth;
    const FightingFace own{&notes_.item(), mine.face, mine.normal};
    FightingFace smaller = own;
    FightingFace larger{&other, theirs.face, theirs.normal};
    if (areaOf(theirs.corners) < areaOf(mine.corners) - kLeastFightArea) std::swap(smaller, larger);
    fights_.push_back({&other, mine.face, bounds, seen, glaring, contrast, smaller, larger, own});
  }

  // The share of some points on the patch that lie in the open, where a player could see them.
  float visibleShare(const Polygon& patch, const Aabb& bounds, Vec3 normal, const Item& other) {
    const Vec3 middle = middleOf(patch);
    if (normal.z < kParallel) {
      const Vec3 viewer = middle + normal * notes_.profile().bodyWidth / 2.0F;
      const Aabb column{viewer - Vec3{0, 0, kFarthestFloor},
                        viewer + Vec3{0, 0, std::min(normal.z, 0.0F) + bounds.size().z / 2}};
      const auto isFloor = [&](const Solid& solid) { return solid.top() < bounds.max.z; };
      if (!probe_.terrain() && probe_.solids(column, isFloor).empty()) return 0;
    }
    const auto covers =
        probe_.items<Brush>(grown(bounds, Vec3{2 * kInFront}), [&](const Item& item) {
          return &item != &other && &item != &notes_.item() && hidesWhatIsInside(*item.as<Brush>());
        });
    Polygon points{middle};
    for (const Vec3 corner : patch) {
      for (const float share : {0.5F, 0.9F}) points.push_back(glm::mix(middle, corner, share));
    }
    if (!probe_.spend(points.size() * covers.size())) return 0;
    const auto open = std::count_if(points.begin(), points.end(), [&](Vec3 point) {
      return std::none_of(covers.begin(), covers.end(), [&](const Item* cover) {
        return isInsideDrawn(*cover->as<Brush>(), point + normal * kInFront);
      });
    });
    return static_cast<float>(open) / static_cast<float>(points.size());
  }

  void note() {
    const Fight& worst =
        *std::max_element(fights_.begin(), fights_.end(), [](const Fight& a, const Fight& b) {
          return std::pair{a.glaring, a.area} < std::pair{b.glaring, b.area};
        });
    Finding& finding = notes_.add(
        "z-fight", warningIf(worst.glaring),
        fmt::format(
            "This brush's {} lies in the same plane as an earlier brush's that looks different, so "
            "about {} square units flicker. Move one by 0.02, or trim the overlap",
            faceLabel(worst.face), formatRounded(worst.area, 1)));
    finding.label = "z-fight";
    const auto differsInTiling = [](const Fight& fight) {
      return fight.contrast == Contrast::Tiling;
    };
    finding.cause = std::ranges::all_of(fights_, differsInTiling) ? "tiling" : "overlap";
    finding.at = worst.bounds.centre();
    finding.other = worst.other->id();
    std::vector<ItemId> rivals;
    for (const Fight& fight : fights_) {
      finding.shapes.push_back(fight.bounds);
      rivals.push_back(fight.other->id());
    }
    for (const Parting& parting : kPartings)
      notes_.offer(partingFix(fights_, parting, notes_.profile()), rivals);
  }

  LineFindings& notes_;
  Probe& probe_;
  const Brush& brush_;
  std::vector<Fight> fights_;
};

}  // namespace

void checkZFights(LineFindings& notes, Probe& probe) {
  if (notes.item().as<Brush>()) FightSurvey{notes, probe}.run();
}

}  // namespace oz::check
