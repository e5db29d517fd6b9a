#include "edit/team/differences.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "assets/scripts.hpp"
#include "base/line_diff.hpp"
#include "base/text.hpp"
#include "edit/groups/bake.hpp"
#include "edit/groups/containers.hpp"
#include "edit/groups/content.hpp"
#include "edit/groups/generated.hpp"
#include "edit/kits/ground.hpp"
#include "edit/operations/operations.hpp"
#include "format/compare/matcher.hpp"
#include "format/numbers.hpp"
#include "format/ozls/kit_script.hpp"

namespace oz::edit {
namespace {

using Verdict = Difference::Kind;

std::vector<Aabb> placesOf(const World& world, std::span<const ItemId> ids) {
  std::vector<Aabb> boxes;
  for (const ItemId id : ids) {
    const Item* item = world.find(id);
    if (item && item->bounds) boxes.push_back(*item->bounds);
  }
  return boxes;
}

// A kit's parts, or a forest's trunks, are one thing to the eye.
std::vector<Aabb> placeOfGroup(const World& world, const Group* group) {
  const std::optional<Extents> box = group ? boundsOf(world, group->items) : std::nullopt;
  return box ? std::vector{Aabb{Vec3{box->min}, Vec3{box->max}}} : std::vector<Aabb>{};
}

std::vector<std::string> kitChanges(const PlacedKit& was, const PlacedKit& is) {
  std::vector<std::string> changes;
  const Kit old = reposed(was.kit, was.pose, {});
  const Kit now = reposed(is.kit, is.pose, {});
  if (old.from != now.from || old.to != now.to) changes.emplace_back("its points");
  for (const KitOption& option : findKit(now.name)->options) {
    if (old.valueOf(option) == now.valueOf(option)) continue;
    changes.push_back(
        option.type == KitOption::Type::Texture || option.type == KitOption::Type::Message
            ? std::string{option.key}
            : fmt::format("{} {} to {}", option.key, old.valueOf(option), now.valueOf(option)));
  }
  return changes;
}

class Comparer {
 public:
  Comparer(const World& before, const World& after) : before_{before}, after_{after} {}

  std::vector<Difference> run() && {
    compareGroups();
    compareSections();
    compareItems();
    compareComments();
    compareScripts();
    return std::move(found_);
  }

 private:
  bool isTold(ItemId id) const { return indexOf(id) < told_.size() && told_[indexOf(id)]; }

  void noteTold(std::span<const ItemId> ids) {
    for (const ItemId id : ids) {
      told_.resize(std::max<std::size_t>(told_.size(), indexOf(id) + 1));
      told_[indexOf(id)] = true;
    }
  }

  void note(Difference difference) {
    noteTold(difference.lines);
    found_.push_back(std::move(difference));
  }

  bool isUnchanged(ItemId id) const {
    const Line* was = before_.document().find(id);
    const Line* is = after_.document().find(id);
    return was && is && was->text == is->text;
  }

  // Of both versions.
  Ids linesOfGroup(ItemId heading) const {
    Ids lines;
    for (const World* world : {&before_, &after_}) {
      const Group* group = world->groupHeadedBy(heading);
      if (!group) continue;
      lines.insert(lines.end(), {group->heading, group->closing});
      for (const LinePtr& line : linesInside(*world, *group)) lines.push_back(line->id);
    }
    std::ranges::sort(lines);
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
    return lines;
  }

  // If that is all that happened to every one of them.
  std::string sharedMove(std::span<const ItemId> were, std::span<const ItemId> are) const {
    if (!std::ranges::equal(were, are)) return {};
    std::string move;
    for (const ItemId id : are) {
      if (!after_.find(id)->bounds && isUnchanged(id)) continue;
      const std::string own = changeOfItem(*before_.find(id), *after_.find(id));
      if (!own.starts_with("moved ") || own.find(" and ") != std::string::npos) return {};
      if (!move.empty() && own != move) return {};
      move = own;
    }
    return move;
  }

