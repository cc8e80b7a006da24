#include "server/cli/serving/viewer_files.hpp"

#include <algorithm>
#include <array>

#include "common/read_file.hpp"

namespace broadside {
namespace {

struct ViewerFile {
  std::string_view path;
  const char* name;
  const char* content_type;
};

constexpr auto viewer_files = std::to_array<ViewerFile>({
    {"/", "index.html", "text/html; charset=utf-8"},
    {"/viewer.js", "viewer.js", "text/javascript; charset=utf-8"},
    {"/viewer.css", "viewer.css", "text/css; charset=utf-8"},
    {"/icon.svg", "icon.svg", "image/svg+xml"},
});

constexpr std::size_t viewer_file_bytes_max = 16 << 20;

// This policy makes the browser refuse resources from other hosts, and any script in a player's
// name.
constexpr const char* content_policy =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

constexpr const char* page_without_viewer = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Broadside</title>
<link rel="icon" href="data:,">
<h1>This server was built without its viewer</h1>
<p>To add it, run <code>scripts/viewer</code> in Broadside's source, which needs Node 18 or later. That
leaves it in <code>build/share/broadside/viewer</code>. If the server is installed, copy that folder
into its <code>share/broadside</code>. Then load this page again.
<p>The game itself is served here all the same, over WebSocket at <code>/ws</code>.
)";

}  // namespace

HttpResponse answer_with_viewer(const std::optional<std::filesystem::path>& bundled_dir,
                                const HttpRequest& request) {
  const auto* const file = std::ranges::find(viewer_files, request.path, &ViewerFile::path);
  HttpResponse missing{.status = 404, .body = "the viewer is at /, and WebSocket at /ws\n"};
  if (file == viewer_files.end()) return missing;

  HttpResponse response{.content_type = file->content_type,
                        .headers = {{"Content-Security-Policy", content_policy},
                                    {"Cache-Control", "no-cache"},
                                    {"Referrer-Policy", "no-referrer"}}};
  std::error_code unknown;
  if (bundled_dir && is_regular_file(*bundled_dir / "viewer" / file->name, unknown)) {
    response.body = read_file(*bundled_dir / "viewer" / file->name, viewer_file_bytes_max);
  } else if (request.path == "/") {
    response.body = page_without_viewer;
  } else {
    return missing;
  }
  return response;
}

}  // namespace broadside
