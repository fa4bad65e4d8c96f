#if defined(LIMN_BASE_MASK_BITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIMN_BASE_MASK_BITS_INL
#undef LIMN_BASE_MASK_BITS_INL
#else
#define LIMN_BASE_MASK_BITS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace limn::HWY_NAMESPACE {

/// A bit for each of up to 16 lanes. Compress would list them, but on AVX2 it copies its table at every call.
template <class Tag>
HWY_INLINE unsigned bits_of(Tag tag, hwy::HWY_NAMESPACE::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes;
  hwy::HWY_NAMESPACE::StoreMaskBits(tag, mask, bytes.data());
  return hwy::HWY_NAMESPACE::MaxLanes(tag) > 8 ? bytes[0] | bytes[1] << 8U : bytes[0];
}

}  // namespace limn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
