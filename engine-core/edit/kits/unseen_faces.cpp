#include "edit/kits/unseen_faces.hpp"

#include <algorithm>

#include "edit/operations/carve.hpp"
#include "format/ozone/flags.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

// A thin box that lies on the face.
Extents skinOf(Extents box, Face face) {
  constexpr double kSkin = 0.04;
  const Vec3 normal = faceNormal(face);
  for (int axis = 0; axis < 3; ++axis) {
    if (normal[axis] > 0) box.min[axis] = std::exchange(box.max[axis], box.max[axis] + kSkin);
    if (normal[axis] < 0) box.max[axis] = std::exchange(box.min[axis], box.min[axis] - kSkin);
  }
  return box;
}

bool isOpaqueBox(const Item& item) {
  return isUprightBox(item) && item.as<Brush>()->yaw == 0 &&
         !item.as<Brush>()->surface.has(~flag::kNoBspCuts);
}

}  // namespace

void dropUnseenFaceKeys(std::vector<std::string>& lines, const Surroundings& around) {
  std::vector<Extents> covers;
  for (const std::string& line : lines) {
    if (const Item item = itemFromText(line); isOpaqueBox(item))
      covers.push_back(exactBounds(item));
  }
  for (std::string& line : lines) {
    const Item item = itemFromText(line);
    if (!isOpaqueBox(item)) continue;
    for (const FaceSurface& own : item.as<Brush>()->faces) {
      const Extents skin = skinOf(exactBounds(item), own.face);
      std::vector<Extents> over =
          own.face == Face::Ny ? around.solidsIn(skin) : std::vector<Extents>{};
      std::ranges::copy_if(covers, std::back_inserter(over), [&](const Extents& cover) {
        return sharedPart(cover, skin).has_value();
      });
      if (piecesAround(skin, over).empty()) line = withoutFace(line, own.face);
    }
  }
}

}  // namespace oz::edit
