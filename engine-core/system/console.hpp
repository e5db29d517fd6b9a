#pragma once

#include <string>
#include <vector>

// What makes a program's arguments and output the same on every platform.
namespace oz {

// In UTF-8, without the program's name, and last first, as CLI11 takes them.
std::vector<std::string> reversedArguments(int argc, char** argv);

// Why this argument names no folder, or nothing. CLI11's own check cannot spell most names on
// Windows.
std::string folderFault(const std::string& argument);

// Standard output passes bytes as they are, so that a patch keeps a world's own line ends.
void useBinaryOutput();
void useBinaryInput();

// Closes the console that Windows opens for a program that was started by a double click.
void leaveOwnConsole();

}  // namespace oz
