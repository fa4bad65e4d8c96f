// What a pen draws, and in what order.
#include <gtest/gtest.h>

#include <glm/geometric.hpp>
#include <random>

#include "support/folder.hpp"
#include "support/lines.hpp"
#include "support/pictures.hpp"

namespace limn::test {
namespace {

TEST(Plot, OutlinesFillsAndLeavesOutWhatTheyHide) {
  Scene scene = flat_scene();
  scene.behind.push_back(path({{0, 50, 0}, {200, 50, 0}}).stroke("blue"));
  scene.add(rectangle(20, 20, 80, 80)).fill("red");
  scene.add(path({{0, 70, 5}, {200, 70, 5}})).stroke("green");
  scene.in_front.push_back(rectangle(150, 60, 170, 80).fill("white"));
  const Plot drawn = plot(scene);
  ASSERT_EQ(drawn.pens.size(), 4);
  for (const Plot::Pen& pen : drawn.pens) {
    const double wanted = pen.color == "blue" ? 140 : pen.color == "red" ? 240 : pen.color == "green" ? 120 : 80;
    EXPECT_NEAR(length_of(lines_of(pen)) * kMm, wanted, 0.03);
  }
}

TEST(Plot, CutsDashesAndDrawsRoundDotsAndAlongRods) {
  Scene scene = flat_scene();
  scene.add(path({{10, 10, 0}, {108, 10, 0}})).stroke({"red", 1, {6, 4}});
  scene.add(path({{10, 50, 0}, {110, 50, 0}})).stroke({.color = "green", .width = 20, .solid = true});
  scene.add(mesh({.points = {{100, 150, 0}}})).dots("blue", 40);
  const Plot drawn = plot(scene);
  ASSERT_EQ(drawn.pens.size(), 3);
  for (const Plot::Pen& pen : drawn.pens) {
    EXPECT_EQ(pen.lines.size(), pen.color == "red" ? 10 : 1);
    EXPECT_NEAR(length_of(lines_of(pen)) * kMm, pen.color == "red" ? 60 : pen.color == "green" ? 100 : 125.66, 0.2);
  }
}

TEST(Plot, DrawsTheRimsOfADenseCloudWhereNoNearerDotIsOverThem) {
  constexpr double kRadius = 8;
  std::mt19937 random(1);
  std::uniform_real_distribution<double> place(40, 120);
  std::vector<Vec3> centers(600);
  // From near to far.
  for (double z = 0; Vec3& center : centers) center = {place(random), place(random), ++z};
  Scene scene = flat_scene();
  scene.add(mesh({.points = centers})).dots("blue", 2 * kRadius);
  const Lines drawn = lines_of(plot(scene));
  const auto shows = [&](std::size_t dot, const Vec2& point, double margin) {
    return std::ranges::none_of(std::span(centers).first(dot),
                                [&](const Vec3& over) { return glm::distance(Vec2(over), point) < kRadius + margin; });
  };
  constexpr int kSteps = 360;
  double length = 0;
  for (std::size_t dot = 0; dot < centers.size(); ++dot) {
    for (int step = 0; step < kSteps; ++step) {
      const double angle = 2 * std::numbers::pi * step / kSteps;
      const Vec2 point = Vec2(centers[dot]) + kRadius * Vec2(std::cos(angle), std::sin(angle));
      if (!shows(dot, point, 0)) continue;
      length += 2 * std::numbers::pi * kRadius / kSteps;
      if (step % 4 != 0 || !shows(dot, point, 0.2)) continue;
      ASSERT_LT(distance_to(drawn, point / kMm) * kMm, 0.2) << dot;
    }
  }
  EXPECT_NEAR(length_of(drawn) * kMm, length, 0.02 * length);
}

TEST(Plot, DrawsNoLineTwice) {
  // Seen from its side, a rim is two rows of short pieces that overlap but have no ends in common.
  Scene scene = flat_scene();
  scene.add(group({regular_polygon(499, 100).rotate({0, 0, 7})})).rotate({90, 0, 0}).at({100, 50, 0}).fill("none");
  scene.add(path({{0, 50, 0}, {90, 50, 0}})).stroke("red", 3);
  const Plot drawn = plot(scene);
  EXPECT_NEAR(drawn.drawn * kMm, 150, 0.1);
  ASSERT_EQ(drawn.pens.size(), 2);
  EXPECT_NEAR(length_of(lines_of(drawn.pens[drawn.pens[0].color == "red" ? 0 : 1])) * kMm, 90, 0.01);
}

double travel_between(const Page::Path& lines) {
  double sum = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const auto& [points, closed] = lines[i - 1];
    sum += glm::distance(closed ? points[0] : points.back(), lines[i].points[0]);
  }
  return sum;
}

TEST(Plot, TravelsAFifthAsFarAsThePagesOrderWould) {
  for (const std::string& file : {kMotor, kBunny}) {
    const Mesh model = load_mesh(file);
    for (const Look look : {Look::outline, Look::hatched}) {
      const Scene scene = on_paper(studio_scene(model, {.look = look, .line_width = 0.35 * kMm}));
      Page::Path on_page;
      for (const Page::Mark& mark : vectorize(scene).marks)
        std::ranges::copy(std::get<Page::Path>(mark.shape), std::back_inserter(on_page));
      const Plot drawn = plot(scene);
      Page::Path plotted;
      for (const Plot::Pen& pen : drawn.pens) std::ranges::copy(pen.lines, std::back_inserter(plotted));
      const double travel = travel_between(plotted);
      EXPECT_NEAR(drawn.travel, travel, 0.01);
      EXPECT_LT(travel, std::min(drawn.unordered_travel, travel_between(on_page) / kMm) / 5) << file;
    }
  }
}

TEST(Plot, OrdersManyLinesAndLosesNone) {
  constexpr std::uint32_t kCount = 50'000;
  std::mt19937 random(1);
  std::uniform_real_distribution<double> place(-1900, 1900);
  MeshData data;
  for (std::uint32_t i = 0; i < kCount; ++i) {
    const Vec3 start{place(random), place(random), 0};
    data.points.insert(data.points.end(), {start, start + Vec3(0.6, 0.8, 0)});
    data.lines.add({2 * i, 2 * i + 1});
  }
  Scene scene{.canvas = {4000, 4000}, .camera = {.orthographic = true}};
  scene.add(mesh(std::move(data)));
  const Plot drawn = plot(scene);
  EXPECT_NEAR(drawn.drawn * kMm, kCount, 20);
  // The shortest tour of random points is about 0.72 sqrt(n area).
  EXPECT_LT(drawn.travel * kMm, 0.9 * std::sqrt(kCount) * 3800);
}

}  // namespace
}  // namespace limn::test
