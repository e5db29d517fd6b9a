#pragma once

#include <cstdint>
#include <string>

namespace oz {

// Names a line, and the item on it, through edits, moves and undo. Ids are small and dense.
enum class ItemId : std::uint32_t { None = 0 };

constexpr std::uint32_t indexOf(ItemId id) {
  return static_cast<std::uint32_t>(id);
}

// Bytes of a line, counted from 0. None stand for the whole line.
struct Columns {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool empty() const { return begin == end; }
  bool operator==(const Columns&) const = default;
};

// Where a finding or an error is. With neither an item nor a line, it is the file as a whole.
struct Place {
  ItemId item = ItemId::None;  // a line of the world, wherever that has moved since
  std::string file;            // empty for the world's own
  int line = 0;                // from 1, where there is no item to go by
  Columns columns;

  bool operator==(const Place&) const = default;
};

// "file:12", "file", "Line 12" or nothing; it is safe to print.
std::string placeText(const Place& place);

}  // namespace oz
