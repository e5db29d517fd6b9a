#include "base/encoding.hpp"

#include <array>
#include <cstdint>

#include "base/text.hpp"

namespace oz {
namespace {

constexpr std::uint32_t kReplacementCharacter = 0xFFFD;

void appendUtf8(std::string& text, std::uint32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const unsigned following = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
  constexpr std::array<std::uint32_t, 4> kLead{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLead[following] | (code >> (6 * following)));
  for (unsigned left = following; left > 0; --left) {
    text += static_cast<char>(0x80U | ((code >> (6 * (left - 1))) & 0x3FU));
  }
}

// Which byte of a pair is the high one. Without a mark, the text must begin in ASCII.
std::optional<std::size_t> highBytePlace(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return 1;
  if (bytes.starts_with("\xFE\xFF")) return 0;
  for (std::size_t high = 0; high < 2 && bytes.size() >= 4; ++high) {
    const std::size_t low = 1 - high;
    if (bytes[high] == 0 && bytes[high + 2] == 0 && bytes[low] != 0 && bytes[low + 2] != 0) {
      return high;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> decodeUtf16(std::string_view bytes) {
  const auto high = highBytePlace(bytes);
  if (!high) return std::nullopt;
  const auto unitAt = [&](std::size_t at) -> std::uint32_t {
    if (at + 1 >= bytes.size()) return 0;
    return static_cast<std::uint8_t>(bytes[at + *high]) * 256U +
           static_cast<std::uint8_t>(bytes[at + 1 - *high]);
  };
  const auto isSurrogate = [](std::uint32_t unit, std::uint32_t first) {
    return unit >= first && unit < first + 0x400;
  };
  std::string text;
  for (std::size_t at = unitAt(0) == 0xFEFF ? 2 : 0; at + 1 < bytes.size(); at += 2) {
    std::uint32_t code = unitAt(at);
    if (isSurrogate(code, 0xD800) && isSurrogate(unitAt(at + 2), 0xDC00)) {
      at += 2;
      code = 0x10000 + ((code - 0xD800) << 10U) + (unitAt(at) - 0xDC00);
    } else if (isSurrogate(code, 0xD800) || isSurrogate(code, 0xDC00)) {
      code = kReplacementCharacter;
    }
    appendUtf8(text, code);
  }
  return text;
}

std::string asUtf8(std::string_view bytes) {
  if (bytes.starts_with(kByteOrderMark)) return std::string{bytes.substr(kByteOrderMark.size())};
  std::optional<std::string> decoded = decodeUtf16(bytes);
  return decoded ? *std::move(decoded) : std::string{bytes};
}

std::string withPlainPunctuation(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kLookAlikes{{
      {"\u00A0", " "},
      {"\u2009", " "},
      {"\u202F", " "},
      {"\u3000", " "},
      {"\u200B", ""},
      {"\uFEFF", ""},
      {"\u2212", "-"},
      {"\u2013", "-"},
      {"\u201C", "\""},
      {"\u201D", "\""},
  }};
  std::string plain{text};
  for (const auto& [odd, usual] : kLookAlikes) plain = replaceAll(plain, odd, usual);
  return plain;
}

}  // namespace oz
