#pragma once

#include <functional>
#include <string>

namespace broadside {

// A progress bar on standard error, if that is a terminal. Its destructor erases it.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(double share_done);

  // Returns a function that calls `show`. The bar must outlive its calls.
  std::function<void(double)> listener() { return std::bind_front(&ProgressBar::show, this); }

 private:
  std::string label_;
  bool on_terminal_;
  int percent_ = -1;
  std::size_t width_ = 0;
};

}  // namespace broadside
