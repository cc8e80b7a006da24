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

bool is_about_recordings(const v1::Query& query);

// For a server that has no data directory.
v1::Answer answer_without_recordings(const v1::Query& query);

// Shows finished matches to those who could have watched them. It reads what is stored and
// simulates nothing. Any thread may call it, and each call waits for the disk.
class Playback {
 public:
  // A compressed recording reads only from its start, so each viewer's place is kept open.
  static constexpr std::size_t cursors_max = 32;
  static constexpr double cursor_kept_s = 5;  // After that, another viewer may have its room.

  Playback(JournalContext& context, ContentStore& content, bool has_recordings);
  ~Playback();

  v1::Answer answer(const v1::Query& query, const Rights& rights);

 private:
  class PlaybackCursor;

  void list(const v1::RecordingsQuery& query, const Rights& rights, v1::Answer& out) const;
  void play(const v1::PlaybackQuery& query, const Rights& rights, v1::Answer& out);
  void show_mesh(const v1::Query& query, const Rights& rights, v1::Answer& out);

  // None unless the match is finished and these rights are enough. Throws InputError.
  std::optional<RecordingReader> open(MatchId id, const Rights& rights,
                                      v1::RecordingInfo& info) const;

  JournalContext& context_;
  ContentStore& content_;
  const bool has_recordings_;
  std::mutex mutex_;
  std::list<PlaybackCursor> cursors_;  // The last used is last.
  std::string meshes_hash_;
  std::unique_ptr<const CatalogQueries> meshes_;  // Of the content that was last asked about.
};

}  // namespace broadside