  std::vector<std::string> poseChanges(const Group& was, const Group& is) const {
    const Motion motion = was.pose.inverse().then(is.pose);
    if (was.pose == is.pose) return {};
    if (motion.onlyShifts()) return {moveText(motion.shift)};
    return {motion.mirrors ? "mirrored" : "turned by " + formatRounded(motion.turn)};
  }

  // Empty for a plain group, whose items then speak for themselves.
  std::string changeOfGroup(const Group& was, const Group& is) const {
    std::vector<std::string> verbs = poseChanges(was, is);
    const Result<PlacedKit> old = openKit(before_, was.heading);
    const Result<PlacedKit> now = openKit(after_, is.heading);
    if (old && now) {
      if (const std::vector<std::string> changes = kitChanges(*old, *now); !changes.empty())
        verbs.push_back(fmt::format("changed ({})", printable(join(changes, ", "))));
      if (now->editedByHand && !old->editedByHand) verbs.emplace_back("edited by hand");
    } else if (isBaked(was) != isBaked(is)) {
      verbs.emplace_back(isBaked(is) ? "baked" : "unbaked");
    } else if (keepsPose(was) && keepsPose(is)) {
      const World content = contentOf(after_, is);
      const World earlier = contentOf(before_, was);
      if (!isSameContent(earlier, content) ||
          earlier.document().size() != content.document().size())
        verbs.emplace_back("edited");
    } else if (std::string move = sharedMove(was.items, is.items); !move.empty()) {
      verbs = {move};
    } else if (is.comment.kind == GroupKind::Container) {
      return {};
    }
    if (groupTitle(was) != groupTitle(is)) verbs.push_back("renamed from " + groupTitle(was));
    if (verbs.empty()) return is.comment.kind == GroupKind::Container ? "edited" : "built again";
    return join(verbs, " and ");
  }

  // The boxes round its basin change with a kit, and are not news.
  void noteGroundOf(ItemId heading) {
    for (const World* world : {&before_, &after_}) {
      const Result<PlacedKit> placed = openKit(*world, heading);
      for (const Cut& cut : placed ? placed->cuts : std::vector<Cut>{}) {
        for (const World* side : {&before_, &after_}) {
          for (const Item* box : solidsIn(*side, cut.ground)) {
            const Item* was = before_.find(box->id());
            const Item* is = after_.find(box->id());
            const bool isPiece = merged(cut.ground, exactBounds(*box)) == cut.ground;
            if (isPiece && !side->groupOf(box->id()) &&
                (!was || !is || changeOfItem(*was, *is).find("retextured") == std::string::npos))
              noteTold(std::array{box->id()});
          }
        }
      }
    }
  }

  void compareGroup(ItemId heading) {
    const Group* was = before_.groupHeadedBy(heading);
    const Group* is = after_.groupHeadedBy(heading);
    const Group& group = is ? *is : *was;
    Difference difference{.lines = linesOfGroup(heading), .group = heading};
    if (was && is && group.comment.kind == GroupKind::Terrain) {
      std::vector<Difference> parts = terrainDifferences(before_, after_, heading);
      if (!parts.empty()) noteTold(difference.lines);
      std::ranges::move(parts, std::back_inserter(found_));
      if (isTold(heading)) return;
    }
    if (std::ranges::all_of(difference.lines, [&](ItemId id) { return isUnchanged(id); })) return;
    const auto isInBoth = [&](ItemId id) { return before_.find(id) && after_.find(id); };
    std::string verb = is ? "added" : "removed";
    difference.kind = is ? Verdict::Added : Verdict::Removed;
    if (was && is) {
      verb = changeOfGroup(*was, *is);
      if (verb.empty()) return;
      const bool onlyMoves = (verb.starts_with("moved") || verb.starts_with("turned")) &&
                             verb.find(" and ") == std::string::npos;
      difference.kind = onlyMoves ? Verdict::Moved : Verdict::Changed;
    } else if (std::ranges::any_of(group.items, isInBoth) && !isBaked(group)) {
      verb = is ? "made a group" : "dissolved";
      difference = {.lines = {group.heading, group.closing}};
    }
    difference.text = fmt::format("{} {}", groupTitle(group), verb);
    difference.oldPlaces = placeOfGroup(before_, was);
    difference.newPlaces = placeOfGroup(after_, is);
    if ((was ? was->value("cut") : "") != (is ? is->value("cut") : "")) noteGroundOf(heading);
    note(std::move(difference));
  }

