#include "support/properties.hpp"

#include "base/text.hpp"
#include "check/passes/checker.hpp"
#include "check/passes/fixing.hpp"
#include "edit/history.hpp"
#include "edit/operations/arrange.hpp"
#include "edit/operations/carve.hpp"
#include "edit/operations/copies.hpp"
#include "format/compare/matcher.hpp"
#include "format/package/package.hpp"
#include "fuzz/targets/targets.hpp"
#include "support/catch.hpp"
#include "support/worlds.hpp"

namespace oz::test {
namespace {

using Numbers = std::initializer_list<const char*>;

const Numbers kEverydayNumbers = {"0", "1", "2", "-3", "0.50", "+4", "1e1", "7.25"};
const Numbers kHostileNumbers = {"0",   "1",    "-1",   "3",     "999999",  "-999999",
                                 "nan", "-inf", "3e38", "1e-30", "1000001", "2147483648"};

// A statement of any kind, with some of its numbers changed, spaced as people space it.
std::string anyStatement(Numbers numbers) {
  const auto table = statementTable();
  const StatementSpec& spec = table[anyOf(0, static_cast<int>(table.size()) - 1)];
  const std::string_view example = anyOf(0, 2) == 0 ? specOf(Kind::Box).example : spec.example;
  std::string line = oneOf({"", "", "  ", "\t"});
  for (const std::string_view token : splitAtSpaces(example)) {
    line += isDigit(token.back()) && isDigit(token.front()) && anyOf(0, 2) == 0
                ? std::string_view{oneOf(numbers)}
                : token;
    line += oneOf({" ", " ", "  ", "\t"});
  }
  if (!spec.keys.empty() && anyOf(0, 1) == 0) {
    line.append(spec.keys[anyOf(0, static_cast<int>(spec.keys.size()) - 1)].name);
    line.append("=").append(oneOf(numbers));
  }
  return line + oneOf({"", "", "", " # note", " tex=\"a b\""});
}

std::string anyWorldText(Numbers numbers = kEverydayNumbers) {
  std::string text = oneOf({"", "", "\xEF\xBB\xBF"});
  for (int count = anyOf(0, 12); count > 0; --count) {
    text += anyOf(0, 4) > 0 ? anyStatement(numbers) : oneOf({"", "# Höhle", "what", "\xFF\r"});
    text += oneOf({"\n", "\n", "\r\n"});
  }
  return anyOf(0, 2) == 0 ? text + anyStatement(numbers) : text;
}

edit::Ids anyItems(const World& world) {
  edit::Ids ids;
  for (const ItemId id : world.ids()) {
    if (anyOf(0, 2) == 0) ids.push_back(id);
  }
  return ids;
}

Result<void> editAnyhow(edit::Change& draft, const World& world) {
  const DVec3 offset{anyOf(-40, 40) / 4.0, anyOf(-9, 9) / 10.0, anyOf(-3, 3)};
  const int axis = anyOf(0, 2);
  switch (anyOf(0, 13)) {
    case 0:
      return edit::moveBy(draft, world, offset);
    case 1:
      return edit::turnBy(draft, world, offset, oneOf({15, 90, -45}));
    case 2:
      return edit::moveFace(draft, world, axis, anyOf(0, 1) == 0, offset.y);
    case 3:
      return edit::remove(draft);
    case 4:
      return edit::duplicate(draft, world, offset);
    case 5:
      return edit::paste(draft, world, check::mendPastedText(anyWorldText()));
    case 6:
      return edit::align(draft, world, axis, edit::Edge::Centre);
    case 7:
      return edit::mirror(draft, world, anyOf(0, 1));
    case 8:
      return edit::arrayInRing(draft, world, 3, offset);
    case 9:
      return edit::splitAt(draft, world, axis, offset.y);
    case 10:
      return edit::hollow(draft, world, 0.25);
    case 11:
      draft.document.move(draft.selection, anyOf(0, static_cast<int>(draft.document.size())));
      return {};
    case 12:
      reassign(draft.document, anyWorldText() + draft.document.text());
      return {};
    default:
      reassign(draft.document, anyOf(0, 1) == 0 ? anyWorldText() : anyBytes());
      return {};
  }
}

}  // namespace

TEST_CASE("any bytes come back from a document unchanged") {
  seedProperties();
  CHECK(rc::check([] {
    for (int round = 0; round < 10; ++round) {
      const std::string bytes = anyBytes() + oneOf({"", "\r", "\n", "\r\r\n"}) + anyWorldText();
      const std::string cut = bytes.substr(0, anyOf(0, static_cast<int>(bytes.size())));
      RC_ASSERT(Document::parse(cut).text() == cut);
      Document document = Document::parse(cut);
      reassign(document, bytes);
      RC_ASSERT(document.text() == bytes);
    }
  }));
}

TEST_CASE("any edits undo to the same bytes, and redo to the same bytes") {
  seedProperties();
  std::size_t steps = 0;
  CHECK(rc::check([&] {
    std::vector<std::string> texts{anyWorldText()};
    edit::History history{Document::parse(texts.front())};
    World world{history.document()};
    for (int count = 0; count < 16; ++count) {
      if (anyOf(0, 5) == 0 && history.undo()) texts.pop_back();
      RC_ASSERT(history.document().text() == texts.back());
      world = world.updated(history.document());
      Result<edit::Change> draft = edit::apply(world, editAnyhow, anyItems(world));
      if (draft && history.commit("Edit", *std::move(draft), {})) {
        texts.push_back(history.document().text());
      }
    }
    steps += history.stepsDone();
    while (history.undo()) RC_ASSERT(history.document().text() == texts[history.stepsDone()]);
    RC_ASSERT(history.document().text() == texts.front());
    for (std::size_t step = 1; step < texts.size(); ++step) {
      RC_ASSERT(history.redo() != nullptr);
      RC_ASSERT(history.document().text() == texts[step]);
    }
  }));
  CHECK(steps > 500);
}

TEST_CASE("any files come back from a package unchanged") {
  seedProperties();
  CHECK(rc::check([] {
    PackageFiles files;
    for (int count = anyOf(0, 4); count > 0; --count) {
      files["Tex/" + std::to_string(count)] = anyBytes() + std::string(anyOf(0, 900), 'x');
    }
    RC_ASSERT((*readPackage(*writePackage(files)) == files));
  }));
}

TEST_CASE("a world of hostile numbers is edited and checked, and each finding has its line") {
  seedProperties();
  CHECK(rc::check([] {
    const std::string text = anyWorldText(kHostileNumbers) + "\n" + std::string{kFloor};
    RC_LOG() << text;
    fuzz::world(text);
    const World world = worldOf(text);
    const check::ReportPtr report = check::checkWorld(world, check::Routes::Skip);
    for (const check::FindingPtr& finding : report->findings) {
      RC_ASSERT((finding->place.item == ItemId::None || world.lineNumber(finding->place.item) > 0));
    }
  }));
}

}  // namespace oz::test
