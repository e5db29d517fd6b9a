#pragma once

#include "state/lists/library.hpp"
#include "system/job.hpp"
#include "ui/ui.hpp"

namespace oz::editor {

// Prefabs and models, as tiles to be placed by a click.
class LibraryPanel {
 public:
  void drawControls(Ui& ui);
  void draw(Ui& ui);
  bool isLoading() const { return waitsForThumbnails_ || listing_.isBusy(); }

 private:
  void drawTile(Ui& ui, const LibraryEntry& entry);

  Job<std::vector<LibraryEntry>> listing_;
  AssetsPtr listedFor_;
  std::vector<LibraryEntry> all_;
  std::string search_;
  bool waitsForThumbnails_ = false;
};

}  // namespace oz::editor
