#include "check/passes/checker.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "check/families.hpp"
#include "check/passes/ledger.hpp"
#include "check/rules/space/headroom.hpp"
#include "nav/reach.hpp"
#include "world/terrain_parts.hpp"

namespace oz::check {

const Rules kCheckerRules{
    {"check-incomplete", kWarning, "A part of the world was not checked",
     "It would take too long: thousands of brushes overlap, or the file is no world. Remove the "
     "repeated lines."},
};

namespace {

// The steps that one pass may take, and what each item that is checked to its end adds to them:
// several times what a crowded city needs.
constexpr std::int64_t kWorkPerPass = 60'000'000;
constexpr std::int64_t kWorkPerItem = 1000;
// A box with every key on every face has about 110.
constexpr std::size_t kMostTokens = 400;
// So that no world fills memory with findings. Past the first, only errors are kept.
constexpr std::size_t kMostFindings = 150'000;
constexpr std::size_t kMostWithErrors = 160'000;
// The earlier floors are shown until the next are ready, unless two sets would crowd memory.
constexpr std::size_t kMostItemsWithTwoReaches = 30'000;

void sortUnique(std::vector<ItemId>& ids) {
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

std::vector<Finding> lineFindings(const World& world, ItemId id) {
  if (!world.find(id)) return {};
  std::vector<Finding> findings;
  LineFindings notes{world, id, findings};
  if (isBrokenLine(notes.text())) return {};
  if (notes.statement().tokens.size() > kMostTokens) {
    notes.warn(
        "check-incomplete",
        fmt::format(
            "This line has over {} words, far more than any statement takes, and is not checked",
            kMostTokens));
    return findings;
  }
  checkTokens(notes);
  checkNumbers(notes);
  checkEntity(notes);
  checkSurfaces(notes);
  checkLooks(notes);
  checkAssets(notes);
  return findings;
}

// As after a stroke on a terrain, or a key in a script. Only the lines of these kinds read such
// files.
constexpr std::array kKindsWithFiles{Kind::MeshStatic, Kind::MeshSkeletal, Kind::Door,
                                     Kind::Pickup};
bool differInModelsOrScripts(const Assets& before, const Assets& after) {
  std::vector<LaidFiles::value_type> changed;
  std::set_symmetric_difference(before.unsaved().begin(), before.unsaved().end(),
                                after.unsaved().begin(), after.unsaved().end(),
                                std::back_inserter(changed));
  const auto isSuch = [](const LaidFiles::value_type& file) {
    const Path extension = file.first.extension();
    return extension == ".glb" || extension == ".ozterrain" || extension == ".ozls";
  };
  return !changed.empty() && std::ranges::all_of(changed, isSuch) &&
         before.place().file == after.place().file && !before.isOutdated();
}

std::optional<Aabb> boundsOfSpaces(std::span<const LowSpace> spaces) {
  std::optional<Aabb> bounds;
  for (const LowSpace& space : spaces) bounds = merged(bounds.value_or(space.box), space.box);
  if (bounds) bounds = grown(*bounds, Vec3{2 * kLengthTolerance});
  return bounds;
}

// Fixes anywhere may be measured from it.
LinePtr groundLineOf(const World& world) {
  return world.heightmap() ? world.heightmap()->line : nullptr;
}

}  // namespace

class Checker::State {
 public:
  ReportPtr checkLocal(World world) {
    const JumpReach jump = jumpReachOf(world);
    const bool hasNewAssets = solids_ && world.sharedAssets() != this->world().sharedAssets();
    const bool afresh =
        !solids_ ||
        (hasNewAssets && !differInModelsOrScripts(this->world().assets(), world.assets())) ||
        world.profile() != this->world().profile() || jump != jump_ ||
        world.ids(Kind::Heightmap).empty() != this->world().ids(Kind::Heightmap).empty() ||
        groundLineOf(world) != groundLineOf(this->world());
    jump_ = jump;
    const std::shared_ptr<const Solids> earlier = solids_;
    solids_ = std::make_shared<const Solids>(earlier ? earlier->updated(std::move(world))
                                                     : Solids{std::move(world)});
    if (!afresh) {
      std::vector<ItemId> changed = this->world().changedSince(earlier->world());
      for (const Kind kind : kKindsWithFiles) {
        if (hasNewAssets) std::ranges::copy(this->world().ids(kind), std::back_inserter(changed));
      }
      sortUnique(changed);
      recheck(changed, affectedBy(changed, *earlier));
    }
    if (afresh || (cutShort_ && held_ < kMostFindings / 2)) checkAfresh();
    listLocal();
    if (this->world().ids().size() > kMostItemsWithTwoReaches) reach_.reset();
    return report(Stage::Local);
  }

