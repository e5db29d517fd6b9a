#include "play/player/inputs.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include <algorithm>
#include "base/encoding.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "format/numbers.hpp"

namespace oz::play {
namespace {

using Json = nlohmann::json;

constexpr int kSampleDecimals = 4;
constexpr std::size_t kLongestQuote = 40;

struct KeyName {
  std::string_view name;
  bool Keys::*held;
};
constexpr std::array kKeyNames{KeyName{"forward", &Keys::forward}, KeyName{"back", &Keys::back},
                               KeyName{"left", &Keys::left},       KeyName{"right", &Keys::right},
                               KeyName{"jump", &Keys::jump},       KeyName{"sprint", &Keys::sprint},
                               KeyName{"crouch", &Keys::crouch}};

struct ButtonName {
  std::string_view name;
  bool Segment::*held;
};
constexpr std::array kButtonNames{ButtonName{"fire", &Segment::fire},
                                  ButtonName{"reload", &Segment::reload},
                                  ButtonName{"use", &Segment::use}};

// Reads on after a fault, with harmless values, and keeps the first one.
class InputsReader {
 public:
  Inputs read(const Json& file, float spawnYaw) {
    Inputs inputs;
    if (const Json* start = member(file, "start")) {
      const Json* yaw = member(*start, "yaw");
      inputs.start = PlayerStart{point(member(*start, "feet"), "start.feet"),
                                 yaw ? number(*yaw, "start.yaw") : 0};
    }
    inputs.movement = movement(file, {}, "");
    inputs.game = isOn(file, "game", false, "");
    inputs.holdsView = isOn(file, "hold_view", false, "");
    if (const Json* rows = member(file, "heightmap_pixels")) inputs.pixels = pixels(*rows);

    const Json* list = member(file, "input");
    if (!expect(list && list->is_array(), "input", "a list of segments")) return inputs;
    Input input{.yaw = inputs.start ? inputs.start->yaw : spawnYaw};
    Movement current = inputs.movement;
    for (const Json& entry : *list) {
      const std::string where = fmt::format("input[{}].", inputs.segments.size());
      inputs.segments.push_back(segment(entry, where, input, current));
      input = inputs.segments.back().input;
      current = inputs.segments.back().movement.value_or(current);
    }
    expect(inputs.ticks() <= kMostTicks, "input", fmt::format("at most {} ticks", kMostTicks));
    return inputs;
  }

  const std::string& fault() const { return fault_; }

 private:
  static const Json* member(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? nullptr : &*found;
  }

  static bool isWhole(const Json& value, double most) {
    if (!value.is_number()) return false;
    const auto whole = value.get<double>();
    return whole >= 0 && whole <= most && whole == std::floor(whole);
  }

  bool expect(bool holds, std::string_view where, std::string_view what) {
    if (!holds && fault_.empty()) fault_ = fmt::format("{} must be {}", where, what);
    return holds;
  }

  float number(const Json& value, std::string_view where) {
    const bool fits = value.is_number() && std::abs(value.get<double>()) <= limits::kCoordinate;
    return expect(fits, where, "a number within a million of 0") ? value.get<float>() : 0;
  }

  Vec3 point(const Json* value, std::string_view where) {
    if (!expect(value && value->is_array() && value->size() == 3, where, "[x, y, z]")) return {};
    return {number((*value)[0], where), number((*value)[1], where), number((*value)[2], where)};
  }

  bool isOn(const Json& object, const char* key, bool fallback, const std::string& where) {
    const Json* found = member(object, key);
    return found && expect(found->is_boolean(), where + key, "true or false") ? found->get<bool>()
                                                                              : fallback;
  }

  Movement movement(const Json& object, const Movement& before, const std::string& where) {
    return {isOn(object, "head_bob", before.headBob, where),
            isOn(object, "slide", before.slide, where),
            isOn(object, "no_clip", before.noClip, where)};
  }

