#include "server/bots/load_report.hpp"

#include <cmath>

#include <fmt/format.h>

namespace broadside {

void Latencies::add(double duration_s) {
  ++counts_[std::llround(duration_s * 1e4)];
  ++total_;
}

double Latencies::percentile_ms(double share) const {
  std::uint64_t seen = 0;
  for (const auto& [tenths_ms, count] : counts_) {
    seen += count;
    if (static_cast<double>(seen) >= share * static_cast<double>(total_)) {
      return static_cast<double>(tenths_ms) / 10;
    }
  }
  return 0;
}

// A client that drops does not come back, so there are no resumes to count.
std::string to_json(const LoadReport& report) {
  return fmt::format(
      R"({{"clients":{},"joined":{},"closed":{},"matches":{},"shells_fired":{},"plate_hits":{},)"
      R"("lost_events":{},"refused_orders":{},"resumes":0,"bytes_per_client_s":{:.1f},)"
      R"("ack_ms":{{"p50":{:.1f},"p99":{:.1f}}}}})",
      report.clients, report.joined, report.closed, report.matches, report.shells_fired,
      report.plate_hits, report.lost_events, report.refused_orders, report.bytes_per_client_s,
      report.acks.percentile_ms(0.5), report.acks.percentile_ms(0.99));
}

std::string to_text(const LoadReport& report) {
  return fmt::format(
      "{} of {} bots played in {} {}: {} shells fired, {} plates hit, {} events lost, "
      "{:.1f} KB/s a client, orders answered in {:.0f} ms (p50) and {:.0f} ms (p99)",
      report.joined, report.clients, report.matches, report.matches == 1 ? "match" : "matches",
      report.shells_fired, report.plate_hits, report.lost_events, report.bytes_per_client_s / 1000,
      report.acks.percentile_ms(0.5), report.acks.percentile_ms(0.99));
}

}  // namespace broadside