  GlobalPass globalPass() const { return {solids_, local_}; }

  ReportPtr take(GlobalPass pass) {
    const bool isCurrent = pass.solids == solids_;
    const Document& earlier = pass.solids->world().document();
    ledger_.set(Ledger::kWholeRules, onUnchangedLines(std::move(pass.whole), earlier));
    if (!pass.routed) return report(Stage::Local);
    ledger_.set(Ledger::kRouteRules, onUnchangedLines(std::move(pass.routed->findings), earlier));
    ledger_.setStandIns(std::move(pass.routed->demoted));
    const bool keepsReach = isCurrent || world().ids().size() <= kMostItemsWithTwoReaches;
    reach_ = keepsReach ? std::move(pass.routed->reach) : nullptr;
    return report(isCurrent ? Stage::Global : Stage::Local);
  }

  std::shared_ptr<const nav::Reach> reach() const { return reach_; }

  std::size_t itemsChecked = 0;

 private:
  struct Entry {
    FindingList line;
    FindingList neighbours;
    FindingList places;  // the headroom traps whose main ceiling this is
    std::vector<LowSpace> spaces;
  };

  const World& world() const { return solids_->world(); }

  // To change.
  Entry& entryOf(ItemId id) {
    rewritten_.push_back(id);
    return entries_[id];
  }

  void dropIfEmpty(ItemId id) {
    const Entry& entry = entries_.at(id);
    if (entry.line.empty() && entry.neighbours.empty() && entry.spaces.empty()) entries_.erase(id);
  }

  void checkAfresh() {
    for (const auto& entry : entries_) rewritten_.push_back(entry.first);
    entries_.clear();
    seen_ = {};
    spaces_ = {};
    held_ = 0;
    cutShort_ = false;
    const std::vector<ItemId> all{world().ids().begin(), world().ids().end()};
    recheck(all, all);
  }

  void keep(FindingList& list, std::vector<Finding> findings) {
    held_ -= list.size();
    const auto isTooMany = [&](const Finding& each) {
      return held_ >= (each.severity == Severity::Error ? kMostWithErrors : kMostFindings);
    };
    if (std::erase_if(findings, isTooMany) > 0) cutShort_ = true;
    for (Finding& finding : findings) {
      if (!isTerrainBox(world(), finding.place.item)) continue;
      // A terrain is one thing, which is sculpted and not mended box by box.
      finding.cause = "terrain";
      finding.fixes.clear();
    }
    list = shareFindings(std::move(findings));
    held_ += list.size();
  }

