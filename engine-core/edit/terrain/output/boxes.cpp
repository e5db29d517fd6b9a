#include "edit/terrain/output/boxes.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace oz::terrain {
namespace {

// A floor may miss the picture by this much, and on a slope by a share of the cell's rise more:
// only a corner is then so far off, and few feet meet it.
constexpr float kUsualMiss = 0.3F;
constexpr float kCornerShare = 0.22F;
// Over all ground within kJumpRange. Farther uphill, a jump falls faster than the ground does.
constexpr float kGuard = 6.5F;
constexpr int kJumpRange = 16;
// Walls, ledges and decks differ by multiples of 0.4, so by no rise from 0.9 to 1.1.
constexpr float kLedgeStep = 0.4F;
constexpr float kWallStep = 4;
constexpr float kPlainRise = 1.6F;
constexpr int kAnyTop = std::numeric_limits<int>::max();

int stepsUpTo(float height) {
  return static_cast<int>(std::ceil(height / kFloorStep - 0.001F));
}

int stepsDownTo(float height) {
  return -stepsUpTo(-height);
}

int multipleOver(float height, float step) {
  return static_cast<int>(std::ceil(height / step)) * stepsUpTo(step);
}

int multipleUnder(float height, float step) {
  return -multipleOver(-height, step);
}

// The tops that a cell may have.
struct Tops {
  int least = -kAnyTop;
  int most = -kAnyTop;
  int best = 0;
  bool isFloor = false;
};

Tops walkedTops(Span corners) {
  float miss = std::min(kUsualMiss + kCornerShare * corners.length(), kMostMiss);
  // Level ground is met exactly, so that what is built on it is.
  if (corners.length() == 0) miss = kFloorStep * 0.6F;
  const int least = stepsUpTo(corners.high - miss);
  return {least, std::max(least, stepsDownTo(corners.low + miss)),
          stepsDownTo((corners.low + corners.high + kFloorStep) / 2), true};
}

// As high as the brink above it, so that the drop is one clean face.
int ledgeTop(const Ground& ground, Cell cell) {
  constexpr int kWidestLedge = 8;
  const auto high = [&](Cell at) { return spanOfCell(ground.heights, at).high; };
  Cell brink = cell;
  for (int step = 0; step < kWidestLedge; ++step) {
    const Cell from = brink;
    for (const Cell way : kAllSteps) {
      const Cell next = from + way;
      if (ground.footing.holds(next) && ground.footing[next] == Footing::Ledge &&
          high(next) > high(brink))
        brink = next;
    }
  }
  int top = multipleOver(high(brink) - kLedgeStep / 2, kLedgeStep);
  const auto isFailedStep = [&](Cell corner) {
    const float rise = static_cast<float>(top) * kFloorStep - ground.heights[cell + corner];
    return rise > kMostMiss && rise < kPlainRise;
  };
  while (std::ranges::any_of(kCorners, isFailedStep)) top += stepsUpTo(kLedgeStep);
  return top;
}

Grid<Tops> topsOf(const Ground& ground, const Window& chunk, std::span<const Deck> decks) {
  constexpr int kBlock = 8;
  constexpr int kSpareHeight = 3;  // a wall may be higher by so many of its steps, to save boxes
  Grid<Tops> tops{chunk.size()};
  Grid<std::optional<int>> walls{chunk.size() / kBlock + 1};
  forEachIn(tops.all(), [&](Cell at) {
    const Cell cell = chunk.begin + at;
    const Footing footing = ground.footing[cell];
    if (footing == Footing::Walked) {
      tops[at] = walkedTops(spanOfCell(ground.heights, cell));
    } else if (footing == Footing::Ledge) {
      const int top = ledgeTop(ground, cell);
      tops[at] = {top, top};
    } else if (footing == Footing::Wall) {
      std::optional<int>& top = walls[at / kBlock];
      const Cell block = chunk.begin + at / kBlock * kBlock;
      const Window range = Window{block, block + kBlock}.grown(kJumpRange);
      if (!top) top = multipleOver(spanOf(ground.heights, range).high + kGuard, kWallStep);
      tops[at] = {*top, *top + kSpareHeight * stepsUpTo(kWallStep)};
    }
  });
  for (const Deck& deck : decks) {
    const int top = multipleUnder(deck.top + kLengthTolerance, kLedgeStep);
    forEachIn(deck.cells.within(chunk), [&](Cell cell) {
      Tops& own = tops[cell - chunk.begin];
      if (ground.footing[cell] != Footing::Wall || top > own.most) return;
      if (deck.top + kMostMiss >= spanOfCell(ground.heights, cell).high) own = {top, top};
    });
  }
  return tops;
}

// From the highest cell down, each box takes as many cells as it can. It may run on under higher
// ones, so a slanting hillside needs far fewer boxes than cells.
class BoxCover {
 public:
  explicit BoxCover(Grid<Tops> tops) : tops_{std::move(tops)}, open_(tops_.size().y) {}

