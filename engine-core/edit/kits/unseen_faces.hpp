#pragma once

#include <string>
#include <vector>

#include "edit/kits/surroundings.hpp"

namespace oz::edit {

// Takes the keys off the faces of a kit's boxes that its other boxes cover, and off their
// undersides on the ground. The game draws a box without face keys in one call, and any other in
// six.
void dropUnseenFaceKeys(std::vector<std::string>& lines, const Surroundings& around);

}  // namespace oz::edit
