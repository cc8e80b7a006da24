#include "server/ops/agones.hpp"

#include <charconv>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "server/ops/agones_rooms.hpp"
#include "server/ops/agones_sidecar.hpp"

namespace broadside {
namespace {

using Json = nlohmann::json;

// docker/agones has the other side of these.
constexpr std::string_view rooms_path = "/v1beta1/counters/rooms";
constexpr const char* accepting_label = "/object_meta/labels/agones.dev~1sdk-accepting";
constexpr const char* drain_label = "/object_meta/labels/broadside~1drain";

constexpr std::size_t rooms_max = 1'000'000;  // More is no count of rooms, and would fill memory.
constexpr int ready_again_periods = 5;        // The sidecar's view of the state lags its own calls.
constexpr int shutdown_tries = 3;
constexpr std::chrono::milliseconds shutdown_pause{200};

// The string or number that is there, or nothing.
std::string text_at(const Json& json, const char* pointer) {
  const Json::json_pointer where(pointer);
  if (!json.contains(where)) return {};
  const Json& found = json[where];
  if (found.is_string()) return found.get<std::string>();
  return found.is_number() ? found.dump() : std::string();
}

// Each round reads how things stand and mends what differs, so it does not matter which earlier
// requests were lost, or what a sidecar forgot when it restarted.
class Agent {
 public:
  Agent(const AgonesSettings& settings, std::function<HostStatus()> status,
        std::function<void()> begin_draining, Log& log)
      : settings_(settings),
        status_(std::move(status)),
        begin_draining_(std::move(begin_draining)),
        log_(log),
        sidecar_(settings.port),
        rooms_(settings.claim_timeout) {}

