#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "assets/assets.hpp"
#include "system/job.hpp"

namespace oz::render {

// Reads files as a job, and hands the results back to the thread that draws.
class Loader {
 public:
  using Delivery = std::function<void()>;

  // A loader that waits has no thread: work is done and delivered within post.
  Loader(bool waits, std::function<void()> wake) : waits_{waits}, wake_{std::move(wake)} {}

  void post(std::function<Delivery()> work) {
    if (waits_) return work()();
    job_.add([work = std::move(work)](JobControl&) { return work(); }, wake_);
  }

  // A file that fails never arrives, and its stand-in stays.
  void deliver() {
    while (const std::optional<Result<Delivery>> done = job_.takeIfDone()) {
      if (*done) (**done)();
    }
  }

  bool isBusy() const { return job_.isBusy(); }

 private:
  bool waits_;
  std::function<void()> wake_;
  Job<Delivery> job_;
};

// Values that a loader makes from assets. When the assets are replaced, the old value is served
// until the new one has come, so that the picture does not blink.
template <typename Key, typename Value>
class LoadedValues {
 public:
  // Null until it has come. make(Assets) runs on the loader's thread.
  template <typename Make>
  const Value* get(Loader& loader, const AssetsPtr& assets, const Key& key, const Make& make) {
    std::shared_ptr<Entry>& entry = entries_[key];
    if (!entry) entry = std::make_shared<Entry>();
    entry->lastUse = ++uses_;
    if (!entry->awaited && entry->madeFrom.lock() != assets) {
      entry->awaited = true;
      loader.post([assets, make, weak = std::weak_ptr{entry}]() -> Loader::Delivery {
        if (weak.expired()) return [] {};
        return [weak, from = std::weak_ptr{assets}, value = Value{make(*assets)}] {
          const std::shared_ptr<Entry> waiting = weak.lock();
          if (waiting) *waiting = {value, from, false, waiting->lastUse};
        };
      });
    }
    return entry->value ? &*entry->value : nullptr;
  }

  // Of more than this many, drops those that were asked for longest ago.
  void keepAtMost(std::size_t count) {
    if (entries_.size() <= count) return;
    std::vector<std::uint64_t> uses;
    for (const auto& entry : entries_) uses.push_back(entry.second->lastUse);
    std::ranges::sort(uses, std::greater{});
    const std::uint64_t newestDropped = uses[count * 3 / 4];
    std::erase_if(entries_,
                  [&](const auto& entry) { return entry.second->lastUse <= newestDropped; });
  }

 private:
  struct Entry {
    std::optional<Value> value;
    std::weak_ptr<const Assets> madeFrom;
    bool awaited = false;
    std::uint64_t lastUse = 0;
  };

  std::map<Key, std::shared_ptr<Entry>> entries_;
  std::uint64_t uses_ = 0;
};

}  // namespace oz::render
