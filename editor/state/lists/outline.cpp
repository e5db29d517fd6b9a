#include "state/lists/outline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "assets/images/textures.hpp"
#include "base/text.hpp"
#include "edit/groups/containers.hpp"
#include "edit/kits/comment.hpp"
#include "edit/operations/surfaces.hpp"
#include "format/numbers.hpp"
#include "format/ozone/flags.hpp"

namespace oz::editor {
namespace {

std::string_view lastPart(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

// "tileset/3_crag_snow.png" is "Crag snow".
std::string wordsOfImage(std::string_view path) {
  std::string_view stem = lastPart(path);
  stem = stem.substr(0, stem.rfind('.'));
  if (const std::size_t word = stem.find_first_not_of("0123456789_- "); word != stem.npos)
    stem.remove_prefix(word);
  std::string words = replaceAll(stem, "_", " ");
  if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') words[0] += 'A' - 'a';
  return printable(words);
}

std::string brushName(const Item& item, const Assets& assets) {
  const Brush& brush = *item.as<Brush>();
  const std::string_view shape = item.statement().spec->label;
  if (brush.op > Op::Add) return fmt::format("{} ({})", shape, opName(brush.op));
  if (brush.surface.has(flag::kCollisionProxy)) return "Unseen " + lowerCase(shape);
  std::string image = edit::textureOf(item);
  const std::vector<Path>& tiles = tilesetFiles(assets);
  const int slot = brush.surface.texSlot > 0 ? brush.surface.texSlot : brush.slot;
  if (image.empty() && slot > 0 && static_cast<std::size_t>(slot) <= tiles.size())
    image = pathText(tiles[slot - 1]);
  const std::string words = wordsOfImage(image);
  return words.empty() ? std::string{shape} : words;
}

OutlineRow groupRow(const Group& group) {
  OutlineRow row{.type = OutlineRow::Type::Group, .line = group.heading};
  row.title = group.comment.kind == GroupKind::Kit ? "Kit" : "Terrain";
  row.items = group.items;
  if (group.comment.kind == GroupKind::Container) {
    row.title = group.value(edit::kGroupNameKey);
    row.kit = edit::sortOf(group);
    return row;
  }
  if (group.comment.kind == GroupKind::Terrain) row.kit = "terrain";
  if (const auto comment = edit::readKitComment(group)) {
    row.title = comment->kit.title();
    row.kit = comment->kit.name;
  }
  return row;
}

class RowWriter {
 public:
  RowWriter(const World& world, std::string_view search, const std::set<ItemId>& toggled)
      : rows{world}, world_{world}, search_{search}, toggled_{toggled} {}

  void addSection(const Section& section) {
    section_ = section.heading;
    if (section_ == ItemId::None) return addContents(section.items, 0, 0, search_.empty());
    OutlineRow row{.type = OutlineRow::Type::Section, .line = section_, .title = section.title};
    row.items = section.items;
    addGroup(std::move(row), false, [&](bool all) { addContents(section.items, 0, 1, all); });
  }

  OutlineRows rows;

 private:
  // A group whose title the search finds shows all that it holds. One with nothing to show goes.
  template <typename Fill>
  void addGroup(OutlineRow row, bool found, const Fill& fill) {
    const bool beginsOpen = row.type == OutlineRow::Type::Section;
    const bool isOpen = !search_.empty() || beginsOpen != toggled_.contains(row.line);
    found =
        found || containsIgnoringCase(row.title, search_) || containsIgnoringCase(row.kit, search_);
    row.section = section_;
    row.isOpen = isOpen;
    rows.add(std::move(row));
    const std::size_t count = rows.size();
    if (isOpen) fill(found);
    if (!found && rows.size() == count) rows.removeLast();
  }

  // `nesting` is how many groups lie round all these items.
  void addContents(std::span<const ItemId> items, std::size_t nesting, int depth, bool all) {
    for (std::size_t at = 0; at < items.size();) {
      const std::vector<const Group*> holders = world_.holdersOf(items[at]);
      if (holders.size() <= nesting) {
        const std::span<const ItemId> loose = beforeNextGroup(items.subspan(at));
        addItems(loose, depth, all);
        at += loose.size();
        continue;
      }
      const Group& group = *holders[nesting];
      OutlineRow row = groupRow(group);
      row.depth = depth;
      addGroup(std::move(row), all,
               [&](bool whole) { addContents(group.items, nesting + 1, depth + 1, whole); });
      at += group.items.size();
    }
  }

  std::span<const ItemId> beforeNextGroup(std::span<const ItemId> items) const {
    const auto lineOf = [&](ItemId id) { return world_.lineNumber(id); };
    for (const std::span<const Group> groups : {world_.groups(), world_.containers()}) {
      const auto next =
          std::ranges::upper_bound(groups, lineOf(items.front()), {},
                                   [&](const Group& each) { return lineOf(each.heading); });
      if (next != groups.end())
        items = {items.begin(), std::ranges::lower_bound(items, lineOf(next->heading), {}, lineOf)};
    }
    return items;
  }

  void addItems(std::span<const ItemId> items, int depth, bool found) {
    if (found) return rows.add({.section = section_, .depth = depth, .items = items});
    for (const ItemId& id : items) {
      if (matches(*world_.find(id))) addItems({&id, 1}, depth, true);
    }
  }

  bool matches(const Item& item) const {
    return containsIgnoringCase(item.text(), search_) ||
           containsIgnoringCase(item.statement().spec->label, search_) ||
           (item.as<Brush>() && containsIgnoringCase(brushName(item, world_.assets()), search_));
  }

  const World& world_;
  std::string_view search_;
  const std::set<ItemId>& toggled_;
  ItemId section_ = ItemId::None;
};

}  // namespace

ItemName nameOf(const Item& item, const Assets& assets) {
  const Statement& statement = item.statement();
  const std::string kind{statement.spec->label};
  if (item.as<Discarded>()) return {kind, "discarded by the game"};
  if (item.as<Brush>()) {
    const Vec3 size = extentsOf(item) ? Vec3{extentsOf(item)->size()} : item.bounds->size();
    return {brushName(item, assets),
            fmt::format("{} × {} × {}", formatRounded(size.x, 2), formatRounded(size.z, 2),
                        formatRounded(size.y, 2))};
  }
  if (const Zone* zone = item.as<Zone>(); zone && !zone->name.empty())
    return {printable(zone->name), printable(statement.word(0)) + " zone"};
  if (statement.words.empty() || item.as<Light>() || item.as<LevelInfo>()) return {kind, ""};
  return {printable(lastPart(unquoted(statement.word(0)))), lowerCase(kind)};
}

std::string whereabouts(const World& world, std::span<const ItemId> ids) {
  const auto placed = std::ranges::find_if(
      ids, [&](ItemId id) { return world.find(id) && world.find(id)->bounds; });
  if (placed == ids.end()) return "";
  const Vec3 centre = world.find(*placed)->bounds->centre();
  return fmt::format("at {}, {}", formatRounded(centre.x, 0), formatRounded(centre.y, 0));
}

OutlineRows outlineRows(const World& world, std::string_view search,
                        const std::set<ItemId>& toggled) {
  RowWriter writer{world, trim(search), toggled};
  for (const Section& section : world.sections()) writer.addSection(section);
  return std::move(writer.rows);
}

std::set<ItemId> sectionsFoldedAtFirst(std::span<const Section> sections) {
  constexpr std::size_t kLongList = 80;
  constexpr std::size_t kLeastSections = 4;
  std::set<ItemId> headings;
  std::size_t items = 0;
  for (const Section& section : sections) {
    items += section.items.size();
    headings.insert(section.heading);
  }
  return items > kLongList && sections.size() >= kLeastSections ? headings : std::set<ItemId>{};
}

OutlineRow OutlineRows::operator[](std::size_t place) const {
  const auto run = static_cast<std::size_t>(std::ranges::upper_bound(ends_, place) - ends_.begin());
  OutlineRow row = runs_[run];
  if (row.type != OutlineRow::Type::Item) return row;
  row.items = row.items.subspan(place - firstOf(run), 1);
  row.line = row.items.front();
  return row;
}

std::optional<std::size_t> OutlineRows::find(ItemId line) const {
  const auto heading = std::ranges::find(runs_, line, &OutlineRow::line);
  if (heading != runs_.end() && heading->type != OutlineRow::Type::Item)
    return firstOf(static_cast<std::size_t>(heading - runs_.begin()));
  const std::optional<std::size_t> place = showing(line);
  return place && (*this)[*place].line == line ? place : std::nullopt;
}

std::optional<std::size_t> OutlineRows::showing(ItemId item) const {
  const auto lineOf = [&](ItemId id) { return world_.lineNumber(id); };
  for (std::size_t run = runs_.size(); run-- > 0;) {
    const std::span<const ItemId> items = runs_[run].items;
    const auto found = std::ranges::lower_bound(items, lineOf(item), {}, lineOf);
    if (found == items.end() || *found != item) continue;
    const bool isItem = runs_[run].type == OutlineRow::Type::Item;
    return firstOf(run) + (isItem ? static_cast<std::size_t>(found - items.begin()) : 0);
  }
  return std::nullopt;
}

void OutlineRows::add(OutlineRow row) {
  ends_.push_back(size() + (row.type == OutlineRow::Type::Item ? row.items.size() : 1));
  runs_.push_back(std::move(row));
}

void OutlineRows::removeLast() {
  ends_.pop_back();
  runs_.pop_back();
}

}  // namespace oz::editor
