#include "server/host/session/identity.hpp"

#include <bit>
#include <cstring>

#include <openssl/sha.h>

#include "server/wire/client_input.hpp"

namespace broadside {
namespace {

Identity digest(const std::string& text) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> bytes{};
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), bytes.data());
  Identity identity{};
  std::memcpy(identity.data(), bytes.data(), sizeof identity);
  return identity;
}

std::string new_resume_key(Entropy& entropy) {
  const std::array words{entropy.draw(), entropy.draw()};
  static_assert(sizeof words == resume_key_bytes);
  return {reinterpret_cast<const char*>(words.data()), sizeof words};
}

// The name in the hello is ignored, so that a player cannot impersonate another.
std::string display_name(const TokenClaims& verified) {
  if (!verified.name.empty()) return verified.name;
  std::size_t size = std::min(verified.player.size(), name_bytes_max);
  const auto is_inside_a_character = [&] { return (verified.player[size] & 0xc0) == 0x80; };
  while (is_inside_a_character()) --size;
  return verified.player.substr(0, size);
}

}  // namespace

std::variant<Credentials, BadToken> identify(const v1::Hello& hello, bool is_loopback,
                                             const std::optional<IpAddress>& network,
                                             const HostSettings& settings,
                                             const Environment& environment) {
  if (settings.secret.empty()) {
    std::string key = hello.resume_key();
    if (key.empty()) key = new_resume_key(environment.entropy);
    const Rights rights{.direct = includes(settings.directors, is_loopback),
                        .spectate_under_fog = includes(settings.spectators, is_loopback)};
    const Identity identity = digest("key " + key);
    return Credentials{.identity = identity,
                       .name = hello.player_name(),
                       .rights = rights,
                       .resume_key = key,
                       .origin = network ? std::bit_cast<Identity>(*network) : identity};
  }
  if (hello.token().empty()) return BadToken{"this server needs a join token in the hello"};
  auto verdict = verify_token(hello.token(), settings.secret, environment.clock.unix_s(),
                              {settings.previous_secret, settings.audience});
  if (auto* const bad = std::get_if<BadToken>(&verdict)) return std::move(*bad);
  const TokenClaims& verified = std::get<TokenClaims>(verdict);
  const Identity identity = digest("player " + verified.player);
  return Credentials{identity,        display_name(verified), verified.rights, {},
                     verified.player, verified.extra_json,    identity};
}

}  // namespace broadside
