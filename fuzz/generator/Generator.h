// The state of generating one kernel, shared by the files of this folder.
//
// Every kernel is defined by construction: an index is made for the size that
// it has to stay below, a buffer is filled as it is allocated, and only buffers
// that cannot overlap are copied between. Sizes are tiny, so accesses collide.
#pragma once

#include "fuzz/generator/Generate.h"
#include "fuzz/generator/Swarm.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <map>

namespace memproof::fuzz {

using MemRefValue = mlir::TypedValue<mlir::MemRefType>;

struct Buffer {
  /// Bit 0 stands for all arguments; each allocation has a bit of its own.
  using Roots = uint64_t;
  static constexpr Roots kArguments = 1;
  /// Not a root, but passed on like one: two of its cells may be the same.
  static constexpr Roots kSelfOverlap = Roots{1} << 63;

  MemRefValue value;
  Roots roots = kArguments;

  mlir::MemRefType type() const { return value.getType(); }
  bool mayOverlapItself() const { return (roots & kSelfOverlap) != 0; }
};

/// An index that is known to lie in [0, limit).
struct Counter {
  mlir::Value value;
  int64_t limit;
};

/// The values that a statement can use.
struct Scope {
  std::vector<Buffer> buffers;
  /// Arguments of one dimension whose size is dynamic.
  std::vector<MemRefValue> ragged;
  std::vector<Counter> counters;
  /// Integers and indices about which nothing is known.
  std::vector<mlir::Value> scalars;
  std::vector<mlir::Value> tiles;
  /// The heap allocations of the current block that are still live.
  std::vector<Buffer> owned;
};

class Generator {
public:
  Generator(mlir::ModuleOp module, const Profile &profile, Choices &choices);

  // Whole kernels.
  void sequentialKernel();
  void allocatingKernel();
  void returningKernel();
  void launchKernel();
  void workgroupKernel();
  void messageKernel();
  void promotionKernel();
  void loopKernel();
  void affineKernel();
  void stagedKernel();
  void longKernel();
  void integerKernel();
  void floatKernel();
  void regionKernel();
  void gridKernel();
  void barrierKernel();
  void tensorKernel();
  void linalgKernel();
  void vectorKernel();
  void twinKernel();
  void spaceKernel();
  void sharingKernel();
  void nestedLaunchKernel();

  // Statements. One that finds nothing to work on does something simpler.
  void updateCell();
  void loadCell();
  void accessIndirectly();
  void makeView();
  void makeRareView();
  void viewBytes();
  void sweepWindow();
  void chooseBuffer();
  void allocate();
  void deallocate();
  void copy();
  void stage();
  void restage();
  void carryAllocation();
  void readInNest();
  void loadTile();
  void storeTile();
  void moveRaggedTile();
  void touchRanges();
  void sweepTiles();
  void allocateTile();
  void spillTile();
  void gatherTile();
  void scatterTile();
  void updateAtomically();
  void branch();
  void countedLoop();
  void steppedLoops();
  void switchOnIndex();
  void whileLoop();
  void parallelLoop();
  void enclose();
  void handOver();
  void callFunction();
  void declareVariable();
  void resizeBuffer();
  void modifyCell();
  void computeOnLanes();
  void computeInBody();
  void repeatEarlier();
  void castSpace();

private:
  friend class AffineGenerator;
  friend class ArrayGenerator;
  friend class BarrierGenerator;
  friend class GridGenerator;
  friend class LaunchGenerator;
  friend class LoopGenerator;
  friend class NestedLaunchGenerator;
  friend class NumberGenerator;
  friend class PromotionGenerator;
  friend class ThreadGenerator;
  friend class WorkgroupGenerator;
  static constexpr unsigned kDeepestNest = 2;
  using Value = mlir::Value;
  using Shape = llvm::SmallVector<int64_t, 2>;

  template <typename OpT, typename... Arguments>
  OpT make(Arguments &&...arguments) {
    return OpT::create(b, b.getUnknownLoc(),
                       std::forward<Arguments>(arguments)...);
  }

  // Generator.cpp
  /// The first `distinct` arguments overlap no other.
  void beginFunction(llvm::ArrayRef<mlir::Type> arguments,
                     unsigned distinct = 0);
  void declareArguments();
  void endFunction(Value returned = {});
  void allocatingStatements();
  /// The profile's first statement, which never nests.
  void simpleStatement() { (this->*profile.statements.front().emit)(); }
  /// Whether to use `feature` here: one time in `count`, if this kernel has it.
  bool uses(Feature feature, unsigned count) {
    return choices.oneIn(count) && swarm.has(feature);
  }
  void statements(unsigned least, unsigned most);
  /// Emits `body` into `block` in a scope of its own.
  void inside(mlir::Block *block, llvm::function_ref<void()> body);

