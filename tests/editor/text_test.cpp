#include "base/text.hpp"
#include "actions/text/text_keys.hpp"
#include "desk.hpp"
#include "edit/operations/script_edits.hpp"
#include "state/followers.hpp"
#include "state/text/scripts.hpp"
#include "tools/links/arrival.hpp"
#include "tools/links/links.hpp"

namespace oz::editor {
namespace {

// A desk with a keyboard and a clipboard.
struct Typist : Desk {
  explicit Typist(std::string_view text) : Desk{text} {
    editor.host.readClipboard = [this] { return clipboard; };
    editor.host.writeClipboard = [this](const std::string& copied) { clipboard = copied; };
    focusText(editor, &editor.texts->source);
  }

  TextPane& pane() const { return *editor.texts->focused; }

  // Chords, parted by spaces.
  void press(std::string_view chords) {
    for (const std::string_view chord : splitAtSpaces(chords)) {
      const auto has = [&](std::string_view modifier) {
        return chord.find(modifier) != chord.npos;
      };
      REQUIRE(pressTextKey(
          editor, pane(),
          {std::string{split(chord, '+').back()}, "", has("Ctrl+"), has("Shift+"), has("Alt+")}));
    }
  }

  void type(std::string_view keys) {
    for (const char c : keys)
      c == '\n' ? press("Enter") : (c == '\t' ? press("Tab") : typeText(editor, pane(), {&c, 1}));
  }

  std::string shown() {
    const Text& text = textOf(editor, pane());
    return text.slice({{}, text.end()});
  }

