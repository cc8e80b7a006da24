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

// The addresses in a request's headers, from the client to the second-to-last proxy. An entry that
// is not an IP address, such as "unknown", is empty.
struct Forwarding {
  using Hops = std::vector<std::optional<IpAddress>>;

  Hops forwarded;
  Hops x_forwarded_for;

  // Call it with each header in order. It ignores all but Forwarded and X-Forwarded-For.
  void add(std::string_view name, std::string_view value);
};

class TrustedProxies {
 public:
  TrustedProxies() = default;

  // Each is an address, or a network such as "10.0.0.0/8". Throws InputError.
  explicit TrustedProxies(const std::vector<std::string>& networks);

  bool contains(const IpAddress& address) const;

  // Returns the furthest address that trusted proxies report, or else `peer`.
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
