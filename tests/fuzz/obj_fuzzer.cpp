#include "tests/fuzz/mesh_invariants.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  broadside::test::check_mesh_invariants(broadside::read_obj, {data, data + size});
  return 0;
}
