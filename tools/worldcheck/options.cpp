#include "options.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include <utility>
#include "base/text.hpp"
#include "check/rules.hpp"
#include "system/console.hpp"

namespace oz::worldcheck {
namespace {

struct RawOptions {
  std::string root;
  std::string since;
  std::string campaign;
  std::string format = "text";
  std::vector<std::string> fix;
};

void declare(CLI::App& app, Options& options, RawOptions& raw) {
  app.set_version_flag("--version", "worldcheck " OZ_VERSION);
  app.add_option("WORLD", options.worlds, "World files, or worlds' folders");
  app.add_option("--root", raw.root, "The folder that holds GameData/")
      ->type_name("DIR")
      ->check(folderFault);
  app.add_option("--format", raw.format, "How findings are printed")
      ->type_name("")
      ->check(CLI::IsMember({"text", "json", "sarif", "github"}));
  app.add_flag("--strict", options.strict, "Fail on warnings too");
  app.add_flag("-v,--verbose", options.verbose,
               "Also show infos, and every line of a repeated finding");
  app.add_option("--explain", options.explain, "Say what a rule means and how to fix it")
      ->type_name("ID");
  app.add_flag("--list-rules", options.listRules, "Print every rule, as Markdown");
  app.add_flag("--lsp", options.lsp, "Be a language server, on standard input and output");

  CLI::Option* fix = app.add_option("--fix", raw.fix,
                                    "Apply these rules' fixes in place, and exit by what remains")
                         ->type_name("ID[,ID]")
                         ->delimiter(',')
                         ->allow_extra_args(false)
                         ->group("Fixing");
  CLI::Option* diff = app.add_flag("--diff", options.diff,
                                   "Print the fixes as a patch and write nothing; without --fix, "
                                   "those of all errors and warnings")
                          ->group("Fixing");
  CLI::Option* staged =
      app.add_flag("--staged", options.staged,
                   "Check git's index, and fail on errors and warnings that HEAD does not have")
          ->group("Git")
          ->excludes(fix, diff);
  CLI::Option* since =
      app.add_option("--since", raw.since, "As --staged, for the work tree against a commit")
          ->type_name("REF")
          ->group("Git")
          ->excludes(fix, diff, staged);
  CLI::Option* preCommit =
      app.add_flag("--pre-commit", options.preCommit,
                   "The pre-commit framework's entry: --staged, or --strict for --all-files")
          ->group("Git")
          ->excludes(fix, diff, staged, since);
  app.add_flag("--install-hook", options.installHook, "Run --staged before each commit and merge")
      ->group("Git");

  CLI::Option* campaign = app.add_option("--campaign", raw.campaign,
                                         "Check every world and mission of a game root together")
                              ->type_name("[ROOT]")
                              ->expected(0, 1)
                              ->excludes(fix, diff, staged, since, preCommit);

  const std::string validator = "The game validator's flags";
  app.add_flag("--classic", options.classic, "Only its rules, with exactly its verdicts")
      ->group(validator)
      ->excludes(fix, diff, staged, since, preCommit, campaign);
  app.add_flag("--headroom-all", options.headroomAll,
               "With --classic, list every trap and not only 8")
      ->group(validator);
  app.add_flag("--asset-refs", options.assetRefs, "Audit every reference under GameData")
      ->group(validator);
  app.add_flag("--perf", options.perf, "Check the draw-call, light, mesh and particle budgets")
      ->group(validator);
  app.add_option("--glb-bounds", options.modelBounds, "Model sizes, for mesh-tiny and mesh-small")
      ->type_name("FILE")
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
      ->group(validator);
  app.footer("Exit 0: passed. 1: an error was found, or a job failed. 2: a wrong call.");
}

int wrongCall(std::string_view message) {
  fmt::print(stderr, "worldcheck: {}\nRun with --help for more information.\n", printable(message));
  return kExitWrongCall;
}

int unknownRule(std::string_view name) {
  const auto meant = check::nearestRule(name);
  return wrongCall(fmt::format(
      "no rule is named {}. {}", name,
      meant ? fmt::format("Did you mean {}?", *meant) : "--list-rules prints them all."));
}

}  // namespace

std::variant<Options, int> parseOptions(int argc, char** argv) {
  CLI::App app{"Checks Ozone worlds: what the game will misread, and what players will trip over.",
               "worldcheck"};
  app.allow_windows_style_options(false);  // a path may begin with a slash
  Options options;
  RawOptions raw;
  declare(app, options, raw);
  std::vector<std::string> arguments = reversedArguments(argc, argv);
  // The game's validator passes over what it does not know.
  if (std::find(arguments.begin(), arguments.end(), "--classic") != arguments.end()) {
    app.allow_extras();
    if (arguments.front() == "--glb-bounds") arguments.erase(arguments.begin());
  }
  try {
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return error.get_exit_code() == 0 ? app.exit(error) : wrongCall(error.what());
  }

  if (!raw.root.empty()) options.root = pathFromText(raw.root);
  if (app.count("--since") > 0) options.since = raw.since;
  if (app.count("--campaign") > 0) {
    // The root may also stand after other options.
    if (raw.campaign.empty() && options.worlds.size() == 1)
      raw.campaign = std::exchange(options.worlds, {}).front();
    if (!options.worlds.empty()) return wrongCall("--campaign takes one game root, and no worlds");
    options.campaign = raw.campaign.empty() ? (raw.root.empty() ? "." : raw.root) : raw.campaign;
  }
  if (raw.format == "json") options.format = Format::Json;
  if (raw.format == "sarif") options.format = Format::Sarif;
  if (raw.format == "github") options.format = Format::Github;
  for (const std::string& name : raw.fix) {
    if (check::rulesNamed(name).empty()) return unknownRule(name);
    for (const check::Rule* rule : check::rulesNamed(name)) options.fixRules.push_back(rule->id);
  }
  const bool explains = app.count("--explain") > 0;
  if (explains && check::rulesNamed(options.explain).empty()) return unknownRule(options.explain);
  if (options.worlds.empty() && !options.campaign && !explains && !options.listRules &&
      !options.asksGit() && !options.installHook && !options.lsp) {
    return wrongCall("name a world. Usage: worldcheck [OPTIONS] WORLD...");
  }
  return options;
}

}  // namespace oz::worldcheck
