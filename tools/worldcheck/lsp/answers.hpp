#pragma once

#include "lsp/positions.hpp"
#include "lsp/project.hpp"

// What the language layer says, in the protocol's words.
namespace oz::lsp {

// What a client has said that it can take.
struct Client {
  bool takesSnippets = false;
  bool nestsSymbols = false;
};

// The files of one project as the client knows them. It is a snapshot, so it may go to a job.
class Files {
 public:
  Files(World world, OpenFiles open) : world_{std::move(world)}, open_{std::move(open)} {}

  std::string uriOf(const Path& file) const;
  const Positions& positionsIn(const Path& file);

 private:
  World world_;
  OpenFiles open_;
  std::map<Path, Positions> positions_;
};

// A request about one open file.
struct Question {
  language::Text text;
  Files files;
  const Json& params;
  const check::FindingList& findings;
  Client client;

  const Positions& positions() { return files.positionsIn(text.file()); }
  language::Point point() { return text.clamped(positions().pointOf(params.at("position"))); }
};

Json capabilities();

using Answer = Json (*)(Question&);
// Null for a method that we do not have, or that takes a job.
Answer answerTo(std::string_view method);

Json diagnosticsOf(std::vector<language::Problem> problems, const Positions& positions);
// The work that finds which fixes are sound, and gives them as code actions.
Job<Json>::Work codeActionsFor(Question& question);

}  // namespace oz::lsp