  // The outermost first.
  void compareGroups() {
    std::set<ItemId> seen;
    for (const auto list : {&World::containers, &World::groups}) {
      for (const World* world : {&after_, &before_}) {
        for (const Group& group : (world->*list)()) {
          if (!isTold(group.heading) && seen.insert(group.heading).second)
            compareGroup(group.heading);
        }
      }
    }
  }

  void compareSections() {
    std::map<ItemId, const Section*> earlier;
    for (const Section& section : before_.sections()) earlier[section.heading] = &section;
    for (const Section& section : after_.sections()) {
      const auto old = earlier.find(section.heading);
      if (section.heading == ItemId::None || old == earlier.end() || section.items.size() < 2)
        continue;
      if (std::ranges::any_of(section.items, [&](ItemId id) { return isTold(id); })) continue;
      const std::string move = sharedMove(old->second->items, section.items);
      if (move.empty()) continue;
      note({Verdict::Moved, fmt::format("{} {}", printable(section.title), move), section.items,
            placesOf(before_, section.items), placesOf(after_, section.items)});
    }
  }

  // By the item's index.
  static std::vector<const Section*> sectionsOfItems(const World& world) {
    std::vector<const Section*> sections;
    for (const Section& section : world.sections()) {
      for (const ItemId id : section.items) {
        sections.resize(std::max<std::size_t>(sections.size(), indexOf(id) + 1));
        sections[indexOf(id)] = &section;
      }
    }
    return sections;
  }

  // Those that stand elsewhere among the others, which matters to cuts.
  std::set<ItemId> reorderedItems() const {
    std::vector<LinePair> pairs;
    for (const ItemId id : before_.ids()) {
      if (after_.find(id))
        pairs.push_back({*before_.document().placeOf(id), *after_.document().placeOf(id)});
    }
    const std::vector<LinePair> staying = longestOrderedRun(pairs);
    std::set<ItemId> moved;
    for (const LinePair pair : pairs) {
      if (!std::ranges::binary_search(staying, pair.oldPlace, {}, &LinePair::oldPlace))
        moved.insert(before_.document()[pair.oldPlace].id);
    }
    return moved;
  }

  // Items of one sort, to which the same was done, are told together.
  struct Batch {
    Verdict kind = Verdict::Changed;
    std::string verb;
    Ids items;
    std::set<std::string> homes;
  };

  void noteBatch(const Batch& batch) {
    const World& world = batch.kind == Verdict::Removed ? before_ : after_;
    const Item& first = *world.find(batch.items.front());
    const std::string_view label = first.statement().spec->label;
    std::string text = batch.items.size() == 1 ? itemTitle(first)
                       : first.as<Brush>()
                           ? counted(batch.items.size(), "brush", "brushes")
                           : counted(batch.items.size(), label == "NPC" ? "NPC" : lowerCase(label));
    const bool hasHome = batch.homes.size() == 1 && !batch.homes.begin()->empty();
    text += " " + batch.verb;
    if (hasHome) {
      text += ", in " + printable(*batch.homes.begin());
    } else if (batch.items.size() == 1 && first.bounds) {
      text += fmt::format(", near {} {}", formatRounded(first.bounds->centre().x, 0),
                          formatRounded(first.bounds->centre().y, 0));
    }
    note({batch.kind, text, batch.items, placesOf(before_, batch.items),
          placesOf(after_, batch.items)});
  }

