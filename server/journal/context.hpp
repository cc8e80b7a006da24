#pragma once

#include <atomic>
#include <vector>

#include "server/journal/error_reporter.hpp"
#include "server/journal/journal.hpp"
#include "server/journal/strand.hpp"

namespace broadside {

class Tape;

// What all parts of one journal share.
struct Workshop {
  explicit Workshop(const Journal::Surroundings& given)
      : disk(given.disk),
        clock(given.clock),
        log(given.log),
        meter(given.meter),
        results(given.results),
        alarm(clock, log, meter),
        writer(given.writer, clock, progress),
        syncer(given.chores, clock, progress),
        chores(given.chores, clock, progress) {}

  Disk& disk;
  const Clock& clock;
  Log& log;
  Meter& meter;
  ResultSender* results;
  Alarm alarm;
  std::atomic<std::size_t> queued_bytes = 0;  // On their way to the disk.
  std::atomic<std::size_t> unrecorded_matches = 0;
  std::atomic<std::uint64_t> progress = 0;  // Rises with each piece of work that is done.
  std::vector<std::weak_ptr<Tape>> tapes;   // Of running matches. The writer owns the list.
  Lane writer;
  Lane syncer;  // Apart from the others, so that no flush waits for a sync, nor a sync for a chore.
  Lane chores;
};

}  // namespace broadside
