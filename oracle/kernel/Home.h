// The home of one tile, as scalars of the Kernel, and the checks and stores
// that stand for it. Homes.h has the rules.
#pragma once

#include "oracle/kernel/Builder.h"

namespace memproof::oracle {

struct Home {
  /// It has the sizes of the tile, and means nothing unless `isThere`.
  View view;
  Reg isThere{};
  /// Some tile may be updated in it, and this one is.
  Reg isWritable{}, updatesInPlace{};
  /// Builder::forkDepth() where it was made.
  unsigned depth = 0;
  /// The buffer of the Read, and its root, until the tile is passed on.
  std::optional<View> buffer = std::nullopt;
  std::optional<Reg> root = std::nullopt;
};

class HomeBuilder {
public:
  HomeBuilder(Builder &b, bool faultsOnChange)
      : b(b), faultsOnChange(faultsOnChange) {}

  /// As Builder::both(), but it folds where either is known.
  Reg onlyIf(Reg x, Reg y);
  Reg mayWrite(const Home &home) {
    return onlyIf(home.isThere, home.updatesInPlace);
  }

  /// What reading `cell` of the tile gives, which was made with `value` there.
  Reg read(const Home &home, const CellRef &cell, Reg value);
  /// Reads all cells into `buffer`, which has the tile's, if `condition` holds.
  void refresh(const Home &home, const View &buffer, Reg condition);
  /// `tile` as it reads now, where `condition` holds.
  Reg settle(const Home &home, Reg tile, Reg condition);
  void requireUnchanged(const Home &home, Reg tile);

  // What an update leaves, if it works in place.
  void clobber(const Home &home, const CellRef &cell);
  void clobber(const Home &home, const std::optional<Window> &window);

  /// Faults if the two share a byte. It counts as writing `written`.
  void requireApart(View written, View read);

  /// For a `tile` that a region takes or gives.
  Home declare(Reg tile, unsigned depth);
  /// The scalars that are passed on with `tile`.
  Regs slots(const std::optional<Home> &home, Reg tile);

private:
  Reg hasChanged(const Home &home, CellRef cell, Reg value);

  Builder &b;
  bool faultsOnChange;
};

} // namespace memproof::oracle
