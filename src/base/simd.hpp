// Chooses among the kernels that Highway compiles for each instruction set. Highway's own dispatch needs its shared
// library, which spends 4 ms calibrating a timer whenever a program starts.
#pragma once

#include <hwy/highway.h>

#include <type_traits>

namespace limn {

/// The widest of Highway's targets that the processor has. Only tests change it, to try the narrower ones.
inline std::int64_t& simd_target() {
  static std::int64_t target = []() -> std::int64_t {
#if HWY_ARCH_X86
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw"))
      return HWY_AVX3;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma"))
      return HWY_AVX2;
#endif
    return HWY_STATIC_TARGET;
  }();
  return target;
}

template <class Kernel>
Kernel best_of(Kernel baseline, std::type_identity_t<Kernel> avx2, std::type_identity_t<Kernel> avx3) {
  // Wider targets have lower numbers.
  if (avx3 != nullptr && simd_target() <= HWY_AVX3) return avx3;
  return avx2 != nullptr && simd_target() <= HWY_AVX2 ? avx2 : baseline;
}

}  // namespace limn

#define LIMN_DISPATCH(kernel) best_of(&HWY_STATIC_DISPATCH(kernel), HWY_CHOOSE_AVX2(kernel), HWY_CHOOSE_AVX3(kernel))
