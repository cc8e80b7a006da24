#include "server/journal/write/content_store.hpp"

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/format/content_file.hpp"
#include "server/journal/format/wire_messages.hpp"
#include "server/journal/read/reader.hpp"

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
  std::set<std::string> unused = stored_catalog_ids(context_.disk);
  erase_those_in_use(unused);
  if (unused.empty() || !erase_those_recorded(unused)) return;
  const std::lock_guard lock(storing_mutex_);
  erase_those_in_use(unused);  // A reload may have put one in use again.
  if (!unused.empty()) remove_catalogs(context_.disk, unused);
}

void ContentStore::erase_those_in_use(std::set<std::string>& ids) {
  const std::lock_guard lock(mutex_);
  for (const std::shared_ptr<CachedCatalog>& cached : cached_) {
    if (!cached->catalog.expired()) ids.erase(cached->info.hashes.whole);
  }
}

// Returns false if a recording's header cannot be read.
bool ContentStore::erase_those_recorded(std::set<std::string>& ids) try {
  const std::map<MatchId, Disk::FileInfo> replays = replays_folder.list(context_.disk);
  std::erase_if(ids_by_recording_, [&](const auto& one) { return !replays.contains(one.first); });
  for (const auto& [match_id, entry] : replays) {
    if (ids.empty()) break;
    if (!ids_by_recording_.contains(match_id)) {
      const std::string path = replays_folder.path(match_id);
      const RecordingReader reader(context_.disk.open(path, Disk::Mode::read), path);
      ids_by_recording_[match_id] = reader.header().content.whole;
      ++context_.progress;
    }
    ids.erase(ids_by_recording_[match_id]);
  }
  return true;
} catch (const InputError&) {
  return false;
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
