#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "server/battle/catalog/catalog.hpp"
#include "server/journal/read/reader.hpp"

namespace broadside {

// Picks a recording's catalog by name out of another, or else returns a line for each ship, shell
// and map that is missing there or differs in a known field. One with no hash is not compared.
std::variant<Catalog, std::vector<std::string>> pick_content(const ContentHashes& wanted,
                                                             const KnownFields& known,
                                                             const Catalog& available);

struct VerifyResult {
  std::uint32_t ticks = 0;  // How many ticks agree.
  std::uint64_t events = 0;
  std::optional<std::string> difference;  // The first difference.
  std::vector<RecordingGap> gaps;
  std::string server_version;  // The version that wrote the last part that was compared.
};

// Simulates a recording again from its start, and from the checkpoint after each gap, and compares
// digests, events and checkpoints in the fields that the recording knew. The catalog must be the
// one that its header names. Throws what the reader does.
VerifyResult verify_recording(RecordingReader& reader,
                              const std::shared_ptr<const Catalog>& catalog);

}  // namespace broadside
