#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "base/box_tree.hpp"
#include "check/classic/classic.hpp"

// The validator tests every sample against every box. This gives the same traps in the same order,
// but tests a sample only against the boxes round it, and only where they can make a low gap.
namespace oz::check {
namespace {

constexpr float kLowestClassicGap = 2.79F;
constexpr float kFreeClassicGap = 5.04F;
constexpr float kTrapSpacing = 4;
constexpr float kLeastSampledSide = 2;
constexpr float kSamplesPerSide = 64;
constexpr float kLeastSpacing = 2;
constexpr float kMostSpacing = 8;

// A few seconds of work and some tens of megabytes; no playable world comes near either.
constexpr std::int64_t kScanWork = 400'000'000;
constexpr std::size_t kMostLowSamples = 2'000'000;
constexpr std::size_t kMostClassicTraps = 500'000;
constexpr std::int64_t kNeighbourWork = 20;
constexpr std::size_t kFewSamples = 16;

using Column = std::vector<const Aabb*>;  // by underside, then by top

bool footprintHolds(const Aabb& box, float x, float y) {
  return x >= box.min.x && x <= box.max.x && y >= box.min.y && y <= box.max.y;
}

// The footprint, made finite for the tree.
Aabb treeFootprint(const Aabb& box) {
  constexpr float kHuge = 1e30F;
  const auto flat = [&](Vec3 corner) { return Vec3{glm::clamp(Vec2{corner}, -kHuge, kHuge), 0}; };
  return {flat(box.min), flat(box.max)};
}

bool isLowGap(float gap) {
  return gap >= kLowestClassicGap && gap < kFreeClassicGap;
}

std::optional<ClassicTrap> lowGapAt(const Column& boxes, float x, float y) {
  std::optional<float> floor;
  for (const Aabb* box : boxes) {
    if (!footprintHolds(*box, x, y)) continue;
    if (floor) {
      const float gap = box->min.z - *floor;
      if (isLowGap(gap)) return ClassicTrap{{x, y, *floor}, gap};
    }
    floor = std::max(floor.value_or(box->max.z), box->max.z);
  }
  return std::nullopt;
}

class ClassicScanner {
 public:
  explicit ClassicScanner(std::span<const Aabb> boxes)
      : boxes_{boxes}, isLowCeiling_(boxes.size()), meetsLowCeiling_(boxes.size()) {
    std::vector<KeyedBox> footprints;
    for (std::uint32_t at = 0; at < boxes.size(); ++at) {
      const Aabb& box = boxes[at];
      const bool sound = box.min.x <= box.max.x && box.min.y <= box.max.y &&
                         !std::isnan(box.min.z) && !std::isnan(box.max.z);
      if (sound) footprints.push_back({at, treeFootprint(box)});
    }
    tree_ = BoxTree{std::move(footprints)};
  }

  ClassicScan run() && {
    markLowCeilings();
    for (const Aabb& box : boxes_) {
      const bool isSampled = box.size().x >= kLeastSampledSide && box.size().y >= kLeastSampledSide;
      if (isSampled && meetsLowCeiling_[placeOf(&box)]) sample(box);
      if (isSpent()) {
        scan_.complete = false;
        break;
      }
    }
    return std::move(scan_);
  }

 private:
  bool isSpent() const {
    return work_ > kScanWork || low_.size() > kMostLowSamples ||
           scan_.traps.size() > kMostClassicTraps;
  }

  std::size_t placeOf(const Aabb* box) const { return box - boxes_.data(); }

  void gatherColumn(const Aabb& box) {
    column_.clear();
    tree_.forEachTouching(treeFootprint(box),
                          [&](const KeyedBox& entry) { column_.push_back(&boxes_[entry.key]); });
    work_ += kNeighbourWork * std::ssize(column_);
  }

  // Every trap lies under a box that is a low gap above some other. Most boxes are near none.
  void markLowCeilings() {
    float lowestTop = std::numeric_limits<float>::infinity();
    for (const Aabb& box : boxes_) lowestTop = std::min(lowestTop, box.max.z);
    for (const Aabb& box : boxes_) {
      if (isSpent() || !(box.min.z - lowestTop >= kLowestClassicGap)) continue;
      gatherColumn(box);
      const auto isFloor = [&](const Aabb* other) { return isLowGap(box.min.z - other->max.z); };
      if (std::none_of(column_.begin(), column_.end(), isFloor)) continue;
      isLowCeiling_[placeOf(&box)] = true;
      for (const Aabb* other : column_) meetsLowCeiling_[placeOf(other)] = true;
    }
  }

  bool mayHoldLowGap(const Column& boxes) const {
    return boxes.size() > 1 && std::any_of(boxes.begin(), boxes.end(), [&](const Aabb* box) {
             return isLowCeiling_[placeOf(box)];
           });
  }

