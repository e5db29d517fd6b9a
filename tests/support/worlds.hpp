#pragma once

#include <map>
#include <string>
#include <string_view>

#include "world/world.hpp"

namespace oz::test {

inline constexpr std::string_view kFloor = "add box 0 0 -0.5 40 1 40 0\n";

// A world with no game root.
World worldOf(std::string_view text);

// The world GameData/Worlds/Case of a game root in memory. Paths are relative to the root.
World worldOf(std::string_view text, const std::map<std::string, std::string>& files);

const Item& itemOnLine(const World& world, int lineNumber);

}  // namespace oz::test