  void run_round(bool is_leaving) {
    try {
      report(is_leaving);
      if (!is_in_touch_) tell(LogLevel::info, "the sidecar answers");
      is_in_touch_ = true;
      complaints_.erase("silence");
    } catch (const SidecarSilent& error) {
      is_in_touch_ = false;
      complain("silence", fmt::format("the sidecar at 127.0.0.1:{} does not answer ({}); trying on",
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
        if (call("POST", "/shutdown", "{}")) return tell(LogLevel::info, "shut down");
      } catch (const SidecarSilent&) {
        std::this_thread::sleep_for(shutdown_pause);
      }
    }
    tell(LogLevel::warning, "the sidecar was not told of the shutdown");
  }

 private:
  // The label is read before the counter, so once it says no, the count has every allocation.
  void report(bool is_leaving) {
    const HostStatus status = status_();
    if (status.is_ticking) call("POST", "/health", "{}");
    const std::optional<Json> server = call("GET", "/gameserver");
    const std::string state = server ? text_at(*server, "/status/state") : "";
    if (state.empty()) return;

    if (!retiring_since_ && text_at(*server, drain_label) == "true") {
      retiring_since_ = Instant::clock::now();
      tell(LogLevel::info, "this server is to go, once the rooms that are allocated have begun");
    }
    const bool is_staying = !is_leaving && !retiring_since_ && !status.is_draining;
    const std::string label = text_at(*server, accepting_label);
    set_accepting(label, is_staying && !status.is_full);
    if (is_staying && status.is_ticking) become_ready(state);
    settle_rooms(status);
    if (retiring_since_ && label == "false" && rooms_.unclaimed() == 0) drain();
  }

  void set_accepting(std::string_view label, bool is_accepting) {
    const std::string_view wanted = is_accepting ? "true" : "false";
    if (label == wanted) return;
    call("PUT", "/metadata/label", fmt::format(R"({{"key":"accepting","value":"{}"}})", wanted));
  }

  // Said of an allocated server, it would let the Fleet delete it in mid-battle.
  void become_ready(std::string_view state) {
    if (state == "Allocated" || state == "Reserved" || state == "Shutdown") return;
    const Instant now = Instant::clock::now();
    if (ready_at_) {
      if (state != "Scheduled" || now - *ready_at_ < ready_again_periods * settings_.period) return;
    }
    if (!call("POST", "/ready", "{}")) return;
    ready_at_ = now;
    tell(LogLevel::info, "ready");
  }

  // The counter's own route is asked since it alone counts changes that the sidecar still holds.
  void settle_rooms(const HostStatus& status) {
    const std::optional<Json> counter = call("GET", rooms_path);
    if (!counter) return;
    const std::string text = text_at(*counter, "/count");
    std::size_t count = 0;
    const auto read = std::from_chars(text.data(), text.data() + text.size(), count);
    if (read.ec != std::errc() || count > rooms_max) {
      return complain("count", "the sidecar's counter \"rooms\" has no usable count");
    }
    const std::size_t freed = rooms_.settle(Instant::clock::now(), status, count);
    if (freed > 0 && call("PATCH", rooms_path, fmt::format(R"({{"countDiff":"-{}"}})", freed))) {
      tell(LogLevel::info, fmt::format("gave back {} of {} rooms", freed, count));
    }
  }

  void drain() {
    if (begin_draining_) std::exchange(begin_draining_, nullptr)();
  }

  // Returns nothing if the sidecar refuses.
  std::optional<Json> call(std::string_view method, std::string_view path,
                           std::string_view body = {}) {
    const SidecarAnswer answer = sidecar_.ask(method, path, body);
    const std::string request = fmt::format("{} {}", method, path);
    Json json = Json::parse(answer.body, nullptr, false);
    if (answer.status == 200 && json.is_object()) {
      complaints_.erase(request);
      return json;
    }
    complain(request, fmt::format("{} failed with status {}: {:.200}", request, answer.status,
                                  text_at(json, "/message")));
    return std::nullopt;
  }

  // A fault that lasts is logged once.
  void complain(const std::string& topic, std::string_view text) {
    if (complaints_.insert(topic).second) tell(LogLevel::warning, text);
  }

  void tell(LogLevel level, std::string_view text) {
    log_.write(level, {}, fmt::format("Agones: {}", text));
  }

  AgonesSettings settings_;
  std::function<HostStatus()> status_;
  std::function<void()> begin_draining_;  // Until it has been called.
  Log& log_;
  SidecarConnection sidecar_;
  RoomLedger rooms_;
  std::set<std::string> complaints_;
  std::optional<Instant> ready_at_;
  std::optional<Instant> retiring_since_;
  bool is_in_touch_ = false;
};

}  // namespace

class Agones::Parts {
 public:
  Parts(const AgonesSettings& settings, std::function<HostStatus()> status,
        std::function<void()> begin_draining, Log& log)
      : agent_(settings, std::move(status), std::move(begin_draining), log),
        thread_(
            [this, period = settings.period](const std::stop_token& stop) { run(stop, period); }) {}

  void stop_accepting() {
    const std::lock_guard lock(mutex_);
    is_leaving_ = true;
    wake_.notify_one();
  }

 private:
  void run(const std::stop_token& stop, std::chrono::milliseconds period) {
    bool is_leaving = false;
    while (!stop.stop_requested()) {
      const Instant next = Instant::clock::now() + period;
      agent_.run_round(is_leaving);
      std::unique_lock lock(mutex_);
      wake_.wait_until(lock, stop, next, [&] { return is_leaving_ != is_leaving; });
      is_leaving = is_leaving_;
    }
    agent_.run_round(true);
    agent_.shut_down();
  }

  Agent agent_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  bool is_leaving_ = false;
  std::jthread thread_;
};

Agones::Agones(const AgonesSettings& settings, std::function<HostStatus()> status,
               std::function<void()> begin_draining, Log& log)
    : parts_(std::make_unique<Parts>(settings, std::move(status), std::move(begin_draining), log)) {
}

Agones::~Agones() = default;

void Agones::stop_accepting() { parts_->stop_accepting(); }

}  // namespace broadside
