#include "assets/sources/git_hooks.hpp"

#include <fmt/core.h>

#include "assets/sources/git_files.hpp"
#include "base/text.hpp"

namespace oz {
namespace {

constexpr std::string_view kHookMark = "# Installed by worldcheck --install-hook.";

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

Result<std::string> installHook(const std::string& hookName, std::string_view occasion) {
  namespace fs = std::filesystem;
  const Result<std::string> hooks =
      runGit(fs::current_path(), {"rev-parse", "--git-path", "hooks/" + hookName});
  if (!hooks) return hooks.error();
  const Path hook = absolutePath(pathFromText(trim(*hooks)));
  const std::string name = printable(trim(*hooks));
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
  return fmt::format("Installed {}: each {} now runs worldcheck --staged", name, occasion);
}

}  // namespace

std::vector<Result<std::string>> installHooks() {
  if (const Result<Path> top = gitTop(std::filesystem::current_path()); !top) return {top.error()};
  // A merge with no conflict makes its commit without the first.
  return {installHook("pre-commit", "commit"), installHook("pre-merge-commit", "merge")};
}

}  // namespace oz
