#include "world/profile.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace oz {
namespace {

constexpr double kLeastConstant = 0.001;
constexpr double kLargestConstant = 1000;

std::map<std::string, float*> constantsOf(Profile& profile) {
  ZonePhysics& physics = profile.physics;
  return {
      {"step_height", &profile.stepHeight},
      {"safe_rise", &profile.safeRise},
      {"ground_snap", &profile.groundSnap},
      {"body_width", &profile.bodyWidth},
      {"body_height", &profile.bodyHeight},
      {"eye_height", &profile.eyeHeight},
      {"crouch_eye_height", &profile.crouchEyeHeight},
      {"base_speed", &profile.baseSpeed},
      {"movement_speed", &profile.movementSpeed},
      {"sprint_factor", &profile.sprintFactor},
      {"crouch_factor", &profile.crouchFactor},
      {"gravity", &physics.gravity},
      {"jump", &physics.jump},
      {"terminal", &physics.terminal},
      {"water_gravity", &physics.waterGravity},
      {"water_drag", &physics.waterDrag},
      {"swim_up", &physics.swimUp},
      {"ladder_speed", &physics.ladderSpeed},
      {"fly_mult", &physics.flyMult},
      {"box_uv_factor", &profile.boxUvFactor},
      {"thin_box_uv_factor", &profile.thinBoxUvFactor},
      {"thin_box_height", &profile.thinBoxHeight},
  };
}

Result<void> setConstant(Profile& profile, const std::string& key, const nlohmann::json& value) {
  if (key == "box_wall_v") {
    if (value != "down" && value != "up") return Error{R"("box_wall_v" must be "down" or "up")"};
    profile.boxWallV = value == "up" ? WallV::Up : WallV::Down;
    return {};
  }
  const std::map<std::string, float*> constants = constantsOf(profile);
  const auto constant = constants.find(key);
  if (constant == constants.end())
    return Error{fmt::format("\"{}\" is no key of the profile", printable(key))};
  if (!value.is_number() || value < kLeastConstant || value > kLargestConstant) {
    return Error{fmt::format("\"{}\" must be a number from {} to {}", key, kLeastConstant,
                             kLargestConstant)};
  }
  *constant->second = value.get<float>();
  return {};
}

Result<Profile> readProfile(const std::string& text) {
  nlohmann::json root;
  try {
    root = nlohmann::json::parse(text, nullptr, true, /*ignore_comments=*/true);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view what = error.what();
    return Error{printable(what.substr(what.find(' ') + 1))};
  }
  if (!root.is_object()) return Error{"must hold one JSON object"};
  Profile profile;
  for (const auto& member : root.items()) {
    if (const Result<void> set = setConstant(profile, member.key(), member.value()); !set)
      return set.error();
  }
  // The margin that head bob needs stays the same when the step height alone is changed.
  if (!root.contains("safe_rise") && root.contains("step_height")) {
    profile.safeRise = std::max(profile.stepHeight / 2,
                                profile.stepHeight - (Profile{}.stepHeight - Profile{}.safeRise));
  }
  if (profile.safeRise > profile.stepHeight) return Error{R"("safe_rise" is over "step_height")"};
  return profile;
}

}  // namespace

float jumpHeadroom(const Profile& profile, const ZonePhysics& physics) {
  if (physics.gravity <= 0 || physics.jump <= 0) return profile.bodyHeight;
  return profile.bodyHeight + physics.jump * physics.jump / (2 * physics.gravity);
}

Result<Profile> loadProfile(const Assets& assets) {
  if (!assets.place().root) return Profile{};
  const Path file = *assets.place().root / "ozedit.json";
  if (!assets.stamp(file)) return Profile{};
  const Result<std::string> text = assets.read(file);
  if (!text) return text.error();
  Result<Profile> profile = readProfile(asUtf8(*text));
  if (profile) return profile;
  return fileError(file, profile.error().message);
}

}  // namespace oz
