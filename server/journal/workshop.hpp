#pragma once

#include <atomic>

#include "server/journal/alarm.hpp"
#include "server/journal/journal.hpp"
#include "server/journal/lane.hpp"

namespace broadside {

// What all parts of one journal share.
struct Workshop {
  explicit Workshop(const Journal::Surroundings& given)
      : disk(given.disk),
        clock(given.clock),
        log(given.log),
        meter(given.meter),
        alarm(clock, log, meter),
        writer(given.writer, clock),
        chores(given.chores, clock) {}

  Disk& disk;
  const Clock& clock;
  Log& log;
  Meter& meter;
  Alarm alarm;
  std::atomic<std::size_t> queued_bytes = 0;  // On their way to the disk.
  std::atomic<std::size_t> unrecorded_matches = 0;
  std::atomic<std::size_t> unsaved_matches = 0;
  Lane writer;
  Lane chores;
};

}  // namespace broadside
