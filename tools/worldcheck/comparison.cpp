#include "comparison.hpp"

#include <algorithm>

#include "assets/assets.hpp"
#include "base/text.hpp"
#include "format/layout.hpp"

namespace oz::worldcheck {
namespace {

bool isWorldFile(const Path& path) {
  return equalsIgnoringCase(pathText(path.extension()), ".ozone");
}

bool isAtOrUnder(const Path& file, const Path& place) {
  return file == place || isUnder(file, place);
}

Result<void> addBaseline(Comparison& comparison, const std::string& commit, std::string label) {
  const Path& top = comparison.top;
  const Result<GitTree> tree = readGitCommit(top, commit);
  if (!tree) return tree.error();
  std::vector<std::string> diff{
      "diff", "--name-status", "--find-renames", "--no-ext-diff", "-z", commit, "--"};
  if (comparison.isIndex) diff.insert(diff.begin() + 1, "--cached");
  const Result<std::string> listing = runGit(top, std::move(diff));
  if (!listing) return listing.error();

  const bool isFirst = comparison.baselines.empty();
  Baseline& baseline = comparison.baselines.emplace_back(Baseline{std::move(label), tree->files});
  const auto fields = split(*listing, '\0');
  for (std::size_t at = 0; at + 1 < fields.size(); at += 2) {
    const std::string_view status = fields[at];
    const Path before = top / pathFromText(fields[at + 1]);
    if (status.starts_with('R') && at + 2 < fields.size()) ++at;
    const Path after = top / pathFromText(fields[at + 1]);
    if (before != after) baseline.formerNames[after] = before;
    if (!isFirst) continue;
    comparison.changed.insert({before, after});
    if (status == "M") comparison.edited.insert(after);
  }
  return {};
}

void addLinkedNames(Comparison& comparison) {
  const std::set<Path> changed = comparison.changed;
  for (const auto& [link, target] : comparison.tree.links) {
    for (auto file = changed.lower_bound(target);
         file != changed.end() && isAtOrUnder(*file, target); ++file) {
      const Path name = *file == target ? link : link / file->lexically_relative(target);
      comparison.changed.insert(name);
      if (comparison.edited.contains(*file)) comparison.edited.insert(name);
    }
  }
}

// A world is checked where the game sees it: at a link, and not at the file that this leads to.
std::set<Path> worldsIn(const GitTree& tree) {
  std::set<Path> worlds;
  for (const Path& name : tree.names) {
    if (isWorldFile(name) && tree.files->isFile(name)) worlds.insert(name);
  }
  for (const auto& [link, target] : tree.links) {
    if (worlds.contains(link)) worlds.erase(target);
    if (link.parent_path().filename() != worldsFolderOf({}).filename()) continue;
    if (worlds.erase(target / kWorldFileName) > 0) worlds.insert(link / kWorldFileName);
  }
  return worlds;
}

}  // namespace

Result<Comparison> compareStaged(const Path& top) {
  Result<GitTree> index = readGitIndex(top);
  if (!index) return index.error();
  Comparison comparison{.top = top, .tree = *std::move(index), .isIndex = true};
  std::vector<std::string> commits = commitsBeingMerged(top);
  if (const auto head = findCommit(top, "HEAD")) {
    commits.insert(commits.begin(), *head);
  } else {
    comparison.changed.insert(comparison.tree.names.begin(), comparison.tree.names.end());
  }
  for (const std::string& commit : commits) {
    const Result<void> added = addBaseline(
        comparison, commit, comparison.baselines.empty() ? "HEAD" : "the merged branch");
    if (!added) return added.error();
  }
  addLinkedNames(comparison);
  return comparison;
}

Result<Comparison> compareSince(const Path& top, const std::string& commit, std::string label) {
  Result<GitTree> tracked = readGitIndex(top);
  if (!tracked) return tracked.error();
  const Result<std::string> untracked =
      runGit(top, {"ls-files", "--others", "--exclude-standard", "-z"});
  if (!untracked) return untracked.error();
  Comparison comparison{.top = top, .tree = *std::move(tracked)};
  comparison.tree.files = diskFiles();
  for (const std::string_view name : split(*untracked, '\0')) {
    if (!name.empty())
      comparison.changed.insert(comparison.tree.names.emplace_back(top / pathFromText(name)));
  }
  if (const Result<void> added = addBaseline(comparison, commit, std::move(label)); !added) {
    return added.error();
  }
  addLinkedNames(comparison);
  return comparison;
}

std::vector<Path> affectedWorlds(const Comparison& comparison, const Options& options) {
  std::vector<Path> affected;
  for (const Path& world : worldsIn(comparison.tree)) {
    const auto holdsIt = [&](const std::string& named) {
      return isAtOrUnder(world, absolutePath(pathFromText(named)));
    };
    if (!options.worlds.empty() && std::ranges::none_of(options.worlds, holdsIt)) continue;
    const WorldPlace place = locateWorld(*comparison.tree.files, world, options.root);
    const auto concernsIt = [&](const Path& file) {
      // An edited world affects no other; one that comes or goes may be a portal's target.
      if (file != world && isWorldFile(file) && comparison.edited.contains(file)) return false;
      if (isUnder(file, place.folder)) return true;
      return place.root &&
             (isAtOrUnder(file, dataFolderOf(*place.root)) ||
              isUnder(file, packagesFolderOf(*place.root)) || file == *place.root / "ozedit.json");
    };
    if (std::ranges::any_of(comparison.changed, concernsIt)) affected.push_back(world);
  }
  return affected;
}

}  // namespace oz::worldcheck
