#include "bench/reducing/Bury.h"

#include "ir/contract/Contract.h"
#include "reduce/Reduce.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"

#include <random>

using namespace mlir;
using namespace memproof;

/// Each takes the buffer that it writes, one that it reads, a value and the
/// first of its four cells.
constexpr llvm::StringLiteral kPieces = R"mlir(
!buffer = memref<256xi32>
func.func @chain(%out: !buffer, %in: !buffer, %x: i32, %at: index) {
  %a = memref.load %in[%at] : !buffer
  %b = memref.load %out[%at] : !buffer
  %c = arith.muli %a, %x : i32
  %d = arith.addi %c, %b : i32
  %e = arith.xori %d, %a : i32
  memref.store %e, %out[%at] : !buffer
  return
}
func.func @map(%out: !buffer, %in: !buffer, %x: i32, %at: index) {
  affine.for %i = 0 to 4 {
    %a = affine.load %in[%i + symbol(%at)] : !buffer
    %b = affine.load %out[%i + symbol(%at)] : !buffer
    %c = arith.subi %a, %x : i32
    %d = arith.addi %b, %c : i32
    affine.store %d, %out[%i + symbol(%at)] : !buffer
  }
  return
}
func.func @sum(%out: !buffer, %in: !buffer, %x: i32, %at: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %old = memref.load %out[%at] : !buffer
  %sum = scf.for %i = %c0 to %c3 step %c1 iter_args(%s = %old) -> i32 {
    %a = memref.load %in[%i] : !buffer
    %b = arith.maxsi %a, %x : i32
    %c = arith.addi %s, %b : i32
    scf.yield %c : i32
  }
  memref.store %sum, %out[%at] : !buffer
  return
}
func.func @branch(%out: !buffer, %in: !buffer, %x: i32, %at: index) {
  %a = memref.load %in[%at] : !buffer
  %less = arith.cmpi slt, %a, %x : i32
  scf.if %less {
    %b = memref.load %out[%at] : !buffer
    %c = arith.addi %a, %b : i32
    memref.store %c, %out[%at] : !buffer
  } else {
    %b = arith.ori %a, %x : i32
    memref.store %b, %out[%at] : !buffer
  }
  return
}
)mlir";

/// Appends the buffers and the value that the pieces need.
static void addArguments(func::FuncOp function, FunctionType piece) {
  Builder builder(function);
  for (const Type type : piece.getInputs().drop_back()) {
    const unsigned index = function.getNumArguments();
    (void)function.insertArgument(index, type, {}, function.getLoc());
    if (isa<MemRefType>(type))
      function.setArgAttr(index, kNoAliasAttr, builder.getUnitAttr());
  }
}

static void insertPiece(func::FuncOp function, func::FuncOp piece, int64_t cell,
                        std::mt19937_64 &random) {
  SmallVector<Operation *> places;
  function.getBody().walk([&](Operation *op) { places.push_back(op); });
  Operation *place = places[random() % places.size()];

  SmallVector<Value> arguments(function.getArguments().take_back(3));
  for (Operation *op = place->getPrevNode(); op; op = op->getPrevNode())
    if (op->getNumResults() == 1 && op->getResult(0).getType().isInteger(32)) {
      arguments.back() = op->getResult(0);
      break;
    }
  OpBuilder builder(place);
  arguments.push_back(
      arith::ConstantIndexOp::create(builder, place->getLoc(), cell));
  IRMapping values;
  values.map(piece.getArguments(), arguments);
  for (Operation &op : piece.front().without_terminator())
    builder.clone(op, values);
}

llvm::Expected<OwningModule>
reducebench::bury(ModuleOp kernel, size_t ops,
                  llvm::function_ref<bool(ModuleOp)> isKept) {
  constexpr int kMostAttempts = 500, kCellsPerPiece = 4;
  const OwningModule library = llvm::cantFail(
      parseModule({"<pieces>", kPieces.str()}, *kernel.getContext()));
  auto pieces = llvm::to_vector(library.get().getOps<func::FuncOp>());
  auto entryOf = [](ModuleOp module) {
    return cast<func::FuncOp>(*entryPoints(module).front());
  };
  const ScopedDiagnosticHandler quiet(kernel.getContext(), [](Diagnostic &) {});

  OwningModule buried = kernel.clone();
  addArguments(entryOf(*buried), pieces.front().getFunctionType());
  const size_t wanted = fuzz::countOps(kernel) + ops;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the cases must repeat.
  std::mt19937_64 random(1);
  int64_t cell = 0;
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    OwningModule larger = buried->clone();
    insertPiece(entryOf(*larger), pieces[random() % pieces.size()], cell,
                random);
    if (failed(verify(*larger)) || !isKept(*larger))
      continue;
    buried = std::move(larger);
    cell += kCellsPerPiece;
    if (fuzz::countOps(*buried) >= wanted)
      return buried;
  }
  return makeError("the failure does not survive enough added code");
}
