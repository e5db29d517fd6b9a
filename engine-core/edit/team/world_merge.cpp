#include "edit/team/world_merge.hpp"

#include <algorithm>
#include <set>

#include "assets/scripts.hpp"
#include "base/text.hpp"
#include "edit/groups/bake.hpp"
#include "edit/groups/containers.hpp"
#include "edit/groups/content.hpp"
#include "edit/groups/generated.hpp"
#include "edit/groups/prefabs.hpp"
#include "edit/kits/build.hpp"
#include "edit/kits/gameplay/scripts.hpp"
#include "edit/kits/ground.hpp"
#include "edit/operations/operations.hpp"
#include "edit/sound/loops.hpp"
#include "edit/terrain/build.hpp"
#include "edit/terrain/source/merge.hpp"
#include "format/compare/matcher.hpp"
#include "format/ozone/writer.hpp"

namespace oz::edit {
namespace {

// Words that a group's comment carries through the merge of the texts, to say what it needs after.
constexpr std::string_view kNeedsBuild = " merge-build=1";
constexpr std::string_view kNeedsDig = " merge-dig=1";
constexpr std::string_view kNeedsRefill = " merge-refill=1";

// Each file as git takes it without a merge: theirs if I left it alone, and else mine.
class JoinedFiles final : public FileSource {
 public:
  JoinedFiles(FileSourcePtr base, FileSourcePtr mine, FileSourcePtr theirs)
      : base_{std::move(base)}, mine_{std::move(mine)}, theirs_{std::move(theirs)} {}

  Result<std::string> read(const Path& file) const override { return holderOf(file).read(file); }
  std::optional<std::string> stamp(const Path& file) const override {
    return holderOf(file).stamp(file);
  }
  std::vector<FolderEntry> list(const Path& folder) const override {
    std::map<std::string, bool> names;
    for (const FileSourcePtr& side : {mine_, theirs_}) {
      for (const FolderEntry& entry : side->list(folder)) {
        if (entry.isFolder || isFile(folder / pathFromText(entry.name)))
          names[entry.name] = entry.isFolder;
      }
    }
    std::vector<FolderEntry> entries;
    entries.reserve(names.size());
    for (const auto& [name, isFolder] : names) entries.push_back({name, isFolder});
    return entries;
  }

 private:
  const FileSource& holderOf(const Path& file) const {
    return mine_->stamp(file) == base_->stamp(file) ? *theirs_ : *mine_;
  }

  FileSourcePtr base_;
  FileSourcePtr mine_;
  FileSourcePtr theirs_;
};

// One of the three versions, while it is made ready for the merge of the texts.
struct Party {
  void take() { world = world.updated(draft.document); }
  void mark(ItemId heading, std::string_view need) {
    draft.document.replace(heading, draft.document.find(heading)->text + std::string{need});
  }
  std::string textOf(const Group& group) const {
    std::string text = world.document().find(group.heading)->text;
    for (const LinePtr& line : linesInside(world, group)) text.append("\n").append(line->text);
    return text;
  }

