#include "server/net/connection_limiter.hpp"

#include <algorithm>

namespace broadside {
namespace {

bool is_ipv4(const IpAddress& address) {
  constexpr std::array<std::uint8_t, 12> prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
  return std::equal(prefix.begin(), prefix.end(), address.begin());
}

// One IPv6 subscriber usually has a whole /64 of addresses.
std::optional<IpAddress> network_of(IpAddress address, Route route) {
  if (route == Route::proxy || (route == Route::direct && is_loopback(address)))
    return std::nullopt;
  if (!is_ipv4(address)) std::fill(address.begin() + 8, address.end(), 0);
  return address;
}

}  // namespace

bool is_loopback(const IpAddress& address) {
  constexpr IpAddress ipv6_loopback{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
  return is_ipv4(address) ? address[12] == 127 : address == ipv6_loopback;
}

ConnectionLimiter::Slot::~Slot() {
  const std::scoped_lock lock(limiter_.mutex_);
  --(is_admitted_ ? limiter_.connections_ : limiter_.refusals_);
  if (!network_) return;
  const auto count = limiter_.by_network_.find(*network_);
  if (--count->second == 0) limiter_.by_network_.erase(count);
}

void ConnectionLimiter::set_limits(const NetLimits& limits) {
  const std::scoped_lock lock(mutex_);
  limits_ = limits;
}

NetLimits ConnectionLimiter::limits() const {
  const std::scoped_lock lock(mutex_);
  return limits_;
}

std::size_t ConnectionLimiter::connections() const {
  const std::scoped_lock lock(mutex_);
  return connections_;
}

std::unique_ptr<ConnectionLimiter::Slot> ConnectionLimiter::enter(const IpAddress& address,
                                                                  Route route) {
  const std::optional<IpAddress> network = network_of(address, route);
  const std::scoped_lock lock(mutex_);
  const auto count = network ? by_network_.find(*network) : by_network_.end();
  const bool network_is_full =
      count != by_network_.end() && count->second >= limits_.connections_per_address;
  if (connections_ < limits_.connections && !network_is_full) {
    ++connections_;
    if (network) ++by_network_[*network];
    return std::make_unique<Slot>(*this, true, network);
  }
  if (refusals_ >= refusals_max) return nullptr;
  ++refusals_;
  return std::make_unique<Slot>(*this, false, std::nullopt);
}

}  // namespace broadside
