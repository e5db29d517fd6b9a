#include "world/motion.hpp"

#include <cmath>

#include "format/numbers.hpp"
#include "format/ozls/kit_script.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"

namespace oz {
namespace {

constexpr double kHalfTurn = 180;

double withinOneTurn(double degrees) {
  constexpr double kFullTurn = 360;
  return std::fmod(std::fmod(roundedTo(degrees, kTurnedDecimals), kFullTurn) + kFullTurn,
                   kFullTurn);
}

DVec3 cleaned(DVec3 value, const Motion& motion) {
  return rounded(value, motion.keepsAxes() ? kExactDecimals : kTurnedDecimals);
}

// What stays where it is keeps its decimals.
DVec3 carriedPoint(DVec3 point, const Motion& motion) {
  constexpr double kDust = 1e-6;
  const DVec3 place = motion.point(point);
  return glm::distance(place, point) < kDust ? point : cleaned(place, motion);
}

std::string withPlaceCarried(const Item& item, const Motion& motion) {
  const std::optional<Extents> extents = extentsOf(item);
  const bool hasSidesButNoTurn = extents && !turnOf(item) && item.kind() != Kind::Sph;
  if (!hasSidesButNoTurn)
    return withPointsChanged(item, [&](DVec3 point) { return carriedPoint(point, motion); });
  const DVec3 size = extents->size();
  const DVec3 half = (motion.keepsAxes() ? glm::abs(motion.direction(size)) : size) / 2.0;
  const DVec3 centre = carriedPoint(extents->centre(), motion);
  return withExtents(
      item, {rounded(centre - half, kExactDecimals), rounded(centre + half, kExactDecimals)});
}

// A normal, a wind or a jet: level numbers that stand side by side, and gravity's key.
std::string withDirectionsCarried(std::string line, const Item& item, const Motion& motion) {
  const Statement& statement = item.statement();
  for (const std::string_view name : {"nx", "dirX", "windX"}) {
    const std::optional<std::size_t> first = statement.spec->findNumber(name);
    if (!first) continue;
    const DVec3 way{decimal(statement.effectiveNumber(*first)),
                    decimal(statement.effectiveNumber(*first + 1)), 0};
    const DVec3 next = cleaned(motion.direction(way), motion);
    for (int axis = 0; axis < 2; ++axis) {
      if (next[axis] != way[axis]) line = withNumber(line, *first + axis, next[axis]);
    }
  }
  const Zone* zone = item.as<Zone>();
  if (!zone || !zone->gravityVector) return line;
  const DVec3 pull = cleaned(motion.direction(decimals(*zone->gravityVector)), motion);
  return withVector(line, Key::GravityVector, Vec3{pull});
}

std::string withFacesCarried(const std::string& line, const Motion& motion) {
  const Statement statement = *readStatement(line);
  std::string text = line;
  for (const Token& token : statement.tokens) {
    if (!token.face) continue;
    const Face face = faceToward(Vec3{motion.direction(DVec3{faceNormal(*token.face)})});
    // Every spelling of a face's name has two letters, so no token moves.
    if (face != *token.face)
      text.replace(token.begin + std::string_view{"face"}.size(), 2, faceName(face));
  }
  return text;
}

bool pans(const Brush& brush) {
  return std::ranges::any_of(kFaces,
                             [&](Face face) { return brush.surfaceOf(face).pan != Vec2{0}; });
}

// In a mirror, u runs the other way on every face. A level plane's u and v lie along y and x
// however it is turned, so there the pan itself must turn.
Vec2 carriedPan(Vec2 pan, const Brush& brush, const Motion& motion) {
  constexpr float kLevel = 0.99F;
  if (brush.shape != Kind::Pln || std::abs(brush.normal.z) <= kLevel)
    return motion.mirrors ? Vec2{-pan.x, pan.y} : pan;
  const DVec3 u{0, brush.normal.z > 0 ? 1 : -1, 0};
  const DVec3 v{-1, 0, 0};
  const DVec3 flow = cleaned(motion.direction(u * decimal(pan.x) + v * decimal(pan.y)), motion);
  return {glm::dot(flow, u), glm::dot(flow, v)};
}

std::string withPansCarried(std::string line, const Brush& brush, const Motion& motion) {
  constexpr std::uint32_t kBothPans = flag::kPanU | flag::kPanV;
  const auto carry = [&](const Surface& surface, std::optional<Face> face) {
    const Vec2 pan = carriedPan(surface.pan, brush, motion);
    line = withKey(line, Key::PanU, decimal(pan.x), face);
    line = withKey(line, Key::PanV, decimal(pan.y), face);
    const bool changesAxis = glm::abs(pan) != glm::abs(surface.pan);
    if (changesAxis && surface.has(kBothPans))
      line = withKey(line, Key::Flags, surface.flags | kBothPans, face);
  };
  carry(brush.surface, std::nullopt);
  for (const FaceSurface& own : brush.faces) carry(own.surface, own.face);
  return line;
}

// An item that stores a turn is mirrored across one of its own axes, and turned for the rest.
Motion mirrorInOwnFrame(const Item& item, const Motion& motion) {
  if (!motion.mirrors) return {};
  const Brush* brush = item.as<Brush>();
  const bool isLopsided = brush && brush->shape == Kind::Cyl && brush->slices % 2 != 0;
  // A player or a model has its front along y.
  const bool hasFront = !brush || pans(*brush);
  const bool acrossY = isLopsided || (!hasFront && motion.turn == kHalfTurn);
  return mirrorAcross(acrossY ? 1 : 0, 0);
}

std::string withTurnCarried(const std::string& line, const Item& item, double degrees) {
  const std::size_t index = *turnIndexOf(item);
  if (withinOneTurn(degrees) == withinOneTurn(*turnOf(item))) return line;
  // A turn does nothing to an upright jet, and writing one would spell out all numbers before it.
  const ParticleEmitter* jet = item.as<ParticleEmitter>();
  if (jet && Vec2{jet->direction} == Vec2{0} && item.statement().numbers.size() <= index)
    return line;
  return withNumber(line, index, withinOneTurn(item.as<PlayerStart>() ? -degrees : degrees));
}

constexpr float kRounding = 0.002F;

bool isNear(const Value& a, const Value& b) {
  if (a.index() != b.index()) return false;
  if (const float* number = std::get_if<float>(&a))
    return std::abs(*number - std::get<float>(b)) <= kRounding * std::abs(*number);
  if (const Vec3* vector = std::get_if<Vec3>(&a))
    return glm::distance(*vector, std::get<Vec3>(b)) < kRounding;
  return a == b;
}

// A key that one lacks must say 0 in the other, as a pan does that was turned there and back.
bool hasFieldsOf(const Statement& statement, const Fields& fields, const Fields& others) {
  return std::ranges::all_of(others.entries(), [&](const Fields::Entry& entry) {
    const bool isOwnName =
        entry.key == Key::Next || (entry.key == Key::Name && statement.kind() == Kind::Zone);
    const Value* own = fields.find(entry.key);
    const bool isPan = entry.key == Key::PanU || entry.key == Key::PanV;
    const bool setsNumber = statement.kind() == Kind::ParticleEmitter && entry.key != Key::Tex;
    return isOwnName || setsNumber ||
           (own ? isNear(*own, entry.value) : isPan && entry.value == Value{0.0F});
  });
}

bool hasSameFields(const Statement& statement, const Fields& a, const Fields& b) {
  return hasFieldsOf(statement, a, b) && hasFieldsOf(statement, b, a);
}

}  // namespace

DVec3 Motion::direction(DVec3 way) const {
  return turned(DVec3{mirrors ? -way.x : way.x, way.y, way.z}, turn);
}

Extents Motion::box(const Extents& extents) const {
  constexpr int kBoxDecimals = 6;
  const DVec3 half = extents.size() / 2.0;
  const DVec3 reach =
      glm::max(glm::abs(direction(half)), glm::abs(direction(half * DVec3{1, -1, 1})));
  const DVec3 centre = point(extents.centre());
  return {rounded(centre - reach, kBoxDecimals), rounded(centre + reach, kBoxDecimals)};
}

Motion Motion::then(const Motion& next) const {
  return {mirrors != next.mirrors, withinOneTurn(next.turn + (next.mirrors ? -turn : turn)),
          next.point(shift)};
}

Motion Motion::inverse() const {
  Motion back{mirrors, mirrors ? turn : withinOneTurn(-turn)};
  back.shift = -back.direction(shift);
  return back;
}

bool Motion::keepsAxes() const {
  return std::fmod(turn, kHalfTurn / 2) == 0;
}

Motion shiftBy(DVec3 offset) {
  return {.shift = offset};
}

Motion turnAbout(DVec2 pivot, double degrees) {
  Motion motion{.turn = withinOneTurn(degrees)};
  motion.shift = DVec3{pivot, 0} - motion.direction({pivot, 0});
  return motion;
}

Motion mirrorAcross(int axis, double at) {
  Motion motion{true, axis == 0 ? 0 : kHalfTurn};
  motion.shift[axis] = 2 * at;
  return motion;
}

std::string carried(const Item& item, const Motion& motion) {
  if (motion.onlyShifts()) return movedBy(item, motion.shift);
  if (item.as<Discarded>()) return item.text();
  std::string line = item.bounds ? withPlaceCarried(item, motion) : item.text();
  Motion ownFrame = motion;
  if (const std::optional<double> turn = turnOf(item)) {
    ownFrame = mirrorInOwnFrame(item, motion);
    const double next = motion.turn + (motion.mirrors ? -*turn : *turn) - ownFrame.turn;
    line = withTurnCarried(line, item, next);
  }
  line = withDirectionsCarried(std::move(line), item, ownFrame);
  const Brush* brush = item.as<Brush>();
  if (!brush) return line;
  if (pans(*brush)) line = withPansCarried(std::move(line), *brush, ownFrame);
  return brush->faces.empty() ? line : withFacesCarried(line, ownFrame);
}

bool isSameButForName(const Item& a, const Item& b) {
  const Statement& first = a.statement();
  const Statement& second = b.statement();
  if (first.spec != second.spec || first.op != second.op) return false;
  const std::optional<KitScriptName> script = kitScriptName(first.word(0));
  const bool hasOwnName =
      a.kind() == Kind::PathNode ||
      (script && script->role == kitScriptName(second.word(0)).value_or(KitScriptName{}).role);
  if (first.words != second.words && !hasOwnName) return false;
  const std::optional<std::size_t> turn = turnOf(a) && turnOf(b) ? turnIndexOf(a) : std::nullopt;
  for (std::size_t index = 0; index < first.spec->numbers.size(); ++index) {
    const float apart = std::abs(first.effectiveNumber(index) - second.effectiveNumber(index));
    if (index != turn && apart > kRounding) return false;
  }
  // A mirror may leave a brush turned by half, with its faces' keys swapped to match.
  const double apart = turn ? withinOneTurn(*turnOf(a) - *turnOf(b) + kRounding) : 0;
  const bool isHalfTurned = a.as<Brush>() && std::abs(apart - kHalfTurn) < 2 * kRounding;
  if (apart > 2 * kRounding && !isHalfTurned) return false;
  if (!a.as<Brush>()) return hasSameFields(first, first.fields, second.fields);
  const Motion between{.turn = isHalfTurned ? kHalfTurn : 0};
  return std::ranges::all_of(kFaces, [&](Face face) {
    const Face other = faceToward(Vec3{between.direction(DVec3{faceNormal(face)})});
    return hasSameFields(first, first.fieldsOf(face), second.fieldsOf(other));
  });
}

}  // namespace oz
