// The state of importing one entry point, shared by the Import*.cpp files. Each
// of those registers the ops of one concern.
//
// The importer reads what an op says and nothing more: it uses none of MLIR's
// folders, analyses or lowerings.
#pragma once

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
void addControlOps(OpTable &table);
void addFloatOps(OpTable &table);
void addFunctionOps(OpTable &table);
void addGpuOps(OpTable &table);
void addIntegerOps(OpTable &table);
void addMemoryOps(OpTable &table);
void addParallelOps(OpTable &table);
void addTileOps(OpTable &table);
void addViewOps(OpTable &table);

/// Of a scalar, or of the elements of a shaped type.
std::optional<ScalarType> convertElement(mlir::Type type);
/// For types that the importer has already accepted.
ScalarType elementOf(mlir::Type type);
std::optional<ValueType> convertType(mlir::Type type);
bool isWorkgroupMemory(mlir::MemRefType type);
inline constexpr llvm::StringLiteral kAlignAttr = "llvm.align";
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
};

class Importer {
public:
  Importer(Program &program, const ImportOptions &options)
      : program(program), b(program), options(options) {}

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
  void set(mlir::Value value, Item item) { items[value] = std::move(item); }
  void set(mlir::ValueRange values, const Items &from);

  /// New registers for whatever `type` leaves open.
  Item fresh(mlir::Type type);
  Items fresh(mlir::TypeRange types);
  Item poison(mlir::Type type);
  Items poison(mlir::TypeRange types);
  /// The registers that fresh() would make anew.
  static Regs slots(const Item &item, mlir::Type type);
  static Regs slots(const Items &items, mlir::TypeRange types);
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
  /// Makes the thread wait for an atomic before `value` is first used.
  void awaitBeforeUse(mlir::Value value, uint32_t atomic);

  // ImportControl.cpp
  using Arm = llvm::function_ref<Items()>;
  /// Without `otherwise` there are no results.
  Items emitIf(Reg condition, mlir::TypeRange types, Arm then,
               Arm otherwise = nullptr);
  void importIf(mlir::Operation *op, Reg condition);
  /// For an op whose one region takes the counter and the carried values.
  void importFor(mlir::Operation *op, Range range, mlir::ValueRange initial);
  LoopId addRepetition(const Range &range);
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
                    std::array<Reg, 3> gridSize, std::array<Reg, 3> blockSize);

  // ImportFunctions.cpp
  /// Imports the body of `callee` in place.
  Items inlineBody(mlir::FunctionOpInterface callee, Items arguments);

  // ImportMemory.cpp
  CellRef cell(mlir::Value memref, Regs indices, Reg mask);
  Reg load(CellRef cell);
  void store(CellRef cell, Reg value);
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
  llvm::DenseMap<mlir::Operation *, Item> globals;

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
  /// Complains of the types that `op` defines and the oracle lacks.
  bool checkTypes(mlir::Operation *op);

  llvm::DenseMap<mlir::Value, Item> items;
  llvm::DenseMap<mlir::Operation *, llvm::SmallVector<uint32_t, 1>> awaits;
};

/// Combines as an atomic or a reduction of `kind` does.
Reg combine(Builder &b, mlir::arith::AtomicRMWKind kind, Reg x, Reg y,
            ScalarType type);
/// The Op of `kind`, if it is one on integers.
std::optional<Op> integerOpOf(mlir::arith::AtomicRMWKind kind);

enum class Rounding : uint8_t { TowardZero, Down, Up };
/// The signed quotient; `y` must not be zero.
Reg roundedQuotient(Builder &b, Reg x, Reg y, unsigned width,
                    Rounding rounding);

/// The values of the results of `map`.
Regs evaluateMap(Importer &importer, mlir::AffineMap map,
                 mlir::ValueRange operands);
Reg foldWith(Builder &b, Op op, llvm::ArrayRef<Reg> values);

std::optional<std::vector<uint64_t>>
initialCellsOf(mlir::memref::GlobalOp global);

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
