#include "server/journal/read/playback.hpp"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/read/results.hpp"
#include "server/wire/catalog_queries.hpp"

namespace broadside {
namespace {

// A page ends with the event or the snapshot that takes it past this.
constexpr std::size_t playback_page_bytes = 56'000;

// This limits the work for one page of a match in which nothing happens.
constexpr int entries_per_page_max = 50'000;

constexpr int recordings_per_list = 25;

bool may_watch(const RecordingHeader& header, const Rights& rights) {
  return (rights.match_id == 0 || rights.match_id == header.match_id) &&
         (rights.match_key.empty() || rights.match_key == header.plan.key) &&
         (rights.direct || header.plan.allows_spectators);
}

v1::RecordingInfo info_in(const std::string& result_json) try {
  const auto result = nlohmann::json::parse(result_json);
  v1::RecordingInfo info;
  info.set_match_id(result.at("match_id"));
  info.set_name(result.at("name").get<std::string>());
  info.set_map_name(result.at("map_name").get<std::string>());
  info.set_rules(result.at("rules").get<std::string>());
  info.set_began_unix_s(result.at("began_unix_s"));
  info.set_elapsed_s(result.at("elapsed_s"));
  info.set_winning_team(result.at("winning_team"));
  info.set_ships(static_cast<std::uint32_t>(result.at("scoreboard").size()));
  return info;
} catch (const nlohmann::json::exception&) {
  throw InputError("its result is damaged");
}

MatchId recording_of_mesh(const v1::Query& query) {
  return query.has_armor() ? query.armor().recorded_match_id() : query.land().recorded_match_id();
}

}  // namespace

v1::Answer answer_without_recordings(const v1::Query& query) {
  v1::Answer out;
  if (query.has_recordings()) {
    out.mutable_recordings();
  } else {
    out.set_refusal(v1::REFUSAL_NO_SUCH_RECORDING);
  }
  return out;
}

// One viewer's position in a recording.
class Playback::PlaybackCursor {
 public:
  PlaybackCursor(RecordingReader reader, Identity viewer)
      : reader_(std::move(reader)), viewer_(viewer) {}

  const RecordingHeader& header() const { return reader_.header(); }
  Identity viewer() const { return viewer_; }
  std::uint32_t next_page() const { return next_page_; }
  Instant used_at() const { return used_at_; }

  // Damage ends the recording, as a torn tail does.
  void read_page(Instant now, v1::PlaybackAnswer& out) {
    used_at_ = now;
    std::size_t bytes = 0;
    if (next_page_++ == 0) {
      out.mutable_settings()->ParseFromString(header().wire_settings);
      out.mutable_content()->ParseFromString(header().wire_content);
      bytes = out.ByteSizeLong();
    }
    try {
      for (int entries = 0; bytes < playback_page_bytes && entries < entries_per_page_max;) {
        if (events_sent_ < flush_.events.size()) {
          const EncodedEvent& encoded = flush_.events[events_sent_++];
          if (!encoded.is_redacted) bytes += add(*encoded.bytes, *out.add_events());
        } else if (!flush_.snapshot.empty()) {
          bytes += add(std::exchange(flush_.snapshot, {}), *out.add_snapshots());
        } else if (++entries; !read_entry()) {
          return;
        }
      }
      out.set_more(true);
    } catch (const DamagedRecording&) {
      out.set_more(false);
    }
  }

 private:
  std::size_t add(const std::string& bytes, google::protobuf::MessageLite& message) const {
    if (!message.ParseFromString(bytes)) reader_.refuse("a stored message is wrong");
    return bytes.size() + 4;
  }

  bool read_entry() {
    std::optional<RecordingEntry> entry = reader_.next();
    if (auto* const flush = entry ? std::get_if<RecordedFlush>(&*entry) : nullptr) {
      flush_ = std::move(*flush);
      events_sent_ = 0;
    }
    return entry.has_value();
  }

