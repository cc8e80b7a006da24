#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/net/http_server.hpp"

// What our HTTP servers decide, apart from any socket.
namespace broadside::net {

struct Target {
  HttpRequest request;
  std::string authority;  // The host and port, if the target is a whole URL.
};

// Empty unless the target is a path with an optional query, or an http or https URL, that keeps
// HttpRequest's promises.
std::optional<Target> parse_target(std::string_view text);

// Who a request says it is from and for.
struct RequestSource {
  std::string_view host;
  std::optional<std::string_view> origin;
  bool came_by_loopback = false;
  bool came_by_tls = false;
};

// Why it is forbidden, if it is. A browser lets any page open a WebSocket, and names the page in
// Origin. A page can also point its own name at 127.0.0.1, and then that name is in Host.
std::optional<std::string> why_forbidden(const RequestSource& request,
                                         const HttpSettings& settings);

// Whether its status and headers can be sent without breaking the stream.
bool is_sendable(const HttpResponse& response);

// The present time, as a Date header has it.
std::string http_date();

// The status line and the headers, up to where the body begins.
std::string head_of(const HttpResponse& response, std::string_view reason, bool keeps_alive);

inline bool has_body(unsigned status) { return status != 204 && status != 304; }

}  // namespace broadside::net