  void layOut(std::vector<float>& samples, float low, float high, float spacing) {
    samples.clear();
    float at = low + spacing / 2;
    while (at < high) {
      samples.push_back(at);
      // Here the validator stops advancing, and never ends.
      if (at + spacing == at || samples.size() > kMostLowSamples) {
        scan_.complete = false;
        break;
      }
      at += spacing;
    }
    work_ += static_cast<std::int64_t>(samples.size());
  }

  void sample(const Aabb& box) {
    gatherColumn(box);
    std::sort(column_.begin(), column_.end(), [](const Aabb* a, const Aabb* b) {
      return a->min.z != b->min.z ? a->min.z < b->min.z : a->max.z < b->max.z;
    });
    const float side = std::max(box.size().x, box.size().y);
    const float spacing = std::clamp(side / kSamplesPerSide, kLeastSpacing, kMostSpacing);
    layOut(xs_, box.min.x, box.max.x, spacing);
    layOut(ys_, box.min.y, box.max.y, spacing);

    low_.clear();
    findLowGaps(column_, xs_, ys_);
    std::sort(low_.begin(), low_.end(), [](const ClassicTrap& a, const ClassicTrap& b) {
      return a.floor.x != b.floor.x ? a.floor.x < b.floor.x : a.floor.y < b.floor.y;
    });
    for (const ClassicTrap& trap : low_) addUnlessCrowded(trap);
  }

  // Halves the grid until it is small, keeping only the boxes that reach each half.
  void findLowGaps(const Column& boxes, std::span<const float> xs, std::span<const float> ys) {
    if (xs.empty() || ys.empty() || isSpent()) return;
    if (xs.size() * ys.size() <= kFewSamples) {
      work_ += static_cast<std::int64_t>(kFewSamples * boxes.size());
      for (const float x : xs) {
        for (const float y : ys) {
          if (const auto trap = lowGapAt(boxes, x, y)) low_.push_back(*trap);
        }
      }
    } else if (xs.size() > ys.size()) {
      narrow(boxes, xs.first(xs.size() / 2), ys);
      narrow(boxes, xs.subspan(xs.size() / 2), ys);
    } else {
      narrow(boxes, xs, ys.first(ys.size() / 2));
      narrow(boxes, xs, ys.subspan(ys.size() / 2));
    }
  }

  void narrow(const Column& boxes, std::span<const float> xs, std::span<const float> ys) {
    Column reaching;
    reaching.reserve(boxes.size());
    bool uniform = true;
    for (const Aabb* box : boxes) {
      if (box->max.x < xs.front() || box->min.x > xs.back() || box->max.y < ys.front() ||
          box->min.y > ys.back()) {
        continue;
      }
      reaching.push_back(box);
      uniform = uniform && footprintHolds(*box, xs.front(), ys.front()) &&
                footprintHolds(*box, xs.back(), ys.back());
    }
    work_ += kNeighbourWork + static_cast<std::int64_t>(boxes.size());
    if (!mayHoldLowGap(reaching) || (uniform && !lowGapAt(reaching, xs.front(), ys.front())))
      return;
    findLowGaps(reaching, xs, ys);
  }

  static std::int64_t cellOf(float coordinate) {
    constexpr float kFarthest = 1e9F;
    return static_cast<std::int64_t>(
        std::floor(std::clamp(coordinate / kTrapSpacing, -kFarthest, kFarthest)));
  }

  static std::int64_t cellKey(std::int64_t column, std::int64_t row) {
    constexpr std::int64_t kRows = 2'147'483'647;
    return column * kRows + row;
  }

  void addUnlessCrowded(const ClassicTrap& trap) {
    const Vec2 at{trap.floor};
    const std::int64_t column = cellOf(at.x);
    const std::int64_t row = cellOf(at.y);
    for (const int across : {0, -1, 1}) {
      for (const int along : {0, -1, 1}) {
        work_ += kNeighbourWork;
        const auto earlier = trapOfCell_.find(cellKey(column + across, row + along));
        if (earlier == trapOfCell_.end()) continue;
        const Vec2 apart = glm::abs(earlier->second - at);
        if (apart.x < kTrapSpacing && apart.y < kTrapSpacing) return;
      }
    }
    trapOfCell_.emplace(cellKey(column, row), at);
    scan_.traps.push_back(trap);
  }

  std::span<const Aabb> boxes_;
  std::vector<bool> isLowCeiling_;
  std::vector<bool> meetsLowCeiling_;
  BoxTree tree_;
  std::unordered_map<std::int64_t, Vec2> trapOfCell_;  // traps are too far apart to share one
  Column column_;
  std::vector<float> xs_;
  std::vector<float> ys_;
  std::vector<ClassicTrap> low_;
  std::int64_t work_ = 0;
  ClassicScan scan_;
};

}  // namespace

ClassicScan scanClassicHeadroom(std::span<const Aabb> boxes) {
  return ClassicScanner{boxes}.run();
}

}  // namespace oz::check
