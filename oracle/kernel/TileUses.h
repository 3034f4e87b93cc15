// Where each tile of a Kernel is used, and which of those uses may follow an
// op.
#pragma once

#include "oracle/kernel/Kernel.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/IntEqClasses.h"

namespace memproof::oracle {

/// It knows the tiles and ops that the kernel had when it was made. A use of a
/// slice or a reshape counts as a use of the whole, unless it says otherwise.
class TileUses {
public:
  /// An op, or the end of a region. Ops are numbered in the order of the text,
  /// and those inside one have the numbers up to its `end`.
  struct Place {
    uint32_t begin = 0, end = 0, scope = 0;
    bool isYield = false;
  };

  explicit TileUses(const Kernel &kernel);

  /// Of an op that is not simple, or of what a region yields.
  template <typename OpOrRegion>
  Place placeOf(const OpOrRegion &user) const {
    return places.at(&user);
  }

  bool isUsed(Reg tile) const;
  /// Whether it is made before the op at `place`, and used in its regions.
  bool isCaptured(Reg tile, const Place &place) const;
  /// Whether an op may update it, or passes it on to one that might.
  bool mayBeWritten(Reg tile) const;
  /// Whether a region or a loop gives it another name.
  bool isPassedOn(Reg tile) const;
  /// Whether it may be used after `place`, or with `followsUpdates`, any update
  /// of it.
  bool isLiveAt(Reg tile, const Place &place, bool followsUpdates) const;
  /// Whether its cells are needed once `writer` has begun to replace them:
  /// inside that op, after it, or in the next trip of a loop around it. Another
  /// slice of the same whole counts only if it is made that late, since an
  /// earlier one may be what bufferization copies.
  bool isReadAfter(Reg tile, const Place &writer) const;
  uint32_t positionOf(Reg tile) const { return infoOf(tile).defined.begin; }
  /// The same for all tiles that come from one another by views, by updates or
  /// by being passed on.
  unsigned familyOf(Reg tile) const { return families[indexOf(tile)]; }

  /// A Discard after which another tile of its family is used. Whether that has
  /// died with it depends on the buffers that bufferization gives the two.
  std::optional<LocationId> findOpenDiscard() const;

  /// Whether `user` may overwrite the buffer of `tile`: that is dense, nothing
  /// else lies in it, and this is its last use.
  bool mayTakeOver(Reg tile, const Place &user) const;
  /// Whether its buffer can serve as it is for a value that it is passed on as,
  /// because no op will ever take that over.
  bool mayBeShared(Reg tile) const;

private:
  class Collector;

  struct Use {
    enum class Kind : uint8_t {
      Read,
      ReadInStep,
      /// It needs the buffer, but is no read in the source.
      Check,
      Discard,
      // These make `to`, though of yields only those of an If name it.
      View,
      Rename,
      Update,
      Start,
      Yield,
      Result,
    };
    Kind kind;
    Place place;
    bool isUnused = false;
    Reg to{};
    ops::Update::Extent extent = ops::Update::Extent::AllBlindly;
  };

  struct Info {
    Place defined;
    llvm::SmallVector<Use, 2> uses;
    /// What it is a view of, and whether it may be less than that.
    std::optional<Reg> whole;
    bool isPart = false;
    /// The tile whose buffer it lies in, if that is another.
    std::optional<Reg> host;
    bool isOwner = true;
    /// Whether a use needs its cells: in any case, and if the writer that asks
    /// updates only a part of it.
    std::array<bool, 2> isNeeded{true, true};
    /// Of its buffer: the last op to use it, and through how many operands.
    uint32_t lastUse = 0, usesAtLast = 0;
  };

  /// A region, and the op that has it.
  struct Scope {
    uint32_t parent = 0, end = 0, opBegin = 0, opEnd = 0;
    bool isLoop = false;
  };

  uint32_t indexOf(Reg tile) const { return kernel.infoOf(tile).tile; }
  const Info &infoOf(Reg tile) const { return infos[indexOf(tile)]; }
  bool anyUse(Reg tile, llvm::function_ref<bool(const Use &)> holds) const;
  bool follows(const Place &first, const Place &second) const;
  /// Whether `second` is in a loop that repeats `first` on one `tile`.
  bool sharesLoop(const Info &tile, const Place &first,
                  const Place &second) const;
  bool needsCells(const Use &use, bool updatesPart) const;

  const Kernel &kernel;
  std::vector<Info> infos;
  std::vector<Scope> scopes;
  llvm::DenseMap<const void *, Place> places;
  /// A web is the tiles that are passed on as one another.
  llvm::IntEqClasses webs, families;
  std::vector<bool> isWebTaken;
  std::vector<std::tuple<Reg, Place, LocationId>> discards;
};

} // namespace memproof::oracle
