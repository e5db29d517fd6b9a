#pragma once

#include <compare>
#include <string>
#include <string_view>

#include "assets/scripts.hpp"
#include "world/world.hpp"

namespace oz::language {

// Both count from 0, and a column counts bytes.
struct Point {
  std::size_t line = 0;
  std::size_t column = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison's 0 for a pointer
  std::strong_ordering operator<=>(const Point&) const = default;
};

struct Range {
  Point begin;
  Point end;

  bool empty() const { return begin == end; }
  // A caret at either end counts.
  bool holds(Point point) const { return begin <= point && point <= end; }
  bool operator==(const Range&) const = default;
};

inline Range onLine(std::size_t line, std::size_t begin, std::size_t end) {
  return {{line, begin}, {line, end}};
}

// Its lines are parted by LF, whatever the file's are.
struct TextEdit {
  Range range;
  std::string text;

  // Of the new text, once it is in.
  Point end() const;
};

// One file of a world, as the lines that a text editor shows: after a last line end comes an empty
// line. It is a snapshot, and a copy is cheap.
class Text {
 public:
  // The world's own.
  explicit Text(World world);
  // A script, which the world need not use. One that cannot be read is empty.
  Text(World world, const Path& script);

  const World& world() const { return world_; }
  const Path& file() const;
  // Null for the world's own text.
  const ScriptFile* script() const;

  std::size_t size() const;
  std::string_view line(std::size_t index) const;  // without its end
  Point end() const { return {size() - 1, line(size() - 1).size()}; }
  // The nearest point that exists, and is not within a character.
  Point clamped(Point point) const;
  // A line without the space round it.
  Range wordsOf(std::size_t index) const;
  std::string slice(Range range) const;

  // These are for a script.
  std::size_t offsetOf(Point point) const;
  Point pointAt(std::size_t offset) const;
  Range rangeOf(ByteRange range) const { return {pointAt(range.begin), pointAt(range.end)}; }

 private:
  struct Lines;

  World world_;
  const Lines* script_ = nullptr;  // the world's assets keep it
};

// With the edit made. Other bytes stay, and so do the ids of lines and the style of line ends.
Document editedDocument(const Text& ofWorld, const TextEdit& edit);
std::string editedScript(const Text& ofScript, const TextEdit& edit);

}  // namespace oz::language
