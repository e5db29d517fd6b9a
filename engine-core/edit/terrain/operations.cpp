#include "edit/terrain/operations.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "edit/terrain/follow.hpp"
#include "edit/terrain/ground/features.hpp"
#include "edit/terrain/shade.hpp"
#include "format/numbers.hpp"
#include "world/terrain_parts.hpp"

namespace oz::terrain {
namespace {

using edit::Change;

// The game's collision ends about here.
constexpr Span kWorldPlaces{-4900, 4900};
constexpr std::array<std::string_view, 2> kEdgeNames{"open", "closed"};

Result<void> checkRange(std::string_view name, double value, Span limits) {
  if (value >= decimal(limits.low) && value <= decimal(limits.high)) return {};
  return Error{fmt::format("{} must be from {} to {}, not {}", name, formatNumber(limits.low),
                           formatNumber(limits.high), formatNumber(value))};
}

// Numbers, and then keys. The first fault is kept, and the values after it mean nothing.
class CallWords {
 public:
  CallWords(std::string_view text, std::span<const std::string_view> keys) {
    std::string* value = nullptr;
    for (const std::string_view word : splitAtSpaces(text)) {
      const std::string_view key = word.substr(0, word.find('='));
      const std::optional<double> number = exactNumber(word);
      if (key != word && isAmong(keys, key)) {
        value = &(values_[std::string{key}] = word.substr(key.size() + 1));
      } else if (key != word) {
        fail(Error{
            fmt::format("There is no key \"{}\": it takes {}", printable(key), listOf(keys))});
      } else if (value) {
        // A file's name may hold spaces.
        value->append(" ").append(word);
      } else if (number) {
        note(checkRange("A coordinate", *number, kWorldPlaces));
        numbers.push_back(*number);
      } else {
        fail(Error{fmt::format("\"{}\" is no number", printable(word))});
      }
    }
  }

  std::optional<std::string> text(std::string_view key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? std::nullopt
                                  : std::optional{std::string{unquoted(found->second)}};
  }

  std::optional<float> number(std::string_view key, Span limits) {
    if (!text(key)) return std::nullopt;
    const std::optional<double> value = exactNumber(*text(key));
    if (!value)
      fail(Error{fmt::format("{} must be a number, not \"{}\"", key, printable(*text(key)))});
    note(checkRange(key, value.value_or(0), limits));
    return fault ? limits.low : static_cast<float>(*value);
  }

  template <typename Enum>
  std::optional<Enum> choice(std::string_view key, std::span<const std::string_view> names) {
    if (!text(key)) return std::nullopt;
    const std::optional<Enum> value = named<Enum>(names, lowerCase(*text(key)));
    if (!value)
      fail(Error{fmt::format("{} must be one of {}, not \"{}\"", key, listOf(names),
                             printable(*text(key)))});
    return value;
  }

  // The numbers in pairs.
  std::vector<DVec2> places() const {
    std::vector<DVec2> all;
    for (std::size_t at = 1; at < numbers.size(); at += 2)
      all.emplace_back(numbers[at - 1], numbers[at]);
    return all;
  }

  std::vector<double> numbers;
  std::optional<Error> fault;

 private:
  static std::string listOf(std::span<const std::string_view> names) {
    return join(std::vector<std::string>{names.begin(), names.end()}, ", ");
  }
  void fail(Error error) {
    if (!fault) fault = std::move(error);
  }
  void note(const Result<void>& result) {
    if (!result) fail(result.error());
  }

