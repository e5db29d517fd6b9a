#pragma once

#include <deque>

#include "lsp/answers.hpp"

namespace oz::lsp {

// Empty for what has none.
std::string_view methodOf(const Json& message);

// A language server, apart from how its messages travel. It belongs to one thread.
class Server {
 public:
  using Send = std::function<void(const Json&)>;

  // `wake` is called on another thread when work() has something to send.
  Server(Send send, std::function<void()> wake, std::optional<Path> root = {})
      : send_{std::move(send)}, wake_{std::move(wake)}, root_{std::move(root)} {}

  // All that has arrived, so that a request which is cancelled already is not begun. An error
  // stands for a message that could not be read.
  void receive(std::span<const Result<Json>> messages);
  // Checks what has changed, and sends what jobs have finished.
  void work();
  // For files that other programs have changed.
  void lookAtDisk();

  bool isShutDown() const { return state_ == State::ShutDown; }

 private:
  enum class State : std::uint8_t { New, Serving, ShutDown };
  enum class Fault : int {
    Unreadable = -32700,
    BadRequest = -32600,
    UnknownMethod = -32601,
    BadParameters = -32602,
    Internal = -32603,
    NotInitialised = -32002,
    Cancelled = -32800,
    Outdated = -32801,
  };
  struct Pending {
    Json id;
    Job<Json>::Work work;
  };

  void take(const Json& message, const std::set<Json>& cancelled);
  void answer(const Json& id, std::string_view method, const Json& params);
  void answerAboutFile(const Json& id, std::string_view method, const Json& params);
  void notice(std::string_view method, const Json& params);
  void open(const Json& document);
  void change(const Json& params);
  void close(const Path& file);

  OpenFiles::iterator openFileNamed(const Json& params);
  Project& projectOf(const OpenFile& file);
  void recheck(Project& project);
  void publish(const Path& file, Files& files, std::vector<language::Problem> problems);
  // Without an id, all of them.
  void dropPending(const std::optional<Json>& id, Fault fault);

  void reply(const Json& id, Json result);
  void refuse(const Json& id, Fault fault, std::string_view message);
  void complain(std::string_view message);

  Send send_;
  std::function<void()> wake_;
  std::optional<Path> root_;
  State state_ = State::New;
  Client client_;
  OpenFiles open_;
  std::map<Path, Project> projects_;  // by the world's file
  Path typedIn_;                      // the project that is checked first
  std::deque<Pending> pending_;       // in the job's order
  Job<Json> actions_;
};

}  // namespace oz::lsp