  RecordingReader reader_;
  Identity viewer_;
  RecordedFlush flush_;
  std::size_t events_sent_ = 0;  // Counts the events of `flush_`.
  std::uint32_t next_page_ = 0;
  Instant used_at_;
};

Playback::Playback(JournalContext& context, ContentStore& content, bool has_recordings)
    : context_(context), content_(content), has_recordings_(has_recordings) {}

Playback::~Playback() = default;

v1::Answer Playback::answer(const v1::Query& query, const Rights& rights, Identity viewer) {
  if (!has_recordings_) return answer_without_recordings(query);
  const std::scoped_lock lock(mutex_);
  v1::Answer out;
  try {
    if (!rights.spectate) {
      out.set_refusal(v1::REFUSAL_NOT_ALLOWED);
    } else if (query.has_recordings()) {
      list(query.recordings(), rights, out);
    } else if (query.has_playback()) {
      play(query.playback(), rights, viewer, out);
    } else {
      show_mesh(query, rights, out);
    }
  } catch (const InputError& error) {
    context_.log.write(LogLevel::debug, {}, std::string("no playback: ") + error.what());
    out.Clear();
    out.set_refusal(v1::REFUSAL_NO_SUCH_RECORDING);
  }
  return out;
}

std::optional<RecordingReader> Playback::open(MatchId id, const Rights& rights,
                                              v1::RecordingInfo& info) const {
  const std::optional<std::string> result = find_result(context_.disk, id);
  if (!result) return std::nullopt;
  const std::string path = replays_folder.path(id);
  RecordingReader reader(context_.disk.open(path, Disk::Mode::read), path);
  if (reader.header().match_id != id || !may_watch(reader.header(), rights)) return std::nullopt;
  info = info_in(*result);
  return reader;
}

void Playback::list(const v1::RecordingsQuery& query, const Rights& rights, v1::Answer& out) const {
  v1::RecordingsAnswer& list = *out.mutable_recordings();
  list.set_is_recording(true);
  const auto previous = [this](MatchId before) {
    return context_.finished.previous(FinishedMatches::With::recording,
                                      before == 0 ? std::nullopt : std::optional(before));
  };
  MatchId id = query.before_match_id();
  for (int count = 0; count < recordings_per_list; ++count) {
    const std::optional<MatchId> next = previous(id);
    if (!next) return;
    id = *next;
    try {
      if (v1::RecordingInfo info; open(id, rights, info)) *list.add_recordings() = std::move(info);
    } catch (const InputError& error) {
      context_.log.write(LogLevel::debug, {id}, std::string("not listed: ") + error.what());
    }
  }
  if (previous(id)) list.set_before_match_id(id);
}

// Evicts the longest idle cursor. If none is idle, a viewer gives up one of its own, unless another
// viewer has more than it would then have.
bool Playback::make_room_for(Identity viewer) {
  if (cursors_.size() < cursors_max) return true;
  auto evicted = cursors_.begin();
  if (to_seconds(context_.clock.now() - evicted->used_at()) < cursor_kept_s) {
    const auto held_by = [this](Identity one) {
      return std::ranges::count(cursors_, one, &PlaybackCursor::viewer);
    };
    evicted = std::ranges::max_element(
        cursors_, {}, [&](const PlaybackCursor& one) { return held_by(one.viewer()); });
    if (held_by(evicted->viewer()) <= held_by(viewer) + 1)
      evicted = std::ranges::find(cursors_, viewer, &PlaybackCursor::viewer);
  }
  if (evicted == cursors_.end()) return false;
  cursors_.erase(evicted);
  return true;
}

void Playback::play(const v1::PlaybackQuery& query, const Rights& rights, Identity viewer,
                    v1::Answer& out) {
  const Instant now = context_.clock.now();
  std::list<PlaybackCursor> own;
  if (query.page() == 0) {
    v1::RecordingInfo info;
    std::optional<RecordingReader> reader = open(query.match_id(), rights, info);
    if (!reader) return out.set_refusal(v1::REFUSAL_NO_SUCH_RECORDING);
    if (!make_room_for(viewer)) return out.set_refusal(v1::REFUSAL_TOO_MANY_QUERIES);
    own.emplace_back(std::move(*reader), viewer);
    *out.mutable_playback()->mutable_info() = std::move(info);
  } else {
    const auto cursor = std::ranges::find_if(cursors_, [&](const PlaybackCursor& one) {
      return one.viewer() == viewer && one.header().match_id == query.match_id() &&
             one.next_page() == query.page() && may_watch(one.header(), rights);
    });
    if (cursor == cursors_.end()) return out.set_refusal(v1::REFUSAL_PLAYBACK_EXPIRED);
    own.splice(own.end(), cursors_, cursor);
  }
  own.front().read_page(now, *out.mutable_playback());
  if (out.playback().more()) cursors_.splice(cursors_.end(), own);
}

void Playback::show_mesh(const v1::Query& query, const Rights& rights, v1::Answer& out) {
  v1::RecordingInfo info;
  const std::optional<RecordingReader> reader = open(recording_of_mesh(query), rights, info);
  if (!reader) return out.set_refusal(v1::REFUSAL_NO_SUCH_RECORDING);
  if (const std::string& hash = reader->header().content.whole; hash != meshes_hash_) {
    meshes_ = std::make_unique<const CatalogQueries>(content_.find(hash));
    meshes_hash_ = hash;
  }
  out = meshes_->answer(query, {});
}

}  // namespace broadside
