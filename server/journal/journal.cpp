#include "server/journal/journal.hpp"

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/format/wire_messages.hpp"
#include "server/journal/read/playback.hpp"
#include "server/journal/read/recovery.hpp"
#include "server/journal/read/results.hpp"
#include "server/journal/schema/known_fields.hpp"
#include "server/journal/write/file_appender.hpp"
#include "server/journal/write/result_sender.hpp"

namespace broadside {

struct Journal::Impl {
  Impl(const Dependencies& dependencies, Retention retention)
      : context(dependencies),
        content(context),
        archive(context, content, retention),
        playback(context, content, retention.keeps_finished) {}

  JournalContext context;
  ContentStore content;
  Archive archive;
  Playback playback;
  std::atomic<bool> is_check_queued = false;
};

Journal::Journal(Dependencies dependencies, Retention retention)
    : impl_(std::make_unique<Impl>(dependencies, retention)) {}

Journal::~Journal() = default;

std::vector<RecoveredMatch> Journal::recover(const std::shared_ptr<const Catalog>& catalog,
                                             double recent_s) {
  JournalContext& context = impl_->context;
  context.errors.attempt(0, "half-written files are not deleted",
                         [&] { remove_temp_files(context.disk); });
  impl_->archive.load();
  std::vector<MatchId> unsent;
  if (context.results != nullptr) {
    context.errors.attempt(0, "stored results are not sent",
                           [&] { unsent = context.results->load(); });
  }
  prepare(catalog);
  std::vector<RecoveredMatch> matches =
      recover_matches(context, impl_->archive, impl_->content, recent_s);
  for (const RecoveredMatch& match : matches) {
    if (!match.recorder) continue;
    context.meter.count(Counter::matches_recovered, 1);
    context.log.write(LogLevel::info, {.match_id = match.id}, "rebuilt from its recording");
  }
  // This runs after the tasks that finish matches, so that a sent result is not stored again.
  context.background.post([&context, unsent] {
    for (const MatchId id : unsent) context.results->release(id);
  });
  impl_->archive.scan_later();
  return matches;
}

MatchId Journal::last_match_id() const { return impl_->archive.last_id(); }

void Journal::prepare(const std::shared_ptr<const Catalog>& catalog) {
  impl_->content.prepare(catalog);
}

std::unique_ptr<Recorder> Journal::begin(MatchId id, const MatchPlan& plan,
                                         const std::shared_ptr<const Catalog>& catalog) {
  impl_->archive.observe_id(id);
  ContentStore::ContentInfo info = impl_->content.info(catalog);
  const RecordingHeader header{.server_version = this_server_version(),
                               .match_id = id,
                               .began_unix_s = impl_->context.clock.unix_s(),
                               .plan = plan,
                               .rules = name_rules(plan.battle.rules),
                               .content = std::move(info.hashes),
                               .wire_content = std::move(info.wire_content),
                               .wire_settings = encode_settings(plan, *catalog),
                               .known_fields = current_fields()};
  return std::make_unique<Recorder>(impl_->context, impl_->archive, impl_->content, catalog,
                                    header);
}

std::vector<std::string> Journal::latest_results(std::size_t count, std::optional<MatchId> before) {
  return broadside::latest_results(impl_->context.disk, impl_->context.finished, count, before);
}

std::optional<std::string> Journal::find_result(MatchId id) {
  return broadside::find_result(impl_->context.disk, id);
}

Playback& Journal::playback() { return impl_->playback; }

EndedKeys& Journal::ended_keys() { return impl_->archive.ended_keys(); }

std::size_t Journal::unrecorded_matches() const { return impl_->context.unrecorded_matches; }

std::size_t Journal::unwritten_results() const { return impl_->archive.unwritten_results(); }

void Journal::run_maintenance() {
  impl_->archive.retry_later();
  impl_->archive.scan_if_due();
  if (impl_->is_check_queued.exchange(true)) return;
  impl_->context.writer.post([&impl = *impl_] {
    impl.is_check_queued = false;
    std::erase_if(impl.context.appenders, [](const auto& appender) { return appender.expired(); });
    for (const std::weak_ptr<FileAppender>& weak : impl.context.appenders) {
      if (const std::shared_ptr<FileAppender> appender = weak.lock()) appender->check();
    }
  });
}

bool Journal::is_incomplete() const { return impl_->archive.is_incomplete(); }

// Each strand posts work only to later ones, so one pass is enough.
bool Journal::wait_until_idle(double stall_s) {
  JournalContext& context = impl_->context;
  for (Strand* const strand : {&context.writer, &context.syncer, &context.background}) {
    for (std::uint64_t before = context.progress;
         !strand->wait_until_idle(std::chrono::steady_clock::now() + from_seconds(stall_s));) {
      const std::uint64_t after = context.progress;
      if (std::exchange(before, after) == after) return false;
    }
  }
  return true;
}

}  // namespace broadside
