// The containers that stand in for the standard library's, against those.
#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <random>

#include "base/buckets.hpp"
#include "base/first_equals.hpp"
#include "base/sort_few.hpp"

namespace limn::test {
namespace {

std::vector<std::uint32_t> random_below(std::uint32_t limit, std::size_t count) {
  std::mt19937 random(count);
  std::vector<std::uint32_t> values(count);
  for (std::uint32_t& value : values) value = random() % limit;
  return values;
}

TEST(Base, NumbersEqualValuesInOrderOfAppearance) {
  struct Colliding {
    std::size_t operator()(std::uint32_t value) const { return std::size_t{value} / 4 * 4099; }
  };
  const std::vector<std::uint32_t> values = random_below(20'000, 50'000);
  Buffer<std::uint32_t> numbers = first_equals<Colliding>(values.size(), [&](std::size_t i) { return values[i]; });
  const Buffer<std::uint32_t> firsts = number_in_order(numbers);
  std::map<std::uint32_t, std::uint32_t> wanted;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto [entry, is_new] = wanted.try_emplace(values[i], wanted.size());
    ASSERT_EQ(numbers[i], entry->second);
    ASSERT_EQ(firsts[numbers[i]] == i, is_new);
  }
}

TEST(Base, FilesAndSortsStably) {
  for (const std::size_t count : {0, 1, 7, 16, 17, 40'000}) {
    const std::vector<std::uint32_t> keys = random_below(5, count);
    std::vector<std::uint32_t> given(count);
    std::ranges::iota(given, 0);
    std::vector<std::uint32_t> wanted = given;
    std::ranges::stable_sort(wanted, {}, [&](std::uint32_t i) { return keys[i]; });
    const Buckets<std::uint32_t> filed(5, count, [&](std::uint32_t i, const auto& file) { file(keys[i], i); });
    EXPECT_TRUE(std::ranges::equal(filed.values(), wanted));
    for (const int shift : {0, 29}) {
      std::vector<std::uint32_t> sorted = given;
      sort_few(std::span(sorted), [&](std::uint32_t i) { return keys[i] << shift; });
      EXPECT_EQ(sorted, wanted);
    }
  }
}

}  // namespace
}  // namespace limn::test
