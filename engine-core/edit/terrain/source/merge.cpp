#include "edit/terrain/source/merge.hpp"

#include <cmath>

namespace oz::terrain {
namespace {

// A change this small is the fringe of a brush: in units of height, or as a share of paint.
constexpr float kFringe = 0.25F;

template <typename T>
const T& joinedValue(const T& base, const T& winning, const T& losing) {
  return winning == base ? losing : winning;
}

Field joinedField(const Field& base, const Field& winning, const Field& losing) {
  Field field = winning;
  Grid<std::uint8_t> isDisputed{base.size()};
  std::vector<Cell> clashes;
  forEachIn(base.all(), [&](Cell point) {
    const float own = winning[point] - base[point];
    const float other = losing[point] - base[point];
    if (other == 0 || own == other) return;
    field[point] = own == 0 ? losing[point] : winning[point] + other;
    isDisputed[point] = own != 0 ? 1 : 0;
    if (std::min(std::abs(own), std::abs(other)) > kFringe) clashes.push_back(point);
  });
  // The winner has all of the ground that both have touched round a clash, so it has no seam.
  flood(std::move(clashes), base.all(), [&](Cell point) {
    if (std::exchange(isDisputed[point], 0) == 0) return false;
    field[point] = winning[point];
    return true;
  });
  return field;
}

bool isEditOf(const Lake& was, const Lake& is) {
  return was.at == is.at;
}

bool isEditOf(const Curve& was, const Curve& is) {
  const auto stays = [&](const CurvePoint& point) {
    return std::ranges::count(is.points, point.at, &CurvePoint::at) > 0;
  };
  return was.kind == is.kind && std::ranges::any_of(was.points, stays);
}

std::optional<Lake> joinedEdits(const Lake& /*base*/, const Lake& winning, const Lake& /*losing*/) {
  return winning;
}

std::optional<Curve> joinedEdits(const Curve& base, Curve winning, const Curve& losing) {
  winning.size = joinedValue(base.size, winning.size, losing.size);
  if (winning.points.size() != base.points.size() || losing.points.size() != base.points.size()) {
    winning.points = joinedValue(base.points, winning.points, losing.points);
    return winning;
  }
  for (std::size_t index = 0; index < base.points.size(); ++index) {
    CurvePoint& point = winning.points[index];
    point = {joinedValue(base.points[index].at, point.at, losing.points[index].at),
             joinedValue(base.points[index].width, point.width, losing.points[index].width)};
  }
  return winning;
}

// Takes what became of each of the base's out of `list`, and leaves the new ones.
template <typename T>
std::vector<std::optional<T>> takeSuccessors(const std::vector<T>& base, std::vector<T>& list) {
  std::vector<std::optional<T>> successors(base.size());
  for (const bool edited : {false, true}) {
    for (std::size_t index = 0; index < base.size(); ++index) {
      const auto found = std::ranges::find_if(list, [&](const T& each) {
        return edited ? isEditOf(base[index], each) : base[index] == each;
      });
      if (successors[index] || found == list.end()) continue;
      successors[index] = *found;
      list.erase(found);
    }
  }
  return successors;
}

template <typename T>
std::vector<T> joinedList(const std::vector<T>& base, std::vector<T> mine, std::vector<T> theirs,
                          Side winner) {
  std::vector<std::optional<T>> winning = takeSuccessors(base, mine);
  std::vector<std::optional<T>> losing = takeSuccessors(base, theirs);
  if (winner == Side::Theirs) std::swap(winning, losing);
  std::vector<T> list;
  for (std::size_t index = 0; index < base.size(); ++index) {
    const std::optional<T> was = base[index];
    const std::optional<T>& own = winning[index];
    const std::optional<T>& other = losing[index];
    const bool bothEdited = own && other && own != was && other != was;
    const std::optional<T> kept =
        bothEdited ? joinedEdits(*was, *own, *other) : joinedValue(was, own, other);
    if (kept) list.push_back(*kept);
  }
  list.insert(list.end(), mine.begin(), mine.end());
  std::ranges::copy_if(theirs, std::back_inserter(list),
                       [&](const T& each) { return std::ranges::count(mine, each) == 0; });
  return list;
}

}  // namespace

Source mergeSources(const Source& base, const Source& mine, const Source& theirs, Side winner) {
  const Source& winning = winner == Side::Mine ? mine : theirs;
  const Source& losing = winner == Side::Mine ? theirs : mine;
  // Places count from a corner, which may have moved with the size.
  if (mine.cells() != base.cells() || theirs.cells() != base.cells())
    return joinedValue(base, winning, losing);
  Source source{.heights = joinedField(base.heights, winning.heights, losing.heights),
                .curves = joinedList(base.curves, mine.curves, theirs.curves, winner),
                .lakes = joinedList(base.lakes, mine.lakes, theirs.lakes, winner),
                .sea = joinedValue(base.sea, winning.sea, losing.sea),
                .snowLine = joinedValue(base.snowLine, winning.snowLine, losing.snowLine),
                .climate = joinedValue(base.climate, winning.climate, losing.climate),
                .closed = joinedValue(base.closed, winning.closed, losing.closed),
                .scenery = joinedValue(base.scenery, winning.scenery, losing.scenery),
                .sun = joinedValue(base.sun, winning.sun, losing.sun),
                .seed = joinedValue(base.seed, winning.seed, losing.seed),
                .sounds = joinedValue(base.sounds, winning.sounds, losing.sounds)};
  for (std::size_t layer = 0; layer < source.layers.size(); ++layer)
    source.layers[layer] =
        joinedField(base.layers[layer], winning.layers[layer], losing.layers[layer]);
  if (std::max(source.curves.size(), source.lakes.size()) > kMostCurves) return winning;
  return rounded(std::move(source));
}

}  // namespace oz::terrain
