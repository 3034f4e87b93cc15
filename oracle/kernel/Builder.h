// Builds the control flow, the accesses and the tiles of a Kernel. This is all
// that a front end needs, whether or not it reads MLIR.
#pragma once

#include "oracle/kernel/ScalarBuilder.h"

namespace memproof::oracle {

inline constexpr unsigned kDefaultAlignment = 16;

/// The indices of one lane or one iteration.
using Point = llvm::ArrayRef<Reg>;

class Builder : public ScalarBuilder {
public:
  using ScalarBuilder::ScalarBuilder;
  using Arm = llvm::function_ref<Regs()>;
  using Visit = llvm::function_ref<void(Point)>;

  // Control flow that does not stand in the source.
  void when(Reg condition, llvm::function_ref<void()> body);
  /// The arms give scalars.
  Regs branch(Reg condition, Arm then, Arm otherwise);
  /// Calls `body(counter, carried)` for the next values of what a loop of
  /// `count` trips carries, and gives the last.
  Regs loop(Reg count, const Regs &initial,
            llvm::function_ref<Regs(Reg, const Regs &)> body,
            Repetition::Kind kind = Repetition::Kind::Walk);
  /// Loops over the points of a box, last dimension fastest.
  void loops(llvm::ArrayRef<Reg> sizes, Visit body,
             Repetition::Kind kind = Repetition::Kind::Walk);

  /// What a wait for a DMA names.
  struct Tag {
    Reg object, byte, elements;
  };
  /// Starts `work` after `token`, and gives a token for it.
  Reg start(Completion completion, llvm::function_ref<void()> work,
            Reg token = {}, Tag tag = {});
  void waitFor(Tag tag) {
    append(ops::Simple{
        Opcode::WaitTag, {}, {}, tag.object, tag.byte, tag.elements});
  }

  /// Sets the body of `fork`, which is then to be appended.
  void buildThreads(ops::Fork &fork, Arm body);
  /// How many forks are open, and whether the innermost is a launch.
  unsigned forkDepth() const { return openForks.size(); }
  bool isInLaunch() const { return !openForks.empty() && openForks.back(); }

  // Views. One whose object is a tile has only sizes, and can only be read.
  Regs indices(llvm::ArrayRef<int64_t> numbers);
  /// `values` may be empty only for a product.
  Reg foldWith(Op op, llvm::ArrayRef<Reg> values);
  Regs rowMajorStrides(llvm::ArrayRef<Reg> sizes);
  /// The cells of a box, and whether they are more than memory can hold.
  std::pair<Reg, Reg> measure(llvm::ArrayRef<Reg> sizes);
  /// The cells of a new buffer; it must have no negative size.
  Reg countCells(llvm::ArrayRef<Reg> sizes);
  View denseView(Reg object, ScalarType element, const Regs &sizes);
  View windowOf(View whole, const Window &window);
  View viewOf(Reg tile) const;

  // Memory.
  /// A dense buffer of poison.
  View allocate(ScalarType element, const Regs &sizes, Allocation::Kind kind);
  CellRef cell(const View &view, Point indices);
  /// See ops::Extract for `isInStep`.
  Reg load(CellRef cell, bool isInStep = false);
  void store(CellRef cell, Reg value);
  void copy(const View &from, const View &to,
            Copy::Role role = Copy::Role::Plain);
  /// Writes poison to all of `view`, and marks it; see CellRef::isMark.
  void clobber(const View &view);
  Regs distinguish(const Regs &objects);
  /// Whether the allocations or parameters `x` and `y` surely share no byte.
  bool areDistinct(std::optional<Reg> x, std::optional<Reg> y) const;

  // Tiles; see Ops.h.
  /// None for a scalar.
  Regs sizesOf(Reg value) const;
  using Step = llvm::function_ref<Regs(Point, const Regs &totals)>;
  /// A Map with tiles of `elements`. It gives the totals, then the tiles.
  Regs sweep(const Regs &sizes, const Regs &initial,
             llvm::ArrayRef<ScalarType> elements, Step step);
  Reg map(ScalarType element, const Regs &sizes,
          llvm::function_ref<Reg(Point)> laneAt);
  Reg reduce(const Regs &sizes, Reg initial,
             llvm::function_ref<Reg(Point, Reg total)> step);
  void forEachLane(const Regs &sizes, Visit visit);
  /// A scalar has itself in each lane.
  Reg lane(Reg value, Point point);
  Reg list(ScalarType element, const Regs &sizes, Regs lanes);
  Reg constantTile(ScalarType element, const Regs &sizes,
                   std::vector<uint64_t> cells);
  Reg poisonTile(ScalarType element, const Regs &sizes) {
    return constantTile(element, sizes, {});
  }
  Reg slice(Reg tile, Window window);
  Reg reshape(Reg tile, const Regs &sizes);
  Reg read(const View &from, Copy::Role role = Copy::Role::Plain,
           std::optional<ops::Lease> lease = std::nullopt);
  Reg adopt(const View &from, bool isDense, bool mayBeOverwritten);
  void write(ops::Write op);
  void write(Reg tile, const View &to, Copy::Role role = Copy::Role::Plain) {
    write({tile, to, std::nullopt, role});
  }
  using Extent = ops::Update::Extent;
  /// `body` gets the buffer of each tile.
  Regs update(llvm::ArrayRef<std::pair<Reg, Extent>> tiles,
              llvm::function_ref<void(llvm::ArrayRef<View>)> body);
  Reg update(Reg tile, Extent extent,
             llvm::function_ref<void(const View &)> body);

private:
  /// Whether each is a launch.
  llvm::SmallVector<bool> openForks;
};

} // namespace memproof::oracle
