// The structured form of one entry point, between the importers and Program:
// nested regions of a few ops (Ops.h) on scalars and on whole tiles. Calls are
// inlined, and nothing in it depends on a dialect.
#pragma once

#include "oracle/kernel/Ops.h"
#include "oracle/program/EntryPoint.h"

#include "llvm/Support/Error.h"

namespace memproof::oracle {

struct TileType {
  ScalarType element;
  /// Scalars that are defined wherever the tile is.
  Regs sizes;
  /// It is a window or a buffer whose cells may not follow one another.
  bool hasGaps = false;
  /// It stands for a value that blocks pass among themselves, so it is handed
  /// on in places where the source does not use it.
  bool isVariable = false;
};

struct ValueInfo {
  enum class Kind : uint8_t { Scalar, Constant, Poison, Token, Tile };
  Kind kind = Kind::Scalar;
  /// Of the scalar, or of each lane.
  uint8_t width = kIndexWidth;
  /// See Repetition::likelyMost.
  uint16_t likelyMost = 0;
  /// Of a tile: its index in Kernel::tiles.
  uint32_t tile = 0;
  /// Of a constant.
  uint64_t bits = 0;
};

/// Value 0 is the index 0.
struct Kernel : Summary {
  /// The parameters define their values, and so does each constant global its
  /// object. An Operand that is a tile has it as its one scalar.
  std::vector<Operand> parameters, results;
  std::vector<ConstantGlobal> constantGlobals;
  Region body;

  std::vector<ValueInfo> values{{ValueInfo::Kind::Constant}};
  std::vector<TileType> tiles;
  /// A tile that is only passed on may have sizes that are poison.
  bool hasPoisonSizes = false;
  bool hasDiscards = false;
  std::map<LocationId, std::vector<OperandGroup>> poisonOperands;

  const ValueInfo &infoOf(Reg value) const {
    return values[static_cast<uint32_t>(value)];
  }
  bool isTile(Reg value) const {
    return infoOf(value).kind == ValueInfo::Kind::Tile;
  }
  const TileType &typeOf(Reg tile) const { return tiles[infoOf(tile).tile]; }
  std::optional<uint64_t> known(Reg value) const {
    const ValueInfo &info = infoOf(value);
    return info.kind == ValueInfo::Kind::Constant ? std::optional(info.bits)
                                                  : std::nullopt;
  }
  /// The points of a box, up to the largest integer, if all sizes are known.
  std::optional<uint64_t> pointsIn(llvm::ArrayRef<Reg> sizes) const {
    uint64_t points = 1;
    for (const Reg size : sizes) {
      const std::optional<uint64_t> count = known(size);
      if (!count)
        return std::nullopt;
      points = llvm::SaturatingMultiply(points, *count);
    }
    return points;
  }
};

/// The most statements of a Kernel, and instructions of a Program.
inline constexpr size_t kMostInstructions = size_t{1} << 22;

/// As text for people. Nothing reads it back.
void print(const Kernel &kernel, llvm::raw_ostream &out);

/// Checks that each value is defined once and before its uses, that types and
/// ranks agree, and that brackets are closed. A failure is an importer's fault.
llvm::Error verify(const Kernel &kernel);

} // namespace memproof::oracle