  World world;
  Change draft{world.document()};
};

std::multiset<std::string> boxesWithin(const World& world, const Extents& ground) {
  std::multiset<std::string> lines;
  for (const Item* item : solidsIn(world, ground)) {
    if (!world.groupOf(item->id())) lines.insert(item->text());
  }
  return lines;
}

std::vector<Extents> holesCutIn(const World& world, const Extents& ground) {
  std::vector<Extents> holes;
  for (const PlacedKit& digger : diggersIn(world)) {
    for (const Cut& cut : digger.cuts) {
      if (cut.ground == ground) holes.push_back(cut.part);
    }
  }
  return holes;
}

// False where one does not become whole: its pieces were edited by hand, and so are no longer
// generated lines.
bool closeGrounds(Party& party, std::span<const Extents> grounds) {
  const auto isWanted = [&](const Cut& cut) { return std::ranges::count(grounds, cut.ground) > 0; };
  std::vector<Cut> closed;
  for (PlacedKit& digger : diggersIn(party.world)) {
    if (std::ranges::none_of(digger.cuts, isWanted)) continue;
    const std::vector<Cut> cuts = std::exchange(digger.cuts, {});
    storeKit(party.draft, party.world, digger);
    closeGround(party.draft, party.world, digger.heading, cuts);
    party.mark(digger.heading, kNeedsDig);
    party.take();
    std::ranges::copy_if(cuts, std::back_inserter(closed), isWanted);
  }
  return std::ranges::all_of(closed, [&](const Cut& cut) {
    return std::ranges::any_of(solidsIn(party.world, cut.part),
                               [&](const Item* box) { return exactBounds(*box) == cut.ground; });
  });
}

Ids headingsMarked(Change& draft, const World& world, std::string_view need) {
  Ids headings;
  for (const std::span<const Group> groups : {world.groups(), world.containers()}) {
    for (const Group& group : groups) {
      const std::string text = draft.document.find(group.heading)->text;
      if (text.find(need) == std::string::npos) continue;
      draft.document.replace(group.heading, replaceAll(text, need, ""));
      headings.push_back(group.heading);
    }
  }
  return headings;
}

class WorldMerger {
 public:
  WorldMerger(const std::array<World, 3>& worlds, AssetsPtr joined, Side winner)
      : base_{worlds[0]},
        mine_{worlds[1]},
        theirs_{worlds[2]},
        joined_{std::move(joined)},
        winner_{winner} {}

  Result<Change> run() {
    closeSharedGround();
    // From here on, a line has the same id in all three.
    for (Party* side : {&mine_, &theirs_}) {
      Document document = base_.world.document();
      reassign(document, side->world.document().text());
      *side = {base_.world.updated(document).withAssets(side->world.sharedAssets(),
                                                        side->world.profile())};
    }
    markNewCopies(mine_, theirs_);
    markNewCopies(theirs_, mine_);
    forSharedGroups(&World::containers, &WorldMerger::alignPoses);
    forSharedGroups(&World::containers, &WorldMerger::prepareBaked);
    forSharedGroups(&World::groups, &WorldMerger::prepareKit);
    forSharedGroups(&World::groups, &WorldMerger::prepareTerrain);
    const Merged merged = mergeTexts(base_.draft.document.text(), mine_.draft.document.text(),
                                     theirs_.draft.document.text(), winner_);
    clashes_ = clashes_ || !merged.clashes.empty();
    return apply(World{Document::parse(merged.text), joined_, mine_.world.profile()},
                 [&](Change& draft, const World& world) { return remake(draft, world); });
  }

  bool clashes() const { return clashes_; }

 private:
  struct Shared {
    const Group& base;
    const Group& mine;
    const Group& theirs;
  };

  template <typename T>
  T joined(const T& base, const T& mine, const T& theirs) {
    if (mine == base || mine == theirs) return theirs;
    if (theirs == base) return mine;
    clashes_ = true;
    return winner_ == Side::Mine ? mine : theirs;
  }

  // Those that both sides have changed, in different ways.
  void forSharedGroups(std::span<const Group> (World::*list)() const,
                       void (WorldMerger::*prepare)(const Shared&)) {
    Ids headings;
    for (const Group& group : (base_.world.*list)()) headings.push_back(group.heading);
    for (const ItemId heading : headings) {
      const Group* was = base_.world.groupHeadedBy(heading);
      const Group* own = mine_.world.groupHeadedBy(heading);
      const Group* other = theirs_.world.groupHeadedBy(heading);
      if (!was || !own || !other) continue;
      const std::set texts{base_.textOf(*was), mine_.textOf(*own), theirs_.textOf(*other)};
      if (texts.size() < 3) continue;
      (this->*prepare)({*was, *own, *other});
      for (Party* party : {&base_, &mine_, &theirs_}) party->take();
    }
  }

