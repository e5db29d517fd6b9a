#pragma once

#include "assets/images/image.hpp"
#include "running.hpp"

namespace oz::test {

inline const std::string kMoireSlab =
    "add box 0 0 20 60 2 60 0 texPath=stone.png texScaleU=12 texScaleV=12\n";

inline std::string stripes(std::uint8_t light) {
  Image image = blankImage(16, 16, {40, 40, 40});
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 16; x += 2) image.at(x, y) = {light, light, light};
  }
  return encodePng(image);
}

// A real repository with one clean world, staged and not yet committed.
class Repository {
 public:
  Repository() {
    git({"init", "--quiet", "--initial-branch=main"});
    // The machine's own settings must have no say.
    git({"config", "core.hooksPath", ".git/hooks"});
    git({"config", "core.autocrlf", "false"});
    git({"config", "commit.gpgSign", "false"});
    git({"config", "user.name", "Test"});
    git({"config", "user.email", "test@example.invalid"});
    stage("GameData/Worlds/Case/stone.png", stripes(220));
    stage(kCaseWorld, kWalledYard);
  }

  ProcessResult git(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "git");
    return runIn(folder.path(), std::move(arguments));
  }

  void stage(const std::string& name, const std::string& bytes) const {
    folder.write(name, bytes);
    REQUIRE(git({"add", "--", name}).exitCode == 0);
  }

  // Stages it and commits it, past any hook.
  void record(const std::string& name, const std::string& bytes) const {
    stage(name, bytes);
    REQUIRE(git({"commit", "--quiet", "--no-verify", "-m", "Change"}).exitCode == 0);
  }

  void installHooks() const { REQUIRE(worldcheck(folder, {"--install-hook"}).exitCode == 0); }

  ProcessResult commit() const { return git({"commit", "--quiet", "-m", "Change"}); }
  ProcessResult check() const { return worldcheck(folder, {"--staged"}); }

  TempFolder folder;
};

}  // namespace oz::test
