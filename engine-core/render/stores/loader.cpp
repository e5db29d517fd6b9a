#include "render/stores/loader.hpp"

#include <utility>

namespace oz::render {

Loader::Loader(bool waits, std::function<void()> wake) : wake_{std::move(wake)} {
  if (!waits) thread_ = std::thread{[this] { work(); }};
}

Loader::~Loader() {
  {
    const std::lock_guard lock{mutex_};
    stopping_ = true;
  }
  posted_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void Loader::post(Job job) {
  if (!thread_.joinable()) {
    job()();
    return;
  }
  ++undelivered_;
  const std::lock_guard lock{mutex_};
  jobs_.push_back(std::move(job));
  posted_.notify_one();
}

void Loader::deliver() {
  std::unique_lock lock{mutex_};
  const std::vector<Delivery> done = std::exchange(done_, {});
  lock.unlock();
  undelivered_ -= done.size();
  for (const Delivery& delivery : done) delivery();
}

void Loader::work() {
  std::unique_lock lock{mutex_};
  while (true) {
    posted_.wait(lock, [&] { return stopping_ || !jobs_.empty(); });
    if (stopping_) return;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    Delivery delivery = [] {};
    try {
      delivery = job();
    } catch (const std::bad_alloc&) {
      // The file never arrives, and its stand-in stays.
    }
    job = nullptr;
    lock.lock();
    done_.push_back(std::move(delivery));
    lock.unlock();
    if (wake_) wake_();
    lock.lock();
  }
}

}  // namespace oz::render
