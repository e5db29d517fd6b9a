#pragma once

#include <string>
#include <vector>

#include "actions/action.hpp"

namespace oz::editor {

// The file of --script: one action a line. Blank lines and lines that begin with # are skipped.
class ActionScript {
 public:
  static Result<ActionScript> load(const Path& file);
  ActionScript(std::string name, std::string_view text);

  bool isDone() const { return next_ == steps_.size(); }
  // A failure names the file, the line and the cause.
  Result<void> runNext(Editor& editor);
  // For a failure that the frame loop meets on behalf of the last action.
  Error errorAtLast(std::string_view cause) const;

 private:
  struct Step {
    std::size_t line = 0;
    std::string text;
  };

  std::string name_;
  std::vector<Step> steps_;
  std::size_t next_ = 0;
};

}  // namespace oz::editor
