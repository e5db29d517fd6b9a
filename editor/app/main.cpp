#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "actions/keys.hpp"
#include "app/app.hpp"
#include "state/documents.hpp"
#include "state/followers.hpp"
#include "system/console.hpp"
#include "system/interrupt.hpp"
#include "system/memory.hpp"
#include "system/user_folders.hpp"

namespace oz::editor {
namespace {

constexpr int kExitFailed = 1;
constexpr int kExitWrongCall = 2;

struct Arguments {
  std::string world;
  std::string root;
  std::string script;
};

// The last world, or on first use the showcase.
std::optional<Path> worldToResume(const Settings& settings) {
  if (!settings.recent.empty()) {
    const Path last = pathFromText(settings.recent.front());
    return diskFiles()->isFile(last) ? std::optional{last} : std::nullopt;
  }
  const std::vector<Path> shipped = shippedWorlds();
  return shipped.empty() ? std::nullopt : std::optional{shipped.front()};
}

AppOptions optionsFor(const Arguments& arguments) {
  AppOptions options{.stateFolder = stateFolder()};
  if (!arguments.root.empty()) options.root = pathFromText(arguments.root);
  return options;
}

// A script begins from the default settings, and leaves the user's alone.
Result<void> runScript(const Arguments& arguments) {
  endAtInterrupt();
  Result<ActionScript> script = ActionScript::load(pathFromText(arguments.script));
  if (!script) return script.error();
  AppOptions options = optionsFor(arguments);
  options.unattended = true;
  options.asksQuestions = false;
  const Result<std::unique_ptr<App>> app = App::start(std::move(options));
  if (!app) return app.error();
  Editor& editor = (*app)->editor();
  const std::optional<Path> world =
      arguments.world.empty() ? worldToResume({}) : pathFromText(arguments.world);
  if (Result<void> opened = world ? openWorld(editor, *world) : Result<void>{}; !opened)
    return opened;
  offerRecovery(editor);
  Result<void> done = (*app)->run(*std::move(script));
  endScript(editor, done.has_value());
  for (const LogEntry& entry : editor.log) {
    if (entry.level == LogLevel::Warning) fmt::print(stderr, "ozedit: {}\n", entry.text);
  }
  return done;
}

Result<void> runForUser(const Arguments& arguments) {
  AppOptions options = optionsFor(arguments);
  const Path file = settingsFolder() / "settings.json";
  const LoadedSettings loaded =
      file.is_absolute() ? loadSettings(file) : LoadedSettings{.mayWrite = false};
  options.settings = loaded.settings;
  if (loaded.mayWrite) options.settingsFile = file;
  const std::optional<Path> world =
      arguments.world.empty() ? worldToResume(loaded.settings) : pathFromText(arguments.world);
  const Result<std::unique_ptr<App>> app = App::start(std::move(options));
  if (!app) return app.error();

  Editor& editor = (*app)->editor();
  Words troubles;
  if (const Result<void> opened = world ? openWorld(editor, *world) : Result<void>{}; !opened)
    troubles.push_back(opened.error().message);
  if (!loaded.message.empty()) troubles.push_back(loaded.message);
  for (const std::string& trouble : troubles) {
    fmt::print(stderr, "ozedit: {}\n", trouble);
    say(editor, LogLevel::Error, trouble);
    editor.dialog = dialog::Message{"OzEdit could not read a file", trouble};
  }
  offerRecovery(editor);
  leaveOwnConsole();
  (*app)->run();
  return {};
}

int run(int argc, char** argv) {
  returnLargeBlocksWhenFreed();  // the checks make large tables
  CLI::App parser{"The level editor for Ozone worlds.", "ozedit"};
  parser.allow_windows_style_options(false);  // a path may begin with a slash
  Arguments arguments;
  parser.set_version_flag("--version", "ozedit " OZ_VERSION);
  parser.add_option("WORLD", arguments.world, "A world file, or a world's folder");
  parser.add_option("--root", arguments.root, "The folder that holds GameData/")
      ->check(folderFault);
  parser.add_option("--script", arguments.script,
                    "Run the actions in this file, one a line, and quit");
  bool listsActions = false;
  bool listsKeys = false;
  bool listsKits = false;
  parser.add_flag("--list-actions", listsActions, "Print the actions that a script may use");
  parser.add_flag("--list-keys", listsKeys, "Print the default keys");
  parser.add_flag("--list-kits", listsKits, "Print the kits and their options");
  try {
    parser.parse(reversedArguments(argc, argv));
  } catch (const CLI::ParseError& error) {
    return parser.exit(error) == 0 ? 0 : kExitWrongCall;
  }
  if (listsActions || listsKeys || listsKits) {
    fmt::print("{}{}{}", listsActions ? actionListing() : "", listsKeys ? keyListing() : "",
               listsKits ? kitListing() : "");
    return 0;
  }
  const Result<void> done = arguments.script.empty() ? runForUser(arguments) : runScript(arguments);
  if (!done) fmt::print(stderr, "ozedit: {}\n", done.error().message);
  return done ? 0 : kExitFailed;
}

}  // namespace
}  // namespace oz::editor

int main(int argc, char** argv) try {
  oz::useBinaryOutput();
  return oz::editor::run(argc, argv);
} catch (const std::exception& error) {
  // The journal is left in place, so the next start offers the unsaved work.
  std::fprintf(stderr, "ozedit: %s\n", error.what());
  return oz::editor::kExitFailed;
}
