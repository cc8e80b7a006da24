#include "server/load/report.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>

namespace broadside {

void Latencies::add(double duration_s) {
  ++counts_[std::llround(duration_s * 1e4)];
  ++total_;
}

double Latencies::percentile_ms(double share) const {
  std::uint64_t seen = 0;
  for (const auto& [tenths_ms, count] : std::map(counts_.begin(), counts_.end())) {
    seen += count;
    if (static_cast<double>(seen) >= share * static_cast<double>(total_)) {
      return static_cast<double>(tenths_ms) / 10;
    }
  }
  return 0;
}

double LoadReport::refused_share() const {
  if (acks.count() == 0) return 0;
  return static_cast<double>(refused_orders) / static_cast<double>(acks.count());
}

std::vector<std::string> faults_in(const LoadReport& report, const LoadThresholds& thresholds) {
  std::vector<std::string> faults;
  if (report.closed > 0) {
    faults.push_back(fmt::format("{} of {} bots lost their connection: {}", report.closed,
                                 report.clients, report.close_cause));
  } else if (report.joined < report.clients) {
    faults.push_back(fmt::format(
        "{} of {} bots never had a seat; {}", report.clients - report.joined, report.clients,
        report.refusal.empty() ? "the run was too short"
                               : "the server refused with " + report.refusal));
  }
  if (report.lost_seats > 0) {
    faults.push_back(
        fmt::format("{} resumes failed because the match no longer existed", report.lost_seats));
  }
  if (report.lost_events > 0)
    faults.push_back(fmt::format("{} events were lost", report.lost_events));

  const auto hold = [&](std::string_view what, double value, std::optional<double> max) {
    if (max && value > *max) {
      faults.push_back(fmt::format("{} was {:g}, over the threshold of {:g}", what, value, *max));
    }
  };
  hold("the p99 of the time to answer an order, in ms,", report.acks.percentile_ms(0.99),
       thresholds.ack_p99_ms_max);
  hold("the data that a client received, in bytes a second,", report.bytes_per_client_s,
       thresholds.bytes_per_client_s_max);
  hold("the share of orders refused", report.refused_share(), thresholds.refused_share_max);
  if (report.acks.count() == 0 && (thresholds.ack_p99_ms_max || thresholds.refused_share_max)) {
    faults.emplace_back("no order was answered, so the thresholds on orders cannot be checked");
  }
  return faults;
}

std::string to_json(const LoadReport& report) {
  return fmt::format(
      R"({{"clients":{},"joined":{},"closed":{},"matches":{},"shells_fired":{},"plate_hits":{},)"
      R"("lost_events":{},"lost_results":{},"lost_seats":{},"orders":{},"refused_orders":{},)"
      R"("resumes":{},"bytes_per_client_s":{:.1f},"ack_ms":{{"p50":{:.1f},"p99":{:.1f}}}}})",
      report.clients, report.joined, report.closed, report.matches, report.shells_fired,
      report.plate_hits, report.lost_events, report.lost_results, report.lost_seats,
      report.acks.count(), report.refused_orders, report.resumes, report.bytes_per_client_s,
      report.acks.percentile_ms(0.5), report.acks.percentile_ms(0.99));
}

std::string to_text(const LoadReport& report) {
  return fmt::format(
      "{} of {} bots played in {} {}: {} shells fired, {} plates hit, {} events lost, {} resumes, "
      "{:.1f} KB/s a client, {} of {} orders refused, "
      "orders answered in {:.0f} ms (p50) and {:.0f} ms (p99)",
      report.joined, report.clients, report.matches, report.matches == 1 ? "match" : "matches",
      report.shells_fired, report.plate_hits, report.lost_events, report.resumes,
      report.bytes_per_client_s / 1000, report.refused_orders, report.acks.count(),
      report.acks.percentile_ms(0.5), report.acks.percentile_ms(0.99));
}

std::string to_progress(const LoadReport& report, double elapsed_s) {
  return fmt::format("{:.0f} s: {}/{} seated, {} away, {} orders, p99 {:.0f} ms, {} events lost",
                     elapsed_s, report.joined, report.clients, report.away, report.acks.count(),
                     report.acks.percentile_ms(0.99), report.lost_events);
}

}  // namespace broadside
