#pragma once

#include "edit/kits/builder.hpp"

// What the rows of the kit table are written with.
namespace oz::edit {

inline constexpr std::string_view kRockImage = "GameData/Tex/Outdoor/rock.png";
inline constexpr std::string_view kGrassImage = "GameData/Tex/Outdoor/grass.png";
inline constexpr std::string_view kMasonryImage = "GameData/Tex/Outdoor/masonry.png";

inline KitOption numberOption(std::string_view key, std::string_view label,
                              std::string_view fallback, Range range, std::string_view help) {
  return {key, label, KitOption::Type::Number, fallback, range.low, range.high, {}, help};
}

inline KitOption wholeOption(std::string_view key, std::string_view label,
                             std::string_view fallback, Range range, std::string_view help) {
  return {key, label, KitOption::Type::Whole, fallback, range.low, range.high, {}, help};
}

// The first choice is the default.
inline KitOption choiceOption(std::string_view key, std::string_view label,
                              std::string_view choices, std::string_view help) {
  return {key,     label, KitOption::Type::Choice, choices.substr(0, choices.find('|')), 0, 0,
          choices, help};
}

inline KitOption textureOption(std::string_view key, std::string_view label,
                               std::string_view fallback, std::string_view help) {
  return {key, label, KitOption::Type::Texture, fallback, 0, 0, {}, help};
}

inline KitOption levelOption(std::string_view key, std::string_view label,
                             std::string_view fallback, Range range) {
  KitOption option = numberOption(key, label, fallback, range, "Used when both points are level");
  option.onlyWhenLevel = true;
  return option;
}

inline KitOption only(std::string_view needs, KitOption option) {
  option.needs = needs;
  return option;
}

}  // namespace oz::edit
