#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <openssl/ssl.h>

#include "tests/support/raw_socket.hpp"

namespace broadside::test {

// A new key and a self-signed certificate, in PEM format.
struct Credentials {
  explicit Credentials(const std::string& name, long valid_from_s = 0, long valid_until_s = 3600);

  std::string certificate;
  std::string key;
  std::string locked_key;  // Encrypted with a passphrase.
};

// A client that shares no code with the server. It uses framed TCP until it is upgraded.
class RawClient {
 public:
  RawSocket socket;

  // Returns the name in the server's certificate, or nothing if the handshake fails.
  std::optional<std::string> begin_tls(int version_max = TLS1_3_VERSION);

  // Asks for a new handshake under TLS 1.2, and leaves the answer in the socket.
  void renegotiate();

  void write(std::string_view bytes);
  std::string read(std::size_t size);  // Returns fewer at the end of the stream.
  std::string read_http_head();

  // Returns the head of the response. Each of `headers` ends in CRLF.
  std::string upgrade(const std::string& headers = "Host: localhost\r\n");

  static std::string websocket_frame(unsigned first_byte, std::string_view payload);

  std::string encoded(std::string_view message) const;
  void send(std::string_view message) { write(encoded(message)); }
  std::optional<std::string> receive();  // Returns nothing at the end of the stream.
  std::vector<std::string> receive_all();

  std::vector<std::string> pongs;
  std::optional<int> close_code;

 private:
  std::optional<std::string> receive_framed();
  std::optional<std::string> receive_websocket();
  std::size_t read_big_endian(std::size_t bytes);

  std::shared_ptr<SSL> ssl_;
  bool is_upgraded_ = false;
};

}  // namespace broadside::test
