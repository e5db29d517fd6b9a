#include "lsp/server.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "format/layout.hpp"
#include "format/ozone/comments.hpp"

namespace oz::lsp {
namespace {

constexpr std::string_view kCancelMethod = "$/cancelRequest";
constexpr std::string_view kCodeActionMethod = "textDocument/codeAction";

// Null where the path leads nowhere. Nothing is copied: a copy would recurse as deep as a message
// is nested.
const Json& memberAt(const Json& json, std::initializer_list<const char*> path) {
  static const Json none;
  const Json* reached = &json;
  for (const char* key : path) {
    if (!reached->is_object() || !reached->contains(key)) return none;
    reached = &reached->at(key);
  }
  return *reached;
}

bool isRequestId(const Json& id) {
  return id.is_string() || id.is_number_integer();
}

Client clientOf(const Json& params) {
  const Json& text = memberAt(params, {"capabilities", "textDocument"});
  return {memberAt(text, {"completion", "completionItem", "snippetSupport"}) == true,
          memberAt(text, {"documentSymbol", "hierarchicalDocumentSymbolSupport"}) == true};
}

// A text that was never saved gets a place where nothing lies round it.
Path fileOfDocument(const std::string& uri, const Json& language) {
  if (std::optional<Path> file = pathOfUri(uri)) return *std::move(file);
  return absolutePath(Path{"/unsaved"} / std::to_string(std::hash<std::string>{}(uri)) /
                      (language == "ozls" ? "script.ozls" : kWorldFileName));
}

// A file that is neither world nor script, such as an NPC's, is shown by its lines alone.
std::vector<language::Problem> problemsInOther(const Path& file,
                                               const check::FindingList& findings) {
  std::vector<language::Problem> problems;
  for (const check::FindingPtr& finding : findings) {
    const Place& place = finding->place;
    if (place.file != pathText(file)) continue;
    const auto line = static_cast<std::size_t>(std::max(place.line - 1, 0));
    problems.push_back({language::onLine(line, place.columns.begin, place.columns.end), finding});
  }
  return problems;
}

}  // namespace

std::string_view methodOf(const Json& message) {
  const Json& method = memberAt(message, {"method"});
  return method.is_string() ? std::string_view{method.get_ref<const std::string&>()} : "";
}

void Server::reply(const Json& id, Json result) {
  send_({{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}});
}

void Server::refuse(const Json& id, Fault fault, std::string_view message) {
  send_({{"jsonrpc", "2.0"},
         {"id", id},
         {"error", {{"code", static_cast<int>(fault)}, {"message", message}}}});
}

void Server::complain(std::string_view message) {
  send_({{"jsonrpc", "2.0"},
         {"method", "window/logMessage"},
         {"params", {{"type", 1}, {"message", message}}}});
}

void Server::receive(std::span<const Result<Json>> messages) {
  std::set<Json> cancelled;
  for (const Result<Json>& message : messages) {
    if (!message || methodOf(*message) != kCancelMethod) continue;
    if (const Json& id = memberAt(*message, {"params", "id"}); isRequestId(id))
      cancelled.insert(id);
  }
  for (const Result<Json>& message : messages) {
    message ? take(*message, cancelled)
            : refuse(nullptr, Fault::Unreadable, message.error().message);
  }
}

void Server::take(const Json& message, const std::set<Json>& cancelled) {
  const std::string_view method = methodOf(message);
  const Json& id = memberAt(message, {"id"});
  const bool isRequest = isRequestId(id);
  if (method.empty() && (message.contains("result") || message.contains("error"))) return;
  if (method.empty() || isRequest != message.contains("id") ||
      memberAt(message, {"jsonrpc"}) != "2.0") {
    return refuse(isRequest ? id : Json{}, Fault::BadRequest,
                  "A message is an object with jsonrpc \"2.0\" and a method. Its id is a whole "
                  "number or a string");
  }
  if (isRequest && cancelled.contains(id)) return refuse(id, Fault::Cancelled, "It was cancelled");
  const auto fail = [&](Fault fault, std::string_view why) {
    isRequest ? refuse(id, fault, why) : complain(fmt::format("{}: {}", method, why));
  };
  try {
    const Json& params = memberAt(message, {"params"});
    isRequest ? answer(id, method, params) : notice(method, params);
  } catch (const Json::exception& error) {
    fail(Fault::BadParameters, error.what());
  } catch (const std::invalid_argument& error) {
    fail(Fault::BadParameters, error.what());
  } catch (const std::exception&) {
    fail(Fault::Internal, caughtError().message);
  }
}

void Server::answer(const Json& id, std::string_view method, const Json& params) {
  if (state_ == State::New && method == "initialize") {
    state_ = State::Serving;
    client_ = clientOf(params);
    reply(id, {{"capabilities", capabilities()},
               {"serverInfo", {{"name", "worldcheck"}, {"version", OZ_VERSION}}}});
  } else if (state_ == State::New) {
    refuse(id, Fault::NotInitialised, "The first request must be initialize");
  } else if (state_ == State::ShutDown || method == "initialize") {
    refuse(id, Fault::BadRequest,
           isShutDown() ? "The server has been shut down" : "The server is initialised already");
  } else if (method == "shutdown") {
    dropPending(std::nullopt, Fault::Cancelled);
    state_ = State::ShutDown;
    projects_.clear();
    reply(id, nullptr);
  } else if (answerTo(method) || method == kCodeActionMethod) {
    answerAboutFile(id, method, params);
  } else {
    refuse(id, Fault::UnknownMethod, fmt::format("There is no method {}", method));
  }
}

void Server::answerAboutFile(const Json& id, std::string_view method, const Json& params) {
  const auto& [file, held] = *openFileNamed(params);
  Project& project = projectOf(held);
  if (project.isRefused(file)) return reply(id, nullptr);
  if (method == kCodeActionMethod || method == "textDocument/hover") recheck(project);
  Question question{
      project.textOf(file), {project.world(), open_}, params, project.findings(), client_};
  if (method != kCodeActionMethod) return reply(id, answerTo(method)(question));
  pending_.push_back({id, codeActionsFor(question)});
  actions_.add(pending_.back().work, wake_);
}

void Server::notice(std::string_view method, const Json& params) {
  if (state_ != State::Serving) return;
  if (method == kCancelMethod) {
    if (isRequestId(params.at("id"))) dropPending(params.at("id"), Fault::Cancelled);
  } else if (method == "textDocument/didOpen") {
    open(params.at("textDocument"));
  } else if (method == "textDocument/didChange") {
    change(params);
  } else if (method == "textDocument/didClose") {
    close(Path{openFileNamed(params)->first});
  } else if (method == "textDocument/didSave") {
    auto& [file, held] = *openFileNamed(params);
    held.savedFault = savedFaultOf(file);
    // A copy counts as a change, so its diagnostics are sent again.
    held.bytes = sharedBytes(*held.bytes);
    lookAtDisk();
  } else if (method == "workspace/didChangeWatchedFiles") {
    lookAtDisk();
  }
}

OpenFiles::iterator Server::openFileNamed(const Json& params) {
  const auto& uri = params.at("textDocument").at("uri").get_ref<const std::string&>();
  const auto found =
      std::ranges::find_if(open_, [&](const auto& entry) { return entry.second.uri == uri; });
  if (found == open_.end()) throw std::invalid_argument{uri + " is not open"};
  return found;
}

void Server::open(const Json& document) {
  OpenFile held{document.at("uri").get<std::string>(),
                sharedBytes(document.at("text").get<std::string>()),
                document.at("version").get<std::int64_t>()};
  const Path file = fileOfDocument(held.uri, memberAt(document, {"languageId"}));
  typedIn_ = held.world = worldFileFor(file, *held.bytes, root_);
  held.savedFault = savedFaultOf(file);
  projects_.try_emplace(held.world, held.world, root_);
  open_[file] = std::move(held);
}

void Server::change(const Json& params) {
  OpenFile& held = openFileNamed(params)->second;
  std::string bytes = *held.bytes;
  for (const Json& each : params.at("contentChanges").get_ref<const Json::array_t&>()) {
    const auto& text = each.at("text").get_ref<const std::string&>();
    if (memberAt(each, {"range"}).is_null()) {
      bytes = text;
      continue;
    }
    const Positions positions{bytes};
    const std::size_t begin = positions.offsetOf(each.at("range").at("start"));
    const std::size_t end = positions.offsetOf(each.at("range").at("end"));
    if (end < begin) throw std::invalid_argument{"A range ends before it starts"};
    bytes.replace(begin, end - begin, text);
  }
  held.version = params.at("textDocument").at("version").get<std::int64_t>();
  held.bytes = sharedBytes(std::move(bytes));
  typedIn_ = held.world;
  dropPending(std::nullopt, Fault::Outdated);
}

void Server::close(const Path& file) {
  const Path world = open_.at(file).world;
  Project& project = projects_.at(world);
  Files files{project.world(), open_};
  open_.erase(file);
  const bool isLast =
      std::ranges::none_of(open_, [&](const auto& entry) { return entry.second.world == world; });
  for (const Path& each : isLast ? project.published : std::set{file}) {
    if (!open_.contains(each)) publish(each, files, {});
  }
  if (isLast) projects_.erase(world);
  lookAtDisk();
}

Project& Server::projectOf(const OpenFile& file) {
  Project& project = projects_.at(file.world);
  project.follow(open_);
  return project;
}

void Server::publish(const Path& file, Files& files, std::vector<language::Problem> problems) {
  Json params{{"uri", files.uriOf(file)}};
  if (const auto held = open_.find(file); held != open_.end()) {
    params["version"] = held->second.version;
    if (held->second.savedFault) problems.push_back({{}, held->second.savedFault});
  }
  params["diagnostics"] = problems.empty()
                              ? Json::array()
                              : diagnosticsOf(std::move(problems), files.positionsIn(file));
  send_({{"jsonrpc", "2.0"},
         {"method", "textDocument/publishDiagnostics"},
         {"params", std::move(params)}});
}

void Server::recheck(Project& project) {
  project.follow(open_);
  if (!project.recheck(wake_)) return;
  const Path& world = project.world().assets().place().file;
  std::set<Path> shown;
  for (const check::FindingPtr& finding : project.findings())
    shown.insert(finding->place.file.empty() ? world : pathFromText(finding->place.file));
  for (const auto& [file, held] : open_) {
    // An open file has its own world's findings alone.
    if (held.world == world) shown.insert(file);
    if (held.world != world) shown.erase(file);
  }
  Files files{project.world(), open_};
  for (const Path& file : shown) {
    const bool isOurs = file == world || isScriptFile(file);
    publish(file, files,
            isOurs ? problemsIn(project.textOf(file), project.findings())
                   : problemsInOther(file, project.findings()));
  }
  for (const Path& file : std::exchange(project.published, shown)) {
    if (!shown.contains(file) && !open_.contains(file)) publish(file, files, {});
  }
}

void Server::dropPending(const std::optional<Json>& id, Fault fault) {
  const auto isDropped = [&](const Pending& each) { return !id || each.id == *id; };
  if (std::ranges::none_of(pending_, isDropped)) return;
  actions_.cancel();
  for (const Pending& each : pending_) {
    if (!isDropped(each)) {
      actions_.add(each.work, wake_);
    } else {
      refuse(each.id, fault,
             fault == Fault::Outdated ? "The text has changed" : "It was cancelled");
    }
  }
  std::erase_if(pending_, isDropped);
}

void Server::work() try {
  if (const auto first = projects_.find(typedIn_); first != projects_.end()) recheck(first->second);
  for (auto& [world, project] : projects_) recheck(project);
  while (std::optional<Result<Json>> done = actions_.takeIfDone()) {
    const Json id = std::move(pending_.front().id);
    pending_.pop_front();
    *done ? reply(id, **std::move(done)) : refuse(id, Fault::Internal, done->error().message);
  }
} catch (const std::exception&) {
  complain(caughtError().message);
}

void Server::lookAtDisk() {
  for (auto& [world, project] : projects_) project.lookAtDisk();
}

}  // namespace oz::lsp
