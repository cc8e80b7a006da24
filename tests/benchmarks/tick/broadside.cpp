// The server's own HitFinder, driven as Battle drives it.

#include "server/battle/shells/hit_finder.hpp"
#include "server/battle/shells/leg.hpp"
#include "tests/benchmarks/tick/scene.hpp"

namespace broadside::bench {
namespace {

class Broadside final : public Implementation {
 public:
  explicit Broadside(const Scene& scene)
      : scene_(scene), shell_models_(scene.catalog().shell_types, scene.settings().rules) {}

  void launch(std::uint32_t tick, std::span<const FlightState> shells) override {
    const double now_s = scene_.settings().time_s(tick);
    for (const FlightState& shell : shells) {
      shells_.push_back({.shell_type = scene_.shell_type(),
                         .deadline_s = now_s + scene_.settings().rules.shell_lifetime_s,
                         .leg = leg_from(now_s, shell)});
    }
  }

  std::size_t step(std::uint32_t tick, std::span<const ArmorCollider> colliders) override {
    const Substep substep(scene_.settings(), tick);
    const std::uint64_t hits_before = finder_.segments_hit();
    finder_.watch(colliders, substep);
    finder_.remove(shells_, finder_.advance(shells_, shell_models_, substep));
    return finder_.segments_hit() - hits_before;
  }

  std::size_t shells() const override { return shells_.size(); }
  std::uint64_t segments_tested() const override { return finder_.segments_tested(); }

 private:
  const Scene& scene_;
  ShellModels shell_models_;
  HitFinder finder_;
  std::vector<Shell> shells_;
};

}  // namespace

std::unique_ptr<Implementation> make_broadside(const Scene& scene) {
  return std::make_unique<Broadside>(scene);
}

}  // namespace broadside::bench
