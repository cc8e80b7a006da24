#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/host/host.hpp"
#include "server/journal/disk/disk.hpp"

// The pages of the admin port, independent of sockets.
namespace broadside {

struct AdminPage {
  unsigned status = 200;
  std::string body;
  std::string_view content_type = "text/plain; charset=utf-8";
};

AdminPage health_page(const HostStatus& status);
AdminPage readiness_page(const HostStatus& status);

// These read from `disk`, which is null if the server has no data directory. They validate their
// string arguments, which come straight from the request.
AdminPage latest_results_page(Disk* disk, std::optional<std::string_view> count,
                              std::optional<std::string_view> before);
AdminPage result_page(Disk* disk, std::string_view match_id);

}  // namespace broadside
