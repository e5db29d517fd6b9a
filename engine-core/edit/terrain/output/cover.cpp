#include "edit/terrain/output/cover.hpp"

#include <cmath>

#include "edit/terrain/source/noise.hpp"

namespace oz::terrain {
namespace {

// In few steps, so that a change too slight to see rewrites no file.
float coarse(float share) {
  constexpr float kSteps = 32;
  return std::floor(share * kSteps + 0.5F) / kSteps;
}

class CoverSurvey {
 public:
  CoverSurvey(const Source& source, const Ground& ground, const Window& points)
      : source_{source}, ground_{ground}, points_{points}, heights_{points.grown(kMargin).size()} {
    forEachIn(heights_.all(),
              [&](Cell at) { heights_[at] = ground.heights.nearest(points.begin - kMargin + at); });
    const Vec2 level{source.sun};
    if (glm::length(level) < 0.05F || source.sun.z <= 0) return;
    sunRise_ = source.sun.z / glm::length(level);
    for (const float distance :
         {1.5F, 3.0F, 4.5F, 6.0F, 8.0F, 10.0F, 12.5F, 15.0F, 18.0F, 21.0F, 25.0F, 30.0F})
      toSun_.push_back(lookAlong(cellAt(glm::normalize(level) * distance + 0.5F)));
  }

  Grid<Cover> run() const {
    const Window wider = points_.grown(kSoftening);
    Field shadows{wider.size()};
    Field steep{wider.size()};
    forEachIn(shadows.all(), [&](Cell at) {
      shadows[at] = std::max(shadowAt(wider.begin + at),
                             source_.layer(Layer::Shade).nearest(wider.begin + at));
      steep[at] = steepnessAt(wider.begin + at);
    });
    shadows = blurred(std::move(shadows), 1);
    const Field rubble = blurred(steep, kSoftening);
    Grid<Cover> covers{points_.size()};
    forEachIn(covers.all(), [&](Cell at) {
      const Cell point = points_.begin + at;
      covers[at] = {.dirt = std::min(1.9F * rubble[at + kSoftening], 0.8F),
                    .rock = steep[at + kSoftening],
                    .shadow = coarse(shadows[at + kSoftening]),
                    .hollow = coarse(hollowAt(point)),
                    .facing = facingAt(point),
                    .height = ground_.heights[point],
                    .water = kDry};
    });
    addWater(covers);
    forEachIn(covers.all(), [&](Cell at) { addPaint(points_.begin + at, covers[at]); });
    addWalls(covers);
    return covers;
  }

 private:
  static constexpr int kSoftening = 3;
  static constexpr int kMargin = 32 + kSoftening;

  struct Look {
    int offset = 0;
    float nearness = 0;
  };

  Look lookAlong(Cell step) const {
    return {step.y * heights_.size().x + step.x, 1 / glm::length(Vec2{step})};
  }
  const float* heightAt(Cell point) const { return &heights_[point - points_.begin + kMargin]; }

  float shadowAt(Cell point) const {
    const float* own = heightAt(point);
    float horizon = 0;
    for (const Look& look : toSun_)
      horizon = std::max(horizon, (own[look.offset] - *own) * look.nearness);
    return toSun_.empty() ? 0 : ease(0.8F, 1.15F, horizon / sunRise_);
  }

  // Opposite ways are taken together, so that an even slope is no hollow.
  float hollowAt(Cell point) const {
    const float* own = heightAt(point);
    float sum = 0;
    for (const Look& look : around_) {
      const float bend = (own[look.offset] + own[-look.offset] - 2 * *own) * look.nearness;
      sum += std::min(std::max(bend, -0.3F), 1.2F);
    }
    return std::clamp(1.6F * sum / static_cast<float>(around_.size()), 0.0F, 1.0F);
  }

  float facingAt(Cell point) const {
    if (toSun_.empty()) return 1;
    const Vec2 slope = slopeAt(ground_.heights, point);
    const float toward = -glm::dot(slope, glm::normalize(Vec2{source_.sun}));
    return 1 + 0.9F * toward / (1 + 5 * glm::dot(slope, slope));
  }

  // Rock shows just where the player is stopped.
  float steepnessAt(Cell point) const {
    float sum = 0;
    for (const Cell corner : kCorners) {
      const float range = spanOfCell(heights_, point - corner - points_.begin + kMargin).length();
      sum += range > kSteepestCell ? 0.9F + 0.5F * ease(1, 2, range)
                                   : 0.3F * ease(0.55F, kSteepestCell, range);
    }
    return std::min(sum / 3.4F, 1.0F);
  }

