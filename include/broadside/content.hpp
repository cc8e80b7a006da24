#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "broadside/ids.hpp"
#include "broadside/input_error.hpp"

// CMake sets it to where the bundled content was built or installed.
#ifndef BROADSIDE_BUNDLED_DIR
#define BROADSIDE_BUNDLED_DIR ""
#endif

namespace broadside {

// Ships, shells and maps, loaded and checked. It never changes, a copy costs nothing, and any
// number of simulations on any threads may share it. Each function throws InputError.
class Content {
 public:
  // The ships/, shells/ and maps/ of `content_dir` add to the bundled ones, and replace those of
  // the same name. The bundled ones are in share/broadside, beside the program or beside its
  // directory; or else in `fallback_dir`, if that is there.
  explicit Content(const std::filesystem::path& content_dir = {},
                   const std::filesystem::path& fallback_dir = BROADSIDE_BUNDLED_DIR);

  // Moving copies, so that a Content is never empty.
  Content(const Content&) = default;
  Content& operator=(const Content&) = default;

  ShipClassIndex ship_class(std::string_view name) const;
  ShellTypeIndex shell_type(std::string_view name) const;

  const std::string& ship_class_name(ShipClassIndex ship_class) const;
  const std::string& shell_type_name(ShellTypeIndex shell_type) const;

 private:
  friend class Simulation;
  struct Impl;
  std::shared_ptr<const Impl> impl_;
};

}  // namespace broadside
