#pragma once

#include "language/language.hpp"

// The two kinds of file, behind language.hpp.
namespace oz::language {

enum class Named : std::uint8_t { Script, World, File, NpcType, PathNode, WorldFlag, Variable };

// A name where it stands in a text.
struct Mention {
  Named kind = Named::Script;
  std::string name;
  Range range;
  bool defines = false;
  PathUse use = PathUse::Sky;  // of a file
};

namespace ozone {
std::vector<Span> colours(const Text& text, std::size_t line);
std::optional<Help> help(const Text& text, Point point);
std::optional<Usage> usage(const Text& text, Point caret);
Offers offers(const Text& text, Point caret);
std::vector<Mention> mentions(const Text& text, std::size_t line);
std::vector<Heading> outline(const Text& text);
}  // namespace ozone

namespace ozls {
std::vector<Span> colours(const Text& text, std::size_t line);
std::optional<Help> help(const Text& text, Point point);
std::optional<Usage> usage(const Text& text, Point caret);
Offers offers(const Text& text, Point caret);
std::vector<Mention> mentions(const Text& text);
std::vector<Heading> outline(const Text& text);
}  // namespace ozls

// Adds one that types its label, and then `after`.
void offer(Offers& offers, std::string_view label, Ink ink, std::string_view detail = {},
           std::string_view after = {});
// Drops those that do not hold what is typed, and puts first those that begin with it.
void keepFitting(Offers& offers, std::string_view typed);

// For an allow comment, which both kinds of file have. None on another line.
std::optional<Help> allowHelp(const Text& text, Point point);
std::optional<Offers> allowOffers(const Text& text, Point caret);

// Where the run of other characters than these begins that ends at the column.
std::size_t wordStart(std::string_view line, std::size_t column, std::string_view stops);
// Of a part that is a view of the line.
Range rangeIn(const Text& text, std::size_t line, std::string_view part);

// "the fifth number", for place 4.
std::string placeAmong(std::size_t place, std::string_view what);

}  // namespace oz::language
