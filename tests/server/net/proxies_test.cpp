#include "server/net/proxies.hpp"

#include <arpa/inet.h>
#include <gmock/gmock.h>

#include "broadside/input_error.hpp"

namespace broadside::net {
namespace {

IpAddress ip(const std::string& text) {
  IpAddress address{};
  const std::string mapped = text.find(':') == std::string::npos ? "::ffff:" + text : text;
  EXPECT_EQ(inet_pton(AF_INET6, mapped.c_str(), address.data()), 1) << text;
  return address;
}

IpAddress client(const std::string& peer,
                 const std::vector<std::pair<std::string, std::string>>& headers) {
  Forwarding forwarding;
  for (const auto& [name, value] : headers) forwarding.add(name, value);
  return TrustedProxies({"127.0.0.1", "10.0.0.0/8"}).client_behind(ip(peer), forwarding);
}

TEST(Proxies, ANetworkHoldsExactlyTheAddressesOfItsPrefix) {
  const TrustedProxies proxies({"172.16.0.9/12", "192.0.2.1", "2001:db8::/33", "::1"});
  for (const char* inside :
       {"172.16.0.0", "172.31.255.255", "192.0.2.1", "2001:db8:7fff::1", "::1"}) {
    EXPECT_TRUE(proxies.contains(ip(inside))) << inside;
  }
  for (const char* outside :
       {"172.15.255.255", "172.32.0.0", "192.0.2.0", "2001:db8:8000::", "127.0.0.1"}) {
    EXPECT_FALSE(proxies.contains(ip(outside))) << outside;
  }
  EXPECT_FALSE(TrustedProxies({"0.0.0.0/0"}).contains(ip("2001:db8::1")));
  for (const char* bad : {"", "*", "proxy.test", "10.0.0.1:80", "10.0.0.0/33", "::/129", "::1/"}) {
    EXPECT_THROW(TrustedProxies(std::vector<std::string>{bad}), InputError) << bad;
  }
}

TEST(Proxies, AnAddressIsReadInEachOfItsForms) {
  for (const char* value : {"192.0.2.7", "192.0.2.7:4711", "::ffff:192.0.2.7", " 192.0.2.7 ,"}) {
    EXPECT_EQ(client("127.0.0.1", {{"X-Forwarded-For", value}}), ip("192.0.2.7")) << value;
  }
  for (const char* value : {"for=\"[2001:db8::7]\"", "proto=https; For=\"[2001:db8::7]:4711\""}) {
    EXPECT_EQ(client("127.0.0.1", {{"forwarded", value}}), ip("2001:db8::7")) << value;
  }
  for (const char* value : {"for=unknown", "for=_hidden", "for=\"", "for=", "proto=https", ""}) {
    EXPECT_EQ(client("127.0.0.1", {{"Forwarded", value}}), ip("127.0.0.1")) << value;
  }
}

TEST(Proxies, OnlyWhatATrustedProxyAppendedIsBelieved) {
  const std::string xff = "X-Forwarded-For";
  EXPECT_EQ(client("192.0.2.9", {{xff, "192.0.2.7"}}), ip("192.0.2.9"));
  EXPECT_EQ(client("127.0.0.1", {{xff, "192.0.2.1, 192.0.2.7, 10.1.1.1"}}), ip("192.0.2.7"));
  EXPECT_EQ(client("127.0.0.1", {{xff, "192.0.2.1"}, {xff, "192.0.2.7"}}), ip("192.0.2.7"));
  EXPECT_EQ(client("127.0.0.1", {{xff, "192.0.2.1, unknown, 10.1.1.1"}}), ip("10.1.1.1"));
  EXPECT_EQ(client("127.0.0.1", {{"Forwarded", "for=192.0.2.1;by=\", for=192.0.2.7"}}),
            ip("192.0.2.7"));
  EXPECT_EQ(client("127.0.0.1", {{xff, "192.0.2.7"}, {"Forwarded", "for=192.0.2.7"}}),
            ip("192.0.2.7"));
  EXPECT_EQ(client("127.0.0.1", {{xff, "192.0.2.7"}, {"Forwarded", "for=192.0.2.1"}}),
            ip("127.0.0.1"));
}

}  // namespace
}  // namespace broadside::net
