#include <filesystem>
#include <fstream>
#include <string>

#include <gtest/gtest.h>
#include <unistd.h>

#include "server/ops/process.hpp"

namespace broadside {
namespace {

class CpuQuota : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(root); }

  void write(const std::string& path, const std::string& text) const {
    std::filesystem::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text << '\n';
  }

  void write_v1(const std::string& group, int quota_us) const {
    write("sys/fs/cgroup/cpu/" + group + "/cpu.cfs_quota_us", std::to_string(quota_us));
    write("sys/fs/cgroup/cpu/" + group + "/cpu.cfs_period_us", "100000");
  }

  std::filesystem::path root = testing::TempDir() + "cpu_quota_" + std::to_string(getpid());
};

TEST_F(CpuQuota, IsAbsentWithoutCgroups) { EXPECT_EQ(cpu_quota_cores(root), std::nullopt); }

TEST_F(CpuQuota, IsTheTightestOnThePathToTheRootUnderV2) {
  write("proc/self/cgroup", "0::/system.slice/pod:1/server");
  write("sys/fs/cgroup/other.slice/cpu.max", "10000 100000");
  write("sys/fs/cgroup/system.slice/pod:1/server/cpu.max", "max 100000");
  EXPECT_EQ(cpu_quota_cores(root), std::nullopt);
  write("sys/fs/cgroup/system.slice/pod:1/server/cpu.max", "400000 100000");
  EXPECT_EQ(cpu_quota_cores(root), 4);
  write("sys/fs/cgroup/system.slice/cpu.max", "125000 50000");
  write("sys/fs/cgroup/cpu.max", "300000 100000");
  EXPECT_EQ(cpu_quota_cores(root), 2.5);
}

TEST_F(CpuQuota, IsReadFromTheRootOfACgroupNamespace) {
  write("proc/self/cgroup", "0::/");
  write("sys/fs/cgroup/cpu.max", "50000 100000");
  EXPECT_EQ(cpu_quota_cores(root), 0.5);
}

TEST_F(CpuQuota, FollowsOnlyTheCpuControllerUnderV1) {
  write("proc/self/cgroup", "4:cpuset:/other\n3:cpu,cpuacct:/server\n1:name=systemd:/other\n0::/");
  write_v1("other", 10'000);
  write_v1("server", -1);
  EXPECT_EQ(cpu_quota_cores(root), std::nullopt);
  write_v1("server", 150'000);
  EXPECT_EQ(cpu_quota_cores(root), 1.5);
}

TEST_F(CpuQuota, IsFoundInAV1ContainerThatIsToldTheHostsPath) {
  write("proc/self/cgroup", "3:cpu,cpuacct:/docker/4f2a");
  write_v1(".", 200'000);
  EXPECT_EQ(cpu_quota_cores(root), 2);
}

}  // namespace
}  // namespace broadside
