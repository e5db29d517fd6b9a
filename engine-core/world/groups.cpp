#include "world/groups.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "format/numbers.hpp"

namespace oz {
namespace {

constexpr int kPoseDecimals = 6;

// A value that cannot be read counts as none, and the group's lines then count as edited.
Motion poseIn(const GroupValues& values) {
  const auto text = [&](std::string_view key) {
    const auto found = values.find(key);
    return found == values.end() ? std::string_view{} : found->second;
  };
  const auto number = [](std::string_view word) {
    const double value = exactNumber(word).value_or(0);
    return std::abs(value) > 4.0 * limits::kCoordinate ? 0 : value;
  };
  Motion pose = turnAbout({0, 0}, number(text("turn")));
  pose.mirrors = text("mirror") == "yes";
  if (const auto shift = split(text("shift"), ','); shift.size() == 3)
    pose.shift = {number(shift[0]), number(shift[1]), number(shift[2])};
  return pose;
}

std::string poseNumber(double value) {
  return formatRounded(value, kPoseDecimals);
}

}  // namespace

std::vector<Group> readGroups(const Document& document) {
  std::vector<Group> groups;
  std::optional<Group> open;
  for (std::size_t place = 0; place < document.size(); ++place) {
    const Line& line = document[place];
    if (line.statement) {
      if (open) open->items.push_back(line.id);
    } else if (groupOpenedBy(line.text)) {
      open = Group{.comment = readGroupComment(line.text), .heading = line.id};
      open->pose = poseIn(open->comment.values);
    } else if (open && groupClosedBy(line.text) == open->comment.kind) {
      open->closing = line.id;
      groups.push_back(*std::exchange(open, std::nullopt));
    }
  }
  return groups;
}

std::vector<Section> readSections(const Document& document, std::span<const Group> groups) {
  std::vector<Section> sections(1);
  bool keepIfEmpty = false;
  const auto open = [&](Section section, bool keep) {
    if (sections.back().items.empty() && !keepIfEmpty) sections.pop_back();
    sections.push_back(std::move(section));
    keepIfEmpty = keep;
  };
  bool mayOpen = true;
  bool underHeading = false;  // in the run of comments that holds one
  auto group = groups.begin();
  for (std::size_t place = 0; place < document.size(); ++place) {
    const Line& line = document[place];
    std::string_view text = line.text;
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    std::vector<ItemId>& items = sections.back().items;
    if (group != groups.end() && group->heading == line.id) {
      items.insert(items.end(), group->items.begin(), group->items.end());
      place = *document.placeOf(group++->closing);
      mayOpen = underHeading = false;
    } else if (line.statement || groupOpenedBy(text) || groupClosedBy(text)) {
      if (line.statement) items.push_back(line.id);
      mayOpen = underHeading = false;
    } else if (trim(text).empty()) {
      mayOpen = true;
      underHeading = false;
    } else if (text.starts_with('#') && allowedRules(text).empty()) {
      const bool isRuled = isRuledHeading(text);
      mayOpen = mayOpen || isRuled;
      if (!mayOpen || headingTitle(text).empty()) continue;
      // The rule that closes a framed heading opens nothing for the prose under it.
      if (!underHeading || isRuled) open({line.id, std::string{headingTitle(text)}}, isRuled);
      underHeading = true;
      mayOpen = false;
    }
  }
  if (sections.back().items.empty() && !keepIfEmpty) sections.pop_back();
  return sections;
}

std::string poseWords(const Motion& pose) {
  std::string words;
  if (pose.mirrors) words += " mirror=yes";
  if (pose.turn != 0) words += " turn=" + poseNumber(pose.turn);
  if (rounded(pose.shift, kPoseDecimals) == DVec3{0}) return words;
  return words + fmt::format(" shift={},{},{}", poseNumber(pose.shift.x), poseNumber(pose.shift.y),
                             poseNumber(pose.shift.z));
}

}  // namespace oz
