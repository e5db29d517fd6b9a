#include "world/reshape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "format/numbers.hpp"
#include "format/ozone/writer.hpp"

namespace oz {
namespace {

constexpr std::size_t kSecondCorner = 3;

Extents cleanExtents(DVec3 a, DVec3 b) {
  return {rounded(glm::min(a, b), kExactDecimals), rounded(glm::max(a, b), kExactDecimals)};
}

bool isQuarterTurn(double degrees) {
  return std::fmod(degrees, 90.0) == 0;
}

bool hasTwoCorners(const Item& item) {
  return item.bounds && item.statement().spec->numbers.front().name == "x0";
}

double largerRadius(const Brush& brush) {
  return decimal(std::max({brush.radiusTop, brush.radiusBottom, 0.0F}));
}

// Keeps the sign that the mapper wrote.
std::string withSize(std::string_view line, const Item& item, std::string_view name, double size) {
  const std::size_t index = *item.statement().spec->findNumber(name);
  const bool negative = item.kind() == Kind::Box && item.statement().number(index) < 0;
  return withNumber(line, index, negative ? -size : size);
}

std::string volumeWithExtents(const Item& item, const Extents& extents) {
  const Vec3 oldFirst = item.statement().point(0);
  const Vec3 oldSecond = item.statement().point(kSecondCorner);
  DVec3 first = extents.min;
  DVec3 second = extents.max;
  for (int axis = 0; axis < 3; ++axis) {
    if (oldFirst[axis] > oldSecond[axis]) std::swap(first[axis], second[axis]);
  }
  return withPoint(withPoint(item.text(), 0, first), kSecondCorner, second);
}

// A round brush has one width: the one that changed.
double changedWidth(DVec3 before, DVec3 after, int axes) {
  for (int axis = 0; axis < axes; ++axis) {
    if (roundedTo(after[axis] - before[axis], kExactDecimals) != 0) return after[axis];
  }
  return before.x;
}

std::string brushWithSize(const Item& item, const Brush& brush, DVec3 before, DVec3 size) {
  std::string line = item.text();
  if (brush.shape == Kind::Sph) return withSize(line, item, "r", changedWidth(before, size, 3) / 2);
  line = withSize(line, item, "h", size.z);
  if (brush.shape != Kind::Cyl)
    return withSize(withSize(line, item, "w", size.x), item, "d", size.y);

  const double radius = changedWidth(before, size, 2) / 2;
  const double oldRadius = largerRadius(brush);
  if (radius == oldRadius) return line;
  const auto scaled = [&](float old) {
    if (decimal(old) == oldRadius) return radius;
    return oldRadius > 0 ? roundedTo(decimal(old) * radius / oldRadius, kTurnedDecimals) : radius;
  };
  return withSize(withSize(line, item, "rTop", scaled(brush.radiusTop)), item, "rBottom",
                  scaled(brush.radiusBottom));
}

}  // namespace

DVec3 decimals(Vec3 value) {
  return {decimal(value.x), decimal(value.y), decimal(value.z)};
}

DVec3 rounded(DVec3 value, int places) {
  return {roundedTo(value.x, places), roundedTo(value.y, places), roundedTo(value.z, places)};
}

std::string withPointsChanged(const Item& item, const std::function<DVec3(DVec3)>& change) {
  const Statement& statement = item.statement();
  std::string line = item.text();
  for (std::size_t index = 0; index < statement.spec->numbers.size(); ++index) {
    if (statement.spec->numbers[index].unit != Unit::X) continue;
    const DVec3 point = index == 0 ? anchorOf(item) : decimals(statement.point(index));
    const DVec3 changed = change(point);
    if (changed != point) line = withPoint(line, index, changed);
  }
  return line;
}

std::optional<std::size_t> turnIndexOf(const Item& item) {
  const StatementSpec& spec = *item.statement().spec;
  return isBrush(spec.kind) ? spec.findNumber("rot") : spec.findNumber("yaw");
}

DVec3 anchorOf(const Item& item) {
  const Brush* brush = item.as<Brush>();
  return decimals(brush ? brush->position : item.statement().point(0));
}

std::optional<double> turnOf(const Item& item) {
  const std::optional<std::size_t> index = turnIndexOf(item);
  if (!index || !item.bounds) return std::nullopt;
  const double written = decimal(item.statement().effectiveNumber(*index));
  return item.kind() == Kind::PlayerStart ? -written : written;
}

Extents merged(const Extents& a, const Extents& b) {
  return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

std::optional<Extents> sharedPart(const Extents& a, const Extents& b) {
  const Extents shared{glm::max(a.min, b.min), glm::min(a.max, b.max)};
  const DVec3 size = shared.size();
  if (std::min({size.x, size.y, size.z}) < kLengthTolerance) return std::nullopt;
  return shared;
}

std::optional<Extents> extentsOf(const Item& item) {
  const DVec3 anchor = anchorOf(item);
  if (hasTwoCorners(item))
    return cleanExtents(anchor, decimals(item.statement().point(kSecondCorner)));
  const Brush* brush = item.as<Brush>();
  if (!brush || brush->shape == Kind::Pln) return std::nullopt;
  DVec3 half = glm::abs(decimals(brush->size)) / 2.0;
  if (brush->shape == Kind::Sph) half = DVec3{largerRadius(*brush)};
  if (brush->shape == Kind::Cyl) half = {largerRadius(*brush), largerRadius(*brush), half.z};
  const bool hangs = brush->shape == Kind::Cyl || brush->shape == Kind::Pyr;
  const DVec3 centre = anchor - DVec3{0, 0, hangs ? half.z : 0};
  return cleanExtents(centre - half, centre + half);
}

Extents exactBounds(const Item& item) {
  const std::optional<Extents> extents = extentsOf(item);
  if (!extents) {
    return {rounded(DVec3{item.bounds->min}, kTurnedDecimals),
            rounded(DVec3{item.bounds->max}, kTurnedDecimals)};
  }
  const double turn = item.kind() == Kind::Box ? *turnOf(item) : 0;
  if (turn == 0) return *extents;
  const DVec3 half = extents->size() / 2.0;
  DVec3 reach =
      glm::max(glm::abs(turned(half, turn)), glm::abs(turned(half * DVec3{1, -1, 1}, turn)));
  if (!isQuarterTurn(turn))
    reach = {roundedTo(reach.x, kTurnedDecimals), roundedTo(reach.y, kTurnedDecimals), half.z};
  return cleanExtents(extents->centre() - reach, extents->centre() + reach);
}

std::string movedBy(const Item& item, DVec3 offset) {
  if (!item.bounds) return item.text();
  return withPointsChanged(item, [&](DVec3 point) { return point + offset; });
}

std::string withExtents(const Item& item, const Extents& extents) {
  const std::optional<Extents> before = extentsOf(item);
  if (!before || *before == extents) return item.text();
  if (hasTwoCorners(item)) return volumeWithExtents(item, extents);

  const Brush& brush = *item.as<Brush>();
  const double turn = brush.shape == Kind::Box ? decimal(brush.yaw) : 0;
  DVec3 shift = turned(rounded(extents.centre() - before->centre(), kExactDecimals), turn);
  if (!isQuarterTurn(turn))
    shift = {roundedTo(shift.x, kTurnedDecimals), roundedTo(shift.y, kTurnedDecimals), shift.z};
  if (brush.shape == Kind::Cyl || brush.shape == Kind::Pyr) shift.z = extents.max.z - before->max.z;

  // The position goes first: sizes written onto a line without one would be taken for it.
  const Item placed = itemFromText(withPoint(item.text(), 0, anchorOf(item) + shift));
  if (!placed.bounds) return placed.text();
  return brushWithSize(placed, brush, before->size(), rounded(extents.size(), kExactDecimals));
}

Item itemFromText(std::string text, const Profile& profile) {
  std::optional<Statement> statement = readStatement(text);
  assert(statement);
  return makeItem(std::make_shared<const Line>(
                      Line{ItemId::None, std::move(text), false, std::move(statement)}),
                  profile);
}

std::string boxLine(const Extents& extents) {
  const DVec3 centre = extents.centre();
  const DVec3 size = extents.size();
  return fmt::format("add box {} {} {} {} {} {} 0", formatNumber(centre.x), formatNumber(centre.y),
                     formatNumber(centre.z), formatNumber(size.x), formatNumber(size.z),
                     formatNumber(size.y));
}

std::string cylinderLine(const Extents& extents, int slices) {
  const DVec3 centre = extents.centre();
  const std::string radius = formatNumber(std::min(extents.size().x, extents.size().y) / 2);
  return fmt::format("add cyl {} {} {} {} {} {} {} 0", formatNumber(centre.x),
                     formatNumber(centre.y), formatNumber(extents.max.z), radius, radius,
                     formatNumber(extents.size().z), slices);
}

}  // namespace oz
