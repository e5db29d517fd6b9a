#pragma once

#include <string>
#include <variant>
#include <vector>

#include <memory>
#include "format/compare/merge.hpp"
#include "system/files.hpp"

namespace oz::editor {
struct ArrivalPick;
}

// What the editor is asking the user. The answers are actions, so a test or a script can give them.
namespace oz::editor::dialog {

struct None {};

struct Message {
  std::string title;
  std::string text;
};

// `then` is the action that waits for the answer, as words.
struct Unsaved {
  std::vector<std::string> then;
};

// The chosen path becomes the last word of `action`.
struct ChooseFile {
  enum class Wants : std::uint8_t { Existing, New, Folder };
  std::string title;
  std::vector<std::string> action;
  Wants wants = Wants::Existing;
  std::string extension;  // with its dot; empty shows every file
  std::string path;       // as typed so far
  std::vector<std::string> then;
};

// The values of an action's parameters, with a live preview where it is an edit.
struct Parameters {
  std::string title;
  std::vector<std::string> words;
  std::size_t given = 0;  // the first words, which are not asked for
};

struct Clash {
  std::vector<oz::Clash> clashes;
  bool stoppedSave = false;  // which the answer then finishes
  std::vector<std::string> then;
};

// `action` would replace these, and is forced if the user agrees.
struct Replace {
  std::vector<Path> files;
  std::vector<std::string> action;
  std::vector<std::string> then;
};

// Where a portal's player arrives, in a picture of the other world.
struct Arrival {
  std::shared_ptr<ArrivalPick> pick;
};

struct NewWorld {};
struct Recover {};
struct Palette {};
struct Help {};
struct Keys {};

using Any = std::variant<None, Message, Unsaved, ChooseFile, Parameters, Clash, Replace, Arrival,
                         NewWorld, Recover, Palette, Help, Keys>;

}  // namespace oz::editor::dialog
