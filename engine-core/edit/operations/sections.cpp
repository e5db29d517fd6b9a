#include "edit/operations/sections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "base/text.hpp"
#include "collision/shapes.hpp"
#include "format/ozone/comments.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

bool isAllowLine(std::string_view line) {
  return !allowedRules(line).empty();
}

Result<std::string> checkedTitle(std::string_view title) {
  const std::string comment = commentLine(title);
  if (headingTitle(comment).empty()) return Error{"A section needs a name"};
  if (groupOpenedBy(comment) || groupClosedBy(comment) || isAllowLine(comment)) {
    return Error{
        fmt::format("\"{}\" would be read as an instruction, not as a name", printable(title))};
  }
  return comment.substr(2);
}

std::size_t endOf(const World& world, const Section& section) {
  if (!section.items.empty()) return placeAfter(world, section.items.back());
  // The prose under an empty section's heading stays under it.
  const auto isProse = [](const Line& line) {
    return line.text.starts_with('#') && !isRuledHeading(line.text) && !groupOpenedBy(line.text);
  };
  const Document& document = world.document();
  std::size_t place = placeAfter(world, section.heading);
  while (place < document.size() && isProse(document[place])) ++place;
  return place;
}

bool isCut(const Item& item) {
  const Brush* brush = item.as<Brush>();
  return brush && brush->op > Op::Add;
}

// The brushes that would collide otherwise if they changed places with this one.
std::vector<const Item*> orderedAgainst(const World& world, const Item& item) {
  const Brush* brush = item.as<Brush>();
  const std::optional<CollisionShape> shape = brush ? collisionShape(item) : std::nullopt;
  if (!shape) return {};
  std::vector<const Item*> others;
  for (const ItemId id : isCut(item) ? world.ids() : world.cuts()) {
    const Item& other = *world.find(id);
    const std::optional<CollisionShape> own =
        other.as<Brush>() && isCut(other) != isCut(item) ? collisionShape(other) : std::nullopt;
    if (!own) continue;
    // An intersect deletes all that it does not meet.
    const bool meetsAll = brush->op == Op::Intersect || other.as<Brush>()->op == Op::Intersect;
    if (meetsAll || overlaps(shape->box, own->box)) others.push_back(&other);
  }
  return others;
}

// The items, and the cuts that must go with them to this place.
Result<Ids> withTheirCuts(const World& world, Ids ids, std::size_t place) {
  std::set<ItemId> moving(ids.begin(), ids.end());
  const auto placeOf = [&](const Item& item) { return *world.document().placeOf(item.id()); };
  std::vector<std::pair<const Item*, const Item*>> cutsAndSolids;
  for (std::size_t index = 0; index < ids.size(); ++index) {
    const Item& item = *world.find(ids[index]);
    for (const Item* other : orderedAgainst(world, item)) {
      const bool passes = (placeOf(*other) < placeOf(item)) != (placeOf(*other) < place);
      if (!passes) continue;
      if (isCut(item)) cutsAndSolids.emplace_back(&item, other);
      if (isCut(*other) && moving.insert(other->id()).second) ids.push_back(other->id());
    }
  }
  for (const auto& [cut, solid] : cutsAndSolids) {
    if (moving.contains(solid->id())) continue;
    return Error{fmt::format(
        "That would change what the {} on line {} cuts: line {} must stay {} it. Move that too",
        opName(cut->as<Brush>()->op), world.lineNumber(cut->id()), world.lineNumber(solid->id()),
        placeOf(*solid) < placeOf(*cut) ? "above" : "below")};
  }
  return ids;
}

Result<void> moveUnder(Change& draft, const World& world, std::size_t place,
                       std::span<const std::string> heading) {
  const Result<Ids> moved = gatherAt(draft, world, draft.selection, place, heading);
  if (!moved) return moved.error();
  return {};
}

float distanceBetween(const Aabb& a, const Aabb& b) {
  constexpr float kCentreWeight = 0.01F;  // among those that touch, the one most alike in place
  const Vec3 gap = glm::max(glm::max(a.min - b.max, b.min - a.max), Vec3{0});
  return glm::length(gap) + kCentreWeight * glm::distance(a.centre(), b.centre());
}

bool isKin(const Item& a, const Item& b) {
  return a.kind() == b.kind() || (isBrush(a.kind()) && isBrush(b.kind()));
}

// A brush goes after the last brush, and anything else after the last statement.
std::size_t placeAtEnd(const World& world, bool forBrush) {
  const std::span<const ItemId> ids = world.ids();
  const auto last = std::find_if(ids.rbegin(), ids.rend(), [&](ItemId id) {
    return !forBrush || isBrush(world.find(id)->kind());
  });
  return last == ids.rend() ? world.document().size() : placeAfter(world, *last);
}

}  // namespace

Result<void> renameSection(Change& draft, ItemId heading, std::string_view title) {
  const Line* line = draft.document.find(heading);
  if (!line || line->statement) return Error{"That section has no heading to rename"};
  if (groupOpenedBy(line->text)) return Error{"That line opens a group, not a section"};
  const Result<std::string> checked = checkedTitle(title);
  if (!checked) return checked.error();
  const std::string_view old = headingTitle(line->text);
  std::string text = line->text;
  draft.document.replace(heading,
                         text.replace(old.data() - line->text.data(), old.size(), *checked));
  return {};
}

