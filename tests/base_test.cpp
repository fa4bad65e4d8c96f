// The containers that stand in for the standard library's, against those.
#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <random>

#include "base/buckets.hpp"
#include "base/disjoint_sets.hpp"
#include "base/first_equals.hpp"
#include "base/gather.hpp"
#include "base/lazy.hpp"
#include "base/sample.hpp"
#include "base/sort_few.hpp"
#include "visibility/depth_order.hpp"

namespace limn::test {
namespace {

std::vector<std::uint32_t> random_below(std::uint32_t limit, std::size_t count) {
  std::mt19937 random(count);
  std::vector<std::uint32_t> values(count);
  for (std::uint32_t& value : values) value = random() % limit;
  return values;
}

TEST(Base, ASampleHasOneOfEachRunAndFallsInWithNoPattern) {
  for (const std::size_t stride : {1, 2, 3, 4, 12}) {
    std::vector<std::size_t> at_place(stride);
    std::size_t runs = 0;
    for_one_in(stride, 1000 * stride + 1, [&](std::size_t i) {
      EXPECT_EQ(i / stride, runs++);
      EXPECT_LE(i, 1000 * stride);
      ++at_place[i % stride];
    });
    EXPECT_EQ(runs, 1001);
    EXPECT_GT(std::ranges::min(at_place), 500 / stride);
  }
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

TEST(Base, FiltersInOrder) {
  for (const std::size_t count : {0, 1, 4096, 30'001}) {
    std::vector<std::uint32_t> values = random_below(100, count);
    const Buffer<std::uint32_t> kept = those_where(values, [](std::uint32_t value) { return value < 30; });
    std::erase_if(values, [](std::uint32_t value) { return value >= 30; });
    EXPECT_TRUE(std::ranges::equal(kept, values));
  }
}

TEST(Base, JoinsSetsOnEveryThread) {
  constexpr std::uint32_t kCount = 60'000;
  const std::vector<std::uint32_t> ends = random_below(kCount, 70'000);
  DisjointSets sets(kCount);
  parallel_for(ends.size() / 2, [&](std::size_t i) { sets.join(ends[2 * i], ends[2 * i + 1]); });
  // The lowest member spreads along the pairs until nothing changes.
  std::vector<std::uint32_t> lowest(kCount);
  std::ranges::iota(lowest, 0);
  for (bool spreads = true; std::exchange(spreads, false);) {
    for (std::size_t i = 0; i < ends.size(); ++i) {
      spreads |= lowest[ends[i]] > lowest[ends[i ^ 1]];
      lowest[ends[i]] = std::min(lowest[ends[i]], lowest[ends[i ^ 1]]);
    }
  }
  for (std::uint32_t member = 0; member < kCount; ++member) ASSERT_EQ(sets.find(member), lowest[member]);
}

TEST(Base, SortsManyLayersWithTiesInTheirOwnOrder) {
  // Depths that share a whole part are ties, and one run of them lies across each place where the work is halved.
  for (const std::uint32_t levels : {1, 3, 5000}) {
    const std::vector<std::uint32_t> depths = random_below(10 * levels, 70'000);
    std::vector<std::uint32_t> layers(depths.size());
    std::ranges::iota(layers, 0);
    std::vector<std::uint32_t> wanted = layers;
    const auto level_of = [&](std::uint32_t i) { return depths[i] / 10; };
    std::ranges::stable_sort(wanted, std::greater(), level_of);
    sort_far_to_near(
        std::span(layers), [&](std::uint32_t i) { return level_of(i) + depths[i] % 10 / 100.0; },
        [](std::uint32_t) { return 0.2; }, std::identity());
    EXPECT_TRUE(layers == wanted) << levels;
  }
}

// One that was cut short would go on with results that are half made.
TEST(Base, JobsWithinJobsFinishThoughAnotherThrows) {
  for (int round = 0; round < 50; ++round) {
    std::atomic<bool> is_whole = true;
    const auto job = [&](std::size_t outer) {
      if (outer == 1) throw std::runtime_error("stop");
      std::atomic<std::size_t> done = 0;
      parallel_jobs(20'000, [&](std::size_t) { ++done; });
      if (done != 20'000) is_whole = false;
    };
    EXPECT_THROW(parallel_jobs(2, job), std::runtime_error);
    ASSERT_TRUE(is_whole);
  }
}

// A thread that took on an outer job while it waited would ask for the lock that it holds.
TEST(Base, JobsShareALazyValueThatStartsJobs) {
  for (int round = 0; round < 200; ++round) {
    const Lazy<std::size_t> shared;
    std::atomic<std::size_t> sum = 0;
    parallel_jobs(16, [&](std::size_t) {
      sum += shared.get([] { return numbers_where(50'000, [](std::uint32_t i) { return i % 5 == 0; }).size(); });
    });
    ASSERT_EQ(sum, 160'000);
  }
}

}  // namespace
}  // namespace limn::test
