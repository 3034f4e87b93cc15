// Parallel loops and their reductions. Each iteration is a block of one thread.
#include "oracle/import/Importer.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;
namespace arith = mlir::arith;
namespace scf = mlir::scf;
using arith::AtomicRMWKind;

uint32_t Importer::emitFork(ParallelRegion region,
                            llvm::function_ref<Regs()> body) {
  for (const Range &range : llvm::concat<Range>(region.blocks, region.threads))
    region.loops.push_back(addRepetition(range, Repetition::Kind::For));
  const llvm::SaveAndRestore depth(parallelDepth, parallelDepth + 1);
  const llvm::SaveAndRestore barriers(mayHaveBarriers, region.isLaunch);
  const uint32_t fork =
      b.emitWith(Opcode::Fork, program.parallels, std::move(region));
  const uint32_t index = program.code[fork].detail;
  const Regs contributed = body();
  program.parallels[index].contributed = contributed;
  b.emit(Opcode::Exit);
  b.setJump(fork, b.label());
  return index;
}

namespace {

struct Reduction {
  Items initial;
  /// Emits the combination of result number `index`.
  llvm::function_ref<Item(size_t index, const Item &, const Item &)> combine;
  bool isOrderFree = true;
  /// Further arguments of the region.
  Items shared = {};
};

} // namespace

/// For an op whose one region takes the counters and yields what it reduces.
static void importLoop(Importer &importer, mlir::Operation *op,
                       const Regs &lower, const Regs &upper, const Regs &steps,
                       const Reduction &reduction) {
  Builder &b = importer.b;
  const mlir::TypeRange types = mlir::TypeRange(op->getResultTypes())
                                    .take_front(reduction.initial.size());
  if (llvm::any_of(types, [&](mlir::Type t) { return importer.isInMemory(t); }))
    return importer.unsupported(op, "a parallel reduction of tensors");
  ParallelRegion region;
  Items counters;
  for (auto [from, to, step] : llvm::zip(lower, upper, steps)) {
    region.blocks.push_back({b.newReg(), from, to, step});
    counters.emplace_back(region.blocks.back().counter);
  }
  counters.append(reduction.shared);
  const Items incoming = importer.fresh(types), results = importer.fresh(types);
  region.incoming = importer.slots(incoming, types);
  region.combinesInAnyOrder = reduction.isOrderFree;
  const uint32_t index = importer.emitFork(std::move(region), [&] {
    return importer.slots(
        importer.importRegion(op->getRegion(0), counters, types), types);
  });
  if (types.empty() || importer.failure)
    return;

  const Regs totals = importer.slots(results, types);
  b.emitEach(Opcode::Move, totals, importer.slots(reduction.initial, types));
  const uint32_t begin = b.emit(Opcode::CombineBegin, {}, {}, {}, index);
  Items combined;
  for (auto [at, total, next] : llvm::enumerate(results, incoming))
    combined.push_back(reduction.combine(at, total, next));
  b.emitEach(Opcode::Merge, totals, importer.slots(combined, types));
  b.setJump(b.emit(Opcode::CombineNext, {}, {}, {}, index), begin + 1);
  b.setJump(begin, b.label());
  importer.set(op->getResults(), results);
}

/// Whether `combiner` is one associative and commutative op on its arguments.
static bool isOrderFree(const Builder &b, mlir::Block &combiner) {
  mlir::Operation &op = combiner.front();
  auto flagged = mlir::dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  return (mlir::isa<arith::AddIOp, arith::MulIOp, arith::AndIOp, arith::OrIOp,
                    arith::XOrIOp, arith::MinSIOp, arith::MaxSIOp,
                    arith::MinUIOp, arith::MaxUIOp, arith::MinimumFOp,
                    arith::MaximumFOp>(op) ||
          (b.reassociates &&
           mlir::isa<arith::AddFOp, arith::MulFOp, arith::MaxNumFOp,
                     arith::MinNumFOp>(op))) &&
         combiner.getTerminator()->getOperand(0) == op.getResult(0) &&
         std::ranges::is_permutation(
             llvm::to_vector_of<mlir::Value>(op.getOperands()),
             llvm::to_vector_of<mlir::Value>(combiner.getArguments())) &&
         !(flagged &&
           (flagged.hasNoSignedWrap() || flagged.hasNoUnsignedWrap()));
}

