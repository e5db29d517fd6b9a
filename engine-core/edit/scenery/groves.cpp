#include "edit/scenery/groves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "edit/groups/bake.hpp"
#include "edit/groups/containers.hpp"
#include "edit/groups/content.hpp"
#include "edit/scenery/plant.hpp"
#include "format/numbers.hpp"

namespace oz::edit {
namespace {

constexpr std::string_view kGroveKey = "grove";
// A stroke makes the models of the squares that it touches again, and the game culls each.
constexpr double kGroveSide = 128;
constexpr double kWidestBrush = 200;
// Each cell of this side has one place where something may grow.
constexpr double kSeedCell = 2.5;

using Square = std::pair<int, int>;

Square squareOf(DVec2 point, double side) {
  return {static_cast<int>(std::floor(point.x / side)),
          static_cast<int>(std::floor(point.y / side))};
}

// From 0 to 1, and the same for the same cell and purpose.
double lotOf(Square cell, std::uint64_t purpose) {
  std::uint64_t bits = purpose;
  for (const int part : {cell.first, cell.second, 0}) {
    bits = (bits + static_cast<std::uint32_t>(part) + 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9;
    bits ^= bits >> 29U;
  }
  return std::ldexp(static_cast<double>(bits >> 11U), -53);
}

// A plant of a grove, where it stands in the world.
struct Grown {
  Plant plant;
  const Group* grove = nullptr;
  LinePtr stored;
  ItemId solid = ItemId::None;
};

Species speciesNamedBy(std::string_view path) {
  const auto found = std::ranges::find_if(kSpeciesNames, [&](std::string_view name) {
    return path.substr(kGeneratedFolder.size()).starts_with(name);
  });
  return static_cast<Species>(found - kSpeciesNames.begin());
}

std::vector<Grown> plantsIn(const World& world) {
  std::vector<Grown> all;
  for (const Group& grove : world.containers()) {
    if (!isGrove(grove)) continue;
    bool awaitsSolid = false;
    for (const LinePtr& line : linesInside(world, grove)) {
      if (std::exchange(awaitsSolid, false) && line->statement && world.find(line->id)->as<Brush>())
        all.back().solid = line->id;
      const std::optional<Item> item = storedItem(*line, world.profile());
      const Prop* prop = item ? item->as<Prop>() : nullptr;
      if (!prop || !plantModel(prop->model)) continue;
      all.push_back({{.species = speciesNamedBy(prop->model),
                      .foot = grove.pose.point(anchorOf(*item)),
                      .size = prop->scale},
                     &grove,
                     line});
      awaitsSolid = true;
    }
  }
  return all;
}

Result<void> checkDabs(std::span<const DVec3> dabs, double radius) {
  if (radius <= 0 || radius > kWidestBrush)
    return Error{"The brush's radius lies between 0 and 200"};
  for (const DVec3 dab : dabs) {
    if (glm::length(dab) + radius > limits::kCoordinate)
      return Error{"That would pass the limit of 1,000,000 units from the origin"};
  }
  return {};
}

class Sower {
 public:
  Sower(const World& world, const SceneryBrush& brush)
      : around_{world, {}, nullptr}, brush_{brush} {
    for (const Grown& grown : plantsIn(world))
      standing_[squareOf(grown.plant.foot, kNeighbourhood)].push_back(grown.plant);
  }

  void dab(DVec3 centre) {
    const Square first = squareOf(DVec2{centre} - brush_.radius, kSeedCell);
    const Square last = squareOf(DVec2{centre} + brush_.radius, kSeedCell);
    for (int y = first.second; y <= last.second; ++y) {
      for (int x = first.first; x <= last.first; ++x) sow({x, y}, centre);
    }
  }

  std::map<Square, std::vector<Plant>> sown;  // by grove

 private:
  // Wider than two of the largest rocks and the way between them.
  static constexpr double kNeighbourhood = 16;

  void sow(Square cell, DVec3 centre) {
    std::uint64_t purpose = kGrowths.find(brush_.growth) << 4U;
    const auto lot = [&] { return lotOf(cell, ++purpose); };
    const double share = brush_.growth == "rocks" ? 0.1 : 1;
    if (lot() > brush_.density * brush_.density * share) return;
    const DVec3 within{lot(), lot(), 0};
    Plant plant{.species = speciesOf(brush_.growth, lot()),
                .variant = static_cast<int>(lot() * kVariants),
                .foot = rounded((DVec3{cell.first, cell.second, 0} + within) * kSeedCell, 1),
                .turn = lot() * 359,
                .size = roundedTo(brush_.size * (0.7 + 0.6 * lot()), 2)};
    if (glm::distance(DVec2{plant.foot}, DVec2{centre}) > brush_.radius) return;
    if (!tried_.insert(cell).second || isCrowded(plant)) return;
    const DVec3 reach{0, 0, 1};
    const std::optional<double> floor =
        footingAt(around_, {centre - reach, centre + reach}, plant.foot,
                  radiusOf(plant.species, plant.size), false);
    if (!floor || slopeAt(plant.foot) > brush_.steepest) return;
    plant.foot.z = roundedTo(*floor, 3);
    standing_[squareOf(plant.foot, kNeighbourhood)].push_back(plant);
    sown[squareOf(plant.foot, kGroveSide)].push_back(plant);
  }

  // The tops of boxes are level.
  double slopeAt(DVec2 point) const {
    const auto here = around_.terrainAt(point);
    const auto alongX = around_.terrainAt(point + DVec2{1, 0});
    const auto alongY = around_.terrainAt(point + DVec2{0, 1});
    if (!here || !alongX || !alongY) return 0;
    return glm::degrees(
        std::atan(std::hypot(alongX->height - here->height, alongY->height - here->height)));
  }

  bool isCrowded(const Plant& plant) {
    const auto [x, y] = squareOf(plant.foot, kNeighbourhood);
    const auto isTooNear = [&](const Plant& other) { return crowds(plant, other); };
    for (int index = 0; index < 9; ++index) {
      if (std::ranges::any_of(standing_[{x + index % 3 - 1, y + index / 3 - 1}], isTooNear))
        return true;
    }
    return false;
  }

  Surroundings around_;
  const SceneryBrush& brush_;
  std::map<Square, std::vector<Plant>> standing_;
  std::set<Square> tried_;
};

// The heading of the square's grove, which is made if there is none that has stayed there.
std::pair<ItemId, ItemId> groveFor(Change& draft, const World& world, Square square) {
  const std::string name = fmt::format("{},{}", square.first, square.second);
  for (const Group& grove : world.containers()) {
    if (isGrove(grove) && grove.value(kGroveKey) == name && grove.pose == Motion{} && !grove.parent)
      return {grove.heading, grove.closing};
  }
  const GroupValues values{{std::string{kGroupNameKey}, "Scenery " + name},
                           {std::string{kBakedKey}, "yes"},
                           {std::string{kGroveKey}, name}};
  const Ids frame = draft.document.insert(
      draft.document.size(),
      std::array{containerComment(values, {}), groupClosing(GroupKind::Container)});
  return {frame.front(), frame.back()};
}

// One that has lost its last plant goes.
Result<void> drawGroves(Change& draft, const World& world, const std::set<ItemId>& headings) {
  const World now = world.updated(draft.document);
  for (const ItemId heading : headings) {
    const Group& grove = *now.groupHeadedBy(heading);
    const auto isStored = [](const LinePtr& line) { return line->text.starts_with(kStoredLine); };
    if (std::ranges::none_of(linesInside(now, grove), isStored)) {
      draft.document.remove(grove.items);
    } else if (Result<void> drawn = drawBaked(draft, now, grove); !drawn) {
      return drawn;
    }
  }
  std::erase_if(draft.selection, [&](ItemId id) { return !draft.document.find(id); });
  return {};
}

}  // namespace

Result<void> setBrushValues(SceneryBrush& brush, std::string_view assignments) {
  for (const std::string_view word : splitAtSpaces(assignments)) {
    const std::string_view key = word.substr(0, word.find('='));
    const std::string_view value = word.substr(std::min(key.size() + 1, word.size()));
    const double number = exactNumber(value).value_or(-1);
    if (key == "of" && isAmong(split(kGrowths, '|'), value)) {
      brush.growth = value;
    } else if (key == "density" && number > 0 && number <= 1) {
      brush.density = number;
    } else if (key == "size" && number >= 0.3 && number <= 3) {
      brush.size = number;
    } else if (key == "slope" && number >= 0 && number <= 90) {
      brush.steepest = number;
    } else {
      return Error{fmt::format(
          "\"{}\" is none of: of={}, density= up to 1, size= from 0.3 to 3, slope= from 0 to 90",
          printable(word), kGrowths)};
    }
  }
  return {};
}

Result<void> paintScenery(Change& draft, const World& world, std::span<const DVec3> dabs,
                          const SceneryBrush& brush) {
  if (Result<void> fits = checkDabs(dabs, brush.radius); !fits) return fits;
  Sower sower{world, brush};
  for (const DVec3 dab : dabs) sower.dab(dab);
  if (sower.sown.empty())
    return Error{"There is no room for more here: it needs free, dry and gentle ground"};
  std::set<ItemId> headings;
  for (const auto& [square, plants] : sower.sown) {
    std::vector<std::string> lines;
    for (const Plant& plant : plants) {
      lines.push_back(std::string{kStoredLine} + meshLineOf(plant));
      if (const auto solid = solidLineOf(plant, {world, {}, nullptr})) lines.push_back(*solid);
    }
    const auto [heading, closing] = groveFor(draft, world, square);
    draft.document.insert(*draft.document.placeOf(closing), lines);
    headings.insert(heading);
  }
  return drawGroves(draft, world, headings);
}

Result<void> eraseScenery(Change& draft, const World& world, std::span<const DVec3> dabs,
                          double radius) {
  if (Result<void> fits = checkDabs(dabs, radius); !fits) return fits;
  std::set<ItemId> headings;
  Ids gone;
  for (const Grown& grown : plantsIn(world)) {
    const auto reaches = [&](DVec3 dab) {
      return glm::distance(DVec2{dab}, DVec2{grown.plant.foot}) <= radius;
    };
    if (std::ranges::none_of(dabs, reaches)) continue;
    headings.insert(grown.grove->heading);
    gone.push_back(grown.stored->id);
    if (grown.solid != ItemId::None) gone.push_back(grown.solid);
  }
  if (gone.empty()) return Error{"Nothing that the brush has planted stands here"};
  draft.document.remove(gone);
  return drawGroves(draft, world, headings);
}

std::vector<Plant> plantsOf(const World& world) {
  std::vector<Plant> plants;
  for (const Grown& grown : plantsIn(world)) plants.push_back(grown.plant);
  for (const ItemId id : world.ids()) {
    const Item& item = *world.find(id);
    const Prop* prop = item.as<Prop>();
    if (!prop || !plantModel(prop->model)) continue;
    plants.push_back(
        {.species = speciesNamedBy(prop->model), .foot = anchorOf(item), .size = prop->scale});
  }
  return plants;
}

bool isGrove(const Group& group) {
  return isBaked(group) && !group.value(kGroveKey).empty();
}

Result<void> reseatGroves(Change& draft, const World& world,
                          const std::function<double(DVec3)>& lift) {
  std::set<ItemId> headings;
  for (const Grown& grown : plantsIn(world)) {
    const DVec3 shift{0, 0, lift(grown.plant.foot)};
    if (shift.z == 0) continue;
    headings.insert(grown.grove->heading);
    draft.document.replace(
        grown.stored->id,
        std::string{kStoredLine} + movedBy(*storedItem(*grown.stored, world.profile()), shift));
    if (const Item* solid = world.find(grown.solid))
      draft.document.replace(grown.solid, movedBy(*solid, shift));
  }
  return drawGroves(draft, world, headings);
}

}  // namespace oz::edit
