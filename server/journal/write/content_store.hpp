#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "server/journal/context.hpp"
#include "server/journal/format/header.hpp"

namespace broadside {

// The catalogs that a server's matches use, each hashed and stored once. Any thread may call it.
class ContentStore {
 public:
  struct ContentInfo {
    ContentHashes hashes;
    std::string wire_content;
  };

  explicit ContentStore(JournalContext& context) : context_(context) {}

  // Stores a catalog that it has not seen before, and waits for the disk to do so.
  void prepare(const std::shared_ptr<const Catalog>& catalog);

  ContentInfo info(const std::shared_ptr<const Catalog>& catalog);

  // Stores a catalog again if its write failed or its file was removed. Throws DiskError.
  void store_if_missing(const std::shared_ptr<const Catalog>& catalog);

  // Deletes the content that is not in use and that no recording names. It deletes nothing while a
  // recording cannot be read. Only one thread at a time may call it. Throws InputError.
  void remove_unused();

  // Returns the catalog with this id, from memory or else from the disk. One from the disk keeps
  // its id, and is only for matches that were begun with it. Throws InputError.
  std::shared_ptr<const Catalog> find(const std::string& hash);

 private:
  struct CachedCatalog {
    std::weak_ptr<const Catalog> catalog;
    ContentInfo info;
    std::atomic<bool> is_prepared = false;
  };

  std::shared_ptr<CachedCatalog> find_or_add(const std::shared_ptr<const Catalog>& catalog);

  void erase_those_in_use(std::set<std::string>& ids);
  bool erase_those_recorded(std::set<std::string>& ids);

  JournalContext& context_;
  std::map<MatchId, std::string> ids_by_recording_;  // The headers that have been read so far.
  std::mutex storing_mutex_;                         // Two equal catalogs have the same file.
  std::mutex mutex_;
  std::vector<std::shared_ptr<CachedCatalog>> cached_;
};

}  // namespace broadside
