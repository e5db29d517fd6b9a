#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "check/finding.hpp"
#include "language/text.hpp"

// What a text editor knows of worlds and scripts. Every point must be one of the text's own.
namespace oz::language {

// What the game makes of a word.
enum class Ink : std::uint8_t {
  Comment,
  Keyword,
  Command,
  Event,
  Key,
  Name,
  String,
  Number,
  Variable,
  Ignored,
  Wrong,
};

struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
  Ink ink = Ink::Name;
};

// From left to right. They do not overlap, and what lies between them is plain.
std::vector<Span> coloursOf(const Text& text, std::size_t line);

struct Help {
  Range range;
  std::string title;  // "height: the fifth number"
  std::string text;
};
std::optional<Help> helpAt(const Text& text, Point point);

// What the statement or command under the caret takes.
struct Usage {
  std::vector<std::string> parts;  // its own word first
  std::size_t current = 0;         // the one at the caret; may be past the last
  std::string help;                // of that one
};
std::optional<Usage> usageAt(const Text& text, Point caret);

struct Offer {
  std::string label;
  std::string detail;
  Ink ink = Ink::Name;
  std::string beforeCaret;  // what is typed; a new line begins at the indent of the present one
  std::string afterCaret;
};
struct Offers {
  Range replaced;
  std::vector<Offer> list;  // those that fit what is typed so far, the best first
};
Offers offersAt(const Text& text, Point caret);

struct Location {
  Path file;
  Range range;

  bool operator==(const Location&) const = default;
};
// Of the name at the point. A flag or a variable is defined wherever it is set.
std::vector<Location> definitionsAt(const Text& text, Point point);
// In the world and the scripts that it sees; those of a flag, in every world's.
std::vector<Location> usesAt(const Text& text, Point point, bool withDefinitions = true);

struct Heading {
  std::string name;  // never empty
  std::string detail;
  Ink ink = Ink::Name;
  Range range;  // all of it, from the line of its name
  std::vector<Heading> children;
};
std::vector<Heading> outlineOf(const Text& text);

struct Problem {
  Range range;
  check::FindingPtr finding;
};
// Those of the world's findings that lie in this text, in its order. A script that the world does
// not use gets its own all the same.
std::vector<Problem> problemsIn(const Text& text, std::span<const check::FindingPtr> findings);

}  // namespace oz::language
