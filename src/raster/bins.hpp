#pragma once

#include "raster/tile.hpp"

namespace limn {

/// Which primitives touch which tile.
class Bins {
 public:
  void fill(const Drawing& drawing, std::span<const InkPiece> ink);

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] bool is_empty(int column, int row) const;

  /// Fills in the tile's place, lists and depths.
  void collect(int column, int row, Tile& tile) const;

 private:
  struct Bin {
    std::vector<Index> triangles;
    std::vector<Index> circles;
    std::vector<Index> pieces;
    double nearest_face = 0;
    double base_depth = 0;
  };
  /// The bins of one consecutive share of the primitives, so that threads need no locks and order is kept.
  using Share = std::vector<Bin>;

  template <class Visit>
  void for_each_bin(Share& share, std::span<const Vec3> outline, double reach, const Visit& visit) const;

  void add_triangles(const Drawing& drawing, Index begin, Index end, Share& share) const;

  int columns_ = 0;
  int rows_ = 0;
  std::vector<Share> shares_;
  std::size_t shares_used_ = 0;
};

}  // namespace limn
