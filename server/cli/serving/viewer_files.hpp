#pragma once

#include <filesystem>
#include <optional>

#include "server/net/http.hpp"

namespace broadside {

// Serves the viewer's files from `viewer/` in the bundled directory. They are read at each request,
// so a viewer that is built later needs no restart. They hold no match data.
HttpResponse answer_with_viewer(const std::optional<std::filesystem::path>& bundled_dir,
                                const HttpRequest& request);

}  // namespace broadside
