// The state of importing one entry point, shared by the Import*.cpp files. Each
// of those registers the ops of one concern.
//
// The importer reads what an op says and nothing more: it uses none of MLIR's
// folders, analyses or lowerings.
#pragma once

#include "oracle/import/Backings.h"
#include "oracle/import/Builder.h"
#include "oracle/import/Import.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace memproof::oracle {

/// The registers of one SSA value.
struct Item {
  /// Of a scalar, a tile or a token.
  Regs scalars;
  std::optional<View> view;
  /// No two cells of the view coincide.
  bool isInjective = false;
  /// The object of the allocation or parameter that it surely views.
  std::optional<Reg> root;
  /// It is an unranked argument, of which only the base pointer is known.
  bool isOpaque = false;

  // Of a tensor in memory; see Tensors.cpp.
  /// The view is all of a dense buffer, which only this value and its slices
  /// see.
  bool isOwner = false;
  bool mayBePoison = false;
  /// It lies in an argument that a result is to be materialized in.
  bool isObserved = false;
  /// Of a shared output of a forall: the same cells as they were before it.
  std::optional<View> pristine;
  std::optional<Backing> backing;

  Item() = default;
  Item(Reg scalar) : scalars{scalar} {}
  Item(Regs scalars) : scalars(std::move(scalars)) {}
  Item(View view, bool isInjective)
      : view(std::move(view)), isInjective(isInjective) {}
};

using Items = llvm::SmallVector<Item, 2>;

class Importer;

/// How each op is imported, by name.
class OpTable {
public:
  using Handler = std::function<void(Importer &, mlir::Operation *)>;

  static const OpTable &get();

  template <typename OpT, typename Function>
  void add(Function function) {
    handlers[OpT::getOperationName()] = [function](Importer &importer,
                                                   mlir::Operation *op) {
      function(importer, mlir::cast<OpT>(op));
    };
  }

  /// An op that computes each lane from the same lane of its operands:
  /// `function(builder, op, operands)`.
  template <typename OpT, typename Function>
  void addElementwise(Function function);

  /// Ops that the handler of their parent deals with.
  template <typename... OpTs>
  void addTerminators() {
    (add<OpTs>([](Importer &, mlir::Operation *) {}), ...);
  }

  llvm::StringMap<Handler> handlers;
};

void addAddressOps(OpTable &table);
void addAffineOps(OpTable &table);
void addBranchOps(OpTable &table);
void addBufferizationOps(OpTable &table);
void addConstantOps(OpTable &table);
void addControlOps(OpTable &table);
void addFloatOps(OpTable &table);
void addFunctionOps(OpTable &table);
void addGpuOps(OpTable &table);
void addIntegerOps(OpTable &table);
void addLinalgOps(OpTable &table);
void addMemoryOps(OpTable &table);
void addParallelOps(OpTable &table);
void addTensorOps(OpTable &table);
void addTileOps(OpTable &table);
void addVectorMemoryOps(OpTable &table);
void addVectorOps(OpTable &table);
void addViewOps(OpTable &table);

/// Of a scalar, or of the elements of a shaped type.
std::optional<ScalarType> convertElement(mlir::Type type);
/// For types that the importer has already accepted.
ScalarType elementOf(mlir::Type type);
/// A tensor is lanes, unless `isInMemory`. A memref of vectors has their
/// dimensions too, and one whose layout has no strides is the dense box that
/// the layout maps it into.
std::optional<ValueType> convertType(mlir::Type type, bool isInMemory = false);
/// The layout of a memref, if it has no strides.
mlir::AffineMap irregularLayoutOf(mlir::Type type);
bool isWorkgroupMemory(mlir::MemRefType type);
inline constexpr unsigned kDefaultAlignment = 16;
inline unsigned clampAlignment(uint64_t alignment) {
  return std::min<uint64_t>(alignment, 1U << 30);
}
inline constexpr llvm::StringLiteral kAlignAttr = "llvm.align";
/// That of one element of a memref. LLVM aligns a vector to its last dimension,
/// rounded up to a power of two.
unsigned elementAlignmentOf(mlir::Type type);
/// The value of such an attribute; 1 if it is null or no power of two.
unsigned alignmentOf(mlir::Attribute align);
/// `item` with its type.
Operand describe(const Item &item, mlir::Type type);
/// How far the first cell of `view` lies from the base pointer, in bytes.
Reg firstByteOf(Builder &b, const View &view);
Location convertLocation(mlir::Location location, llvm::StringRef op);

