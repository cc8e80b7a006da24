#include "server/host/queries/queries.hpp"

#include <atomic>

#include "proto/framing.hpp"
#include "proto/messages.hpp"
#include "server/host/queries/inspector.hpp"
#include "server/journal/journal.hpp"
#include "server/journal/read/playback.hpp"
#include "server/wire/catalog_queries.hpp"

namespace broadside {

struct Queries::Impl {
  explicit Impl(std::shared_ptr<const Catalog> given)
      : catalog(std::move(given)), answers(catalog) {}

  v1::Answer answer(const v1::Query& query, const QueryContext& context) const {
    switch (query.kind_case()) {
      case v1::Query::kShot:
      case v1::Query::kPlate:
      case v1::Query::kPaint:
        return inspect(query, catalog, context.settings.rules);
      case v1::Query::kArmor:
      case v1::Query::kLand:
        if (query.armor().recorded_match_id() == 0 && query.land().recorded_match_id() == 0) break;
        [[fallthrough]];
      case v1::Query::kRecordings:
      case v1::Query::kPlayback:
        if (context.journal == nullptr) return answer_without_recordings(query);
        return context.journal->playback().answer(query, context.rights);
      case v1::Query::kAim:
      case v1::Query::kContent:
      case v1::Query::KIND_NOT_SET:
        break;
    }
    return answers.answer(query, context.settings);
  }

  const std::shared_ptr<const Catalog> catalog;
  const CatalogQueries answers;
  std::atomic<std::size_t> waiting = 0;
};

Queries::Queries(std::shared_ptr<const Catalog> catalog, Executor& workers)
    : impl_(std::make_shared<Impl>(std::move(catalog))), workers_(workers) {}

bool Queries::ask(const v1::Query& query, QueryContext context, std::shared_ptr<Link> link) {
  if (impl_->waiting++ >= waiting_max) {
    --impl_->waiting;
    return false;
  }
  workers_.run_at(Instant{},
                  [impl = impl_, query, context = std::move(context), link = std::move(link)] {
                    v1::ServerMessage message;
                    *message.mutable_answer() = impl->answer(query, context);
                    message.mutable_answer()->set_query_id(query.query_id());
                    message.mutable_answer()->set_content_changed(context.content_changed);
                    --impl->waiting;
                    link->send(to_frame(message), {});
                  });
  return true;
}

}  // namespace broadside
