#include "server/cli/output/progress_bar.hpp"

#include <cstdio>

#include <fmt/core.h>
#include <unistd.h>

namespace broadside {

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (width_ > 0) std::fprintf(stderr, "\r%*s\r", static_cast<int>(width_), "");
}

void ProgressBar::show(double share_done) {
  constexpr int cells = 30;
  const int percent = static_cast<int>(100 * share_done);
  if (!on_terminal_ || percent == percent_) return;
  percent_ = percent;
  const std::string line = fmt::format("{} [{:<{}}] {:3}%", label_,
                                       std::string(percent * cells / 100, '#'), cells, percent);
  width_ = line.size();
  std::fprintf(stderr, "\r%s", line.c_str());
}

}  // namespace broadside
