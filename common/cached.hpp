#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace broadside {

// A value that is worked out from its owner when it is first needed, by any thread. A copy starts
// empty, since its owner may then be changed.
template <class Value>
class Cached {
 public:
  Cached() = default;
  Cached(const Cached& /*other*/) {}
  Cached(Cached&& other) noexcept { std::swap(slot_, other.slot_); }
  Cached& operator=(Cached other) noexcept {
    std::swap(slot_, other.slot_);
    return *this;
  }
  ~Cached() = default;

  const Value& get(const auto& make) const {
    if (!slot_->is_ready.load(std::memory_order_acquire)) {
      std::call_once(slot_->once, [&] { slot_->value = make(); });
      slot_->is_ready.store(true, std::memory_order_release);
    }
    return *slot_->value;
  }

 private:
  struct Slot {
    std::atomic<bool> is_ready = false;  // It spares `call_once`, which is a call into libc.
    std::once_flag once;
    std::shared_ptr<const Value> value;  // Unlike a unique_ptr, it needs no complete type here.
  };

  std::unique_ptr<Slot> slot_ = std::make_unique<Slot>();
};

}  // namespace broadside
