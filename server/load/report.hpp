#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace broadside {

// A histogram of durations, with buckets of a tenth of a millisecond.
class Latencies {
 public:
  void add(double duration_s);

  // Returns the percentile for a share from 0 to 1, or 0 if there are no samples.
  double percentile_ms(double share) const;

  std::uint64_t count() const { return total_; }

 private:
  std::unordered_map<std::int64_t, std::uint64_t> counts_;  // Keyed by tenths of a millisecond.
  std::uint64_t total_ = 0;
};

// What the clients of a run received.
struct LoadReport {
  std::uint32_t clients = 0;
  std::uint32_t welcomed = 0;
  std::uint32_t joined = 0;  // Clients that had a seat at least once.
  std::uint32_t away = 0;    // Clients that are disconnected and trying to resume.
  std::uint32_t closed = 0;  // Clients that are away or have ended permanently.
  std::string close_cause;   // Why the first of those was closed.
  std::string refusal;       // The name of the last refusal of a join or a new match.
  std::uint64_t matches = 0;

  // Each event counts once, however many clients received it.
  std::uint64_t shells_fired = 0;
  std::uint64_t plate_hits = 0;

  std::uint64_t lost_events = 0;
  std::uint64_t lost_results = 0;  // Orders whose result was lost in a disconnection.
  std::uint64_t lost_seats = 0;    // Resumes that found the match gone.
  std::uint64_t refused_orders = 0;
  std::uint64_t resumes = 0;
  double bytes_per_client_s = 0;
  Latencies acks;  // The times from an order to its result.

  double refused_share() const;  // The share of answered orders that were refused.
};

struct LoadThresholds {
  std::optional<double> ack_p99_ms_max;
  std::optional<double> bytes_per_client_s_max;
  std::optional<double> refused_share_max;
};

// Returns a sentence for each way in which the run failed.
std::vector<std::string> faults_in(const LoadReport& report, const LoadThresholds& thresholds);

// Each of these returns one line, with no newline.
std::string to_json(const LoadReport& report);
std::string to_text(const LoadReport& report);
std::string to_progress(const LoadReport& report, double elapsed_s);

}  // namespace broadside
