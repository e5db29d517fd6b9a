#include "edit/kits/comment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "edit/kits/gameplay/scripts.hpp"
#include "edit/operations/script_edits.hpp"
#include "format/numbers.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

constexpr std::string_view kKitVersion = "1";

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
  return pointsIn(split(takeValue(values, key), ','));
}

std::vector<Extents> takeBoxes(KitValues& values, const std::string& key) {
  const std::vector<DVec3> corners = takePoints(values, key);
  std::vector<Extents> boxes;
  for (std::size_t at = 0; at + 1 < corners.size(); at += 2)
    boxes.push_back({corners[at], corners[at + 1]});
  return boxes;
}

std::string boxesWord(std::string_view key, std::span<const Extents> boxes) {
  std::vector<DVec3> corners;
  for (const Extents& box : boxes) corners.insert(corners.end(), {box.min, box.max});
  return boxes.empty() ? "" : fmt::format(" {}={}", key, pointsText(corners));
}

Result<void> checkMessage(std::string_view key, std::string_view text) {
  constexpr std::size_t kTwoLines = 102;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kTraps{
      {{"*", "a * quits the game"},
       {"/", "the game ends the text at a /"},
       {"|", "the game starts a new page at a |"},
       {"\"", "a \" would end it. Use '"},
       {"{}", "the game takes a brace for the end of the script"}}};
  const auto refuse = [&](std::string_view cause) {
    return Error{fmt::format("{} cannot be shown: {}", key, cause)};
  };
  for (const auto& [signs, cause] : kTraps) {
    if (text.find_first_of(signs) != text.npos) return refuse(cause);
  }
  if (printable(text) != text) return refuse("it holds a line break, or bytes that are no text");
  if (text.size() > kTwoLines) return refuse("the game has room for 102 bytes");
  return {};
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

std::string withoutTexturesThat(std::string_view choice,
                                const std::function<bool(std::string_view)>& drops) {
  Kit kit{.name = std::string{choice.substr(0, choice.find(' '))}};
  if (!setKitValues(kit, choice.substr(kit.name.size()))) return std::string{choice};
  std::erase_if(kit.values, [&](const auto& entry) {
    const KitOption* option = findKit(kit.name)->findOption(entry.first);
    return option && option->type == KitOption::Type::Texture && drops(entry.second);
  });
  return kit.name + " " + kitValuesText(kit);
}

std::string writeKitComment(const KitComment& comment) {
  const Kit& kit = comment.kit;
  std::string line =
      fmt::format("{}{} v={} from={} to={}", groupOpening(GroupKind::Kit), kit.name, kKitVersion,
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
  line += poseWords(comment.pose);
  if (comment.dig) line += boxesWord("hole", std::array{comment.dig->hole, comment.dig->channel});
  std::vector<Extents> parts;
  std::vector<Extents> grounds;
  for (const Cut& cut : comment.cuts) {
    parts.push_back(cut.part);
    grounds.push_back(cut.ground);
  }
  return fmt::format("{}{}{} sum={}", line, boxesWord("cut", parts), boxesWord("ground", grounds),
                     percentEncoded(comment.sum));
}

Result<KitComment> readKitComment(const Group& group) {
  if (group.comment.kind != GroupKind::Kit) return Error{"That line opens no kit"};
  if (!findKit(group.comment.name)) return noSuchKit(group.comment.name);
  KitComment comment{.kit = {.name = group.comment.name, .values = group.comment.values},
                     .pose = group.pose};
  KitValues& values = comment.kit.values;
  for (const std::string_view key : kPoseKeys) values.erase(std::string{key});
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
  if (const std::vector<Extents> dig = takeBoxes(values, "hole"); dig.size() == 2)
    comment.dig = {dig[0], dig[1]};
  const std::vector<Extents> grounds = takeBoxes(values, "ground");
  for (const Extents& part : takeBoxes(values, "cut")) {
    const std::size_t index = comment.cuts.size();
    comment.cuts.push_back({index < grounds.size() ? grounds[index] : part, part});
  }
  comment.sum = takeValue(values, "sum");
  for (const KitOption& option : findKit(comment.kit.name)->options) {
    if (!option.former.empty()) values.emplace(option.key, option.former);
  }
  return comment;
}

// FNV-1a.
std::string checksumOf(std::span<const std::string> lines) {
  constexpr std::uint32_t kBasis = 2166136261U;
  constexpr std::uint32_t kPrime = 16777619U;
  std::uint32_t sum = kBasis;
  for (const std::string& line : lines) {
    for (const char c :
         line.starts_with("zone ") ? withoutKey(line, Key::Name) : withScriptStem(line, "kit"))
      sum = (sum ^ static_cast<unsigned char>(c)) * kPrime;
  }
  return fmt::format("{:08x}", sum);
}

std::vector<std::string> linesOf(const Document& document, const Group& group) {
  std::vector<std::string> lines;
  const std::size_t last = document.placeOf(group.closing).value();
  for (std::size_t place = document.placeOf(group.heading).value(); place < last; ++place) {
    if (document[place].statement) lines.push_back(document[place].text);
  }
  return lines;
}

Result<void> checkKitValue(const KitOption& option, std::string_view value) {
  const auto refuse = [&](const std::string& wanted) {
    return Error{fmt::format("{} must be {}, not \"{}\"", option.key, wanted, printable(value))};
  };
  if (option.type == KitOption::Type::Texture)
    return value.empty() ? refuse("an image's path") : Result<void>{};
  if (option.type == KitOption::Type::Message) return checkMessage(option.key, value);
  if (option.type == KitOption::Type::Name)
    return value.empty() && option.fallback.empty() ? Result<void>{} : checkScriptName(value);
  if (option.type == KitOption::Type::Choice) {
    const std::vector<std::string_view> choices = split(option.choices, '|');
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
      const std::vector<DVec3> points = pointsIn(split(value, ','));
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
