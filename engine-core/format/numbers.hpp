#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace oz {

struct LeadingNumber {
  float value = 0;
  std::size_t length = 0;  // the game drops the rest of the token
};

// The number that the text begins with, as the game's strtof reads it, in any locale.
std::optional<LeadingNumber> leadingNumber(std::string_view text);

// A sign and decimal digits at the start of the text, within signed 32 bits.
std::optional<std::int32_t> leadingInteger(std::string_view text);

// The whole text as one finite number: for what a user types, where a suffix is a mistake.
std::optional<double> exactNumber(std::string_view text);

// A number in a whole number's place: the fraction is cut off, and what no int holds is 0.
int truncated(float value);

// The shortest plain decimal that reads back as the same float. Never -0, an exponent, nan or inf.
std::string formatNumber(double value);

// The same, after rounding to this many decimals: for measurements and computed values.
std::string formatRounded(double value, int decimals = 3);
double roundedTo(double value, int decimals);

// The decimal that a mapper wrote for this float: 0.1F gives 0.1, not 0.10000000149.
double decimal(float value);

}  // namespace oz
