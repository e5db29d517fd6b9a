#include "lsp/server.hpp"

#include <fmt/core.h>

#include <thread>

#include "lsp/serve.hpp"
#include "support/catch.hpp"
#include "support/places.hpp"

namespace oz::lsp {
namespace {

const std::string kGround = "add box 0 0 -0.5 40 1 40 0\nplayerstart 15 15 0 0\n";

Json requestOf(int id, std::string_view method, Json params = Json::object()) {
  return {{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", std::move(params)}};
}

Json noticeOf(std::string_view method, Json params) {
  return {{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}};
}

Json rangeJson(int line, int begin, int end) {
  return {{"start", {{"line", line}, {"character", begin}}},
          {"end", {{"line", line}, {"character", end}}}};
}

// A client, with a world in a folder whose name needs escapes.
struct Session {
  Session() { send({requestOf(0, "initialize")}); }

  void send(const std::vector<Json>& messages) {
    server.receive(std::vector<Result<Json>>{messages.begin(), messages.end()});
    server.work();
  }

  std::string open(std::string_view name, const std::string& text, const std::string& saved = "") {
    std::string uri =
        uriOfPath(folder.write(fmt::format("a é%/GameData/Worlds/Case/{}", name), saved));
    send({noticeOf("textDocument/didOpen",
                   {{"textDocument", {{"uri", uri}, {"version", 1}, {"text", text}}}})});
    return uri;
  }

  static Json change(const std::string& uri, const Json& range, std::string_view text) {
    return noticeOf("textDocument/didChange",
                    {{"textDocument", {{"uri", uri}, {"version", 2}}},
                     {"contentChanges", Json::array({{{"range", range}, {"text", text}}})}});
  }

  Json replyTo(int id) {
    for (int tries = 0;; server.work()) {
      for (const Json& message : received) {
        if (message.contains("id") && message["id"] == id) return message;
      }
      if (++tries > 30'000) FAIL("there is no reply");
      std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
  }

  // The latest of one rule.
  Json diagnostics(const std::string& uri, std::string_view rule) const {
    Json found = Json::array();
    for (const Json& message : received) {
      if (methodOf(message) != "textDocument/publishDiagnostics" || message["params"]["uri"] != uri)
        continue;
      found.clear();
      for (const Json& each : message["params"]["diagnostics"]) {
        if (each["code"] == rule) found.push_back(each);
      }
    }
    return found;
  }

  test::TempFolder folder;
  std::vector<Json> received;
  Server server{[this](const Json& message) { received.push_back(message); }, {}};
};

TEST_CASE("diagnostics follow unsaved text across files, in UTF-16 columns") {
  Session session;
  const std::string world = session.open("World.ozone", kGround + "trigger gate 0 0 -0.6 2 2 4\n");
  CHECK(session.diagnostics(world, "dangling-name").size() == 1);
  const std::string script = session.open(
      "gate.ozls", "entity \"gate\" : trigger { actions { on_enter {\r\nmsg \"é😀*\"\r\n} } }");
  CHECK(session.diagnostics(world, "dangling-name").empty());
  const Json crash = session.diagnostics(script, "script-crash").at(0);
  CHECK(crash["range"] == rangeJson(1, 8, 9));
  CHECK(crash["severity"] == 1);
  session.send({Session::change(script, rangeJson(1, 8, 9), "!")});
  CHECK(session.diagnostics(script, "script-crash").empty());
  session.send({noticeOf("textDocument/didClose", {{"textDocument", {{"uri", script}}}})});
  CHECK(session.diagnostics(world, "dangling-name").size() == 1);
}

TEST_CASE("a mark that the client hides, and a change on disk, are still reported") {
  Session session;
  const std::string text =
      "entity \"gate\" : trigger { actions { on_enter { get_worldflag seal } } }";
  const std::string script = session.open("gate.ozls", text, "\xEF\xBB\xBF" + text);
  CHECK(session.diagnostics(script, "script-lost").size() == 1);
  CHECK(session.diagnostics(script, "flag-unset").size() == 1);
  session.folder.write(
      "a é%/GameData/Game/key.ozls",
      "entity \"key\" : pickup { actions { on_collect { set_worldflag seal 1 } } }");
  session.server.lookAtDisk();
  session.server.work();
  CHECK(session.diagnostics(script, "flag-unset").empty());
}

TEST_CASE("a quick fix is an edit of the client's text, and can be cancelled") {
  Session session;
  const std::string uri = session.open("World.ozone", kGround + "npc walker 0 0 0\n");
  const Json params{{"textDocument", {{"uri", uri}}}, {"range", rangeJson(2, 0, 0)}};
  session.send({requestOf(1, "textDocument/codeAction", params)});
  const Json actions = session.replyTo(1)["result"];
  CHECK(actions.at(0)["edit"]["changes"][uri].at(0)["newText"] == "npc Walker 0 0 0\n");
  CHECK(actions.at(1)["title"] == "Allow unknown-type here");

  session.send(
      {requestOf(2, "textDocument/codeAction", params), noticeOf("$/cancelRequest", {{"id", 2}})});
  CHECK(session.replyTo(2)["error"]["code"] == -32800);
  session.server.receive(
      std::array<Result<Json>, 2>{requestOf(3, "textDocument/codeAction", params),
                                  requestOf(4, "textDocument/codeAction", params)});
  session.send({noticeOf("$/cancelRequest", {{"id", 3}})});
  CHECK(session.replyTo(3)["error"]["code"] == -32800);
  CHECK(session.replyTo(4)["result"] == actions);
  session.send({requestOf(5, "textDocument/codeAction", params),
                Session::change(uri, rangeJson(0, 0, 0), "\n")});
  CHECK(session.replyTo(5)["error"]["code"] == -32801);
}

TEST_CASE("a bad message gets an error, and the server goes on") {
  const test::TempFolder folder;
  const auto framed = [](const std::string& body) {
    return fmt::format("content-length: {}\r\n\r\n{}", body.size(), body);
  };
  const std::string deep = std::string(50'000, '[') + std::string(50'000, ']');
  const std::string input =
      framed(requestOf(1, "shutdown").dump()) + framed(requestOf(2, "initialize").dump()) +
      framed("{\"id\": \xFF") + framed(deep) + "Content-Length: many\r\n\r\n{}" +
      framed(requestOf(3, "no/such").dump()) +
      framed(requestOf(4, "textDocument/hover", 7).dump()) +
      framed(noticeOf("textDocument/didOpen", nullptr).dump()) +
      framed(noticeOf("$/unknown", nullptr).dump()) + framed(requestOf(5, "shutdown").dump()) +
      framed(requestOf(6, "textDocument/hover").dump()) + framed(noticeOf("exit", nullptr).dump());
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  {
    const File in{std::fopen(pathText(folder.write("in", input)).c_str(), "rb"), std::fclose};
    const File out{std::fopen(pathText(folder.path() / "out").c_str(), "wb"), std::fclose};
    CHECK(serve(in.get(), out.get(), {}) == 0);
    CHECK(serve(in.get(), out.get(), {}) == 1);
  }
  const std::string output = folder.read("out");
  std::vector<int> codes;
  for (std::size_t at = output.find("\r\n\r\n"); at != output.npos;
       at = output.find("\r\n\r\n", at + 1)) {
    const Json message =
        Json::parse(output.substr(at, output.find("Content-Length: ", at) - at), nullptr, false);
    if (message.is_object() && message.contains("id"))
      codes.push_back(message.contains("error") ? message["error"]["code"].get<int>() : 0);
  }
  CHECK(codes == std::vector{-32002, 0, -32700, -32600, -32700, -32601, -32602, 0, -32600});
}

}  // namespace
}  // namespace oz::lsp
