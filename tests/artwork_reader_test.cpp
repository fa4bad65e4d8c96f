// Artwork is painted by a scanline sampler that shares no code with the reader, and compared with rsvg-convert.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <stb_image_write.h>

#include <glm/matrix.hpp>
#include <thread>

#include "geometry/form.hpp"
#include "read/artwork.hpp"
#include "read/typesetter.hpp"
#include "support/folder.hpp"

// fontconfig hides its pointers as offsets, and Cairo's SVG surface and librsvg's XML parser lose a few blocks.
extern "C" const char* __lsan_default_suppressions() { return "leak:libfontconfig\nleak:libcairo\nleak:libxml2\n"; }

namespace limn::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;

constexpr int kSamples = 4;  // Each way in a pixel.

// The x and the winding of each place where the rings cross a level.
std::vector<std::pair<double, int>> crossings(const std::vector<std::vector<Vec3>>& rings, double y) {
  std::vector<std::pair<double, int>> found;
  for (const auto& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec3& a = ring[i];
      const Vec3& b = ring[(i + 1) % ring.size()];
      if ((a.y <= y) != (b.y <= y)) found.emplace_back(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), a.y < b.y ? 1 : -1);
    }
  }
  std::ranges::sort(found);
  return found;
}

Vec3 covered(const Vec3& under, const Figure::Region& region, const Vec2& in_texture) {
  if (!region.decal.texture) {
    const Color c = region.color.value_or(Color());
    return glm::mix(under, Vec3(c.red, c.green, c.blue), double{c.alpha});
  }
  const Pixel p = region.decal.texture->at(in_texture);
  return under * (1 - p.alpha / 255.0) + Vec3(p.red, p.green, p.blue);
}

// On white.
Image painted(const Artwork& art, int width, int height) {
  const Vec2 step = art.size / Vec2(width, height) / double{kSamples};
  const int columns = width * kSamples;
  std::vector<Vec3> samples(static_cast<std::size_t>(columns) * height * kSamples, Vec3(255));
  for (const Figure::Region& region : art.figure.regions) {
    std::vector<std::vector<Vec3>> rings;
    for (const auto& contour : region.outline.contours()) rings.push_back(flattened(contour, step.x / 10));
    const glm::dmat3 to_texture = glm::inverse(region.decal.to_shape);
    for (int row = 0; row < height * kSamples; ++row) {
      const double y = (row + 0.5) * step.y;
      int winding = 0;
      int column = 0;
      for (const auto& [x, turn] : crossings(rings, y)) {
        for (; column < columns && (column + 0.5) * step.x < x; ++column) {
          if ((region.even_odd ? winding % 2 : winding) == 0) continue;
          Vec3& sample = samples[row * columns + column];
          sample = covered(sample, region, to_texture * Vec3((column + 0.5) * step.x, y, 1));
        }
        winding += turn;
      }
    }
  }
  Image image{width, height};
  for (int i = 0; i < width * height; ++i) {
    Vec3 sum(0);
    for (int k = 0; k < kSamples * kSamples; ++k) {
      sum += samples[(i / width * kSamples + k / kSamples) * columns + i % width * kSamples + k % kSamples];
    }
    const glm::vec<3, std::uint8_t> mean(sum / double{kSamples * kSamples} + 0.5);
    image.pixels.push_back({mean.r, mean.g, mean.b, 255});
  }
  return image;
}

std::string svg(const std::string& body, const std::string& page = "width='100' height='100'") {
  return fmt::format("<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' {}>{}</svg>",
                     page, body);
}

bool has_curves(const Figure::Region& region) {
  return !std::ranges::all_of(region.outline.contours().at(0).pieces, &Curve::Piece::straight);
}

bool is_image(const Figure::Region& region) { return region.decal.texture && region.decal.texture->image() != nullptr; }

