#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

// What the author of a route sees of HTTP.
namespace broadside {

// A GET. A HEAD looks the same, and its response loses the body on the way out.
struct HttpRequest {
  std::string path;  // Decoded. It starts with "/", and has no control character or ".." segment.
  std::map<std::string, std::string, std::less<>> query;  // Decoded: any bytes at all.
};

struct HttpResponse {
  unsigned status = 200;
  std::string content_type = "text/plain; charset=utf-8";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

// Several threads may call it at once, and none of them serves a socket. If it throws, or puts a
// control character in a header, the client gets a 500 and the log gets the cause.
using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

}  // namespace broadside