static void importParallel(Importer &importer, scf::ParallelOp op) {
  auto combiners = op.getBody()->getTerminator()->getRegions();
  auto combine = [&](size_t index, const Item &total, const Item &next) {
    return importer
        .importRegion(combiners[index], {total, next}, op.getType(index))
        .front();
  };
  Reduction reduction{importer.get(op.getInitVals()), combine};
  for (mlir::Region &combiner : combiners) {
    reduction.isOrderFree &= isOrderFree(importer.b, combiner.front());
    combiner.walk([&](mlir::Operation *inner) {
      // The parent runs the combiner, once the iterations' values are gone.
      const bool usesIteration =
          llvm::any_of(inner->getOperands(), [&](mlir::Value value) {
            return value.getParentRegion() == &op.getRegion() &&
                   !value.getDefiningOp<arith::ConstantOp>();
          });
      if (usesIteration || !mlir::isMemoryEffectFree(inner))
        importer.unsupported(inner, "a reduction that touches memory or uses "
                                    "values of its iteration");
    });
  }
  importLoop(importer, op, importer.scalars(op.getLowerBound()),
             importer.scalars(op.getUpperBound()),
             importer.scalars(op.getStep()), reduction);
}

/// Whether a shared output is only inserted into, or measured.
static bool isNeverRead(mlir::Value output) {
  return llvm::all_of(output.getUsers(), [](mlir::Operation *user) {
    return mlir::isa<mlir::ShapedDimOpInterface>(user) ||
           mlir::isa<scf::InParallelOp>(user->getParentOp());
  });
}

/// The iterations share one buffer for each output, so they race if one reads
/// or writes what another writes.
static void importForall(Importer &importer, scf::ForallOp op) {
  const Items outputs = importer.take(op.getOutputs(), op);
  Reduction none;
  for (auto [output, argument] : llvm::zip(outputs, op.getRegionOutArgs())) {
    Item &shared = none.shared.emplace_back(output);
    shared.isOwner = false;
    if (output.view && !isNeverRead(argument))
      shared.pristine = importer.copyOf(*output.view).view;
  }
  importer.set(op.getResults(), outputs);
  importLoop(importer, op, importer.scalars(op.getMixedLowerBound()),
             importer.scalars(op.getMixedUpperBound()),
             importer.scalars(op.getMixedStep()), none);
}

static void importAffineParallel(Importer &importer,
                                 mlir::affine::AffineParallelOp op) {
  Builder &b = importer.b;
  Regs lower, upper, steps;
  for (auto [dim, step] : llvm::enumerate(op.getSteps())) {
    lower.push_back(foldWith(b, Op::SMax,
                             evaluateMap(importer, op.getLowerBoundMap(dim),
                                         op.getLowerBoundsOperands())));
    upper.push_back(foldWith(b, Op::SMin,
                             evaluateMap(importer, op.getUpperBoundMap(dim),
                                         op.getUpperBoundsOperands())));
    steps.push_back(b.index(step));
  }
  const auto kinds = llvm::to_vector(
      op.getReductions().getAsValueRange<arith::AtomicRMWKindAttr>());
  auto combineOne = [&](size_t index, const Item &total, const Item &next) {
    return Item(combine(b, kinds[index], total.scalars.front(),
                        next.scalars.front(), elementOf(op.getType(index))));
  };
  Reduction reduction{{}, combineOne};
  for (auto [kind, type] : llvm::zip(kinds, op.getResultTypes())) {
    if (kind == AtomicRMWKind::assign || mlir::isa<mlir::ShapedType>(type))
      return importer.unsupported(op, "a reduction by 'assign', or of tiles");
    reduction.initial.emplace_back(neutralOf(b, kind, elementOf(type)));
    reduction.isOrderFree &= isOrderFree(b, kind);
  }
  importLoop(importer, op, lower, upper, steps, reduction);
}

void oracle::addParallelOps(OpTable &table) {
  table.add<scf::ParallelOp>(importParallel);
  table.add<scf::ForallOp>(importForall);
  table.add<mlir::affine::AffineParallelOp>(importAffineParallel);
  table.add<scf::InParallelOp>([](Importer &importer, scf::InParallelOp op) {
    if (!op.getBody()->empty())
      importer.importOps(*op.getBody());
  });
  table.addTerminators<scf::ReduceOp, scf::ReduceReturnOp>();
}
