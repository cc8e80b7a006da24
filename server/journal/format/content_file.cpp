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

// Protobuf's limit for one message, which is about 28 million triangles.
constexpr std::size_t catalog_bytes_max = INT_MAX;

std::string hash_content(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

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

stored::Catalog read_content_file(Disk& disk, const std::string& id) {
  ByteStream stream(disk.open(content_path(id), Disk::Mode::read));
  const std::string preamble(stream.take(content_preamble.size()));
  require(preamble.size() == content_preamble.size() && preamble.starts_with("BSCT"), "its format");
  if (preamble == version1::content_preamble) {
    const std::string_view bytes = stream.take(2 * catalog_bytes_max);
    require(hash_content(bytes) == id, "its checksum");
    return version1::decode_catalog(bytes);
  }
  if (preamble != content_preamble) {
    throw InputError(content_path(id) +
                     " has a format version that this Broadside does not know; use a newer one");
  }
  const std::string checksum(stream.take(checksum_digits));
  const std::string_view bytes = stream.take(catalog_bytes_max);
  require(checksum == content_checksum(id, bytes), "its checksum");
  stored::Catalog message;
  require(message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())), "its encoding");
  return message;
}

bool is_stored(Disk& disk, const std::string& id) {
  try {
    read_content_file(disk, id);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

ContentHashes hash_catalog(const Catalog& catalog, const KnownFields& known) {
  stored::Catalog message = catalog_to_message(catalog);
  keep_known_fields(message, known);
  return {hash_content(serialize_catalog(message)), hash_each(message.ship_classes()),
          hash_each(message.shell_types()), hash_each(message.maps())};
}

std::string content_path(const std::string& id) { return "content/" + id + ".bsc"; }

void store_catalog(Disk& disk, const Catalog& catalog, const std::string& id) {
  if (is_stored(disk, id)) return;
  const std::string bytes = serialize_catalog(catalog_to_message(catalog));
  replace_file(disk, content_path(id), [&](Disk::File& file) {
    Compressor compressor(file);
    compressor.add(content_preamble);
    compressor.add(content_checksum(id, bytes));
    compressor.add(bytes);
    compressor.finish();
  });
}

Catalog read_catalog(Disk& disk, const std::string& id) {
  try {
    return catalog_from_message(read_content_file(disk, id));
  } catch (const Malformed& error) {
    throw InputError(fmt::format("{} is damaged: {}; restore it from another copy",
                                 content_path(id), error.what()));
  }
}

}  // namespace broadside