  std::vector<Column> run() {
    std::vector<std::pair<int, int>> order;
    forEachIn(tops_.all(), [&](Cell at) {
      if (tops_[at].most == -kAnyTop) return;
      order.emplace_back(-tops_[at].least, at.y * tops_.size().x + at.x);
      open_[at.y] |= bitsOf(at.x, at.x + 1);
    });
    std::ranges::sort(order);
    std::vector<Column> columns;
    for (const auto& [rank, index] : order) {
      const Cell seed{index % tops_.size().x, index / tops_.size().x};
      if (isOpen(seed)) columns.push_back(take(fullestRound(seed), tops_[seed]));
    }
    return columns;
  }

 private:
  static std::uint64_t bitsOf(int begin, int end) {
    return ~std::uint64_t{0} >> (64 - (end - begin)) << begin;
  }
  bool isOpen(Cell at) const { return (open_[at.y] >> at.x & 1U) != 0; }

  // Row by row away from the seed, how wide a box of this top can be.
  void findRuns(Cell seed, int way, std::vector<Cell>& runs) const {
    // Rows that have nothing to take end the search.
    constexpr int kMostIdleRows = 6;
    const int top = tops_[seed].least;
    runs.clear();
    Cell limit{0, tops_.size().x};
    int idle = 0;
    for (Cell at = seed; tops_.holds(at) && tops_[at].most >= top && idle < kMostIdleRows;
         at.y += way) {
      const Tops* row = &tops_[{0, at.y}];
      Cell run{at.x, at.x + 1};
      while (run[0] > limit[0] && row[run[0] - 1].most >= top) --run[0];
      while (run[1] < limit[1] && row[run[1]].most >= top) ++run[1];
      runs.push_back(limit = run);
      idle = (open_[at.y] & bitsOf(run[0], run[1])) == 0 ? idle + 1 : 0;
    }
    runs.resize(runs.size() - idle);
  }

  Window fullestRound(Cell seed) {
    findRuns(seed, -1, before_);
    findRuns(seed, 1, after_);
    // A box that could be longer and no narrower is never the fullest.
    const auto narrowsAfter = [](const std::vector<Cell>& runs, int at) {
      return at + 1 == std::ssize(runs) || runs[at] != runs[at + 1];
    };
    Window fullest;
    int most = 0;
    for (int up = 0; up < std::ssize(before_); ++up) {
      for (int down = 0; down < std::ssize(after_) && narrowsAfter(before_, up); ++down) {
        if (!narrowsAfter(after_, down)) continue;
        const Window box{{std::max(before_[up][0], after_[down][0]), seed.y - up},
                         {std::min(before_[up][1], after_[down][1]), seed.y + down + 1}};
        const std::uint64_t bits = bitsOf(box.begin.x, box.end.x);
        int count = 0;
        for (int y = box.begin.y; y < box.end.y; ++y) count += std::popcount(open_[y] & bits);
        if (count > most) fullest = box;
        most = std::max(most, count);
      }
    }
    return fullest;
  }

