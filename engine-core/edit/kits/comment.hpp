#pragma once

#include "edit/kits/kit.hpp"

// The stored form of a kit: `# kit NAME v=1 from=x,y,z to=x,y,z key=value ...`.
namespace oz::edit {

struct KitComment {
  Kit kit;
  // The anchors of the first and the last line as they were built, and a checksum of all lines.
  std::optional<std::pair<DVec3, DVec3>> ends;
  std::string sum;
  std::vector<Extents> cuts;  // what it took out of the ground
};

std::string writeKitComment(const KitComment& comment);
Result<KitComment> readKitComment(std::string_view line);

}  // namespace oz::edit