/// The ids and sizes that a thread of a launch can ask for; x, y, z.
struct LaunchIds {
  std::array<Reg, 3> blockId, threadId, gridSize, blockSize;
  /// Its index in Program::parallels, and Importer::parallelDepth in it.
  uint32_t region = 0;
  unsigned depth = 0;
  /// The size of its dynamic shared memory, if that is known, and the object
  /// once something has asked for it.
  std::optional<Reg> dynamicBytes, dynamicObject = std::nullopt;
};

class Importer {
public:
  Importer(Program &program, const ImportOptions &options)
      : program(program), b(program), options(options) {
    b.reassociates = options.reading.reassociates;
  }

  /// Keeps the first complaint. Importing then winds down, with stand-ins for
  /// the values that it has skipped.
  void unsupported(mlir::Operation *op, const llvm::Twine &reason);

  // Values.
  Item get(mlir::Value value);
  Items get(mlir::ValueRange values);
  Reg scalar(mlir::Value value) { return get(value).scalars.front(); }
  Regs scalars(mlir::ValueRange values);
  Reg scalar(mlir::OpFoldResult value);
  Regs scalars(llvm::ArrayRef<mlir::OpFoldResult> values);
  View view(mlir::Value value);
  void set(mlir::Value value, Item item);
  void set(mlir::ValueRange values, const Items &from);

  /// New registers for whatever `type` leaves open.
  Item fresh(mlir::Type type);
  Items fresh(mlir::TypeRange types);
  Item poison(mlir::Type type);
  Items poison(mlir::TypeRange types);
  /// The registers that fresh() would make anew.
  Regs slots(const Item &item, mlir::Type type);
  Regs slots(const Items &items, mlir::TypeRange types);
  /// `item`, for the machine to pass to the outside.
  Operand operand(const Item &item, mlir::Type type);
  /// One per dimension, for walking `view`.
  llvm::SmallVector<LoopId, 2> walk(const View &view);

  // Regions.
  /// Imports a block's ops, and gives its terminator.
  mlir::Operation *importOps(mlir::Block &block);
  /// Imports a region with its allocation scope, and gives what it yields.
  Items importRegion(mlir::Region &region, const Items &arguments,
                     mlir::TypeRange resultTypes);
  /// Calls `emit` just before `op` is next imported.
  void doBefore(mlir::Operation *op, std::function<void()> emit) {
    due[op].push_back(std::move(emit));
  }
  /// Makes the thread wait for an atomic before `value` is first used.
  void awaitBeforeUse(mlir::Value value, uint32_t atomic);

  // ImportControl.cpp
  using Arm = llvm::function_ref<Items()>;
  /// Without `otherwise` there are no results.
  Items emitIf(Reg condition, mlir::TypeRange types, Arm then,
               Arm otherwise = nullptr, uint32_t arms = 0);
  /// The same for a branch in the text, whose arms are to be covered.
  Items emitBranch(Reg condition, mlir::TypeRange types, Arm then,
                   Arm otherwise);
  void importIf(mlir::Operation *op, Reg condition);
  /// For an op whose one region takes the counter and the carried values.
  void importFor(mlir::Operation *op, Range range, mlir::ValueRange initial);
  LoopId addRepetition(const Range &range, Repetition::Kind kind);
  /// Calls `body(counter, carried)` for the next values of what a loop of
  /// `count` trips carries, and gives the last.
  Regs emitLoop(Reg count, const Regs &initial,
                llvm::function_ref<Regs(Reg, const Regs &)> body,
                Repetition::Kind kind = Repetition::Kind::Walk);
  using PointVisitor = llvm::function_ref<void(const Regs &)>;
  /// Loops over the points of a box, last dimension fastest.
  void emitLoops(llvm::ArrayRef<Reg> sizes, PointVisitor body,
                 Repetition::Kind kind = Repetition::Kind::Walk);
  /// `test` gives the condition, and `body` the next values of loop.carried.
  void emitWhile(Loop loop, llvm::function_ref<Reg()> test,
                 llvm::function_ref<Regs()> body);

