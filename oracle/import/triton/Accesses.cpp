// Loads, stores and atomics on global memory, and the pointers that they take.
#include "oracle/import/triton/Pointers.h"
#include "oracle/import/triton/Shared.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::tt;
using mlir::Value;

namespace {

// The numbers are those of Triton's enums.
enum class Padding : uint8_t { Zero = 1, NaN };
enum class Semantic : uint8_t { Relaxed = 1, Acquire, Release, AcquireRelease };
constexpr int64_t kDeviceScope = 1, kFloatAdd = 5, kExchange = 10;

} // namespace

static Reg asWord(Importer &importer, Value value) {
  const Reg own = importer.scalar(value);
  return importer.b.resize(own, importer.b.widthOf(own), kIndexWidth, Op::SExt);
}

static Regs asWords(Importer &importer, mlir::ValueRange values) {
  return llvm::map_to_vector<4>(
      values, [&](Value value) { return asWord(importer, value); });
}

static void importAddPtr(Importer &importer, mlir::Operation *op) {
  const mlir::Type pointee = triton::pointeeOf(op->getOperand(0).getType());
  if (require(importer, op, pointee != nullptr))
    importElementwise(importer, op, [&](llvm::ArrayRef<Reg> in) {
      return Regs{advance(importer, op->getResult(0), in[0], in[1],
                          elementOf(pointee))};
    });
}

/// Its operands are the base, and then `lists` lists with an entry for each
/// dimension.
static void importMakeBlock(Importer &importer, mlir::Operation *op,
                            unsigned lists) {
  const mlir::RankedTensorType type =
      triton::blockOf(op->getResult(0).getType());
  if (!require(importer, op,
               type && op->getNumOperands() == 1 + (lists * type.getRank())))
    return;
  Builder &b = importer.b;
  Regs words = asWords(importer, op->getOperands().drop_front());
  const size_t rank = type.getRank();
  words.resize(3 * rank, b.index(0));
  auto list = [&](size_t index) {
    return Regs(llvm::ArrayRef(words).slice(index * rank, rank));
  };
  const Block block{importer.scalar(op->getOperand(0)),
                    b.index(numberOf(op, "padding") == int(Padding::NaN)),
                    list(0), list(1), list(2)};
  importer.set(op->getResult(0), block.pack(b));
}

/// The block of operand 0, moved by `offsets`.
static std::optional<Block> blockAt(Importer &importer, mlir::Operation *op,
                                    mlir::ValueRange offsets) {
  const mlir::RankedTensorType type =
      triton::blockOf(op->getOperand(0).getType());
  if (!require(importer, op, type && std::ssize(offsets) == type.getRank()))
    return std::nullopt;
  Block block = Block::unpack(importer, op->getOperand(0));
  for (auto [offset, step] : llvm::zip(block.offsets, offsets))
    offset = importer.b.add(offset, asWord(importer, step));
  return block;
}

/// A lane is off if it is outside the tensor in one of the `checked`
/// dimensions. `tile` may lack leading dimensions of size 1.
static std::optional<Access>
accessBlock(Importer &importer, mlir::Operation *op, const Block &block,
            Value tile, const llvm::SmallVector<int32_t> &checked) {
  const Value origin = op->getOperand(0);
  const mlir::RankedTensorType type = triton::blockOf(origin.getType());
  llvm::ArrayRef<int64_t> shape = type.getShape();
  while (shape.size() > shapeOf(tile).size() && shape.front() == 1)
    shape = shape.drop_front();
  if (!require(importer, op, shape == shapeOf(tile)))
    return std::nullopt;
  const ScalarType element = elementOf(type);
  return Access{
      origin, element, llvm::to_vector<4>(shape), [=, &importer](Point point) {
        Builder &b = importer.b;
        Regs indices(type.getRank() - point.size(), b.index(0));
        llvm::append_range(indices, point);
        Reg elements = b.index(0), isOn = b.truth(true);
        for (auto [dim, index] : llvm::enumerate(indices)) {
          const Reg at = b.add(block.offsets[dim], index);
          elements = b.add(elements, b.mul(at, block.strides[dim]));
          if (llvm::is_contained(checked, static_cast<int32_t>(dim)))
            isOn = b.both(isOn, b.butNot(b.less(at, block.sizes[dim]),
                                         b.less(at, b.index(0))));
        }
        return Access::Lane{
            advance(importer, origin, block.base, elements, element), isOn};
      }};
}

static void padWith(Builder &b, Access &access, Reg isNaN) {
  const ScalarType element = access.element;
  access.otherAt = [=, &b](Point) {
    return b.choose(isNaN,
                    b.constant(element.width, element.isFloat()
                                                  ? quietNaN(element.format)
                                                  : 0),
                    b.constant(element.width, 0));
  };
}

