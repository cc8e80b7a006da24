#include "server/net/proxies.hpp"

#include <algorithm>

#include <boost/url/authority_view.hpp>
#include <boost/url/ipv4_address.hpp>
#include <boost/url/ipv6_address.hpp>

#include "broadside/input_error.hpp"
#include "common/text.hpp"

namespace broadside::net {
namespace {

namespace urls = boost::urls;

// Quotes are ignored, so that a client's unclosed quote cannot hide what a proxy appends.
std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    const std::string_view part = trimmed(text.substr(start, end - start));
    if (!part.empty()) parts.push_back(part);
    start = end + 1;
  }
  return parts;
}

std::optional<IpAddress> parse_address(std::string_view text) {
  if (const auto v4 = urls::parse_ipv4_address(text)) return urls::ipv6_address(*v4).to_bytes();
  if (const auto v6 = urls::parse_ipv6_address(text)) return v6->to_bytes();
  return std::nullopt;
}

// Parses an address that may have quotes, brackets and a port: "[2001:db8::1]:4711".
std::optional<IpAddress> parse_hop(std::string_view text) {
  if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) {
    text = text.substr(1, text.size() - 2);
  }
  if (const auto bare = parse_address(text)) return bare;
  const auto authority = urls::parse_authority(text);
  return authority ? parse_address(authority->host_address()) : std::nullopt;
}

// Parses one proxy's part of a Forwarded header (RFC 7239), such as "for=192.0.2.1;proto=https".
std::optional<IpAddress> parse_forwarded_element(std::string_view element) {
  constexpr std::string_view key = "for=";
  for (const std::string_view pair : split(element, ';')) {
    if (lowered(pair).starts_with(key)) return parse_hop(pair.substr(key.size()));
  }
  return std::nullopt;
}

IpAddress first_bits(IpAddress address, unsigned bits) {
  for (std::uint8_t& byte : address) {
    const unsigned kept = std::min(bits, 8U);
    byte &= static_cast<std::uint8_t>(0xff00U >> kept);
    bits -= kept;
  }
  return address;
}

}  // namespace

bool is_forwarding_header(std::string_view name) {
  const std::string lower = lowered(name);
  return lower == "forwarded" || lower.starts_with("x-forwarded-") || lower == "x-real-ip" ||
         lower == "via";
}

void Forwarding::add(std::string_view name, std::string_view value) {
  const std::string lower = lowered(name);
  for (const std::string_view item : split(value, ',')) {
    if (lower == "forwarded") forwarded.push_back(parse_forwarded_element(item));
    if (lower == "x-forwarded-for") x_forwarded_for.push_back(parse_hop(item));
  }
}

TrustedProxies::TrustedProxies(const std::vector<std::string>& networks) {
  for (const std::string_view text : networks) {
    const std::size_t slash = text.find('/');
    const std::optional<IpAddress> address = parse_address(text.substr(0, slash));
    const unsigned width = text.find(':') == std::string_view::npos ? 32 : 128;
    const std::optional<unsigned> length =
        slash == std::string_view::npos ? width : parse_number<unsigned>(text.substr(slash + 1));
    if (!address || !length || *length > width) {
      throw InputError(in_quotes(text) + " is not a proxy address; give an IP address such as " +
                       "\"127.0.0.1\", or a network such as \"10.0.0.0/8\"");
    }
    const unsigned bits = 128 - width + *length;
    networks_.push_back({first_bits(*address, bits), bits});
  }
}

bool TrustedProxies::contains(const IpAddress& address) const {
  return std::ranges::any_of(networks_, [&](const Network& network) {
    return first_bits(address, network.bits) == network.prefix;
  });
}

// A proxy that writes one of the two headers passes the other on as the client wrote it. So if they
// disagree, neither is trusted.
IpAddress TrustedProxies::client_behind(const IpAddress& peer, const Forwarding& forwarding) const {
  const IpAddress by_forwarded = follow(peer, forwarding.forwarded);
  const IpAddress by_x_forwarded_for = follow(peer, forwarding.x_forwarded_for);
  if (forwarding.forwarded.empty()) return by_x_forwarded_for;
  if (forwarding.x_forwarded_for.empty()) return by_forwarded;
  return by_forwarded == by_x_forwarded_for ? by_forwarded : peer;
}

// Each proxy appends the address of its peer, so an entry is trusted only if the next hop is.
IpAddress TrustedProxies::follow(IpAddress peer, const Forwarding::Hops& hops) const {
  for (auto hop = hops.rbegin(); hop != hops.rend() && *hop && contains(peer); ++hop) peer = **hop;
  return peer;
}

}  // namespace broadside::net
