#pragma once

#include <filesystem>
#include <string_view>

namespace broadside {

enum class IfExists { replace, refuse };

// Writes all of a file or, throwing InputError, none of it.
void write_file(const std::filesystem::path& file, std::string_view bytes, IfExists if_exists);

}  // namespace broadside