  void addWater(Grid<Cover>& covers) const {
    constexpr int kShore = 4;
    forEachIn(points_.grown(kShore).within(ground_.water.all()), [&](Cell cell) {
      if (!ground_.isWet(cell)) return;
      const float level = ground_.water[cell];
      const bool isEdge =
          !std::ranges::all_of(kSideSteps, [&](Cell step) { return ground_.isWet(cell + step); });
      forEachIn(Window{cell, cell + 2}.grown(isEdge ? kShore - 1 : 0).within(points_),
                [&](Cell point) {
                  Cover& cover = covers[point - points_.begin];
                  const float away = glm::distance(Vec2{point}, Vec2{cell} + 0.5F);
                  const float sand = ease(1, 0.1F, cover.height - level) * ease(kShore, 1, away);
                  if (away < 1 ? level > cover.water : cover.water == kDry) cover.water = level;
                  cover.sand = std::max(cover.sand, sand);
                });
    });
    for (const Fall& fall : ground_.falls) {
      forEachIn(windowRound(Vec2{fall.lip}, fall.width + 8).within(points_), [&](Cell point) {
        const float beyond = fall.beyond(Vec2{point});
        const float aside = std::abs(Vec2{point - fall.lip}[1 - fall.axis]);
        float& churn = covers[point - points_.begin].churn;
        churn = std::max(churn, (beyond > 0 ? ease(8, 1, beyond) : 0.6F * ease(-3, 0, beyond)) *
                                    ease(fall.width + 2, fall.width / 2, aside));
      });
    }
  }

  void addPaint(Cell point, Cover& cover) const {
    constexpr float kSnowBand = 4;
    const float slope = glm::length(slopeAt(ground_.heights, point));
    if (source_.snowLine)
      cover.snow =
          ease(-kSnowBand, kSnowBand, cover.height - *source_.snowLine + 8 * cover.hollow) *
          ease(2.2F, 1, slope);
    const float trail = ground_.trail[point];
    cover.dirt = std::max(cover.dirt, trail);
    cover.snow *= 1 - 0.7F * trail;
    const auto paint = [&](Layer layer) { return source_.layer(layer)[point]; };
    // From the top down: what each takes is hidden from those beneath.
    float left = 1;
    for (const auto& [share, layer] : {std::pair{&cover.snow, Layer::Snow},
                                       {&cover.rock, Layer::Rock},
                                       {&cover.sand, Layer::Sand},
                                       {&cover.dirt, Layer::Dirt}}) {
      float all = 0;
      for (std::size_t each = 0; each < kMaterialCount; ++each) all += source_.layers[each][point];
      if (all == 0) return;
      *share =
          std::min(*share * std::max(1 - all, 0.0F) + paint(layer) / std::max(left, 0.01F), 1.0F);
      left -= paint(layer);
    }
  }

  void addWalls(Grid<Cover>& covers) const {
    for (const Masonry& wall : ground_.walls) {
      const float length = toSun_.empty() ? 0 : std::min(wall.height / sunRise_, 12.0F);
      const Vec2 cast = length > 0 ? -glm::normalize(Vec2{source_.sun}) * length : Vec2{0};
      for (const CourseStep& step : wall.course) {
        forEachIn(
            windowRound(step.at, step.width / 2 + length + 2).within(points_), [&](Cell point) {
              Cover& cover = covers[point - points_.begin];
              const Vec2 off = Vec2{point} - step.at;
              const float gap = glm::length(off) - step.width / 2;
              const float part =
                  length > 0 ? std::clamp(glm::dot(off, cast) / (length * length), 0.0F, 1.0F) : 0;
              cover.stone = std::max(cover.stone, ease(1.2F, 0.2F, gap));
              cover.shadow =
                  std::max(cover.shadow,
                           ease(0.7F, -0.3F, glm::distance(off, cast * part) - step.width / 2));
            });
      }
    }
  }

  const Source& source_;
  const Ground& ground_;
  Window points_;
  Field heights_;  // with a margin
  float sunRise_ = 1;
  std::vector<Look> toSun_;
  std::array<Look, 8> around_{lookAlong({2, 0}),  lookAlong({0, 2}), lookAlong({3, 3}),
                              lookAlong({3, -3}), lookAlong({7, 0}), lookAlong({0, 7}),
                              lookAlong({5, 5}),  lookAlong({5, -5})};
};

}  // namespace

ChunkCover coverOf(const Source& source, const Ground& ground, const Window& cells) {
  ChunkCover cover{cells, CoverSurvey{source, ground, {cells.begin, cells.end + 1}}.run(),
                   source.climate, source.seed};
  forEachIn(cells, [&](Cell cell) { cover.hasWater = cover.hasWater || ground.isWet(cell); });
  return cover;
}

}  // namespace oz::terrain
