#pragma once

#include "server/cli/command_line.hpp"
#include "server/content/library.hpp"

namespace broadside {

inline void declare_content_dir(Options& options, ContentSource& source) {
  options.text(
      {"--content-dir", "DIR", "Its ships/, shells/ and maps/ add to and replace the bundled ones"},
      source.content_dir);
}

}  // namespace broadside
