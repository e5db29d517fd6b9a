#include "actions/action.hpp"
#include "edit/operations/arrange.hpp"
#include "edit/operations/carve.hpp"
#include "format/numbers.hpp"
#include "tools/snapping.hpp"

namespace oz::editor {
namespace {

Extents selectionBox(const Editor& editor) {
  return edit::boundsOf(editor.world(), editor.selected()).value_or(Extents{});
}

Words suggestLine(const Editor& editor) {
  return {"4", formatNumber(onGrid(selectionBox(editor).size().x, editor.settings.grid) + 2), "0",
          "0"};
}

Words suggestRing(const Editor& editor) {
  constexpr double kRadius = 8;
  const DVec3 centre = selectionBox(editor).centre();
  return {"8", formatRounded(centre.x - kRadius), formatRounded(centre.y), "360"};
}

std::vector<Action> carveActions() {
  return {
      {.name = "hollow",
       .help = "Turns each selected box into six walls",
       .parameters = {numberParameter("THICKNESS", "Wall thickness")},
       .needs = Needs::Selection,
       .edit = [](Change& draft, const World& world,
                  const Call& call) { return edit::hollow(draft, world, call.number(0)); },
       .suggest =
           [](const Editor& editor) {
             return Words{formatNumber(std::min(editor.settings.grid, 1.0))};
           },
       .entries = {{"", "-Arrange", "Hollow…"}}},
      {.name = "split",
       .help = "Splits the selected boxes at that coordinate",
       .parameters = {choiceParameter("x|y|z", "Axis"), numberParameter("AT", "At")},
       .needs = Needs::Selection,
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return edit::splitAt(draft, world, call.whole(0), call.number(1));
           },
       .suggest =
           [](const Editor& editor) {
             return Words{"x", formatRounded(selectionBox(editor).centre().x)};
           },
       .entries = {{"", "Arrange", "Split…"}}},
      {.name = "cut-out",
       .help = "Cuts a hole between two corners out of the selected boxes, and leaves plain boxes",
       .parameters = {numberParameter("X0"), numberParameter("Y0"), numberParameter("Z0"),
                      numberParameter("X1"), numberParameter("Y1"), numberParameter("Z1")},
       .needs = Needs::Selection,
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return edit::cutOut(
                 draft, world,
                 {glm::min(call.point(0), call.point(3)), glm::max(call.point(0), call.point(3))});
           }},
  };
}

std::vector<Action> layoutActions() {
  return {
      {.name = "align",
       .help = "Lines the selected items up",
       .parameters = {choiceParameter("x|y|z"), choiceParameter("low|centre|high")},
       .needs = Needs::Selection,
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return edit::align(draft, world, call.whole(0),
                                static_cast<edit::Edge>(call.whole(1)));
           },
       .entries = {{"z high", "Arrange/Align", "Align tops"},
                   {"z centre", "Arrange/Align", "Align middles"},
                   {"z low", "Arrange/Align", "Align bottoms"},
                   {"x low", "-Arrange/Align", "Align -x sides"},
                   {"x centre", "Arrange/Align", "Align x centres"},
                   {"x high", "Arrange/Align", "Align +x sides"},
                   {"y low", "-Arrange/Align", "Align -y sides"},
                   {"y centre", "Arrange/Align", "Align y centres"},
                   {"y high", "Arrange/Align", "Align +y sides"}}},
      {.name = "distribute",
       .help = "Makes the gaps between the selected items equal",
       .parameters = {choiceParameter("x|y|z")},
       .needs = Needs::Selection,
       .edit = [](Change& draft, const World& world,
                  const Call& call) { return edit::distribute(draft, world, call.whole(0)); },
       .entries = {{"x", "Arrange/Distribute", "Distribute along x"},
                   {"y", "Arrange/Distribute", "Distribute along y"},
                   {"z", "Arrange/Distribute", "Distribute along z"}}},
      {.name = "mirror",
       .help = "Mirrors the selection across its middle",
       .parameters = {choiceParameter("x|y")},
       .needs = Needs::Selection,
       .edit = [](Change& draft, const World& world,
                  const Call& call) { return edit::mirror(draft, world, call.whole(0)); },
       .entries = {{"x", "-Arrange", "Mirror along x", "Shift+X"},
                   {"y", "Arrange", "Mirror along y", "Shift+Y"}}},
      {.name = "array-line",
       .help = "Repeats the selection in a line; the count includes it",
       .parameters = {wholeParameter("COUNT", "How many"), numberParameter("DX", "Step along x"),
                      numberParameter("DY", "Step along y"), numberParameter("DZ", "Step up")},
       .needs = Needs::Selection,
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return edit::arrayInLine(draft, world, call.whole(0), call.point(1));
           },
       .suggest = suggestLine,
       .entries = {{"", "-Arrange", "Array in a line…", "Shift+A"}}},
      {.name = "array-ring",
       .help = "Repeats the selection round a point",
       .parameters = {wholeParameter("COUNT", "How many"), numberParameter("X", "Centre x"),
                      numberParameter("Y", "Centre y"),
                      numberParameter("DEGREES", "Arc in degrees")},
       .needs = Needs::Selection,
       .edit =
           [](Change& draft, const World& world, const Call& call) {
             return edit::arrayInRing(draft, world, call.whole(0), {call.number(1), call.number(2)},
                                      call.number(3));
           },
       .suggest = suggestRing,
       .entries = {{"", "Arrange", "Array in a ring…"}}},
  };
}

}  // namespace

std::vector<Action> arrangeActions() {
  return joinedActions({layoutActions(), carveActions()});
}

}  // namespace oz::editor
