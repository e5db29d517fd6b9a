#include "edit/kits/kit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "edit/kits/builder.hpp"
#include "edit/kits/comment.hpp"
#include "edit/kits/ground.hpp"
#include "edit/operations/entities.hpp"
#include "format/numbers.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

constexpr double kLongestKit = 2000;
constexpr double kSamePlace = 0.002;

// FNV-1a, of the lines as they would read with their first anchor at the origin. A zone's name is
// left out: copies get another, and a rebuild keeps it.
std::string checksumOf(std::span<const Item> items) {
  constexpr std::uint32_t kBasis = 2166136261U;
  constexpr std::uint32_t kPrime = 16777619U;
  std::uint32_t sum = kBasis;
  for (const Item& item : items) {
    const std::string line = movedBy(item, -anchorOf(items.front()));
    for (const char c : item.kind() == Kind::Zone ? withoutKey(line, Key::Name) : line)
      sum = (sum ^ static_cast<unsigned char>(c)) * kPrime;
  }
  return fmt::format("{:08x}", sum);
}

void turnSides(Kit& kit, double turn) {
  for (auto& [key, value] : kit.values) {
    const bool isSide = std::find(kKitSides.begin(), kKitSides.end(), value) != kKitSides.end();
    if (isSide && findKit(kit.name)->findOption(key))
      value = sideToward(turned(DVec3{-sideOf({}, value).frame.along, 0}, turn));
  }
}

// Finds how the lines have moved since they were built, and takes the kit's points along.
void followLines(PlacedKit& placed, const KitComment& comment, std::span<const Item> items) {
  placed.editedByHand = true;
  if (items.empty() || !comment.ends) return;
  const DVec3 first = anchorOf(items.front());
  for (const double turn : {0.0, 90.0, 180.0, 270.0}) {
    std::vector<Item> unturned;
    for (const Item& item : items)
      unturned.push_back(turn == 0 ? item : itemFromText(turnedAbout(item, first, -turn)));
    if (checksumOf(unturned) != comment.sum) continue;
    for (DVec3* point : {&placed.kit.from, &placed.kit.to})
      *point = first + turned(*point - comment.ends->first, turn);
    turnSides(placed.kit, turn);
    placed.editedByHand = false;
    return;
  }
  const DVec3 shift = first - comment.ends->first;
  if (glm::distance(anchorOf(items.back()) - comment.ends->second, shift) > kSamePlace) return;
  placed.kit.from += shift;
  placed.kit.to += shift;
}

Result<void> checkKit(const Kit& kit) {
  const KitSpec* spec = findKit(kit.name);
  if (!spec) return Error{"There is no such kit"};
  for (const KitOption& option : spec->options) {
    if (Result<void> fits = checkKitValue(option, kit.valueOf(option)); !fits) return fits;
  }
  const DVec3 span = glm::abs(kit.to - kit.from);
  const DVec3 farthest = glm::abs(kit.from) + 2 * kLongestKit;
  if (std::max({span.x, span.y, span.z}) > kLongestKit)
    return Error{"A kit's points can be at most 2,000 apart"};
  if (std::max({farthest.x, farthest.y, farthest.z}) > limits::kCoordinate)
    return Error{"That would pass the limit of 1,000,000 units from the origin"};
  return {};
}

// Beside the brush that is nearest to it. The ground that `world` has may since have been cut.
std::size_t placeForKit(const Document& document, const World& world, std::span<const Item> items) {
  Extents all{anchorOf(items.front()), anchorOf(items.front())};
  for (const Item& item : items) {
    if (!item.bounds) continue;
    const Extents own = exactBounds(item);
    all = {glm::min(all.min, own.min), glm::max(all.max, own.max)};
  }
  const Item outline = itemFromText(boxLine(all));
  const World now = world.updated(document);
  std::size_t place = placeForNew(now, outline);
  // The pieces of a cut box must stay on neighbouring lines, to be closed again.
  while (place < document.size() && document[place].statement && !world.find(document[place].id))
    ++place;
  return place;
}

// Builds the kit under `heading`, a line that is there already, or else beside its neighbours.
Result<void> buildKit(Change& draft, const World& world, const Kit& kit,
                      std::optional<ItemId> heading, std::string_view zoneName) {
  if (Result<void> fits = checkKit(kit); !fits) return fits;
  KitBuilder builder{kit, world};
  if (Result<void> built = findKit(kit.name)->build(builder); !built) return built;
  if (builder.fault) return *builder.fault;
  if (builder.lines.empty()) return Error{"That is too small for this kit"};
  if (world.ids().size() + builder.lines.size() > limits::kStatements)
    return Error{"That would pass the limit of 250,000 statements"};

  KitComment comment{.kit = kit};
  if (findKit(kit.name)->gesture == KitGesture::Click) comment.kit.to = kit.from;
  if (builder.hole) {
    Result<std::vector<Extents>> cuts = cutGround(draft, world, *builder.hole);
    if (!cuts) return cuts.error();
    comment.cuts = *std::move(cuts);
  }
  std::vector<Item> items;
  for (std::string& line : builder.lines) {
    items.push_back(itemFromText(line));
    if (items.back().kind() != Kind::Zone || zoneName.empty()) continue;
    if (const Result<std::string> named = withText(line, Key::Name, zoneName)) line = *named;
  }
  comment.ends = {anchorOf(items.front()), anchorOf(items.back())};
  comment.sum = checksumOf(items);
  const std::string opening = writeKitComment(comment);
  if (opening.size() > limits::kLineBytes)
    return Error{"That would pass the limit of 64 KiB a line"};

  Document& document = draft.document;
  if (!heading) {
    const std::array comments{opening, std::string{kKitClosing}};
    heading = document.insert(placeForKit(document, world, items), comments).front();
  }
  document.replace(*heading, opening);
  draft.selection = document.insert(*document.placeOf(*heading) + 1, builder.lines);
  giveOwnNames(draft, world);
  return {};
}

