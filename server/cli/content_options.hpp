#pragma once

#include <set>

#include "server/cli/command_line.hpp"
#include "server/cli/output/output.hpp"
#include "server/content/library.hpp"

namespace broadside {

inline void declare_content_dir(Options& options, ContentSource& source) {
  options.text(
      {"--content-dir", "DIR", "Its ships/, shells/ and maps/ add to and replace the bundled ones"},
      source.content_dir);
  source.on_warning = [shown = std::make_shared<std::set<std::string>>()](const std::string& text) {
    if (shown->insert(text).second) print_message("warning: " + text);
  };
}

inline void declare_set(Options& options, ContentSource& source) {
  options.texts({"--set", "NAME.KEY=VALUE",
                 "Change one value of a ship, shell or map, or of the constants, for this run; it "
                 "may be repeated"},
                source.overrides);
}

}  // namespace broadside
