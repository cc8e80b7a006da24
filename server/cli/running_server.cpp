#include "server/cli/running_server.hpp"

#include <algorithm>
#include <thread>

namespace broadside {
namespace {

// Half of the cores for matches and half for sockets, which is about how the work divides.
unsigned half_of_the_cores() { return std::max(2U, std::thread::hardware_concurrency() / 2); }

}  // namespace

RunningServer::RunningServer(const Config& config, const std::shared_ptr<const Catalog>& catalog,
                             Log& log)
    : pool_(config.match_threads.value_or(half_of_the_cores())),
      host_(host_settings(config, *catalog), catalog, {clock_, pool_, workers_, log}),
      tcp_(TcpSettings{.bind = config.bind,
                       .port = config.port,
                       .threads = config.network_threads.value_or(half_of_the_cores()),
                       .outbox_bytes = config.host.limits.outbox_bytes,
                       .stall_s = config.stall_s},
           host_, log) {}

// The pools go before the host, whose parts their tasks refer to.
RunningServer::~RunningServer() {
  pool_.stop();
  workers_.stop();
}

}  // namespace broadside