  void compareItems() {
    const std::vector<const Section*> oldSections = sectionsOfItems(before_);
    const std::vector<const Section*> newSections = sectionsOfItems(after_);
    const std::set<ItemId> reordered = reorderedItems();
    std::vector<Batch> batches;
    std::map<std::string, std::size_t> places;
    const auto add = [&](const World& world, ItemId id, Verdict kind, const std::string& verb) {
      const Item& item = *world.find(id);
      const std::string key =
          fmt::format("{} {}", item.as<Brush>() ? "" : item.statement().spec->label, verb);
      const std::size_t place = places.try_emplace(key, batches.size()).first->second;
      if (place == batches.size()) batches.push_back({kind, verb});
      const std::vector<const Group*> holders = world.holdersOf(id);
      batches[place].items.push_back(id);
      batches[place].homes.insert(
          holders.empty() ? (&world == &after_ ? newSections : oldSections)[indexOf(id)]->title
                          : groupTitle(*holders.back()));
    };
    for (const ItemId id : after_.ids()) {
      if (isTold(id)) continue;
      const Item* was = before_.find(id);
      std::string verb = was ? changeOfItem(*was, *after_.find(id)) : "added";
      const bool onlyMoves = verb.starts_with("moved ") && verb.find(" and ") == std::string::npos;
      if (was && oldSections[indexOf(id)]->heading != newSections[indexOf(id)]->heading &&
          reordered.contains(id)) {
        verb += verb.empty() ? "put in another section" : " and put in another section";
      } else if (verb.empty() && reordered.contains(id)) {
        verb = "put elsewhere in the file";
      }
      if (verb.empty()) continue;
      add(after_, id, !was ? Verdict::Added : onlyMoves ? Verdict::Moved : Verdict::Changed, verb);
    }
    for (const ItemId id : before_.ids()) {
      if (!isTold(id) && !after_.find(id)) add(before_, id, Verdict::Removed, "removed");
    }
    for (const Batch& batch : batches) {
      noteBatch(batch);
      if (reordered.contains(batch.items.front()))
        found_.back().subject = Difference::Subject::LinesAndOrder;
    }
  }

  void compareComments() {
    Ids lines;
    for (const World* world : {&after_, &before_}) {
      const Document& document = world->document();
      for (std::size_t place = 0; place < document.size(); ++place) {
        const Line& line = document[place];
        if (line.statement || trim(line.text).empty() || isTold(line.id) || isUnchanged(line.id))
          continue;
        lines.push_back(line.id);
        noteTold(std::array{line.id});
      }
    }
    if (!lines.empty())
      note({.text = counted(lines.size(), "comment") + " changed", .lines = lines});
  }

  // Those that kits write are told with their kits.
  void compareScripts() {
    const auto scriptsBeside = [](const World& world) {
      std::map<std::string, const ScriptFile*> files;
      const std::optional<Mission> mission = missionOf(world.assets());
      for (const ScriptFile& file : scriptsOf(world.assets()).files()) {
        if (file.inWorldFolder || (mission && mission->file == &file))
          files[pathText(file.path.filename())] = &file;
      }
      return files;
    };
    std::map<std::string, const ScriptFile*> gone = scriptsBeside(before_);
    const auto noteScript = [&](const ScriptFile& file, Verdict kind) {
      if (isAsKitWroteIt(file.bytes)) return;
      note({.kind = kind,
            .text = fmt::format("Script {} {}", printable(pathText(file.path.filename())),
                                kindName(kind)),
            .subject = Difference::Subject::Script,
            .script = file.path});
    };
    for (const auto& [name, file] : scriptsBeside(after_)) {
      const auto old = gone.extract(name);
      if (!old || splitAtSpaces(old.mapped()->bytes) != splitAtSpaces(file->bytes))
        noteScript(*file, old ? Verdict::Changed : Verdict::Added);
    }
    for (const auto& [name, file] : gone) noteScript(*file, Verdict::Removed);
  }

  const World& before_;
  const World& after_;
  std::vector<bool> told_;  // by a line's index
  std::vector<Difference> found_;
};

}  // namespace

std::optional<Aabb> Difference::bounds() const {
  std::optional<Aabb> all;
  for (const std::vector<Aabb>* places : {&oldPlaces, &newPlaces}) {
    for (const Aabb& box : *places) all = merged(all.value_or(box), box);
  }
  return all;
}

World withIdsOf(const World& later, const World& earlier) {
  Document document = later.document();
  reassign(document, earlier.document().text());
  return later.updated(std::move(document)).withAssets(earlier.sharedAssets(), earlier.profile());
}

std::vector<Difference> differencesBetween(const World& before, const World& after) {
  return Comparer{before, after}.run();
}

}  // namespace oz::edit
