#include "base/encoding.hpp"

#include <utf8.h>

#include <array>
#include <cstdint>

#include "base/text.hpp"

namespace oz {
namespace {

constexpr char16_t kUtf16Mark = 0xFEFF;
constexpr char16_t kReplacementCharacter = 0xFFFD;

std::u16string unitsOf(std::string_view bytes, bool bigEndian) {
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t at = 0; at < units.size(); ++at) {
    const auto first = static_cast<std::uint8_t>(bytes[2 * at]);
    const auto second = static_cast<std::uint8_t>(bytes[2 * at + 1]);
    units[at] = static_cast<char16_t>(bigEndian ? first * 256 + second : second * 256 + first);
  }
  return units;
}

// The library would refuse the whole text for one of these.
void replaceLoneSurrogates(std::u16string& units) {
  const auto isLead = [](char16_t unit) { return unit >= 0xD800 && unit < 0xDC00; };
  const auto isTrail = [](char16_t unit) { return unit >= 0xDC00 && unit < 0xE000; };
  for (std::size_t at = 0; at < units.size(); ++at) {
    if (isLead(units[at]) && isTrail(units[at + 1])) {
      ++at;
    } else if (isLead(units[at]) || isTrail(units[at])) {
      units[at] = kReplacementCharacter;
    }
  }
}

}  // namespace

std::optional<std::string> decodeUtf16(std::string_view bytes) {
  for (const bool bigEndian : {false, true}) {
    const std::u16string start = unitsOf(bytes.substr(0, 4), bigEndian);
    const bool isMarked = start.starts_with(kUtf16Mark);
    if (!isMarked && (start.size() < 2 || start[0] > 0xFF || start[1] > 0xFF)) continue;
    std::u16string units = unitsOf(bytes.substr(isMarked ? 2 : 0), bigEndian);
    if (!isMarked && units.find(u'\0') != units.npos) continue;
    replaceLoneSurrogates(units);
    return utf8::utf16to8(units);
  }
  return std::nullopt;
}

std::string asUtf8(std::string_view bytes) {
  if (bytes.starts_with(kByteOrderMark)) return std::string{bytes.substr(kByteOrderMark.size())};
  std::optional<std::string> decoded = decodeUtf16(bytes);
  return decoded ? *std::move(decoded) : std::string{bytes};
}

std::u32string codePoints(std::string_view text) {
  // The library's replace_invalid refuses a text that ends within a character.
  std::u32string codes = utf8::utf8to32(utf8::replace_invalid(std::string{text} + ' '));
  codes.pop_back();
  return codes;
}

Character characterAt(std::string_view text, std::size_t at) {
  constexpr std::size_t kLongest = 4;
  const auto lead = static_cast<unsigned char>(text[at]);
  if (lead < 0x80) return {lead};
  for (std::size_t length = 2; length <= kLongest; ++length) {
    const std::string_view bytes = text.substr(at, length);
    if (utf8::is_valid(bytes.begin(), bytes.end()))
      return {utf8::peek_next(bytes.begin(), bytes.end()), length};
  }
  return {kReplacementCharacter};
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
