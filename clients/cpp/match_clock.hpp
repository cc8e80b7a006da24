#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace broadside {

// Estimates match time from pings. It uses the recent ping with the shortest round trip, whose
// error is at most half of that round trip.
class MatchClock {
 public:
  void add(double sent_s, double match_time_s, double received_s) {
    if (samples_.size() == samples_max) samples_.erase(samples_.begin());
    samples_.push_back({received_s - sent_s, match_time_s - (sent_s + received_s) / 2});
  }

  std::optional<double> match_time_s(double local_s) const {
    if (samples_.empty()) return std::nullopt;
    return local_s + std::ranges::min(samples_, {}, &Sample::round_trip_s).offset_s;
  }

 private:
  // Only a few samples are kept, because match time slips on an overloaded server.
  static constexpr std::size_t samples_max = 5;

  struct Sample {
    double round_trip_s;
    double offset_s;
  };

  std::vector<Sample> samples_;
};

}  // namespace broadside
