// A map, drawn. It is styled by attributes alone, so that it can also stand as a file by itself.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "replay/report/html.h"
#include "rules/text.h"

namespace adjutant::replay::report {
namespace {

// Every map is this wide, whatever the table, so that its lettering is legible on a phone.
constexpr double kMapWidth = 720;
constexpr double kBlockWidth = 62;
constexpr double kBlockDepth = 26;
constexpr double kLettering = 19;
constexpr double kLetterWidth = 0.52 * kLettering;
constexpr std::size_t kLettersInALine = 11;
constexpr double kBadgeRadius = 15;
constexpr double kDegreesInARadian = 57.29578;
// With more units than this, blocks shrink and names are left to the pointer.
constexpr std::size_t kMostNamedPieces = 30;

constexpr std::array<std::string_view, kInks> kSideInks{"#8f211b", "#1f4273", "#3d6130", "#7a5510"};
constexpr std::string_view kGround = "#e9e6c9";
constexpr std::string_view kHalo =
    R"(stroke="#f6f2df" stroke-width="4" stroke-linejoin="round" paint-order="stroke")";

struct TerrainStyle {
  enum class Shape { oval, box, line };
  std::string_view kind;
  Shape shape;
  std::string_view colour;
  double thickness = 0;  // of a line
};

constexpr std::array kTerrainStyles{
    TerrainStyle{"wood", TerrainStyle::Shape::oval, "#86a66c"},
    TerrainStyle{"hill", TerrainStyle::Shape::oval, "#c9ad78"},
    TerrainStyle{"water", TerrainStyle::Shape::oval, "#8db8d4"},
    TerrainStyle{"field", TerrainStyle::Shape::box, "#dccb78"},
    TerrainStyle{"building", TerrainStyle::Shape::box, "#9b8574"},
    TerrainStyle{"road", TerrainStyle::Shape::line, "#bda47c", 18},
    TerrainStyle{"river", TerrainStyle::Shape::line, "#8db8d4", 24},
    TerrainStyle{"wall", TerrainStyle::Shape::line, "#7b756b", 7},
};

// By its centre.
struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double depth = 0;

  [[nodiscard]] double overlap(const Box& other) const {
    const auto common = [](double a, double a_size, double b, double b_size) {
      return std::max(
          0.0, std::min(a + a_size / 2, b + b_size / 2) - std::max(a - a_size / 2, b - b_size / 2));
    };
    return common(x, width, other.x, other.width) * common(y, depth, other.y, other.depth);
  }
};

std::size_t letters_in(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; });
}

// At most two lines.
std::vector<std::string> label_lines(const std::string& name) {
  std::vector<std::string> lines;
  for (const std::string& word : rules::split(name, " \n\t")) {
    const bool fits =
        !lines.empty() && letters_in(lines.back()) + letters_in(word) < kLettersInALine;
    if (fits || lines.size() == 2) {
      lines.back() += " " + word;
    } else {
      lines.push_back(word);
    }
  }
  for (std::string& line : lines) {
    if (letters_in(line) > kLettersInALine + 4) line = rules::shortened(line, kLettersInALine + 4);
  }
  return lines;
}

class MapDrawing {
 public:
  explicit MapDrawing(const Map& map)
      : map_(map),
        scale_(kMapWidth / map.width),
        table_{kMapWidth / 2, map.depth * scale_ / 2, kMapWidth, map.depth * scale_},
        size_(std::min(1.0, std::sqrt(static_cast<double>(kMostNamedPieces) /
                                      std::max<std::size_t>(map.pieces.size(), 1)))) {
    for (const Map::Piece& piece : map.pieces) blocks_.push_back(block_of(piece));
    taken_ = blocks_;
  }

