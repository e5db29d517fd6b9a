#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "support/places.hpp"

namespace oz::test {

// The built editor. Its settings, state and messages go into the folder.
inline pid_t startEditor(const TempFolder& folder, const Path& world,
                         std::optional<std::string_view> script) {
  std::vector<std::string> words{pathText(program("ozedit")), pathText(world)};
  if (script)
    words.insert(words.end(), {"--script", pathText(folder.write("script.txt", *script))});
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(),
                 [](std::string& word) { return word.data(); });
  setenv("XDG_STATE_HOME", folder.path().c_str(), 1);
  setenv("XDG_CONFIG_HOME", folder.path().c_str(), 1);
  script ? setenv("SDL_VIDEODRIVER", "offscreen", 1) : unsetenv("SDL_VIDEODRIVER");
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, folder.write("errors.txt", "").c_str(),
                                   O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawn(&child, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::runtime_error{"ozedit could not be started"};
  return child;
}

inline int exitCodeOf(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace oz::test
