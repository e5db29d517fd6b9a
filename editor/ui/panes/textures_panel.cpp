#include "ui/panes/textures_panel.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "edit/operations/operations.hpp"
#include "ui/viewport/viewport.hpp"
#include "ui/widgets/tiles.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

// With a selection, a click textures it; it always becomes the paint, and new brushes' texture.
void chooseTexture(Ui& ui, const std::string& path) {
  Editor& editor = ui.editor;
  editor.tools.paint = {path};
  if (editor.selected().empty() || editor.tools.tool == Tool::Paint) return;
  ui.edit("Texture", editor.selected(),
          [path, face = editor.tools.face](Change& draft, const World& world) {
            return edit::changeEach(draft, world, [&](const Item& item) {
              return edit::withTexture(item, path, face);
            });
          });
}

std::set<Path> filesInUse(const World& world) {
  std::set<std::string> written;
  for (const ItemId id : world.ids()) {
    for (std::string& path : edit::texturesOf(*world.find(id)->line))
      written.insert(std::move(path));
  }
  std::set<Path> files;
  for (const std::string& path : written)
    files.insert(world.assets().resolve(path, PathUse::Surface).value_or(""));
  return files;
}

void drawTileMenu(Ui& ui, const std::string& path) {
  if (!ImGui::BeginPopupContextItem("menu")) return;
  if (ImGui::MenuItem("Paint with it")) {
    ui.editor.tools.paint = {path};
    ui.request({"tool", "paint"});
  }
  if (ImGui::MenuItem("Replace it everywhere…")) ui.request({"replace-texture", path});
  if (ImGui::MenuItem("Copy its path")) ImGui::SetClipboardText(path.c_str());
  ImGui::EndPopup();
}

}  // namespace

void TexturesPanel::refresh(const Editor& editor) {
  const AssetsPtr& assets = editor.workspace.settledWorld().sharedAssets();
  if (std::optional<Result<Catalogue>> listed = listing_.takeIfDone(); listed && *listed) {
    all_ = **std::move(listed);
    shownFor_.clear();
  }
  if (!listing_.isBusy() && std::exchange(listedFor_, assets) != assets) {
    listing_.add([assets](JobControl&) { return textureCatalogue(*assets); }, editor.host.wake);
  }
  const std::string wanted =
      fmt::format("{} {}", onlyUsed_ ? editor.workspace.settledRevision() : 0, search_);
  if (std::exchange(shownFor_, wanted) == wanted) return;
  const std::set<Path> used =
      onlyUsed_ ? filesInUse(editor.workspace.settledWorld()) : std::set<Path>{};
  shown_.clear();
  for (std::size_t index = 0; index < all_.size(); ++index) {
    if (containsIgnoringCase(all_[index].written, trim(search_)) &&
        (!onlyUsed_ || used.contains(all_[index].file)))
      shown_.push_back(index);
  }
}

void TexturesPanel::drawTile(Ui& ui, const CatalogueEntry& entry) {
  const std::string name = printable(pathText(entry.file.stem()));
  const Tile tile =
      pictureTile(ui, listedFor_, entry.file, name, ui.editor.tools.paint.texture == entry.written);
  const render::Thumbnail& thumbnail = tile.thumbnail;
  waitsForThumbnails_ = waitsForThumbnails_ || tile.isWaiting;
  if (tile.clicked && !ImGui::GetDragDropPayload()) chooseTexture(ui, entry.written);
  ui.mark("texture " + name);
  const std::string usage = fmt::format(
      "{} × {}. Click to texture the selection, or drag it onto a brush; with Shift, onto one "
      "face.",
      thumbnail.width, thumbnail.height);
  tooltip(printable(entry.written), {}, thumbnail.error.empty() ? usage : thumbnail.error);
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload(kTexturePayload, entry.written.data(), entry.written.size());
    label(name);
    ImGui::EndDragDropSource();
  }
  drawTileMenu(ui, entry.written);
}

void TexturesPanel::drawControls(Ui& ui) {
  searchField(ui, "##texture search", "Search", search_, 140);
  ImGui::SameLine(0, 4);
  if (flatButton("In use", onlyUsed_)) onlyUsed_ = !onlyUsed_;
  tooltip("Show only the textures that this world names");
}

void TexturesPanel::draw(Ui& ui) {
  refresh(ui.editor);
  waitsForThumbnails_ = false;
  ImGui::BeginChild("tiles");
  if (all_.empty() && !listing_.isBusy()) {
    emptyNote("No images were found.",
              "They are sought in the world's folder and under GameData. For a world that lies "
              "elsewhere, name the game's folder with --root.");
  }
  tileGrid(shown_.size(), [&](std::size_t index) { drawTile(ui, all_[shown_[index]]); });
  ImGui::EndChild();
}

}  // namespace oz::editor
