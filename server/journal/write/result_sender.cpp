#include "server/journal/write/result_sender.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/format/content_file.hpp"

namespace broadside {
namespace {

constexpr double backoff_min_s = 0.5;
constexpr double backoff_max_s = 30;
constexpr std::chrono::seconds send_warning_interval{10};

// The key depends only on what is fixed when a match begins, so a recovered match has the same one.
std::string idempotency_key(const std::string& result) {
  const auto json = nlohmann::json::parse(result);
  const std::string identity =
      nlohmann::json::array({json.at("match_id"), json.at("match_key"), json.at("began_unix_s")})
          .dump();
  return hash_content(identity);
}

}  // namespace

void ResultSender::add(MatchId id, const std::string& result) {
  const std::lock_guard lock(mutex_);
  pending_results_.try_emplace(id, PendingResult{result});
}

void ResultSender::store(MatchId id) {
  const std::lock_guard files_lock(files_mutex_);
  std::unique_lock lock(mutex_);
  const auto found = pending_results_.find(id);
  if (found == pending_results_.end() || found->second.result.empty()) return;
  const std::string result = found->second.result;
  lock.unlock();
  const std::string path = unsent_folder.path(id);
  if (!exists(*dependencies_.disk, path)) replace_with_line(*dependencies_.disk, path, result);
  lock.lock();
  if (pending_results_.contains(id)) pending_results_.at(id).is_stored = true;
}

void ResultSender::release(MatchId id) {
  const std::lock_guard lock(mutex_);
  const auto found = pending_results_.find(id);
  if (found == pending_results_.end() || std::exchange(found->second.is_released, true)) return;
  if (queue_.size() >= results_in_memory_max) {
    if (!found->second.is_stored) {
      pending_results_.erase(found);
      return dependencies_.log.write(
          LogLevel::error, {id},
          "the result will not be sent: too many are pending, and it could not be stored");
    }
    std::string().swap(found->second.result);
  }
  queue_.push_back(id);
  if (queue_.size() == 1) schedule(0);
}

std::vector<MatchId> ResultSender::load() {
  std::vector<MatchId> ids;
  for (const auto& [id, file] : unsent_folder.list(*dependencies_.disk)) ids.push_back(id);
  const std::lock_guard lock(mutex_);
  for (const MatchId id : ids) pending_results_[id].is_stored = true;
  return ids;
}

void ResultSender::begin_stopping() {
  for (const MatchId id : waiting_ids()) release(id);
  const std::lock_guard lock(mutex_);
  is_stopping_ = true;
  schedule(0);
}

bool ResultSender::store_all() {
  if (dependencies_.disk == nullptr) return waiting() == 0;
  try {
    for (const MatchId id : waiting_ids()) store(id);
    return true;
  } catch (const DiskError& error) {
    dependencies_.log.write(LogLevel::error, {}, error.what());
    return false;
  }
}

std::size_t ResultSender::waiting() const {
  const std::lock_guard lock(mutex_);
  return pending_results_.size();
}

std::vector<MatchId> ResultSender::waiting_ids() const {
  const std::lock_guard lock(mutex_);
  std::vector<MatchId> ids;
  ids.reserve(pending_results_.size());
  for (const auto& [id, pending] : pending_results_) ids.push_back(id);
  return ids;
}

// The caller holds the mutex.
void ResultSender::schedule(double delay_s) {
  dependencies_.executor.run_at(dependencies_.clock.now() + from_seconds(delay_s),
                                [this, generation = ++generation_] { send_next(generation); });
}

// A result that fails moves to the back, so that one that is always refused blocks no other.
void ResultSender::send_next(std::uint64_t generation) {
  std::unique_lock lock(mutex_);
  if (generation != generation_ || queue_.empty()) return;
  const MatchId id = queue_.front();
  std::string result = pending_results_.at(id).result;
  lock.unlock();
  const bool is_done = try_to_send(id, std::move(result));
  if (is_done) forget(id);
  lock.lock();
  queue_.pop_front();
  if (!is_done) queue_.push_back(id);
  const double longest_s = is_stopping_ ? backoff_min_s : backoff_max_s;
  backoff_s_ = is_done ? 0 : std::clamp(2 * backoff_s_, backoff_min_s, longest_s);
  if (!queue_.empty()) schedule(backoff_s_);
}

// Returns whether there is no more to do for this result.
bool ResultSender::try_to_send(MatchId id, std::string result) {
  try {
    if (result.empty())
      result = read_line(*dependencies_.disk, unsent_folder.path(id)).value_or("");
    if (result.empty()) {
      dependencies_.log.write(LogLevel::error, {id},
                              "the result will not be sent: its file is gone");
      return true;
    }
    post_(result, idempotency_key(result));
    dependencies_.meter.count(Counter::results_sent, 1);
    dependencies_.log.write(LogLevel::info, {id}, "the result was sent");
    return true;
  } catch (const std::exception& error) {
    dependencies_.meter.count(Counter::result_send_failures, 1);
    if (dependencies_.clock.now() >= next_warning_) {
      next_warning_ = dependencies_.clock.now() + send_warning_interval;
      dependencies_.log.write(LogLevel::warning, {id},
                              fmt::format("the result is not sent yet: {}", error.what()));
    }
    return false;
  }
}

void ResultSender::forget(MatchId id) {
  const std::lock_guard files_lock(files_mutex_);
  try {
    if (dependencies_.disk != nullptr) dependencies_.disk->remove(unsent_folder.path(id));
  } catch (const DiskError& error) {
    dependencies_.log.write(
        LogLevel::error, {id},
        fmt::format("the next start will send the result again: {}", error.what()));
  }
  const std::lock_guard lock(mutex_);
  pending_results_.erase(id);
}

}  // namespace broadside
