#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <type_traits>
#include <vector>

namespace limn {

inline constexpr std::size_t kHugePage = std::size_t{2} << 20;

/// Asks for huge pages in those parts of a block, not yet written to, that can hold one.
inline void ask_for_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr)
    madvise(memory, bytes - bytes % kHugePage, MADV_HUGEPAGE);
#endif
}

/// Leaves new elements unwritten and asks for huge pages. On a big model, zeroing and page faults would otherwise
/// cost more than the work itself.
template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class U>
  BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  /// With room to round up to a page.
  static constexpr std::size_t max_size() { return (PTRDIFF_MAX - kHugePage) / sizeof(T); }
  static bool is_huge(std::size_t count) { return count * sizeof(T) >= kHugePage / 2; }

  T* allocate(std::size_t count) {
    if (!is_huge(count)) return std::allocator<T>().allocate(count);
    const std::size_t bytes = (count * sizeof(T) + kHugePage - 1) / kHugePage * kHugePage;
    void* memory = ::operator new(bytes, std::align_val_t{kHugePage});
    ask_for_huge_pages(memory, bytes);
    return static_cast<T*>(memory);
  }

  void deallocate(T* memory, std::size_t count) {
    if (!is_huge(count)) return std::allocator<T>().deallocate(memory, count);
    ::operator delete(static_cast<void*>(memory), std::align_val_t{kHugePage});
  }

  template <class U>
  void construct(U* element) {
    ::new (static_cast<void*>(element)) U;
  }

  bool operator==(const BufferAllocator&) const = default;
};

/// A vector of plain values for bulk data; `resize` does not initialise them.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

/// Resizes without keeping the contents, and with room to spare so that the next frame need not allocate.
template <class T>
void make_room(Buffer<T>& buffer, std::size_t size) {
  if (size > buffer.capacity()) {
    buffer = Buffer<T>();
    buffer.reserve(size + size / 8);
  }
  buffer.resize(size);
}

}  // namespace limn
