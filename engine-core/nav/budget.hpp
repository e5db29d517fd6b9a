#pragma once

#include <atomic>
#include <cstdint>

namespace oz::nav {

// Ends a search that was cancelled, or that a pathological world would keep going for minutes.
// It counts work and not time, so the answer is the same on every machine.
class Budget {
 public:
  static constexpr std::uint64_t kMostUnits = 1'000'000'000;

  explicit Budget(const std::atomic<bool>* cancelled = nullptr, std::uint64_t units = kMostUnits)
      : cancelled_{cancelled}, units_{units} {}

  // A unit is about one box looked at.
  void spend(std::size_t units) { spent_ += units; }
  bool isSpent() const {
    return spent_ > units_ || (cancelled_ && cancelled_->load(std::memory_order_relaxed));
  }

 private:
  const std::atomic<bool>* cancelled_;
  std::uint64_t units_;
  std::uint64_t spent_ = 0;
};

}  // namespace oz::nav
