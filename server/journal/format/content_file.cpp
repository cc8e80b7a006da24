#include "server/journal/format/content_file.hpp"

#include <climits>

#include <fmt/core.h>
#include <storage.pb.h>
#include <xxhash.h>

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/format/compression.hpp"
#include "server/journal/format/malformed.hpp"
#include "server/journal/schema/codec.hpp"
#include "server/journal/schema/known_fields.hpp"
#include "server/journal/version1/version1.hpp"

namespace broadside {
namespace {

constexpr std::string_view content_preamble{"BSCT\2\0\0\0", 8};
constexpr std::size_t checksum_digits = 32;

constexpr std::string_view part_prefix = "part-";

// A smaller part is not worth a file and its sync.
constexpr std::size_t part_file_bytes_min = 32'000;

// Protobuf's limit for one message, which is about 28 million triangles.
constexpr std::size_t catalog_bytes_max = INT_MAX;

std::string content_checksum(const std::string& id, std::string_view bytes) {
  return hash_content(id + hash_content(bytes));
}

std::string serialize_catalog(const stored::Catalog& message) {
  if (message.ByteSizeLong() > catalog_bytes_max) {
    throw InputError("the content is too large to record, at over 2 GiB; use fewer triangles");
  }
  return message.SerializeAsString();
}

std::vector<NamedHash> hash_each(const auto& assets) {
  std::vector<NamedHash> hashes;
  hashes.reserve(static_cast<std::size_t>(assets.size()));
  for (const auto& asset : assets) {
    hashes.push_back({asset.name(), hash_content(asset.SerializeAsString())});
  }
  return hashes;
}

stored::ContentFile read_content_file(Disk& disk, const std::string& id) {
  ByteStream stream(disk.open(content_path(id), Disk::Mode::read));
  const std::string preamble(stream.take(content_preamble.size()));
  require(preamble.size() == content_preamble.size() && preamble.starts_with("BSCT"), "its format");
  stored::ContentFile file;
  if (preamble == version1::content_preamble) {
    const std::string_view bytes = stream.take(2 * catalog_bytes_max);
    require(hash_content(bytes) == id, "its checksum");
    *file.add_parts()->mutable_catalog() = version1::decode_catalog(bytes);
    return file;
  }
  if (preamble != content_preamble) {
    throw InputError(content_path(id) +
                     " has a format version that this Broadside does not know; use a newer one");
  }
  const std::string checksum(stream.take(checksum_digits));
  const std::string_view bytes = stream.take(catalog_bytes_max);
  require(checksum == content_checksum(id, bytes), "its checksum");
  require(file.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())), "its encoding");
  return file;
}

[[noreturn]] void refuse_damaged(const std::string& id, const Malformed& error) {
  throw InputError(fmt::format("{} is damaged: {}; restore it from another copy", content_path(id),
                               error.what()));
}

std::string part_id(const std::string& hash) {
  require(hash.find_first_not_of("0123456789abcdef") == std::string::npos, "the name of a part");
  return std::string(part_prefix) + hash;
}

// Adds a file's parts to `catalog`. It notes the files that it reads, so that none is read twice.
void merge_file(Disk& disk, const std::string& id, std::set<std::string>& read,
                stored::Catalog& catalog) try {
  require(read.insert(id).second, "a part that is named twice");
  const stored::ContentFile file = read_content_file(disk, id);
  for (const stored::ContentPart& part : file.parts()) {
    if (part.has_catalog()) {
      catalog.MergeFrom(part.catalog());
    } else if (part.has_part_hash() && !id.starts_with(part_prefix)) {
      merge_file(disk, part_id(part.part_hash()), read, catalog);
    } else {
      refuse_unknown_value(content_path(id));
    }
  }
} catch (const Malformed& error) {
  refuse_damaged(id, error);
}

bool is_stored(Disk& disk, const std::string& id) {
  try {
    read_content_file(disk, id);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void store_file(Disk& disk, const stored::ContentFile& message, const std::string& id) {
  if (is_stored(disk, id)) return;
  const std::string bytes = message.SerializeAsString();
  replace_file(disk, content_path(id), [&](Disk::File& file) {
    Compressor compressor(file);
    compressor.add(content_preamble);
    compressor.add(content_checksum(id, bytes));
    compressor.add(bytes);
    compressor.finish();
  });
}

// Moves a large part to a file of its own.
void store_apart_if_large(Disk& disk, stored::ContentPart& part) {
  if (part.ByteSizeLong() < part_file_bytes_min) return;
  stored::ContentFile file;
  file.add_parts()->Swap(&part);
  part.set_part_hash(hash_content(file.SerializeAsString()));
  store_file(disk, file, part_id(part.part_hash()));
}

std::set<std::string> stored_ids(Disk& disk, bool of_parts) {
  constexpr std::string_view extension = ".bsc";
  std::set<std::string> ids;
  for (const Disk::FileInfo& entry : disk.list("content")) {
    if (!entry.name.ends_with(extension) || entry.name.starts_with(part_prefix) != of_parts)
      continue;
    ids.insert(entry.name.substr(0, entry.name.size() - extension.size()));
  }
  return ids;
}

}  // namespace

std::string hash_content(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

ContentHashes hash_catalog(const Catalog& catalog, const KnownFields& known) {
  stored::Catalog message = catalog_to_message(catalog);
  keep_known_fields(message, known);
  return {hash_content(serialize_catalog(message)), hash_each(message.ship_classes()),
          hash_each(message.shell_types()), hash_each(message.maps())};
}

std::string content_path(const std::string& id) { return "content/" + id + ".bsc"; }

// The parts are stored first, so that no file names one that is missing.
void store_catalog(Disk& disk, const Catalog& catalog, const std::string& id) {
  stored::Catalog rest = catalog_to_message(catalog);
  stored::ContentFile file;
  for (stored::ShipClass& ship : *rest.mutable_ship_classes()) {
    file.add_parts()->mutable_catalog()->add_ship_classes()->Swap(&ship);
  }
  for (stored::Map& map : *rest.mutable_maps()) {
    file.add_parts()->mutable_catalog()->add_maps()->Swap(&map);
  }
  for (stored::ContentPart& part : *file.mutable_parts()) store_apart_if_large(disk, part);
  rest.clear_ship_classes();
  rest.clear_maps();
  file.add_parts()->mutable_catalog()->Swap(&rest);
  store_file(disk, file, id);
}

Catalog read_catalog(Disk& disk, const std::string& id) try {
  std::set<std::string> read;
  stored::Catalog message;
  merge_file(disk, id, read, message);
  return catalog_from_message(message);
} catch (const Malformed& error) {
  refuse_damaged(id, error);
}

std::set<std::string> stored_catalog_ids(Disk& disk) { return stored_ids(disk, false); }

void remove_catalogs(Disk& disk, const std::set<std::string>& ids) {
  for (const std::string& id : ids) disk.remove(content_path(id));
  std::set<std::string> unused_parts = stored_ids(disk, true);
  for (const std::string& id : stored_catalog_ids(disk)) {
    if (unused_parts.empty()) return;
    const stored::ContentFile file = read_content_file(disk, id);
    for (const stored::ContentPart& part : file.parts())
      unused_parts.erase(part_id(part.part_hash()));
  }
  for (const std::string& id : unused_parts) disk.remove(content_path(id));
}

}  // namespace broadside
