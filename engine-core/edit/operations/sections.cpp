#include "edit/operations/sections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "base/text.hpp"
#include "format/ozone/comments.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

constexpr std::string_view kRuleCharacters = "#-=*_~ \t";
constexpr std::array<std::string_view, 2> kDrawnRules{"─", "═"};

std::string_view withoutMark(std::string_view line) {
  return line.substr(line.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

std::string_view titleIn(std::string_view comment) {
  for (std::size_t before = 0; before != comment.size();) {
    before = comment.size();
    comment.remove_prefix(std::min(comment.find_first_not_of(kRuleCharacters), comment.size()));
    comment = comment.substr(0, comment.find_last_not_of(kRuleCharacters) + 1);
    for (const std::string_view rule : kDrawnRules) {
      if (comment.starts_with(rule)) comment.remove_prefix(rule.size());
      if (comment.ends_with(rule)) comment.remove_suffix(rule.size());
    }
  }
  return comment;
}

bool isRuled(std::string_view comment) {
  const std::string_view text = trim(comment.substr(1));
  return text.starts_with("--") || text.starts_with("==") || text.starts_with(kDrawnRules[0]) ||
         text.starts_with(kDrawnRules[1]);
}

bool isAllowLine(std::string_view line) {
  return !allowedRules(line).empty();
}

Result<std::string> checkedTitle(std::string_view title) {
  const std::string comment = commentLine(title);
  if (titleIn(comment).empty()) return Error{"A section needs a name"};
  if (comment.starts_with(kKitOpening) || comment.starts_with(kKitClosing) ||
      isAllowLine(comment)) {
    return Error{
        fmt::format("\"{}\" would be read as an instruction, not as a name", printable(title))};
  }
  return comment.substr(2);
}

std::size_t endOf(const Document& document, const Section& section) {
  if (!section.items.empty()) return placeAfter(document, section.items.back());
  // The prose under an empty section's heading stays under it.
  const auto isProse = [](const Line& line) {
    return line.text.starts_with('#') && !isRuled(line.text) && !line.text.starts_with(kKitOpening);
  };
  std::size_t place = placeAfter(document, section.heading);
  while (place < document.size() && isProse(document[place])) ++place;
  return place;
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
  return last == ids.rend() ? world.document().size() : placeAfter(world.document(), *last);
}

}  // namespace

std::vector<Section> sectionsOf(const Document& document) {
  std::vector<Section> sections(1);
  bool keepIfEmpty = false;
  bool inKit = false;
  const auto open = [&](Section section, bool keep) {
    if (sections.back().items.empty() && !keepIfEmpty) sections.pop_back();
    sections.push_back(std::move(section));
    keepIfEmpty = keep;
    inKit = false;
  };
  bool mayOpen = true;
  bool underHeading = false;  // in the run of comments that holds one
  for (std::size_t place = 0; place < document.size(); ++place) {
    const Line& line = document[place];
    const std::string_view text = withoutMark(line.text);
    if (line.statement) {
      sections.back().items.push_back(line.id);
      if (inKit) sections.back().kits.back().items.push_back(line.id);
      mayOpen = underHeading = false;
    } else if (trim(text).empty()) {
      mayOpen = true;
      underHeading = false;
    } else if (text.starts_with(kKitOpening) || text.starts_with(kKitClosing)) {
      inKit = text.starts_with(kKitOpening);
      if (inKit) sections.back().kits.push_back({line.id, {}});
      mayOpen = underHeading = false;
    } else if (text.starts_with('#') && !isAllowLine(text)) {
      mayOpen = mayOpen || isRuled(text);
      if (!mayOpen || titleIn(text).empty()) continue;
      // The rule that closes a framed heading opens nothing for the prose under it.
      if (!underHeading || isRuled(text))
        open({line.id, std::string{titleIn(text)}, {}}, isRuled(text));
      underHeading = true;
      mayOpen = false;
    }
  }
  if (sections.back().items.empty() && !keepIfEmpty) sections.pop_back();
  return sections;
}

Result<void> renameSection(Change& draft, ItemId heading, std::string_view title) {
  const Line* line = draft.document.find(heading);
  if (!line || line->statement) return Error{"That section has no heading to rename"};
  if (line->text.starts_with(kKitOpening)) return Error{"That line opens a kit, not a section"};
  const Result<std::string> checked = checkedTitle(title);
  if (!checked) return checked.error();
  const std::string_view old = titleIn(withoutMark(line->text));
  std::string text = line->text;
  draft.document.replace(heading,
                         text.replace(old.data() - line->text.data(), old.size(), *checked));
  return {};
}

Result<void> moveIntoSection(Change& draft, ItemId heading) {
  for (const Section& section : sectionsOf(draft.document)) {
    if (section.heading != heading) continue;
    draft.document.move(withKitComments(draft.document, draft.selection),
                        endOf(draft.document, section));
    return {};
  }
  return Error{"That section is gone"};
}

Result<void> moveIntoNewSection(Change& draft, std::string_view title) {
  const Result<std::string> checked = checkedTitle(title);
  if (!checked) return checked.error();
  Document& document = draft.document;
  const Ids moving = withKitComments(document, draft.selection);
  const Ids selected = withAllowLines(document, draft.selection);
  std::size_t place = document.size();
  for (const Section& section : sectionsOf(document)) {
    const Ids& items = section.items;
    if (!selected.empty() && std::ranges::find(items, selected.back()) != items.end())
      place = endOf(document, section);
  }
  const std::array<std::string, 2> heading{"", fmt::format("# --- {} ---", *checked)};
  document.insert(place, heading);
  document.move(moving, place + heading.size());
  return {};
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

Ids withKitComments(const Document& document, std::span<const ItemId> ids) {
  const Ids lines = withAllowLines(document, ids);
  Ids all;
  for (std::size_t at = 0; at < lines.size();) {
    const std::size_t place = *document.placeOf(lines[at]);
    const bool opens = place > 0 && document[place - 1].text.starts_with(kKitOpening);
    const std::optional<LineRange> block = opens ? kitBlockAround(document, place) : std::nullopt;
    Ids whole;
    std::size_t next = at;
    for (std::size_t line = block ? block->begin : 0; block && line < block->end; ++line) {
      const bool chosen = next < lines.size() && lines[next] == document[line].id;
      next += chosen ? 1 : 0;
      if (chosen || !document[line].statement) whole.push_back(document[line].id);
    }
    if (!block || whole.size() != block->end - block->begin) {
      all.push_back(lines[at++]);
      continue;
    }
    all.insert(all.end(), whole.begin(), whole.end());
    at = next;
  }
  return all;
}

std::optional<LineRange> kitBlockAround(const Document& document, std::size_t place) {
  const auto opens = [&](std::size_t at) {
    return !document[at].statement && document[at].text.starts_with(kKitOpening);
  };
  const auto closes = [&](std::size_t at) {
    return !document[at].statement && document[at].text.starts_with(kKitClosing);
  };
  std::size_t begin = place;
  for (; !opens(begin); --begin) {
    if (begin == 0 || (begin != place && closes(begin))) return std::nullopt;
  }
  for (std::size_t end = begin + 1; end < document.size() && !opens(end); ++end) {
    if (closes(end)) return LineRange{begin, end + 1};
  }
  return std::nullopt;
}

std::size_t placeAfter(const Document& document, ItemId id) {
  const std::size_t place = document.placeOf(id).value();
  const std::optional<LineRange> kit = kitBlockAround(document, place);
  return kit ? kit->end : place + 1;
}

std::size_t placeForNew(const World& world, const Item& item) {
  const Item* nearest = nullptr;
  const Item* lastCut = nullptr;
  float least = std::numeric_limits<float>::infinity();
  for (const ItemId id : world.ids()) {
    const Item& other = *world.find(id);
    if (!isKin(item, other)) continue;
    // Where the order matters to the game, as for starts and pickups' ids, new ones go last.
    const bool byPlace = isBrush(item.kind()) && item.bounds && other.bounds;
    const float distance = byPlace ? distanceBetween(*item.bounds, *other.bounds) : least;
    if (distance <= least) nearest = &other;
    least = std::min(least, distance);
    const Brush* brush = other.as<Brush>();
    if (byPlace && brush &&
        (brush->op == Op::Intersect || (brush->cuts() && touches(*item.bounds, *other.bounds))))
      lastCut = &other;
  }
  if (!nearest) return placeAtEnd(world, isBrush(item.kind()));
  const std::size_t place = placeAfter(world.document(), nearest->id());
  return lastCut ? std::max(place, placeAfter(world.document(), lastCut->id())) : place;
}

}  // namespace oz::edit
