#include "actions/export_actions.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "export/export.hpp"
#include "export/run.hpp"
#include "format/layout.hpp"
#include "state/followers.hpp"

namespace oz::editor {
namespace {

// A quick one is waited for, so that only a slow one shows its bar.
Result<void> exportNow(Editor& editor, const Call& call) {
  constexpr std::chrono::milliseconds kQuickExport{200};
  if (Result<void> earlier = followExport(editor, true); !earlier) return earlier;
  const auto work = [world = editor.world(), kind = static_cast<ExportKind>(call.whole(0)),
                     target = call.text(1), state = editor.host.stateFolder,
                     forced = call.isForced](JobControl& control) -> Result<Exported> {
    const Result<ExportPlan> plan = planExport(world, kind, pathFromText(target), state);
    if (!plan) return plan.error();
    if (Result<void> written = writeExport(*plan, forced, control); !written)
      return written.error();
    return Exported{target, plan->foreign, remarksOn(*plan)};
  };
  Job<Exported>& job = editor.followers->exporting;
  job.add(work, editor.host.wake);
  job.waitUntil(JobControl::Clock::now() + kQuickExport);
  return followExport(editor, !editor.host.asksQuestions);
}

Result<void> reviewExport(Editor& editor, const Call& call) {
  if (!editor.host.asksQuestions) return Error{"in a script, write: export KIND TARGET"};
  const std::string kind = call.has(0) ? lowerCase(call.text(0)) : "bundle";
  const std::string target = call.has(1) ? call.text(1) : suggestedExportTarget(editor, kind);
  editor.dialog = dialog::Parameters{"Export", {"export", kind, target}, 1};
  return {};
}

Result<void> askForGameProgram(Editor& editor, const std::string& action) {
  if (!editor.host.asksQuestions) return Error{"name the game's program"};
  const std::string& known = editor.settings.gameProgram;
  editor.dialog = dialog::ChooseFile{"Choose the game's program",
                                     {action},
                                     dialog::ChooseFile::Wants::Existing,
                                     "",
                                     known.empty() ? pathText(absolutePath(".") / "") : known};
  return {};
}

Result<void> setGameProgram(Editor& editor, const Call& call) {
  if (!call.has(0)) return askForGameProgram(editor, "game-program");
  const Path program = absolutePath(pathFromText(call.text(0)));
  if (!diskFiles()->isFile(program))
    return Error{fmt::format("{}: there is no such program", printable(pathText(program)))};
  editor.settings.gameProgram = pathText(program);
  return {};
}

Result<void> runInGame(Editor& editor, const Call& call) {
  if (Result<void> named = call.has(0) ? setGameProgram(editor, call) : Result<void>{}; !named)
    return named;
  if (editor.settings.gameProgram.empty()) return askForGameProgram(editor, "run-in-game");
  if (editor.host.stateFolder.empty()) return Error{"There is no folder for the temporary copy"};
  const Result<Command> run = prepareGameRun(
      editor.world(), pathFromText(editor.settings.gameProgram), editor.host.stateFolder / "run");
  if (!run) return run.error();
  if (Result<void> started = startDetached(*run); !started) return started;
  say(editor, LogLevel::Note, "Started the game on a copy of this world");
  return {};
}

}  // namespace

std::string suggestedExportTarget(const Editor& editor, std::string_view kind) {
  const WorldPlace& place = editor.workspace.place();
  const bool inOwnRoot = place.root && !editor.workspace.isUntitled();
  const Path folder = (inOwnRoot ? *place.root : absolutePath(".")) / "Export";
  const Path root = folder / pathFromText(place.name());
  if (kind == "plain") return pathText(Path{root} += ".ozone");
  return pathText(kind == "bundle" ? root : packedWorldFile(root, place.name()));
}

std::vector<Action> exportActions() {
  const std::vector<Parameter> parameters{choiceParameter(kExportKinds), textParameter("TARGET")};
  return {
      {.name = "review-export",
       .help = "Shows the findings, and what an export would write and replace",
       .parameters = parameters,
       .optional = true,
       .needs = Needs::World,
       .run = reviewExport,
       .entries = {{"", "-File", "Export…", "Ctrl+E"}}},
      {.name = "export",
       .help = "Writes the world as a file, a game root or a package",
       .parameters = parameters,
       .needs = Needs::World,
       .run = exportNow,
       .alerts = true,
       .forces = true},
      {.name = "run-in-game",
       .help = "Starts the game on a temporary copy of the world",
       .parameters = {textParameter("PROGRAM")},
       .optional = true,
       .needs = Needs::World,
       .run = runInGame,
       .alerts = true,
       .entries = {{"", "File", "Run in the game"}}},
      {.name = "game-program",
       .help = "Names the program that Run in the game starts",
       .parameters = {textParameter("PROGRAM")},
       .optional = true,
       .needs = Needs::Nothing,
       .run = setGameProgram,
       .alerts = true,
       .entries = {{"", "File", "Choose the game…"}}},
  };
}

}  // namespace oz::editor