class ArtworkReader : public testing::Test {
 protected:
  // Reads an SVG, and checks it against librsvg's own picture.
  Artwork checked(const std::string& text) {
    Artwork art = read_artwork(folder.write("a.svg", text));
    EXPECT_EQ(folder.run("rsvg-convert -b white -w 240 a.svg -o wanted.png").status, 0);
    const Image wanted = folder.picture("wanted.png");
    const Image image = painted(art, wanted.width, wanted.height);
    int wrong = 0;
    double total = 0;
    for (std::size_t i = 0; i < wanted.pixels.size(); ++i) {
      const auto& [a, b] = std::tie(image.pixels[i], wanted.pixels[i]);
      const int apart = std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)});
      wrong += apart > 80 ? 1 : 0;
      total += apart;
    }
    // Cairo's coarser curves tilt the ends of dashes a little.
    EXPECT_LE(wrong, 10) << text;
    EXPECT_LT(total / wanted.pixels.size(), 2) << text;
    return art;
  }

  Artwork as_vectors(const std::string& text) {
    Artwork art = checked(text);
    EXPECT_FALSE(std::ranges::any_of(art.figure.regions, is_image)) << text;
    return art;
  }

  // 64x32, and red in the top left quarter only.
  std::string bitmap(const std::string& name) {
    std::vector<Pixel> pixels(64 * 32, {0, 0, 255, 255});
    for (int i = 0; i < 32 * 16; ++i) pixels[i / 32 * 64 + i % 32] = {255, 0, 0, 255};
    const auto write = name.ends_with("png") ? stbi_write_png : stbi_write_jpg;
    write((folder / name).c_str(), 64, 32, 4, pixels.data(), 0);
    return folder.read(name);
  }

  std::string error_reading(const std::string& name, const std::string& bytes) {
    return error_of([&] { read_artwork(folder.write(name, bytes)); });
  }

  Folder folder;
};

TEST_F(ArtworkReader, ReadsInkscapesLayersUnitsAndText) {
  const Artwork art = as_vectors(
      svg("<defs><linearGradient id='s'><stop style='stop-color:#f80'/><stop offset='1' style='stop-color:#08f;"
          "stop-opacity:.3'/></linearGradient><linearGradient id='g' xlink:href='#s' x1='20' x2='50' y2='9' "
          "gradientUnits='userSpaceOnUse'/></defs><g inkscape:groupmode='layer' transform='translate(-10,-5)'>"
          "<ellipse cx='35' cy='17' rx='18' ry='9' style='fill:url(#g);stroke:#000;stroke-width:.8'/>"
          "<text x='14' y='41' style='font:12px DejaVu Sans'><tspan>Ink</tspan></text></g>",
          "xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape' width='50.8mm' height='38.1mm' "
          "viewBox='0 0 50.8 38.1'"));
  EXPECT_NEAR(art.size.x, 192, 1e-3);
  EXPECT_NEAR(art.size.y, 144, 1e-3);
  EXPECT_TRUE(has_curves(art.figure.regions.at(0)));
}

TEST_F(ArtworkReader, ReadsIllustratorsClassesSymbolsAndClips) {
  const Artwork art = as_vectors(
      "<?xml version='1.0'?><!DOCTYPE svg [<!ENTITY ink '#c21'>]>" +
      svg("<style>.st0{fill:teal;fill-rule:evenodd}.st1{clip-path:url(#c)}</style><symbol id='s' viewBox='-5 -5 10 10'>"
          "<polygon class='st0' points='0,-5 3,4 -5,-2 5,-2 -3,4'/></symbol><circle id='o' cx='12' cy='16' r='3'/>"
          "<use xlink:href='#s' width='10' height='10' transform='matrix(1 0 0 -1 1 11)'/>"
          "<clipPath id='c'><use xlink:href='#o' transform='scale(2) translate(-6 -8)'/></clipPath><g class='st1'>"
          "<rect x='12' width='20' height='18' fill='&ink;'/><circle cx='10' cy='16' r='2' fill='gold'/></g>",
          "x='0px' y='0px' viewBox='0 0 24 24'"));
  EXPECT_EQ(art.size, Vec2(24));
  EXPECT_TRUE(has_curves(art.figure.regions.back()));
}

