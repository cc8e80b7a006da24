#include "server/host/queries/queries.hpp"

#include "proto/messages.hpp"
#include "server/host/queries/inspector.hpp"
#include "server/journal/journal.hpp"
#include "server/journal/read/playback.hpp"

namespace broadside {
namespace {

enum class Source { catalog, inspector, recordings };

Source source_of(const v1::Query& query) {
  switch (query.kind_case()) {
    case v1::Query::kShot:
    case v1::Query::kPlate:
    case v1::Query::kPaint:
      return Source::inspector;
    case v1::Query::kArmor:
    case v1::Query::kLand:
      if (query.armor().recorded_match_id() == 0 && query.land().recorded_match_id() == 0) break;
      [[fallthrough]];
    case v1::Query::kRecordings:
    case v1::Query::kPlayback:
      return Source::recordings;
    case v1::Query::kAim:
    case v1::Query::kContent:
    case v1::Query::KIND_NOT_SET:
      break;
  }
  return Source::catalog;
}

}  // namespace

bool is_slow(const v1::Query& query) {
  return source_of(query) != Source::catalog && !query.has_plate();
}

v1::Answer Queries::answer(const v1::Query& query, const QueryContext& context) const {
  v1::Answer out = work_out(query, context);
  out.set_query_id(query.query_id());
  out.set_content_changed(context.content_changed);
  return out;
}

v1::Answer Queries::work_out(const v1::Query& query, const QueryContext& context) const {
  switch (source_of(query)) {
    case Source::inspector:
      return inspect(query, catalog_, context.settings.rules);
    case Source::recordings:
      if (context.journal == nullptr) return answer_without_recordings(query);
      return context.journal->playback().answer(query, context.rights, context.client);
    case Source::catalog:
      break;
  }
  return catalog_queries_.answer(query, context.settings);
}

}  // namespace broadside
