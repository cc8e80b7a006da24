#include "tests/fuzz/mesh_invariants.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  broadside::test::hold_to_promises(broadside::read_stl, {data, data + size});
  return 0;
}
