#pragma once

#include <map>
#include <optional>
#include <set>

#include "assets/sources/git_history.hpp"
#include "options.hpp"

// What git knows of a state of the files, and of the commits that it comes from.
namespace oz::worldcheck {

// A commit whose findings are old.
struct Baseline {
  std::string label;  // for people: "HEAD"
  FileSourcePtr files;
  std::map<Path, Path> formerNames;  // of what was renamed since
};

struct Comparison {
  Path top;
  GitTree tree;            // the state to check
  bool isIndex = false;    // else the work tree
  std::set<Path> changed;  // since the first baseline, also by the name of every link to it
  std::set<Path> edited;   // those of them that neither came nor went
  std::vector<Baseline> baselines;  // none before the first commit, and several in a merge
};

// The next commit, against HEAD and whatever is being merged into it.
Result<Comparison> compareStaged(const Path& top);
// The work tree, against a commit as findCommit gives it.
Result<Comparison> compareSince(const Path& top, const std::string& commit, std::string label);

// The worlds that changed, and those that may use a file that did. Naming worlds narrows them.
std::vector<Path> affectedWorlds(const Comparison& comparison, const Options& options);

}  // namespace oz::worldcheck