  // The boxes round a basin are generated too. Where one side has dug in a ground whose boxes the
  // other has changed, it is made whole, merged as the one box that it is, and dug again.
  void closeSharedGround() {
    std::vector<Extents> shared;
    for (const Party* party : {&base_, &mine_, &theirs_}) {
      for (const PlacedKit& digger : diggersIn(party->world)) {
        for (const Cut& cut : digger.cuts) {
          const std::vector<Extents> holes = holesCutIn(base_.world, cut.ground);
          if (holesCutIn(mine_.world, cut.ground) == holes &&
              holesCutIn(theirs_.world, cut.ground) == holes)
            continue;
          const std::set states{boxesWithin(base_.world, cut.ground),
                                boxesWithin(mine_.world, cut.ground),
                                boxesWithin(theirs_.world, cut.ground)};
          if (states.size() == 3) shared.push_back(cut.ground);
        }
      }
    }
    std::array closed{base_, mine_, theirs_};
    for (Party& party : closed) {
      if (!closeGrounds(party, shared)) return;
    }
    std::tie(base_, mine_, theirs_) = std::tie(closed[0], closed[1], closed[2]);
  }

  // A copy that one side placed is to follow the other's edit of its prefab.
  void markNewCopies(Party& placer, const Party& editor) {
    std::map<std::string, bool, std::less<>> isEdited;
    for (const Group& copy : placer.world.containers()) {
      const std::string name{copy.value(kPrefabKey)};
      if (name.empty() || base_.world.groupHeadedBy(copy.heading)) continue;
      if (!isEdited.contains(name)) {
        const std::vector<const Group*> were = copiesOf(base_.world, name);
        const std::vector<const Group*> are = copiesOf(editor.world, name);
        isEdited[name] = !were.empty() && !are.empty() &&
                         !isSameContent(contentOf(base_.world, *were.front()),
                                        contentOf(editor.world, *are.front()));
      }
      if (isEdited[name]) placer.mark(copy.heading, kNeedsRefill);
    }
    placer.take();
  }

  // Once all three stand in one place, what is left to merge is what was done inside the group.
  void alignPoses(const Shared& group) {
    if (!keepsPose(group.base) || !keepsPose(group.mine) || !keepsPose(group.theirs)) return;
    const Motion pose = joined(group.base.pose, group.mine.pose, group.theirs.pose);
    for (const auto& [party, own] : {std::pair{&base_, &group.base}, std::pair{&mine_, &group.mine},
                                     std::pair{&theirs_, &group.theirs}}) {
      if (own->pose == pose) continue;
      if (!carry(party->draft, party->world, own->items, own->pose.inverse().then(pose))) continue;
      party->draft.document.replace(own->heading, containerComment(own->comment.values, pose));
    }
  }

  void prepareBaked(const Shared& group) {
    if (!isBaked(group.base) || !isBaked(group.mine) || !isBaked(group.theirs)) return;
    const auto dropModel = [](Party& party, const Group& own) {
      Ids drawn = own.items;
      std::erase_if(drawn, [&](ItemId id) {
        return !namesMergedModel(*party.world.find(id)) || party.world.holdersOf(id).back() != &own;
      });
      party.draft.document.remove(drawn);
      party.mark(own.heading, kNeedsBuild);
    };
    dropModel(base_, group.base);
    dropModel(mine_, group.mine);
    dropModel(theirs_, group.theirs);
  }

  // Only my lines go into the merge, to be replaced after it. Comments among them merge as any do.
  void leaveToMe(const Shared& group) {
    for (const auto& [party, own] :
         {std::pair{&mine_, &group.mine}, std::pair{&theirs_, &group.theirs}}) {
      for (const ItemId id : own->items) {
        const Item& item = *party->world.find(id);
        if (isSoundLoop(item)) loopNames_.emplace(item.statement().word(0));
      }
    }
    base_.draft.document.remove(group.base.items);
    theirs_.draft.document.remove(group.theirs.items);
    theirs_.draft.document.replace(group.theirs.heading,
                                   base_.world.document().find(group.base.heading)->text);
    mine_.mark(group.mine.heading, kNeedsBuild);
  }

