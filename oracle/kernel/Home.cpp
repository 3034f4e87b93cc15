#include "oracle/kernel/Home.h"

using namespace memproof::oracle;

Reg HomeBuilder::onlyIf(Reg x, Reg y) {
  return b.known(y) ? b.choose(y, x, b.truth(false))
                    : b.choose(x, y, b.truth(false));
}

Reg HomeBuilder::hasChanged(const Home &home, CellRef cell, Reg value) {
  cell.view = home.view;
  cell.mask = onlyIf(cell.mask, home.isThere);
  const Reg now = b.load(cell), never = b.truth(false);
  CellRef mark = cell;
  mark.isMark = true;
  const Reg isUpdated = b.isFalse(home.isWritable)
                            ? never
                            : onlyIf(home.isWritable, b.load(mark));
  const Reg differs = b.choose(b.isPoison(now), b.negate(isUpdated),
                               b.differ(now, value, cell.view.element.width));
  return b.choose(cell.mask, b.choose(b.isPoison(value), never, differs),
                  never);
}

Reg HomeBuilder::read(const Home &home, const CellRef &cell, Reg value) {
  const Reg isChanged = hasChanged(home, cell, value);
  if (faultsOnChange)
    b.faultIf(isChanged, FaultKind::BrokenRestrict);
  return b.poisonIf(value, isChanged);
}

void HomeBuilder::refresh(const Home &home, const View &buffer, Reg condition) {
  b.when(condition, [&] {
    b.loops(buffer.sizes, [&](Point point) {
      const CellRef cell = b.cell(buffer, point);
      b.store(cell, read(home, cell, b.load(cell)));
    });
  });
}

Reg HomeBuilder::settle(const Home &home, Reg tile, Reg condition) {
  if (b.isFalse(condition))
    return tile;
  return b.update(tile, Builder::Extent::All, [&](const View &buffer) {
    refresh(home, buffer, condition);
  });
}

void HomeBuilder::requireUnchanged(const Home &home, Reg tile) {
  const View view = b.viewOf(tile);
  b.loops(view.sizes, [&](Point point) {
    const CellRef cell = b.cell(view, point);
    b.faultIf(hasChanged(home, cell, b.load(cell)), FaultKind::BrokenRestrict);
  });
}

void HomeBuilder::clobber(const Home &home, const CellRef &cell) {
  CellRef twin = cell;
  twin.view = home.view;
  twin.mask = onlyIf(cell.mask, mayWrite(home));
  twin.isMark = true;
  b.store(twin, b.poison(cell.view.element.width));
}

void HomeBuilder::clobber(const Home &home,
                          const std::optional<Window> &window) {
  b.when(mayWrite(home), [&] {
    b.clobber(window ? b.windowOf(home.view, *window) : home.view);
  });
}

void HomeBuilder::requireApart(View written, View read) {
  const Regs names = b.distinguish({written.object, read.object});
  written.object = names[0];
  read.object = names[1];
  b.write(b.read(written), written, Copy::Role::KeepsMarks);
  b.read(read);
}

Home HomeBuilder::declare(Reg tile, unsigned depth) {
  const View shape = b.viewOf(tile);
  return {{b.newScalar(), b.newScalar(), b.newScalar(), shape.sizes,
           b.newLike(shape.sizes), shape.element},
          b.newScalar(1),
          b.newScalar(1),
          b.newScalar(1),
          depth};
}

Regs HomeBuilder::slots(const std::optional<Home> &home, Reg tile) {
  if (!home) {
    Regs none(3, b.truth(false));
    none.append(3 + b.sizesOf(tile).size(), b.poison(kIndexWidth));
    return none;
  }
  const View &view = home->view;
  Regs all{home->isThere, home->isWritable, home->updatesInPlace,
           view.object,   view.base,        view.offset};
  all.append(view.strides);
  return all;
}
