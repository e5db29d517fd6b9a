// How much room the views have, and what the drawings show.

#include "actions/action.hpp"
#include "actions/keys.hpp"
#include "geometry/picking.hpp"
#include "state/view/depth.hpp"

namespace oz::editor {
namespace {

Result<void> fillWindow(Editor& editor, const Call& call) {
  Views& views = editor.views;
  const ViewKind kind = call.has(0) ? kViewKinds.at(call.whole(0)) : views.active;
  const bool ends = call.has(0) ? views.filling == kind : views.filling.has_value();
  views.filling = ends ? std::nullopt : std::optional{kind};
  const std::string key = keyText(editor.settings, *findCommand("fill-window"));
  editor.notice = {LogLevel::Note, key + " brings the panes back", ends || key.empty() ? 0.0 : 2.0};
  return {};
}

bool fillsWindow(const Editor& editor, const Call& call) {
  const std::optional<ViewKind>& filling = editor.views.filling;
  return call.has(0) ? filling == kViewKinds.at(call.whole(0)) : filling.has_value();
}

Result<void> limitDepth(Editor& editor, const Call& call) {
  setDepthRange(editor.views[kViewKinds.at(call.whole(0) + 1)], static_cast<float>(call.number(1)),
                static_cast<float>(call.number(2)));
  return {};
}

// With the whole of each model, of which a prop's own bounds hold only the foot.
std::optional<Aabb> drawnSelection(const Editor& editor) {
  std::optional<Aabb> all;
  for (const ItemId id : editor.selected()) {
    const Item& item = *editor.world().find(id);
    const Prop* prop = item.as<Prop>();
    const Model* model = prop ? modelOf(*prop, editor.world().assets()) : nullptr;
    if (const std::optional<Aabb> box = model ? placedBounds(*prop, model->bounds) : item.bounds)
      all = merged(all.value_or(*box), *box);
  }
  return all;
}

Result<void> fitDepth(Editor& editor, const Call& call) {
  const bool showsAll = call.text(0) == "all";
  const std::optional<Aabb> box = showsAll ? std::nullopt : drawnSelection(editor);
  if (!box && !showsAll) return Error{"Select what the top, front and side views should keep to"};
  for (View& view : editor.views.all) {
    view.depthRange.reset();
    if (!box || !view.camera.isOrthographic()) continue;
    const int axis = depthAxis(view);
    setDepthRange(view, glm::floor(box->min[axis]), glm::ceil(box->max[axis]));
  }
  if (box && !editor.views.filling) editor.settings.fourViews = true;
  return {};
}

}  // namespace

std::vector<Action> roomActions() {
  return {
      {.name = "fill-window",
       .help = "Gives the window to one view, by default the one under the pointer; or ends that",
       .parameters = {choiceParameter("3d|top|front|side")},
       .optional = true,
       .needs = Needs::World,
       .run = fillWindow,
       .isChecked = fillsWindow,
       .alsoInPlay = true,
       .entries = {{"", "-View", "Fill the window", "Tab Ctrl+Space"},
                   {"3d", "View/Fill the window with", "The 3D view"},
                   {"top", "View/Fill the window with", "The top view"},
                   {"front", "View/Fill the window with", "The front view"},
                   {"side", "View/Fill the window with", "The side view"}}},
      {.name = "full-screen",
       .help = "Switches between a window and the whole screen",
       .needs = Needs::Nothing,
       .run =
           [](Editor& editor, const Call&) {
             editor.views.fullScreen = !editor.views.fullScreen;
             return Result<void>{};
           },
       .isChecked = [](const Editor& editor, const Call&) { return editor.views.fullScreen; },
       .entries = {{"", "View", "Full screen", "F11"}}},
      settingSwitch<&Settings::filledDrawings>(
          "filled-views", "Switches the top, front and side views between textures and lines",
          {"", "View/Flat views", "Filled", "Shift+V"}),
      {.name = "depth-fit",
       .help = "Keeps the top, front and side views to the depth of the selection, or shows all",
       .parameters = {choiceParameter("selection|all")},
       .run = fitDepth,
       .entries = {{"selection", "View/Flat views", "Only the selection's depth", "D"},
                   {"all", "View/Flat views", "All depths", "Shift+D"}}},
      {.name = "depth-range",
       .help = "Shows only what lies between two values of the axis that the view looks along",
       .parameters = {choiceParameter("top|front|side"), numberParameter("FROM"),
                      numberParameter("TO")},
       .run = limitDepth},
  };
}

}  // namespace oz::editor
