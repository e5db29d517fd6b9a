#include "ui/dialogs/texture_picker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "language/names/catalogue.hpp"
#include "render/renderer.hpp"
#include "ui/widgets/widgets.hpp"

namespace oz::editor {
namespace {

constexpr float kOfferHeight = 40;

}  // namespace

void TexturePicker::list(const World& world) {
  all_.clear();
  if (offers_ == Offers::All) {
    for (const CatalogueEntry& entry : textureCatalogue(world.assets()))
      all_.push_back({entry.written, entry.file});
    return;
  }
  std::map<std::string, std::size_t> uses;
  for (const ItemId id : world.ids()) {
    const std::vector<std::string> paths = edit::texturesOf(*world.find(id)->line);
    for (const std::string& path : std::set(paths.begin(), paths.end())) ++uses[path];
  }
  for (const auto& [path, lines] : uses)
    all_.push_back({path, world.assets().resolve(path, PathUse::Surface), lines});
  std::stable_sort(all_.begin(), all_.end(),
                   [](const Offer& a, const Offer& b) { return a.lines > b.lines; });
}

bool TexturePicker::drawOffer(Ui& ui, const Offer& offer, bool isChosen) const {
  constexpr float kInset = 3;
  const Vec2 corner = fromIm(ImGui::GetCursorScreenPos());
  const Vec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F), kOfferHeight};
  const bool clicked = ImGui::InvisibleButton("offer", toIm(size));
  ui.mark(fmt::format("{} {}", offers_ == Offers::All ? "offer" : "used", offer.written));
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  if (isChosen || ImGui::IsItemHovered())
    draw.AddRectFilled(toIm(corner), toIm(corner + size), isChosen ? theme::kChosen : theme::kField,
                       3);
  const ScreenRect picture{corner + kInset, corner + kOfferHeight - kInset};
  draw.AddRectFilled(toIm(picture.min), toIm(picture.max), theme::kBackdrop);
  if (offer.file && ui.renderer && ui.paints) {
    const AssetsPtr& assets = ui.editor.workspace.settledWorld().sharedAssets();
    if (const unsigned texture = ui.renderer->thumbnail(assets, *offer.file).texture; texture != 0)
      draw.AddImage(textureId(texture), toIm(picture.min), toIm(picture.max));
  }
  const Vec2 text{picture.max.x + 8, corner.y + 2};
  const float right = corner.x + size.x - 6;
  std::string note = offer.lines > 0 ? counted(offer.lines, "line") : "";
  if (!offer.file) note += ", missing";
  const float noteLeft = right - textWidth(note);
  drawText({noteLeft, text.y}, note, offer.file ? theme::kDim : theme::kWarning);
  const std::size_t nameBegins = offer.written.find_last_of("/\\") + 1;
  drawText(text, printable(offer.written.substr(nameBegins)), theme::kText, noteLeft - 6);
  drawText(text + Vec2{0, ImGui::GetFontSize()}, printable(offer.written.substr(0, nameBegins)),
           theme::kDim, right);
  return clicked;
}

void TexturePicker::draw(Ui& ui, std::string& path, float width) {
  constexpr float kShownOffers = 4.5F;
  constexpr float kShareOfScreen = 0.2F;
  const bool opens = ImGui::IsWindowAppearing();
  if (opens) list(ui.editor.workspace.settledWorld());
  const bool isListed = std::ranges::find(all_, path, &Offer::written) != all_.end();
  std::vector<const Offer*> shown;
  std::optional<std::size_t> chosen;
  for (const Offer& offer : all_) {
    if (offer.written == path) chosen = shown.size();
    if (isListed || containsIgnoringCase(offer.written, trim(path))) shown.push_back(&offer);
  }
  ImGui::PushID(this);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::kPanel);
  ImGui::BeginChild("textures", {width, std::min(kShownOffers * kOfferHeight,
                                                 ImGui::GetIO().DisplaySize.y * kShareOfScreen)});
  if (shown.empty()) emptyNote("No texture matches.");
  const auto drawRow = [&](std::size_t index) {
    if (drawOffer(ui, *shown[index], chosen == index)) path = shown[index]->written;
  };
  clippedRows(shown.size(), drawRow, opens ? chosen : std::nullopt, kOfferHeight);
  ImGui::EndChild();
  ImGui::PopStyleColor();
  ImGui::PopID();
}

}  // namespace oz::editor
