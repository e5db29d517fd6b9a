// Boost.Process would take eight times as long to compile as this file, and 180 MB of headers.

#include "system/process.hpp"

#include <array>
#include <cstdlib>
#include <system_error>

#include "base/limits.hpp"
#include "base/text.hpp"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <thread>
#else
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#endif

namespace oz {
namespace {

constexpr std::size_t kPipeChunk = std::size_t{64} << 10U;

Error cannotStart(const Command& command, int code) {
  return {"Cannot start " + printable(command.arguments.front()) + ": " +
          std::system_category().message(code)};
}

Error printsTooMuch(const Command& command) {
  return {printable(command.arguments.front()) + " printed more than the limit of 64 MiB"};
}

#ifdef _WIN32

class OwnedHandle {
 public:
  OwnedHandle() = default;
  OwnedHandle(const OwnedHandle&) = delete;
  OwnedHandle& operator=(const OwnedHandle&) = delete;
  ~OwnedHandle() { close(); }

  void close() {
    if (value) CloseHandle(value);
    value = nullptr;
  }

  HANDLE value = nullptr;
};

struct Pipe {
  Pipe() {
    SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
    CreatePipe(&reader.value, &writer.value, &inherited, 0);
    SetHandleInformation(reader.value, HANDLE_FLAG_INHERIT, 0);
  }

  OwnedHandle reader;
  OwnedHandle writer;
};

std::wstring widened(const std::string& utf8) {
  const int length = static_cast<int>(utf8.size());
  std::wstring wide(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), length, nullptr, 0), L'\0');
  MultiByteToWideChar(CP_UTF8, 0, utf8.data(), length, wide.data(), static_cast<int>(wide.size()));
  return wide;
}

Result<void> createProcess(const Command& command, STARTUPINFOW startup, DWORD flags,
                           OwnedHandle& process) {
  // Windows runs these through cmd.exe, which reads the arguments as shell text.
  const std::string program = lowerCase(command.arguments.front());
  if (program.ends_with(".bat") || program.ends_with(".cmd")) {
    return Error{"Cannot start " + printable(program) + ": name a program, not a batch file"};
  }
  std::wstring line = widened(windowsCommandLine(command.arguments));
  startup.cb = sizeof(startup);
  const BOOL inherit = (startup.dwFlags & STARTF_USESTDHANDLES) != 0 ? TRUE : FALSE;
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, inherit, flags, nullptr,
                      command.folder.empty() ? nullptr : command.folder.c_str(), &startup,
                      &started)) {
    return cannotStart(command, static_cast<int>(GetLastError()));
  }
  CloseHandle(started.hThread);
  process.value = started.hProcess;
  return {};
}

void drainPipe(HANDLE pipe, HANDLE process, std::string& text) {
  std::array<char, kPipeChunk> chunk{};
  DWORD count = 0;
  while (ReadFile(pipe, chunk.data(), static_cast<DWORD>(chunk.size()), &count, nullptr)) {
    text.append(chunk.data(), count);
    if (text.size() > limits::kFileBytes) {
      TerminateProcess(process, 1);
      return;
    }
  }
}

#else

class Pipe {
 public:
  Pipe() {
    if (pipe(ends_.data()) != 0) return;
    for (const int end : ends_) fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    closeWriter();
    if (reader() >= 0) close(reader());
  }

  int reader() const { return ends_[0]; }
  int writer() const { return ends_[1]; }
  void closeWriter() {
    if (writer() >= 0) close(writer());
    ends_[1] = -1;
  }

 private:
  std::array<int, 2> ends_{-1, -1};
};

int waitForExit(pid_t child) {
  constexpr int kSignalBase = 128;
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : kSignalBase + WTERMSIG(status);
}

