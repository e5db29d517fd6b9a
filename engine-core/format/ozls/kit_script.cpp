#include "format/ozls/kit_script.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include "base/text.hpp"

namespace oz {
namespace {

constexpr std::string_view kKitStamp =
    "// OzEdit writes this again when its kit changes, unless you have edited it. sum=";
constexpr std::size_t kStemDigits = 6;

std::string sumOfWords(std::string_view text) {
  uLong sum = 0;
  for (const std::string_view word : splitAtSpaces(text)) {
    const std::string parted = std::string{word} + " ";
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(parted.data()), parted.size());
  }
  return fmt::format("{:08x}", sum);
}

std::string_view underStamp(std::string_view bytes) {
  return bytes.starts_with(kKitStamp) ? bytes.substr(bytes.find('\n') + 1) : bytes;
}

}  // namespace

std::optional<KitScriptName> kitScriptName(std::string_view name) {
  if (!name.starts_with("kit_")) return std::nullopt;
  const std::vector<std::string_view> parts = split(name, '_');
  if (parts.size() < 4 || parts[2].size() != kStemDigits ||
      parts[2].find_first_not_of("0123456789abcdef") != std::string_view::npos)
    return std::nullopt;
  return KitScriptName{name.substr(0, parts[3].data() - name.data() - 1), parts[3]};
}

std::string kitScriptStem(std::string_view kit, std::string_view seed) {
  return fmt::format("kit_{}_{}", kit, sumOfWords(seed).substr(0, kStemDigits));
}

std::string stampedKitScript(std::string_view bytes) {
  const std::string_view script = underStamp(bytes);
  return fmt::format("{}{}\n{}", kKitStamp, sumOfWords(script), script);
}

bool isAsKitWroteIt(std::string_view bytes) {
  return trim(bytes.substr(0, bytes.find('\n'))) ==
         std::string{kKitStamp} + sumOfWords(underStamp(bytes));
}

}  // namespace oz
