#include "system/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace oz {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<int> writersAtWork{0};
std::atomic<int> heldSignal{0};

// By the signal itself, so that a shell stops its loop too.
void endIfInterrupted() {
  const int signal = heldSignal;
  if (signal == 0) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void onInterrupt(int signal) {
  std::signal(signal, onInterrupt);  // Windows forgets a handler that it has called
  heldSignal = signal;
  if (writersAtWork == 0) endIfInterrupted();
}

}  // namespace

void endAtInterrupt() {
  for (const int signal : {SIGINT, SIGTERM}) {
    // A shell starts its background jobs deaf to Ctrl+C.
    if (std::signal(signal, onInterrupt) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

Uninterrupted::Uninterrupted() {
  if (writersAtWork++ == 0) endIfInterrupted();
}

Uninterrupted::~Uninterrupted() {
  if (--writersAtWork == 0) endIfInterrupted();
}

}  // namespace oz
