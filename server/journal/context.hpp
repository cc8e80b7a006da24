#pragma once

#include <atomic>
#include <vector>

#include "server/journal/error_reporter.hpp"
#include "server/journal/journal.hpp"
#include "server/journal/strand.hpp"

namespace broadside {

class FileAppender;

// What all parts of one journal share.
struct JournalContext {
  explicit JournalContext(const Journal::Dependencies& given)
      : disk(given.disk),
        clock(given.clock),
        log(given.log),
        meter(given.meter),
        results(given.results),
        errors(clock, log, meter),
        writer(given.writer, clock, progress),
        syncer(given.background, clock, progress),
        background(given.background, clock, progress) {}

  Disk& disk;
  const Clock& clock;
  Log& log;
  Meter& meter;
  ResultSender* results;
  ErrorReporter errors;
  std::atomic<std::size_t> queued_bytes = 0;  // On their way to the disk.
  std::atomic<std::size_t> unrecorded_matches = 0;
  std::atomic<std::uint64_t> progress = 0;  // Rises with each piece of work that is done.
  std::vector<std::weak_ptr<FileAppender>>
      appenders;  // Of running matches. The writer owns the list.
  Strand writer;
  Strand
      syncer;  // Apart from the others, so that no flush waits for a sync, nor a sync for a chore.
  Strand background;
};

}  // namespace broadside
