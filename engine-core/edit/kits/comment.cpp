#include "edit/kits/comment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "format/numbers.hpp"

namespace oz::edit {
namespace {

constexpr std::string_view kKitVersion = "1";
constexpr int kHexadecimal = 16;

// One word that no value can break out of.
std::string percentEncoded(std::string_view text) {
  std::string word;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    word += byte <= ' ' || c == '%' || c == '\x7F' ? fmt::format("%{:02X}", byte) : std::string{c};
  }
  return word;
}

std::string percentDecoded(std::string_view word) {
  std::string text;
  for (std::size_t at = 0; at < word.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = word.data() + at + 1;
    const bool coded = word[at] == '%' && at + 2 < word.size() &&
                       std::from_chars(digits, digits + 2, byte, kHexadecimal).ptr == digits + 2;
    text += coded ? static_cast<char>(byte) : word[at];
    if (coded) at += 2;
  }
  return text;
}

std::string pointsText(std::span<const DVec3> points) {
  std::vector<std::string> numbers;
  for (const DVec3& point : points) {
    for (int axis = 0; axis < 3; ++axis) numbers.push_back(formatRounded(point[axis], 4));
  }
  return join(numbers, ",");
}

// None unless all of the text is points.
std::vector<DVec3> pointsIn(std::span<const std::string_view> numbers) {
  if (numbers.size() % 3 != 0) return {};
  std::vector<DVec3> points(numbers.size() / 3);
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    const std::optional<double> number = exactNumber(numbers[at]);
    if (!number || std::abs(*number) > limits::kCoordinate) return {};
    points[at / 3][static_cast<int>(at % 3)] = *number;
  }
  return points;
}

std::string takeValue(KitValues& values, const std::string& key) {
  const auto node = values.extract(key);
  return node ? node.mapped() : std::string{};
}

std::vector<DVec3> takePoints(KitValues& values, const std::string& key) {
  return pointsIn(oz::split(takeValue(values, key), ','));
}

Error noSuchKit(std::string_view name) {
  std::vector<std::string> names;
  for (const KitSpec& spec : kitTable()) names.emplace_back(spec.name);
  return {fmt::format("\"{}\" is no kit. The kits are {}", printable(name), join(names, ", "))};
}

}  // namespace

std::string kitValuesText(const Kit& kit) {
  std::vector<std::string> words;
  for (const KitOption& option : findKit(kit.name)->options)
    words.push_back(fmt::format("{}={}", option.key, percentEncoded(kit.valueOf(option))));
  return join(words, " ");
}

std::string writeKitComment(const KitComment& comment) {
  const Kit& kit = comment.kit;
  std::string line = fmt::format("{}{} v={} from={} to={}", kKitOpening, kit.name, kKitVersion,
                                 pointsText(std::array{kit.from}), pointsText(std::array{kit.to}));
  // Defaults are written too, so that a later change of one leaves this kit as it is.
  for (const KitOption& option : findKit(kit.name)->options) {
    const std::string_view value = kit.valueOf(option);
    if (kit.uses(option) || value != option.fallback || !option.former.empty())
      line += fmt::format(" {}={}", option.key, percentEncoded(value));
  }
  for (const auto& [key, value] : kit.values) {
    if (!findKit(kit.name)->findOption(key))
      line += fmt::format(" {}={}", percentEncoded(key), percentEncoded(value));
  }
  std::vector<DVec3> corners;
  for (const Extents& cut : comment.cuts) corners.insert(corners.end(), {cut.min, cut.max});
  if (!corners.empty()) line += " cut=" + pointsText(corners);
  if (comment.ends)
    line += " ends=" + pointsText(std::array{comment.ends->first, comment.ends->second});
  return line + " sum=" + percentEncoded(comment.sum);
}

