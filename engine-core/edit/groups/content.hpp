#pragma once

#include <span>

#include "edit/groups/prefab_files.hpp"

// What a linked copy holds, taken out of its pose and put back into others'.
namespace oz::edit {

// Between its two comments.
std::vector<LinePtr> linesInside(const World& world, const Group& group);
// In its own frame, with paths that hold in any world of the game root.
World contentOf(const World& world, const Group& copy);
bool isSameContent(const World& a, const World& b);

// Gives each of the copies the prefab's lines in its own pose. Lines that stay keep their ids, and
// zones and path nodes their names.
void refill(Change& draft, const World& world, std::span<const Group* const> copies,
            const Prefab& prefab);
// The quick way, for a drag: where only plain lines have changed in their places, each is handed on
// alone. False where that will not do.
bool handOnLines(Change& draft, const World& before, const World& now, const Group& source,
                 std::span<const Group* const> copies);

}  // namespace oz::edit
