#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>

#include "edit/history.hpp"
#include "export/copy.hpp"
#include "world/world.hpp"

namespace oz::editor {

using edit::Change;
using edit::Ids;
using edit::Operation;

// Its folder's name, or its own if the file is not named as the game's are.
std::string titleOfWorld(const Path& file);

// Ids in the order given, with a fast test for one.
class IdSet {
 public:
  IdSet() = default;
  explicit IdSet(const Ids& ids);

  const Ids& ids() const { return ids_; }
  bool empty() const { return ids_.empty(); }
  bool contains(ItemId id) const { return indexOf(id) < members_.size() && members_[indexOf(id)]; }
  void add(std::span<const ItemId> ids);
  void remove(std::span<const ItemId> ids);

 private:
  Ids ids_;
  std::vector<bool> members_;
};

// One open world: its history, its selection, and the snapshot that everything else reads.
// Every change goes through edit() or preview(), so each is all or nothing and one undo step.
class Workspace {
 public:
  explicit Workspace(World world = World{});

  // With the preview, if there is one, and without it.
  const World& world() const { return world_; }
  const World& settledWorld() const { return settled_; }
  const edit::History& history() const { return history_; }
  const WorldPlace& place() const { return settled_.assets().place(); }
  bool isUntitled() const { return place().file.empty(); }
  bool isDirty() const { return isFileGone_ || history_.isDirty(); }
  std::string title() const;

  // They rise whenever world(), or settledWorld(), changes, also from one workspace to the next.
  std::uint64_t revision() const { return revision_; }
  std::uint64_t settledRevision() const { return settledRevision_; }
  void continueRevisionsOf(const Workspace& earlier);

  // It names live statements only.
  const IdSet& selection() const { return selection_; }
  void select(const Ids& ids);
  // The only selected item, or none.
  const Item* single() const;
  bool isPickable(ItemId id) const { return !hidden.contains(id) && !locked.contains(id); }

  // The group that the mapper has gone into, or null. A click takes what lies directly in it, and
  // new lines join it. Selecting anything outside it comes out again.
  const Group* openGroup() const { return world_.groupHeadedBy(openGroup_); }
  // The outermost group round the item that is not open, or null.
  const Group* closedGroupAround(ItemId id) const;
  // What a click on the item takes.
  Ids thingAt(ItemId id) const;
  // Opens the closed group round the item, and selects what of it holds the item.
  Result<void> goInto(ItemId id);
  // Selects the open group as a whole. False where none is open.
  bool comeOut();

  Result<void> edit(const std::string& label, const Operation& operation);
  // A step to what was read from a file, as it is. It must have begun as the present document.
  void take(std::string label, Change change);
  // Shows the operation without making a step. Each call starts again from the settled world;
  // one that fails leaves the last preview standing.
  Result<void> preview(const std::string& label, const Operation& operation);
  bool isPreviewing() const { return preview_.has_value(); }
  void commitPreview();
  void cancelPreview();
  bool undo();
  bool redo();

  // The text that the file held when it was last read or written.
  const std::string& diskText() const { return *diskText_; }
  const FileBytes& sharedDiskText() const { return diskText_; }
  // Takes the file's new text as the one to compare with; the document stays.
  void noteDiskText(std::string text);
  void noteSaved(std::string text);
  void noteFileGone(bool isGone);
  // Reads scripts, images and the profile afresh.
  void reloadAssets();
  // After a save under another name.
  void moveTo(const Relocation& relocation);

  IdSet hidden;
  IdSet locked;

 private:
  struct Preview {
    std::string label;
    Change draft;
    Ids selectionBefore;
  };

  World snapshotOf(const Document& document, const Change::Files& more) const;
  void show(World world);
  void settle();
  void setAssets(AssetsPtr assets);
  void setSelection(const Ids& ids);

  edit::History history_;
  World settled_;
  World world_;
  IdSet selection_;
  ItemId openGroup_ = ItemId::None;
  std::optional<Preview> preview_;
  FileBytes diskText_;
  bool isFileGone_ = false;
  std::uint64_t revision_ = 1;
  std::uint64_t settledRevision_ = 1;
};

}  // namespace oz::editor
