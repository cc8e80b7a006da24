#include "server/host/content_set.hpp"

#include <array>

#include <fmt/format.h>
#include <openssl/sha.h>

#include "server/journal/format/content_file.hpp"
#include "server/wire/content.hpp"

namespace broadside {
namespace {

std::shared_ptr<const ContentBytes> serialize(const v1::Content& content) {
  std::string data = content.SerializeAsString();
  std::array<unsigned char, SHA256_DIGEST_LENGTH> sum{};
  SHA256(reinterpret_cast<const unsigned char*>(data.data()), data.size(), sum.data());
  std::string hash = fmt::format("{:02x}", fmt::join(std::span(sum).first(16), ""));
  return std::make_shared<const ContentBytes>(ContentBytes{std::move(data), std::move(hash)});
}

// A copy of a ship class or a map shares the meshes of the original.
template <class Asset>
std::vector<Asset> reuse_equal(std::vector<Asset> fresh, const std::vector<NamedHash>& fresh_hashes,
                               const std::vector<Asset>& old,
                               const std::vector<NamedHash>& old_hashes) {
  for (std::size_t i = 0; i < fresh.size(); ++i) {
    const auto same = std::ranges::find(old_hashes, fresh_hashes[i]);
    if (same != old_hashes.end()) fresh[i] = old[same - old_hashes.begin()];
  }
  return fresh;
}

}  // namespace

ContentSet::ContentSet(std::shared_ptr<const Catalog> given)
    : catalog(std::move(given)),
      content(to_wire(*catalog)),
      bytes(serialize(content)),
      queries(catalog) {}

std::shared_ptr<ContentSet> update_content(const std::shared_ptr<ContentSet>& old,
                                           const Catalog& catalog) {
  const ContentHashes before = hash_catalog(*old->catalog);
  const ContentHashes now = hash_catalog(catalog);
  if (now.whole == before.whole) return old;
  return std::make_shared<ContentSet>(std::make_shared<const Catalog>(Catalog{
      reuse_equal(catalog.ship_classes, now.ships, old->catalog->ship_classes, before.ships),
      catalog.shell_types, reuse_equal(catalog.maps, now.maps, old->catalog->maps, before.maps)}));
}

}  // namespace broadside
