// Too few numbers, too many, and numbers in the wrong place or unit.

#include <algorithm>
#include <cmath>

#include "assets/images/textures.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "check/families.hpp"
#include "format/ozone/writer.hpp"
#include "geometry/surfaces.hpp"
#include "world/terrain_parts.hpp"

namespace oz::check {

const Rules kNumberRules{
    {"not-finite", kWarning, "A number is infinite or NaN",
     "The game takes any word that begins with inf or nan for a number. Unless it is a setting's "
     "value, the line is left out of the geometry."},
    {"out-of-range", kWarning, "A number is beyond a limit",
     "A statement beyond 1,000,000 is left out of the geometry, and slices are capped at 1,024. A "
     "sphere needs 3 segments."},
    {"too-few-numbers", kWarning, "An entity is discarded",
     "It has fewer numbers than the game needs."},
    {"spawn-args", kError, "A spawn lacks numbers",
     "The game discards a playerstart with fewer than three numbers. Write x y z yaw."},
    {"mesh-args", kError, "A mesh is discarded", "It needs x y z and a yaw."},
    {"surplus-numbers", kWarning, "There are more numbers than places",
     "The game ignores them, such as a yaw on an npc or a slot on a sphere. One such number is an "
     "info."},
    {"key-as-number", kWarning, "A key lands in the wrong place",
     "scale= and radius= only add a number where they stand. Write all the earlier numbers first."},
    {"trigger-flags", kWarning, "A trigger's flags are misread",
     "Write the bare word once, and team=N. A seventh number is taken for once, and once=1 ends "
     "the line."},
    {"short-brush", kWarning, "A brush lacks sizes",
     "The game fills in defaults. Write all its numbers."},
    {"flat-box", kWarning, "A box has no height, width or depth",
     "Its two faces flicker in one plane, and it collides 0.1 thick. The sizes are w h d: give "
     "each "
     "one."},
    {"plane-default", kWarning, "A plane with no normal is a wall",
     "It faces +y. For a floor, write pln x y z 0 0 1."},
    {"slot-as-rot", kWarning, "A slot is taken for a turn",
     "The number after a box's sizes is its turn, and the slot comes next. On a pyr it is the "
     "slot. Write both to say which is meant."},
    {"size-order", kWarning, "A box's sizes are in the wrong order",
     "They are w h d: the height is in the middle. Swap the last two."},
    {"light-units", kWarning, "A colour or cone is in the wrong unit",
     "Colours on a line run from 0 to 255, and a spot's cones are cosines."},
};

namespace {

// Slots run from 1, and few worlds turn a box by so little.
constexpr float kHighestLikelySlot = 4;
constexpr float kLeastLikelyTurn = 15;
constexpr float kFullChannel = 255;

std::string numberNames(const StatementSpec& spec, std::size_t first, std::size_t end) {
  std::vector<std::string> names;
  for (std::size_t at = first; at < end; ++at) names.emplace_back(spec.numbers[at].name);
  return join(names, " ");
}

void checkDiscarded(LineFindings& notes, Discarded::Reason reason) {
  const StatementSpec& spec = *notes.statement().spec;
  if (reason == Discarded::Reason::NotFinite) {
    notes.warn("not-finite",
               "A number here is infinite or NaN: the game reads any word that begins with inf or "
               "nan so. The line is left out of the world");
  } else if (reason == Discarded::Reason::OutOfRange) {
    notes.warn(
        "out-of-range",
        "A number here lies beyond the limit of 1,000,000. The line is left out of the world");
  }
  if (reason != Discarded::Reason::TooFewNumbers) return;
  const std::size_t count = notes.statement().numbers.size();
  const std::string message = fmt::format("The game discards this {}: it has {} and needs {}: {}",
                                          spec.keyword, counted(count, "number"), spec.leastNumbers,
                                          numberNames(spec, 0, spec.leastNumbers));
  const bool explained = notes.hasWarned();
  if (spec.kind == Kind::PlayerStart) {
    notes.error("spawn-args", message);
  } else if (isMesh(spec.kind)) {
    notes.error("mesh-args", message);
  } else if (!explained) {
    notes.warn("too-few-numbers", message);
  }
  if (!explained && count + 1 == spec.leastNumbers && spec.numbers[count].unit == Unit::Degrees) {
    notes.fix("Add a yaw of 0", withNumber(notes.text(), count, 0));
  }
}

// A key whose value joins the numbers, but not at the place that it is meant for.
void checkJoiningKeys(LineFindings& notes) {
  const Statement& statement = notes.statement();
  for (const Token& token : statement.tokens) {
    if (token.role != Role::Key) continue;
    const KeySpec& key = *statement.spec->findKey(*token.key);
    const auto place = static_cast<std::size_t>(token.index);
    if (!key.joinsNumbers || place == *key.joinsNumbers) continue;
    const std::string text = excerpt(token.in(notes.text()));
    const std::string rest = withToken(notes.text(), token, "");
    if (place < *key.joinsNumbers && key.key != Key::Bidir) {
      notes.warn("key-as-number", fmt::format("{} only adds a number where it stands, and here the "
                                              "game takes it for {}. Write {} first",
                                              text, statement.spec->numbers[place].name,
                                              numberNames(*statement.spec, 0, *key.joinsNumbers)));
      const std::string filled = withNumber(
          rest, *key.joinsNumbers - 1, decimal(readStatement(rest)->number(*key.joinsNumbers - 1)));
      notes.fix("Put it after the numbers",
                withKey(filled, key.key, decimal(statement.numbers[place])));
    } else if (place > *key.joinsNumbers &&
               statement.numbers[place] != statement.numbers[*key.joinsNumbers]) {
      notes.warn("key-as-number", fmt::format("The game ignores {}: number {} sets {} already",
                                              text, *key.joinsNumbers + 1,
                                              statement.spec->numbers[*key.joinsNumbers].name));
    }
    return;
  }
}

void checkSurplus(LineFindings& notes) {
  const Statement& statement = notes.statement();
  const std::size_t places = statement.spec->numbers.size();
  std::vector<const Token*> surplus;
  bool meansSomething = false;
  for (const Token& token : meantTokens(statement, notes.text())) {
    if (token.role != Role::Number || static_cast<std::size_t>(token.index) < places) continue;
    surplus.push_back(&token);
    meansSomething = meansSomething || statement.numbers[token.index] != 0;
  }
  if (surplus.empty()) return;
  if (statement.kind() == Kind::Trigger) {
    notes.warn("trigger-flags",
               "A trigger has six numbers. The game takes a seventh for once, and once for the "
               "team. Write the word once instead");
  } else {
    notes.add(
        "surplus-numbers", warningIf(meansSomething && surplus.size() > 1),
        fmt::format("The game ignores {} here: {} takes only {}", counted(surplus.size(), "number"),
                    statement.spec->keyword, numberNames(*statement.spec, 0, places)));
  }
  std::string trimmed = notes.text();
  for (auto token = surplus.rbegin(); token != surplus.rend(); ++token)
    trimmed = withToken(trimmed, **token, "");
  if (statement.kind() == Kind::Trigger && statement.numbers[places] != 0) {
    trimmed = withKey(trimmed, Key::Once, 1);
  }
  notes.fix("Remove the extra numbers", trimmed);
}

// withNumber leaves out what equals its default, and here the defaults are to be spelled out.
std::string withDefaultsUpTo(const LineFindings& notes, std::size_t count) {
  const Statement& statement = notes.statement();
  const auto last = std::find_if(statement.tokens.rbegin(), statement.tokens.rend(),
                                 [](const Token& token) { return token.role == Role::Number; });
  std::string defaults;
  for (std::size_t at = statement.numbers.size(); at < count; ++at)
    defaults += " " + formatNumber(statement.number(at));
  return std::string{notes.text()}.insert(last->end, defaults);
}

void checkShortBrush(LineFindings& notes) {
  const Statement& statement = notes.statement();
  const StatementSpec& spec = *statement.spec;
  const std::size_t count = statement.numbers.size();
  const std::size_t needed = spec.kind == Kind::Sph ? 4 : 6;
  if (count >= needed) return;
  if (spec.kind == Kind::Pln && count == 3) {
    notes.warn("plane-default", "A pln with no normal is a wall facing +y. For a floor, add 0 0 1");
    notes.fix("Make it face up", withPoint(notes.text(), 3, {0, 0, 1}));
    return;
  }
  notes.warn("short-brush",
             fmt::format(
                 "This {} lacks {}, so the game {}", spec.keyword, numberNames(spec, count, needed),
                 count < 3 ? "puts it at the origin, in its default size" : "takes the defaults"));
  if (count >= 3) {
    notes.fix("Write the defaults out", withDefaultsUpTo(notes, needed));
  }
}

void checkFlatness(LineFindings& notes, const Brush& brush) {
  if (brush.shape != Kind::Box || notes.hasWarned()) return;
  for (const auto& [size, name] :
       {std::pair{brush.size.z, "height"}, {brush.size.x, "width"}, {brush.size.y, "depth"}}) {
    if (size != 0) continue;
    notes.warn("flat-box",
               fmt::format("This box has a {} of 0, so it {}", name,
                           brush.cuts() ? "cuts only a slit"
                                        : "is a flickering sheet that collides 0.1 thick"));
    return;
  }
}

void checkSlotAndTurn(LineFindings& notes, const Brush& brush) {
  const Statement& statement = notes.statement();
  const auto slot = statement.spec->findNumber("slot");
  if (brush.shape == Kind::Pyr && static_cast<float>(std::abs(brush.slot)) >= kLeastLikelyTurn &&
      brush.slot % static_cast<int>(kLeastLikelyTurn) == 0 &&
      brush.slot > std::ssize(tilesetFiles(notes.assets()))) {
    notes.warn(
        "slot-as-rot",
        fmt::format("A pyr cannot be turned: the game takes {} for a texture slot", brush.slot));
    notes.fix("Write slot 0", withNumber(notes.text(), *slot, 0));
  }
  const auto rot = statement.spec->findNumber("rot");
  const bool hasTexture =
      !texturePathOf(brush).empty() || brush.surface.texSlot > 0 || !brush.surface.material.empty();
  if (!rot || statement.numbers.size() != *rot + 1 || hasTexture || brush.yaw < 1 ||
      brush.yaw > kHighestLikelySlot || brush.yaw != std::floor(brush.yaw)) {
    return;
  }
  notes.warn("slot-as-rot",
             fmt::format("The last number turns this brush by {0} degrees. For texture slot {0}, "
                         "write 0 {0}; to keep the turn, write {0} 0",
                         formatNumber(brush.yaw)));
  notes.fix("Make it the slot", withNumber(withNumber(notes.text(), *rot, 0), *slot, brush.yaw));
}

// A wide, tall, thin box that is centred where a floor would be.
void checkSizeOrder(LineFindings& notes, const Brush& brush) {
  constexpr float kFloorProportion = 8;
  const Vec3 size = glm::abs(brush.size);
  if (brush.shape != Kind::Box || brush.cuts() ||
      std::min(size.x, size.z) < kFloorProportion * std::max(size.y, 1.0F) ||
      std::abs(brush.position.z) > size.y || std::abs(brush.position.y) > size.z / 2) {
    return;
  }
  if (isTerrainPart(notes.world(), notes.item().id())) return;  // nobody typed it
  notes.warn("size-order", fmt::format("A box's sizes are w h d, so this is a wall {} high, half "
                                       "of it underground. For a floor, swap the last two",
                                       measure(size.z)));
  notes.fix("Swap height and depth", withNumber(withNumber(notes.text(), 4, decimal(brush.size.y)),
                                                5, decimal(brush.size.z)));
}

void checkSlices(LineFindings& notes, const Brush& brush) {
  const auto place =
      notes.statement().spec->findNumber(brush.shape == Kind::Sph ? "segments" : "slices");
  if (!place) return;
  const float count = notes.statement().number(*place);
  if (!(count <= limits::kSlices)) {
    notes.warn(
        "out-of-range",
        fmt::format("This asks for more than the limit of {} slices, and is shown with that many",
                    limits::kSlices));
  } else if (brush.shape == Kind::Sph && count < 3) {
    notes.warn("out-of-range", "The game draws nothing for a sphere of under 3 segments");
  } else {
    return;
  }
  notes.fix("Use the usual number",
            withNumber(notes.text(), *place, notes.statement().spec->numbers[*place].fallback));
}

void checkColour(LineFindings& notes, std::size_t first) {
  const Statement& statement = notes.statement();
  const Vec3 colour{statement.effectiveNumber(first), statement.effectiveNumber(first + 1),
                    statement.effectiveNumber(first + 2)};
  const float highest = std::max({colour.r, colour.g, colour.b});
  if (highest <= 0 || (highest > 1 && highest <= kFullChannel)) return;
  const bool isLight = statement.kind() == Kind::Light;
  if (highest > 1 && !isLight) return;
  notes.warn("light-units",
             fmt::format("Colours run from 0 to 255, so {} {} {} is {}", formatNumber(colour.r),
                         formatNumber(colour.g), formatNumber(colour.b),
                         highest > 1 ? "another colour in the game" : "nearly black"));
  const DVec3 scaled =
      glm::round(DVec3{colour} * static_cast<double>(kFullChannel / std::max(highest, 1.0F)));
  notes.fix("Scale it to 255", withPoint(notes.text(), first, scaled));
}

void checkUnits(LineFindings& notes) {
  const Statement& statement = notes.statement();
  const std::vector<NumberSpec>& numbers = statement.spec->numbers;
  std::string cosines = notes.text();
  for (std::size_t at = 0; at < std::min(numbers.size(), statement.numbers.size()); ++at) {
    if (numbers[at].unit == Unit::Red &&
        statement.numbers.size() >= std::max(at + 3, numbers[at].needs)) {
      checkColour(notes, at);
    }
    if (numbers[at].unit == Unit::Cosine && statement.numbers[at] > 1) {
      cosines =
          withNumber(cosines, at, roundedTo(std::cos(glm::radians(statement.numbers[at])), 3));
    }
  }
  if (cosines == notes.text()) return;
  notes.warn("light-units", "A spot's cones are cosines, from 0 to 1, and these look like degrees");
  notes.fix("Write their cosines", cosines);
}

}  // namespace

void checkNumbers(LineFindings& notes) {
  if (const auto* discarded = notes.item().as<Discarded>())
    return checkDiscarded(notes, discarded->reason);
  // After a misread token, the numbers are not where their author put them.
  if (notes.hasWarned()) return;
  checkJoiningKeys(notes);
  checkSurplus(notes);
  checkUnits(notes);
  if (const Brush* brush = notes.item().as<Brush>()) {
    checkShortBrush(notes);
    checkSlotAndTurn(notes, *brush);
    checkFlatness(notes, *brush);
    checkSizeOrder(notes, *brush);
    checkSlices(notes, *brush);
  }
}

}  // namespace oz::check
