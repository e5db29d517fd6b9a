#include "files/workspace.hpp"

#include "base/text.hpp"
#include "edit/groups/bake.hpp"
#include "format/layout.hpp"
#include "world/packaged.hpp"

namespace oz::editor {
namespace {

bool holds(const World& world, const Group& group, ItemId id) {
  const int line = world.lineNumber(id);
  return line >= world.lineNumber(group.heading) && line <= world.lineNumber(group.closing);
}

ItemId headingAround(const World& world, ItemId heading) {
  const std::vector<const Group*> holders = world.holdersOf(heading);
  return holders.size() < 2 ? ItemId::None : holders[holders.size() - 2]->heading;
}

}  // namespace

std::string titleOfWorld(const Path& file) {
  const Path named = file.filename() == kWorldFileName ? file.parent_path() : file;
  return printable(pathText(named.filename()));
}

IdSet::IdSet(const Ids& ids) {
  add(ids);
}

void IdSet::add(std::span<const ItemId> ids) {
  for (const ItemId id : ids) {
    if (contains(id)) continue;
    if (indexOf(id) >= members_.size()) members_.resize(indexOf(id) + 1);
    members_[indexOf(id)] = true;
    ids_.push_back(id);
  }
}

void IdSet::remove(std::span<const ItemId> ids) {
  for (const ItemId id : ids) {
    if (contains(id)) members_[indexOf(id)] = false;
  }
  std::erase_if(ids_, [&](ItemId id) { return !contains(id); });
}

Workspace::Workspace(World world)
    : history_{world.document()},
      settled_{world},
      world_{std::move(world)},
      diskText_{sharedBytes(history_.document().text())} {}

std::string Workspace::title() const {
  return isUntitled() ? "Untitled" : titleOfWorld(place().file);
}

void Workspace::continueRevisionsOf(const Workspace& earlier) {
  revision_ += earlier.revision_;
  settledRevision_ += earlier.settledRevision_;
}

void Workspace::setSelection(const Ids& ids) {
  Ids live = ids;
  std::erase_if(live, [&](ItemId id) { return !world_.find(id); });
  selection_ = IdSet{live};
}

void Workspace::select(const Ids& ids) {
  commitPreview();
  setSelection(ids);
  const auto isOutside = [&](ItemId id) { return !holds(world_, *openGroup(), id); };
  while (openGroup() && std::ranges::any_of(selection_.ids(), isOutside))
    openGroup_ = headingAround(world_, openGroup_);
}

const Group* Workspace::closedGroupAround(ItemId id) const {
  for (const Group* holder : world_.holdersOf(id)) {
    if (!openGroup() || !holds(world_, *holder, openGroup_)) return holder;
  }
  return nullptr;
}

Ids Workspace::thingAt(ItemId id) const {
  const Group* group = closedGroupAround(id);
  return group ? group->items : Ids{id};
}

Result<void> Workspace::goInto(ItemId id) {
  commitPreview();
  const Group* group = closedGroupAround(id);
  if (!group || group->comment.kind == GroupKind::Terrain) return {};
  if (edit::isBaked(*group))
    return Error{"That is baked into one model. Unbake it to edit its parts"};
  openGroup_ = group->heading;
  select(thingAt(id));
  return {};
}

bool Workspace::comeOut() {
  commitPreview();
  const Group* group = openGroup();
  if (!group) return false;
  openGroup_ = headingAround(world_, openGroup_);
  select(group->items);
  return true;
}

const Item* Workspace::single() const {
  return selection_.ids().size() == 1 ? world_.find(selection_.ids().front()) : nullptr;
}

World Workspace::snapshotOf(const Document& document, const Change::Files& more) const {
  LaidFiles unsaved;
  for (const auto& [path, file] : history_.pendingFiles()) unsaved[path] = file.after;
  for (const auto& [path, file] : more) {
    // No preview shows a prefab's file, and new assets on every frame of a drag would slow it.
    if (path.extension() != ".ozone") unsaved[path] = file.after;
  }
  const auto hasThem = [&](const World& world) {
    return std::ranges::equal(world.assets().unsaved(), unsaved, [](const auto& a, const auto& b) {
      return a.first == b.first && sameBytes(a.second, b.second);
    });
  };
  // The last preview has made most of the new items already, and has read its files.
  AssetsPtr assets = (hasThem(settled_) ? settled_ : world_).sharedAssets();
  if (!hasThem(settled_) && !hasThem(world_)) assets = assets->withUnsaved(std::move(unsaved));
  return world_.updated(document).withAssets(std::move(assets), settled_.profile());
}

void Workspace::show(World world) {
  world_ = std::move(world);
  ++revision_;
}

void Workspace::settle() {
  settled_ = snapshotOf(history_.document(), {});
  ++settledRevision_;
  show(settled_);
}

Result<void> Workspace::preview(const std::string& label, const Operation& operation) {
  if (isPackaged(settled_.assets()))
    return Error{"A package is read-only. Save as writes it as text, which can be edited."};
  Ids selectionBefore = preview_ ? preview_->selectionBefore : selection_.ids();
  const auto inOpenGroup = [&](Change& change, const World& world) {
    change.openGroup = openGroup_;
    return operation(change, world);
  };
  Result<Change> draft = edit::apply(settled_, inOpenGroup, selectionBefore);
  if (!draft) return draft.error();

  show(snapshotOf(draft->document, draft->files));
  setSelection(draft->selection);
  preview_ = Preview{label, *std::move(draft), std::move(selectionBefore)};
  return {};
}

void Workspace::commitPreview() {
  if (!preview_) return;
  Preview done = *std::exchange(preview_, std::nullopt);
  history_.commit(std::move(done.label), std::move(done.draft), std::move(done.selectionBefore));
  settle();
}

void Workspace::cancelPreview() {
  if (!preview_) return;
  const Preview dropped = *std::exchange(preview_, std::nullopt);
  show(settled_);
  setSelection(dropped.selectionBefore);
}

Result<void> Workspace::edit(const std::string& label, const Operation& operation) {
  commitPreview();
  Result<void> done = preview(label, operation);
  commitPreview();
  return done;
}

void Workspace::take(std::string label, Change change) {
  change.selection = selection_.ids();
  history_.commit(std::move(label), std::move(change), selection_.ids());
  settle();
  setSelection(selection_.ids());
}

bool Workspace::undo() {
  commitPreview();
  const edit::History::Step* step = history_.undo();
  if (!step) return false;
  settle();
  setSelection(step->selectionBefore);
  return true;
}

bool Workspace::redo() {
  commitPreview();
  const edit::History::Step* step = history_.redo();
  if (!step) return false;
  settle();
  setSelection(step->selectionAfter);
  return true;
}

void Workspace::noteDiskText(std::string text) {
  diskText_ = sharedBytes(std::move(text));
  if (diskText() == history_.document().text()) {
    history_.markTextSaved();
  } else {
    history_.forgetSaved();
  }
  ++settledRevision_;
}

void Workspace::noteFileGone(bool isGone) {
  if (std::exchange(isFileGone_, isGone) != isGone) ++settledRevision_;
}

void Workspace::noteSaved(std::string text) {
  isFileGone_ = false;
  diskText_ = sharedBytes(std::move(text));
  history_.markSaved();
  settle();
}

void Workspace::setAssets(AssetsPtr assets) {
  const Result<Profile> profile = loadProfile(*assets);
  settled_ = settled_.withAssets(std::move(assets), profile ? *profile : Profile{});
  world_ = settled_;
  settle();
}

void Workspace::reloadAssets() {
  commitPreview();
  setAssets(settled_.assets().refreshed());
}

void Workspace::moveTo(const Relocation& relocation) {
  history_.moveFiles([&](const Change::Files& files) {
    Change::Files moved;
    for (const auto& [path, file] : files) {
      moved[relocation.placeOf(path)] = {relocation.bytesOf(path, file.before),
                                         relocation.bytesOf(path, file.after)};
    }
    return moved;
  });
  setAssets(std::make_shared<const Assets>(diskFiles(), relocation.to));
}

}  // namespace oz::editor