  // ImportBranches.cpp
  Items importBlocks(mlir::Region &region, const Items &arguments,
                     mlir::TypeRange resultTypes);

  // ImportParallel.cpp
  /// Runs `body` in each thread; it gives what the thread contributes. Returns
  /// the region's index.
  uint32_t emitFork(ParallelRegion region, llvm::function_ref<Regs()> body);

  // ImportGpu.cpp
  void launchKernel(mlir::gpu::GPUFuncOp kernel, const Items &arguments,
                    std::array<Reg, 3> gridSize, std::array<Reg, 3> blockSize,
                    std::optional<Reg> dynamicBytes);
  /// Faults if the launch has other sizes than `function` says that it has.
  void requireKnownSizes(mlir::Operation *function);
  /// The memory that a workgroup global without cells stands for.
  Item shareDynamically(mlir::Operation *op, mlir::memref::GlobalOp global);

  /// Workgroup memory that `key` stands for, once for each block of the launch.
  Item shareInBlock(mlir::Operation *op, mlir::Operation *key,
                    mlir::MemRefType type);

  // Tensors.cpp
  bool isInMemory(mlir::Type type) const {
    return keepsTensorsInMemory && mlir::isa<mlir::RankedTensorType>(type);
  }
  /// A dense buffer of poison.
  Item newBuffer(ScalarType element, const Regs &sizes, Allocation::Kind kind);
  Item newTensor(ScalarType element, const Regs &sizes) {
    return newBuffer(element, sizes, Allocation::Kind::Value);
  }
  /// A tensor whose cell at each point is `cellAt(point)`.
  Item generate(ScalarType element, const Regs &sizes,
                llvm::function_ref<Reg(const Regs &)> cellAt);
  Item copyOf(const View &view, Copy::Role role = Copy::Role::Plain);
  /// The sizes of `type`, with `dynamicSizes` for those that it leaves open.
  Regs sizesOf(mlir::ShapedType type, mlir::ValueRange dynamicSizes);
  /// `value` in a buffer that `user` may overwrite or pass on.
  Item take(mlir::Value value, mlir::Operation *user);
  Items take(mlir::ValueRange values, mlir::Operation *user);
  /// The cells of a scalar, a vector, or a tensor that could be a tile.
  Regs lanes(mlir::Value value);

  // ImportFunctions.cpp
  /// Imports the body of `callee` in place.
  Items inlineBody(mlir::FunctionOpInterface callee, Items arguments);

  // ImportMemory.cpp
  CellRef cell(mlir::Value memref, Regs indices, Reg mask);
  CellRef cell(const View &view, Regs indices);
  /// The cell that `op` accesses in program order, with its alignment.
  CellRef cellOf(mlir::Operation *op, mlir::Value memref,
                 mlir::ValueRange indices);
  Reg load(CellRef cell);
  void store(CellRef cell, Reg value);
  /// A scalar, or a vector whose first lane lies at `first`.
  Regs load(const CellRef &first, mlir::Type type);
  void store(const CellRef &first, mlir::Value value);
  /// The cells of that value's lanes.
  std::vector<CellRef> cellsFrom(CellRef first, mlir::Type type);
  void copy(const View &from, const View &to,
            Copy::Role role = Copy::Role::Plain);
  void deallocate(mlir::Value memref);
  /// Whether two buffers surely share no byte.
  bool areDistinct(const Item &x, const Item &y) const;
  /// The cells of a new buffer; it must have no negative size.
  Reg countCells(llvm::ArrayRef<Reg> sizes);
  /// The description of an allocation of `type`, and the view of all of it.
  std::pair<Allocation, Item> describeAllocation(mlir::Operation *op,
                                                 mlir::MemRefType type,
                                                 mlir::ValueRange dynamicSizes,
                                                 Allocation::Kind kind);
  Item allocate(mlir::Operation *op, mlir::MemRefType type,
                mlir::ValueRange dynamicSizes, Allocation::Kind kind);
  /// For ops that have no place in a function in token form.
  void requireProgramOrder(mlir::Operation *op);

