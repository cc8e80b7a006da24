#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <optional>

#include "proto/messages.hpp"
#include "server/base/rights.hpp"
#include "server/journal/read/reader.hpp"
#include "server/journal/write/content_store.hpp"

namespace broadside {

class CatalogQueries;

// Answers a query about recordings on a server that keeps none.
v1::Answer answer_without_recordings(const v1::Query& query);

// Plays finished matches to clients that could have watched them. It reads what is stored and
// simulates nothing. Any thread may call it, and each call waits for the disk.
class Playback {
 public:
  // A compressed recording can be read only from its start, so each viewer's cursor stays open.
  static constexpr std::size_t cursors_max = 32;
  static constexpr double cursor_kept_s = 5;  // A cursor idle for longer may be evicted.

  Playback(JournalContext& context, ContentStore& content, bool has_recordings);
  ~Playback();

  v1::Answer answer(const v1::Query& query, const Rights& rights, Identity viewer = no_identity);

 private:
  class PlaybackCursor;

  void list(const v1::RecordingsQuery& query, const Rights& rights, v1::Answer& out) const;
  bool make_room_for(Identity viewer);
  void play(const v1::PlaybackQuery& query, const Rights& rights, Identity viewer, v1::Answer& out);
  void show_mesh(const v1::Query& query, const Rights& rights, v1::Answer& out);

  // Returns none unless the match is finished and the rights allow it. Throws InputError.
  std::optional<RecordingReader> open(MatchId id, const Rights& rights,
                                      v1::RecordingInfo& info) const;

  JournalContext& context_;
  ContentStore& content_;
  const bool has_recordings_;
  std::mutex mutex_;
  std::list<PlaybackCursor> cursors_;  // The most recently used is last.
  std::string meshes_hash_;
  std::unique_ptr<const CatalogQueries> meshes_;  // For the content of the last mesh query.
};

}  // namespace broadside
