#include "ui/panes/library_panel.hpp"

#include "base/text.hpp"
#include "render/renderer.hpp"
#include "ui/widgets/tiles.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {

void LibraryPanel::drawTile(Ui& ui, const LibraryEntry& entry) {
  const ToolState& tools = ui.editor.tools;
  const bool chosen = tools.tool == Tool::Thing && tools.thing == entry.thing;
  const Tile tile = pictureTile(ui, listedFor_, entry.file, entry.title, chosen);
  waitsForThumbnails_ = waitsForThumbnails_ || tile.isWaiting;
  ui.mark("library " + entry.title);
  const std::string_view usage =
      entry.thing.isPrefab ? "A prefab. Click it, then the ground, for a linked copy."
                           : "A model. Click it, then the ground: it gets a collision box.";
  tooltip(printable(entry.thing.name), {},
          tile.thumbnail.error.empty() ? usage : tile.thumbnail.error);
  if (tile.clicked) chooseThing(ui.editor, entry.thing);
}

void LibraryPanel::drawControls(Ui& ui) {
  searchField(ui, "##library search", "Search", search_, 196);
}

void LibraryPanel::draw(Ui& ui) {
  const AssetsPtr& assets = ui.editor.workspace.settledWorld().sharedAssets();
  if (auto listed = listing_.takeIfDone(); listed && *listed) all_ = **std::move(listed);
  if (!listing_.isBusy() && std::exchange(listedFor_, assets) != assets)
    listing_.add([assets](JobControl&) { return libraryOf(*assets); }, ui.editor.host.wake);
  std::vector<const LibraryEntry*> shown;
  for (const LibraryEntry& entry : all_) {
    if (containsIgnoringCase(entry.thing.name, trim(search_))) shown.push_back(&entry);
  }
  waitsForThumbnails_ = false;
  ImGui::BeginChild("library");
  if (shown.empty() && !listing_.isBusy())
    emptyNote("No prefab or model was found.",
              "Select something and choose Group > Save as a prefab.");
  tileGrid(shown.size(), [&](std::size_t index) { drawTile(ui, *shown[index]); });
  ImGui::EndChild();
}

}  // namespace oz::editor
