#pragma once

#include <filesystem>
#include <string_view>

namespace broadside {

enum class IfExists { replace, refuse };

// Writes a whole file. On failure it throws InputError and leaves no partial file.
void write_file(const std::filesystem::path& file, std::string_view bytes, IfExists if_exists);

}  // namespace broadside
