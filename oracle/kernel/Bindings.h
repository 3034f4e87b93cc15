// What each value of a Kernel has become in the Program that is being emitted.
#pragma once

#include "oracle/kernel/Emitter.h"
#include "oracle/kernel/Placement.h"
#include "oracle/kernel/TileUses.h"

namespace memproof::oracle {

/// A Reg is a value of the Kernel here, unless it is called a slot or stands in
/// a View that is returned or bound.
class Bindings {
public:
  Bindings(const Kernel &kernel, const Placement &placement, Emitter &emitter);

  // Scalars.
  Source &operator[](Reg value) {
    return scalars[static_cast<uint32_t>(value)];
  }
  Reg regOf(Reg value) { return e.regOf((*this)[value]); }
  Regs regsOf(llvm::ArrayRef<Reg> values);
  /// Gives `value` a new register.
  Reg define(Reg value) { return ((*this)[value] = {e.newReg()}).reg; }
  View viewOf(const View &view);
  View windowOf(View whole, const Window &window);
  /// One loop per dimension.
  llvm::SmallVector<LoopId, 2> walk(llvm::ArrayRef<Reg> sizes);

  // Tiles. Each is converted to the form that is asked for or that it is to
  // have.
  bool hasBuffer(Reg tile) const {
    return placement.hasBuffer[kernel.infoOf(tile).tile];
  }
  void bindLanes(Reg tile, llvm::ArrayRef<Source> lanes);
  void bindBuffer(Reg tile, View buffer);
  /// A scalar has one.
  Sources lanesOf(Reg value);
  View bufferOf(Reg tile);
  /// Of a tile of the type of `tile`, and dense.
  View denseView(Reg tile, Reg object);
  View allocate(Reg tile);
  View copyOf(Reg tile);
  /// Copies those of `tiles` that are tiles to the buffers of `homes`, which
  /// have the same sizes.
  void moveInto(llvm::ArrayRef<Reg> homes, llvm::ArrayRef<Reg> tiles);
  Source extract(Reg tile, llvm::ArrayRef<Source> indices, Source mask);
  void store(const View &buffer, llvm::ArrayRef<Source> indices, Source lane,
             unsigned width);
  /// A dense buffer of `tile` that `user`, an op or a region, may overwrite.
  template <typename User>
  View take(Reg tile, const User &user) {
    return hasBuffer(tile) && uses().mayTakeOver(tile, uses().placeOf(user))
               ? bufferOf(tile)
               : copyOf(tile);
  }

  // Values that are passed on lie in slots: a scalar in one register, a tile in
  // one per lane or in one for the object of its buffer.
  Regs newSlots(llvm::ArrayRef<Reg> values);
  void bindSlots(llvm::ArrayRef<Reg> values, llvm::ArrayRef<Reg> slots);
  template <typename User>
  Regs slotsOf(llvm::ArrayRef<Reg> values, const User &user) {
    Regs slots;
    for (const Reg value : values)
      if (!kernel.isTile(value))
        slots.push_back(regOf(value));
      else if (!hasBuffer(value))
        slots.append(e.regsOf(lanesOf(value)));
      else
        slots.push_back(
            (uses().mayBeShared(value) ? bufferOf(value) : take(value, user))
                .object);
    return slots;
  }
  size_t countSlots(Reg value) const;

private:
  struct Tile {
    llvm::SmallVector<Source, 0> lanes;
    std::optional<View> buffer;
  };

  Tile &tileOf(Reg tile) { return tiles[kernel.infoOf(tile).tile]; }
  const TileUses &uses();
  View spill(Reg tile, llvm::ArrayRef<Source> lanes);
  CellRef cellOf(const View &buffer, llvm::ArrayRef<Source> indices,
                 Source mask);
  Source pick(llvm::ArrayRef<Source> lanes, llvm::ArrayRef<Reg> sizes,
              llvm::ArrayRef<Source> indices, unsigned width);

  const Kernel &kernel;
  const Placement &placement;
  Emitter &e;
  std::vector<Source> scalars;
  std::vector<Tile> tiles;
  /// Only tiles in buffers need it.
  std::optional<TileUses> analysis;
};

/// Calls `visit` with each point of the known `sizes`, last dimension fastest,
/// while it gives true.
void forEachPoint(const Kernel &kernel, llvm::ArrayRef<Reg> sizes,
                  llvm::function_ref<bool(llvm::ArrayRef<Source>)> visit);

} // namespace memproof::oracle
