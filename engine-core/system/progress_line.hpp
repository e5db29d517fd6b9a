#pragma once

#include <string>

#include "system/job.hpp"

namespace oz {

// While it lives, one line on standard error says what is being done and how far that has come.
// Only a terminal gets it, and only once the work has taken a moment. Print nothing meanwhile.
class ProgressLine {
 public:
  explicit ProgressLine(std::string doing);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  // For work that knows its share.
  JobControl& control() { return work_; }

 private:
  JobControl work_;
  Job<void> ticker_;
};

// The result of the work, with the line shown meanwhile.
template <typename Work>
auto withProgress(std::string doing, const Work& work) {
  const ProgressLine line{std::move(doing)};
  return work();
}

}  // namespace oz
