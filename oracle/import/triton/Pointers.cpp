#include "oracle/import/triton/Pointers.h"

#include "oracle/import/upstream/Arithmetic.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::tt;

Block Block::unpack(Importer &importer, mlir::Value value) {
  Builder &b = importer.b;
  int64_t position = 0;
  auto next = [&] { return importer.lane(value, b.index(position++)); };
  Block block{next(), next(), {}, {}, {}};
  for (Regs *list : {&block.sizes, &block.strides, &block.offsets}) {
    list->resize(triton::blockOf(value.getType()).getRank());
    std::ranges::generate(*list, next);
  }
  return block;
}

Reg Block::pack(Builder &b) const {
  Regs words{base, padsWithNaN};
  for (const Regs *list : {&sizes, &strides, &offsets})
    words.append(*list);
  return b.list({kIndexWidth}, {b.index(std::ssize(words))}, words);
}

std::optional<Access> tt::accessThrough(Importer &importer, mlir::Operation *op,
                                        mlir::Value pointers, mlir::Value mask,
                                        mlir::Value other) {
  const mlir::Type pointee =
      pointers ? triton::pointeeOf(pointers.getType()) : nullptr;
  auto fits = [&](mlir::Value value) {
    return !value || shapeOf(value) == shapeOf(pointers);
  };
  if (!require(importer, op, pointee && fits(mask) && fits(other)))
    return std::nullopt;
  Access access{pointers, elementOf(pointee),
                llvm::to_vector<4>(shapeOf(pointers)),
                [=, &importer](Point point) {
                  return Access::Lane{importer.lane(pointers, point),
                                      mask ? importer.lane(mask, point)
                                           : importer.b.truth(true)};
                }};
  if (other)
    access.otherAt = [=, &importer](Point point) {
      return importer.lane(other, point);
    };
  return access;
}

static Allocations allocationsOf(Importer &importer, mlir::Value origin) {
  return importer.state<GlobalMemory>().origins.lookup(origin);
}

static Reg allocationOf(Builder &b, Reg pointer) {
  return b.binary(Op::AShr,
                  b.add(pointer, b.index(int64_t{1} << (kOffsetBits - 1))),
                  b.index(kOffsetBits));
}

Reg tt::advance(Importer &importer, mlir::Value origin, Reg pointer,
                Reg elements, ScalarType element) {
  Builder &b = importer.b;
  const Reg moved = b.add(pointer, b.mul(b.resize(elements, b.widthOf(elements),
                                                  kIndexWidth, Op::SExt),
                                         b.index(element.bytes())));
  if (allocationsOf(importer, origin).size() < 2)
    return moved;
  // No offset leads from one allocation into another.
  return b.poisonIf(moved,
                    b.differ(allocationOf(b, moved), allocationOf(b, pointer)));
}

/// The cell of `lane` if that lies in `allocation`, and otherwise one that is
/// masked off.
static CellRef cellIn(Importer &importer, const Access &access,
                      Access::Lane lane, unsigned allocation) {
  Builder &b = importer.b;
  b.faultIf(b.isPoison(lane.isOn), FaultKind::PoisonCondition);
  b.faultIf(b.both(lane.isOn, b.isPoison(lane.pointer)),
            FaultKind::PoisonAddress);
  if (allocationsOf(importer, access.origin).size() > 1)
    lane.isOn = b.choose(
        lane.isOn, b.equal(allocationOf(b, lane.pointer), b.index(allocation)),
        b.truth(false));
  const auto &[whole, isSmall] =
      importer.state<GlobalMemory>().allocations.at(allocation);
  const Reg byte = b.sub(lane.pointer, startOf(b, allocation));
  if (isSmall)
    b.excludeIf(b.both(lane.isOn, b.either(b.less(byte, b.index(-kHuge)),
                                           b.less(b.index(kHuge - 8), byte))));
  return {{whole.object, byte, b.index(0), {}, {}, access.element},
          {},
          lane.isOn,
          access.element.bytes()};
}

/// A Map over the lanes of `access`, or just the one lane.
static Regs sweep(Builder &b, const Access &access,
                  llvm::ArrayRef<ScalarType> elements,
                  llvm::function_ref<Regs(Point)> step) {
  if (access.shape.empty())
    return step({});
  return b.sweep(b.indices(access.shape), {}, elements,
                 [&](Point point, const Regs &) { return step(point); });
}

/// A pointer that comes from no argument is poison.
static void requireAllocation(Importer &importer, const Access &access) {
  if (allocationsOf(importer, access.origin).empty())
    sweep(importer.b, access, {}, [&](Point point) {
      importer.b.faultIf(access.laneAt(point).isOn, FaultKind::PoisonAddress);
      return Regs{};
    });
}

static Reg otherAt(Importer &importer, const Access &access, Access::Lane lane,
                   Point point) {
  const unsigned width = access.element.width;
  if (importer.b.isTrue(lane.isOn))
    return importer.b.constant(width, 0);
  return access.otherAt
             ? access.otherAt(point)
             : anyValue(importer, "masked lane", {lane.pointer}, width);
}

Reg tt::load(Importer &importer, const Access &access) {
  Builder &b = importer.b;
  requireAllocation(importer, access);
  return sweep(b, access, access.element, [&](Point point) {
    const Access::Lane lane = access.laneAt(point);
    Reg value = otherAt(importer, access, lane, point);
    for (const unsigned allocation : allocationsOf(importer, access.origin)) {
      const CellRef cell = cellIn(importer, access, lane, allocation);
      value = b.choose(cell.mask, b.load(cell), value);
    }
    return Regs{value};
  })[0];
}

void tt::store(Importer &importer, const Access &access, Reg value) {
  Builder &b = importer.b;
  requireAllocation(importer, access);
  for (const unsigned allocation : allocationsOf(importer, access.origin))
    sweep(b, access, {}, [&](Point point) {
      b.store(cellIn(importer, access, access.laneAt(point), allocation),
              b.lane(value, point));
      return Regs{};
    });
}

Reg tt::update(Importer &importer, const Access &access, const Atomic &atomic,
               Reg operand, Reg expected) {
  Builder &b = importer.b;
  requireAllocation(importer, access);
  const ScalarType element = access.element;
  Reg old = sweep(b, access, element, [&](Point point) {
    return Regs{otherAt(importer, access, access.laneAt(point), point)};
  })[0];
  for (const unsigned allocation : allocationsOf(importer, access.origin))
    old = sweep(b, access, element, [&](Point point) {
      ops::Atomic op{
          atomic,
          {cellIn(importer, access, access.laneAt(point), allocation),
           b.lane(operand, point), b.lane(expected, point),
           b.newScalar(element.width)},
          {}};
      const Atomic::Lane lane = op.lane;
      if (atomic.kind == Atomic::Kind::Custom) {
        const Reg current = b.newScalar(element.width);
        op.update = b.region({current}, [&] {
          return Regs{combine(b, mlir::arith::AtomicRMWKind::addf, current,
                              lane.operand, element)};
        });
      }
      b.emit(Opcode::BeginAccess);
      b.append(std::move(op));
      b.emit(Opcode::EndAccess);
      return Regs{b.choose(lane.cell.mask, lane.result, b.lane(old, point))};
    })[0];
  return old;
}
