#pragma once

#include "server/journal/format/records.hpp"
#include "server/journal/schema/codec.hpp"
#include "tests/server/journal/fixture.hpp"

namespace broadside::test {

class TamperedRecording : public Recording {
 protected:
  // Changes the bodies of records, and gives them good checksums.
  void forge(const std::function<void(RecordKind, std::string&)>& change) {
    RecordStream records(disk.open(path, Disk::Mode::read), path);
    std::string forged(recording_preamble);
    while (const std::optional<Record> record = records.next()) {
      std::string body(record->body);
      change(record->kind, body);
      append_record({record->kind, forged.size(), body}, forged);
    }
    disk.put(path, forged);
    disk.remove("problems/1.txt");
  }

  void forge_flushes(const std::function<void(RecordedFlush&)>& change) {
    forge([&](RecordKind kind, std::string& body) {
      if (kind < RecordKind::flush) return;
      RecordedFlush flush = decode_flush(body).value;
      change(flush);
      body = encode_flush(flush);
    });
  }

  void forge_checkpoints(const std::function<void(BattleState&)>& change) {
    forge_flushes([&](RecordedFlush& flush) {
      if (flush.checkpoint.empty()) return;
      BattleState state = decode_checkpoint(flush.checkpoint);
      change(state);
      flush.checkpoint = encode_checkpoint(state);
    });
  }
};

}  // namespace broadside::test
