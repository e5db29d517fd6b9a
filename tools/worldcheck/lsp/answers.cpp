#include "lsp/answers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "check/rules.hpp"

namespace oz::lsp {
namespace {

using language::Ink;

// The protocol's names and numbers for an ink. A wrong word has a diagnostic, and no token.
struct InkCodes {
  std::string_view token;
  int completion = 0;
  int symbol = 0;
};
constexpr auto kInkCodes = std::to_array<InkCodes>({{"comment", 1, 3},
                                                    {"keyword", 14, 5},
                                                    {"function", 3, 19},
                                                    {"event", 23, 24},
                                                    {"property", 10, 7},
                                                    {"type", 12, 13},
                                                    {"string", 17, 15},
                                                    {"number", 21, 16},
                                                    {"variable", 6, 13}});

const InkCodes& codesOf(Ink ink) {
  return kInkCodes[static_cast<std::size_t>(ink < Ink::Ignored ? ink : Ink::Comment)];
}

Json hover(Question& question) {
  const language::Point point = question.point();
  const std::optional<language::Help> help = helpAt(question.text, point);
  std::vector<std::string> paragraphs;
  if (help) paragraphs.push_back(help->title);
  if (help && !help->text.empty()) paragraphs.push_back(help->text);
  std::set<std::string_view> explained;
  for (const auto& [range, finding] : problemsIn(question.text, question.findings)) {
    const check::Rule* rule = check::findRule(finding->rule);
    if (range.holds(point) && rule && explained.insert(rule->id).second)
      paragraphs.push_back(fmt::format("{}: {}. {}", rule->id, rule->title, rule->explanation));
  }
  if (paragraphs.empty()) return nullptr;
  Json answer{{"contents", {{"kind", "plaintext"}, {"value", join(paragraphs, "\n\n")}}}};
  if (help) answer["range"] = question.positions().toJson(help->range);
  return answer;
}

Json signatureHelp(Question& question) {
  const std::optional<language::Usage> usage = usageAt(question.text, question.point());
  if (!usage || usage->current == 0 || usage->current >= usage->parts.size()) return nullptr;
  Json parameters = Json::array();
  std::size_t begin = usage->parts.front().size() + 1;
  for (const std::string& part : std::span{usage->parts}.subspan(1)) {
    parameters.push_back({{"label", Json::array({begin, begin + part.size()})}});
    begin += part.size() + 1;
  }
  parameters[usage->current - 1]["documentation"] = usage->help;
  const Json signature{{"label", join(usage->parts, " ")}, {"parameters", parameters}};
  return {{"signatures", Json::array({signature})}, {"activeParameter", usage->current - 1}};
}

std::string snippetOf(const language::Offer& offer) {
  const auto escaped = [](std::string_view text) {
    return replaceAll(replaceAll(replaceAll(text, "\\", "\\\\"), "$", "\\$"), "}", "\\}");
  };
  return escaped(offer.beforeCaret) + "$0" + escaped(offer.afterCaret);
}

Json completion(Question& question) {
  constexpr std::size_t kMostAtOnce = 300;
  constexpr int kSnippetFormat = 2;
  const language::Text& text = question.text;
  const language::Point caret = question.point();
  const language::Offers offers = offersAt(text, caret);
  const std::string newLine = "\n" + text.slice({{caret.line, 0}, text.wordsOf(caret.line).begin});
  const Json range = question.positions().toJson(offers.replaced);
  Json items = Json::array();
  for (const language::Offer& offer :
       std::span{offers.list}.first(std::min(offers.list.size(), kMostAtOnce))) {
    const bool isSnippet = question.client.takesSnippets && !offer.afterCaret.empty();
    const std::string typed = isSnippet
                                  ? snippetOf(offer)
                                  : replaceAll(offer.beforeCaret + offer.afterCaret, "\n", newLine);
    // The list is sifted and in order already, and is asked for again at each key.
    Json item{{"label", offer.label},
              {"kind", codesOf(offer.ink).completion},
              {"detail", offer.detail},
              {"filterText", text.slice(offers.replaced) + offer.label},
              {"sortText", fmt::format("{:04}", items.size())},
              {"textEdit", {{"range", range}, {"newText", typed}}}};
    if (isSnippet) item["insertTextFormat"] = kSnippetFormat;
    items.push_back(std::move(item));
  }
  return {{"isIncomplete", true}, {"items", std::move(items)}};
}

Json locationsOf(Files& files, const std::vector<language::Location>& locations) {
  const Positions ofNoText{""};
  Json list = Json::array();
  for (const auto& [file, range] : locations) {
    const Positions& positions = range == language::Range{} ? ofNoText : files.positionsIn(file);
    list.push_back({{"uri", files.uriOf(file)}, {"range", positions.toJson(range)}});
  }
  return list;
}

Json definition(Question& question) {
  return locationsOf(question.files, definitionsAt(question.text, question.point()));
}

Json references(Question& question) {
  const bool withDefinitions =
      question.params.value(Json::json_pointer{"/context/includeDeclaration"}, true);
  return locationsOf(question.files, usesAt(question.text, question.point(), withDefinitions));
}

void addSymbols(Json& list, Question& question, const std::vector<language::Heading>& headings) {
  const Positions& positions = question.positions();
  for (const language::Heading& heading : headings) {
    Json symbol{{"name", heading.name}, {"kind", codesOf(heading.ink).symbol}};
    if (!question.client.nestsSymbols) {
      symbol["location"] = {{"uri", question.files.uriOf(question.text.file())},
                            {"range", positions.toJson(heading.range)}};
      list.push_back(std::move(symbol));
      addSymbols(list, question, heading.children);
      continue;
    }
    symbol["detail"] = heading.detail;
    symbol["range"] = positions.toJson(heading.range);
    symbol["selectionRange"] = positions.toJson({heading.range.begin, heading.range.begin});
    addSymbols(symbol["children"] = Json::array(), question, heading.children);
    list.push_back(std::move(symbol));
  }
}

Json documentSymbols(Question& question) {
  Json list = Json::array();
  addSymbols(list, question, outlineOf(question.text));
  return list;
}

Json semanticTokens(Question& question) {
  const language::Text& text = question.text;
  const Positions& positions = question.positions();
  const language::Range lines = question.params.contains("range")
                                    ? positions.rangeOf(question.params.at("range"))
                                    : language::Range{{}, text.end()};
  std::vector<std::size_t> data;
  Positions::Position last;
  for (std::size_t line = lines.begin.line; line <= std::min(lines.end.line, text.size() - 1);
       ++line) {
    for (const language::Span& span : coloursOf(text, line)) {
      const Positions::Position begin = positions.positionOf({line, span.begin});
      const Positions::Position end = positions.positionOf({line, span.end});
      if (span.ink == Ink::Wrong || end.line != begin.line) continue;
      if (begin.line != last.line) last.character = 0;
      data.insert(data.end(), {begin.line - last.line, begin.character - last.character,
                               end.character - begin.character,
                               static_cast<std::size_t>(&codesOf(span.ink) - kInkCodes.data()), 0});
      last = begin;
    }
  }
  return {{"data", data}};
}

}  // namespace

std::string Files::uriOf(const Path& file) const {
  const auto held = open_.find(file);
  return held == open_.end() ? uriOfPath(file) : held->second.uri;
}

const Positions& Files::positionsIn(const Path& file) {
  if (const auto known = positions_.find(file); known != positions_.end()) return known->second;
  const auto held = open_.find(file);
  return positions_
      .try_emplace(
          file, held == open_.end() ? world_.assets().read(file).value_or("") : *held->second.bytes)
      .first->second;
}

Json capabilities() {
  constexpr int kIncrementalSync = 2;
  Json tokens = Json::array();
  for (const InkCodes& codes : kInkCodes) tokens.push_back(codes.token);
  return {{"positionEncoding", "utf-16"},
          {"textDocumentSync", {{"openClose", true}, {"change", kIncrementalSync}, {"save", true}}},
          {"hoverProvider", true},
          {"signatureHelpProvider", {{"triggerCharacters", Json::array({" "})}}},
          {"completionProvider", {{"triggerCharacters", Json::array({"=", "/", "$", "\""})}}},
          {"definitionProvider", true},
          {"referencesProvider", true},
          {"documentSymbolProvider", true},
          {"codeActionProvider", {{"codeActionKinds", Json::array({"quickfix"})}}},
          {"semanticTokensProvider",
           {{"legend", {{"tokenTypes", tokens}, {"tokenModifiers", Json::array()}}},
            {"full", true},
            {"range", true}}}};
}

Answer answerTo(std::string_view method) {
  static const std::map<std::string_view, Answer> answers{
      {"textDocument/hover", hover},
      {"textDocument/signatureHelp", signatureHelp},
      {"textDocument/completion", completion},
      {"textDocument/definition", definition},
      {"textDocument/references", references},
      {"textDocument/documentSymbol", documentSymbols},
      {"textDocument/semanticTokens/full", semanticTokens},
      {"textDocument/semanticTokens/range", semanticTokens}};
  const auto found = answers.find(method);
  return found == answers.end() ? nullptr : found->second;
}

}  // namespace oz::lsp
