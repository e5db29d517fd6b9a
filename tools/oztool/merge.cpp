#include <fmt/core.h>

#include <array>

#include "assets/sources/git_files.hpp"
#include "assets/sources/git_hooks.hpp"
#include "base/text.hpp"
#include "edit/team/conflicts.hpp"
#include "edit/team/git_merge.hpp"
#include "edit/team/world_merge.hpp"
#include "system/progress_line.hpp"
#include "system/writing.hpp"
#include "team.hpp"

namespace oz::tool {
namespace {

constexpr std::array<std::string_view, 4> kGitAttributes{
    "*.ozone merge=ozone diff=ozone", "*.ozls merge=ozone", "*.ozterrain merge=ozone",
    "**/terrain/*_*_*.glb merge=ozone"};

// They go where the drivers do: into this clone, and not into the project's own files.
Result<void> addGitAttributes(const Path& top) {
  const Result<std::string> name = runGit(top, {"rev-parse", "--git-path", "info/attributes"});
  if (!name) return name.error();
  const Path file = top / pathFromText(trim(*name));
  Result<std::string> text = diskFiles()->isFile(file) ? readFile(file) : std::string{};
  if (!text) return text.error();
  for (const std::string_view line : kGitAttributes) {
    const auto isIt = [&](std::string_view present) { return trim(present) == line; };
    if (std::ranges::any_of(split(*text, '\n'), isIt)) continue;
    if (!text->empty() && !text->ends_with('\n')) *text += '\n';
    text->append(line).append("\n");
  }
  return writeTogether({{file, sharedBytes(*text)}});
}

}  // namespace

Result<void> mergeFiles(const MergeArguments& arguments) {
  const std::string& name = arguments.path.empty() ? arguments.ours : arguments.path;
  const Path ours = pathFromText(arguments.ours);
  const ProgressLine line{"Merging " + name};
  const Result<edit::MergedFile> merged =
      edit::mergeFile({{pathFromText(arguments.base), ours, pathFromText(arguments.theirs)},
                       pathFromText(name),
                       arguments.markerSize});
  if (!merged) return merged.error();
  if (Result<void> written = writeFileAtomically(ours, merged->bytes); !written) return written;
  if (merged->unfinished.empty()) return {};
  return fileError(pathFromText(name), merged->unfinished);
}

Result<void> regenerateWorld(const WorldArgument& argument) {
  const Result<World> world = openWorld(argument);
  if (!world) return world.error();
  if (const std::size_t left = edit::conflictsIn(*world).size(); left > 0)
    return fileError(pathFromText(argument.world), "first settle its " + counted(left, "conflict"));
  const Result<edit::Change> change =
      edit::apply(*world, [](edit::Change& draft, const World& now) {
        draft.isVerbatim = true;
        return edit::regenerate(draft, now);
      });
  if (!change) return change.error();
  LaidFiles files;
  for (const auto& [path, file] : change->files) files[path] = file.after;
  if (change->document.text() != world->document().text())
    files[world->assets().place().file] = sharedBytes(change->document.text());
  if (Result<void> written = writeTogether(files); !written) return written;
  for (const auto& [path, bytes] : files)
    fmt::print("{} {}\n", bytes ? "Wrote" : "Removed", printable(pathText(path)));
  if (files.empty()) fmt::print("All is up to date\n");
  return {};
}

Result<void> setUpGit() {
  const Result<Path> top = gitTop(std::filesystem::current_path());
  if (!top) return top.error();
  // Git runs both through a shell, and reads a % in the first.
  const std::string program =
      fmt::format("'{}'", replaceAll(pathText(programFolder() / "oztool"), "'", "'\\''"));
  const std::array<std::pair<std::string, std::string>, 3> settings{
      {{"merge.ozone.name", "Ozone worlds, by item"},
       {"merge.ozone.driver",
        replaceAll(program, "%", "%%") + " merge --marker-size %L --path=%P %O %A %B"},
       {"diff.ozone.command", program + " diff --from-git --"}}};
  for (const auto& [key, value] : settings) {
    if (const Result<std::string> set = runGit(*top, {"config", "--local", key, value}); !set)
      return set.error();
  }
  if (Result<void> added = addGitAttributes(*top); !added) return added;
  fmt::print(
      "Git now merges worlds, scripts and terrain with oztool, and `git diff` speaks of things\n");
  // Someone else's hook stays, and its message says what to add to it.
  for (const Result<std::string>& hook : installHooks())
    fmt::print("{}\n", hook ? *hook : hook.error().message);
  return {};
}

}  // namespace oz::tool
