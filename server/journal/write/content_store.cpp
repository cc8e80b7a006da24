#include "server/journal/write/content_store.hpp"

#include <set>

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/format/content_file.hpp"
#include "server/journal/format/wire_messages.hpp"

namespace broadside {

void ContentStore::prepare(const std::shared_ptr<const Catalog>& catalog) {
  const std::shared_ptr<Known> known = know(catalog);
  if (known->is_prepared.exchange(true)) return;
  const std::lock_guard lock(storing_mutex_);
  workshop_.alarm.attempt(0, "the content is not stored yet", [&] {
    store_catalog(workshop_.disk, *catalog, known->label.hashes.whole);
  });
}

ContentStore::Label ContentStore::label(const std::shared_ptr<const Catalog>& catalog) {
  return know(catalog)->label;
}

void ContentStore::store_if_missing(const std::shared_ptr<const Catalog>& catalog) {
  const std::string hash = know(catalog)->label.hashes.whole;
  if (exists(workshop_.disk, content_path(hash))) return;
  const std::lock_guard lock(storing_mutex_);
  store_catalog(workshop_.disk, *catalog, hash);
}

void ContentStore::remove_unused() {
  std::set<std::string> used;
  {
    const std::lock_guard lock(mutex_);
    for (const std::shared_ptr<Known>& known : known_) {
      if (!known->catalog.expired()) used.insert(content_path(known->label.hashes.whole));
    }
  }
  for (const Disk::Entry& entry : workshop_.disk.list("content")) {
    const std::string path = "content/" + entry.name;
    if (path.ends_with(".bsc") && !used.contains(path)) workshop_.disk.remove(path);
  }
}

std::shared_ptr<const Catalog> ContentStore::find(const std::string& hash) {
  {
    const std::lock_guard lock(mutex_);
    for (const std::shared_ptr<Known>& known : known_) {
      auto catalog = known->catalog.lock();
      if (catalog && known->label.hashes.whole == hash) return catalog;
    }
  }
  auto catalog = std::make_shared<const Catalog>(read_catalog(workshop_.disk, hash));
  know(catalog)->is_prepared = true;
  return catalog;
}

// A new catalog is hashed outside the lock, so that no match's beginning waits for a reload.
std::shared_ptr<ContentStore::Known> ContentStore::know(
    const std::shared_ptr<const Catalog>& catalog) {
  std::unique_lock lock(mutex_);
  std::erase_if(known_, [](const auto& known) { return known->catalog.expired(); });
  for (const std::shared_ptr<Known>& known : known_) {
    if (known->catalog.lock() == catalog) return known;
  }
  lock.unlock();
  auto known = std::make_shared<Known>();
  known->catalog = catalog;
  known->label = {hash_catalog(*catalog), encode_content(*catalog)};
  lock.lock();
  return known_.emplace_back(std::move(known));
}

}  // namespace broadside