  // Scalars.cpp
  Value constant(mlir::Type type, int64_t value);
  Value index(int64_t value) { return constant(b.getIndexType(), value); }
  Value convert(Value value, mlir::Type type);
  Value anyIndex();
  Value indexBelow(int64_t limit);
  llvm::SmallVector<Value> indicesInto(const Buffer &buffer);
  Value scalar(mlir::Type type);
  Value combine(Value x, Value y);
  Value condition();

  // Buffers.cpp
  Shape anyShape();
  Buffer anyBuffer();
  std::optional<Buffer>
  bufferWhere(llvm::function_ref<bool(const Buffer &)> fits);
  /// A buffer of the same type; `buffer` itself if there is no other.
  Buffer twinOf(const Buffer &buffer);
  Buffer window(const Buffer &buffer, llvm::ArrayRef<int64_t> shape);
  std::optional<Buffer> findRoom(llvm::ArrayRef<int64_t> shape,
                                 mlir::Type element, Buffer::Roots avoided);
  Buffer::Roots newRoot();
  Buffer newBuffer(llvm::ArrayRef<int64_t> shape, mlir::Type element);
  void forEachCell(const Buffer &buffer,
                   llvm::function_ref<void(mlir::ValueRange)> body);
  void forEachCellAtOnce(const Buffer &buffer,
                         llvm::function_ref<void(mlir::ValueRange)> body);
  void release(const Buffer &buffer);
  void consume(const Buffer &staged);

  // Views.cpp
  Value stridedView(const Buffer &buffer);
  Value reshapedView(const Buffer &buffer);
  Value reinterpretedView(const Buffer &buffer);
  Value repeatingView(const Buffer &buffer);
  Value dynamicView(const Buffer &buffer);
  Value mirroredView(const Buffer &buffer);
  Value sliceView(const Buffer &buffer);
  Value rebuiltView(const Buffer &buffer);
  Value reshapedFromMemory(const Buffer &buffer);
  Value eitherOf(Value first, Value second);
  Buffer anyView(const Buffer &buffer);

  // Tiles.cpp
  llvm::SmallVector<Value> offsetsFor(const Buffer &buffer,
                                      llvm::ArrayRef<int64_t> shape);
  struct Placed;
  Placed placeTile(const Buffer &buffer, llvm::ArrayRef<int64_t> shape);
  Value readTile(const Buffer &buffer, llvm::ArrayRef<int64_t> shape);
  Value loadAt(const Buffer &buffer, llvm::ArrayRef<int64_t> shape, Value row);
  void storeAt(Value tile, const Buffer &buffer, Value row);
  Buffer bufferHolding(Value tile);
  Value tileOfType(mlir::RankedTensorType type);
  Value computedTile(mlir::RankedTensorType type);
  llvm::SmallVector<Value> laneIndices(const Buffer &buffer, int64_t lanes);
  Value laneMask(int64_t lanes);

  // Regions.cpp
  Value looseBuffer(unsigned form);
  void observe(const Buffer &buffer);

  // Twins.cpp
  Value elementOf(Value value);
  void reveal(mlir::Operation *op);
  mlir::Operation *perhapsMasked(mlir::Operation *op);
  Value cellOfBody(Value position, int64_t size);
  mlir::Operation *tensorFromBody();

  // Spaces.cpp
  mlir::MemRefType inAnySpace(mlir::MemRefType type);
  Buffer castToAnySpace(const Buffer &buffer);

  // Control.cpp
  struct Carried;
  Carried pickCarried();
  void adopt(const Carried &carried, mlir::ValueRange values);
  llvm::SmallVector<Value> nextValues(Carried &carried);
  std::pair<Value, int64_t> tripCount();

  mlir::OpBuilder b;
  const Profile &profile;
  Choices &choices;
  const Swarm swarm;

  mlir::func::FuncOp function;
  Scope scope;
  /// What the next call of `anyBuffer` gives.
  std::optional<Buffer> focus;
  std::map<std::pair<const void *, int64_t>, Value> constants;
  /// Most buffers hold this, so that they can be mixed.
  mlir::Type mainElement;
  unsigned depth = 0, allocations = 0, callees = 0;
  /// How many more statements the kernel may have.
  unsigned budget = 0;
  bool isInOpenLoop = false;
};

} // namespace memproof::fuzz
