#pragma once

#include <string>
#include <vector>

#include "format/ozone/comments.hpp"
#include "world/motion.hpp"

// The things that a file's comments make of its lines.
namespace oz {

// Lines that were made together, and stand between an opening and a closing comment.
struct Group {
  GroupComment comment;
  ItemId heading = ItemId::None;
  ItemId closing = ItemId::None;
  std::vector<ItemId> items;
  Motion pose;  // from where it was made to where it stands
};

// A heading is a ruled comment (`# --- Bridge ---`), or the first of the comments after a blank
// line. A plain heading without items makes no section.
struct Section {
  ItemId heading = ItemId::None;  // none for the lines before the first heading
  std::string title;
  std::vector<ItemId> items;  // those of its groups too
};

// Both are in file order. An opening comment that is never closed makes no group.
std::vector<Group> readGroups(const Document& document);
std::vector<Section> readSections(const Document& document, std::span<const Group> groups);

// The keys of a group's comment that hold its pose, and their words: none for one that never moved.
inline constexpr std::array<std::string_view, 3> kPoseKeys{"shift", "turn", "mirror"};
std::string poseWords(const Motion& pose);

}  // namespace oz
