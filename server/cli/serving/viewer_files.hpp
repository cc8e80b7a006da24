#pragma once

#include <filesystem>
#include <optional>

#include "server/net/http.hpp"

namespace broadside {

// The viewer's page, script and style, from `viewer/` in the bundled directory. They are read at
// each request, so a viewer that is built later needs no restart. They hold nothing of any match.
HttpResponse answer_with_viewer(const std::optional<std::filesystem::path>& bundled_dir,
                                const HttpRequest& request);

}  // namespace broadside
