#include "server/host/queries/fair_queue.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <mutex>

namespace broadside {

struct FairQueue::Waiting : std::enable_shared_from_this<Waiting> {
  explicit Waiting(Executor& given) : executor(given) {}

  void schedule() {
    executor.run_at(Instant{}, [self = shared_from_this()] { self->run_next(); });
  }

  // A client goes to the back only once its task has run, behind those who came meanwhile.
  void run_next() {
    std::unique_lock lock(mutex);
    const auto client = tasks.find(turns.front());
    turns.pop_front();
    const std::function<void()>& task = client->second.front();
    lock.unlock();
    task();
    lock.lock();
    client->second.pop_front();
    if (client->second.empty()) {
      tasks.erase(client);
    } else {
      turns.push_back(client->first);
    }
    if (!tasks.empty()) schedule();
  }

  Executor& executor;
  std::mutex mutex;
  std::map<Identity, std::list<std::function<void()>>> tasks;
  std::list<Identity> turns;
};

FairQueue::FairQueue(Executor& executor) : waiting_(std::make_shared<Waiting>(executor)) {}

bool FairQueue::add(Identity client, std::function<void()> task) {
  const std::scoped_lock lock(waiting_->mutex);
  if (waiting_->tasks.empty()) waiting_->schedule();
  std::list<std::function<void()>>& own = waiting_->tasks[client];
  if (own.size() >= std::max<std::size_t>(1, waiting_max / waiting_->tasks.size())) return false;
  if (own.empty()) waiting_->turns.push_back(client);
  own.push_back(std::move(task));
  return true;
}

}  // namespace broadside
