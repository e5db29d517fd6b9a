#include "check/rules/space/risers.hpp"

namespace oz::check {
namespace {

// Keeps a test off the exact line where a tread of the least depth ends.
constexpr float kHair = 0.01F;
constexpr float kCoverMargin = 0.1F;

struct Stretch {
  float from = 0;
  float to = 0;
};

Stretch stretchOf(const Rect& rect, int axis) {
  return {rect.min[axis], rect.max[axis]};
}

std::vector<Stretch> united(std::vector<Stretch> stretches) {
  std::sort(stretches.begin(), stretches.end(),
            [](const Stretch& a, const Stretch& b) { return a.from < b.from; });
  std::vector<Stretch> runs;
  for (const Stretch& stretch : stretches) {
    if (runs.empty() || stretch.from > runs.back().to + kLengthTolerance) runs.push_back(stretch);
    runs.back().to = std::max(runs.back().to, stretch.to);
  }
  return runs;
}

// Both are sorted and disjoint.
std::vector<Stretch> without(const std::vector<Stretch>& runs, const std::vector<Stretch>& gaps) {
  std::vector<Stretch> left;
  auto gap = gaps.begin();
  for (Stretch run : runs) {
    while (gap != gaps.end() && gap->to <= run.from) ++gap;
    for (auto next = gap; next != gaps.end() && next->from < run.to; ++next) {
      if (next->from > run.from) left.push_back({run.from, next->from});
      run.from = next->to;
    }
    if (run.from < run.to) left.push_back(run);
  }
  return left;
}

// The body meets a riser while its centre is half its width away, so the floor that counts is the
// one on that line.
class EdgeSurvey {
 public:
  EdgeSurvey(const Solid& upper, Side side, const Profile& profile, Probe& probe)
      : profile_{profile}, probe_{probe}, half_{profile.bodyWidth / 2} {
    // Neighbours of the same height may make a narrow solid part of a wide step.
    edge_ = {.upper = upper,
             .side = side,
             .from = upper.box.min[side.along()] - profile.bodyWidth,
             .to = upper.box.max[side.along()] + profile.bodyWidth};
  }

  std::vector<Riser> risers(float least, float most) {
    const float top = edge_.upper.top();
    const std::vector<Solid> floors =
        floorsBetween(top - most - kLengthTolerance, top - least - kLengthTolerance);
    std::vector<Riser> found;
    if (floors.empty()) return found;
    around_ = probe_.solids(edge_.strip(-half_, profile_.bodyWidth)
                                .between(floors.back().top(), top + profile_.bodyHeight));
    const std::vector<Stretch> noLanding = unfitLanding();
    for (auto first = floors.begin(); first != floors.end() && probe_.spend(around_.size());) {
      const auto last = std::find_if(first, floors.end(), [&](const Solid& floor) {
        return !sameLength(floor.top(), first->top());
      });
      addRisers({first, last}, noLanding, found);
      first = last;
    }
    return found;
  }

 private:
  Rect standingLine() const { return edge_.strip(half_ - 2 * kHair, half_ - kHair); }

  std::vector<Solid> floorsBetween(float lowest, float highest) {
    const Rect line = standingLine();
    const auto inRange = [&](const Solid& solid) {
      return solid.top() >= lowest && solid.top() < highest &&
             !isEmpty(common(footprint(solid.box), line));
    };
    std::vector<Solid> floors = probe_.solids(line.between(lowest, highest), inRange);
    if (const auto& terrain = probe_.terrain()) {
      const float ground = terrain->heightAt((line.min + line.max) / 2.0F);
      const Solid lid{terrain->box, terrain->item};
      const Solid relief{line.between(ground, ground), terrain->item};
      if (ground >= highest) return {};
      if (inRange(relief)) floors.push_back(relief);
      if (terrain->hasLid && inRange(lid)) floors.push_back(lid);
      std::stable_sort(floors.begin(), floors.end(),
                       [](const Solid& a, const Solid& b) { return a.top() > b.top(); });
    }
    return floors;
  }

  void addOverlap(std::vector<Stretch>& stretches, const Solid& solid, const Rect& strip) const {
    const Rect shared = common(footprint(solid.box), strip);
    if (!isEmpty(shared)) stretches.push_back(stretchOf(shared, edge_.side.along()));
  }

  // Where the top is too shallow, or has no room over it.
  std::vector<Stretch> unfitLanding() {
    const float top = edge_.upper.top();
    const Rect landing = edge_.strip(-half_, 0);
    std::vector<Stretch> unfit;
    std::vector<Rect> level;
    for (const Solid& solid : around_) {
      if (sameLength(solid.top(), top)) {
        level.push_back(footprint(solid.box));
      } else if (solid.top() > top &&
                 solid.box.min.z < top + profile_.bodyHeight - kLengthTolerance) {
        addOverlap(unfit, solid, landing);
      }
    }
    for (const RectPart& part : partition(landing, level, probe_)) {
      if (!part.cover) unfit.push_back(stretchOf(part.rect, edge_.side.along()));
    }
    return unfit;
  }

  void addRisers(std::span<const Solid> floors, std::vector<Stretch> unfit,
                 std::vector<Riser>& found) const {
    const float height = floors.front().top();
    const float blocksFrom = std::min(edge_.upper.top() - kLengthTolerance,
                                      height + profile_.safeRise + kLengthTolerance);
    for (const Solid& solid : around_) {
      if (solid.top() <= height + kLengthTolerance ||
          solid.box.min.z >= height + profile_.bodyHeight - kLengthTolerance) {
        continue;
      }
      addOverlap(unfit, solid,
                 solid.top() >= blocksFrom ? edge_.strip(0, profile_.bodyWidth) : standingLine());
    }
    std::vector<Stretch> footing;
    for (const Solid& floor : floors) addOverlap(footing, floor, standingLine());

    const int along = edge_.side.along();
    for (const Stretch& run : without(united(footing), united(std::move(unfit)))) {
      Riser riser = edge_;
      riser.from = std::max(run.from, edge_.upper.box.min[along]);
      riser.to = std::min(run.to, edge_.upper.box.max[along]);
      if (run.to - run.from < profile_.bodyWidth - kLengthTolerance ||
          riser.to - riser.from <= kLengthTolerance) {
        continue;
      }
      const auto under = std::find_if(floors.begin(), floors.end(), [&](const Solid& floor) {
        return floor.box.min[along] < riser.to && floor.box.max[along] > riser.from;
      });
      riser.floor = under == floors.end() ? floors.front() : *under;
      found.push_back(riser);
    }
  }

  const Profile& profile_;
  Probe& probe_;
  float half_;
  Riser edge_;
  std::vector<Solid> around_;
};

}  // namespace

Rect Riser::strip(float nearer, float farther) const {
  const float edge = side.edgeOf(upper.box);
  Rect rect;
  rect.min[side.axis] = std::min(edge + side.sign * nearer, edge + side.sign * farther);
  rect.max[side.axis] = std::max(edge + side.sign * nearer, edge + side.sign * farther);
  rect.min[side.along()] = from;
  rect.max[side.along()] = to;
  return rect;
}

float highestStep(const Profile& profile) {
  return profile.stepHeight + kCoverMargin;
}

std::vector<Riser> risersOf(const Solid& upper, Side side, float least, float most,
                            const Profile& profile, Probe& probe) {
  return EdgeSurvey{upper, side, profile, probe}.risers(least, most);
}

}  // namespace oz::check