  Program &program;
  Builder b;
  const ImportOptions &options;
  std::optional<Unsupported> failure;

  mlir::SymbolTableCollection symbols;

  /// By the global, or by the constant whose data is elided.
  llvm::DenseMap<mlir::Operation *, Item> globals;
  /// Otherwise every tensor is a tile, with a register per lane.
  bool keepsTensorsInMemory = false;
  Backings backings{*this};
  /// Every to_tensor and to_buffer is taken for the alias that it will become.
  bool sharesFutureBuffers = false;
  /// The source has clones, so that writing to one is ambiguous and no fault.
  bool toleratesClones = false;
  /// Some op could tell one layout of a buffer from another.
  bool observesLayouts = false;
  /// The values that are, or are buffers of, addresses; see
  /// ImportAddresses.cpp.
  llvm::DenseSet<mlir::Value> addresses;
  /// Inside a `linalg` op: its iteration.
  Regs iteration;
  /// Inside a `vector.mask`.
  Regs mask;
  /// See shareInBlock().
  llvm::DenseMap<std::pair<uint32_t, mlir::Operation *>, Item> sharedInBlocks;

  /// The ops being imported, calls included, innermost last.
  llvm::SmallVector<mlir::Operation *> openOps;
  /// The functions being imported, innermost last.
  llvm::SmallVector<mlir::Operation *> callStack;
  bool isInTokenForm = false;
  /// Inside a launch.
  std::optional<LaunchIds> launch;
  unsigned parallelDepth = 0;
  /// The innermost parallel region is a launch.
  bool mayHaveBarriers = false;

private:
  void importOp(mlir::Operation *op);
  /// Complains of the attributes of `op`, and the types that it defines, that
  /// the oracle lacks.
  bool isUnderstood(mlir::Operation *op);
  void checkOperands(mlir::Operation *op);
  /// Fills Program::poisonOperands for `op`.
  void notePoisonOperands(mlir::Operation *op);
  /// Gives the counter to `body`, which gives the next values of loop.carried.
  void emitFor(Loop loop, Repetition::Kind kind,
               llvm::function_ref<Regs(Reg)> body);

  llvm::DenseMap<mlir::Value, Item> items;
  llvm::DenseMap<mlir::Operation *, std::vector<std::function<void()>>> due;
};

/// Combines as an atomic or a reduction of `kind` does.
Reg combine(Builder &b, mlir::arith::AtomicRMWKind kind, Reg x, Reg y,
            ScalarType type);
/// x * y + z, rounded once.
Reg fusedMultiplyAdd(Builder &b, Reg x, Reg y, Reg z, ScalarType type);
/// exp(x - y).
Reg exponentialOfDifference(Builder &b, Reg x, Reg y, ScalarType type);
/// `value`, left open if `op` has fastmath flags.
Reg takeLicence(Importer &importer, mlir::Operation *op, Reg value);
/// What the function `name` of libm gives, if it is one, and on `type`.
std::optional<Reg> callLibm(Builder &b, llvm::StringRef name, ScalarType type,
                            const Regs &operands);
/// `x` as mere bits.
Reg exposeBits(Builder &b, Reg x, ScalarType type);
/// What leaves every value as it is under `kind`.
Reg neutralOf(Builder &b, mlir::arith::AtomicRMWKind kind, ScalarType type);
/// Whether `kind` is associative and commutative.
bool isOrderFree(const Builder &b, mlir::arith::AtomicRMWKind kind);
/// The Op of `kind`, if it is one on integers.
std::optional<Op> integerOpOf(mlir::arith::AtomicRMWKind kind);

