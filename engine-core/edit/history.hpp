#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "edit/change.hpp"

namespace oz::edit {

// The document with unlimited undo. A step keeps only the lines that it changed.
class History {
 public:
  struct Step {
    std::string label;
    Delta delta;
    Change::Files files;
    Ids selectionBefore;
    Ids selectionAfter;
  };

  explicit History(Document document = {}) : document_{std::move(document)} {}

  const Document& document() const { return document_; }
  // The other files' unsaved contents. `before` is what the disk held.
  const Change::Files& pendingFiles() const { return pending_; }

  // The draft must have begun as the present document. One that changed nothing leaves no step.
  bool commit(std::string label, Change draft, Ids selectionBefore);
  // These give the step that they took, or none at the end of the history.
  const Step* undo();
  const Step* redo();

  const std::vector<Step>& steps() const { return steps_; }
  std::size_t stepsDone() const { return done_; }

  bool isDirty() const { return savedAt_ != done_ || !pending_.empty(); }
  void markSaved();
  // The file on disk is this state of the text; other files may still be pending.
  void markTextSaved() { savedAt_ = done_; }
  // No state of the history is what the disk holds.
  void forgetSaved() { savedAt_.reset(); }

  // After a save in another place, undo changes the files that are there.
  void moveFiles(const std::function<Change::Files(const Change::Files&)>& moved);

 private:
  void setPending(const Path& file, const FileBytes& from, const FileBytes& to);
  void play(const Step& step);

  Document document_;
  Change::Files pending_;
  std::vector<Step> steps_;
  std::size_t done_ = 0;
  std::optional<std::size_t> savedAt_ = 0;
};

}  // namespace oz::edit