TEST_F(ArtworkReader, KeepsCurvesInsideFigmasFrameAndCutsAtThePage) {
  const Artwork art = as_vectors(svg(
      "<g clip-path='url(#c)'><circle cx='50' cy='50' r='50' fill='url(#r)'/><circle cx='99' cy='50' r='20' "
      "fill='#0A8' fill-opacity='.5'/><g opacity='.4'><path d='M20 20h20v20H20z' fill='red'/>"
      "<path d='M40 20h20v20H40z' fill='blue'/></g></g><circle r='9' fill='red'/><circle cx='-50' r='9' fill='red'/>"
      "<defs><radialGradient id='r' cx='0' cy='0' r='1' gradientUnits='userSpaceOnUse' gradientTransform="
      "'translate(50 50) rotate(30) scale(50 25)'><stop stop-color='#FF0'/><stop offset='1' stop-color='#80F'/>"
      "</radialGradient><clipPath id='c'><rect width='100' height='100' rx='8' fill='white'/></clipPath></defs>",
      "width='100' height='100' viewBox='0 0 100 100' fill='none'"));
  ASSERT_EQ(art.figure.regions.size(), 5);
  EXPECT_TRUE(has_curves(art.figure.regions[0]));
  EXPECT_NEAR(bounds_of(art.figure.regions[1].outline).high.x, 100, 0.01);
  EXPECT_NEAR(bounds_of(art.figure.regions[4].outline).low.x, 0, 0.01);
}

TEST_F(ArtworkReader, NestsClipsAndOpacity) {
  as_vectors(svg(
      "<clipPath id='e'><path clip-rule='evenodd' d='M0 0h40v40H0zM9 9h20v20H9z'/></clipPath><clipPath id='b' "
      "clipPathUnits='objectBoundingBox'><circle cx='.5' cy='.5' r='.5'/></clipPath><marker id='m' overflow='visible'>"
      "<circle r='2' fill='red'/></marker><g transform='translate(30 -5) rotate(25)' opacity='.8' clip-path='url(#e)'>"
      "<g opacity='.7'><circle cx='20' cy='20' r='24'/></g></g><rect x='5' y='55' width='40' height='30' fill='green' "
      "clip-path='url(#b)'/><svg x='60' y='60' width='30' height='30' viewBox='0 0 3 3'><circle r='3.5' opacity='.6'/>"
      "</svg><path d='M70 10l20 30' stroke='blue' stroke-width='2' marker-end='url(#m)'/>"));
}

TEST_F(ArtworkReader, OutlinesStrokes) {
  for (const char* style :
       {"", "stroke-linejoin='bevel' stroke-linecap='square'", "stroke-linejoin='round' stroke-linecap='round'",
        "stroke-miterlimit='20' stroke-opacity='.5'", "stroke-dasharray='9 3 2' stroke-dashoffset='-4'",
        "stroke-dasharray='0 9' stroke-linecap='round'", "transform='matrix(.9 .2 -.1 .5 9 9)'"}) {
    as_vectors(svg(
        fmt::format("<path fill='none' stroke='navy' stroke-width='6' {} d='M10 40l8-25 8 25h14l-1-2 M50 10h30v20H55z "
                    "M10 60c60-30 0 60 40 20q20-30 20 0 M90 50z M90 65h0 M82 85a2 2 0 0 1 4 0'/>",
                    style)));
  }
}

