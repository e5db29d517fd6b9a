#include "system/job.hpp"

#include <future>
#include <stdexcept>

#include "support/catch.hpp"

namespace oz::test {
namespace {

TEST_CASE("a job gives its results in order, and an exception as an error") {
  Job<int> job;
  CHECK_FALSE(job.waitFor().has_value());
  job.add([](JobControl&) { return 1; });
  job.add([](JobControl&) -> int { throw std::out_of_range{"no such floor"}; });
  job.add([](JobControl&) -> int { throw std::bad_alloc{}; });
  job.add([](JobControl&) { return 2; });
  CHECK(job.waitFor().value().value() == 1);
  CHECK(job.waitFor().value().error().message == "A fault in the program: no such floor");
  CHECK(job.waitFor().value().error().message == "There is not enough memory");
  CHECK(job.isBusy());
  CHECK(job.waitFor().value().value() == 2);
  CHECK_FALSE(job.isBusy());
}

TEST_CASE("a job shows its progress, and cancelling ends its rest and drops all results") {
  std::promise<void> halfWay;
  Job<int> job;
  job.add(
      [](JobControl& control) {
        control.setProgress(0.5F);
        control.restUntil(JobControl::Clock::now() + std::chrono::hours{1});
        return 1;
      },
      [&] { halfWay.set_value(); });
  job.add([](JobControl&) { return 2; });
  halfWay.get_future().wait();
  CHECK(job.progress() == 0.5F);
  job.cancel();
  CHECK_FALSE(job.isBusy());
  job.add([](JobControl& control) { return control.cancelled() ? 0 : 3; });
  CHECK(job.waitFor().value().value() == 3);
}

}  // namespace
}  // namespace oz::test
