#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Byte-wise text helpers. None depends on the locale, and letter case means ASCII.
namespace oz {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool isSpace(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

constexpr bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

std::string_view trim(std::string_view text);
std::string lowerCase(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);
bool containsIgnoringCase(std::string_view text, std::string_view part);

bool isAmong(std::span<const std::string_view> names, std::string_view name);

// Keeps empty parts: "a,,b" has three, and "" has one.
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> splitAtSpaces(std::string_view text);
std::string join(std::span<const std::string> parts, std::string_view separator);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

// Removes one pair of enclosing double quotes.
std::string_view unquoted(std::string_view text);

// Valid UTF-8 on one line, safe for a terminal: control and stray bytes are spelled \xNN.
std::string printable(std::string_view bytes);

// "1 brush", "2 brushes". Without a plural, an s is added.
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

}  // namespace oz
