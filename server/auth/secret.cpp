#include "server/auth/secret.hpp"

#include <cstdlib>
#include <stdexcept>

#include <openssl/hmac.h>

#include "broadside/input_error.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

constexpr std::size_t secret_file_bytes_max = std::size_t{64} * 1024;

std::string secret_in(std::string secret, const std::string& source) {
  if (secret.starts_with("\xEF\xBB\xBF")) secret.erase(0, 3);
  secret.erase(secret.find_last_not_of("\r\n") + 1);
  if (secret.size() < secret_bytes_min) {
    throw InputError(source + ": the secret has " + std::to_string(secret.size()) +
                     " bytes and needs at least " + std::to_string(secret_bytes_min) +
                     "; make one with `openssl rand -hex 32`");
  }
  return secret;
}

// Windows PowerShell saves text as UTF-16. Any other file is used as raw bytes, which may be
// random.
std::string read_secret_file(const std::filesystem::path& file) {
  const std::string bytes = read_file(file, secret_file_bytes_max);
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  return is_utf16 ? decode_text(bytes, file) : bytes;
}

}  // namespace

std::optional<std::string> read_secret(const std::optional<std::filesystem::path>& file) {
  if (file) return secret_in(read_secret_file(*file), printable(file->string()));
  // An empty variable is refused too, so that a secret that failed to arrive cannot leave a server
  // open.
  if (const char* const value = std::getenv(secret_variable))
    return secret_in(value, secret_variable);
  return std::nullopt;
}

std::string hmac_sha256(std::string_view secret, std::string_view text) {
  std::string digest(32, '\0');
  if (HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()),
           reinterpret_cast<const unsigned char*>(text.data()), text.size(),
           reinterpret_cast<unsigned char*>(digest.data()), nullptr) == nullptr) {
    throw std::runtime_error("OpenSSL cannot compute HMAC-SHA256");
  }
  return digest;
}

}  // namespace broadside
