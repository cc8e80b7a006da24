#include "server/net/http_rules.hpp"

#include <algorithm>
#include <ctime>

#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>
#include <fmt/chrono.h>

#include "common/text.hpp"
#include "server/net/proxies.hpp"

namespace broadside {
namespace {

namespace urls = boost::urls;

constexpr std::string_view letters_and_digits = "abcdefghijklmnopqrstuvwxyz0123456789";

bool is_word(std::string_view text, std::string_view marks) {
  return !text.empty() && std::ranges::all_of(lowered(text), [&](char each) {
    return letters_and_digits.find(each) != std::string_view::npos ||
           marks.find(each) != std::string_view::npos;
  });
}

bool has_control_character(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; });
}

// Browsers leave these characters in a query as they are, though RFC 3986 does not allow them.
std::string with_query_escaped(std::string_view target) {
  constexpr std::string_view unescaped = R"([\]^`{|})";
  const std::size_t query_at = std::min(target.find('?'), target.size());
  std::string escaped(target.substr(0, query_at));
  for (const char each : target.substr(query_at)) {
    if (unescaped.find(each) == std::string_view::npos) {
      escaped += each;
    } else {
      escaped += fmt::format("%{:02X}", static_cast<int>(each));
    }
  }
  return escaped;
}

// A host with an optional port.
struct Authority {
  std::string name;  // In lower case. An IPv6 address keeps its brackets.
  std::string port;
  bool is_ip_address = false;

  bool operator==(const Authority&) const = default;
};

std::optional<Authority> parse_authority(std::string_view text, std::string_view default_port) {
  const auto parsed = urls::parse_authority(text);
  if (!parsed || parsed->has_userinfo()) return std::nullopt;
  const urls::host_type type = parsed->host_type();
  Authority authority{lowered(std::string(parsed->encoded_host())), std::string(default_port),
                      type == urls::host_type::ipv4 || type == urls::host_type::ipv6};
  if (parsed->has_port()) authority.port = parsed->port();
  if (!authority.is_ip_address && !is_word(authority.name, ".-_")) return std::nullopt;
  return authority;
}

struct Origin {
  std::string scheme;
  Authority authority;

  bool operator==(const Origin&) const = default;
};

std::string_view default_port_of(std::string_view scheme) {
  return scheme == "https" ? "443" : "80";
}

std::optional<Origin> parse_origin(std::string_view text) {
  const auto url = urls::parse_absolute_uri(text);
  if (!url || url->has_query() || !url->encoded_segments().empty()) return std::nullopt;
  const std::string scheme = lowered(url->scheme());
  const auto authority =
      parse_authority(std::string(url->encoded_authority()), default_port_of(scheme));
  if (!authority) return std::nullopt;
  return Origin{scheme, *authority};
}

// DNS rebinding cannot forge "localhost" or an IP address, so those are always allowed.
bool allows_host(const net::RequestSource& request, const std::vector<std::string>& hosts) {
  if (hosts.empty() && !request.came_by_loopback) return true;
  if (request.host.empty()) return true;  // Browsers always send a Host.
  const std::optional<Authority> host = parse_authority(request.host, "");
  if (!host) return false;
  return host->name == "localhost" || host->is_ip_address ||
         std::ranges::any_of(hosts, [&](const std::string& allowed) {
           return allowed == "*" || lowered(allowed) == host->name;
         });
}

// A plain HTTP request may come from an https page, through a proxy that terminates TLS.
bool is_own(const Origin& origin, const net::RequestSource& request) {
  return (origin.scheme == "https" || (origin.scheme == "http" && !request.came_by_tls)) &&
         origin.authority == parse_authority(request.host, default_port_of(origin.scheme));
}

bool allows_origin(const net::RequestSource& request, const std::vector<std::string>& origins) {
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
    const std::optional<Authority> parsed = parse_authority(host, "");
    if (host != "*" && (!parsed || parsed->name != lowered(host))) {
      throw InputError(in_quotes(host) + " is not a host name; give one such as " +
                       "\"play.example.com\", with no scheme or port, or \"*\" for any");
    }
  }
  for (const std::string& origin : settings.origins) {
    if (origin != "*" && !parse_origin(origin)) {
      throw InputError(in_quotes(origin) + " is not an origin; give one such as " +
                       "\"https://example.com:8080\", with no path, or \"*\" for any");
    }
  }
  const net::TrustedProxies trial(settings.trusted_proxies);
}

namespace net {

std::optional<Target> parse_target(std::string_view text) {
  const std::string escaped = with_query_escaped(text);
  const bool is_path = escaped.starts_with('/');
  const auto url = is_path ? urls::parse_origin_form(escaped) : urls::parse_absolute_uri(escaped);
  if (!url) return std::nullopt;
  Target target{{.path = url->path()}, std::string(url->encoded_authority())};
  const bool is_http =
      url->scheme_id() == urls::scheme::http || url->scheme_id() == urls::scheme::https;
  if (!is_path && (!is_http || !parse_authority(target.authority, ""))) return std::nullopt;

  std::string& path = target.request.path;
  if (path.empty()) path = "/";
  if (has_control_character(path) || (path + "/").find("/../") != std::string::npos) {
    return std::nullopt;
  }
  for (const auto& param : url->params()) {
    if (!param.key.empty() || param.has_value) target.request.query.emplace(param.key, param.value);
  }
  return target;
}

std::optional<std::string> why_forbidden(const RequestSource& request,
                                         const HttpSettings& settings) {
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

std::string http_date() {
  return fmt::format("{:%a, %d %b %Y %T} GMT", fmt::gmtime(std::time(nullptr)));
}

std::string head_of(const HttpResponse& response, std::string_view reason, bool keeps_alive) {
  std::string head = "HTTP/1.1 " + std::to_string(response.status) + " ";
  head.append(reason).append("\r\n");
  const auto add = [&head](std::string_view name, std::string_view value) {
    head.append(name).append(": ").append(value).append("\r\n");
  };
  add("Date", http_date());
  if (has_body(response.status)) {
    add("Content-Type", response.content_type);
    add("Content-Length", std::to_string(response.body.size()));
  }
  // This stops a browser from treating a user's text as a page.
  add("X-Content-Type-Options", "nosniff");
  add("Connection", keeps_alive ? "keep-alive" : "close");
  for (const auto& [name, value] : response.headers) add(name, value);
  return head + "\r\n";
}

}  // namespace net
}  // namespace broadside
