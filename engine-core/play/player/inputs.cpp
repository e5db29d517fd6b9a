#include "play/player/inputs.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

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

  Movement movement(const Json& object, Movement result, const std::string& where) {
    const auto readSwitch = [&](const char* key, bool& value) {
      const Json* found = member(object, key);
      if (found && expect(found->is_boolean(), where + key, "true or false")) value = *found;
    };
    readSwitch("head_bob", result.headBob);
    readSwitch("slide", result.slide);
    readSwitch("no_clip", result.noClip);
    return result;
  }

  Keys keys(const Json* list, const std::string& where) {
    Keys held;
    if (!list || !expect(list->is_array(), where, "a list of key names")) return held;
    for (const Json& name : *list) {
      const auto* key = std::find_if(kKeyNames.begin(), kKeyNames.end(), [&](const KeyName& known) {
        return name.is_string() && name.get_ref<const std::string&>() == known.name;
      });
      if (key != kKeyNames.end()) {
        held.*key->held = true;
        continue;
      }
      const std::string given =
          name.is_string() ? printable(name.get_ref<const std::string&>().substr(0, kLongestQuote))
                           : "";
      expect(false, where,
             "among forward, back, left, right, jump, sprint and crouch" +
                 (given.empty() ? "" : ", and not \"" + given + "\""));
    }
    return held;
  }

  Segment segment(const Json& entry, const std::string& where, const Input& last,
                  const Movement& current) {
    Segment result{.input = last};
    const Json* ticks = member(entry, "ticks");
    if (expect(ticks && isWhole(*ticks, kMostTicks), where + "ticks",
               fmt::format("a whole number from 0 to {}", kMostTicks))) {
      result.ticks = ticks->get<int>();
    }
    result.input.keys = keys(member(entry, "keys"), where + "keys");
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
  std::string text =
      fmt::format(R"(  {{"ticks": {}, "keys": [{}])", segment.ticks, join(keys, ", "));
  if (!last || segment.input.yaw != last->yaw) {
    text += ", \"yaw\": " + formatNumber(segment.input.yaw);
  }
  if (segment.input.pitch != (last ? last->pitch : 0)) {
    text += ", \"pitch\": " + formatNumber(segment.input.pitch);
  }
  if (segment.place) text += ", \"place\": " + pointJson(*segment.place);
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

void Inputs::add(const Input& input) {
  if (segments.empty() || segments.back().input != input) segments.push_back({.input = input});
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
    if (segment.place) player = playerAt(course, *segment.place);
    movement = segment.movement.value_or(movement);
    for (int count = 0; count < segment.ticks; ++count) {
      tick(course, movement, segment.input, player);
      feet.push_back(player.feet());
    }
  }
  return feet;
}

std::string feetJson(std::span<const Vec3> feet) {
  std::vector<std::string> samples;
  for (std::size_t count = kTicksPerSample; count <= feet.size(); count += kTicksPerSample) {
    const Vec3 at = feet[count - 1];
    samples.push_back(fmt::format("\n[{}, {}, {}]", formatRounded(at.x, kSampleDecimals),
                                  formatRounded(at.y, kSampleDecimals),
                                  formatRounded(at.z, kSampleDecimals)));
  }
  return "{\"feet\": [" + join(samples, ",") + "]}\n";
}

}  // namespace oz::play
