#include "server/host/queries/queries.hpp"

#include <atomic>

#include "proto/framing.hpp"
#include "proto/messages.hpp"
#include "server/host/queries/inspector.hpp"
#include "server/journal/journal.hpp"
#include "server/journal/read/playback.hpp"
#include "server/wire/catalog_queries.hpp"

namespace broadside {

struct Queries::Desk {
  explicit Desk(std::shared_ptr<const Catalog> given)
      : catalog(std::move(given)), answers(catalog) {}

  v1::Answer answer(const v1::Query& query, const Asker& asker) const {
    if (is_inspection(query)) return inspect(query, catalog, asker.settings.rules);
    if (!is_about_recordings(query)) return answers.answer(query, asker.settings);
    if (asker.journal != nullptr) return asker.journal->playback().answer(query, asker.rights);
    return answer_without_recordings(query);
  }

  const std::shared_ptr<const Catalog> catalog;
  const Answers answers;
  std::atomic<std::size_t> waiting = 0;
};

Queries::Queries(std::shared_ptr<const Catalog> catalog, Executor& workers)
    : desk_(std::make_shared<Desk>(std::move(catalog))), workers_(workers) {}

bool Queries::ask(const v1::Query& query, Asker asker, std::shared_ptr<Link> link) {
  if (desk_->waiting++ >= waiting_max) {
    --desk_->waiting;
    return false;
  }
  workers_.run_at(Instant{},
                  [desk = desk_, query, asker = std::move(asker), link = std::move(link)] {
                    v1::ServerMessage message;
                    *message.mutable_answer() = desk->answer(query, asker);
                    message.mutable_answer()->set_query_id(query.query_id());
                    message.mutable_answer()->set_content_changed(asker.content_changed);
                    --desk->waiting;
                    link->send(to_frame(message), {});
                  });
  return true;
}

}  // namespace broadside
