#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/net/http_server.hpp"

// The parts of our HTTP servers that need no socket.
namespace broadside::net {

struct Target {
  HttpRequest request;
  std::string authority;  // The host and port, if the target is a whole URL.
};

// Parses a path with an optional query, or an http or https URL. Returns nothing if it is neither,
// or if its path breaks the guarantees of HttpRequest.
std::optional<Target> parse_target(std::string_view text);

// The Host and Origin of a request, and how it arrived.
struct RequestSource {
  std::string_view host;
  std::optional<std::string_view> origin;
  bool came_by_loopback = false;
  bool came_by_tls = false;
};

// Returns the reason if the request is forbidden. The Origin check stops foreign pages, which
// browsers allow to open a WebSocket. The Host check stops DNS rebinding.
std::optional<std::string> why_forbidden(const RequestSource& request,
                                         const HttpSettings& settings);

// Returns whether the status and headers are valid HTTP.
bool is_sendable(const HttpResponse& response);

// Formats the current time for a Date header.
std::string http_date();

// Formats the status line and the headers, including the blank line after them.
std::string head_of(const HttpResponse& response, std::string_view reason, bool keeps_alive);

inline bool has_body(unsigned status) { return status != 204 && status != 304; }

}  // namespace broadside::net
