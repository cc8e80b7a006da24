#include "server/journal/content_store.hpp"

#include "server/journal/content_file.hpp"
#include "server/journal/wire_parts.hpp"

namespace broadside {

void ContentStore::prepare(const std::shared_ptr<const Catalog>& catalog) {
  const std::shared_ptr<Known> known = know(catalog);
  if (known->needs_storing.exchange(false)) store(*catalog, *known);
}

ContentStore::Label ContentStore::label(const std::shared_ptr<const Catalog>& catalog) {
  const std::shared_ptr<Known> known = know(catalog);
  if (known->needs_storing.exchange(false)) {
    workshop_.chores.post([this, catalog, known] { store(*catalog, *known); });
  }
  return known->label;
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
  know(catalog)->needs_storing = false;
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

void ContentStore::store(const Catalog& catalog, Known& known) {
  const std::lock_guard lock(storing_mutex_);
  known.needs_storing = !workshop_.alarm.attempt(
      0, "the content is not stored, so only a server with the same can rebuild its matches",
      [&] { store_catalog(workshop_.disk, catalog, known.label.hashes.whole); });
}

}  // namespace broadside
