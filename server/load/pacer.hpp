#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "broadside/network.hpp"

namespace broadside {

// Makes each of many calls at one rate, spread evenly over time, with a single timer.
class Pacer {
 public:
  using Call = std::function<void(double now_s)>;

  Pacer(Network& network, double hz) : network_(network), period_s_(1 / hz) {}

  // What the call uses must last as long as the network runs.
  void add(Call call);

 private:
  void make_due_calls();

  Network& network_;
  const double period_s_;
  std::vector<Call> calls_;
  std::size_t next_ = 0;
  double next_s_ = 0;
  std::unique_ptr<Timer> timer_;
};

}  // namespace broadside
