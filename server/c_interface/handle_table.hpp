#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>

namespace broadside {

struct BadHandle : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// All tables share this counter, so that a handle of one kind is never valid as another.
inline std::atomic<std::uint64_t> last_handle = 0;

// Objects by handle. An object that is removed lives on until the calls that use it have returned.
template <class Object>
class HandleTable {
 public:
  explicit HandleTable(const char* kind) noexcept : kind_(kind) {}

  std::uint64_t add(std::shared_ptr<Object> object) {
    const std::scoped_lock lock(mutex_);
    return objects_.emplace(++last_handle, std::move(object)).first->first;
  }

  // Both throw BadHandle.
  std::shared_ptr<Object> at(std::uint64_t handle) {
    const std::scoped_lock lock(mutex_);
    return find(handle)->second;
  }

  std::shared_ptr<Object> remove(std::uint64_t handle) {
    const std::scoped_lock lock(mutex_);
    return std::move(objects_.extract(find(handle)).mapped());
  }

 private:
  auto find(std::uint64_t handle) {
    const auto found = objects_.find(handle);
    if (found != objects_.end()) return found;
    throw BadHandle(std::to_string(handle) + " is not the handle of any " + kind_ +
                    "; it may have been destroyed");
  }

  const char* kind_;
  std::mutex mutex_;
  std::map<std::uint64_t, std::shared_ptr<Object>> objects_;
};

}  // namespace broadside