  void prepareKit(const Shared& group) {
    const Result<PlacedKit> was = openKit(base_.world, group.base.heading);
    Result<PlacedKit> own = openKit(mine_.world, group.mine.heading);
    const Result<PlacedKit> other = openKit(theirs_.world, group.theirs.heading);
    if (!was || !own || !other || own->editedByHand || other->editedByHand) return;
    // In its own frame, a move is no change of its points.
    std::array kits{reposed(was->kit, was->pose, {}), reposed(own->kit, own->pose, {}),
                    reposed(other->kit, other->pose, {})};
    Kit kit{own->kit.name, joined(kits[0].from, kits[1].from, kits[2].from),
            joined(kits[0].to, kits[1].to, kits[2].to)};
    for (const Kit& each : kits) kit.values.insert(each.values.begin(), each.values.end());
    for (auto& [key, value] : kit.values) {
      const KitOption* option = findKit(kit.name)->findOption(key);
      const auto valueIn = [&, &key = key](Kit& each) {
        return option ? std::string{each.valueOf(*option)} : each.values[key];
      };
      value = joined(valueIn(kits[0]), valueIn(kits[1]), valueIn(kits[2]));
    }
    std::erase_if(kit.values, [&](const auto& entry) {
      return entry.second.empty() && !findKit(kit.name)->findOption(entry.first);
    });
    own->pose = joined(was->pose, own->pose, other->pose);
    own->kit = reposed(kit, {}, own->pose);
    mine_.draft.document.replace(own->heading, writeKitComment(*own));
    leaveToMe(group);
  }

  // A clash of strokes is marked in the source. Until it is settled, the ground there is mine.
  void prepareTerrain(const Shared& group) {
    if (group.base.comment.kind != GroupKind::Terrain) return;
    const Result<terrain::Placed> was = terrain::openTerrain(base_.world, group.base);
    const Result<terrain::Placed> own = terrain::openForEditing(mine_.world, group.mine);
    const Result<terrain::Placed> other = terrain::openForEditing(theirs_.world, group.theirs);
    if (!was || !own || !other || own->site.stem != other->site.stem) return;
    grounds_.emplace(own->site.stem,
                     std::pair{terrain::mergeSources(was->land->source, own->land->source,
                                                     other->land->source, Side::Mine),
                               joined(was->site.origin, own->site.origin, other->site.origin)});
    leaveToMe(group);
  }

  Result<void> remakeTerrain(Change& draft, const World& now, const Group& group) {
    Result<terrain::Placed> placed = terrain::openTerrain(now, group);
    if (!placed) return placed.error();
    const auto& [source, origin] = grounds_.find(placed->site.stem)->second;
    terrain::Build build =
        terrain::buildTerrain(now, *placed, source, terrain::Finish::Full, origin);
    // What stands on it has followed each side's own strokes.
    build.before.land.reset();
    return terrain::writeTerrain(draft, now, build);
  }

  Result<void> remakeGroup(Change& draft, const World& now, const Group& group) {
    if (group.comment.kind == GroupKind::Container) return drawBaked(draft, now, group);
    if (group.comment.kind == GroupKind::Terrain) return remakeTerrain(draft, now, group);
    const Result<PlacedKit> placed = openKit(now, group.heading);
    if (!placed) return placed.error();
    if (Result<void> built = rebuildKit(draft, now, group.heading, placed->kit); !built)
      return built;
    return writeKitScripts(draft, now, group.heading, HandEdits::Keep);
  }

  // A loop that was made again takes a name whose script one side has brought.
  void nameLoops(Change& draft, const World& now) {
    const Scripts& scripts = scriptsOf(*joined_);
    std::erase_if(loopNames_, [&](const std::string& name) { return !scripts.find(name); });
    for (const ItemId id : now.ids(Kind::Trigger))
      loopNames_.erase(std::string{now.find(id)->statement().word(0)});
    for (const ItemId id : now.ids(Kind::Trigger)) {
      const std::string_view word = now.find(id)->statement().word(0);
      if (!word.starts_with(kUnnamedLoop)) continue;
      const auto name = std::ranges::find_if(loopNames_, [&](const std::string& each) {
        return each.ends_with(word.substr(kUnnamedLoop.size()));
      });
      if (name != loopNames_.end())
        draft.document.replace(
            id, *withWord(now.find(id)->text(), 0, loopNames_.extract(name).value()));
    }
  }

