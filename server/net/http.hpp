#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

// The HTTP types that request handlers use.
namespace broadside {

// A GET or HEAD request. For HEAD, the server drops the response's body.
struct HttpRequest {
  // The decoded path. It starts with "/", and has no control character or ".." segment.
  std::string path;
  std::map<std::string, std::string, std::less<>> query;  // Decoded, so it may hold any bytes.
};

struct HttpResponse {
  unsigned status = 200;
  std::string content_type = "text/plain; charset=utf-8";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

// Several handler threads may call it at once. If it throws, or puts a control character in a
// header, the client gets a 500 and the cause is logged.
using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

}  // namespace broadside
