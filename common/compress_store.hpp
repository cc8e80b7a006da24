// Highway includes this header once for each instruction set, so it has no include guard.

#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace broadside::HWY_NAMESPACE {

// Stores the selected 32-bit lanes contiguously, without a branch, and returns their count. `to`
// must have room for a whole vector.
template <class Tag>
HWY_INLINE std::size_t compress_store(Tag tag, hwy::HWY_NAMESPACE::Vec<Tag> values,
                                      hwy::HWY_NAMESPACE::Mask<Tag> chosen,
                                      hwy::HWY_NAMESPACE::TFromD<Tag>* to) {
  namespace hn = hwy::HWY_NAMESPACE;
#if HWY_TARGET == HWY_AVX2
  // Highway's Compress also uses a lookup table on AVX2, but with Highway 1.0 and GCC it copies
  // that table to the stack first.
  static constexpr auto orders = [] {
    std::array<std::array<std::uint8_t, 8>, 256> table{};
    for (unsigned bits = 0; bits < table.size(); ++bits) {
      for (std::uint8_t lane = 0, count = 0; lane < 8; ++lane) {
        if ((bits >> lane & 1U) != 0) table[bits][count++] = lane;
      }
    }
    return table;
  }();
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(tag, chosen, bits.data());
  const auto order =
      hn::PromoteTo(tag, hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), orders[bits[0]].data()));
  hn::StoreU(hn::TableLookupLanes(values, hn::IndicesFromVec(tag, order)), tag, to);
#else
  hn::StoreU(hn::Compress(values, chosen), tag, to);
#endif
  return hn::CountTrue(tag, chosen);
}

}  // namespace broadside::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
