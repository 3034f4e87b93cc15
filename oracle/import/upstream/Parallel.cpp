// Parallel loops and their reductions. Each iteration is a block of one thread,
// unless they meet at barriers.
#include "oracle/import/core/Tiles.h"
#include "oracle/import/core/Walks.h"
#include "oracle/import/upstream/Affine.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace memproof;
using namespace memproof::oracle;
namespace arith = mlir::arith;
namespace scf = mlir::scf;
using arith::AtomicRMWKind;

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

static bool isMappedToThreads(mlir::Operation *op) {
  auto forall = mlir::dyn_cast<scf::ForallOp>(op);
  return forall && forall.getMapping() &&
         llvm::all_of(forall.getMappingAttr(),
                      llvm::IsaPred<mlir::gpu::GPUThreadMappingAttr>);
}

/// Whether the iterations of `op` are all the threads of one block, and have to
/// be.
static bool isOneBlock(mlir::Operation *op) {
  for (mlir::Operation *outer = op; (outer = outer->getParentOp());)
    if (isMappedToThreads(outer))
      return false;
  return isMappedToThreads(op) &&
         mlir::cast<scf::ForallOp>(op).getRank() <= 3 &&
         hasOp(*op, [](mlir::Operation *inner) {
           return has(inner, Trait::NeedsLaunch) && inner->getNumResults() == 0;
         });
}

/// For an op whose one region takes the counters and yields what it reduces.
static void importLoop(Importer &importer, mlir::Operation *op,
                       const Regs &lower, const Regs &upper, const Regs &steps,
                       const Reduction &reduction) {
  Builder &b = importer.b;
  const mlir::TypeRange types = mlir::TypeRange(op->getResultTypes())
                                    .take_front(reduction.initial.size());
  if (importer.conventions.passesBuffers &&
      llvm::any_of(types, llvm::IsaPred<mlir::TensorType>))
    return importer.unsupported(op, "a parallel reduction of tensors");
  ops::Fork fork;
  Items counters;
  for (auto [from, to, step] : llvm::zip(lower, upper, steps)) {
    fork.blocks.push_back({b.newScalar(), from, to, step});
    counters.emplace_back(fork.blocks.back().counter);
  }
  counters.append(reduction.shared);
  if (isOneBlock(op)) {
    fork.isLaunch = true;
    std::swap(fork.blocks, fork.threads);
    while (fork.threads.size() < 3)
      fork.threads.insert(fork.threads.begin(),
                          {b.newScalar(), b.index(0), b.index(1), b.index(1)});
  }
  b.buildThreads(fork, [&] {
    return importer.slots(
        importer.importRegion(op->getRegion(0), counters, types), types);
  });

  const Items totals = importer.fresh(types), incoming = importer.fresh(types),
              results = importer.fresh(types);
  Regs arguments = importer.slots(totals, types);
  arguments.append(importer.slots(incoming, types));
  fork.combiner = b.region(arguments, [&] {
    Items combined;
    for (auto [at, total, next] : llvm::enumerate(totals, incoming))
      combined.push_back(reduction.combine(at, total, next));
    return importer.slots(combined, types);
  });
  fork.combinesInAnyOrder = reduction.isOrderFree;
  fork.initial = importer.slots(reduction.initial, types);
  fork.results = importer.slots(results, types);
  b.append(std::move(fork));
  importer.set(op->getResults(), results);
}

