#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "system/files.hpp"

namespace oz::worldcheck {

inline constexpr int kExitPassed = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitWrongCall = 2;

enum class Format : std::uint8_t { Text, Json, Sarif, Github };

struct Options {
  std::vector<std::string> worlds;
  std::optional<Path> root;
  std::string modelBounds;
  std::string explain;
  std::optional<std::string> since;
  std::optional<std::string> campaign;  // its root, as given
  std::vector<std::string_view> fixRules;
  Format format = Format::Text;
  bool classic = false;
  bool headroomAll = false;
  bool assetRefs = false;
  bool perf = false;
  bool strict = false;
  bool verbose = false;
  bool diff = false;
  bool staged = false;
  bool preCommit = false;
  bool installHook = false;
  bool listRules = false;
  bool lsp = false;

  bool asksGit() const { return staged || since || preCommit; }
};

// The options, or the exit code once help, the version or a complaint has been printed.
std::variant<Options, int> parseOptions(int argc, char** argv);

}  // namespace oz::worldcheck
