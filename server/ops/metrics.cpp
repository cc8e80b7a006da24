#include "server/ops/metrics.hpp"

#include <algorithm>
#include <atomic>

#include <prometheus/counter.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include "server/ops/process.hpp"
#include "server/wire/close_reasons.hpp"

namespace broadside {
namespace {

using prometheus::MetricFamily;
using prometheus::MetricType;

struct MetricInfo {
  const char* name = nullptr;
  const char* help = nullptr;
};

// This is a switch so that the compiler reports a counter with no entry.
constexpr MetricInfo info_of(Counter counter) {
  switch (counter) {
    case Counter::ticks:
      return {"broadside_ticks_total", "Ticks run, in all matches."};
    case Counter::tick_overruns:
      return {"broadside_tick_overruns_total", "Ticks that ended after the next one was due."};
    case Counter::shells_fired:
      return {"broadside_shells_fired_total", "Shells fired."};
    case Counter::plate_hits:
      return {"broadside_plate_hits_total", "Plates hit by shells."};
    case Counter::matches_begun:
      return {"broadside_matches_begun_total", "Matches begun."};
    case Counter::matches_ended:
      return {"broadside_matches_ended_total", "Matches ended."};
    case Counter::matches_recovered:
      return {"broadside_matches_recovered_total", "Matches rebuilt from their recordings."};
    case Counter::recovery_failures:
      return {"broadside_recovery_failures_total", "Recordings that could not be rebuilt."};
    case Counter::resumes:
      return {"broadside_resumes_total", "Clients that resumed their match."};
    case Counter::bytes_received:
      return {"broadside_received_bytes_total", "Bytes of messages from clients."};
    case Counter::bytes_sent:
      return {"broadside_sent_bytes_total", "Bytes of messages to clients."};
    case Counter::journal_bytes:
      return {"broadside_recording_written_bytes_total", "Bytes appended to recordings."};
    case Counter::journal_stalls:
      return {"broadside_recording_stalls_total", "Flushes sent before they were written to disk."};
    case Counter::journal_failures:
      return {"broadside_recording_failures_total", "Writes to the data directory that failed."};
    case Counter::results_sent:
      return {"broadside_results_sent_total", "Results that results.url has accepted."};
    case Counter::result_send_failures:
      return {"broadside_result_send_failures_total", "Attempts to send a result that failed."};
  }
  return {};
}

// The buckets range from an idle tick to one that skips time, with a boundary at one 30 Hz tick.
const prometheus::Histogram::BucketBoundaries tick_buckets_s{
    0.00005, 0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.0333, 0.1, 0.25, 1};

// At 10 flushes a second, a result takes up to 0.1 s on an idle server.
const prometheus::Histogram::BucketBoundaries order_buckets_s{0.025, 0.05, 0.1, 0.125, 0.15, 0.2,
                                                              0.3,   0.5,  1,   2.5,   10};

prometheus::Family<prometheus::Counter>& counters(prometheus::Registry& registry, MetricInfo info) {
  return prometheus::BuildCounter().Name(info.name).Help(info.help).Register(registry);
}

prometheus::Histogram& histogram(prometheus::Registry& registry, MetricInfo info,
                                 const prometheus::Histogram::BucketBoundaries& buckets) {
  auto& family = prometheus::BuildHistogram().Name(info.name).Help(info.help).Register(registry);
  return family.Add({}, buckets);
}

std::vector<std::string> close_reasons() {
  std::vector<std::string> reasons{"client_left"};
  for (int reason = v1::CloseReason_MIN + 1; reason <= v1::CloseReason_MAX; ++reason) {
    reasons.push_back(metric_label(static_cast<v1::CloseReason>(reason)));
  }
  return reasons;
}

template <class Number>
MetricFamily reading(MetricInfo info, Number value, MetricType type = MetricType::Gauge) {
  prometheus::ClientMetric metric;
  metric.gauge.value = metric.counter.value = static_cast<double>(value);
  return {info.name, info.help, type, {metric}};
}

template <class Number>
MetricFamily by_pool(MetricInfo info, const Readings& readings, Number ThreadPoolReading::*member,
                     MetricType type) {
  MetricFamily family{info.name, info.help, type};
  for (const ThreadPoolReading& pool : readings.pools) {
    family.metric.push_back(reading(info, pool.*member).metric.front());
    family.metric.back().label = {{"pool", pool.name}};
  }
  return family;
}

std::vector<MetricFamily> server_families(const Readings& readings) {
  const HostStatus& host = readings.host;
  MetricFamily build = reading({"broadside_build_info", "Always 1, with the version."}, 1);
  build.metric.front().label = {{"version", BROADSIDE_VERSION}};
  return {
      build,
      reading({"broadside_clients", "Clients connected."}, host.clients),
      reading({"broadside_matches", "Matches running."}, host.matches),
      reading({"broadside_shells_in_flight", "Shells in flight."}, host.shells),
      reading({"broadside_load_share", "Share of their time that the busiest threads need."},
              host.load_share),
      by_pool({"broadside_threads", "Threads in each pool."}, readings, &ThreadPoolReading::threads,
              MetricType::Gauge),
      by_pool({"broadside_thread_busy_seconds_total", "Time that each pool's threads have worked."},
              readings, &ThreadPoolReading::busy_s, MetricType::Counter),
      reading({"broadside_full", "1 while new matches are refused for lack of capacity."},
              host.is_full),
      reading({"broadside_draining", "1 once the server has begun to stop."}, host.is_draining),
      reading({"broadside_unrecorded_matches", "Running matches whose recording is interrupted."},
              readings.unrecorded_matches),
      reading({"broadside_unwritten_results", "Results waiting to be written to disk."},
              readings.unwritten_results),
      reading({"broadside_unsent_results", "Results waiting to be sent to results.url."},
              readings.unsent_results),
      reading(
          {"broadside_log_dropped_lines_total", "Log lines dropped because the log fell behind."},
          readings.log_lines_dropped, MetricType::Counter),
  };
}

// These use the standard names of Prometheus clients.
std::vector<MetricFamily> process_families(double start_unix_s) {
  const ProcessUsage usage = process_usage();
  return {
      reading({"process_cpu_seconds_total", "User and system CPU time."}, usage.cpu_s,
              MetricType::Counter),
      reading({"process_resident_memory_bytes", "Resident memory."}, usage.resident_bytes),
      reading({"process_open_fds", "Open file descriptors."}, usage.open_files),
      reading({"process_max_fds", "The limit on open file descriptors."}, usage.open_files_max),
      reading({"process_start_time_seconds", "When the server started, in Unix time."},
              start_unix_s),
  };
}

}  // namespace

struct Metrics::Impl {
  prometheus::Registry registry;
  std::vector<prometheus::Counter*> by_counter;
  prometheus::Family<prometheus::Counter>& closes =
      counters(registry, {"broadside_closes_total", "Connections that ended, by reason."});
  prometheus::Histogram& work = histogram(
      registry, {"broadside_tick_duration_seconds", "How long a tick took."}, tick_buckets_s);
  prometheus::Histogram& lateness = histogram(
      registry, {"broadside_tick_lateness_seconds", "How late a tick began."}, tick_buckets_s);
  prometheus::Histogram& order_latency = histogram(
      registry, {"broadside_order_latency_seconds", "From the arrival of an order to its result."},
      order_buckets_s);
  std::atomic<bool> last_reload_was_good = true;
  double start_unix_s = to_seconds(std::chrono::system_clock::now().time_since_epoch());
};

// Every series exists from the start. Otherwise Prometheus would miss its first increase.
Metrics::Metrics() : impl_(std::make_unique<Impl>()) {
  for (int index = 0; info_of(static_cast<Counter>(index)).name != nullptr; ++index) {
    const MetricInfo info = info_of(static_cast<Counter>(index));
    impl_->by_counter.push_back(&counters(impl_->registry, info).Add({}));
  }
  for (const std::string& reason : close_reasons()) impl_->closes.Add({{"reason", reason}});
}

Metrics::~Metrics() = default;

void Metrics::count(Counter counter, std::uint64_t amount) {
  impl_->by_counter[static_cast<std::size_t>(counter)]->Increment(static_cast<double>(amount));
}

std::uint64_t Metrics::total(Counter counter) const {
  return static_cast<std::uint64_t>(impl_->by_counter[static_cast<std::size_t>(counter)]->Value());
}

void Metrics::record_tick(double work_s, double lateness_s) {
  impl_->work.Observe(work_s);
  impl_->lateness.Observe(std::max(lateness_s, 0.0));
}

void Metrics::record_order(double latency_s) { impl_->order_latency.Observe(latency_s); }

void Metrics::record_close(std::string_view reason) {
  impl_->closes.Add({{"reason", std::string(reason)}}).Increment();
}

void Metrics::record_reload(bool was_good) { impl_->last_reload_was_good = was_good; }

std::string Metrics::page(const Readings& readings) const {
  const MetricFamily reload =
      reading({"broadside_reload_failed", "1 if the last reload was refused."},
              !impl_->last_reload_was_good);
  const prometheus::TextSerializer text;
  return text.Serialize(server_families(readings)) + text.Serialize({reload}) +
         text.Serialize(impl_->registry.Collect()) +
         text.Serialize(process_families(impl_->start_unix_s));
}

}  // namespace broadside
