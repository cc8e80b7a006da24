#include "server/journal/write/content_store.hpp"

#include <set>

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/format/content_file.hpp"
#include "server/journal/format/wire_messages.hpp"

namespace broadside {

void ContentStore::prepare(const std::shared_ptr<const Catalog>& catalog) {
  const std::shared_ptr<CachedCatalog> cached = find_or_add(catalog);
  if (cached->is_prepared.exchange(true)) return;
  const std::lock_guard lock(storing_mutex_);
  context_.errors.attempt(0, "the content is not stored yet", [&] {
    store_catalog(context_.disk, *catalog, cached->info.hashes.whole);
  });
}

ContentStore::ContentInfo ContentStore::info(const std::shared_ptr<const Catalog>& catalog) {
  return find_or_add(catalog)->info;
}

void ContentStore::store_if_missing(const std::shared_ptr<const Catalog>& catalog) {
  const std::string hash = find_or_add(catalog)->info.hashes.whole;
  if (exists(context_.disk, content_path(hash))) return;
  const std::lock_guard lock(storing_mutex_);
  store_catalog(context_.disk, *catalog, hash);
}

void ContentStore::remove_unused() {
  std::set<std::string> used;
  {
    const std::lock_guard lock(mutex_);
    for (const std::shared_ptr<CachedCatalog>& cached : cached_) {
      if (!cached->catalog.expired()) used.insert(content_path(cached->info.hashes.whole));
    }
  }
  for (const Disk::FileInfo& entry : context_.disk.list("content")) {
    const std::string path = "content/" + entry.name;
    if (path.ends_with(".bsc") && !used.contains(path)) context_.disk.remove(path);
  }
}

std::shared_ptr<const Catalog> ContentStore::find(const std::string& hash) {
  {
    const std::lock_guard lock(mutex_);
    for (const std::shared_ptr<CachedCatalog>& cached : cached_) {
      auto catalog = cached->catalog.lock();
      if (catalog && cached->info.hashes.whole == hash) return catalog;
    }
  }
  auto catalog = std::make_shared<const Catalog>(read_catalog(context_.disk, hash));
  const auto cached = std::make_shared<CachedCatalog>();
  cached->catalog = catalog;
  cached->info.hashes.whole = hash;
  cached->is_prepared = true;
  const std::lock_guard lock(mutex_);
  cached_.push_back(cached);
  return catalog;
}

// A new catalog is hashed outside the lock, so that a reload does not delay the start of a match.
std::shared_ptr<ContentStore::CachedCatalog> ContentStore::find_or_add(
    const std::shared_ptr<const Catalog>& catalog) {
  std::unique_lock lock(mutex_);
  std::erase_if(cached_, [](const auto& cached) { return cached->catalog.expired(); });
  for (const std::shared_ptr<CachedCatalog>& cached : cached_) {
    if (cached->catalog.lock() == catalog) return cached;
  }
  lock.unlock();
  auto cached = std::make_shared<CachedCatalog>();
  cached->catalog = catalog;
  cached->info = {hash_catalog(*catalog), encode_content(*catalog)};
  lock.lock();
  return cached_.emplace_back(std::move(cached));
}

}  // namespace broadside