  std::map<std::string, std::string, std::less<>> values_;
};

Result<Field> readGreys(const Assets& assets, const std::string& name) {
  constexpr float kWhite = 65'535;
  const Path file =
      assets.resolve(name, PathUse::Heights).value_or(absolutePath(pathFromText(name)));
  const auto refuse = [&](std::string_view cause) {
    return Error{fmt::format("{}: {}", printable(name), cause)};
  };
  if (!assets.stamp(file))
    return refuse("no such file in the game root, the world's folder or the working folder");
  const Result<std::string> bytes = assets.read(file);
  if (!bytes) return bytes.error();
  const Result<Greys> greys = decodeGreys(*bytes, name);
  if (!greys) return refuse(greys.error().message);
  // More than this would only be skipped over.
  const Cell size = glm::min(Cell{greys->width, greys->height}, 4 * kLongestSide + 1);
  Field field{size};
  forEachIn(field.all(), [&](Cell at) {
    const Cell from = at * (Cell{greys->width, greys->height} - 1) / glm::max(size - 1, 1);
    field[at] = static_cast<float>(
                    greys->levels[static_cast<std::size_t>(from.y) * greys->width + from.x]) /
                kWhite;
  });
  return field;
}

Result<Source> firstSource(const World& world, const NewGround& wanted, Cell cells) {
  if (wanted.image.empty()) return landformSource(cells, wanted.landform);
  const Result<Field> greys = readGreys(world.assets(), wanted.image);
  if (!greys) return greys.error();
  Source source =
      imageSource(cells, *greys, wanted.landform.height.value_or(usualHeight(Shape::Hills, cells)));
  source.seed = wanted.landform.seed;
  source.closed = wanted.landform.closed;
  return source;
}

Result<void> extendGround(Change& draft, const World& world, const Placed& placed,
                          const NewGround& wanted) {
  if (Result<void> unedited = checkUnedited(world, placed); !unedited) return unedited;
  const Cell cells = placed.land->ground.cells();
  const DVec2 corner{placed.site.origin};
  const DVec2 low = glm::min(glm::floor(glm::min(wanted.from, wanted.to) - corner), 0.0);
  const DVec2 high = glm::max(glm::ceil(glm::max(wanted.from, wanted.to) - corner), DVec2{cells});
  if (Cell{high - low} == cells)
    return Error{"There is ground there already. To extend it, reach beyond its edge"};
  if (Result<void> fits = checkSize(high - low); !fits) return fits;
  Result<Source> wider = firstSource(world, wanted, Cell{high - low});
  if (!wider) return wider.error();
  const Build build = buildTerrain(
      world, placed, extendedSource(placed.land->source, Cell{-low}, *std::move(wider)),
      Finish::Full, placed.site.origin + DVec3{low, 0});
  if (Result<void> written = writeTerrain(draft, world, build); !written) return written;
  moveOnto(draft, world.updated(draft.document), build.after);
  return {};
}

}  // namespace

Result<NewGround> parseGroundCall(std::string_view text) {
  constexpr std::array<std::string_view, 7> kKeys{"shape", "seed",    "height", "image",
                                                  "edge",  "climate", "z"};
  CallWords words{text, kKeys};
  const float seed = words.number("seed", {0, 1 << 24}).value_or(1);
  NewGround wanted{
      .base = decimal(words.number("z", kWorldPlaces).value_or(0)),
      .landform = {words.choice<Shape>("shape", kShapeNames).value_or(Shape::Flat),
                   static_cast<std::uint32_t>(seed), words.number("height", {0, kMostHeight}),
                   words.choice<int>("edge", kEdgeNames).value_or(1) == 1},
      .image = words.text("image").value_or(""),
      .climate = words.choice<Climate>("climate", kClimateNames)};
  if (words.fault) return *words.fault;
  if (words.numbers.size() != 4) return Error{"Ground takes four numbers: X0 Y0 X1 Y1"};
  if (seed != std::floor(seed)) return Error{"seed must be a whole number"};
  if (words.text("image") && (words.text("shape") || wanted.image.empty()))
    return Error{"Give either shape= or the name of an image="};
  wanted.from = {words.numbers[0], words.numbers[1]};
  wanted.to = {words.numbers[2], words.numbers[3]};
  return wanted;
}

Result<void> makeGround(Change& draft, const World& world, const NewGround& wanted) {
  const DVec2 low = glm::floor(glm::min(wanted.from, wanted.to));
  const DVec2 high = glm::ceil(glm::max(wanted.from, wanted.to));
  for (const double number : {low.x, low.y, high.x, high.y, wanted.base}) {
    if (Result<void> fits = checkRange("A coordinate", number, kWorldPlaces); !fits) return fits;
  }
  for (const Group* group : terrainsIn(world)) {
    const Result<Placed> placed = openTerrain(world, *group);
    if (!placed) continue;
    const DVec2 shared =
        glm::min(high, DVec2{placed->bounds().max}) - glm::max(low, DVec2{placed->site.origin});
    if (shared.x >= 0 && shared.y >= 0) return extendGround(draft, world, *placed, wanted);
  }
  if (Result<void> fits = checkSize(high - low); !fits) return fits;
  Result<Source> source = firstSource(world, wanted, Cell{high - low});
  if (!source) return source.error();
  source->sun = sunOf(world);
  source->climate = wanted.climate.value_or(source->climate);
  const Build build = buildTerrain(world, {.site = {.origin = {low, wanted.base}}},
                                   *std::move(source), Finish::Full);
  if (!standingPlaceNear(build.after.land->ground, Vec2{0}, false))
    return Error{"That ground would be too steep to stand on anywhere. Make it lower, or larger"};
  moveOnto(draft, world, build.after);
  draft.selection.clear();
  return writeTerrain(draft, world, build);
}

Result<void> sculpt(Change& draft, const World& world, DVec2 at, Dab dab, std::string_view more) {
  constexpr std::array<std::string_view, 2> kKeys{"falloff", "z"};
  CallWords words{more, std::span{kKeys}.first(dab.stroke == Stroke::Flatten ? 2 : 1)};
  if (dab.stroke == Stroke::Crags && words.text("falloff"))
    return Error{"Crags have no falloff: they begin with a face"};
  dab.falloff = words.number("falloff", {0, 1}).value_or(dab.falloff);
  const std::optional<float> z = words.number("z", kWorldPlaces);
  if (words.fault) return *words.fault;
  if (words.numbers.size() % 2 != 0 || words.numbers.size() > 2 * kMostCurvePoints)
    return Error{fmt::format("A stroke goes on through at most {} points, each an X and a Y",
                             kMostCurvePoints)};
  const bool inUnits = dab.stroke == Stroke::Raise || dab.stroke == Stroke::Lower ||
                       dab.stroke == Stroke::Roughen || dab.stroke == Stroke::Crags;
  if (Result<void> fits = checkRange("RADIUS", dab.radius, kRadii); !fits) return fits;
  if (Result<void> fits = checkRange("AMOUNT", dab.amount, {0, inUnits ? kMostHeight : 1}); !fits)
    return fits;
  std::vector<DVec2> places = words.places();
  places.insert(places.begin(), at);
  const Result<Placed> placed = terrainAt(world, places);
  if (!placed) return placed.error();
  Source source = placed->land->source;
  dab.at = placed->local(at);
  if (dab.stroke == Stroke::Flatten) {
    dab.level =
        z ? *z - static_cast<float>(placed->site.origin.z) : blendedAt(source.heights, dab.at);
    dab.level = std::clamp(dab.level, -kMostHeight, kMostHeight);
  }
  for (const DVec2 place : words.places()) dab.onward.push_back(placed->local(place));
  applyDab(source, dab);
  return reshapeTerrain(draft, world, *placed, std::move(source));
}

Result<void> addRamp(Change& draft, const World& world, DVec2 from, DVec2 to, double width) {
  if (Result<void> fits = checkRange("WIDTH", width, kCurveWidths); !fits) return fits;
  const Result<Placed> placed = terrainAt(world, std::array{from});
  if (!placed) return placed.error();
  if (!placed->holds(to) || from == to) return Error{"A ramp joins two points of one terrain"};
  Source source = placed->land->source;
  const auto end = [&](DVec2 place) {
    return Vec3{placed->local(place),
                drawnHeight(placed->land->ground.heights, placed->local(place))};
  };
  applyRamp(source, end(from), end(to), static_cast<float>(width / 2), 1);
  return reshapeTerrain(draft, world, *placed, std::move(source));
}

Result<void> checkCurve(const Land& land, const Curve& curve) {
  const Course course = courseOf(curve);
  if (course.size() < 3) return Error{"A path's points must be at least 2 apart"};
  if (curve.kind != CurveKind::Trail) return {};
  const float climb = blendedAt(land.source.heights, course.back().at) -
                      blendedAt(land.source.heights, course.front().at);
  if (std::abs(climb) <= kTrailGrades.high * static_cast<float>(course.size()) &&
      isWalkBetween(land.ground, course.front().at, course.back().at))
    return {};
  return Error{
      "Nobody could walk this trail to its end. It climbs at most 1 in 2, so give it more length, "
      "wider bends, and a way round walls and falls"};
}

Result<void> addPath(Change& draft, const World& world, CurveKind kind, std::string_view text) {
  const std::array<std::string_view, 2> keys{"width",
                                             kind == CurveKind::River ? "depth" : "height"};
  CallWords words{text, std::span{keys}.first(kind == CurveKind::Trail ? 1 : 2)};
  const float width = words.number(keys[0], kCurveWidths).value_or(usualWidth(kind));
  Curve curve{kind, words.number(keys[1], kCurveSizes).value_or(usualSize(kind))};
  if (words.fault) return *words.fault;
  if (words.numbers.size() < 4 || words.numbers.size() % 2 != 0 ||
      words.numbers.size() > 2 * kMostCurvePoints)
    return Error{
        fmt::format("A path takes from 2 to {} points, each an X and a Y", kMostCurvePoints)};
  const std::vector<DVec2> places = words.places();
  const Result<Placed> placed = terrainAt(world, places);
  if (!placed) return placed.error();
  for (const DVec2 place : places) curve.points.push_back({placed->local(place), width});
  Source source = placed->land->source;
  if (source.curves.size() >= kMostCurves)
    return Error{fmt::format("A terrain holds at most {} paths", kMostCurves)};
  source.curves.push_back(curve);
  const Build build = buildTerrain(world, *placed, std::move(source), Finish::Full);
  if (Result<void> sound = checkCurve(*build.after.land, curve); !sound) return sound;
  return writeTerrain(draft, world, build);
}

Result<Source> withLake(const Land& land, Vec2 place, std::optional<float> level) {
  constexpr float kShallowest = 0.2F;
  Source source = land.source;
  // As the lakes find it: before rivers and trails.
  const Field heights = basinHeights(source);
  const Cell bottom = hollowBelow(heights, place);
  const auto isThere = [&](const Lake& lake) { return covers(heights, lake, bottom); };
  const bool hadOne = std::erase_if(source.lakes, isThere) > 0;
  if (!level) return hadOne ? Result<Source>{std::move(source)} : Error{"There is no lake there"};
  if (source.lakes.size() >= kMostCurves)
    return Error{fmt::format("A terrain holds at most {} lakes", kMostCurves)};
  const Lake lake{Vec2{bottom}, *level};
  if (*level < heights[bottom] + kShallowest)
    return Error{"That level is not above the bottom of the hollow"};
  if (heldLevel(heights, lake) < heights[bottom] + kShallowest)
    return Error{"Water would run off the ground's edge from there. Dig a hollow first"};
  source.lakes.push_back(lake);
  return source;
}

Result<void> addLake(Change& draft, const World& world, DVec2 at, double level) {
  const Result<Placed> placed = terrainAt(world, std::array{at});
  if (!placed) return placed.error();
  const double height =
      std::clamp<double>(level - placed->site.origin.z, -kMostHeight, kMostHeight);
  Result<Source> source = withLake(*placed->land, placed->local(at), static_cast<float>(height));
  if (!source) return source.error();
  return reshapeTerrain(draft, world, *placed, *std::move(source));
}

Result<const Group*> chosenTerrain(const World& world, std::span<const ItemId> selection) {
  const auto part =
      std::ranges::find_if(selection, [&](ItemId id) { return isTerrainPart(world, id); });
  if (part != selection.end()) return world.groupOf(*part);
  const std::vector<const Group*> terrains = terrainsIn(world);
  if (terrains.size() == 1) return terrains.front();
  return Error{terrains.empty() ? "This world has no terrain" : "Select one of the terrains"};
}

Result<void> setTerrain(Change& draft, const World& world, const Group& group,
                        std::string_view text) {
  constexpr std::array<std::string_view, 6> kKeys{"edge", "climate", "snow",
                                                  "sea",  "scenery", "sound"};
  constexpr std::array<std::string_view, 2> kNoOrYes{"no", "yes"};
  const Result<Placed> placed = openForEditing(world, group);
  if (!placed) return placed.error();
  CallWords words{text, kKeys};
  Source source = placed->land->source;
  source.closed = words.choice<int>("edge", kEdgeNames).value_or(source.closed ? 1 : 0) == 1;
  source.sounds = words.choice<int>("sound", kNoOrYes).value_or(source.sounds ? 1 : 0) == 1;
  source.climate = words.choice<Climate>("climate", kClimateNames).value_or(source.climate);
  source.scenery = words.number("scenery", {0, kLongestSide}).value_or(source.scenery);
  for (const auto& [key, level] : {std::pair{"snow", &source.snowLine}, {"sea", &source.sea}}) {
    if (words.text(key) == "none") {
      level->reset();
    } else if (const std::optional<float> z = words.number(key, kWorldPlaces)) {
      *level = *z - static_cast<float>(placed->site.origin.z);
    }
  }
  if (words.fault) return *words.fault;
  if (!words.numbers.empty()) return Error{"A terrain's settings are written KEY=VALUE"};
  return reshapeTerrain(draft, world, *placed, std::move(source));
}

Result<void> rebuildTerrain(Change& draft, const World& world, const Group& group) {
  const Result<Placed> placed = openTerrain(world, group);
  if (!placed) return placed.error();
  Source source = placed->land->source;
  source.sun = sunOf(world);
  source.layer(Layer::Shade) = shadeOn(world, *placed, source.sun);
  return reshapeTerrain(draft, world, *placed, std::move(source));
}

}  // namespace oz::terrain
