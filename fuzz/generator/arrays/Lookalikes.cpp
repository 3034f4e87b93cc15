// A linalg.generic that is a named op, or nearly one. Each decision about its
// maps and its body may slip, which a pass that matches patterns has to notice.
#include "fuzz/generator/KernelBuilder.h"
#include "fuzz/generator/Kernels.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace memproof::fuzz {

namespace {

enum class Body : uint8_t { Move, Combine, Fold, Contract };

struct NamedOp {
  /// The subscripts of each operand, and last of the output. A letter is a
  /// loop, but `X` is a window `p` that slides with `x`, and `Y` one of `q`.
  StringLiteral operands;
  Body body;
};

constexpr auto kNamedOps = std::to_array<NamedOp>({
    {"ij,ij", Body::Move},
    {"ji,ij", Body::Move},
    {"i,ij", Body::Move},
    {",ij", Body::Move},
    {"jki,ijk", Body::Move},
    {"ij,ij,ij", Body::Combine},
    {"ij,i", Body::Fold},
    {"nXYc,pq,nxyc", Body::Fold},
    {"k,k,", Body::Contract},
    {"ik,k,i", Body::Contract},
    {"ik,kj,ij", Body::Contract},
    {"bik,bkj,bij", Body::Contract},
    {"X,p,x", Body::Contract},
    {"XY,pq,xy", Body::Contract},
    {"nXc,pc,nxc", Body::Contract},
    {"nXc,pcf,nxf", Body::Contract},
    {"nXYc,pqcf,nxyf", Body::Contract},
});

class LookalikeGenerator : Emitter {
public:
  explicit LookalikeGenerator(KernelBuilder &kernel) : Emitter(kernel) {}

  void run() {
    b.getContext()->loadDialect<linalg::LinalgDialect>();
    const NamedOp named = choices.among(kNamedOps);
    const SmallVector<AffineMap> maps = mapsOf(named);
    element = choices.oneIn(3) ? Type(b.getF32Type()) : b.getI32Type();
    const bool onBuffers = choices.oneIn(2), isNarrow = choices.oneIn(4);
    isUnsigned = choices.oneIn(3);

    SmallVector<int64_t> lastPoint(maps.back().getNumDims(), 1);
    for (int64_t &last : lastPoint)
      last = choices.among({1, 1, 1, 1, 1, 1, 0, 2});
    SmallVector<Type> types;
    for (const AffineMap &map : maps) {
      const auto shape = llvm::map_to_vector(
          map.compose(lastPoint), [](int64_t last) { return last + 1; });
      const Type own =
          isNarrow && &map != &maps.back() ? b.getI8Type() : element;
      types.push_back(onBuffers ? Type(MemRefType::get(shape, own))
                                : RankedTensorType::get(shape, own));
    }
    kernel.beginFunction(types, onBuffers ? types.size() : 0);

    SmallVector<utils::IteratorType> iterators;
    for (const unsigned loop : llvm::seq(maps.back().getNumDims()))
      iterators.push_back(maps.back().isFunctionOfDim(loop)
                              ? utils::IteratorType::parallel
                              : utils::IteratorType::reduction);
    const ValueRange operands = kernel.function().getArguments();
    auto generic = make<linalg::GenericOp>(
        ArrayRef(types).take_back(onBuffers ? 0 : 1), operands.drop_back(),
        operands.take_back(1), maps, iterators,
        [&](OpBuilder &, Location, ValueRange given) {
          cells = given;
          make<linalg::YieldOp>(compute(named.body));
        });
    kernel.endFunction(onBuffers ? Value() : generic.getResult(0));
  }

private:
  enum class Kind : uint8_t { Add, Subtract, Multiply, Max, Min };

  bool slips() { return choices.oneIn(12); }