bool oracle::isOrderFree(const Builder &b, mlir::Block &combiner) {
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
                   (!value.getDefiningOp<arith::ConstantOp>() ||
                    mlir::isa<mlir::ShapedType>(value.getType()));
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

/// Whether the op of `first`, or one that gets an alias from it, may write to
/// the tensor once that is bufferized.
static bool mayWriteInPlace(mlir::OpOperand &first) {
  llvm::SetVector<mlir::OpOperand *> uses;
  uses.insert(&first);
  for (size_t next = 0; next < uses.size(); ++next) {
    mlir::Operation *user = uses[next]->getOwner();
    auto structured = mlir::dyn_cast<mlir::DestinationStyleOpInterface>(user);
    if (structured
            ? structured.isDpsInit(uses[next])
            : mlir::isa<mlir::LoopLikeOpInterface, mlir::CallOpInterface>(
                  user) ||
                  user->hasTrait<mlir::OpTrait::IsTerminator>())
      return true;
    if (has(user, Trait::ViewsTensor) ||
        mlir::isa<mlir::SelectLikeOpInterface>(user))
      uses.insert_range(llvm::make_pointer_range(user->getUses()));
  }
  return false;
}

static bool areAlike(mlir::OpFoldResult a, mlir::OpFoldResult b) {
  if (mlir::isEqualConstantIntOrValue(a, b))
    return true;
  auto definerOf = [](mlir::OpFoldResult number) {
    auto value = mlir::dyn_cast<mlir::Value>(number);
    return value ? value.getDefiningOp() : nullptr;
  };
  mlir::Operation *first = definerOf(a), *second = definerOf(b);
  return first && second && first->getNumResults() == 1 &&
         mlir::isMemoryEffectFree(first) &&
         mlir::OperationEquivalence::isEquivalentTo(
             first, second, mlir::OperationEquivalence::exactValueMatch,
             nullptr, mlir::OperationEquivalence::IgnoreLocations);
}

/// Whether an iteration may write to a part of a shared output that it does not
/// insert. As a value that changes nothing, but the output's buffer is shared.
static bool writesBesideItsSlices(mlir::BlockArgument output) {
  return llvm::any_of(output.getUses(), [&](mlir::OpOperand &use) {
    if (!mayWriteInPlace(use))
      return false;
    auto slice = mlir::dyn_cast<mlir::tensor::ExtractSliceOp>(use.getOwner());
    return !slice ||
           llvm::none_of(output.getUsers(), [&](mlir::Operation *user) {
             auto insert =
                 mlir::dyn_cast<mlir::tensor::ParallelInsertSliceOp>(user);
             return insert && insert.getDest() == output &&
                    insert.isSameAs(slice, areAlike);
           });
  });
}

/// The iterations share one buffer for each output, so they race if one reads
/// or writes what another writes.
static void importForall(Importer &importer, scf::ForallOp op) {
  Reduction none;
  llvm::SmallVector<std::pair<Reg, Builder::Extent>> outputs;
  for (auto [output, argument] :
       llvm::zip(op.getOutputs(), op.getRegionOutArgs())) {
    outputs.emplace_back(importer.scalar(output), Builder::Extent::All);
    none.shared.emplace_back(isNeverRead(argument) ? outputs.back().first
                                                   : copyOf(importer, output));
  }
  auto sharesTensors = [](mlir::Operation *other) {
    return mlir::isa<scf::ForallOp>(other) && other->getNumResults() != 0;
  };
  if (mlir::ModuleOp target = importer.options.counterpart;
      target && !importer.options.isTarget &&
      llvm::any_of(op.getRegionOutArgs(), writesBesideItsSlices) &&
      !hasOp(target, sharesTensors))
    importer.kernel.excuse =
        "an iteration of the source's scf.forall may write to a part of its "
        "shared_outs that it does not insert, which others see once that is a "
        "buffer";
  auto run = [&](llvm::ArrayRef<View> buffers) {
    for (auto [shared, buffer] : llvm::zip(none.shared, buffers)) {
      shared.place = buffer;
      shared.isShared = true;
    }
    importLoop(importer, op, importer.scalars(op.getMixedLowerBound()),
               importer.scalars(op.getMixedUpperBound()),
               importer.scalars(op.getMixedStep()), none);
  };
  if (outputs.empty())
    return run({});
  const Regs results = importer.b.update(outputs, run);
  importer.set(op.getResults(), Items(results.begin(), results.end()));
}

static void importAffineParallel(Importer &importer,
                                 mlir::affine::AffineParallelOp op) {
  Builder &b = importer.b;
  Regs lower, upper, steps;
  for (auto [dim, step] : llvm::enumerate(op.getSteps())) {
    lower.push_back(
        b.foldWith(Op::SMax, evaluateMap(importer, op.getLowerBoundMap(dim),
                                         op.getLowerBoundsOperands())));
    upper.push_back(
        b.foldWith(Op::SMin, evaluateMap(importer, op.getUpperBoundMap(dim),
                                         op.getUpperBoundsOperands())));
    steps.push_back(b.index(step));
  }
  const auto kinds = llvm::to_vector(
      op.getReductions().getAsValueRange<arith::AtomicRMWKindAttr>());
  auto combineOne = [&](size_t index, const Item &total, const Item &next) {
    return Item(combine(b, kinds[index], total.value, next.value,
                        elementOf(op.getType(index))));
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

void oracle::addParallelOps(Registry &registry) {
  registry.add<scf::ParallelOp>(importParallel);
  registry.add<scf::ForallOp>(importForall, Trait::Bufferizes);
  registry.add<mlir::affine::AffineParallelOp>(importAffineParallel);
  registry.add<scf::InParallelOp>([](Importer &importer, scf::InParallelOp op) {
    if (!op.getBody()->empty())
      importer.importOps(*op.getBody());
  });
  registry.addTerminators<scf::ReduceOp, scf::ReduceReturnOp>();
}
