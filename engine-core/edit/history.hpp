#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "format/ozone/document.hpp"
#include "system/files.hpp"

namespace oz::edit {

using Ids = std::vector<ItemId>;

// A change to a file beside the world, such as a zone's script. It is saved with the world.
struct FileEdit {
  Path file;
  std::optional<std::string> before;  // none for a new file
  std::string after;

  bool operator==(const FileEdit&) const = default;
};

// What an edit works on. It is a copy, so an edit that fails or is dropped leaves no trace.
struct Draft {
  Document document;
  Ids selection;
  std::vector<FileEdit> files;
};

// The document with unlimited undo. A step keeps only the lines that it changed.
class History {
 public:
  struct Step {
    std::string label;
    Delta delta;
    std::vector<FileEdit> files;
    Ids selectionBefore;
    Ids selectionAfter;
  };

  explicit History(Document document = {}) : document_{std::move(document)} {}

  const Document& document() const { return document_; }
  // The other files' unsaved contents. `before` is what the disk held.
  const std::map<Path, FileEdit>& pendingFiles() const { return pending_; }

  // The draft must have begun as the present document. One that changed nothing leaves no step.
  bool commit(std::string label, Draft draft, Ids selectionBefore);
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

  // The steps' files under one folder are under the other from now on.
  void moveFiles(const Path& from, const Path& to);

 private:
  void setPending(const Path& file, const std::optional<std::string>& from,
                  const std::optional<std::string>& to);
  void play(const Step& step);

  Document document_;
  std::map<Path, FileEdit> pending_;
  std::vector<Step> steps_;
  std::size_t done_ = 0;
  std::optional<std::size_t> savedAt_ = 0;
};

}  // namespace oz::edit