  Result<void> remake(Change& draft, const World& world) {
    draft.isVerbatim = true;
    Ids builds = headingsMarked(draft, world, kNeedsBuild);
    const Ids digs = headingsMarked(draft, world, kNeedsDig);
    const Ids refills = headingsMarked(draft, world, kNeedsRefill);
    // Kits are fitted to the ground.
    std::stable_partition(builds.begin(), builds.end(), [&](ItemId heading) {
      return world.groupHeadedBy(heading)->comment.kind == GroupKind::Terrain;
    });
    World now = world;
    for (const ItemId heading : builds) {
      now = worldAfter(draft, now);
      if (Result<void> made = remakeGroup(draft, now, *now.groupHeadedBy(heading)); !made)
        return made;
    }
    for (const ItemId heading : digs) digGround(draft, now, heading, true);
    for (const ItemId heading : refills) {
      now = worldAfter(draft, now);
      const Group* copy = now.groupHeadedBy(heading);
      const std::vector<const Group*> copies = copiesOf(now, copy->value(kPrefabKey));
      const auto model = std::ranges::find_if(copies, [&](const Group* each) {
        return std::ranges::count(refills, each->heading) == 0;
      });
      if (model != copies.end()) refill(draft, now, std::array{copy}, {contentOf(now, **model)});
    }
    nameLoops(draft, now.updated(draft.document));
    settleSoundLoops(draft, world);
    return {};
  }

  Party base_;
  Party mine_;
  Party theirs_;
  AssetsPtr joined_;
  Side winner_;
  std::map<std::string, std::pair<terrain::Source, DVec3>> grounds_;  // with origins, by stem
  std::set<std::string> loopNames_;
  bool clashes_ = false;
};

MergedWorld mergePlainly(std::string_view base, std::string_view mine, std::string_view theirs,
                         const MarkerStyle& style) {
  Merged merged = mergeTexts(base, mine, theirs, Side::Mine);
  if (merged.clashes.empty()) return {std::move(merged.text)};
  return {withMarkers(merged.text, mergeTexts(base, mine, theirs, Side::Theirs).text,
                      TextKind::World, style),
          true};
}

bool holdsGroups(std::string_view text) {
  return text.find("# end ") != std::string_view::npos;
}

}  // namespace

MergedWorld mergeWorlds(const WorldPlace& place, const WorldVersion& base, const WorldVersion& mine,
                        const WorldVersion& theirs, const MarkerStyle& style) {
  const bool isOneSided =
      base.text == mine.text || base.text == theirs.text || mine.text == theirs.text;
  if (isOneSided || (!holdsGroups(mine.text) && !holdsGroups(theirs.text)))
    return mergePlainly(base.text, mine.text, theirs.text, style);

  const auto open = [&](const WorldVersion& version) {
    const auto assets = std::make_shared<const Assets>(version.files, place);
    return World{Document::parse(version.text), assets, loadProfile(*assets).value_or(Profile{})};
  };
  const std::array worlds{open(base), open(mine), open(theirs)};
  const auto joined = std::make_shared<const Assets>(
      std::make_shared<JoinedFiles>(base.files, mine.files, theirs.files), place);
  WorldMerger merger{worlds, joined, Side::Mine};
  Result<Change> first = merger.run();
  if (first && !merger.clashes()) return {first->document.text(), false, std::move(first->files)};
  const Result<Change> second = first ? WorldMerger{worlds, joined, Side::Theirs}.run() : first;
  // Options that cannot be built together are a clash of the two builds.
  if (!second) return mergePlainly(base.text, mine.text, theirs.text, style);
  std::string text =
      withMarkers(first->document.text(), second->document.text(), TextKind::World, style);
  const bool isMarked = hasConflicts(text);
  return {std::move(text), isMarked, std::move(first->files)};
}

}  // namespace oz::edit
