#include "state/view/layout.hpp"

#include "state/play_test.hpp"

namespace oz::editor {

std::vector<PlacedView> layOutViews(const Editor& editor, Vec2 room) {
  constexpr float kLeastView = 90;
  const Settings& settings = editor.settings;
  if (isPlaying(editor)) return {{.max = room}};
  if (editor.views.filling) return {{.kind = *editor.views.filling, .max = room}};
  if (!settings.fourViews) return {{.max = room}};
  const Vec2 least = glm::min(room / 2.0F, kLeastView);
  const Vec2 split = glm::round(
      glm::clamp(room * Vec2{settings.viewSplitX, settings.viewSplitY}, least, room - least));
  const Vec2 after = split + kViewGap;
  return {{ViewKind::Perspective, {0, 0}, split},
          {ViewKind::Top, {after.x, 0}, {room.x, split.y}},
          {ViewKind::Front, {0, after.y}, {split.x, room.y}},
          {ViewKind::Side, after, room}};
}

bool wantsFullScreen(const Editor& editor) {
  return editor.views.fullScreen || showsOnlyTheGame(editor);
}

bool showsOnlyTheGame(const Editor& editor) {
  return isPlaying(editor) && editor.settings.playFullScreen;
}

std::string_view nameOf(ViewKind kind) {
  return std::array{"3D", "Top", "Front", "Side"}[static_cast<std::size_t>(kind)];
}

}  // namespace oz::editor
