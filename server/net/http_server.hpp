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

  // The origins that may call the server besides its own, such as "https://example.com:8080". In
  // both lists, "*" allows any.
  std::vector<std::string> origins;

  // Addresses or networks, such as "10.0.0.0/8", whose forwarding headers are trusted.
  std::vector<std::string> trusted_proxies;
};

// Throws InputError for a host, origin or proxy of the wrong form, as the constructors below do.
void check_http_settings(const HttpSettings& settings);

// Serves GET and HEAD on its own threads. The constructors start listening, and throw InputError.
class HttpServer {
 public:
  // Opens an admin port, which has no TLS and a small connection limit of its own.
  HttpServer(const HttpSettings& settings, HttpHandler handler, Log& log);

  // Opens a web port, which also carries the game protocol over WebSocket at `websocket_path`.
  HttpServer(const HttpSettings& settings, HttpHandler handler, const GamePortContext& game,
             Log& log);

  // Closes every client, and waits for the handlers that are running.
  ~HttpServer();

  std::uint16_t port() const;
  std::string address() const;  // Such as "127.0.0.1:7401" or "[::1]:7401".

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
