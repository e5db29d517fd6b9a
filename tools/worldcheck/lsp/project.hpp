#pragma once

#include <map>
#include <set>

#include "check/passes/checker.hpp"
#include "language/language.hpp"
#include "system/job.hpp"

namespace oz::lsp {

// A file as the client holds it.
struct OpenFile {
  std::string uri;
  FileBytes bytes;
  std::int64_t version = 0;
  Path world;                    // the project that it belongs to
  check::FindingPtr savedFault;  // of its encoding on disk, which the client's text does not show
};
using OpenFiles = std::map<Path, OpenFile>;

bool isScriptFile(const Path& file);
// The world's file, which may not exist: a shared script can belong to none.
Path worldFileFor(const Path& file, std::string_view bytes, const std::optional<Path>& root);
check::FindingPtr savedFaultOf(const Path& file);

// One world with its scripts, and their findings.
class Project {
 public:
  Project(const Path& worldFile, const std::optional<Path>& root);

  // Takes the open files' text in place of the disk's. It checks nothing.
  void follow(const OpenFiles& open);
  void lookAtDisk();

  const World& world() const { return world_; }
  language::Text textOf(const Path& file) const;
  // The world's own text could not be taken in.
  bool isRefused(const Path& file) const { return refusal_ && !isScriptFile(file); }

  // Runs every rule that needs no routes, if anything has changed, and leaves those to a job.
  // Returns whether the findings are new.
  bool recheck(const std::function<void()>& wake);
  const check::FindingList& findings() const { return findings_; }

  std::set<Path> published;

 private:
  void setAssets(AssetsPtr assets);

  World world_;
  FileBytes text_;
  FileBytes savedText_;
  check::FindingPtr refusal_;
  bool isChecked_ = false;
  check::Checker checker_;
  check::FindingList findings_;
  Job<check::GlobalPass> routes_;
};

}  // namespace oz::lsp