  std::string clipboard;
};

TEST_CASE("the editing keys do what they do in any text editor") {
  const std::string start = "npc Walker -1.5 2 0\n# é\tx\nbox 1 1 1\n";
  const std::vector<std::array<std::string_view, 2>> cases{
      {"Ctrl+Right Ctrl+Right Ctrl+Delete", "npc Walker 2 0\n# é\tx\nbox 1 1 1\n"},
      {"End Down Down Ctrl+Backspace", "npc Walker -1.5 2 0\n# é\tx\nbox 1 1 \n"},
      {"Down End Left Left Backspace", "npc Walker -1.5 2 0\n# \tx\nbox 1 1 1\n"},
      {"Right Shift+Down Shift+Down Delete", "nox 1 1 1\n"},
      {"End Delete", "npc Walker -1.5 2 0# é\tx\nbox 1 1 1\n"},
      {"Ctrl+X Down Ctrl+V", "# é\tx\nnpc Walker -1.5 2 0\nbox 1 1 1\n"},
      {"Alt+Down Alt+Down Alt+Down", "# é\tx\nbox 1 1 1\nnpc Walker -1.5 2 0\n"},
      {"Ctrl+End Up Ctrl+D", "npc Walker -1.5 2 0\n# é\tx\nbox 1 1 1\nbox 1 1 1\n"},
      {"Ctrl+/ Down Ctrl+/", "# npc Walker -1.5 2 0\né\tx\nbox 1 1 1\n"},
      {"Shift+Down Shift+Down Tab Tab Shift+Tab",
       "    npc Walker -1.5 2 0\n    # é\tx\nbox 1 1 1\n"},
      {"Ctrl+A Backspace", ""},
      {"Backspace Up PageDown Delete", start}};
  for (const auto& [chords, expected] : cases) {
    INFO(chords);
    Typist typist{start};
    typist.press(chords);
    CHECK(typist.text() == expected);
    while (typist.editor.workspace.undo()) continue;
    CHECK(typist.text() == start);
  }
}

TEST_CASE("typing keeps a line's id, its odd bytes and the file's line ends") {
  Typist typist{"box 1 1 1\r\n# caf\xE9\r\n"};
  const ItemId box = typist.editor.world().ids()[0];
  typist.press("Enter Down End");
  typist.type("!\nnpc Brute 0 0 0");
  CHECK(typist.text() == "\r\nbox 1 1 1\r\n# caf\xE9!\r\nnpc Brute 0 0 0\r\n");
  CHECK(typist.editor.world().lineNumber(box) == 2);
  CHECK(typist.editor.workspace.single()->as<Npc>());
}

TEST_CASE("a search goes round the end, and replacing all is one step") {
  Typist typist{"npc Walker 0 0 0\nnpc walker 1 0 0\n"};
  Search& search = typist.pane().search;
  search = {.sought = "walker", .replacement = "Brute"};
  typist.press("F3 F3");
  CHECK(typist.pane().selection.range() == language::onLine(1, 4, 10));
  typist.press("F3");
  CHECK(typist.pane().selection.range() == language::onLine(0, 4, 10));
  replaceEveryMatch(typist.editor, typist.pane());
  CHECK(typist.text() == "npc Brute 0 0 0\nnpc Brute 1 0 0\n");
  CHECK(typist.editor.workspace.history().stepsDone() == 1);
}

TEST_CASE("a new trigger gets a script, which is typed, undone with the world, and saved") {
  Typist typist{onFloor("")};
  typist.run("place trigger");
  typist.click({0, 0, 0});
  CHECK(typist.line(2).starts_with("trigger Case_trigger "));
  typist.run("script");
  typist.type("\nget_w\tseal\nif ($res\t == 1)\nhea\t5\nelse\nms\tShut\"\nendif");
  const std::string written =
      "entity \"Case_trigger\" : trigger {\n    actions {\n        on_enter {\n            "
      "get_worldflag seal\n"
      "            if ($result == 1)\n                heal 5\n            else\n                "
      "msg \"Shut\"\n"
      "            endif\n        }\n    }\n}\n";
  CHECK(typist.shown() == written);
  typist.run("move 1 0 0");
  typist.run("undo");
  typist.run("undo");
  CHECK(typist.shown() == replaceAll(written, "\n            endif", ""));
  CHECK(typist.pane().selection.caret.line == 7);
  typist.run("redo");
  typist.run("save");
  CHECK(typist.folder.read("GameData/Worlds/Case/Case_trigger.ozls") == written);

  typist.editor.texts->script = {};
  const check::ReportPtr report = currentReport(typist.editor);
  const auto isUnset = [](const check::FindingPtr& each) { return each->rule == "flag-unset"; };
  focusFinding(typist.editor, *std::ranges::find_if(report->findings, isUnset));
  CHECK(typist.editor.wantedTab == Tab::Script);
  CHECK(textOf(typist.editor, typist.pane()).slice(typist.pane().selection.range()) == "seal");
}

TEST_CASE("a completion's closing marks are stepped over") {
  Typist typist{onFloor("")};
  typist.run("script-new trigger den");
  typist.type("\nif\t$xp > 0)\nspawn_pa\tBr\t 1 0 1");
  CHECK(typist.shown().find("            if ($xp > 0)\n                spawn_pawn \"Brute\" 1 0 "
                            "1\n            endif\n") != std::string::npos);
}

TEST_CASE("a copied trigger shares its script until it is given its own") {
  Desk desk{onFloor("trigger hop -2 -2 -0.6 2 2 4\n")};
  desk.run("select-line 2");
  desk.run("teleport-to 8 9 0");
  desk.run("duplicate");
  desk.run("script-copy");
  desk.run("teleport-to -8 9 0");
  CHECK(desk.line(3).starts_with("trigger hop_2 "));
  const language::Links links = language::linksOf(desk.editor.world());
  CHECK(links.teleports.at(0).eye == Vec3{8, 9, 2});
  CHECK(links.teleports.at(1).eye == Vec3{-8, 9, 2});
  CHECK_FALSE(performLine(desk.editor, "script-copy"));

  REQUIRE(desk.editor.workspace.edit("Rename", [](Change& draft, const World& world) {
    return edit::renameTrigger(draft, world, draft.selection.front(), "back");
  }));
  CHECK(selectedScript(desk.editor)->path.filename() == "back.ozls");
  CHECK(selectedTargets(desk.editor.world(), desk.editor.selected()).at(0).feet == DVec3{-8, 9, 0});
  CHECK(scriptsOf(desk.editor.world().assets()).files().size() == 2);
}

TEST_CASE("a teleport's target is dragged onto a floor, in a script or in a kit") {
  Desk desk{onFloor("add box -10 0 0.5 6 1 6 0\ntrigger hop -2 -2 -0.6 2 2 4\n")};
  desk.run("select-line 3");
  desk.run("teleport-to 8 9 0");
  CHECK(linksOverlay(desk.editor.world(), {}, {}).boxes.size() == 1);
  desk.drag({8, 9, 0}, {-10, 1, 1});
  CHECK(selectedScript(desk.editor)->bytes.find("teleport -10 3 1\n") != std::string::npos);
  desk.run("undo");
  CHECK(selectedTargets(desk.editor.world(), desk.editor.selected()).at(0).feet == DVec3{8, 9, 0});

  desk.run("kit teleporter 10 -10 0 10 10 0");
  desk.drag({10, 10, 0}, {2, 12, 0});
  CHECK(selectedTargets(desk.editor.world(), desk.editor.selected()).at(0).feet == DVec3{2, 12, 0});
}

TEST_CASE("a portal's arrival is picked on a floor of the other world") {
  Desk desk{onFloor("portal Next -2 -1 0 2 1 6\n")};
  desk.run("select-line 2");
  CHECK_FALSE(performLine(desk.editor, "pick-arrival"));
  desk.folder.write("GameData/Worlds/Next/World.ozone",
                    "add box 0 0 4.5 40 1 40 0\nadd box 9 0 8 2 6 2 0\nplayerstart 0 10 5 0\n");
  desk.run("pick-arrival");
  ArrivalPick& pick = *std::get<dialog::Arrival>(desk.editor.dialog).pick;
  lookFromAbove(pick);
  CHECK(floorAtPixel(pick, *project(pick.view.camera, pick.view.size, {-3, 4, 5})) ==
        DVec3{-3, 4, 5});
  CHECK(faultOfArrival(pick, {-3, 4, 5}).empty());
  CHECK_FALSE(faultOfArrival(pick, {7.5, 0, 5}).empty());
  desk.run("pick-arrival -3 4 5");
  CHECK(desk.line(2) == "portal Next -2 -1 0 2 1 6 -3 4 7");
}

}  // namespace
}  // namespace oz::editor
