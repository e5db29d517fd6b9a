#pragma once

#include <string>
#include <vector>

#include "format/ozone/comments.hpp"
#include "world/motion.hpp"

// The things that a file's comments make of its lines.
namespace oz {

// Lines that belong together, and stand between an opening and a closing comment.
struct Group {
  GroupComment comment;
  ItemId heading = ItemId::None;
  ItemId closing = ItemId::None;
  std::vector<ItemId> items;
  Motion pose;                        // from where it was made to where it stands
  std::optional<std::size_t> parent;  // of a container: the place among them of the one round it

  // Empty for a key that its comment does not have.
  std::string_view value(std::string_view key) const;
};

// Containers that lie deeper are plain comments.
inline constexpr std::size_t kDeepestGroup = 32;

// Each in the order of their headings.
struct Groups {
  std::vector<Group> made;  // kits and terrains, which hold no others
  std::vector<Group> containers;
};

// A heading is a ruled comment (`# --- Bridge ---`), or the first of the comments after a blank
// line. A plain heading without items makes no section.
struct Section {
  ItemId heading = ItemId::None;  // none for the lines before the first heading
  std::string title;
  std::vector<ItemId> items;  // those of its groups too
};

// An opening comment that is never closed makes no group.
Groups readGroups(const Document& document);
std::vector<Section> readSections(const Document& document, const Groups& groups);

// The keys of a group's comment that hold its pose, and their words: none for one that never moved.
inline constexpr std::array<std::string_view, 3> kPoseKeys{"shift", "turn", "mirror"};
std::string poseWords(const Motion& pose);

}  // namespace oz