  // The changed items, and those that looked at a place where something has changed.
  std::vector<ItemId> affectedBy(const std::vector<ItemId>& changed, const Solids& earlier) const {
    std::vector<Aabb> regions = solids_->changedSince(earlier);
    for (const ItemId id : changed) {
      for (const Item* item : {earlier.world().find(id), world().find(id)}) {
        if (!item) continue;
        if (const auto shape = collisionShape(*item)) regions.push_back(shape->box);
        const bool isSeen = item->as<Brush>() || (jump_.varies && item->as<Zone>());
        if (isSeen && item->bounds) regions.push_back(*item->bounds);
      }
    }
    std::vector<KeyedBox> keyed;
    keyed.reserve(regions.size());
    for (const Aabb& region : regions) keyed.push_back({0, region});
    const BoxTree changes{std::move(keyed)};
    const auto meetsChange = [&](const Aabb& seen) {
      bool met = false;
      changes.search([&](const Aabb& box) { return !met && touches(box, seen); },
                     [&](const KeyedBox&) { met = true; });
      return met;
    };
    std::vector<ItemId> affected = changed;
    seen_.search(meetsChange, [&](const KeyedBox& entry) {
      affected.push_back(static_cast<ItemId>(entry.key));
    });
    sortUnique(affected);
    return affected;
  }

  void recheck(const std::vector<ItemId>& changed, const std::vector<ItemId>& affected) {
    itemsChecked = affected.size();
    for (const ItemId id : changed) {
      keep(entryOf(id).line, lineFindings(world(), id));
      dropIfEmpty(id);
    }
    std::int64_t work = kWorkPerPass;
    std::vector<BoxIndex::Change> seen;
    std::vector<BoxIndex::Change> spaces;
    std::vector<Aabb> stirred;
    seen.reserve(affected.size());
    for (const ItemId id : affected) {
      Entry& entry = entryOf(id);
      const std::optional<Aabb> before = boundsOfSpaces(entry.spaces);
      seen.push_back({indexOf(id), checkNeighbours(id, entry, work)});
      const std::optional<Aabb> after = boundsOfSpaces(entry.spaces);
      if (before || after) spaces.push_back({indexOf(id), after});
      if (before) stirred.push_back(*before);
      if (after) stirred.push_back(*after);
      dropIfEmpty(id);
    }
    seen_ = seen_.updated(seen);
    spaces_ = spaces_.updated(spaces);
    regroupPlaces(std::move(stirred));
  }

  // Returns the region that the rules looked at.
  std::optional<Aabb> checkNeighbours(ItemId id, Entry& entry, std::int64_t& work) {
    keep(entry.neighbours, {});
    entry.places.clear();
    entry.spaces.clear();
    const Item* item = world().find(id);
    if (!item || item->as<Discarded>()) return std::nullopt;
    if (held_ >= kMostFindings) {
      cutShort_ = true;  // none of these rules gives an error
      return std::nullopt;
    }
    std::vector<Finding> findings;
    LineFindings notes{world(), id, findings};
    Probe probe{*solids_, work};
    checkSteps(notes, probe);
    entry.spaces = lowSpacesUnder(notes, probe, jump_);
    checkZFights(notes, probe);
    checkPlacement(notes, probe);
    checkCollisionTraps(notes, probe);
    if (probe.gaveUp()) {
      findings.clear();
      entry.spaces.clear();
      notes.warn("check-incomplete",
                 "Too many brushes overlap here to check rises, headroom and z-fighting. Look for "
                 "a block of lines that is repeated");
    }
    work = probe.gaveUp() ? 0 : work + kWorkPerItem;
    keep(entry.neighbours, std::move(findings));
    return probe.seen();
  }

  // A place may span many ceilings, so the regrouping spreads from ceiling to ceiling.
  void regroupPlaces(std::vector<Aabb> stirred) {
    if (stirred.empty()) return;
    std::unordered_set<std::uint32_t> reached;
    std::vector<ItemId> ceilings;
    while (!stirred.empty()) {
      const Aabb region = stirred.back();
      stirred.pop_back();
      spaces_.forEachTouching(region, [&](const KeyedBox& entry) {
        if (!reached.insert(entry.key).second) return;
        ceilings.push_back(static_cast<ItemId>(entry.key));
        stirred.push_back(entry.box);
      });
    }
    std::sort(ceilings.begin(), ceilings.end());
    std::vector<const LowSpace*> spaces;
    for (const ItemId id : ceilings) {
      Entry& entry = entryOf(id);
      entry.places.clear();
      for (const LowSpace& space : entry.spaces) spaces.push_back(&space);
    }
    for (FindingPtr& finding : shareFindings(headroomFindings(spaces, world()))) {
      Entry& entry = entryOf(finding->place.item);
      entry.places.push_back(std::move(finding));
    }
  }

