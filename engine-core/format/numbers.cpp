#include "format/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/text.hpp"

namespace oz {
namespace {

// Smaller values are rounding dust from an edit, never something that a mapper meant.
constexpr double kDust = 5e-7;

bool hasSign(std::string_view text) {
  return text.starts_with('+') || text.starts_with('-');
}

bool isHexDigit(char c) {
  return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

bool isHexadecimal(std::string_view text) {
  if (!text.starts_with("0x") && !text.starts_with("0X")) return false;
  text.remove_prefix(2);
  if (text.starts_with('.')) text.remove_prefix(1);
  return !text.empty() && isHexDigit(text.front());
}

}  // namespace

std::optional<LeadingNumber> leadingNumber(std::string_view text) {
  std::string_view digits = text.substr(hasSign(text) ? 1 : 0);
  if (digits.empty() || hasSign(digits)) return std::nullopt;
  const bool hexadecimal = isHexadecimal(digits);
  if (hexadecimal) digits.remove_prefix(2);

  float value = 0;
  const auto format = hexadecimal ? std::chars_format::hex : std::chars_format::general;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), value, format);
  // strtof reports a subnormal result as out of range too.
  if (error != std::errc{} || std::fpclassify(value) == FP_SUBNORMAL) return std::nullopt;
  return LeadingNumber{text.front() == '-' ? -value : value,
                       static_cast<std::size_t>(end - text.data())};
}

std::optional<std::int32_t> leadingInteger(std::string_view text) {
  if (text.starts_with('+')) {
    text.remove_prefix(1);
    if (hasSign(text)) return std::nullopt;
  }
  std::int32_t value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc{}) {
    return std::nullopt;
  }
  return value;
}

std::optional<double> exactNumber(std::string_view text) {
  const std::optional<LeadingNumber> number = leadingNumber(text);
  if (!number || number->length != text.size() || !std::isfinite(number->value)) {
    return std::nullopt;
  }
  return decimal(number->value);
}

int truncated(float value) {
  constexpr float kIntRange = 2147483648.0F;
  return std::abs(value) < kIntRange ? static_cast<int>(value) : 0;
}

std::string formatNumber(double value) {
  if (!std::isfinite(value) || std::abs(value) < kDust) return "0";
  constexpr double kLargest = std::numeric_limits<float>::max();
  const auto single = static_cast<float>(std::clamp(value, -kLargest, kLargest));
  std::array<char, 64> buffer{};
  char* const last = buffer.data() + buffer.size();
  return {buffer.data(), std::to_chars(buffer.data(), last, single, std::chars_format::fixed).ptr};
}

double roundedTo(double value, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return std::round(value * scale) / scale;
}

std::string formatRounded(double value, int decimals) {
  return formatNumber(roundedTo(value, decimals));
}

double decimal(float value) {
  if (!std::isfinite(value)) return static_cast<double>(value);
  std::array<char, 32> buffer{};
  const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr;
  double exact = 0;
  std::from_chars(buffer.data(), end, exact);
  return exact;
}

}  // namespace oz
