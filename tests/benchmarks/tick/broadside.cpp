// The server's own HitFinder, driven as Match drives it.

#include "server/battle/shells/hit_finder.hpp"
#include "server/battle/shells/leg.hpp"
#include "tests/benchmarks/tick/scene.hpp"

namespace broadside::bench {
namespace {

class Broadside final : public Contender {
 public:
  explicit Broadside(const Scene& scene)
      : scene_(scene), armory_(scene.catalog().shell_types, scene.settings().rules) {}

  void launch(std::uint32_t tick, std::span<const FlightState> shells) override {
    const double now_s = scene_.settings().time_s(tick);
    for (const FlightState& shell : shells) {
      shells_.push_back({.shell_type = scene_.shell_type(),
                         .deadline_s = now_s + scene_.settings().rules.shell_lifetime_s,
                         .leg = leg_from(now_s, shell)});
    }
  }

  std::size_t step(std::uint32_t tick, std::span<const Body> bodies) override {
    const Slice slice(scene_.settings(), tick);
    const std::uint64_t hits_before = finder_.segments_hit();
    finder_.watch(bodies, slice);
    finder_.remove(shells_, finder_.advance(shells_, armory_, slice));
    return finder_.segments_hit() - hits_before;
  }

  std::size_t shells() const override { return shells_.size(); }
  std::uint64_t segments_tested() const override { return finder_.segments_tested(); }

 private:
  const Scene& scene_;
  Armory armory_;
  HitFinder finder_;
  std::vector<Shell> shells_;
};

}  // namespace

std::unique_ptr<Contender> make_broadside(const Scene& scene) {
  return std::make_unique<Broadside>(scene);
}

}  // namespace broadside::bench
