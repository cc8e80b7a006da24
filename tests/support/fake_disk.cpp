#include "tests/support/fake_disk.hpp"

#include <algorithm>

namespace broadside::test {

class FakeDisk::OpenFile final : public Disk::File {
 public:
  OpenFile(FakeDisk& disk, std::string path, std::shared_ptr<Node> node)
      : disk_(disk), path_(std::move(path)), node_(std::move(node)), life_(disk.life_) {}

  std::uint64_t size() const override {
    const std::lock_guard lock(disk_.mutex_);
    disk_.require_alive(path_, life_);
    return node_->bytes.size();
  }

  std::string read(std::uint64_t offset, std::size_t size) const override {
    const std::lock_guard lock(disk_.mutex_);
    disk_.require_alive(path_, life_);
    return node_->bytes.substr(std::min<std::size_t>(offset, node_->bytes.size()), size);
  }

  void append(std::string_view bytes) override {
    const std::lock_guard lock(disk_.mutex_);
    disk_.require_alive(path_, life_);
    const std::string_view fitting = bytes.substr(0, disk_.free_bytes());
    if (disk_.changes_left_ == 0) {
      const double torn = disk_.share_written_ * static_cast<double>(fitting.size());
      node_->bytes += fitting.substr(0, static_cast<std::size_t>(torn));
    }
    disk_.begin_change(path_, life_);
    node_->bytes += fitting;
    node_->changed_unix_s = disk_.unix_s();
    if (fitting.size() < bytes.size()) throw DiskError(path_ + ": the disk is full");
  }

  void truncate(std::uint64_t size) override {
    const std::lock_guard lock(disk_.mutex_);
    disk_.begin_change(path_, life_);
    node_->bytes.resize(size);
    node_->settled = std::min<std::size_t>(node_->settled, size);
  }

  void sync() override {
    const std::lock_guard lock(disk_.mutex_);
    disk_.begin_change(path_, life_);
    node_->settled = node_->bytes.size();
  }

  bool is_at_its_path() const override {
    const std::lock_guard lock(disk_.mutex_);
    const auto named = disk_.nodes_.find(path_);
    return named != disk_.nodes_.end() && named->second == node_;
  }

 private:
  FakeDisk& disk_;
  std::string path_;
  std::shared_ptr<Node> node_;
  std::uint64_t life_;
};

std::unique_ptr<Disk::File> FakeDisk::open(const std::string& path, Mode mode) {
  const std::lock_guard lock(mutex_);
  require_alive(path, life_);
  if (!nodes_.contains(path)) {
    if (mode == Mode::read) throw NoSuchFile(path + ": there is no such file");
    begin_change(path, life_);
    nodes_[path] = std::make_shared<Node>(Node{.changed_unix_s = unix_s()});
  }
  return std::make_unique<OpenFile>(*this, path, nodes_[path]);
}

std::vector<Disk::FileInfo> FakeDisk::list(const std::string& folder) {
  const std::lock_guard lock(mutex_);
  require_alive(folder, life_);
  std::vector<FileInfo> entries;
  for (const auto& [path, node] : nodes_) {
    if (!path.starts_with(folder + '/')) continue;
    entries.push_back({path.substr(folder.size() + 1), node->bytes.size(), node->changed_unix_s});
  }
  return entries;
}

void FakeDisk::remove(const std::string& path) {
  const std::lock_guard lock(mutex_);
  begin_change(path, life_);
  nodes_.erase(path);
}

void FakeDisk::rename(const std::string& from, const std::string& to) {
  const std::lock_guard lock(mutex_);
  begin_change(from, life_);
  auto moved = nodes_.extract(from);
  if (!moved) throw NoSuchFile(from + ": there is no such file");
  nodes_[to] = std::move(moved.mapped());
}

void FakeDisk::set_capacity(std::uint64_t bytes) {
  const std::lock_guard lock(mutex_);
  capacity_ = bytes;
}

void FakeDisk::set_failing(bool is_failing) {
  const std::lock_guard lock(mutex_);
  is_failing_ = is_failing;
}

void FakeDisk::settle() {
  const std::lock_guard lock(mutex_);
  for (const auto& [path, node] : nodes_) node->settled = node->bytes.size();
}

void FakeDisk::crash(const std::function<std::size_t(std::size_t)>& kept) {
  const std::lock_guard lock(mutex_);
  for (const auto& [path, node] : nodes_) {
    const std::size_t at_risk = node->bytes.size() - node->settled;
    if (at_risk > 0) node->settled += std::min(at_risk, kept(at_risk));
    node->bytes.resize(node->settled);
  }
  die();
}

void FakeDisk::cut_power(Random& random) {
  constexpr std::size_t sector_bytes = 512;
  const std::lock_guard lock(mutex_);
  std::erase_if(nodes_, [&](const auto& named) {
    return named.second->settled == 0 && random.uniform() < 0.5;
  });
  for (const auto& [path, node] : nodes_) {
    std::string& bytes = node->bytes;
    if (random.uniform() < 0.5) {
      bytes.resize(node->settled + random.bits() % (bytes.size() - node->settled + 1));
    }
    const double lost_share = random.uniform() * random.uniform();
    for (std::size_t at = node->settled; at < bytes.size();) {
      const std::size_t end = std::min(bytes.size(), (at / sector_bytes + 1) * sector_bytes);
      if (random.uniform() < lost_share) bytes.replace(at, end - at, end - at, '\0');
      at = end;
    }
    node->settled = bytes.size();
  }
  die();
}

void FakeDisk::kill_process() {
  const std::lock_guard lock(mutex_);
  die();
}

bool FakeDisk::is_synced(const std::string& path) const {
  const std::lock_guard lock(mutex_);
  return nodes_.contains(path) && nodes_.at(path)->settled > 0;
}

void FakeDisk::crash_after(std::size_t changes, double share_written) {
  const std::lock_guard lock(mutex_);
  changes_left_ = changes;
  share_written_ = share_written;
}

void FakeDisk::revive() {
  const std::lock_guard lock(mutex_);
  is_dead_ = false;
  changes_left_.reset();
}

bool FakeDisk::is_dead() const {
  const std::lock_guard lock(mutex_);
  return is_dead_;
}

std::map<std::string, std::string> FakeDisk::files() const {
  const std::lock_guard lock(mutex_);
  std::map<std::string, std::string> files;
  for (const auto& [path, node] : nodes_) files[path] = node->bytes;
  return files;
}

void FakeDisk::put(const std::string& path, std::string bytes) {
  const std::lock_guard lock(mutex_);
  const std::size_t size = bytes.size();
  nodes_[path] = std::make_shared<Node>(Node{std::move(bytes), size, unix_s()});
}

void FakeDisk::require_alive(const std::string& path, std::uint64_t life) const {
  if (is_dead_ || life != life_) throw DiskError(path + ": the machine has crashed");
}

void FakeDisk::begin_change(const std::string& path, std::uint64_t life) {
  require_alive(path, life);
  if (changes_left_ && (*changes_left_)-- == 0) die();
  require_alive(path, life);
  if (is_failing_) throw DiskError(path + ": the disk has failed");
}

void FakeDisk::die() {
  is_dead_ = true;
  changes_left_.reset();
  ++life_;
}

std::uint64_t FakeDisk::free_bytes() const {
  std::uint64_t used = 0;
  for (const auto& [path, node] : nodes_) used += node->bytes.size();
  return capacity_ - std::min(capacity_, used);
}

}  // namespace broadside::test