  void readKeys(const Json* list, const std::string& where, Segment& result) {
    if (!list || !expect(list->is_array(), where, "a list of key names")) return;
    for (const Json& entry : *list) {
      const std::string name = entry.is_string() ? entry.get<std::string>() : "";
      const auto* key = std::ranges::find(kKeyNames, name, &KeyName::name);
      const auto* button = std::ranges::find(kButtonNames, name, &ButtonName::name);
      if (key != kKeyNames.end()) {
        result.input.keys.*key->held = true;
      } else if (button != kButtonNames.end()) {
        result.*button->held = true;
      } else {
        expect(
            false, where,
            "among forward, back, left, right, jump, sprint, crouch, fire, reload and use" +
                (name.empty() ? ""
                              : ", and not \"" + printable(name.substr(0, kLongestQuote)) + "\""));
      }
    }
  }

  Segment segment(const Json& entry, const std::string& where, const Input& last,
                  const Movement& current) {
    Segment result{.input = {{}, last.yaw, last.pitch},
                   .setsYaw = member(entry, "yaw") != nullptr,
                   .setsPitch = member(entry, "pitch") != nullptr};
    const Json* ticks = member(entry, "ticks");
    if (expect(ticks && isWhole(*ticks, kMostTicks), where + "ticks",
               fmt::format("a whole number from 0 to {}", kMostTicks))) {
      result.ticks = ticks->get<int>();
    }
    readKeys(member(entry, "keys"), where + "keys", result);
    const Json* slot = member(entry, "slot");
    if (slot && expect(isWhole(*slot, kHotbarSlots) && *slot != 0, where + "slot", "from 1 to 8")) {
      result.slot = slot->get<int>() - 1;
    }
    if (const Json* speed = member(entry, "vertical_speed"))
      result.verticalSpeed = number(*speed, where + "vertical_speed");
    if (const Json* yaw = member(entry, "yaw")) result.input.yaw = number(*yaw, where + "yaw");
    if (const Json* up = member(entry, "pitch")) result.input.pitch = number(*up, where + "pitch");
    if (const Json* place = member(entry, "place")) result.place = point(place, where + "place");
    if (const Movement next = movement(entry, current, where); next != current) {
      result.movement = next;
    }
    return result;
  }

