// The ops by which threads exchange values: shuffles, reductions, and regions
// that one lane runs for all.
#include "oracle/import/core/Tiles.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/Gpu.h"
#include "oracle/import/upstream/Subgroup.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace memproof;
using namespace memproof::oracle;
namespace gpu = mlir::gpu;
using mlir::arith::AtomicRMWKind;

/// Each lane gets the value of lane `from`, if both are among the first
/// `width`.
template <typename OpT>
static void moveValues(Importer &importer, OpT op, Subgroup &group, Reg from,
                       Reg width) {
  Builder &b = importer.b;
  const Reg isValid = b.both(b.below(group.lane, width), b.below(from, width));
  importer.set(op->getResult(0),
               group.exchange(importer.tile(op.getValue()),
                              b.choose(isValid, from, b.index(-1)), width));
  importer.set(op.getValid(), isValid);
}

static void importShuffle(Importer &importer, gpu::ShuffleOp op,
                          Subgroup &group) {
  Builder &b = importer.b;
  auto indexOf = [&](mlir::Value value) {
    return b.resize(importer.scalar(value), 32, kIndexWidth, Op::SExt);
  };
  const Reg offset = indexOf(op.getOffset()), width = indexOf(op.getWidth());
  if (!b.known(width))
    b.faultIf(b.differ(width, group.exchange(width, b.index(0), b.index(1))),
              FaultKind::NotUniform);
  Reg from = offset;
  using enum gpu::ShuffleMode;
  if (op.getMode() == XOR)
    from = b.binary(Op::Xor, group.lane, offset);
  else if (op.getMode() != IDX)
    from =
        b.binary(op.getMode() == DOWN ? Op::Add : Op::Sub, group.lane, offset);
  moveValues(importer, op, group, from, width);
}

static void importRotate(Importer &importer, gpu::RotateOp op,
                         Subgroup &group) {
  Builder &b = importer.b;
  const Reg width = b.index(op.getWidth());
  moveValues(
      importer, op, group,
      b.binary(Op::URem, b.add(group.lane, b.index(op.getOffset())), width),
      width);
}

static void importSubgroupReduce(Importer &importer, gpu::SubgroupReduceOp op,
                                 Subgroup &group) {
  Builder &b = importer.b;
  const uint64_t size = importer.conventions.subgroupSize,
                 members = op.getClusterSize().value_or(size),
                 stride = op.getClusterStride();
  if (members * stride > size)
    return importer.unsupported(op,
                                "a cluster that is larger than the subgroup");
  const ScalarType type = elementOf(op.getType());
  const AtomicRMWKind kind = kindOf(op.getOp(), type);
  auto modulo = [&](uint64_t by) {
    return b.binary(Op::URem, group.lane, b.constant(kIndexWidth, by));
  };
  const Reg first =
      b.add(b.sub(group.lane, modulo(members * stride)), modulo(stride));
  auto laneOf = [&](Reg member) {
    return b.add(first, b.mul(member, b.constant(kIndexWidth, stride)));
  };
  auto ofAll = [&](Reg own) {
    return b.loop(
        b.constant(kIndexWidth, members - 1), {group.peek(first, own)},
        [&](Reg counter, const Regs &total) {
          const Reg next = group.peek(laneOf(b.add(counter, b.index(1))), own);
          return Regs{combine(b, kind, total[0], next, type)};
        })[0];
  };
  auto ofActive = [&](Reg own, Reg mask) {
    auto add = [&](Reg member, const Regs &carried) {
      const Reg total = carried[0], hasAny = carried[1], lane = laneOf(member);
      const Reg isActive =
          b.resize(b.binary(Op::LShr, mask, lane), kIndexWidth, 1);
      b.ambiguousIf(b.butNot(b.less(lane, group.lanes), isActive),
                    Ambiguity::InactiveLane);
      const Reg value = group.peek(lane, own);
      const Reg next = b.branch(
          b.both(isActive, hasAny),
          [&] { return Regs{combine(b, kind, total, value, type)}; },
          [&] { return Regs{b.choose(isActive, value, total)}; })[0];
      return Regs{next, b.either(hasAny, isActive)};
    };
    return b.loop(b.constant(kIndexWidth, members), {own, b.truth(false)},
                  add)[0];
  };
  auto reduce = [&](Reg own) {
    const Reg mask = group.share(own);
    if (op.getUniform())
      b.faultIf(group.lacksAny(mask, group.lanes), FaultKind::MissingLane);
    // The second arm does the same for less, and in a way that is affine.
    const Reg total = b.branch(
        group.lacksAny(mask, group.size),
        [&] { return Regs{ofActive(own, mask)}; },
        [&] { return Regs{ofAll(own)}; })[0];
    return b.unspecifiedIf(total, b.truth(members > 2 && !isOrderFree(b, kind)),
                           kOrderLicence);
  };
  importer.set(op, mapScalars(b, importer.tile(op.getValue()), reduce));
}

