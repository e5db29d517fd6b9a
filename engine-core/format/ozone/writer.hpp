#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "format/ozone/statement.hpp"

// Edits of one statement's text. Each takes a line that readStatement reads and returns it with
// only the tokens changed whose value changed. What is set is what the game then reads: missing
// numbers are filled in with their defaults, and a new key goes where the game will see it.
namespace oz {

std::string withOp(std::string_view line, Op op);
std::string withNumber(std::string_view line, std::size_t index, double value);
std::string withPoint(std::string_view line, std::size_t firstIndex, DVec3 point);

// Text that could not stay one token of that line is refused.
Result<std::string> withWord(std::string_view line, std::size_t index, std::string_view word);
Result<std::string> withText(std::string_view line, Key key, std::string_view text,
                             std::optional<Face> face = {});

// A key of type Number, Integer, Bits or Switch. It keeps the spelling of an existing key, and
// adds none for a value that holds already. A brush's key also reaches the faces that have keys of
// their own, unless they set this one.
std::string withKey(std::string_view line, Key key, double value, std::optional<Face> face = {});

// A key of type Colour or Vector.
std::string withVector(std::string_view line, Key key, Vec3 value, std::optional<Face> face = {});

std::string withoutKey(std::string_view line, Key key, std::optional<Face> face = {});
std::string withoutFace(std::string_view line, Face face);

// The token replaced; by nothing, it goes with the space before it.
std::string withToken(std::string_view line, const Token& token, std::string_view text);

// A comment line that holds this text, whatever it contains.
std::string commentLine(std::string_view text);

}  // namespace oz