  HeightPixelsPtr pixels(const Json& rows) {
    const auto holds = [&](bool condition) {
      return expect(condition, "heightmap_pixels", "rows of equal length, of greys from 0 to 255");
    };
    if (!holds(rows.is_array() && !rows.empty())) return nullptr;
    HeightPixels image{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
    for (const Json& row : rows) {
      if (!holds(row.is_array() && !row.empty() && row.size() == rows[0].size())) return nullptr;
      for (const Json& grey : row) {
        if (!holds(isWhole(grey, UINT8_MAX))) return nullptr;
        image.grey.push_back(grey.get<std::uint8_t>());
      }
    }
    return std::make_shared<HeightPixels>(std::move(image));
  }

  std::string fault_;
};

std::string pointJson(Vec3 point) {
  return fmt::format("[{}, {}, {}]", formatNumber(point.x), formatNumber(point.y),
                     formatNumber(point.z));
}

std::string segmentJson(const Segment& segment, const Input* last) {
  std::vector<std::string> keys;
  for (const KeyName& key : kKeyNames) {
    if (segment.input.keys.*key.held) keys.push_back(fmt::format("\"{}\"", key.name));
  }
  for (const ButtonName& button : kButtonNames) {
    if (segment.*button.held) keys.push_back(fmt::format("\"{}\"", button.name));
  }
  std::string text =
      fmt::format(R"(  {{"ticks": {}, "keys": [{}])", segment.ticks, join(keys, ", "));
  if (!last || segment.input.yaw != last->yaw) {
    text += ", \"yaw\": " + formatNumber(segment.input.yaw);
  }
  if (segment.input.pitch != (last ? last->pitch : 0)) {
    text += ", \"pitch\": " + formatNumber(segment.input.pitch);
  }
  if (segment.place) text += ", \"place\": " + pointJson(*segment.place);
  if (segment.verticalSpeed != 0)
    text += ", \"vertical_speed\": " + formatNumber(segment.verticalSpeed);
  if (segment.slot) text += fmt::format(", \"slot\": {}", *segment.slot + 1);
  if (const auto& movement = segment.movement) {
    text += fmt::format(R"(, "head_bob": {}, "slide": {}, "no_clip": {})", movement->headBob,
                        movement->slide, movement->noClip);
  }
  return text + "}";
}

std::string pixelsJson(const HeightPixels& image) {
  std::string text = "[[";
  for (std::size_t place = 0; place < image.grey.size(); ++place) {
    if (place > 0) text += place % image.columns == 0 ? "], [" : ",";
    text += std::to_string(image.grey[place]);
  }
  return text + "]]";
}

}  // namespace

Segment segmentOf(const Controls& controls) {
  return {.input = controls.input,
          .fire = controls.fire,
          .reload = controls.reload,
          .use = controls.use,
          .slot = controls.slot};
}

void Inputs::add(const Input& input) {
  addControls({input});
}

void Inputs::addControls(const Controls& controls) {
  if (segments.empty() || segments.back().controls() != controls)
    segments.push_back(segmentOf(controls));
  ++segments.back().ticks;
}

std::size_t Inputs::ticks() const {
  std::size_t count = 0;
  for (const Segment& segment : segments) count += segment.ticks;
  return count;
}

Result<Inputs> readInputs(std::string_view json, std::string_view name, float spawnYaw) {
  Json file;
  try {
    file = Json::parse(asUtf8(json), nullptr, true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    return Error{fmt::format("{}: not JSON: {}", name, printable(what.substr(what.find(' ') + 1)))};
  }
  InputsReader reader;
  Inputs inputs = reader.read(file, spawnYaw);
  if (!reader.fault().empty()) return Error{fmt::format("{}: {}", name, reader.fault())};
  return inputs;
}

std::string toJson(const Inputs& inputs) {
  std::string text = "{\n";
  if (inputs.start) {
    text += fmt::format("\"start\": {{\"feet\": {}, \"yaw\": {}}},\n",
                        pointJson(inputs.start->feet), formatNumber(inputs.start->yaw));
  }
  text += fmt::format("\"head_bob\": {},\n", inputs.movement.headBob);
  if (inputs.game) text += "\"game\": true,\n";
  if (inputs.game && inputs.holdsView) text += "\"hold_view\": true,\n";
  if (inputs.movement.slide) text += "\"slide\": true,\n";
  if (inputs.movement.noClip) text += "\"no_clip\": true,\n";
  if (inputs.pixels) text += "\"heightmap_pixels\": " + pixelsJson(*inputs.pixels) + ",\n";
  std::vector<std::string> segments;
  const Input* last = nullptr;
  for (const Segment& segment : inputs.segments) {
    segments.push_back(segmentJson(segment, last));
    last = &segment.input;
  }
  return text + "\"input\": [\n" + join(segments, ",\n") + "\n]}\n";
}

std::vector<Vec3> replay(const Course& course, const Inputs& inputs) {
  Player player = playerAt(course, inputs.start.value_or(spawnOf(course.solids())).feet);
  Movement movement = inputs.movement;
  std::vector<Vec3> feet;
  feet.reserve(inputs.ticks());
  for (const Segment& segment : inputs.segments) {
    if (segment.place) player = playerAt(course, *segment.place, segment.verticalSpeed);
    movement = segment.movement.value_or(movement);
    for (int count = 0; count < segment.ticks; ++count) {
      tick(course, movement, segment.input, player);
      feet.push_back(player.feet());
    }
  }
  return feet;
}

std::string feetJson(std::span<const Vec3> feet, std::string_view moreMembers) {
  std::vector<std::string> samples;
  for (std::size_t count = kTicksPerSample; count <= feet.size(); count += kTicksPerSample) {
    const Vec3 at = feet[count - 1];
    samples.push_back(fmt::format("\n[{}, {}, {}]", formatRounded(at.x, kSampleDecimals),
                                  formatRounded(at.y, kSampleDecimals),
                                  formatRounded(at.z, kSampleDecimals)));
  }
  return "{\"feet\": [" + join(samples, ",") + "]" + std::string{moreMembers} + "}\n";
}

}  // namespace oz::play
