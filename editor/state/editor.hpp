#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "check/passes/report.hpp"
#include "files/settings.hpp"
#include "files/workspace.hpp"
#include "state/dialog.hpp"
#include "state/tool_state.hpp"
#include "state/view/views.hpp"

namespace oz::editor {

struct Followers;
struct PlayTest;
struct LastRun;
struct TextPanes;

enum class LogLevel : std::uint8_t { Note, Script, Warning, Error };

struct LogEntry {
  LogLevel level = LogLevel::Note;
  std::string text;
  ItemId item = ItemId::None;
};

// A line that shows over the viewport for a moment.
struct Notice {
  LogLevel level = LogLevel::Note;
  std::string text;
  double secondsLeft = 0;
};

enum class Tab : std::uint8_t {
  Problems,
  Source,
  Script,
  Textures,
  Library,
  History,
  Log,
  Cost,
  Campaign,
  Inspector,
  LevelSettings,
  Outliner,
  Create,
  Changes,
  Play  // only during a play-test
};

// Which findings the Problems panel lists, and the views mark.
struct Triage {
  bool showsErrors = true;
  bool showsWarnings = true;
  bool onlyNew = false;  // since git's HEAD
  // Rules with no marks in the views. A missing texture shows well enough by itself.
  std::set<std::string, std::less<>> muted{"asset-missing"};

  bool operator==(const Triage&) const = default;
};

// What the editor needs from the program round it. Tests give their own, or leave them empty.
struct Host {
  std::function<std::string()> readClipboard;
  std::function<void(const std::string&)> writeClipboard;
  std::function<void()> wake;  // called from any thread
  Path stateFolder;            // for the journal and locks
  std::optional<Path> root;    // --root
  bool asksQuestions = true;   // in a script, what would need an answer fails instead
};

// All that the editor knows, with no window. Panels show it, and tools and actions change it.
struct Editor {
  explicit Editor(Host given = {}, Settings initial = {});
  ~Editor();
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  const World& world() const { return workspace.world(); }
  const Ids& selected() const { return workspace.selection().ids(); }

  Host host;
  Settings settings;
  bool hasWorld = false;  // without one, the start page shows
  Workspace workspace;
  Views views;
  ToolState tools;
  std::unique_ptr<TextPanes> texts;
  std::unique_ptr<PlayTest> play;
  std::shared_ptr<const LastRun> lastRun;
  check::FindingPtr focusedFinding;
  std::string problemFilter;
  Triage triage;
  std::set<std::string> scriptsChangedForAll;  // shared ones, which the user has chosen to edit

  dialog::Any dialog;
  std::optional<Tab> wantedTab;
  std::deque<LogEntry> log;
  Notice notice;

  // For the frame loop to carry out.
  bool wantsQuit = false;
  std::optional<Path> wantedScreenshot;
  int framesToWait = 0;

  std::unique_ptr<Followers> followers;
};

// Into the log; `say` also shows it over the viewport.
void log(Editor& editor, LogLevel level, std::string text, ItemId item = ItemId::None);
void say(Editor& editor, LogLevel level, const std::string& text);
// The remarks go into the log, as warnings.
void sayWithRemarks(Editor& editor, const std::string& text, std::span<const std::string> remarks);
// Says the error, if there is one, and tells whether all went well.
bool succeeded(Editor& editor, const Result<void>& result);

// Drops the drag in progress and all that it has done.
bool cancelDrag(Editor& editor);

}  // namespace oz::editor