Result<KitComment> readKitComment(std::string_view line) {
  if (!line.starts_with(kKitOpening)) return Error{"That line opens no kit"};
  const std::vector<std::string_view> words = splitAtSpaces(line.substr(kKitOpening.size()));
  if (words.empty() || !findKit(words.front())) return noSuchKit(words.empty() ? "" : words[0]);
  KitComment comment{.kit = {.name = std::string{words.front()}}};
  KitValues& values = comment.kit.values;
  for (const std::string_view word : std::span{words}.subspan(1)) {
    const std::size_t equals = word.find('=');
    values[percentDecoded(word.substr(0, equals))] =
        equals == word.npos ? "" : percentDecoded(word.substr(equals + 1));
  }
  if (const std::string version = takeValue(values, "v"); version != kKitVersion) {
    return Error{fmt::format("This kit's comment has v={}, and this OzEdit reads v={}",
                             printable(version), kKitVersion)};
  }
  const std::vector<DVec3> from = takePoints(values, "from");
  const std::vector<DVec3> to = takePoints(values, "to");
  if (from.size() != 1 || to.size() != 1)
    return Error{"This kit's comment needs from=x,y,z and to=x,y,z"};
  comment.kit.from = from.front();
  comment.kit.to = to.front();
  if (const std::vector<DVec3> ends = takePoints(values, "ends"); ends.size() == 2)
    comment.ends = {ends[0], ends[1]};
  const std::vector<DVec3> corners = takePoints(values, "cut");
  for (std::size_t at = 0; at + 1 < corners.size(); at += 2)
    comment.cuts.push_back({corners[at], corners[at + 1]});
  comment.sum = takeValue(values, "sum");
  for (const KitOption& option : findKit(comment.kit.name)->options) {
    if (!option.former.empty()) values.emplace(option.key, option.former);
  }
  return comment;
}

std::string copiedComment(const std::string& line) {
  Result<KitComment> comment = readKitComment(line);
  if (!comment || comment->cuts.empty()) return line;
  comment->cuts.clear();
  return writeKitComment(*comment);
}

Result<void> checkKitValue(const KitOption& option, std::string_view value) {
  const auto refuse = [&](const std::string& wanted) {
    return Error{fmt::format("{} must be {}, not \"{}\"", option.key, wanted, printable(value))};
  };
  if (option.type == KitOption::Type::Texture)
    return value.empty() ? refuse("an image's path") : Result<void>{};
  if (option.type == KitOption::Type::Choice) {
    const std::vector<std::string_view> choices = oz::split(option.choices, '|');
    if (std::find(choices.begin(), choices.end(), value) != choices.end()) return {};
    return refuse("one of " + replaceAll(option.choices, "|", ", "));
  }
  const bool whole = option.type == KitOption::Type::Whole;
  const std::optional<double> number = exactNumber(value);
  if (number && *number >= option.least && *number <= option.most &&
      (!whole || *number == std::floor(*number)))
    return {};
  return refuse(fmt::format("a {}number from {} to {}", whole ? "whole " : "",
                            formatNumber(option.least), formatNumber(option.most)));
}

Result<void> setKitValues(Kit& kit, std::string_view assignments) {
  const KitSpec* spec = findKit(kit.name);
  if (!spec) return noSuchKit(kit.name);
  for (const std::string_view word : splitAtSpaces(assignments)) {
    const std::size_t equals = word.find('=');
    if (equals == word.npos)
      return Error{fmt::format("Write \"{}\" as key=value", printable(word))};
    const std::string_view key = word.substr(0, equals);
    const std::string value = percentDecoded(word.substr(equals + 1));
    if (key == "from" || key == "to") {
      const std::vector<DVec3> points = pointsIn(oz::split(value, ','));
      if (points.size() != 1) return Error{fmt::format("{} must be x,y,z", key)};
      (key == "from" ? kit.from : kit.to) = points.front();
      continue;
    }
    if (key == kKitTitleKey) {
      kit.values[std::string{key}] = value;
      continue;
    }
    const KitOption* option = spec->findOption(key);
    if (!option) {
      std::vector<std::string> keys;
      for (const KitOption& each : spec->options) keys.emplace_back(each.key);
      return Error{fmt::format("The {} kit has no option \"{}\". It has {}", spec->name,
                               printable(key), join(keys, ", "))};
    }
    if (Result<void> fits = checkKitValue(*option, value); !fits) return fits;
    kit.values[std::string{key}] = value;
  }
  return {};
}

Result<Kit> parseKitCall(std::string_view text) {
  constexpr std::size_t kNumbers = 6;
  const std::vector<std::string_view> words = splitAtSpaces(text);
  const std::vector<DVec3> points = words.size() > kNumbers
                                        ? pointsIn(std::span{words}.subspan(1, kNumbers))
                                        : std::vector<DVec3>{};
  if (points.empty()) return Error{"A kit is written: NAME X0 Y0 Z0 X1 Y1 Z1 [key=value ...]"};
  Kit kit{std::string{words.front()}, points[0], points[1], {}};
  const std::string_view last = words[kNumbers];
  const Result<void> set = setKitValues(kit, text.substr(last.data() + last.size() - text.data()));
  if (!set) return set.error();
  return kit;
}

}  // namespace oz::edit