static std::optional<Access> accessOperand(Importer &importer,
                                           mlir::Operation *op, Value tile,
                                           Value mask, Value other) {
  if (!triton::blockOf(op->getOperand(0).getType()))
    return accessThrough(importer, op, op->getOperand(0), mask, other);
  if (!require(importer, op, !mask && !other))
    return std::nullopt;
  std::optional<Access> access =
      accessBlock(importer, op, Block::unpack(importer, op->getOperand(0)),
                  tile, llvm::to_vector(numbersOf(op, "boundaryCheck")));
  if (const std::optional<int64_t> padding = numberOf(op, "padding");
      access && padding)
    padWith(importer.b, *access,
            importer.b.truth(padding == int(Padding::NaN)));
  return access;
}

static std::optional<Access> accessDescriptor(Importer &importer,
                                              mlir::Operation *op, Value tile,
                                              mlir::ValueRange indices) {
  const std::optional<Block> block = blockAt(importer, op, indices);
  if (!block)
    return std::nullopt;
  std::optional<Access> access =
      accessBlock(importer, op, *block, tile,
                  llvm::to_vector(llvm::seq<int32_t>(std::ssize(indices))));
  Builder &b = importer.b;
  if (access)
    padWith(b, *access, b.differ(block->padsWithNaN, b.index(0)));
  return access;
}

/// AMD's buffer ops take one base, and offsets that the hardware reads as
/// unsigned. It drops a lane whose offset is too large, which Triton never
/// means to happen.
static std::optional<Access> accessBuffer(Importer &importer,
                                          mlir::Operation *op, Value base,
                                          Value offsets, Value mask) {
  const mlir::Type pointee = base ? triton::pointeeOf(base.getType()) : nullptr;
  if (!require(importer, op,
               pointee && shapeOf(base).empty() && offsets &&
                   (!mask || shapeOf(mask) == shapeOf(offsets))))
    return std::nullopt;
  const ScalarType element = elementOf(pointee);
  return Access{
      base, element, llvm::to_vector<4>(shapeOf(offsets)),
      [=, &importer](Point point) {
        Builder &b = importer.b;
        const Reg offset = importer.lane(offsets, point),
                  isOn = mask ? importer.lane(mask, point) : b.truth(true);
        const unsigned width = b.widthOf(offset);
        const Reg most = b.constant(width, INT32_MAX / element.bytes());
        b.faultIf(b.choose(isOn, b.below(most, offset, width), b.truth(false)),
                  FaultKind::BufferOffset);
        return Access::Lane{
            advance(importer, base, importer.scalar(base), offset, element),
            isOn};
      }};
}

static bool holds(const Access &access, Value tile) {
  return tile && shapeOf(tile) == llvm::ArrayRef(access.shape) &&
         elementOf(tile.getType()) == access.element;
}

static void importLoad(Importer &importer, mlir::Operation *op,
                       const std::optional<Access> &access) {
  if (numberOf(op, "isVolatile").value_or(0) != 0)
    return importer.unsupported(op, "a volatile load");
  if (access && require(importer, op, holds(*access, op->getResult(0))))
    importer.set(op->getResult(0), load(importer, *access));
}

static void importStore(Importer &importer, mlir::Operation *op,
                        const std::optional<Access> &access, Value tile) {
  if (access && require(importer, op, holds(*access, tile)))
    store(importer, *access, importer.scalar(tile));
}

static std::optional<Atomic> kindOf(int64_t kind, ScalarType element) {
  static const llvm::SmallDenseMap<int64_t, Op, 16> kIntegerOps{
      {1, Op::And},  {2, Op::Or},   {3, Op::Xor},  {4, Op::Add},
      {6, Op::SMax}, {7, Op::SMin}, {8, Op::UMax}, {9, Op::UMin}};
  Atomic atomic;
  if (kind == kExchange) {
    atomic.kind = Atomic::Kind::Exchange;
    atomic.isBlind = true;
    return atomic;
  }
  // The order in which programs add is open, so no result can count on one.
  atomic.isOrderFree = true;
  if (kind == kFloatAdd && element.isFloat()) {
    atomic.kind = Atomic::Kind::Custom;
    atomic.op = Op::FAdd;
    return atomic;
  }
  if (element.isFloat() || !kIntegerOps.contains(kind))
    return std::nullopt;
  atomic.op = kIntegerOps.at(kind);
  return atomic;
}

/// It compares and swaps if there is an `expected`.
static void importAtomic(Importer &importer, mlir::Operation *op,
                         const std::optional<Access> &access, Value operand,
                         Value expected = nullptr) {
  if (!access)
    return;
  if (numberOf(op, "scope") != kDeviceScope)
    return importer.unsupported(op, "an atomic whose scope is not the device");
  std::optional<Atomic> atomic =
      kindOf(numberOf(op, "atomic_rmw_op").value_or(0), access->element);
  if (expected)
    atomic.emplace().kind = Atomic::Kind::CompareAndSwap;
  const auto semantic = Semantic(numberOf(op, "sem").value_or(0));
  const Value result = op->getResult(0);
  if (!require(importer, op,
               semantic >= Semantic::Relaxed &&
                   semantic <= Semantic::AcquireRelease && atomic &&
                   holds(*access, operand) && holds(*access, result)) ||
      !atomic)
    return;
  useScratch(importer, op);
  atomic->acquires =
      semantic == Semantic::Acquire || semantic == Semantic::AcquireRelease;
  atomic->releases = semantic >= Semantic::Release;
  atomic->isResultUsed = !result.use_empty();
  importer.set(result,
               update(importer, *access, *atomic, importer.scalar(operand),
                      importer.scalar(expected ? expected : operand)));
}