Result<void> moveIntoSection(Change& draft, const World& world, ItemId heading) {
  for (const Section& section : world.sections()) {
    if (section.heading == heading) return moveUnder(draft, world, endOf(world, section), {});
  }
  return Error{"That section is gone"};
}

Result<void> moveIntoNewSection(Change& draft, const World& world, std::string_view title) {
  const Result<std::string> checked = checkedTitle(title);
  if (!checked) return checked.error();
  const Ids selected = withAllowLines(world.document(), draft.selection);
  std::size_t place = world.document().size();
  for (const Section& section : world.sections()) {
    const Ids& items = section.items;
    if (!selected.empty() && std::ranges::find(items, selected.back()) != items.end())
      place = endOf(world, section);
  }
  const std::array<std::string, 2> heading{"", fmt::format("# --- {} ---", *checked)};
  return moveUnder(draft, world, place, heading);
}

Result<Ids> gatherAt(Change& draft, const World& world, const Ids& items, std::size_t place,
                     std::span<const std::string> heading) {
  const Result<Ids> moving = withTheirCuts(world, items, place);
  if (!moving) return moving.error();
  const Ids own = withOwnComments(world, *moving);
  Ids lines = draft.document.insert(place, heading);
  draft.document.move(own, place + heading.size());
  lines.insert(lines.end(), own.begin(), own.end());
  return lines;
}

std::vector<const Group*> wholeGroupsIn(const World& world, std::span<const ItemId> ids) {
  if (world.groups().empty() && world.containers().empty()) return {};
  std::map<const Group*, std::size_t> counts;
  for (const ItemId id : ids) {
    for (const Group* group : world.holdersOf(id)) ++counts[group];
  }
  std::vector<const Group*> whole;
  for (const auto& [group, count] : counts) {
    if (count == group->items.size()) whole.push_back(group);
  }
  std::ranges::sort(whole, {},
                    [&](const Group* group) { return world.lineNumber(group->heading); });
  return whole;
}

const Group* containerAround(const World& world, std::span<const ItemId> ids) {
  const Group* around = nullptr;
  for (const Group* group :
       ids.empty() ? std::vector<const Group*>{} : world.holdersOf(ids.front())) {
    const auto isInside = [&](ItemId id) {
      return world.lineNumber(id) > world.lineNumber(group->heading) &&
             world.lineNumber(id) < world.lineNumber(group->closing);
    };
    if (group->comment.kind == GroupKind::Container && group->items.size() > ids.size() &&
        std::ranges::all_of(ids, isInside))
      around = group;
  }
  return around;
}

Ids withAllowLines(const Document& document, std::span<const ItemId> ids) {
  Ids lines;
  for (const ItemId id : ids) {
    lines.push_back(id);
    for (std::size_t place = document.placeOf(id).value();
         place > 0 && !document[place - 1].statement; --place) {
      if (isAllowLine(document[place - 1].text)) lines.push_back(document[place - 1].id);
    }
  }
  std::sort(lines.begin(), lines.end(),
            [&](ItemId a, ItemId b) { return document.lineNumber(a) < document.lineNumber(b); });
  return lines;
}

Ids withOwnComments(const World& world, std::span<const ItemId> ids) {
  const Document& document = world.document();
  std::set<std::size_t> places;
  for (const ItemId id : withAllowLines(document, ids)) places.insert(*document.placeOf(id));
  for (const Group* group : wholeGroupsIn(world, ids)) {
    const std::size_t last = *document.placeOf(group->closing);
    for (std::size_t place = *document.placeOf(group->heading); place <= last; ++place)
      places.insert(place);
  }
  Ids lines;
  for (const std::size_t place : places) lines.push_back(document[place].id);
  return lines;
}

std::size_t placeAfter(const World& world, ItemId id, const Group* within) {
  const std::vector<const Group*> holders = world.holdersOf(id);
  const auto outer = std::ranges::find(holders, within);
  const auto group = outer == holders.end() ? holders.begin() : outer + 1;
  return world.document().placeOf(group == holders.end() ? id : (*group)->closing).value() + 1;
}

std::optional<std::size_t> placeInOpenGroup(const Change& draft, const World& world) {
  const std::vector<const Group*> holders = world.holdersOf(draft.openGroup);
  for (auto group = holders.rbegin(); group != holders.rend(); ++group) {
    if ((*group)->comment.kind == GroupKind::Container)
      return world.document().placeOf((*group)->closing);
  }
  return std::nullopt;
}

std::size_t placeBesideKin(const World& world, const Item& item) {
  const Item* nearest = nullptr;
  float least = std::numeric_limits<float>::infinity();
  for (const ItemId id : world.ids()) {
    const Item& other = *world.find(id);
    if (!isKin(item, other)) continue;
    // Where the order matters to the game, as for starts and pickups' ids, new ones go last.
    const bool byPlace = isBrush(item.kind()) && item.bounds && other.bounds;
    const float distance = byPlace ? distanceBetween(*item.bounds, *other.bounds) : least;
    if (distance <= least) nearest = &other;
    least = std::min(least, distance);
  }
  return nearest ? placeAfter(world, nearest->id()) : placeAtEnd(world, isBrush(item.kind()));
}

std::size_t placeClearOfCuts(const World& world, const Item& item) {
  const std::vector<const Item*> others = orderedAgainst(world, item);
  return others.empty() ? 0 : placeAfter(world, others.back()->id());
}

}  // namespace oz::edit
