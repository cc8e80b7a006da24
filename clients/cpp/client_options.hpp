#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace broadside {

// What a client has to say that is in no message from the server.
struct ClientNotice {
  enum class Kind {
    dropped,       // It is trying to come back. Lists, creations and queries under way are lost.
    resumed,       // It is back. In a match, the `joined` that follows says whether it is fresh.
    match_gone,    // Its match would not have it back. It is in none, and may join another.
    result_lost,   // The order may have been carried out, but its result may never come.
    order_unsent,  // The order was still waiting to go when its match was over.
  };

  Kind kind;
  std::uint32_t order_id = 0;
  std::string cause{};  // Of a drop, for people.
};

struct ClientOptions {
  // Asked at each connection, so that it can replace a token that has run out.
  std::function<std::string()> token{};

  // The call may use the client, but must not destroy it.
  std::function<void(const ClientNotice&)> on_notice{};

  double give_up_s = 60;  // How long it tries to come back after a drop; 0 for not at all.
  double silence_s = 6;   // A connection that brings nothing for this long has dropped.

  // Of orders, and of other messages, that wait while it is away. More are turned down.
  std::size_t waiting_max = 1024;
};

}  // namespace broadside
