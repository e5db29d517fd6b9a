#include <fmt/core.h>

#include <atomic>

#include "any_world.hpp"
#include "check/classic/classic.hpp"
#include "check/passes/worker.hpp"
#include "check/rules.hpp"
#include "checking.hpp"
#include "support/city.hpp"
#include "support/plain_scan.hpp"
#include "support/properties.hpp"

namespace oz::test {
namespace {

void editAtRandom(Document& document) {
  const auto anyPlace = [&] {
    return static_cast<std::size_t>(anyOf(0, static_cast<int>(document.size()) - 1));
  };
  const std::array id{document[anyPlace()].id};
  const int action = anyOf(0, 5);
  if (action == 0 && document.size() > 1) {
    document.remove(id);
  } else if (action == 1) {
    document.move(id, anyPlace());
  } else if (action == 2) {
    document.insert(anyPlace(), anyLine());
  } else {
    document.replace(id[0], anyLine());
  }
}

std::string everythingIn(const check::Report& report) {
  std::string text;
  for (const check::FindingPtr& finding : report.findings) {
    text += fmt::format("{} {} {} {} {}", indexOf(finding->place.item), finding->rule,
                        severityName(finding->severity), indexOf(finding->other), finding->message);
    for (const Aabb& box : finding->shapes) {
      text += fmt::format(" [{} {} {} {} {} {}]", box.min.x, box.min.y, box.min.z, box.max.x,
                          box.max.y, box.max.z);
    }
    for (const check::Fix& fix : finding->fixes) {
      text += " / " + fix.description;
      for (const LinePtr& line : fix.repair.measuredFrom) text += ", " + line->text;
    }
    text += '\n';
  }
  return text;
}

TEST_CASE("after any edits, the incremental findings are those of a full check") {
  seedProperties();
  CHECK(rc::check([] {
    std::string text{kFloor};
    for (int count = anyOf(2, 24); count > 0; --count) text += anyLine() + "\n";
    World world = worldOf(text);
    check::Checker checker;
    checker.checkLocal(world);
    for (int step = 0; step < 12; ++step) {
      Document document = world.document();
      for (int count = anyOf(1, 2); count > 0; --count) editAtRandom(document);
      world = world.updated(document);
      checker.checkLocal(world);
      const check::ReportPtr report = checker.checkGlobal(check::Routes::Skip);
      RC_ASSERT(everythingIn(*report) ==
                everythingIn(*check::checkWorld(world, check::Routes::Skip)));
      for (const check::FindingPtr& finding : report->findings) {
        RC_ASSERT(check::findRule(finding->rule) != nullptr);
        RC_ASSERT(finding->severity >= check::findRule(finding->rule)->severity);
        if (finding->fixes.empty()) continue;
        edit::Change draft{world.document()};
        RC_ASSERT(edit::repair(draft, world, finding->fixes.front().repair).has_value());
      }
    }
  }));
}

std::vector<Vec3> fastTrapsOf(std::span<const Aabb> boxes) {
  std::vector<Vec3> floors;
  for (const check::ClassicTrap& trap : check::scanClassicHeadroom(boxes).traps)
    floors.push_back(trap.floor);
  return floors;
}

TEST_CASE("the classic scan finds the traps of the plain one, in its order") {
  seedProperties();
  CHECK(rc::check([] {
    std::string text = fmt::format("add box 0 0 -0.5 {} 1 40\n", anyOf(10, 700));
    for (int count = anyOf(1, 40); count > 0; --count) text += anyLine() + "\n";
    const std::vector<Aabb> boxes = check::classicHeadroomBoxes(Document::parse(text));
    RC_ASSERT((fastTrapsOf(boxes) == plainHeadroomScan(boxes)));
  }));
  const std::vector<Aabb> city = check::classicHeadroomBoxes(Document::parse(cityText(1000)));
  CHECK(fastTrapsOf(city).size() > 100);
  CHECK((fastTrapsOf(city) == plainHeadroomScan(city)));
}

TEST_CASE("moving one box of a city checks few again, and shares the other findings") {
  const World city = worldOf(cityText(1000));
  check::Checker checker;
  const check::ReportPtr before = checker.checkLocal(city);
  Document document = city.document();
  document.replace(document[500].id, "add box 3 3 0.5 4 1 4 0");
  const check::ReportPtr after = checker.checkLocal(city.updated(document));
  CHECK(checker.itemsChecked() < 20);
  const auto shared =
      std::count_if(after->findings.begin(), after->findings.end(), [&](const auto& finding) {
        return std::find(before->findings.begin(), before->findings.end(), finding) !=
               before->findings.end();
      });
  CHECK(shared > std::ssize(before->findings) - 20);
}

TEST_CASE("the findings near a point are the nearest of the wanted ones") {
  const check::ReportPtr report = check::checkWorld(worldOf(cityText(1000)), check::Routes::Skip);
  const auto isRise = [](const check::Finding& finding) { return finding.rule == "step-rise"; };
  const Vec3 eye{20, -30, 2};
  const std::vector<const check::Finding*> nearest = check::findingsNear(*report, eye, 5, isRise);
  REQUIRE(nearest.size() == 5);
  float farthest = 0;
  for (const check::Finding* finding : nearest)
    farthest = std::max(farthest, glm::distance(eye, *finding->at));
  CHECK(std::ranges::count_if(report->findings, [&](const check::FindingPtr& finding) {
          return isRise(*finding) && glm::distance(eye, *finding->at) <= farthest;
        }) == 5);
}

TEST_CASE("a heap of boxes in one place is given up on, and says so") {
  std::string heap = kYard;
  for (int count = 0; count < 12'000; ++count) heap += "add box 0 0 0.5 4 1 4 0\n";
  CHECK_FALSE(findingsOf(worldOf(heap), "check-incomplete").empty());
}

TEST_CASE("the worker ends on the newest world, and never calls an old report current",
          "[worker]") {
  std::atomic<int> wakes{0};
  World world = worldOf(kYard + "add box 0 0 0.25 4 0.5 4 0\n");
  {
    check::Worker worker{[&] { ++wakes; }};
    CHECK(worker.latest() == nullptr);
    for (int step = 1; step <= 200; ++step) {
      Document document = world.document();
      document.replace(document[2].id, fmt::format("add box 0 0 {} 4 1 4 0", step / 400.0));
      world = world.updated(document);
      worker.submit(world);
      if (step % 50 == 0) worker.waitFor(check::Stage::Local);
      const check::Worker::Status status = worker.status();
      if (status.localDone) CHECK(status.report->world.document().text() == document.text());
    }
    const check::ReportPtr report = worker.waitFor(check::Stage::Global);
    CHECK(report->stage == check::Stage::Global);
    CHECK(everythingIn(*report) == everythingIn(*check::checkWorld(world)));
    CHECK(everythingIn(*report).find("step-rise") != std::string::npos);
    worker.submit(world);
  }
  CHECK(wakes >= 4);
}

}  // namespace
}  // namespace oz::test