/// The first thread combines all values, and shows the result to the others.
static void importAllReduce(Importer &importer, gpu::AllReduceOp op) {
  Builder &b = importer.b;
  const std::optional<PlaceInBlock> place = placeInBlock(importer, op);
  if (!place)
    return;
  for (mlir::Operation &inner : op.getBody().getOps())
    if (!mlir::isMemoryEffectFree(&inner) || has(&inner, Trait::NeedsLaunch))
      return importer.unsupported(
          &inner, "a reduction that touches memory, or looks at its thread");
  const ScalarType type = elementOf(op.getType());
  std::optional<AtomicRMWKind> kind;
  if (const std::optional<gpu::AllReduceOperation> named = op.getOp())
    kind = kindOf(*named, type);
  auto share = [&](Reg value) {
    b.emitValue(Opcode::Share, kIndexWidth, value, {}, /*detail=*/1);
  };
  auto peek = [&](Reg thread) {
    return b.emitValue(Opcode::Peek, type.width, thread, {}, type.width);
  };
  auto add = [&](Reg counter, const Regs &total) {
    const Reg next = peek(b.add(counter, b.index(1)));
    return Regs{
        kind ? combine(b, *kind, total[0], next, type)
             : importer
                   .importRegion(op.getBody(), {total[0], next}, op.getType())
                   .front()
                   .value};
  };
  const Reg own = importer.scalar(mlir::Value(op.getValue()));
  const bool isOpen = kind ? place->threads > 2 && !isOrderFree(b, *kind)
                           : !op.getBody().hasOneBlock() ||
                                 !isOrderFree(b, op.getBody().front());
  share(own);
  share(b.branch(
      b.equal(place->thread, b.index(0)),
      [&] {
        const Reg total = b.loop(b.index(place->threads - 1), {own}, add)[0];
        return Regs{b.unspecifiedIf(total, b.truth(isOpen), kOrderLicence)};
      },
      [&] { return Regs{own}; })[0]);
  importer.set(op, peek(b.index(0)));
}

/// The `whole` vector that is made of each lane's `part`, in row-major order.
static Reg gather(Subgroup &group, Reg part, const Regs &whole) {
  Builder &b = group.b;
  return b.map(b.kernel.typeOf(part).element, whole, [&](Point point) {
    Reg owner = b.index(0);
    Regs inPart;
    for (auto [index, size, own] : llvm::zip(point, whole, b.sizesOf(part))) {
      owner = b.add(b.mul(owner, b.binary(Op::UDiv, size, own)),
                    b.binary(Op::UDiv, index, own));
      inPart.push_back(b.binary(Op::URem, index, own));
    }
    return group.exchange(b.lane(part, inPart), owner, group.size);
  });
}

