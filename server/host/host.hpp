#pragma once

#include <memory>

#include "server/battle/catalog.hpp"
#include "server/host/environment.hpp"
#include "server/host/settings.hpp"
#include "server/host/transport.hpp"

namespace broadside {

// The whole server but for its sockets and threads: messages and time in, bytes out.
//
// Before it is destroyed, the executor of ticks must have stopped and every inlet must be out of
// use.
class Host final : public Service {
 public:
  Host(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog,
       Environment environment);
  ~Host() override;

  std::shared_ptr<Inlet> connect(std::shared_ptr<Link> link, Remote remote) override;

  std::size_t match_count() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace broadside
