#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace oz {

// The text as UTF-8 with no byte-order mark, if it is UTF-16 of either byte order. Without a mark,
// it must begin with two Latin characters and hold no NUL.
std::optional<std::string> decodeUtf16(std::string_view bytes);

// UTF-8 with no byte-order mark, from UTF-8 or UTF-16 as Windows programs save them.
std::string asUtf8(std::string_view bytes);

// What is not UTF-8 comes as U+FFFD.
std::u32string codePoints(std::string_view text);

struct Character {
  char32_t code = 0;
  std::size_t length = 1;  // in bytes
};
// The one that begins at this byte. A byte that begins none is U+FFFD by itself.
Character characterAt(std::string_view text, std::size_t at);

// Turns what word processors and web pages put for a space, a minus or a quote into ASCII.
std::string withPlainPunctuation(std::string_view text);

}  // namespace oz