enum class Rounding : uint8_t { TowardZero, Down, Up };
/// The signed quotient; `y` must not be zero.
Reg roundedQuotient(Builder &b, Reg x, Reg y, unsigned width,
                    Rounding rounding);

/// The values of the results of `map`.
Regs evaluateMap(Importer &importer, mlir::AffineMap map,
                 mlir::ValueRange operands);
Regs evaluateMap(Builder &b, mlir::AffineMap map, llvm::ArrayRef<Reg> operands);
Reg foldWith(Builder &b, Op op, llvm::ArrayRef<Reg> values);

std::optional<std::vector<uint64_t>>
initialCellsOf(mlir::memref::GlobalOp global);

/// A view of part of another, which is poison if `broken` is true or poison.
struct DerivedView {
  View view;
  Reg broken{};
};

DerivedView sliceOf(Builder &b, View view, llvm::ArrayRef<Reg> offsets,
                    const Regs &sizes, llvm::ArrayRef<Reg> steps);
/// Splits dimension i of `source` into the dimensions `groups[i]`.
DerivedView expansionOf(Builder &b, const View &source, const Regs &allSizes,
                        llvm::ArrayRef<mlir::ReassociationIndices> groups);
/// The cells of the dense `view`, with the sizes that `shape` holds.
DerivedView reshapeOf(Importer &importer, View view, mlir::Value shape,
                      mlir::ShapedType type);
/// Where a vector of `type` starts, given its `cell` of a `memref`.
CellRef firstLaneOf(Builder &b, CellRef cell, mlir::MemRefType memref,
                    mlir::VectorType type);
/// What a function without a body may do with a memref argument.
struct CalleeAccess {
  bool reads = false, writes = false, keeps = false;
};
CalleeAccess accessOf(mlir::FunctionOpInterface callee, unsigned index);
/// A call of a function that has no body.
void importExternalCall(Importer &importer, mlir::Operation *call,
                        mlir::FunctionOpInterface callee);
/// A callee's contract binds its caller: accesses through two arguments that it
/// keeps apart must not meet.
void holdToContract(Importer &importer, mlir::FunctionOpInterface callee,
                    Items &passed);
/// Of a memref or a tensor.
void importDim(Importer &importer, mlir::Operation *op);

/// Whether `module` may rely on a to_tensor or a to_buffer making a copy.
bool copiesFutureBuffers(mlir::ModuleOp module);
/// Whether it has a `materialize_in_destination restrict`.
bool hasRestrictDestination(mlir::ModuleOp module);

/// Whether the result of `op` is a tensor that shares the buffer of its first
/// operand.
bool isTensorView(mlir::Operation *op);

/// Calls `visit(point)` for each lane of `shape`, in order.
void forEachLane(llvm::ArrayRef<int64_t> shape,
                 llvm::function_ref<void(llvm::ArrayRef<int64_t>)> visit);
/// The position of `point` in that order.
size_t laneAt(llvm::ArrayRef<int64_t> shape, llvm::ArrayRef<int64_t> point);

/// The cells of a box, and whether they are more than memory can hold.
std::pair<Reg, Reg> measure(Builder &b, llvm::ArrayRef<Reg> sizes);
/// The strides of a row-major layout.
Regs rowMajorStrides(Builder &b, llvm::ArrayRef<Reg> sizes);

/// Applies `function` to each lane of the operands of `op`.
void importElementwise(Importer &importer, mlir::Operation *op,
                       llvm::function_ref<Regs(llvm::ArrayRef<Reg>)> function);

template <typename OpT, typename Function>
void OpTable::addElementwise(Function function) {
  add<OpT>([function](Importer &importer, OpT op) {
    importElementwise(importer, op, [&](llvm::ArrayRef<Reg> operands) {
      return Regs{function(importer.b, op, operands)};
    });
  });
}

} // namespace memproof::oracle
