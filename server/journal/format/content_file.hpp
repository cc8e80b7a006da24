#pragma once

#include <set>
#include <string>

#include "server/battle/catalog/catalog.hpp"
#include "server/journal/disk/disk.hpp"
#include "server/journal/format/header.hpp"

// A catalog as a compressed file: "BSCT", a 32-bit version, a checksum of 32 hexadecimal digits,
// and the ContentFile message of storage.proto. The checksum also covers the file's id. Each large
// ship class or map is a part in a file of its own, which all catalogs that have it share.
namespace broadside {

// Returns 32 hexadecimal digits. Stored content and the idempotency keys of results depend on them,
// so it must never change.
std::string hash_content(std::string_view bytes);

// With a list of known fields, the hashes cover only those. Throws InputError if the catalog is too
// large to store.
ContentHashes hash_catalog(const Catalog& catalog, const KnownFields& known = {});

std::string content_path(const std::string& id);

// Keeps an existing file, unless it is damaged. Throws DiskError.
void store_catalog(Disk& disk, const Catalog& catalog, const std::string& id);

// Throws InputError if the file is missing, damaged or too new.
Catalog read_catalog(Disk& disk, const std::string& id);

std::set<std::string> stored_catalog_ids(Disk& disk);

// Deletes these catalogs, and the parts that no other has. Throws InputError.
void remove_catalogs(Disk& disk, const std::set<std::string>& ids);

}  // namespace broadside
