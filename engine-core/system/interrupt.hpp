#pragma once

// Ctrl+C on the command line.
namespace oz {

// From now on Ctrl+C, or a request to terminate, ends the program at once, but for the moments in
// which an Uninterrupted lives.
void endAtInterrupt();

// Holds the end off while files are written, so that none is torn or left behind.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
};

}  // namespace oz