TEST_F(ArtworkReader, SpreadsGradients) {
  for (const char* method : {"pad", "reflect", "repeat"}) {
    as_vectors(svg(fmt::format(
        "<linearGradient id='l' x1='.4' x2='.7' y2='.1' spreadMethod='{0}'><stop offset='.2' stop-color='red'/>"
        "<stop offset='.9' stop-color='#0f0'/></linearGradient><radialGradient id='r' xlink:href='#l' r='.2' fx='.42' "
        "spreadMethod='{0}'/><rect width='100' height='40' fill='url(#l)' opacity='.7'/><rect x='9' y='25' width='80' "
        "height='20' fill='url(#r)' stroke='url(#l)' stroke-width='5' transform='scale(1 2)'/>",
        method)));
  }
}

TEST_F(ArtworkReader, LosesNothingOnATinyPage) {
  const Artwork art = as_vectors(svg("<path d='M.1234 .1H.9V.9z'/>", "width='1' height='1'"));
  EXPECT_NEAR(bounds_of(art.figure.regions.at(0).outline).low.x, 0.1234, 1e-5);
}

TEST_F(ArtworkReader, MakesOneImageOfWhatRegionsCannotSay) {
  for (const char* body :
       {"<filter id='f' width='2'><feOffset dx='5'/></filter><circle cx='50' cy='10' r='8' filter='url(#f)'/>",
        "<mask id='m'><circle r='15' fill='#888'/></mask><rect width='50' height='20' mask='url(#m)'/>",
        "<pattern id='p' width='.25' height='1'><circle r='5'/></pattern><path d='M0 0h100v9H0z' fill='url(#p)'/>",
        "<circle r='30' fill='cyan'/><circle cx='20' r='15' fill='yellow' style='mix-blend-mode:multiply'/>",
        "<g opacity='.5'><circle r='30' fill='red'/><circle cx='20' r='15' fill='blue'/></g>"}) {
    const Artwork art = checked(svg(body, "width='100' height='20'"));
    ASSERT_TRUE(art.figure.regions.size() == 1 && is_image(art.figure.regions[0])) << body;
    EXPECT_EQ(art.figure.regions[0].decal.texture->image()->width, 2048);
  }
}

TEST_F(ArtworkReader, PlacesImagesFromItsOwnFolderOnly) {
  folder.write("in/near.png", bitmap("far.png"));
  const std::string text =
      svg("<circle r='50'/><image xlink:href='in/near.png' x='30' width='64' height='32' transform='rotate(20)' "
          "opacity='.5'/>");
  const Artwork art = checked(text);
  ASSERT_EQ(art.figure.regions.size(), 2);
  EXPECT_EQ(art.figure.regions[1].decal.texture->image()->width, 64);
  const auto outside = folder.write("in/b.svg", svg("<image xlink:href='../far.png' width='64' height='32'/>"));
  EXPECT_TRUE(read_artwork(outside).figure.regions.empty());
}

TEST_F(ArtworkReader, ReadsCompressedSvgAndPagesWithNoSize) {
  folder.write("a.svg", svg("<rect x='5' width='25' height='20'/>", ""));
  folder.run("gzip <a.svg >A.SVGZ");
  const Artwork art = read_artwork(folder / "A.SVGZ");
  EXPECT_EQ(art.size, Vec2(30, 20));
  EXPECT_EQ(art.figure.regions.size(), 1);
}

TEST_F(ArtworkReader, TurnsAPhotoUpright) {
  const std::string jpeg = bitmap("a.jpg");
  // Where EXIF says the stored top left corner belongs.
  const std::array<Vec2, 4> corners{{{0.1, 0.1}, {0.9, 0.1}, {0.9, 0.9}, {0.1, 0.9}}};
  for (char turn = 1; turn <= 8; ++turn) {
    const std::string exif = "\xff\xe1\0\36Exif\0\0II*\0\10\0\0\0\1\0\22\1\3\0\1\0\0\0"s + turn + "\0\0\0"s;
    const Artwork art = read_artwork(folder.write("b.JPEG", std::string(jpeg).insert(2, exif)));
    EXPECT_EQ(art.size, turn < 5 ? Vec2(64, 32) : Vec2(32, 64));
    const Decal& decal = art.figure.regions.at(0).decal;
    EXPECT_EQ(Vec2(decal.to_shape * Vec3(1)), art.size);
    EXPECT_GT(decal.texture->at(corners[(turn - 1) % 4]).red, 200) << int{turn};
  }
}

