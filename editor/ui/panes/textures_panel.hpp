#pragma once

#include <string>
#include <vector>

#include "language/names/catalogue.hpp"
#include "system/job.hpp"
#include "ui/ui.hpp"

namespace oz::editor {

// The images round the world, as thumbnails. Only those in sight are decoded.
class TexturesPanel {
 public:
  void drawControls(Ui& ui);
  void draw(Ui& ui);
  bool isLoading() const { return listing_.isBusy() || waitsForThumbnails_; }

 private:
  using Catalogue = std::vector<CatalogueEntry>;

  void refresh(const Editor& editor);
  void drawTile(Ui& ui, const CatalogueEntry& entry);

  std::string search_;
  bool onlyUsed_ = false;
  Job<Catalogue> listing_;
  AssetsPtr listedFor_;
  Catalogue all_;
  std::vector<std::size_t> shown_;
  std::string shownFor_;
  bool waitsForThumbnails_ = false;
};

}  // namespace oz::editor