  std::string draw(bool over_backdrop) {
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1:.0f}" role="img" )"
        R"(aria-label="Map. {2}" font-family="Arial,sans-serif" font-size="{3}" )"
        R"(text-anchor="middle"><rect width="{0}" height="{1:.0f}" fill="{4}"/>)",
        kMapWidth, table_.depth, html_text(map_.caption), kLettering, kGround);
    if (over_backdrop) {
      svg += fmt::format(R"(<use href="#backdrop" width="{}" height="{:.0f}" opacity=".7"/>)",
                         kMapWidth, table_.depth);
    }
    for (const Terrain& terrain : map_.terrain) svg += shape_of(terrain);
    for (const Map::Arrow& arrow : map_.arrows) svg += arrow_of(arrow);
    for (std::size_t i = 0; i < blocks_.size(); ++i) svg += piece(map_.pieces[i], blocks_[i]);
    if (blocks_.size() <= kMostNamedPieces) {
      for (std::size_t i = 0; i < blocks_.size(); ++i) svg += badge(map_.pieces[i], blocks_[i]);
      for (std::size_t i = 0; i < blocks_.size(); ++i) svg += name_of(map_.pieces[i], blocks_[i]);
    }
    for (const Terrain& terrain : map_.terrain) svg += name_of(terrain);
    return svg + "</svg>";
  }

 private:
  [[nodiscard]] Box kept_on_table(Box box) const {
    box.x = std::max(box.width / 2, std::min(box.x, table_.width - box.width / 2));
    box.y = std::max(box.depth / 2, std::min(box.y, table_.depth - box.depth / 2));
    return box;
  }

  // The upright box round the turned block.
  [[nodiscard]] Box block_of(const Map::Piece& piece) const {
    const double across = std::abs(std::cos(piece.facing / kDegreesInARadian));
    const double along = std::abs(std::sin(piece.facing / kDegreesInARadian));
    return kept_on_table({piece.x * scale_, piece.y * scale_,
                          size_ * (kBlockWidth * across + kBlockDepth * along),
                          size_ * (kBlockWidth * along + kBlockDepth * across)});
  }

  [[nodiscard]] Box extent_of(const Terrain& terrain) const {
    return {(terrain.x + terrain.to_x) * scale_ / 2, (terrain.y + terrain.to_y) * scale_ / 2,
            std::max(1, std::abs(terrain.to_x - terrain.x)) * scale_,
            std::max(1, std::abs(terrain.to_y - terrain.y)) * scale_};
  }

  [[nodiscard]] std::string shape_of(const Terrain& terrain) const {
    const auto* style = std::find_if(kTerrainStyles.begin(), kTerrainStyles.end(),
                                     [&](const auto& one) { return one.kind == terrain.kind; });
    if (style == kTerrainStyles.end()) return "";
    if (style->shape == TerrainStyle::Shape::line) {
      return fmt::format(R"(<path d="M{:.0f} {:.0f}L{:.0f} {:.0f}" stroke="{}" stroke-width="{}" )"
                         R"(stroke-linecap="round"/>)",
                         terrain.x * scale_, terrain.y * scale_, terrain.to_x * scale_,
                         terrain.to_y * scale_, style->colour, style->thickness);
    }
    const Box box = extent_of(terrain);
    return fmt::format(R"(<rect x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{:.0f}" rx="{:.0f}" )"
                       R"(fill="{}" fill-opacity=".8"/>)",
                       box.x - box.width / 2, box.y - box.depth / 2, box.width, box.depth,
                       style->shape == TerrainStyle::Shape::oval ? kMapWidth : 0.0, style->colour);
  }

  [[nodiscard]] std::string arrow_of(const Map::Arrow& arrow) const {
    const Box& from = blocks_[arrow.from];
    const Box& to = blocks_[arrow.to];
    const double clearance = size_ * (kBlockDepth / 2 + 4);
    const double tip = std::hypot(to.x - from.x, to.y - from.y) - clearance;
    if (tip < clearance + 14) return "";
    // To one side of the line between them, so that fire both ways shows as two arrows.
    return fmt::format(
        R"svg(<path transform="translate({:.0f} {:.0f}) rotate({:.0f})" opacity=".75" )svg"
        R"(d="M{:.0f} 6H{:.0f}m0 -5l11 5l-11 5z" stroke="{ink}" stroke-width="2.5" fill="{ink}"/>)",
        from.x, from.y, std::atan2(to.y - from.y, to.x - from.x) * kDegreesInARadian, clearance,
        tip - 14, fmt::arg("ink", kSideInks[map_.pieces[arrow.from].side % kInks]));
  }

  [[nodiscard]] std::string piece(const Map::Piece& piece, const Box& block) const {
    using State = Map::Piece::State;
    const std::string_view ink = kSideInks[piece.side % kInks];
    const bool sound = piece.state == State::sound;
    const bool fighting = sound || piece.state == State::unsteady;
    return fmt::format(
        R"svg(<g transform="translate({:.0f} {:.0f}) scale({:.2f})"><title>{}</title>)svg"
        R"svg(<rect x="{}" y="{}" width="{}" height="{}" transform="rotate({})" fill="{}" )svg"
        R"(stroke="{}" stroke-width="{}"{}/><text y="7" font-weight="bold" fill="{}">{}</text></g>)",
        block.x, block.y, size_, html_text(piece.name), -kBlockWidth / 2, -kBlockDepth / 2,
        kBlockWidth, kBlockDepth, piece.facing,
        sound      ? ink
        : fighting ? "#fff"
                   : kGround,
        ink, fighting ? 3 : 2, fighting ? "" : R"( stroke-dasharray="5 4")", sound ? "#fff" : ink,
        piece.state == State::gone ? "×" : std::to_string(piece.figures));
  }

  std::string badge(const Map::Piece& piece, const Box& block) {
    if (piece.lost <= 0) return "";
    const Box& box = taken_.emplace_back(kept_on_table(
        {block.x + block.width / 2 + 4, block.y, 2 * kBadgeRadius, 2 * kBadgeRadius}));
    return fmt::format(R"(<circle cx="{0:.0f}" cy="{1:.0f}" r="{2}" fill="#26201a"/>)"
                       R"(<text x="{0:.0f}" y="{3:.0f}" font-size="16" fill="#fff">−{4}</text>)",
                       box.x, box.y, kBadgeRadius, box.y + 6, piece.lost);
  }

  std::string name_of(const Map::Piece& piece, const Box& block) {
    const double behind = piece.facing > 90 && piece.facing < 270 ? -1 : 1;
    return label(piece.name, block, behind,
                 fmt::format(R"(fill="{}")", kSideInks[piece.side % kInks]));
  }

  std::string name_of(const Terrain& terrain) {
    const Box box = extent_of(terrain);
    return label(terrain.name, {box.x, box.y, 0, -kLettering}, 1,
                 R"(fill="#4c4436" font-style="italic")");
  }

  // Takes the first place round the box that is free, or else the least crowded. `behind` is 1 to
  // try below it first, and -1 to try above.
  std::string label(const std::string& name, const Box& by, double behind,
                    const std::string& style) {
    const std::vector<std::string> lines = label_lines(name);
    if (lines.empty()) return "";
    const double width =
        kLetterWidth * std::max(letters_in(lines.front()), letters_in(lines.back()));
    const double depth = kLettering * lines.size();
    const double down = behind * ((by.depth + depth) / 2 + 3);
    const double aside = (by.width + width) / 2 + 5;
    Box best;
    double least = HUGE_VAL;
    for (const auto& [x, y] : {std::pair{0.0, down},
                               {-14.0, down},
                               {14.0, down},
                               {0.0, -down},
                               {-aside, 0.0},
                               {aside + 2 * kBadgeRadius, 0.0},
                               {0.0, down + behind * depth}}) {
      const Box box = kept_on_table({by.x + x, by.y + y, width, depth});
      double covered = 0;
      for (const Box& other : taken_) covered += box.overlap(other);
      if (covered >= least) continue;
      best = box;
      least = covered;
    }
    taken_.push_back(best);
    std::string svg = fmt::format("<g {} {}>", style, kHalo);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      svg += fmt::format(R"(<text x="{:.0f}" y="{:.0f}">{}</text>)", best.x,
                         best.y - depth / 2 + kLettering * (i + 0.8), html_text(lines[i]));
    }
    return svg + "</g>";
  }

  const Map& map_;
  double scale_;  // from inches
  Box table_;
  double size_;  // of a block, as a share of the usual
  std::vector<Box> blocks_;
  std::vector<Box> taken_;
};

}  // namespace

std::string as_svg(const Map& map, bool over_backdrop) {
  return MapDrawing(map).draw(over_backdrop);
}

std::string backdrop_definition(std::string_view jpeg) {
  return fmt::format(
      R"(<svg class="definitions" aria-hidden="true"><symbol id="backdrop" viewBox="0 0 1 1" )"
      R"(preserveAspectRatio="none"><image width="1" height="1" preserveAspectRatio="none" )"
      R"(href="{}"/></symbol></svg>)",
      data_address("image/jpeg", jpeg));
}

}  // namespace adjutant::replay::report