TEST_F(ArtworkReader, RefusesBadFiles) {
  const std::string png = bitmap("a.png");
  const std::string jpeg = bitmap("a.jpg");
  EXPECT_THAT(error_reading("b.png", png.substr(0, png.size() / 2)), AllOf(HasSubstr("b.png"), HasSubstr("cut short")));
  EXPECT_THAT(error_reading("b.jpg", jpeg.substr(0, jpeg.size() - 9)), HasSubstr("cut short"));
  EXPECT_THAT(error_reading("b.png", std::string(png).replace(16, 4, "\0\1\0\0"s)), HasSubstr("65536x32"));
  EXPECT_THAT(error_reading("b.png", "words"), HasSubstr("not a PNG or JPEG"));
  EXPECT_THAT(error_reading("b.gif", "GIF89a"), HasSubstr("convert"));
  EXPECT_THAT(error_reading("b.svg", svg("<g>")), AllOf(HasSubstr("b.svg"), HasSubstr("damaged")));
  EXPECT_THAT(error_reading("b.svg", "<html/>"), HasSubstr("not SVG"));
  EXPECT_THAT(error_reading("b.svg", svg("", "width='0' height='5'")), HasSubstr("width and height"));
  EXPECT_THAT(error_reading("b.svg", svg("<path d='M0 5h9999' stroke='red' stroke-dasharray='.1'/>")),
              HasSubstr("dashes"));
}

// The stamps' curves, in their places.
Curve outline_of(const Figure& figure) {
  Curve outline;
  for (const Stamp& stamp : figure.regions.at(0).stamps) {
    for (const Curve::Contour& contour : stamp.form->figure().regions.at(0).outline.contours()) {
      outline.move_to(stamp(contour.start));
      for (const auto& [first, second, end, straight] : contour.pieces)
        straight ? outline.line_to(stamp(end)) : outline.bezier_to(stamp(first), stamp(second), stamp(end));
      outline.close();
    }
  }
  return outline;
}

Curve outline_of(std::string_view text, Align align = Align::left, std::string_view font = "DejaVu Sans") {
  return outline_of(Font(font).typesetter().typeset(text, align));
}

Bounds box_of(std::string_view text, Align align = Align::left, std::string_view font = "DejaVu Sans") {
  return bounds_of(outline_of(text, align, font));
}

TEST_F(ArtworkReader, SetsTextAsPangoDoes) {
  // Kerning, marks, joining and mixed directions.
  for (const char* text : {"AVATAR To.", "Tq\u0301 \u0394\u0416", "a \u0633\u0644\u0627\u0645 12 \u05d0\u05d1 (b)"}) {
    // DejaVu Sans's capitals are 1493 of 2048 units high.
    const std::string page =
        fmt::format("width='3600' height='600' viewBox='-1000 {} 12000 2000'", 1493 / 4.096 - 1000);
    const std::string body =
        fmt::format("<text y='{}' font-size='1000' font-family='DejaVu Sans'>{}</text>", 1493 / 2.048, text);
    const Curve outline = outline_of(text);
    const Artwork all = read_artwork(folder.write("t.svg", svg(body, page)));
    std::vector<Vec3> starts;
    for (const auto& region : all.figure.regions) {
      for (const auto& contour : region.outline.contours()) starts.push_back(contour.start / 300.0 - Vec3(1, 1, 0));
    }
    ASSERT_EQ(outline.contours().size(), starts.size()) << text;
    for (const auto& contour : outline.contours()) {
      const auto is_near = [&](const Vec3& start) { return glm::distance(start, contour.start) < 0.01; };
      EXPECT_TRUE(std::ranges::any_of(starts, is_near)) << text << " at " << contour.start.x;
    }
  }
}

