#pragma once

#include <string>
#include <string_view>

#include <storage.pb.h>

#include "server/journal/format/records.hpp"

// Reads format version 1, which release 1.0 wrote, into the messages of storage.proto. This folder
// is frozen: it names no struct of the server, so nothing that is added to those can change it. All
// of it throws Malformed.
namespace broadside::version1 {

inline constexpr std::string_view recording_preamble{"BSRP\1\0\0\0", 8};
inline constexpr std::string_view content_preamble{"BSCT\1\0\0\0", 8};

// Returns the body that the current version has for the same record.
std::string convert_record(RecordKind kind, std::string_view body);

// Takes a whole "BSST" block.
stored::BattleState decode_checkpoint(std::string_view bytes);

// Takes what follows the preamble of a content file. The file's id was the hash of those bytes.
stored::Catalog decode_catalog(std::string_view bytes);

}  // namespace broadside::version1
