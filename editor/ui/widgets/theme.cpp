#include "ui/widgets/theme.hpp"

#include <array>
#include <cmath>
#include <cstring>

namespace oz::editor {
namespace {

// Latin with its extensions, Greek, Cyrillic, punctuation, arrows and box drawing.
constexpr ImWchar kTextRanges[] = {0x20,   0x17F,  0x218,  0x21B,  0x370,  0x45F,  0x490,
                                   0x491,  0x2010, 0x2026, 0x2190, 0x2193, 0x2212, 0x2212,
                                   0x2500, 0x2502, 0x2550, 0x2551, 0};
constexpr ImWchar kIconRanges[] = {0xF000, 0xF2E0, 0};

// ImGui opens files by narrow names and stops the program on a missing one, so we read them.
Result<ImFont*> addFont(const Path& file, float pixels, const ImFontConfig& config,
                        const ImWchar* ranges) {
  const Result<std::string> bytes = readFile(file);
  if (!bytes) return bytes.error();
  void* owned = IM_ALLOC(bytes->size());
  std::memcpy(owned, bytes->data(), bytes->size());
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(owned, static_cast<int>(bytes->size()), pixels,
                                                    &config, ranges);
}

}  // namespace

void applyTheme() {
  ImGuiStyle& style = ImGui::GetStyle();
  ImGui::StyleColorsDark();
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 5};
  style.ItemInnerSpacing = {5, 4};
  style.CellPadding = {6, 3};
  style.ScrollbarSize = 11;
  style.WindowBorderSize = 0;
  style.ChildBorderSize = 0;
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = 4;
  style.DisabledAlpha = 0.4F;

  const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  paint(theme::kText, {ImGuiCol_Text});
  paint(theme::kDim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(theme::kBackdrop, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
  paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_TableRowBg});
  paint(hexColour(0x22262E), {ImGuiCol_PopupBg});
  paint(theme::kLine, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight});
  paint(hexColour(0x2F3540), {ImGuiCol_FrameBg, ImGuiCol_Button});
  paint(theme::kHover, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered,
                        ImGuiCol_ScrollbarGrab});
  paint(hexColour(0x444C5C), {ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrabHovered});
  paint(theme::kChosen, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive});
  paint(theme::kAccent, {ImGuiCol_CheckMark, ImGuiCol_DragDropTarget});
  paint(withOpacity(theme::kAccent, 0.55F),
        {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_TextSelectedBg});
  paint(hexColour(0x000000, 90), {ImGuiCol_ModalWindowDimBg});
}

Result<Fonts> loadFonts(const Path& folder, float scale) {
  struct Wanted {
    ImFont* Fonts::*font;
    const char* file;
    float points;
    bool icons;
  };
  constexpr std::array kWanted{Wanted{&Fonts::text, "Inter-Regular.otf", 16, true},
                               Wanted{&Fonts::bold, "Inter-SemiBold.otf", 16, false},
                               Wanted{&Fonts::title, "Inter-SemiBold.otf", 26, false},
                               Wanted{&Fonts::mono, "DejaVuSansMono.ttf", 14, false}};
  constexpr float kIconPoints = 13;
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  io.FontGlobalScale = 1 / scale;
  Fonts fonts;
  for (const Wanted& wanted : kWanted) {
    ImFontConfig config;
    config.OversampleH = 2;
    const Result<ImFont*> font =
        addFont(folder / wanted.file, std::round(wanted.points * scale), config, kTextRanges);
    if (!font) return font.error();
    fonts.*wanted.font = *font;
    if (!wanted.icons) continue;
    config.MergeMode = true;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    config.GlyphMinAdvanceX = wanted.points * scale;
    if (const auto icons = addFont(folder / "forkawesome-webfont.ttf",
                                   std::round(kIconPoints * scale), config, kIconRanges);
        !icons)
      return icons.error();
  }
  return fonts;
}

}  // namespace oz::editor
