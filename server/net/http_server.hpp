#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/http.hpp"
#include "server/net/port.hpp"

namespace broadside {

inline constexpr std::string_view websocket_path = "/ws";

struct HttpSettings {
  PortSettings listen;

  // Names, such as "play.example.com", that a request's Host may have besides "localhost" and IP
  // addresses. With none, Host is checked only for requests that arrive on loopback.
  std::vector<std::string> hosts;

  // Pages that may call it besides its own, such as "https://example.com:8080".
  // In both lists, "*" stands for any.
  std::vector<std::string> origins;

  // Addresses or networks, such as "10.0.0.0/8", whose forwarding headers are believed.
  std::vector<std::string> trusted_proxies;
};

// Throws InputError for a host, origin or proxy of the wrong form, as the constructors below do.
void check_http_settings(const HttpSettings& settings);

// Answers GET and HEAD, on threads of its own. It is listening once it is made. Throws InputError.
class HttpServer {
 public:
  // An admin port: in the clear, and with a small limit on connections that is its own.
  HttpServer(const HttpSettings& settings, HttpHandler handler, Log& log);

  // A web port, which also carries the game's messages over WebSocket at `websocket_path`.
  HttpServer(const HttpSettings& settings, HttpHandler handler, const GamePortContext& game,
             Log& log);

  // Hangs up on every client, and waits for the handlers that have begun.
  ~HttpServer();

  std::uint16_t port() const;
  std::string address() const;  // Such as "127.0.0.1:7401" or "[::1]:7401".

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