  // A global pass's findings stand until it runs again, unless their own line has changed.
  FindingList onUnchangedLines(FindingList findings, const Document& earlier) const {
    std::erase_if(findings, [&](const FindingPtr& finding) {
      return earlier.find(finding->place.item) != world().document().find(finding->place.item);
    });
    return findings;
  }

  // Hands on the entries that have changed.
  void listLocal() {
    std::vector<Finding> notice;
    if (cutShort_) {
      LineFindings{world(), ItemId::None, notice}.warn(
          "check-incomplete",
          "The checks stopped at 150,000 findings, and left "
          "out the later ones. Look for a block of "
          "lines that is repeated");
    }
    entryOf(ItemId::None).line = shareFindings(std::move(notice));
    sortUnique(rewritten_);
    LocalFindings::Changes changes;
    for (const ItemId id : std::exchange(rewritten_, {})) {
      FindingList findings;
      if (const auto found = entries_.find(id); found != entries_.end()) {
        const Entry& entry = found->second;
        for (const FindingList* list : {&entry.line, &entry.places, &entry.neighbours})
          findings.insert(findings.end(), list->begin(), list->end());
      }
      const bool hadSome = indexOf(id) < local_.size() && local_[indexOf(id)];
      if (findings.empty() && !hadSome) continue;
      changes.emplace_back(indexOf(id),
                           findings.empty() ? nullptr : std::make_shared<FindingList>(findings));
      ledger_.set(indexOf(id), std::move(findings));
    }
    local_.set(std::move(changes));
  }

  ReportPtr report(Stage stage) {
    Report made = ledger_.report(world());
    made.solids = solids_;
    made.stage = stage;
    if (reach_) made.ruling = reach_->ruling;
    return std::make_shared<const Report>(std::move(made));
  }

  std::shared_ptr<const Solids> solids_;
  JumpReach jump_;
  std::unordered_map<ItemId, Entry> entries_;  // most items need none
  BoxIndex seen_;                              // what each item's neighbour rules looked at
  BoxIndex spaces_;                            // round each ceiling's low spaces
  std::size_t held_ = 0;                       // the entries' findings, but for their places
  bool cutShort_ = false;
  std::vector<ItemId> rewritten_;  // the entries that may have changed in this pass
  LocalFindings local_;
  Ledger ledger_;
  std::shared_ptr<const nav::Reach> reach_;
};

Checker::Checker() : state_{std::make_unique<State>()} {}

Checker::~Checker() = default;

ReportPtr Checker::checkLocal(World world) {
  return state_->checkLocal(std::move(world));
}

ReportPtr Checker::checkGlobal(Routes routes) {
  GlobalPass pass = globalPass();
  runWholeRules(pass);
  if (routes == Routes::Follow) runRouteRules(pass, std::atomic<bool>{false});
  return take(std::move(pass));
}

GlobalPass Checker::globalPass() const {
  return state_->globalPass();
}

ReportPtr Checker::take(GlobalPass pass) {
  return state_->take(std::move(pass));
}

std::shared_ptr<const nav::Reach> Checker::reach() const {
  return state_->reach();
}

std::size_t Checker::itemsChecked() const {
  return state_->itemsChecked;
}

ReportPtr checkWorld(World world, Routes routes) {
  Checker checker;
  checker.checkLocal(std::move(world));
  return checker.checkGlobal(routes);
}

ReportPtr checkWorld(World world, const std::atomic<bool>& cancelled) {
  Checker checker;
  checker.checkLocal(std::move(world));
  GlobalPass pass = checker.globalPass();
  runWholeRules(pass);
  runRouteRules(pass, cancelled);
  return checker.take(std::move(pass));
}

}  // namespace oz::check
