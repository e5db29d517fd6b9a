#pragma once

#include "edit/kits/kit.hpp"

// The stored form of a kit: `# kit NAME v=1 from=x,y,z to=x,y,z key=value ...`.
namespace oz::edit {

// A box of the ground as it was whole, and what a basin took out of it.
struct Cut {
  Extents ground;
  Extents part;
};

// The room that a kit's basin takes.
struct Dig {
  Extents hole;
  Extents channel;  // its open water, clear of its steps
};

struct KitComment {
  Kit kit;
  Motion pose;
  std::optional<Dig> dig;
  std::vector<Cut> cuts;
  std::string sum;  // of its lines, which tells whether they were edited
  // Only in comments that have no pose: the anchors of the first and the last line as built.
  std::optional<std::pair<DVec3, DVec3>> ends;
};

std::string writeKitComment(const KitComment& comment);
Result<KitComment> readKitComment(const Group& group);

// The names of zones and scripts are left out: copies get others, and a rebuild keeps them.
std::string checksumOf(std::span<const std::string> lines);
// The statements between a group's comments, as the document has them now.
std::vector<std::string> linesOf(const Document& document, const Group& group);

}  // namespace oz::edit