  SmallVector<AffineMap> mapsOf(const NamedOp &named) {
    const auto operands = llvm::to_vector(llvm::split(named.operands, ','));
    // Named ops have the loops of their output first.
    std::string loops;
    for (const StringRef operand : llvm::reverse(operands))
      for (const char letter : operand)
        if (llvm::isLower(letter) && !llvm::is_contained(loops, letter))
          loops += letter;
    if (slips())
      std::swap(loops.front(), loops[choices.below(loops.size())]);
    auto loop = [&](char letter) {
      return b.getAffineDimExpr(loops.find(letter));
    };
    auto subscriptOf = [&](char letter) {
      if (llvm::isLower(letter))
        return loop(letter);
      const int64_t stride = choices.among({1, 1, 2}),
                    dilation = choices.among({1, 1, 2});
      return loop(llvm::toLower(letter)) * stride +
             loop(letter == 'X' ? 'p' : 'q') * dilation;
    };
    auto maps = llvm::map_to_vector(operands, [&](StringRef operand) {
      auto subscripts = llvm::map_to_vector(operand, subscriptOf);
      if (subscripts.size() > 1 && slips())
        std::swap(subscripts.back(),
                  subscripts[choices.below(subscripts.size() - 1)]);
      return AffineMap::get(loops.size(), 0, subscripts, b.getContext());
    });
    if (slips())
      changeSubscript(maps);
    return maps;
  }

  /// Of an input, unless no operand would then give the size of some loop.
  void changeSubscript(MutableArrayRef<AffineMap> maps) {
    AffineMap &map = maps[choices.below(maps.size() - 1)];
    if (map.getNumResults() == 0)
      return;
    const AffineMap old = map;
    const unsigned position = choices.below(map.getNumResults());
    const AffineExpr other =
        b.getAffineDimExpr(choices.below(map.getNumDims()));
    map = map.dropResult(position).insertResult(
        choices.among(
            {other, b.getAffineConstantExpr(0), old.getResult(position) + 1}),
        position);
    if (!inversePermutation(concatAffineMaps(maps, b.getContext())))
      map = old;
  }

  Value constant() {
    if (element.isF32())
      return make<arith::ConstantOp>(b.getF32FloatAttr(3));
    return kernel.constant(element, 3);
  }

  Value operand(size_t position) {
    if (slips())
      position = choices.below(cells.size() + 1);
    if (position == cells.size())
      return constant();
    const Value cell = cells[position];
    if (cell.getType() == element)
      return cell;
    const bool extendsZeros = isUnsigned != slips();
    if (element.isF32())
      return extendsZeros ? Value(make<arith::UIToFPOp>(element, cell))
                          : make<arith::SIToFPOp>(element, cell);
    return extendsZeros ? Value(make<arith::ExtUIOp>(element, cell))
                        : make<arith::ExtSIOp>(element, cell);
  }

  template <typename OnIntegers, typename OnFloats>
  Value either(Value x, Value y) {
    return element.isF32() ? Value(make<OnFloats>(x, y))
                           : make<OnIntegers>(x, y);
  }

  Kind anyKind() { return static_cast<Kind>(choices.below(5)); }

  Value combine(Kind kind, Value x, Value y) {
    if (slips())
      std::swap(x, y);
    switch (slips() ? anyKind() : kind) {
    case Kind::Add:
      return either<arith::AddIOp, arith::AddFOp>(x, y);
    case Kind::Subtract:
      return either<arith::SubIOp, arith::SubFOp>(x, y);
    case Kind::Multiply:
      return either<arith::MulIOp, arith::MulFOp>(x, y);
    case Kind::Max:
      return isUnsigned ? either<arith::MaxUIOp, arith::MaximumFOp>(x, y)
                        : either<arith::MaxSIOp, arith::MaximumFOp>(x, y);
    case Kind::Min:
      return isUnsigned ? either<arith::MinUIOp, arith::MinimumFOp>(x, y)
                        : either<arith::MinSIOp, arith::MinimumFOp>(x, y);
    }
    llvm_unreachable("no such kind");
  }

  Value compute(Body body) {
    const Value first = operand(0);
    Value result = first;
    if (body == Body::Combine || body == Body::Contract) {
      const Kind kind = body == Body::Combine ? anyKind() : Kind::Multiply;
      result = combine(kind, first, operand(1));
    }
    if (body == Body::Fold || body == Body::Contract) {
      const Kind kind = body == Body::Fold
                            ? choices.among({Kind::Add, Kind::Max, Kind::Min})
                            : Kind::Add;
      result = combine(kind, operand(cells.size() - 1), result);
    }
    if (slips())
      return choices.oneIn(2) ? first : combine(Kind::Add, result, constant());
    return result;
  }

  Type element;
  bool isUnsigned = false;
  /// The arguments of the body.
  ValueRange cells;
};

} // namespace

void emitLookalikeKernel(KernelBuilder &kernel) {
  LookalikeGenerator(kernel).run();
}

} // namespace memproof::fuzz
