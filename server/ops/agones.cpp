#include "server/ops/agones.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "server/net/http_client.hpp"
#include "server/ops/agones_rooms.hpp"

namespace broadside {
namespace {

using Json = nlohmann::json;

// These must match the manifests in docker/agones.
constexpr std::string_view rooms_path = "/v1beta1/counters/rooms";
constexpr const char* accepting_label = "/object_meta/labels/agones.dev~1sdk-accepting";
constexpr const char* drain_label = "/object_meta/labels/broadside~1drain";

// A larger count is invalid, and would exhaust memory.
constexpr std::size_t rooms_max = 1'000'000;
constexpr int ready_again_periods = 5;  // The state that the sidecar reports lags behind our calls.
constexpr int shutdown_tries = 3;
constexpr std::chrono::milliseconds shutdown_pause{200};

// The body's limit covers the largest object that Kubernetes stores. The connection stays open, so
// that health is still reported while the process is out of file descriptors.
constexpr HttpClientSettings sidecar_settings{.timeout_s = 1, .body_bytes_max = 2 << 20};

struct RoomCounter {
  std::size_t count = 0;
  std::size_t capacity = 0;
};

// Returns the string or number at a JSON pointer, or else an empty string.
std::string text_at(const Json& json, const char* pointer) {
  const Json::json_pointer where(pointer);
  if (!json.contains(where)) return {};
  const Json& found = json[where];
  if (found.is_string()) return found.get<std::string>();
  return found.is_number() ? found.dump() : std::string();
}

}  // namespace

// A reconciliation loop. Each round reads the current state and corrects any difference, so lost
// requests and sidecar restarts do no harm.
class Agones::Impl {
 public:
  Impl(const AgonesSettings& settings, std::function<HostStatus()> status,
       std::function<void()> begin_draining, Log& log)
      : settings_(settings),
        status_(std::move(status)),
        begin_draining_(std::move(begin_draining)),
        log_(log),
        sidecar_(fmt::format("http://127.0.0.1:{}", settings.port), sidecar_settings),
        rooms_(settings.claim_timeout) {}

  void stop_accepting() {
    const std::lock_guard lock(mutex_);
    is_leaving_ = true;
    wake_.notify_one();
  }

 private:
  void run(const std::stop_token& stop) {
    bool is_leaving = false;
    while (!stop.stop_requested()) {
      const Instant next = Instant::clock::now() + settings_.period;
      run_round(is_leaving);
      std::unique_lock lock(mutex_);
      wake_.wait_until(lock, stop, next, [&] { return is_leaving_ != is_leaving; });
      is_leaving = is_leaving_;
    }
    run_round(true);
    shut_down();
  }

  void run_round(bool is_leaving) {
    try {
      report(is_leaving);
      if (!is_connected_) write_log(LogLevel::info, "the sidecar answers");
      is_connected_ = true;
      warned_.erase("silence");
    } catch (const HttpFailure& error) {
      is_connected_ = false;
      warn_once("silence", fmt::format("the sidecar at 127.0.0.1:{} does not answer ({}); retrying",
                                       settings_.port, error.what()));
    }
    if (retiring_since_ &&
        Instant::clock::now() - *retiring_since_ >= 2 * settings_.claim_timeout) {
      drain();
    }
  }

  void shut_down() {
    for (int tries = 0; tries < shutdown_tries; ++tries) {
      try {
        if (call("POST", "/shutdown", "{}")) return write_log(LogLevel::info, "shut down");
      } catch (const HttpFailure&) {
        std::this_thread::sleep_for(shutdown_pause);
      }
    }
    write_log(LogLevel::warning, "the sidecar was not told of the shutdown");
  }

  // The label is read before the counter, so once it is "false" the count includes every
  // allocation.
  void report(bool is_leaving) {
    const HostStatus status = status_();
    if (status.is_ticking) call("POST", "/health", "{}");
    const std::optional<Json> server = call("GET", "/gameserver");
    const std::string state = server ? text_at(*server, "/status/state") : "";
    if (state.empty()) return;

    if (!retiring_since_ && text_at(*server, drain_label) == "true") {
      retiring_since_ = Instant::clock::now();
      write_log(LogLevel::info,
                "this server will drain once the matches of its allocated rooms have begun");
    }
    const bool is_staying = !is_leaving && !retiring_since_ && !status.is_draining;
    const bool is_accepting = is_staying && !status.is_full;
    const bool label_is_current = set_accepting(text_at(*server, accepting_label), is_accepting);
    const bool is_closed = !is_accepting && label_is_current;
    if (is_staying && status.is_ticking) become_ready(state);
    if (const std::optional<RoomCounter> counter = update_rooms(status)) {
      if (is_closed) lower_capacity(*counter);
      if (is_accepting && counter->capacity < full_capacity_) set_capacity(full_capacity_);
    }
    if (retiring_since_ && is_closed && rooms_.unclaimed() == 0) drain();
  }

