#pragma once

#include <string>

#include "server/battle/catalog/catalog.hpp"
#include "server/journal/disk/disk.hpp"
#include "server/journal/format/header.hpp"

// A whole catalog as a file: "BSCT", a 32-bit version and the packed catalog, all compressed. It
// leaves out only the places in local files that messages name.
namespace broadside {

std::string pack_catalog(const Catalog& catalog);
Catalog unpack_catalog(std::string_view bytes);  // Throws Malformed.

ContentHashes hash_catalog(const Catalog& catalog);

std::string content_path(const std::string& hash);

// Leaves a file that is there already, unless it is damaged. Throws DiskError.
void store_catalog(Disk& disk, const Catalog& catalog, const std::string& hash);

// Throws InputError if the file is missing or damaged.
Catalog read_catalog(Disk& disk, const std::string& hash);

}  // namespace broadside
