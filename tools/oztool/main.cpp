#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <functional>

#include "base/text.hpp"
#include "commands.hpp"
#include "system/console.hpp"
#include "system/interrupt.hpp"
#include "team.hpp"

namespace oz::tool {
namespace {

constexpr int kExitFailed = 1;
constexpr int kExitWrongCall = 2;

// What the chosen command does, once the whole call is known to be right.
using Job = std::function<Result<void>()>;

CLI::App* addWorldCommand(CLI::App& parent, const std::string& name, const std::string& description,
                          WorldArgument& argument) {
  CLI::App* command = parent.add_subcommand(name, description);
  command->add_option("WORLD", argument.world, "A world file, or a world's folder")->required();
  command->add_option("--root", argument.root, "The folder that holds GameData/")
      ->check(folderFault);
  return command;
}

void onChosen(CLI::App* command, Job& chosen, Job job) {
  command->callback([&chosen, job = std::move(job)] { chosen = job; });
}

void addDump(CLI::App& app, WorldArgument& world, Job& job) {
  CLI::App* dump = app.add_subcommand("dump", "Print what the game makes of a world, as JSON");
  dump->require_subcommand(1);
  onChosen(addWorldCommand(*dump, "statements", "The statements that its parser reads", world), job,
           [&] { return dumpStatements(world); });
  onChosen(addWorldCommand(*dump, "solids", "The boxes that the player collides with", world), job,
           [&] { return dumpSolids(world); });
}

void addCost(CLI::App& app, WorldArgument& world, Job& job) {
  onChosen(
      addWorldCommand(app, "cost", "Print the draw calls, lights and particles, as JSON", world),
      job, [&] { return printCost(world); });
}

void addPlay(CLI::App& app, WorldArgument& world, Job& job) {
  const auto inputs = std::make_shared<std::string>();
  CLI::App* play =
      addWorldCommand(app, "play", "Replay key presses and print the player's positions", world);
  play->add_option("--inputs", *inputs, "An inputs file, as the play-test and `route` write it")
      ->required();
  const auto game = std::make_shared<bool>();
  play->add_flag("--game", *game, "Run zones, scripts, pickups, NPCs and portals too");
  onChosen(play, job, [&world, inputs, game] { return playInputs(world, *inputs, *game); });
  onChosen(addWorldCommand(app, "route",
                           "Find key presses that lead through the objectives to the exit", world),
           job, [&] { return printRoute(world); });
}

void addShot(CLI::App& app, WorldArgument& world, Job& job) {
  const auto shot = std::make_shared<ShotArguments>();
  CLI::App* command = addWorldCommand(app, "shot", "Take a picture, with no display", world);
  command->add_option("OUT", shot->out, "The PNG file; several cameras give OUT_1.png and so on")
      ->required();
  command
      ->add_option("--cam", shot->cameras,
                   "The eye, as x,y,z,yaw[,pitch[,height]]; with a height, an orthographic drawing "
                   "that many units high. Default: the spawn")
      ->allow_extra_args(false)
      ->check(cameraFault);
  command->add_option("--res", shot->resolution, "WxH in pixels. Default: 1280x720")
      ->check(resolutionFault);
  command->add_option("--view", shot->view, "game (default), work, moire, collision or reach")
      ->check(viewFault);
  command->add_option("--time", shot->seconds, "Seconds since the game began. Default: 0")
      ->check(secondsFault);
  command->add_flag("--markers", shot->markers, "Show entities in the game view too");
  command->add_flag("--raw", shot->raw, "Leave out the game's colour grade and bloom");
  onChosen(command, job, [&world, shot] { return takeShots(world, *shot); });
}

void addExport(CLI::App& app, WorldArgument& world, Job& job) {
  const auto how = std::make_shared<ExportArguments>();
  CLI::App* command = addWorldCommand(app, "export", "Write a world out for the game", world);
  command->add_option("OUT", how->out, "The file; for a bundle, the folder")->required();
  CLI::Option* bundle =
      command->add_flag("--bundle", how->bundle, "A game root with all that the world refers to");
  command->add_flag("--package", how->package, "The same as one OZWN file")->excludes(bundle);
  command->add_flag("--dry-run", how->dryRun, "Say what would be overwritten, and write nothing");
  command->add_flag("--force", how->force, "Replace files that no export of this world wrote");
  onChosen(command, job, [&world, how] { return exportWorld(world, *how); });
}

void addTextures(CLI::App& app, Job& job) {
  const auto folder = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("textures", "Write the generated textures");
  command->add_option("DIR", *folder, "Where they go, such as GameData/Tex")->required();
  const auto force = std::make_shared<bool>();
  command->add_flag("--force", *force, "Replace images that differ");
  onChosen(command, job, [folder, force] { return writeTextures(*folder, *force); });
}

void addDiff(CLI::App& app, Job& job) {
  const auto how = std::make_shared<DiffArguments>();
  CLI::App* command = app.add_subcommand("diff", "Say what changed from OLD to NEW, by thing");
  command
      ->add_option(
          "WORLDS", how->worlds,
          "OLD and NEW: each a world's file or folder, or COMMIT:PATH. OLD may be a COMMIT")
      ->required();
  command->add_option("--root", how->root, "The folder that holds GameData/")->check(folderFault);
  command->add_option("--format", how->format, "text (default) or json")
      ->check(CLI::IsMember({"text", "json"}));
  command->add_option("--image", how->image, "Draw before and after into this PNG");
  command->add_flag("--no-checks", how->skipsChecks, "Leave out the findings that came and went");
  command->add_flag("--from-git", how->fromGit, "Take the arguments that git gives a diff program");
  command->callback([&job, how] {
    if (!how->fromGit && how->worlds.size() != 2)
      throw CLI::ValidationError{"diff takes OLD and NEW"};
    job = [how] { return printDiff(*how); };
  });
}

void addMerge(CLI::App& app, WorldArgument& world, Job& job) {
  const auto how = std::make_shared<MergeArguments>();
  CLI::App* command = app.add_subcommand(
      "merge", "Merge THEIRS into OURS, as a git merge driver. A conflict exits 1");
  command->add_option("BASE", how->base, "The version that both began with")->required();
  command->add_option("OURS", how->ours, "It is replaced by the result")->required();
  command->add_option("THEIRS", how->theirs, "The other version")->required();
  command->add_option("--path", how->path, "The file's own path, where the three are copies");
  command->add_option("--marker-size", how->markerSize, "The length of a conflict marker")
      ->check(CLI::Range(1, 1000));
  onChosen(command, job, [how] { return mergeFiles(*how); });
  onChosen(addWorldCommand(app, "regenerate",
                           "Make terrain, models and kit scripts agree with a merged world", world),
           job, [&world] { return regenerateWorld(world); });
  onChosen(app.add_subcommand("git-setup", "Install the merge driver, the diff and the hooks here"),
           job, setUpGit);
}

// The parser would report a mistyped command as a missing one.
std::string wrongCallMessage(const CLI::App* app, const CLI::Error& error) {
  const std::vector<std::string> unknown = app->remaining(true);
  const std::string cause =
      unknown.empty() ? error.what() : "unknown command or argument: " + unknown.front();
  return fmt::format("oztool: {}\nRun with --help for more information.\n", printable(cause));
}

int run(int argc, char** argv) {
  CLI::App app{"Inspects, plays, pictures and exports Ozone worlds.", "oztool"};
  app.allow_windows_style_options(false);  // a path may begin with a slash
  app.set_version_flag("--version", "oztool " OZ_VERSION);
  app.require_subcommand(1);
  app.failure_message(wrongCallMessage);
  WorldArgument world;
  Job job;
  addDump(app, world, job);
  addCost(app, world, job);
  addPlay(app, world, job);
  addShot(app, world, job);
  addExport(app, world, job);
  addDiff(app, job);
  addMerge(app, world, job);
  addTextures(app, job);

  try {
    app.parse(reversedArguments(argc, argv));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitWrongCall;
  }
  const Result<void> done = job();
  if (!done) fmt::print(stderr, "oztool: {}\n", done.error().message);
  if (std::fflush(stdout) != 0) return kExitFailed;
  return done ? 0 : kExitFailed;
}

}  // namespace
}  // namespace oz::tool

int main(int argc, char** argv) try {
  oz::useBinaryOutput();
  oz::endAtInterrupt();
  return oz::tool::run(argc, argv);
} catch (const std::exception& error) {
  std::fprintf(stderr, "oztool: %s\n", error.what());
  return oz::tool::kExitFailed;
}