bool digsBasin(std::string_view opening) {
  const Result<KitComment> comment = readKitComment(opening);
  const KitOption* basin = comment ? findKit(comment->kit.name)->findOption("basin") : nullptr;
  if (!basin || !comment->kit.uses(*basin)) return false;
  const std::string_view kind = comment->kit.valueOf(*basin);
  return kind != "rim" && kind != "none";
}

std::optional<LineRange> blockUnder(const Document& document, ItemId heading) {
  const std::optional<std::size_t> place = document.placeOf(heading);
  const std::optional<LineRange> block = place ? kitBlockAround(document, *place) : std::nullopt;
  return block && block->begin == place ? block : std::nullopt;
}

}  // namespace

std::optional<ItemId> kitHolding(const Document& document, std::span<const ItemId> ids) {
  const std::optional<std::size_t> first =
      ids.empty() ? std::nullopt : document.placeOf(ids.front());
  const std::optional<LineRange> block = first ? kitBlockAround(document, *first) : std::nullopt;
  const auto isInside = [&](ItemId id) {
    const std::size_t place = document.placeOf(id).value_or(block->end);
    return place > block->begin && place < block->end;
  };
  if (!block || !std::all_of(ids.begin(), ids.end(), isInside)) return std::nullopt;
  return document[block->begin].id;
}

Result<PlacedKit> openKit(const World& world, ItemId heading) {
  const Document& document = world.document();
  const std::optional<LineRange> block = blockUnder(document, heading);
  if (!block) return Error{"That kit is gone"};
  const Result<KitComment> comment = readKitComment(document[block->begin].text);
  if (!comment) return comment.error();
  PlacedKit placed{heading, comment->kit, {}, false};
  std::vector<Item> items;
  for (std::size_t place = block->begin; place < block->end; ++place) {
    const Item* item = world.find(document[place].id);
    if (!item) continue;
    items.push_back(*item);
    placed.items.push_back(item->id());
  }
  followLines(placed, *comment, items);
  return placed;
}

Result<void> placeKit(Change& draft, const World& world, const Kit& kit) {
  return buildKit(draft, world, kit, std::nullopt, {});
}

Result<void> rebuildKit(Change& draft, const World& world, ItemId heading, const Kit& kit) {
  const Result<PlacedKit> old = openKit(world, heading);
  if (!old) return old.error();
  std::string zoneName;
  for (const ItemId id : old->items) {
    if (const Zone* zone = world.find(id)->as<Zone>()) zoneName = zone->name;
  }
  draft.document.remove(withAllowLines(draft.document, old->items));
  Document unmended = draft.document;
  World bare = world.updated(draft.document);
  const KitComment comment = *readKitComment(world.document().find(heading)->text);
  // The ground may have moved with the kit, or have stayed behind.
  const DVec3 shift = old->kit.from - comment.kit.from;
  for (const Extents& cut : comment.cuts) {
    if (mendGround(draft, bare, {cut.min + shift, cut.max + shift}) || mendGround(draft, bare, cut))
      bare = bare.updated(draft.document);
  }
  if (Result<void> built = buildKit(draft, bare, kit, heading, zoneName); !built) return built;

  // The same cut as before leaves the ground's lines as they were.
  const std::string opening = draft.document.find(heading)->text;
  if (comment.cuts.empty() || readKitComment(opening)->cuts != comment.cuts) return {};
  std::vector<std::string> lines;
  for (const ItemId id : draft.selection) lines.push_back(draft.document.find(id)->text);
  unmended.replace(heading, opening);
  draft.selection = unmended.insert(*unmended.placeOf(heading) + 1, lines);
  draft.document = std::move(unmended);
  return {};
}

Result<void> renameKit(Change& draft, ItemId heading, std::string_view title) {
  if (!blockUnder(draft.document, heading)) return Error{"That kit is gone"};
  Result<KitComment> comment = readKitComment(draft.document.find(heading)->text);
  if (!comment) return comment.error();
  KitValues& values = comment->kit.values;
  values.erase(std::string{kKitTitleKey});
  if (!trim(title).empty()) values.emplace(kKitTitleKey, trim(title));
  const std::string opening = writeKitComment(*comment);
  if (opening.size() > limits::kLineBytes)
    return Error{"That would pass the limit of 64 KiB a line"};
  draft.document.replace(heading, opening);
  return {};
}

Result<void> detachKit(Change& draft, ItemId heading) {
  const std::optional<LineRange> block = blockUnder(draft.document, heading);
  if (!block) return Error{"That kit is gone"};
  draft.document.remove(std::array{heading, draft.document[block->end - 1].id});
  return {};
}

void digAgain(Change& draft, const World& world) {
  if (draft.selection.size() < 2) return;
  const std::optional<ItemId> heading = kitHolding(draft.document, draft.selection);
  if (!heading || !digsBasin(draft.document.find(*heading)->text)) return;
  const World moved = world.updated(draft.document);
  const Result<PlacedKit> placed = openKit(moved, *heading);
  if (!placed || placed->editedByHand || placed->items.size() != draft.selection.size()) return;
  Change dug = draft;
  if (rebuildKit(dug, moved, *heading, placed->kit)) draft = std::move(dug);
}

void mendKitGround(Change& draft, std::string_view opening) {
  const Result<KitComment> comment = readKitComment(opening);
  if (!comment || comment->cuts.empty()) return;
  World world{draft.document};
  for (const Extents& cut : comment->cuts) {
    if (mendGround(draft, world, cut)) world = world.updated(draft.document);
  }
}

}  // namespace oz::edit
