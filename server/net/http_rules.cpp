#include "server/net/http_rules.hpp"

#include <algorithm>
#include <charconv>

#include <arpa/inet.h>

#include "common/text.hpp"

namespace broadside {
namespace {

constexpr std::string_view letters_and_digits = "abcdefghijklmnopqrstuvwxyz0123456789";

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

bool is_word(std::string_view text, std::string_view marks) {
  return !text.empty() && std::ranges::all_of(lower_case(text), [&](char each) {
    return letters_and_digits.find(each) != std::string_view::npos ||
           marks.find(each) != std::string_view::npos;
  });
}

bool has_control_character(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; });
}

// Returns what comes before the first `mark`, and leaves what comes after it.
std::string_view cut(std::string_view& text, char mark) {
  const std::string_view before = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(before.size() + 1, text.size()));
  return before;
}

std::optional<std::string> decoded(std::string_view text, bool plus_is_space) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '%') {
      bytes += plus_is_space && text[at] == '+' ? ' ' : text[at];
      continue;
    }
    const std::string_view digits = text.substr(at + 1, 2);
    unsigned char byte = 0;
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
    if (read.ptr - digits.data() != 2) return std::nullopt;
    bytes += static_cast<char>(byte);
    at += 2;
  }
  return bytes;
}

// A host with an optional port.
struct Authority {
  std::string name;  // In lower case. An IPv6 address keeps its brackets.
  std::string port;

  bool operator==(const Authority&) const = default;
};

bool is_ip_address(const std::string& name) {
  in6_addr ignored{};
  if (!name.starts_with('[')) return inet_pton(AF_INET, name.c_str(), &ignored) == 1;
  return name.ends_with(']') &&
         inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &ignored) == 1;
}

std::optional<Authority> parse_authority(std::string_view text, std::string_view usual_port) {
  const std::size_t colon = text.ends_with(']') ? std::string_view::npos : text.rfind(':');
  Authority authority{lower_case(text.substr(0, colon)), std::string(usual_port)};
  if (colon != std::string_view::npos) authority.port = text.substr(colon + 1);
  if (authority.port.find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
  if (!is_word(authority.name, ".-_") && !is_ip_address(authority.name)) return std::nullopt;
  return authority;
}

struct Origin {
  std::string scheme;
  Authority authority;

  bool operator==(const Origin&) const = default;
};

std::string_view usual_port_of(std::string_view scheme) { return scheme == "https" ? "443" : "80"; }

std::optional<Origin> parse_origin(std::string_view text) {
  const std::size_t mark = text.find("://");
  if (mark == std::string_view::npos) return std::nullopt;
  if (text.size() > mark + 3 && text.ends_with('/')) text.remove_suffix(1);
  const std::string scheme = lower_case(text.substr(0, mark));
  const auto authority = parse_authority(text.substr(mark + 3), usual_port_of(scheme));
  if (!is_word(scheme, "+.-") || !authority) return std::nullopt;
  return Origin{scheme, *authority};
}

// No page can point "localhost" or an address anywhere else.
bool allows_host(const net::Provenance& request, const std::vector<std::string>& hosts) {
  if (hosts.empty() && !request.came_by_loopback) return true;
  if (request.host.empty()) return true;  // No browser leaves it out.
  const std::optional<Authority> host = parse_authority(request.host, "");
  if (!host) return false;
  return host->name == "localhost" || is_ip_address(host->name) ||
         std::ranges::any_of(hosts, [&](const std::string& allowed) {
           return allowed == "*" || lower_case(allowed) == host->name;
         });
}

// A request in the clear may come from an https page, through a proxy that ends TLS.
bool is_own(const Origin& origin, const net::Provenance& request) {
  return (origin.scheme == "https" || (origin.scheme == "http" && !request.came_by_tls)) &&
         origin.authority == parse_authority(request.host, usual_port_of(origin.scheme));
}

bool allows_origin(const net::Provenance& request, const std::vector<std::string>& origins) {
  if (!request.origin) return true;
  const std::optional<Origin> origin = parse_origin(*request.origin);
  return (origin && is_own(*origin, request)) ||
         std::ranges::any_of(origins, [&](const std::string& allowed) {
           return allowed == "*" || (origin && parse_origin(allowed) == origin);
         });
}

}  // namespace

void check_http_settings(const HttpSettings& settings) {
  for (const std::string& host : settings.hosts) {
    if (host != "*" && !is_word(host, ".-_") && !is_ip_address(host)) {
      throw InputError(in_quotes(host) + " is no host's name; give one such as " +
                       "\"play.example.com\", with no scheme or port, or \"*\" for any");
    }
  }
  for (const std::string& origin : settings.origins) {
    if (origin != "*" && !parse_origin(origin)) {
      throw InputError(in_quotes(origin) + " is no origin; give one such as " +
                       "\"https://example.com:8080\", with no path, or \"*\" for any");
    }
  }
}

namespace net {

std::optional<HttpRequest> parse_target(std::string_view target) {
  const std::optional<std::string> path = decoded(cut(target, '?'), false);
  if (!path || !path->starts_with('/') || has_control_character(*path) ||
      (*path + "/").find("/../") != std::string::npos) {
    return std::nullopt;
  }
  HttpRequest request{.path = *path};
  while (!target.empty()) {
    std::string_view pair = cut(target, '&');
    if (pair.empty()) continue;
    const std::optional<std::string> name = decoded(cut(pair, '='), true);
    const std::optional<std::string> value = decoded(pair, true);
    if (!name || !value) return std::nullopt;
    request.query.emplace(*name, *value);
  }
  return request;
}

std::optional<std::string> objection_to(const Provenance& request, const HttpSettings& settings) {
  if (!allows_host(request, settings.hosts)) {
    return "this server does not answer to " + in_quotes(request.host) +
           "; call it by its IP address, or add the name to the hosts in its config";
  }
  if (!allows_origin(request, settings.origins)) {
    return "pages from " + in_quotes(*request.origin) +
           " may not call this server; add theirs to the origins in its config";
  }
  return std::nullopt;
}

bool is_sendable(const HttpResponse& response) {
  return response.status >= 200 && response.status < 600 &&
         !has_control_character(response.content_type) &&
         std::ranges::all_of(response.headers, [](const auto& header) {
           return is_word(header.first, "-") && !has_control_character(header.second);
         });
}

std::string head_of(const HttpResponse& response, std::string_view reason, bool keeps_alive) {
  std::string head = "HTTP/1.1 " + std::to_string(response.status) + " ";
  head.append(reason).append("\r\n");
  const auto add = [&head](std::string_view name, std::string_view value) {
    head.append(name).append(": ").append(value).append("\r\n");
  };
  if (has_body(response.status)) {
    add("Content-Type", response.content_type);
    add("Content-Length", std::to_string(response.body.size()));
  }
  add("X-Content-Type-Options", "nosniff");  // Or a browser might take a user's text for a page.
  add("Connection", keeps_alive ? "keep-alive" : "close");
  for (const auto& [name, value] : response.headers) add(name, value);
  return head + "\r\n";
}

}  // namespace net
}  // namespace broadside
