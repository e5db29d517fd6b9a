#include "staged.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "assets/images/textures.hpp"
#include "assets/sources/git_files.hpp"
#include "base/text.hpp"
#include "format/layout.hpp"
#include "geometry/surfaces.hpp"

namespace oz::worldcheck {
namespace {

using check::Finding;
using check::FindingPtr;

constexpr std::string_view kHookMark = "# Installed by worldcheck --install-hook.";

bool isWorldFile(const Path& path) {
  return equalsIgnoringCase(pathText(path.extension()), ".ozone");
}

// Each world to check, with its name in HEAD. A world is also checked when a file that it may use
// has changed.
std::map<Path, std::optional<Path>> affectedWorlds(const GitStates& git, const Options& options) {
  std::map<Path, std::optional<Path>> worlds;
  std::vector<Path> others;
  for (const StagedChange& change : git.changes) {
    if (change.after && isWorldFile(*change.after)) worlds[*change.after] = change.before;
    // An edited world affects no other; one that comes or goes may be a portal's target.
    if (change.before == change.after && isWorldFile(*change.after)) continue;
    if (change.before) others.push_back(*change.before);
    if (change.after) others.push_back(*change.after);
  }
  for (const Path& file : git.headFiles) {
    if (others.empty() || !isWorldFile(file) || !git.index->isFile(file)) continue;
    const WorldPlace place = locateWorld(*git.index, file, options.root);
    const auto concerns = [&](const Path& other) {
      if (isUnder(other, place.folder)) return true;
      if (!place.root) return false;
      return isUnder(other, dataFolderOf(*place.root)) ||
             isUnder(other, packagesFolderOf(*place.root)) || other == *place.root / "ozedit.json";
    };
    if (std::any_of(others.begin(), others.end(), concerns)) worlds.try_emplace(file, file);
  }
  std::erase_if(worlds, [&](const auto& world) {
    return !options.worlds.empty() &&
           std::none_of(options.worlds.begin(), options.worlds.end(),
                        [&](const std::string& named) {
                          const Path path = absolutePath(pathFromText(named));
                          return world.first == path || isUnder(world.first, path);
                        });
  });
  return worlds;
}

// Drops each finding that has a twin among the earlier ones. A twin serves once.
template <typename EarlierKey, typename LaterKey>
void dropTwins(std::vector<FindingPtr>& earlier, std::vector<FindingPtr>& later,
               const EarlierKey& earlierKey, const LaterKey& laterKey) {
  std::multimap<std::string, FindingPtr> unused;
  for (const FindingPtr& finding : earlier)
    unused.emplace(fmt::format("{} {}", finding->rule, earlierKey(*finding)), finding);
  std::erase_if(later, [&](const FindingPtr& finding) {
    const auto [first, last] =
        unused.equal_range(fmt::format("{} {}", finding->rule, laterKey(*finding)));
    const auto twin = std::find_if(first, last, [&](const auto& entry) {
      return entry.second->severity <= finding->severity;
    });
    if (twin == last) return false;
    unused.erase(twin);
    return true;
  });
  earlier.clear();
  for (const auto& entry : unused) earlier.push_back(entry.second);
}

// A finding is old if HEAD has it on a line of the same words, wherever that stood, or on the line
// that was edited into this one, with the same cause.
void keepNewFindings(Outcome head, Outcome& staged) {
  const auto byWords = [](const Document& document) {
    return [&document](const Finding& finding) {
      std::string key = finding.cause;
      const Line* line = document.find(finding.place.item);
      if (!line) return pathText(pathFromText(finding.place.file).filename()) + " " + key;
      for (const std::string_view word : splitAtSpaces(line->text)) key += fmt::format(" {}", word);
      return key;
    };
  };
  dropTwins(head.findings, staged.findings, byWords(head.document), byWords(staged.document));

  Document followed = head.document;
  followed.assign(staged.document.text());
  const auto byLine = [](const Document& document) {
    return [&document](const Finding& finding) {
      return fmt::format("{} {}", document.lineNumber(finding.place.item), finding.cause);
    };
  };
  dropTwins(head.findings, staged.findings, byLine(followed), byLine(staged.document));
}

// A commit that adds, removes or renames a tileset image changes brushes that it does not touch.
std::optional<Finding> slotShift(const World& head, const World& staged) {
  const std::vector<Path>& before = tilesetFiles(head.assets());
  const std::vector<Path>& after = tilesetFiles(staged.assets());
  if (before == after || head.document().text() != staged.document().text()) return std::nullopt;
  for (const ItemId id : staged.ids()) {
    const Brush* brush = staged.find(id)->as<Brush>();
    if (!brush || !texturePathOf(*brush).empty()) continue;
    const int slot = brush->surface.texSlot > 0 ? brush->surface.texSlot : brush->slot;
    if (slot < 1 || slot > std::min(std::ssize(before), std::ssize(after))) continue;
    const Path& was = before[slot - 1];
    const Path& is = after[slot - 1];
    if (was.filename() == is.filename() || head.assets().stamp(was) == staged.assets().stamp(is) ||
        check::isAllowed(staged.document(), id, "slot-shift")) {
      continue;
    }
    return Finding{
        .rule = "slot-shift",
        .place = {id},
        .message = fmt::format(
            "This commit turns slot {} from {} into {}. Name new images so that they sort last",
            slot, pathText(was.filename()), pathText(is.filename()))};
  }
  return std::nullopt;
}

Outcome outcomeOf(const std::string& name, const Result<World>& world, const Job& job) {
  return world ? checkLoaded(name, *world, job) : unreadable(name, world.error());
}

Outcome checkStagedWorld(const GitStates& git, const Path& file,
                         const std::optional<Path>& headFile, const Job& job) {
  const std::string name = shownPath(file);
  const Result<World> world = loadWorld(file, job.options.root, git.index);
  Outcome staged = outcomeOf(name, world, job);
  if (!headFile) return staged;
  const Result<World> head = loadWorld(*headFile, job.options.root, git.head);
  const check::Counts all = staged.counts();
  if (!staged.findings.empty()) keepNewFindings(outcomeOf(name, head, job), staged);
  const check::Counts fresh = staged.counts();
  if (const std::size_t old = all.errors + all.warnings - fresh.errors - fresh.warnings; old > 0) {
    staged.remarks.push_back(counted(old, "finding") + " left out: already in HEAD");
  }
  if (auto shift = world && head ? slotShift(*head, *world) : std::nullopt) {
    staged.findings.push_back(std::make_shared<const Finding>(std::move(*shift)));
  }
  return staged;
}

std::string hookText() {
  const std::string program = pathText(programFolder() / "worldcheck");
  return fmt::format(
      "#!/bin/sh\n{}\n"
      "worldcheck='{}'\n"
      "[ -x \"$worldcheck\" ] || worldcheck=worldcheck\n"
      "exec \"$worldcheck\" --staged\n",
      kHookMark, replaceAll(program, "'", "'\\''"));
}

// Ours, as we wrote it, though perhaps for a program in another place.
bool isOurHook(std::string_view text) {
  const auto lines = split(text, '\n');
  const std::string ours = hookText();
  const auto ourLines = split(ours, '\n');
  return lines.size() == ourLines.size() && lines[1] == kHookMark &&
         lines[2].starts_with("worldcheck='") &&
         std::equal(lines.begin() + 3, lines.end(), ourLines.begin() + 3);
}

}  // namespace

Result<std::vector<Outcome>> checkStaged(const Job& job) {
  const Result<Path> top = gitTop(std::filesystem::current_path());
  if (!top) return top.error();
  const Result<GitStates> git = readGitStates(*top);
  if (!git) return git.error();
  std::vector<Outcome> outcomes;
  for (const auto& [file, headFile] : affectedWorlds(*git, job.options)) {
    Outcome outcome = checkStagedWorld(*git, file, headFile, job);
    const bool isStaged =
        std::any_of(git->changes.begin(), git->changes.end(),
                    [&file = file](const StagedChange& change) { return change.after == file; });
    if (isStaged || !outcome.findings.empty()) outcomes.push_back(std::move(outcome));
  }
  return outcomes;
}

Result<std::string> installHook() {
  namespace fs = std::filesystem;
  const Result<std::string> hooks =
      runGit(fs::current_path(), {"rev-parse", "--git-path", "hooks/pre-commit"});
  if (!hooks) return hooks.error();
  const Path hook = absolutePath(pathFromText(trim(*hooks)));
  const std::string name = printable(shownPath(hook));
  std::error_code problem;
  if (fs::exists(fs::symlink_status(hook, problem))) {
    const Result<std::string> present = readFile(hook);
    if (!present || !isOurHook(*present)) {
      return Error{
          fmt::format("{} exists already, and was left as it is. Add this line to it:\n  "
                      "worldcheck --staged || exit 1",
                      name)};
    }
  }
  fs::create_directories(hook.parent_path(), problem);
  if (const Result<void> written = writeFileAtomically(hook, hookText()); !written)
    return written.error();
  fs::permissions(hook, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add, problem);
  if (problem)
    return Error{fmt::format("{}: cannot make it executable: {}", name, problem.message())};
  return fmt::format("Installed {}: each commit now runs worldcheck --staged", name);
}

}  // namespace oz::worldcheck
