#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace broadside {

// Durations to a tenth of a millisecond, in memory that does not grow with their number.
class Latencies {
 public:
  void add(double duration_s);

  // The least duration that this share of them does not exceed; 0 if there are none.
  double percentile_ms(double share) const;

  std::uint64_t count() const { return total_; }

 private:
  std::map<std::int64_t, std::uint64_t> counts_;  // By tenths of a millisecond.
  std::uint64_t total_ = 0;
};

// What a run's clients really received.
struct LoadReport {
  std::uint32_t clients = 0;
  std::uint32_t welcomed = 0;
  std::uint32_t joined = 0;  // Clients that had a seat at least once.
  std::uint32_t away = 0;    // Clients that have dropped, and are trying to come back.
  std::uint32_t closed = 0;  // Those, and the clients that have ended for good.
  std::string close_cause;   // Of the first of those.
  std::string refusal;       // The last for a join or a new match, by name.
  std::uint64_t matches = 0;

  // Each event counts once, not once for each client that heard it.
  std::uint64_t shells_fired = 0;
  std::uint64_t plate_hits = 0;

  std::uint64_t lost_events = 0;
  std::uint64_t lost_results = 0;  // Orders that a drop left without one.
  std::uint64_t lost_seats = 0;    // Resumes that found the match gone.
  std::uint64_t refused_orders = 0;
  std::uint64_t resumes = 0;
  double bytes_per_client_s = 0;
  Latencies acks;  // From an order to its result.

  double refused_share() const;  // Of the orders that were answered.
};

struct LoadThresholds {
  std::optional<double> ack_p99_ms_max;
  std::optional<double> bytes_per_client_s_max;
  std::optional<double> refused_share_max;
};

// A sentence for each way in which the run has failed.
std::vector<std::string> faults_in(const LoadReport& report, const LoadThresholds& thresholds);

// Each is one line, with no newline.
std::string to_json(const LoadReport& report);
std::string to_text(const LoadReport& report);
std::string to_progress(const LoadReport& report, double elapsed_s);

}  // namespace broadside
