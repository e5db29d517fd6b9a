#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "assets/sources/git_hooks.hpp"
#include "base/text.hpp"
#include "check/passes/fixing.hpp"
#include "check/passes/global_pass.hpp"
#include "check/rules.hpp"
#include "format/layout.hpp"
#include "lsp/serve.hpp"
#include "new_findings.hpp"
#include "output.hpp"
#include "system/console.hpp"
#include "system/interrupt.hpp"
#include "system/progress_line.hpp"
#include "world/packaged.hpp"

namespace oz::worldcheck {
namespace {

void emit(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void say(std::string_view message) {
  fmt::print(stderr, "worldcheck: {}\n", message);
}

int explain(std::string_view name) {
  for (const check::Rule* rule : check::rulesNamed(name)) {
    emit(fmt::format("{} ({}): {}\n\n{}\n\n", rule->id, severityName(rule->severity), rule->title,
                     rule->explanation));
    emit("To accept it on one statement, put this line above that:\n");
    emit(fmt::format("  # worldcheck: allow {}\n", rule->id));
  }
  return kExitPassed;
}

Result<check::ModelSizes> loadModelSizes(const Options& options) {
  if (options.modelBounds.empty()) return check::ModelSizes{};
  const Result<std::string> bytes = readFile(pathFromText(options.modelBounds));
  if (!bytes) return bytes.error();
  return check::readModelSizes(*bytes, options.modelBounds, options.classic);
}

Result<void> writeIfUnchanged(const Path& file, const edit::Change::File& bytes) {
  if (!bytes.before) {
    std::error_code ignored;  // the write says what is wrong
    std::filesystem::create_directories(file.parent_path(), ignored);
    return writeFileAtomically(file, *bytes.after);
  }
  const Result<std::string> present = readFile(file);
  if (!present) return present.error();
  if (*present != *bytes.before) return fileError(file, "it has changed since it was checked");
  return writeFileAtomically(file, *bytes.after);
}

// Writes the fixes, or prints them. Returns the world with the fixes made.
Result<World> fixWorld(const std::string& name, const World& world, const Options& options) {
  if (isPackaged(world.assets()))
    return Error{printable(name) + ": a package is read-only. Save it as text to fix it"};
  const check::FixResult result =
      check::fixRules(world, options.fixRules, ProgressLine{"Fixing " + name}.control());
  Result<edit::Change> change = edit::apply(world, result.operation);
  if (!change) return change.error();
  const Assets& assets = world.assets();
  change->files[assets.place().file] = {sharedBytes(world.document().text()),
                                        sharedBytes(change->document.text())};
  std::map<Path, std::string> fixedFiles;
  std::optional<Uninterrupted> allOrNone;
  if (!options.diff) allOrNone.emplace();
  for (const auto& [file, bytes] : change->files) {
    if (sameBytes(bytes.before, bytes.after)) continue;
    fixedFiles[file] = *bytes.after;
    if (options.diff && !bytes.before) {
      say(printable(shownPath(file)) + ": is not in the patch; --fix adds it");
    } else if (options.diff) {
      emit(unifiedDiff(file, *bytes.before, *bytes.after));
    } else if (const Result<void> written = writeIfUnchanged(file, bytes); !written) {
      return written.error();
    }
  }
  allOrNone.reset();
  say(fmt::format("{}: {} {}{}", printable(name), counted(result.fixed, "fix", "fixes"),
                  options.diff ? "to make" : "made", check::leftText(result)));
  return loadWorld(assets.place().file, options.root,
                   memoryFiles(std::move(fixedFiles), diskFiles()));
}

// The fixes that the report will name are tried beside the checks.
Outcome checkAndTryFixes(const std::string& name, const World& world, const Job& job) {
  const Options& options = job.options;
  oz::Job<check::TriedFixes> trials;
  if (!options.diff && (options.format == Format::Text || options.format == Format::Json)) {
    const bool showsInfos = options.verbose || options.format == Format::Json;
    const check::TrialScope scope{.mildest = showsInfos ? check::Severity::Info
                                                        : check::Severity::Warning};
    trials.add(
        [&world, scope](JobControl& control) { return check::tryFixes(world, scope, control); });
  }
  Outcome outcome = checkLoaded(name, world, job);
  if (const auto tried = trials.waitFor(); tried && *tried)
    outcome.findings = check::withOfferedFixes(std::move(outcome.findings), **tried);
  return outcome;
}

Result<Outcome> checkOne(const std::string& given, const Job& job, std::size_t done) {
  const Options& options = job.options;
  const std::string name = worldFileName(given, *diskFiles());
  const std::size_t count = options.worlds.size();
  const std::string doing =
      "Checking " + name + (count > 1 ? fmt::format(" ({} of {})", done + 1, count) : "");
  if (options.classic) return withProgress(doing, [&] { return checkAsValidator(name, job); });
  Result<World> world =
      withProgress(doing, [&] { return loadWorld(pathFromText(name), options.root); });
  if (!world) {
    if (options.diff) return world.error();
    return unreadable(name, world.error());
  }
  if (options.diff || !options.fixRules.empty()) world = fixWorld(name, *world, options);
  if (!world) return world.error();
  const ProgressLine line{doing};
  return checkAndTryFixes(name, *world, job);
}

void print(std::span<const Outcome> outcomes, const Options& options) {
  if (options.format == Format::Json) return emit(asJson(outcomes, options));
  if (options.format == Format::Sarif) return emit(asSarif(outcomes));
  for (const Outcome& outcome : outcomes) {
    emit(options.format == Format::Text ? asText(outcome, options)
                                        : asGithubCommands(outcome, options));
  }
}

bool anyFails(std::span<const Outcome> outcomes, bool onWarnings) {
  return std::any_of(outcomes.begin(), outcomes.end(), [&](const Outcome& outcome) {
    return outcome.counts().errors > 0 || (onWarnings && outcome.counts().warnings > 0);
  });
}

int runOnWorlds(const Job& job) {
  std::vector<Outcome> outcomes;
  bool failed = false;
  for (std::size_t done = 0; done < job.options.worlds.size(); ++done) {
    Result<Outcome> outcome = checkOne(job.options.worlds[done], job, done);
    if (outcome) {
      outcomes.push_back(*std::move(outcome));
    } else {
      say(outcome.error().message);
      failed = true;
    }
  }
  if (!job.options.diff) print(outcomes, job.options);
  return failed || anyFails(outcomes, job.options.strict) ? kExitFailed : kExitPassed;
}

int runOnCampaign(const Job& job) {
  const Options& options = job.options;
  const Path given = pathFromText(*options.campaign);
  // Any folder of the root will do.
  const Path root = locateWorld(*diskFiles(), given / kWorldFileName).root.value_or(given);
  const Result<check::Campaign> campaign =
      check::checkCampaign(root, diskFiles(), ProgressLine{"Checking the campaign"}.control());
  if (!campaign) {
    say(campaign.error().message);
    return kExitWrongCall;
  }
  std::vector<Outcome> outcomes;
  for (const check::CampaignWorld& world : campaign->worlds) {
    const std::string name = shownPath(world.file);
    outcomes.push_back(world.report ? outcomeOfReport(name, **world.report, job)
                                    : unreadable(name, world.report.error()));
  }
  outcomes.push_back({.path = shownPath(root),
                      .findings = check::shareFindings(campaign->findings),
                      .ruling = campaign->ruling});
  if (options.format == Format::Json) {
    emit(asJson(*campaign, outcomes));
  } else if (options.format == Format::Text) {
    print(std::span{outcomes}.first(outcomes.size() - 1), options);
    emit(asText(*campaign, outcomes.back(), options));
  } else {
    print(outcomes, options);
  }
  return anyFails(outcomes, options.strict) ? kExitFailed : kExitPassed;
}

int runOnChanges(const Result<Comparison>& comparison, const Job& job) {
  if (!comparison) {
    say(comparison.error().message);
    return kExitFailed;
  }
  const std::vector<Outcome> outcomes = checkChanges(*comparison, job);
  print(outcomes, job.options);
  if (!anyFails(outcomes, true)) return kExitPassed;
  std::fflush(stdout);
  say(fmt::format(
      "{} the findings above. Fix them, or put `# worldcheck: allow ID` above the line{}",
      comparison->isIndex ? "this commit adds" : "the changes add",
      comparison->isIndex ? ", and stage the file again" : ""));
  return kExitFailed;
}

int runSince(const Path& top, const std::string& name, const Job& job) {
  const std::optional<std::string> commit = findCommit(top, name);
  if (commit) return runOnChanges(compareSince(top, *commit, printable(name)), job);
  say(fmt::format("--since: git knows no commit \"{}\". A shallow clone must fetch it first",
                  printable(name)));
  return kExitWrongCall;
}

// The framework does not say how it was called, but it names the worlds. One that is not staged
// was asked for by --all-files or --files.
int runForPreCommit(const Path& top, Job job) {
  const std::vector<std::string> named = std::exchange(job.options.worlds, {});
  const char* from = std::getenv("PRE_COMMIT_FROM_REF");
  const char* to = std::getenv("PRE_COMMIT_TO_REF");
  if (from != nullptr && to != nullptr) {
    const std::string fork =
        runGit(top, {"merge-base", "--end-of-options", from, to}).value_or(from);
    return runSince(top, std::string{trim(fork)}, job);
  }
  const Result<Comparison> staged = compareStaged(top);
  const auto isStaged = [&](const std::string& name) {
    return staged->changed.contains(absolutePath(pathFromText(name)));
  };
  // In a merge, it names what differs from either side.
  if (!staged || staged->baselines.size() > 1 || std::ranges::all_of(named, isStaged)) {
    return runOnChanges(staged, job);
  }
  job.options.worlds = named;
  job.options.strict = true;
  return runOnWorlds(job);
}

int runInGit(const Job& job) {
  const Result<Path> top = gitTop(std::filesystem::current_path());
  if (!top) {
    say(top.error().message);
    return kExitFailed;
  }
  if (job.options.since) return runSince(*top, *job.options.since, job);
  return job.options.preCommit ? runForPreCommit(*top, job)
                               : runOnChanges(compareStaged(*top), job);
}

int install() {
  int code = kExitPassed;
  for (const Result<std::string>& done : installHooks()) {
    say(done ? *done : done.error().message);
    if (!done) code = kExitFailed;
  }
  return code;
}

int run(const Options& options) {
  if (!options.explain.empty()) return explain(options.explain);
  if (options.listRules) {
    emit(check::rulesAsMarkdown());
    return kExitPassed;
  }
  if (options.installHook) return install();
  if (options.lsp) {
    useBinaryInput();
    return lsp::serve(stdin, stdout, options.root);
  }
  Job job{options};
  if (Result<check::ModelSizes> sizes = loadModelSizes(options)) {
    job.modelSizes = *std::move(sizes);
  } else {
    say("--glb-bounds: " + sizes.error().message);
    // The game's validator goes on without them.
    if (!options.classic) return kExitWrongCall;
  }
  if (options.campaign) return runOnCampaign(job);
  return options.asksGit() ? runInGit(job) : runOnWorlds(job);
}

}  // namespace
}  // namespace oz::worldcheck

int main(int argc, char** argv) try {
  using namespace oz::worldcheck;
  oz::useBinaryOutput();
  oz::endAtInterrupt();
  const auto parsed = parseOptions(argc, argv);
  const int code =
      std::holds_alternative<int>(parsed) ? std::get<int>(parsed) : run(std::get<Options>(parsed));
  return std::fflush(stdout) == 0 && std::ferror(stdout) == 0 ? code : kExitFailed;
} catch (const std::exception& error) {
  std::fprintf(stderr, "worldcheck: %s\n", error.what());
  return oz::worldcheck::kExitFailed;
}
