#include <algorithm>
#include <array>

#include <openssl/hmac.h>

#include "common/check.hpp"
#include "common/text.hpp"
#include "server/auth/token.hpp"
#include "server/wire/client_input.hpp"

namespace broadside::test {
namespace {

constexpr std::string_view secret = "0123456789abcdef0123456789abcdef";
constexpr double now_s = 1000;

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

std::string base64url(const unsigned char* bytes, std::size_t size) {
  std::string text(size / 3 * 4 + 5, '\0');
  text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), bytes,
                              static_cast<int>(size)));
  std::erase(text, '=');
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  return text;
}

std::string with_signature(const std::string& text) {
  std::array<unsigned char, 32> digest{};
  HMAC(EVP_sha256(), secret.data(), secret.size(), bytes_of(text), text.size(), digest.data(),
       nullptr);
  return text + "." + base64url(digest.data(), digest.size());
}

void check_signed(const std::string& text) {
  const auto verdict = verify_token(with_signature(text), secret, now_s);
  const TokenClaims* const verified = std::get_if<TokenClaims>(&verdict);
  if (verified == nullptr) return;
  BROADSIDE_CHECK(!verified->player.empty());
  BROADSIDE_CHECK(verified->name.size() <= name_bytes_max &&
                  printable(verified->name) == verified->name);
  BROADSIDE_CHECK(verified->rights.team <= team_count);
  BROADSIDE_CHECK(verified->rights.match_id == 0 || verified->rights.match_key.empty());
}

// No fuzzer finds a signature, so the input is also signed for it: as it is, and as a header and a
// payload with a line feed between them.
void check(std::string_view input) {
  BROADSIDE_CHECK(std::holds_alternative<BadToken>(verify_token(input, secret, now_s)));
  check_signed(std::string(input));
  const std::size_t split = std::min(input.find('\n'), input.size());
  check_signed(base64url(bytes_of(input), split) + "." +
               base64url(bytes_of(input) + split, input.size() - split));
}

}  // namespace
}  // namespace broadside::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  broadside::test::check({reinterpret_cast<const char*>(data), size});
  return 0;
}