// Without pipes the program is detached, and the child that is returned ends at once.
Result<pid_t> forkProgram(const Command& command, const Pipe* output, const Pipe* errors) {
  std::vector<std::string> arguments = command.arguments;
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t at = 0; at < arguments.size(); ++at) pointers[at] = arguments[at].data();

  // A good exec closes this pipe; a bad one sends its reason through it.
  Pipe failure;
  const pid_t child = failure.reader() < 0 ? -1 : fork();
  if (child < 0) return cannotStart(command, errno);
  if (child == 0) {
    if (!output && (setsid() < 0 || fork() > 0)) _exit(0);
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    dup2(output ? output->writer() : nothing, STDOUT_FILENO);
    dup2(errors ? errors->writer() : nothing, STDERR_FILENO);
    if (command.folder.empty() || chdir(command.folder.c_str()) == 0) {
      execvp(pointers.front(), pointers.data());
    }
    const int reason = errno;
    _exit(write(failure.writer(), &reason, sizeof reason) < 0 ? 2 : 1);
  }
  failure.closeWriter();
  int reason = 0;
  while (read(failure.reader(), &reason, sizeof reason) < 0 && errno == EINTR) {
  }
  if (reason == 0) return child;
  waitForExit(child);
  return cannotStart(command, reason);
}

// False when there is too much.
bool drainPipes(const Pipe& output, const Pipe& errors, ProcessResult& result) {
  std::array<pollfd, 2> pipes{pollfd{output.reader(), POLLIN, 0},
                              pollfd{errors.reader(), POLLIN, 0}};
  const std::array<std::string*, 2> texts{&result.output, &result.errors};
  std::array<char, kPipeChunk> chunk{};
  while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
    if (poll(pipes.data(), pipes.size(), -1) < 0) continue;
    for (std::size_t at = 0; at < pipes.size(); ++at) {
      if (pipes[at].revents == 0) continue;
      const ssize_t count = read(pipes[at].fd, chunk.data(), chunk.size());
      if (count > 0) {
        texts[at]->append(chunk.data(), count);
      } else if (count == 0 || errno != EINTR) {
        pipes[at].fd = -1;
      }
      if (texts[at]->size() > limits::kFileBytes) return false;
    }
  }
  return true;
}

#endif

}  // namespace

#ifdef _WIN32

Result<ProcessResult> runProcess(const Command& command) {
  if (command.arguments.empty()) return Error{"No program is named"};
  Pipe output;
  Pipe errors;
  STARTUPINFOW startup{};
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdOutput = output.writer.value;
  startup.hStdError = errors.writer.value;
  OwnedHandle process;
  if (auto made = createProcess(command, startup, CREATE_NO_WINDOW, process); !made) {
    return made.error();
  }
  output.writer.close();
  errors.writer.close();
  ProcessResult result;
  std::thread errorReader{[&] { drainPipe(errors.reader.value, process.value, result.errors); }};
  drainPipe(output.reader.value, process.value, result.output);
  errorReader.join();
  WaitForSingleObject(process.value, INFINITE);
  DWORD code = 0;
  GetExitCodeProcess(process.value, &code);
  result.exitCode = static_cast<int>(code);
  if (std::max(result.output.size(), result.errors.size()) > limits::kFileBytes) {
    return printsTooMuch(command);
  }
  return result;
}

Result<void> startDetached(const Command& command) {
  if (command.arguments.empty()) return Error{"No program is named"};
  OwnedHandle process;
  return createProcess(command, {}, DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP, process);
}

#else

Result<ProcessResult> runProcess(const Command& command) {
  if (command.arguments.empty()) return Error{"No program is named"};
  Pipe output;
  Pipe errors;
  const Result<pid_t> child = forkProgram(command, &output, &errors);
  if (!child) return child.error();
  output.closeWriter();
  errors.closeWriter();
  ProcessResult result;
  const bool whole = drainPipes(output, errors, result);
  if (!whole) kill(*child, SIGKILL);
  result.exitCode = waitForExit(*child);
  if (!whole) return printsTooMuch(command);
  return result;
}

Result<void> startDetached(const Command& command) {
  if (command.arguments.empty()) return Error{"No program is named"};
  const Result<pid_t> child = forkProgram(command, nullptr, nullptr);
  if (!child) return child.error();
  waitForExit(*child);
  return {};
}

#endif

std::vector<std::string> environmentNames() {
  std::vector<std::string> names;
  for (char** setting = environ; *setting != nullptr; ++setting) {
    names.emplace_back(split(*setting, '=').front());
  }
  return names;
}

std::string windowsCommandLine(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments) {
    line += line.empty() ? "\"" : " \"";
    // Backslashes are literal, except in front of a quote, where they go in pairs.
    std::size_t backslashes = 0;
    for (const char c : argument) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\');
    line += '"';
  }
  return line;
}

}  // namespace oz
