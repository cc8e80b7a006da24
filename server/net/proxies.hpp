#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/connection_limiter.hpp"

// Finds the client's address in a request that came through reverse proxies.
namespace broadside::net {

// Whether a header of this name shows that a request came through a proxy.
bool is_forwarding_header(std::string_view name);

// The addresses that a request's headers list, from the client to the last proxy but one. An entry
// that is no IP address, such as "unknown", is empty.
struct Forwarding {
  using Hops = std::vector<std::optional<IpAddress>>;

  Hops forwarded;
  Hops x_forwarded_for;

  // Call it with the headers in order. It ignores all but those two.
  void add(std::string_view name, std::string_view value);
};

class TrustedProxies {
 public:
  TrustedProxies() = default;

  // Each is an address, or a network such as "10.0.0.0/8". Throws InputError.
  explicit TrustedProxies(const std::vector<std::string>& networks);

  bool contains(const IpAddress& address) const;

  // The furthest address that trusted proxies vouch for, or else `peer`.
  IpAddress client_behind(const IpAddress& peer, const Forwarding& forwarding) const;

 private:
  struct Network {
    IpAddress prefix;
    unsigned bits;
  };

  IpAddress follow(IpAddress peer, const Forwarding::Hops& hops) const;

  std::vector<Network> networks_;
};

}  // namespace broadside::net
