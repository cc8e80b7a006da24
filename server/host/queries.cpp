#include "server/host/queries.hpp"

#include <atomic>

#include "proto/framing.hpp"
#include "proto/messages.hpp"
#include "server/wire/answers.hpp"

namespace broadside {

struct Queries::Desk {
  explicit Desk(std::shared_ptr<const Catalog> catalog) : answers(std::move(catalog)) {}

  const Answers answers;
  std::atomic<std::size_t> waiting = 0;
};

Queries::Queries(std::shared_ptr<const Catalog> catalog, Executor& workers)
    : desk_(std::make_shared<Desk>(std::move(catalog))), workers_(workers) {}

bool Queries::ask(const v1::Query& query, const MatchSettings& settings,
                  std::shared_ptr<Link> link) {
  if (desk_->waiting++ >= waiting_max) {
    --desk_->waiting;
    return false;
  }
  workers_.run_at(Instant{}, [desk = desk_, query, settings, link = std::move(link)] {
    v1::ServerMessage message;
    *message.mutable_answer() = desk->answers.answer(query, settings);
    --desk->waiting;
    link->send(to_frame(message), {});
  });
  return true;
}

}  // namespace broadside
