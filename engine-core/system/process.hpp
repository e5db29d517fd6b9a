#pragma once

#include <string>
#include <vector>

#include "system/files.hpp"

// Other programs, started without a shell: each argument arrives as it is.
namespace oz {

struct Command {
  std::vector<std::string> arguments;  // the program first; a bare name is sought on the PATH
  Path folder;                         // to run in; empty for ours
};

struct ProcessResult {
  int exitCode = 0;  // 128 + n after signal n
  std::string output;
  std::string errors;
};

// Waits for its end. Its input is empty. It fails when the program cannot start, or prints more
// than limits::kFileBytes.
Result<ProcessResult> runProcess(const Command& command);

// Starts a program that outlives ours.
Result<void> startDetached(const Command& command);

// The names of our own environment variables.
std::vector<std::string> environmentNames();

// The one string from which a Windows program gets these arguments back.
std::string windowsCommandLine(const std::vector<std::string>& arguments);

}  // namespace oz