static Value optionalOperand(mlir::Operation *op, unsigned index) {
  return index < op->getNumOperands() ? op->getOperand(index) : Value();
}

static void addBlockOps(Registry &registry) {
  constexpr unsigned kAny = Arity::kAny;
  add(registry, "tt.make_tensor_ptr", {1, kAny},
      [](Importer &importer, mlir::Operation *op) {
        importMakeBlock(importer, op, 3);
      });
  add(registry, "tt.make_tensor_descriptor", {1, kAny},
      [](Importer &importer, mlir::Operation *op) {
        importMakeBlock(importer, op, 2);
      });
  add(registry, "tt.advance", {1, kAny},
      [](Importer &importer, mlir::Operation *op) {
        if (const auto block =
                blockAt(importer, op, op->getOperands().drop_front()))
          importer.set(op->getResult(0), block->pack(importer.b));
      });
  add(registry, "tt.descriptor_load", {1, kAny},
      [](Importer &importer, mlir::Operation *op) {
        importLoad(importer, op,
                   accessDescriptor(importer, op, op->getResult(0),
                                    op->getOperands().drop_front()));
      });
  add(registry, "tt.descriptor_store", {2, kAny, 0},
      [](Importer &importer, mlir::Operation *op) {
        const Value tile = op->getOperand(1);
        importStore(importer, op,
                    accessDescriptor(importer, op, tile,
                                     op->getOperands().drop_front(2)),
                    tile);
      });
}

/// The stride that each may take is a hint for the cache.
static void addBufferOps(Registry &registry) {
  add(registry, "amdg.buffer_load", {2, 5},
      [](Importer &importer, mlir::Operation *op) {
        const auto in = segmentsOf(op, 5);
        std::optional<Access> access =
            accessBuffer(importer, op, in[0], in[1], in[3]);
        if (access && in[4])
          access->otherAt = [&](Point point) {
            return importer.lane(in[4], point);
          };
        else if (access)
          padWith(importer.b, *access, importer.b.truth(false));
        importLoad(importer, op, access);
      });
  add(registry, "amdg.buffer_store", {3, 5, 0},
      [](Importer &importer, mlir::Operation *op) {
        const auto in = segmentsOf(op, 5);
        importStore(importer, op,
                    accessBuffer(importer, op, in[1], in[2], in[4]), in[0]);
      });
  add(registry, "amdg.buffer_atomic_rmw", {3, 5},
      [](Importer &importer, mlir::Operation *op) {
        const auto in = segmentsOf(op, 5);
        importAtomic(importer, op,
                     accessBuffer(importer, op, in[0], in[1], in[4]), in[2]);
      });
  add(registry, "amdg.buffer_atomic_cas", {4, 5},
      [](Importer &importer, mlir::Operation *op) {
        importAtomic(importer, op,
                     accessBuffer(importer, op, op->getOperand(0),
                                  op->getOperand(1), nullptr),
                     op->getOperand(3), op->getOperand(2));
      });
}

void tt::addAccesses(Registry &registry) {
  add(registry, "tt.addptr", {2}, importAddPtr);
  add(registry, "tt.load", {1, 3}, [](Importer &importer, mlir::Operation *op) {
    const auto in = segmentsOf(op, 3);
    if (require(importer, op, in[0] != nullptr))
      importLoad(importer, op,
                 accessOperand(importer, op, op->getResult(0), in[1], in[2]));
  });
  add(registry, "tt.store", {2, 3, 0},
      [](Importer &importer, mlir::Operation *op) {
        const Value tile = op->getOperand(1);
        importStore(
            importer, op,
            accessOperand(importer, op, tile, optionalOperand(op, 2), nullptr),
            tile);
      });
  add(registry, "tt.atomic_rmw", {2, 3},
      [](Importer &importer, mlir::Operation *op) {
        importAtomic(importer, op,
                     accessThrough(importer, op, op->getOperand(0),
                                   optionalOperand(op, 2), nullptr),
                     op->getOperand(1));
      });
  add(registry, "tt.atomic_cas", {3},
      [](Importer &importer, mlir::Operation *op) {
        importAtomic(
            importer, op,
            accessThrough(importer, op, op->getOperand(0), nullptr, nullptr),
            op->getOperand(2), op->getOperand(1));
      });
  addBlockOps(registry);
  addBufferOps(registry);
}
