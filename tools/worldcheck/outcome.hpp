#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/classic/audits.hpp"
#include "check/passes/report.hpp"
#include "options.hpp"

namespace oz::worldcheck {

// What there is to say of one world.
struct Outcome {
  std::string path;  // as given, with the file's name added to a folder
  Document document;
  std::size_t primitives = 0;
  std::size_t headroomTraps = 0;
  float clearance = 0;
  std::vector<check::FindingPtr> findings;
  std::optional<check::PerfFigures> perf;
  std::optional<nav::Ruling> ruling;
  std::vector<std::string> remarks;  // further lines of the text summary

  check::Counts counts() const { return check::countFindings(findings); }
  // The file and line to show; the line is 0 where there is none.
  std::string fileOf(const check::Finding& finding) const;
  int lineOf(const check::Finding& finding) const;
};

struct Job {
  Options options;
  check::ModelSizes modelSizes;
};

// Relative to the working directory, if it lies under that.
std::string shownPath(const Path& path);

// The world's file as the user would name it.
std::string worldFileName(const std::string& given, const FileSource& files);

Outcome unreadable(const std::string& path, const Error& error);
Outcome checkLoaded(const std::string& path, const World& world, const Job& job);
Outcome outcomeOfReport(const std::string& path, const check::Report& report, const Job& job);
Outcome outcomeOf(const std::string& path, const Result<World>& world, const Job& job);
Outcome checkAsValidator(const std::string& path, const Job& job);

}  // namespace oz::worldcheck
