#pragma once

#include <atomic>
#include <cstdint>

namespace oz::nav {

// Ends a search that was cancelled, or that a pathological world would keep going for minutes.
// It counts work and not time, so the answer is the same on every machine.
class Budget {
 public:
  explicit Budget(const std::atomic<bool>* cancelled = nullptr) : cancelled_{cancelled} {}

  // A unit is about one box looked at.
  void spend(std::size_t units) { spent_ += units; }
  bool isSpent() const {
    return spent_ > kUnits || (cancelled_ && cancelled_->load(std::memory_order_relaxed));
  }

 private:
  static constexpr std::uint64_t kUnits = 1'000'000'000;

  const std::atomic<bool>* cancelled_;
  std::uint64_t spent_ = 0;
};

}  // namespace oz::nav
