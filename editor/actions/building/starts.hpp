#pragma once

#include <array>

#include "actions/action.hpp"

// What a new world starts from. Each landform is a script of actions in starts/, run on the yard.
namespace oz::editor {

struct StartChoice {
  std::string_view name;
  std::string_view title;
  std::string_view description;
};

inline constexpr std::array kStartChoices{
    StartChoice{"valley", "Valley", "A river between wooded slopes"},
    StartChoice{"hills", "Hills", "Rolling meadows round a lake"},
    StartChoice{"canyon", "Canyon", "Red rock and a stream"},
    StartChoice{"island", "Island", "A beach and a hill in the sea"},
    StartChoice{"yard", "Empty yard", "A flat lawn, 64 a side, with walls"}};

Path pictureOf(const StartChoice& choice);

// It has no history, and nothing to save until it is edited.
Result<void> startNewWorld(Editor& editor, std::string_view choice);

}  // namespace oz::editor
