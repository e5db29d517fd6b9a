#include "system/console.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// It needs windows.h first.
#include <shellapi.h>

#include <cstdio>
#include <cwchar>
#endif

#include "base/text.hpp"
#include "system/files.hpp"

namespace oz {

std::vector<std::string> reversedArguments(int argc, [[maybe_unused]] char** argv) {
  std::vector<std::string> arguments;
#ifdef _WIN32
  // argv is in the ANSI code page, which cannot spell most names.
  constexpr int kMostBytesPerUnit = 3;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &argc);
  for (int at = argc - 1; at > 0; --at) {
    const int units = static_cast<int>(std::wcslen(wide[at]));
    std::string& text = arguments.emplace_back(units * kMostBytesPerUnit, '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide[at], units, text.data(),
                                    units * kMostBytesPerUnit, nullptr, nullptr));
  }
  LocalFree(wide);
#else
  for (int at = argc - 1; at > 0; --at) arguments.emplace_back(argv[at]);
#endif
  return arguments;
}

std::string folderFault(const std::string& argument) {
  std::error_code ignored;
  if (std::filesystem::is_directory(pathFromText(argument), ignored)) return {};
  return printable(argument) + ": no such folder";
}

void useBinaryOutput() {
#ifdef _WIN32
  _setmode(_fileno(stdout), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
#endif
}

void useBinaryInput() {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
#endif
}

void leaveOwnConsole() {
#ifdef _WIN32
  DWORD user = 0;
  if (GetConsoleProcessList(&user, 1) == 1) FreeConsole();
#endif
}

}  // namespace oz