TEST(Typesetter, AlignsLines) {
  // From the font's tables: H is 1493 units high and advances 1540, with 201 each side. Lines are 2384 apart.
  constexpr double kUnit = 1.0 / 2048;
  EXPECT_DOUBLE_EQ(box_of("H").low.x, 201 * kUnit);
  EXPECT_DOUBLE_EQ(box_of("H").high.y, 746.5 * kUnit);
  EXPECT_DOUBLE_EQ(box_of("HH", Align::right).low.x, (201 - 3080) * kUnit);
  const Bounds block = box_of("H\r\n\nHHH", Align::center);
  EXPECT_EQ(block.center(), Vec3(0));
  EXPECT_DOUBLE_EQ(block.size().y, (1493 + 2 * 2384) * kUnit);
}

TEST(Typesetter, StampsCoverTheOutlineOnce) {
  const auto area_of = [](const Figure& figure) {
    const Elements faces = faces_of(figure, 1e-5, false);
    double area = 0;
    for (const auto& [a, b, c] : faces.triangles)
      area -= glm::cross(faces.points[b] - faces.points[a], faces.points[c] - faces.points[a]).z / 2;
    return area;
  };
  for (const char* text : {"AVATAR To 88", "two\nlines", "\u0633\u0644\u0627\u0645", "o\u0338 a\u0301", "__"}) {
    const Figure figure = Font().typesetter().typeset(text, Align::center);
    EXPECT_NEAR(area_of(figure), area_of(Figure{{{outline_of(figure)}}}), 3e-4) << text;
  }
}

TEST(Typesetter, UsesLigatures) { EXPECT_EQ(box_of("fi").size(), box_of("\ufb01").size()); }

TEST(Typesetter, StartsHebrewFromTheRight) { EXPECT_DOUBLE_EQ(box_of("\u05d0 H").low.x, box_of("H").low.x); }

TEST(Typesetter, FallsBack) {
  // The serif face has no Hebrew, and so gives way to one that has.
  EXPECT_NE(box_of("\u05d0", Align::left, "DejaVu Serif").size(),
            box_of("\U0010fffd", Align::left, "DejaVu Serif").size());
  EXPECT_GT(box_of("H", Align::left, "No Such Font").size().x, 0.3);
  EXPECT_GT(box_of("l", Align::left, "DejaVu Sans:bold").size().x, 1.5 * box_of("l").size().x);
  EXPECT_EQ(box_of("\xff").size(), box_of("\ufffd").size());
  for (const char* blank : {"", " \n\t"}) EXPECT_TRUE(Font().typesetter().typeset(blank, Align::left).regions.empty());
}

TEST(Typesetter, IsSharedByThreads) {
  const Font font("DejaVu Sans");
  const Vec3 wanted = box_of("label 499").size();
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      Figure last;
      for (int i = 0; i < 500; ++i) last = font.typesetter().typeset(fmt::format("label {}", i), Align::left);
      EXPECT_EQ(bounds_of(outline_of(last)).size(), wanted);
    });
  }
}

TEST(Typesetter, SaysWhenThereAreNoFonts) {
  // fontconfig reads its settings once, so this needs a new process.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto without_fonts = [] {
    {
      const Folder folder;
      setenv("FONTCONFIG_FILE", folder.write("fonts.conf", "<fontconfig/>").c_str(), 1);
      fmt::print(stderr, "{}", error_of([] { outline_of("a"); }));
    }
    _exit(0);
  };
  EXPECT_EXIT(without_fonts(), testing::ExitedWithCode(0), "install the package fonts-dejavu-core");
}

}  // namespace
}  // namespace limn::test
