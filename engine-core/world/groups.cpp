#include "world/groups.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "format/numbers.hpp"

namespace oz {
namespace {

constexpr int kPoseDecimals = 6;

// A value that cannot be read counts as none, and the group's lines then count as edited.
Motion poseIn(const Group& group) {
  const auto number = [](std::string_view word) {
    const double value = exactNumber(word).value_or(0);
    return std::abs(value) > 4.0 * limits::kCoordinate ? 0 : value;
  };
  Motion pose = turnAbout({0, 0}, number(group.value("turn")));
  pose.mirrors = group.value("mirror") == "yes";
  if (const auto shift = split(group.value("shift"), ','); shift.size() == 3)
    pose.shift = {number(shift[0]), number(shift[1]), number(shift[2])};
  return pose;
}

std::string poseNumber(double value) {
  return formatRounded(value, kPoseDecimals);
}

Group groupOpenedAt(const Line& line) {
  Group group{.comment = readGroupComment(line.text), .heading = line.id};
  group.pose = poseIn(group);
  return group;
}

void findParents(const Document& document, std::vector<Group>& containers) {
  std::vector<std::size_t> open;
  for (std::size_t index = 0; index < containers.size(); ++index) {
    const int line = document.lineNumber(containers[index].heading);
    while (!open.empty() && document.lineNumber(containers[open.back()].closing) < line)
      open.pop_back();
    if (!open.empty()) containers[index].parent = open.back();
    open.push_back(index);
  }
}

}  // namespace

std::string_view Group::value(std::string_view key) const {
  const auto found = comment.values.find(key);
  return found == comment.values.end() ? std::string_view{} : found->second;
}

Groups readGroups(const Document& document) {
  Groups groups;
  std::optional<Group> made;
  std::vector<std::size_t> open;  // places among the containers
  std::size_t tooDeep = 0;
  const auto close = [&](Group& group, std::size_t place) {
    const auto items = document.statementsIn(*document.placeOf(group.heading), place);
    group.items.assign(items.begin(), items.end());
    group.closing = document[place].id;
  };
  for (const std::size_t place : document.remarks()) {
    const Line& line = document[place];
    const std::optional<GroupKind> opens = groupOpenedBy(line.text);
    const std::optional<GroupKind> closes = groupClosedBy(line.text);
    if (opens == GroupKind::Container || closes == GroupKind::Container) made.reset();
    if (opens && opens != GroupKind::Container) {
      made = groupOpenedAt(line);
    } else if (opens && open.size() == kDeepestGroup) {
      ++tooDeep;
    } else if (opens) {
      open.push_back(groups.containers.size());
      groups.containers.push_back(groupOpenedAt(line));
    } else if (made && closes == made->comment.kind) {
      close(*made, place);
      groups.made.push_back(*std::exchange(made, std::nullopt));
    } else if (closes == GroupKind::Container && tooDeep > 0) {
      --tooDeep;
    } else if (closes == GroupKind::Container && !open.empty()) {
      close(groups.containers[open.back()], place);
      open.pop_back();
    }
  }
  std::erase_if(groups.containers,
                [](const Group& group) { return group.closing == ItemId::None; });
  findParents(document, groups.containers);
  return groups;
}

std::vector<Section> readSections(const Document& document, const Groups& groups) {
  std::map<ItemId, const Group*> byHeading;
  for (const Group& group : groups.made) byHeading[group.heading] = &group;
  for (const Group& group : groups.containers) byHeading[group.heading] = &group;
  std::vector<Section> sections(1);
  bool keepIfEmpty = false;
  const auto open = [&](Section section, bool keep) {
    if (sections.back().items.empty() && !keepIfEmpty) sections.pop_back();
    sections.push_back(std::move(section));
    keepIfEmpty = keep;
  };
  bool mayOpen = true;
  bool underHeading = false;  // in the run of comments that holds one
  std::size_t taken = 0;      // the place of the next line to look at
  const auto takeUpTo = [&](std::size_t end) {
    if (end == taken) return;
    const std::span<const ItemId> items = document.statementsIn(taken, end);
    sections.back().items.insert(sections.back().items.end(), items.begin(), items.end());
    mayOpen = underHeading = false;
    taken = end;
  };
  for (const std::size_t place : document.remarks()) {
    if (place < taken) continue;
    takeUpTo(place);
    ++taken;
    const Line& line = document[place];
    std::string_view text = line.text;
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    if (const auto group = byHeading.find(line.id); group != byHeading.end()) {
      takeUpTo(*document.placeOf(group->second->closing) + 1);
    } else if (groupOpenedBy(text) || groupClosedBy(text)) {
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
  takeUpTo(document.size());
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