  Column take(const Window& box, const Tops& seed) {
    Column column{.cells = {box.end, box.begin}, .top = seed.least};
    std::int64_t sum = 0;
    int count = 0;
    forEachIn(box, [&](Cell at) {
      if (!isOpen(at)) return;
      open_[at.y] &= ~bitsOf(at.x, at.x + 1);
      column.cells = {glm::min(column.cells.begin, at), glm::max(column.cells.end, at + 1)};
      if (!tops_[at].isFloor) return;
      sum += tops_[at].best;
      ++count;
    });
    if (!seed.isFloor) return column;
    int most = kAnyTop;
    // A floor does not change the top of a wall or a ledge that it runs under.
    forEachIn(column.cells, [&](Cell at) {
      most = std::min(most, tops_[at].isFloor ? tops_[at].most : tops_[at].least);
    });
    column.top = std::max(seed.least, std::min(static_cast<int>(sum / count), most));
    return column;
  }

  Grid<Tops> tops_;
  std::vector<std::uint64_t> open_;  // the cells that have no box yet, a bit each
  std::vector<Cell> before_;
  std::vector<Cell> after_;
};

int bottomUnder(float lowest) {
  constexpr float kLeastThickness = 2;
  return multipleUnder(lowest - kLeastThickness, 2 * kWallStep);
}

}  // namespace

std::optional<Deck> deckOver(const Ground& ground, const Aabb& box) {
  constexpr float kLeastDeck = 2;
  if (std::max(box.size().x, box.size().y) < kLeastDeck) return std::nullopt;
  const auto cellOf = [&](Vec2 place) {
    return cellAt(glm::clamp(place, Vec2{-1}, Vec2{ground.cells()}));
  };
  const Window cells{cellOf(Vec2{box.min} + kLengthTolerance),
                     cellOf(Vec2{box.max} - kLengthTolerance) + 1};
  const Deck deck{cells.within(ground.footing.all()), std::min(box.max.z, 2 * kMostHeight)};
  bool opens = false;
  forEachIn(deck.cells, [&](Cell cell) {
    opens = opens || (ground.footing[cell] == Footing::Wall &&
                      deck.top + kMostMiss >= spanOfCell(ground.heights, cell).high);
  });
  return opens ? std::optional{deck} : std::nullopt;
}

std::vector<Column> columnsOf(const Ground& ground, const Window& chunk,
                              std::span<const Deck> decks) {
  std::vector<Column> columns = BoxCover{topsOf(ground, chunk, decks)}.run();
  const int bottom = bottomUnder(spanOf(ground.heights, {chunk.begin, chunk.end + 1}).low);
  for (Column& column : columns) {
    column.cells = {chunk.begin + column.cells.begin, chunk.begin + column.cells.end};
    column.bottom = bottom;
  }
  // By place, so that a stroke moves few lines.
  std::ranges::sort(columns, {}, [](const Column& column) {
    return std::tuple{column.cells.begin.y, column.cells.begin.x, column.top, column.cells.end.y,
                      column.cells.end.x};
  });
  return columns;
}

std::vector<Column> edgeColumns(const Ground& ground) {
  const Span heights = spanOf(ground.heights, ground.heights.all());
  const int bottom = bottomUnder(heights.low);
  const int top = multipleOver(heights.high + 2 * kGuard, 4 * kWallStep);
  const Cell end = ground.cells();
  return {{{{-1, -1}, {end.x + 1, 0}}, bottom, top},
          {{{-1, end.y}, end + 1}, bottom, top},
          {{{-1, 0}, {0, end.y}}, bottom, top},
          {{{end.x, 0}, {end.x + 1, end.y}}, bottom, top}};
}

}  // namespace oz::terrain
