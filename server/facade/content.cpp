#include "broadside/content.hpp"

#include <fmt/core.h>

#include "server/content/library.hpp"
#include "server/content/suggest.hpp"
#include "server/facade/content_impl.hpp"

namespace broadside {
namespace {

template <class Named>
const std::string& name_at(std::string_view kind, std::uint32_t index,
                           const std::vector<Named>& all) {
  if (index < all.size()) return all[index].name;
  throw InputError(
      fmt::format("there is no {} {}; the content has {}, from 0", kind, index, all.size()));
}

}  // namespace

Content::Content(const std::filesystem::path& content_dir,
                 const std::filesystem::path& fallback_dir) {
  ContentSource source;
  if (!content_dir.empty()) source.content_dir = content_dir;
  if (std::error_code unknown; !source.bundled_dir && is_directory(fallback_dir, unknown)) {
    source.bundled_dir = fallback_dir;
  }
  impl_ = std::make_shared<const Impl>(Impl{load_catalog(source)});
}

ShipClassIndex Content::ship_class(std::string_view name) const {
  return look_up("ship class", name, impl_->catalog->ship_classes);
}

ShellTypeIndex Content::shell_type(std::string_view name) const {
  return look_up("shell type", name, impl_->catalog->shell_types);
}

const std::string& Content::ship_class_name(ShipClassIndex ship_class) const {
  return name_at("ship class", ship_class, impl_->catalog->ship_classes);
}

const std::string& Content::shell_type_name(ShellTypeIndex shell_type) const {
  return name_at("shell type", shell_type, impl_->catalog->shell_types);
}

}  // namespace broadside
