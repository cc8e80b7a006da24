#include "server/auth/token.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <stdexcept>

#include <nlohmann/json.hpp>
#include <openssl/crypto.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/wire/client_input.hpp"

namespace broadside {
namespace {

using nlohmann::json;

constexpr std::size_t label_bytes_max = 256;  // This fits the ids of any matchmaker.
constexpr double unix_s_max = 1e12;           // A larger time is almost certainly in milliseconds.

constexpr std::array<std::pair<std::string_view, bool Rights::*>, 4> named_rights{{
    {"play", &Rights::play},
    {"spectate", &Rights::spectate},
    {"create_matches", &Rights::create_matches},
    {"direct", &Rights::direct},
}};

bool Rights::*right_named(std::string_view name) {
  for (const auto& [known, right] : named_rights) {
    if (known == name) return right;
  }
  return nullptr;
}

constexpr std::string_view base64url_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

std::string to_base64url(std::string_view bytes) {
  std::string text;
  unsigned bits = 0;
  int count = 0;
  for (const char byte : bytes) {
    bits = bits << 8 | static_cast<unsigned char>(byte);
    for (count += 8; count >= 6; count -= 6) text += base64url_digits[bits >> (count - 6) & 63];
  }
  if (count > 0) text += base64url_digits[bits << (6 - count) & 63];
  return text;
}

std::optional<std::string> from_base64url(std::string_view text) {
  std::string bytes;
  std::size_t bits = 0;
  int count = 0;
  for (const char digit : text) {
    const std::size_t value = base64url_digits.find(digit);
    if (value == std::string_view::npos) return std::nullopt;
    bits = bits << 6 | value;
    count += 6;
    if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

std::string signature_of(std::string_view text, std::string_view secret) {
  return to_base64url(hmac_sha256(secret, text));
}

// Aborts the reading of a token. It is always caught within this file.
class Refused : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

[[noreturn]] void refuse_claim(const char* name, const std::string& what_it_must_be) {
  throw Refused("the token's claim \"" + std::string(name) + "\" must be " + what_it_must_be);
}

json object_in(std::string_view part, const std::string& name) {
  const std::optional<std::string> text = from_base64url(part);
  json object = json::parse(text.value_or(""), nullptr, false);
  if (!object.is_object())
    throw Refused("the token's " + name + " is not a JSON object in base64url");
  return object;
}

// The signature is verified before any JSON is parsed.
json signed_claims(std::string_view token, std::string_view secret,
                   std::string_view previous_secret) {
  if (token.empty()) throw Refused("this server needs a join token, and none was given");
  if (token.size() > token_bytes_max) {
    throw Refused("the token has more than " + std::to_string(token_bytes_max) + " bytes");
  }
  if (std::ranges::count(token, '.') != 2) {
    throw Refused(
        "the token is not a JSON Web Token, which has three parts with dots between them");
  }
  const std::size_t first_dot = token.find('.');
  const std::size_t last_dot = token.rfind('.');
  const std::string_view given = token.substr(last_dot + 1);
  const auto is_signed_with = [&](std::string_view key) {
    const std::string right = signature_of(token.substr(0, last_dot), key);
    return given.size() == right.size() &&
           CRYPTO_memcmp(given.data(), right.data(), right.size()) == 0;
  };
  if (!is_signed_with(secret) && (previous_secret.empty() || !is_signed_with(previous_secret))) {
    throw Refused("the token's signature is wrong; sign it with HS256 and this server's secret");
  }
  const json header = object_in(token.substr(0, first_dot), "header");
  if (header.value("alg", json()) != "HS256") throw Refused("the token's \"alg\" must be HS256");
  if (header.contains("crit")) throw Refused("the token's header must have no \"crit\"");
  return object_in(token.substr(first_dot + 1, last_dot - first_dot - 1), "payload");
}

// Many libraries write null for a field that was never set.
const json* claim(const json& claims, const char* name) {
  const auto found = claims.find(name);
  return found == claims.end() || found->is_null() ? nullptr : &*found;
}

std::optional<double> time_claim(const json& claims, const char* name) {
  const json* const value = claim(claims, name);
  if (value == nullptr) return std::nullopt;
  if (!value->is_number() || std::abs(value->get<double>()) >= unix_s_max) {
    refuse_claim(name, "a number of seconds since 1970");
  }
  return value->get<double>();
}

std::string text_claim(const json& claims, const char* name, std::size_t bytes_min,
                       std::size_t bytes_max) {
  const json* const value = claim(claims, name);
  if (value == nullptr) return {};
  const auto* const text = value->get_ptr<const std::string*>();
  if (text == nullptr || text->size() < bytes_min || text->size() > bytes_max ||
      printable(*text) != *text) {
    refuse_claim(name, "a string of " + std::to_string(bytes_min) + " to " +
                           std::to_string(bytes_max) + " bytes with no control character");
  }
  return *text;
}

// Some languages have only one kind of number, and write 7 as 7.0.
std::uint32_t id_claim(const json& claims, const char* name, std::uint32_t max) {
  const json* const value = claim(claims, name);
  if (value == nullptr) return 0;
  const double id = value->is_number() ? value->get<double>() : 0;
  if (id < 1 || id > max || id != std::floor(id)) {
    refuse_claim(name, "a whole number from 1 to " + std::to_string(max));
  }
  return static_cast<std::uint32_t>(id);
}

Rights rights_of_role(const json* role) {
  if (role == nullptr || *role == "player") return {.spectate = false, .create_matches = false};
  if (*role == "spectator") return {.play = false, .create_matches = false};
  if (*role == "director") return {.play = false, .direct = true};
  refuse_claim("role", R"("player", "spectator" or "director")");
}

bool is_list_of_strings(const json& value) {
  return value.is_array() &&
         std::all_of(value.begin(), value.end(), [](const json& item) { return item.is_string(); });
}

// Unknown rights are ignored, so that a token made for a newer server still works.
void grant(const json& names, Rights& rights) {
  if (!is_list_of_strings(names)) refuse_claim("rights", "a list of strings");
  for (const json& name : names) {
    if (const auto right = right_named(name.get_ref<const std::string&>())) rights.*right = true;
  }
}

TokenClaims read_claims(const json& claims) {
  TokenClaims verified{text_claim(claims, "sub", 1, label_bytes_max),
                       text_claim(claims, "name", 0, name_bytes_max),
                       rights_of_role(claim(claims, "role"))};
  if (verified.player.empty())
    throw Refused("the token has no claim \"sub\", which names the player");
  Rights& rights = verified.rights;
  if (const json* const names = claim(claims, "rights")) grant(*names, rights);
  rights.match_id = id_claim(claims, "match_id", std::numeric_limits<MatchId>::max());
  rights.match_key = text_claim(claims, "match_key", 1, label_bytes_max);
  if (rights.match_id != 0 && !rights.match_key.empty()) {
    refuse_claim("match_key", "left out if there is a \"match_id\"");
  }
  rights.team = id_claim(claims, "team", team_count);
  rights.ship_class = text_claim(claims, "ship_class", 1, label_bytes_max);
  if (const json* const extra = claim(claims, "extra"))
    verified.extra_json = extra->dump(-1, ' ', true);
  return verified;
}

void check_times(const json& claims, double now_unix_s) {
  const std::optional<double> expires_s = time_claim(claims, "exp");
  const std::optional<double> begins_s = time_claim(claims, "nbf");
  if (!expires_s) throw Refused("the token has no claim \"exp\", which says when it expires");
  if (now_unix_s >= *expires_s + token_leeway_s) {
    throw Refused("the token has expired; ask for a new one");
  }
  if (begins_s && now_unix_s < *begins_s - token_leeway_s) {
    throw Refused("the token is not valid yet; check its claim \"nbf\", and the clocks");
  }
}

// RFC 7519, section 4.1.3: a token that names its recipients is refused by everyone else.
void check_audience(const json& claims, std::string_view audience) {
  const json* const value = claim(claims, "aud");
  if (value == nullptr) return;
  const json names = value->is_array() ? *value : json::array({*value});
  if (!is_list_of_strings(names)) refuse_claim("aud", "a string or a list of strings");
  if (audience.empty()) {
    throw Refused("the token has a claim \"aud\", and this server has no access.audience");
  }
  if (std::find(names.begin(), names.end(), json(audience)) == names.end()) {
    throw Refused("the token's claim \"aud\" does not name this server's access.audience");
  }
}

std::string payload_of(const ClaimsToMint& claims) {
  // Some libraries accept only whole seconds.
  const auto expires_s = std::llround(std::ceil(std::min(claims.expires_unix_s, unix_s_max)));
  json payload{{"sub", claims.player}, {"exp", expires_s}, {"role", claims.role}};
  if (!claims.rights.empty()) payload["rights"] = claims.rights;
  if (!claims.name.empty()) payload["name"] = claims.name;
  if (claims.match_id != 0) payload["match_id"] = claims.match_id;
  if (!claims.match_key.empty()) payload["match_key"] = claims.match_key;
  if (claims.team != no_team) payload["team"] = claims.team;
  if (!claims.ship_class.empty()) payload["ship_class"] = claims.ship_class;
  if (!claims.audience.empty()) payload["aud"] = claims.audience;
  if (!claims.extra_json.empty()) {
    payload["extra"] = json::parse(claims.extra_json, nullptr, false);
    if (payload["extra"].is_discarded())
      throw InputError(R"(the claim "extra" is not JSON; write it as in {"level": 3})");
  }
  try {
    return payload.dump();
  } catch (const json::type_error&) {
    throw InputError("a token's claims must be UTF-8 text");
  }
}

}  // namespace

std::variant<TokenClaims, BadToken> verify_token(std::string_view token, std::string_view secret,
                                                 double now_unix_s, const AlsoAccepted& also) {
  try {
    const json claims = signed_claims(trimmed(token), secret, also.previous_secret);
    check_audience(claims, also.audience);
    check_times(claims, now_unix_s);
    return read_claims(claims);
  } catch (const Refused& refused) {
    return BadToken{refused.what()};
  }
}

std::string mint_token(const ClaimsToMint& claims, std::string_view secret) {
  for (const std::string& name : claims.rights) {
    if (right_named(name) == nullptr) {
      throw InputError("there is no right " + in_quotes(name) +
                       "; give create_matches, spectate, play or direct");
    }
  }
  std::string token =
      to_base64url(R"({"alg":"HS256","typ":"JWT"})") + "." + to_base64url(payload_of(claims));
  token += "." + signature_of(token, secret);
  const auto verdict = verify_token(token, secret, std::min(claims.expires_unix_s, unix_s_max),
                                    {.audience = claims.audience});
  if (const auto* const bad = std::get_if<BadToken>(&verdict)) throw InputError(bad->cause);
  return token;
}

}  // namespace broadside