  // Returns whether the label already has this value, with no request for the other one pending.
  bool set_accepting(std::string_view label, bool is_accepting) {
    const std::string_view wanted = is_accepting ? "true" : "false";
    if (label == wanted && (requested_label_.empty() || requested_label_ == wanted)) return true;
    requested_label_ = wanted;
    call("PUT", "/metadata/label", fmt::format(R"({{"key":"accepting","value":"{}"}})", wanted));
    return false;
  }

  // Marking an allocated server as ready would let the Fleet delete it during a match.
  void become_ready(std::string_view state) {
    if (state == "Allocated" || state == "Reserved" || state == "Shutdown") return;
    const Instant now = Instant::clock::now();
    if (ready_at_) {
      if (state != "Scheduled" || now - *ready_at_ < ready_again_periods * settings_.period) return;
    }
    if (!call("POST", "/ready", "{}")) return;
    ready_at_ = now;
    write_log(LogLevel::info, "ready");
  }

  // Reads the counter's own route, because only that includes changes that the sidecar has not yet
  // sent on. Returns the counter after any update.
  std::optional<RoomCounter> update_rooms(const HostStatus& status) {
    const std::optional<Json> counter = call("GET", rooms_path);
    if (!counter) return std::nullopt;
    const auto count = parse_number<std::size_t>(text_at(*counter, "/count"));
    const auto capacity = parse_number<std::size_t>(text_at(*counter, "/capacity"));
    if (!count || !capacity || *count > rooms_max) {
      warn_once("count", "the sidecar's counter \"rooms\" has no usable count or capacity");
      return std::nullopt;
    }
    const std::size_t freed = rooms_.settle(Instant::clock::now(), status, *count);
    if (freed > 0 && call("PATCH", rooms_path, fmt::format(R"({{"countDiff":"-{}"}})", freed))) {
      write_log(LogLevel::info, fmt::format("released {} of {} rooms", freed, *count));
      return RoomCounter{*count - freed, *capacity};
    }
    return RoomCounter{*count, *capacity};
  }

  // The autoscaler ignores labels, and counts capacity minus count as free rooms. The sidecar
  // clamps the count to the capacity, so this must wait until no more allocations can arrive.
  void lower_capacity(const RoomCounter& counter) {
    if (counter.capacity <= counter.count) return;
    full_capacity_ = std::max(full_capacity_, counter.capacity);
    set_capacity(counter.count);
  }

  void set_capacity(std::size_t capacity) {
    call("PATCH", rooms_path, fmt::format(R"({{"capacity":"{}"}})", capacity));
  }

  void drain() {
    if (begin_draining_) std::exchange(begin_draining_, nullptr)();
  }

  // Returns nothing if the sidecar refuses.
  std::optional<Json> call(std::string_view method, std::string_view path,
                           std::string_view body = {}) {
    const HttpResponse answer = sidecar_.send(method, path, body);
    const std::string request = fmt::format("{} {}", method, path);
    Json json = Json::parse(answer.body, nullptr, false);
    if (answer.status == 200 && json.is_object()) {
      warned_.erase(request);
      return json;
    }
    warn_once(request, fmt::format("{} failed with status {}: {:.200}", request, answer.status,
                                   text_at(json, "/message")));
    return std::nullopt;
  }

  // Logs a persistent fault only once.
  void warn_once(const std::string& topic, std::string_view text) {
    if (warned_.insert(topic).second) write_log(LogLevel::warning, text);
  }

  void write_log(LogLevel level, std::string_view text) {
    log_.write(level, {}, fmt::format("Agones: {}", text));
  }

  AgonesSettings settings_;
  std::function<HostStatus()> status_;
  std::function<void()> begin_draining_;  // It is cleared once it has been called.
  Log& log_;
  HttpClient sidecar_;
  RoomLedger rooms_;
  std::set<std::string> warned_;
  std::optional<Instant> ready_at_;
  std::optional<Instant> retiring_since_;
  std::string_view requested_label_;
  // The capacity to restore. It is 0 until the capacity has been lowered.
  std::size_t full_capacity_ = 0;
  bool is_connected_ = false;

  std::mutex mutex_;  // Guards `is_leaving_`. Only the thread uses the members above.
  std::condition_variable_any wake_;
  bool is_leaving_ = false;
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

Agones::Agones(const AgonesSettings& settings, std::function<HostStatus()> status,
               std::function<void()> begin_draining, Log& log)
    : impl_(std::make_unique<Impl>(settings, std::move(status), std::move(begin_draining), log)) {}

Agones::~Agones() = default;

void Agones::stop_accepting() { impl_->stop_accepting(); }

}  // namespace broadside
