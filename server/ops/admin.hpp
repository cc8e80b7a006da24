#pragma once

#include <string_view>

#include "server/host/host.hpp"
#include "server/net/http.hpp"

// The pages of the admin port, independent of sockets.
namespace broadside {

HttpResponse health_page(const HostStatus& status);
HttpResponse readiness_page(const HostStatus& status);

// The journal is null if the server has no data directory. Both functions validate their other
// argument, which comes straight from the request.
HttpResponse latest_results_page(Journal* journal, const HttpRequest& request);
HttpResponse result_page(Journal* journal, std::string_view match_id);

}  // namespace broadside
