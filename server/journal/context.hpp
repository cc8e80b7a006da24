#pragma once

#include <atomic>
#include <vector>

#include "server/journal/disk/finished_matches.hpp"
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
  FinishedMatches finished;
  std::atomic<std::size_t> queued_bytes = 0;  // Bytes that wait for the writer.
  std::atomic<std::size_t> unrecorded_matches = 0;
  std::atomic<std::uint64_t> progress = 0;  // Counts finished pieces of work.
  // The appenders of running matches. Only the writer uses the list.
  std::vector<std::weak_ptr<FileAppender>> appenders;
  Strand writer;
  Strand syncer;  // It is separate so that syncs neither delay writes nor wait for compression.
  Strand background;
};

}  // namespace broadside