/// The other way round.
static Reg partOf(Subgroup &group, Reg whole, const Regs &part) {
  Builder &b = group.b;
  Regs offsets = b.sizesOf(whole);
  Reg rest = group.lane;
  for (auto [offset, own] : llvm::reverse(llvm::zip(offsets, part))) {
    const Reg owners = b.binary(Op::UDiv, offset, own);
    offset = b.mul(b.binary(Op::URem, rest, owners), own);
    rest = b.binary(Op::UDiv, rest, owners);
  }
  return b.map(b.kernel.typeOf(whole).element, part, [&](Point point) {
    Regs indices;
    for (auto [offset, index] : llvm::zip(offsets, point))
      indices.push_back(b.add(offset, index));
    return b.lane(whole, indices);
  });
}

static void importWarp(Importer &importer, gpu::WarpExecuteOnLane0Op op) {
  Builder &b = importer.b;
  mlir::Region &region = op.getWarpRegion();
  const Reg lane = importer.scalar(mlir::Value(op.getLaneid()));
  const Reg isFirst = b.equal(lane, b.index(0));
  if (op.getArgs().empty() && op.getNumResults() == 0)
    return b.when(isFirst, [&] { importer.importRegion(region, {}, {}); });

  std::optional<Subgroup> group = Subgroup::of(importer, op);
  const mlir::TypeRange yielded =
      region.front().getTerminator()->getOperandTypes();
  if (!group)
    return;
  if (b.known(group->size) != op.getWarpSize() ||
      llvm::any_of(yielded, llvm::IsaPred<mlir::TensorType>))
    return importer.unsupported(
        op, "a warp that is not the subgroup, or that yields a tensor");
  b.ambiguousIf(b.differ(lane, group->lane), Ambiguity::LaneLayout);
  Items arguments = importer.passOn(op.getArgs());
  for (auto [item, part, whole] :
       llvm::zip(arguments, op.getArgs().getTypes(), region.getArgumentTypes()))
    if (part != whole)
      item = gather(*group, item.value, sizesOf(importer, whole));

  const Regs own = b.branch(
      isFirst,
      [&] {
        return importer.slots(importer.importRegion(region, arguments, yielded),
                              yielded);
      },
      [&] {
        Regs none;
        for (const mlir::Type type : yielded)
          none.append(importer.slots(importer.poison(type), type));
        return none;
      });
  Items results = importer.fresh(yielded);
  for (auto [result, slot] : llvm::zip(importer.slots(results, yielded), own))
    b.define(result, group->exchange(slot, b.index(0), group->size),
             Opcode::Refine);
  for (auto [item, part, whole] :
       llvm::zip(results, op.getResultTypes(), yielded))
    if (part != whole)
      item = partOf(*group, item.value, sizesOf(importer, part));
  importer.set(op.getResults(), results);
}

template <typename OpT>
static void addId(Registry &registry, Reg Subgroup::*value, bool isSize) {
  addSubgroupOp<OpT>(
      registry, [=](Importer &importer, OpT op, Subgroup &group) {
        setId(importer, op, group.*value, op.getUpperBound(), isSize);
      });
}

void oracle::addSubgroupOps(Registry &registry) {
  addId<gpu::LaneIdOp>(registry, &Subgroup::lane, /*isSize=*/false);
  addId<gpu::SubgroupIdOp>(registry, &Subgroup::id, /*isSize=*/false);
  addId<gpu::SubgroupSizeOp>(registry, &Subgroup::size, /*isSize=*/true);
  addId<gpu::NumSubgroupsOp>(registry, &Subgroup::subgroups, /*isSize=*/true);
  addSubgroupOp<gpu::ShuffleOp>(registry, importShuffle);
  addSubgroupOp<gpu::RotateOp>(registry, importRotate);
  addSubgroupOp<gpu::SubgroupReduceOp>(registry, importSubgroupReduce);
  registry.add<gpu::AllReduceOp>(importAllReduce, Trait::NeedsLaunch);
  registry.add<gpu::WarpExecuteOnLane0Op>(importWarp, Trait::NeedsLaunch);
  registry.addTerminators<gpu::YieldOp>();
}
