#include "edit/kits/ground.hpp"

#include <algorithm>
#include <cmath>

#include "edit/operations/carve.hpp"
#include "edit/operations/sections.hpp"
#include "edit/operations/surfaces.hpp"
#include "format/ozone/flags.hpp"

namespace oz::edit {
namespace {

constexpr double kSameGround = kLengthTolerance;
constexpr double kTouching = 0.1;

double volumeOf(const Extents& box) {
  return box.size().x * box.size().y * box.size().z;
}

bool holds(const Extents& outer, const Extents& inner, int axes = 3) {
  for (int axis = 0; axis < axes; ++axis) {
    if (inner.min[axis] < outer.min[axis] - kSameGround) return false;
    if (inner.max[axis] > outer.max[axis] + kSameGround) return false;
  }
  return true;
}

bool isSameBox(const Extents& a, const Extents& b) {
  return holds(a, b) && holds(b, a);
}

bool isLevelWith(const Extents& a, const Extents& b) {
  return std::abs(a.max.z - b.max.z) < kSameGround;
}

// No basin is ground for another, and terrain has its own way to hold water.
std::vector<const Item*> cuttableIn(const World& world, const Extents& region) {
  std::vector<const Item*> items = solidsIn(world, region);
  std::erase_if(items, [&](const Item* item) {
    const Group* group = world.groupOf(item->id());
    const KitSpec* kit = group ? findKit(group->comment.name) : nullptr;
    return !isUprightBox(*item) || (group && (!kit || kit->findOption("basin")));
  });
  return items;
}

// What only stands in the hole, such as a rock or a bridge's pier, is no ground.
std::vector<const Item*> groundBoxesIn(const World& world, const Extents& hole) {
  std::vector<const Item*> items = cuttableIn(world, hole);
  std::erase_if(items, [&](const Item* item) {
    const Extents box = exactBounds(*item);
    return !isLevelWith(box, hole) && (world.groupOf(item->id()) || holds(hole, box, 2));
  });
  return items;
}

const Item* largestOf(std::span<const Item* const> items) {
  const auto largest = std::ranges::max_element(
      items, {}, [](const Item* item) { return volumeOf(exactBounds(*item)); });
  return largest == items.end() ? nullptr : *largest;
}

void keepLookOfLargest(std::vector<const Item*>& items) {
  const Item* model = largestOf(items);
  std::erase_if(items, [&](const Item* item) {
    return textureOf(*item) != textureOf(*model) ||
           item->as<Brush>()->slot != model->as<Brush>()->slot;
  });
}

// Boxes of the ground, each with the lines that take its place.
using Replacements = std::vector<std::pair<const Item*, std::vector<std::string>>>;

// A kit whose box is dug into, as a terrace's is, has not been edited by hand.
void replaceBoxes(Change& draft, const World& world, const Replacements& replacements) {
  std::vector<Document::Insertion> insertions;
  Ids gone;
  for (const auto& [box, lines] : replacements) {
    if (lines.empty()) {
      gone.push_back(box->id());
      continue;
    }
    draft.document.replace(box->id(), lines.front());
    for (const std::string& line : std::span{lines}.subspan(1))
      insertions.push_back({*draft.document.placeOf(box->id()) + 1, line});
  }
  draft.document.insert(insertions);
  draft.document.remove(withAllowLines(draft.document, gone));
  for (const auto& [box, lines] : replacements) {
    const Group* group = world.groupOf(box->id());
    if (!group) continue;
    if (Result<PlacedKit> owner = openKit(world, group->heading)) storeKit(draft, world, *owner);
  }
}

std::vector<std::string> linesLike(const Item& model, std::span<const Extents> boxes,
                                   const Profile& profile) {
  std::vector<std::string> lines;
  for (const Extents& box : boxes) lines.push_back(pieceOf(model, box, profile));
  return lines;
}

// For a box that the hole swallowed whole: one of the bank.
const Item* bankBeside(const World& world, const Cut& cut, std::span<const Cut> cuts) {
  Extents hole = cut.part;
  for (const Cut& each : cuts) hole = merged(hole, each.part);
  std::vector<const Item*> around = cuttableIn(world, {hole.min - kTouching, hole.max + kTouching});
  std::erase_if(around, [&](const Item* box) { return !isLevelWith(exactBounds(*box), hole); });
  return largestOf(around);
}

// Pieces that are as they were cut grow together again. Among others, the hole is filled.
Replacements closing(const World& world, const Cut& cut, std::span<const Cut> cuts,
                     std::vector<Extents> staying) {
  const Profile& profile = world.profile();
  std::vector<const Item*> pieces = piecesOf(world, cut);
  std::erase_if(pieces, [&](const Item* piece) {
    const auto meets = [&](const Extents& hole) {
      return sharedPart(hole, exactBounds(*piece)).has_value();
    };
    return std::ranges::any_of(staying, meets);
  });
  const std::vector<Extents> after = piecesAround(cut.ground, staying);
  staying.push_back(cut.part);
  const bool isSwallowed = piecesAround(cut.ground, staying).empty();
  const Item* model = isSwallowed ? bankBeside(world, cut, cuts) : largestOf(pieces);
  if (!model) return {};

  double spare = 0;
  for (const Extents& box : piecesAround(cut.ground, staying)) spare += volumeOf(box);
  for (const Item* piece : pieces) {
    spare -= volumeOf(exactBounds(*piece));
    staying.push_back(exactBounds(*piece));
  }
  const bool fitTogether = piecesAround(cut.ground, staying).empty() && std::abs(spare) < kTouching;
  if (!isSwallowed && fitTogether) {
    const Item whole = itemFromText(pieceOf(*model, cut.ground, profile), profile);
    Replacements replacements;
    for (const Item* piece : pieces) replacements.emplace_back(piece, std::vector<std::string>{});
    replacements.front().second = linesLike(whole, after, profile);
    return replacements;
  }
  staying.erase(std::ranges::find(staying, cut.part));
  for (const Item* box : groundBoxesIn(world, cut.part)) staying.push_back(exactBounds(*box));
  std::vector<std::string> lines = linesLike(*model, piecesAround(cut.part, staying), profile);
  lines.insert(lines.begin(), model->text());
  return {{model, std::move(lines)}};
}

bool isSameCut(const Cut& a, const Cut& b) {
  return isSameBox(a.ground, b.ground) && isSameBox(a.part, b.part);
}

std::vector<Cut> cutsFor(const World& world, const Extents& hole) {
  std::vector<Cut> cuts;
  for (const Extents& ground : groundFor(world, hole))
    cuts.push_back({ground, *sharedPart(ground, hole)});
  return cuts;
}

}  // namespace

std::vector<const Item*> solidsIn(const World& world, const Extents& region) {
  std::vector<const Item*> items = world.itemsTouching({Vec3{region.min}, Vec3{region.max}});
  std::erase_if(items, [&](const Item* item) {
    const Brush* brush = item->as<Brush>();
    return !brush || brush->cuts() || brush->surface.has(flag::kNoBspCuts) ||
           !sharedPart(exactBounds(*item), region);
  });
  return items;
}

std::vector<Extents> groundFor(const World& world, const Extents& hole) {
  std::vector<Extents> grounds;
  std::vector<const Item*> counted;
  for (const PlacedKit& digger : diggersIn(world)) {
    for (const Cut& cut : digger.cuts) {
      const auto isThis = [&](const Extents& ground) { return isSameBox(ground, cut.ground); };
      if (!sharedPart(cut.ground, hole) || std::ranges::any_of(grounds, isThis)) continue;
      const std::vector<const Item*> pieces = piecesOf(world, cut);
      if (!pieces.empty() || isSameBox(cut.ground, cut.part)) grounds.push_back(cut.ground);
      counted.insert(counted.end(), pieces.begin(), pieces.end());
    }
  }
  for (const Item* box : groundBoxesIn(world, hole)) {
    if (std::ranges::find(counted, box) == counted.end()) grounds.push_back(exactBounds(*box));
  }
  return grounds;
}

std::vector<const Item*> piecesOf(const World& world, const Cut& cut) {
  std::vector<const Item*> pieces = cuttableIn(world, cut.ground);
  std::erase_if(pieces, [&](const Item* item) {
    const Extents box = exactBounds(*item);
    return !holds(cut.ground, box) || sharedPart(box, cut.part);
  });
  keepLookOfLargest(pieces);
  return pieces;
}

std::optional<Cut> cutAt(const World& world, const Extents& part) {
  if (!groundBoxesIn(world, part).empty()) return std::nullopt;
  std::vector<const Item*> around = cuttableIn(world, {part.min - kTouching, part.max + kTouching});
  std::erase_if(
      around, [&](const Item* box) { return exactBounds(*box).max.z > part.max.z + kSameGround; });
  keepLookOfLargest(around);
  if (around.empty()) return std::nullopt;
  Cut cut{part, part};
  for (const Item* box : around) cut.ground = merged(cut.ground, exactBounds(*box));
  return cut;
}

void closeGround(Change& draft, const World& world, ItemId heading, std::span<const Cut> cuts) {
  World now = world.updated(draft.document);
  std::vector<Extents> staying;
  for (const PlacedKit& digger : diggersIn(now)) {
    if (digger.heading == heading) continue;
    for (const Cut& cut : digger.cuts) staying.push_back(cut.part);
  }
  for (const Cut& cut : cuts) {
    replaceBoxes(draft, now, closing(now, cut, cuts, staying));
    now = now.updated(draft.document);
  }
}

void digGround(Change& draft, const World& world, ItemId heading, bool hasMoved) {
  World now = world.updated(draft.document);
  Result<PlacedKit> placed = openKit(now, heading);
  if (!placed) return;
  const Extents hole = placed->dig.value_or(Dig{}).hole;
  const auto isInPlace = [&](const Cut& cut) {
    return isSameBox(cut.part, sharedPart(cut.ground, hole).value_or(Extents{}));
  };
  if (std::ranges::all_of(placed->cuts, isInPlace)) {
    if (!hasMoved && !placed->cuts.empty()) return;
    if (std::ranges::is_permutation(cutsFor(now, hole), placed->cuts, isSameCut)) return;
  }
  const std::vector<Cut> old = std::exchange(placed->cuts, {});
  storeKit(draft, now, *placed);
  closeGround(draft, now, heading, old);
  now = now.updated(draft.document);

  placed->cuts = cutsFor(now, hole);
  Replacements replacements;
  for (const Item* box : groundBoxesIn(now, hole)) {
    const std::vector<Extents> pieces = piecesAround(exactBounds(*box), std::array{hole});
    replacements.emplace_back(box, linesLike(*box, pieces, now.profile()));
  }
  replaceBoxes(draft, now, replacements);
  storeKit(draft, now, *placed);
}

}  // namespace oz::edit
