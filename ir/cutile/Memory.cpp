// Pointers, views and tokens.
#include "ir/cutile/Translate.h"
#include "ir/cutile/Translator.h"

#include "mlir/IR/TypeUtilities.h"

using namespace memproof;
using namespace memproof::cutile;
using llvm::StringRef;
using mlir::Value;
namespace arith = mlir::arith;
namespace memref = mlir::memref;
using Predicate = arith::CmpIPredicate;
using Values = llvm::SmallVector<Value, 4>;

static void makeTensorView(Translator &t, const Op &op) {
  const Type &type = t.typeOf(t.result());
  const Item &base = t.pointers(t.operand("in"));
  t.require(type.kind == TypeKind::TensorView && shapeOf(base.value).empty() &&
                t.convert(type.inner) ==
                    mlir::getElementTypeOrSelf(base.memory),
            "needs one pointer to the elements of a tensor view");
  // An array's own view is its argument, which has the contract.
  const auto array = llvm::find_if(t.arrays, [&](const Array &each) {
    return each.pointer.memory == base.memory &&
           each.pointer.value == base.value &&
           each.sizes.size() == type.shape.size();
  });
  bool isOwn = array != t.arrays.end();
  auto gather = [&](StringRef field, const Numbers &fixed, auto Array::*own) {
    t.require(std::ssize(op[field].values) ==
                  llvm::count(fixed, Type::kDynamic),
              "needs an operand for each size and stride that is open");
    llvm::SmallVector<mlir::OpFoldResult> list;
    size_t next = 0;
    for (auto [dim, number] : llvm::enumerate(fixed)) {
      list.push_back(number == Type::kDynamic ? mlir::OpFoldResult(t.numbers(
                                                    t.operand(field, next++)))
                                              : t.b.getIndexAttr(number));
      isOwn = isOwn && mlir::isEqualConstantIntOrValue(list.back(),
                                                       ((*array).*own)[dim]);
    }
    return list;
  };
  auto sizes = gather("shape", type.shape, &Array::sizes),
       strides = gather("strides", type.strides, &Array::strides);
  Item &view = t[t.result()] = base;
  if (isOwn)
    return;
  for (auto [field, list] :
       {std::pair("shape", &sizes), std::pair("strides", &strides)}) {
    size_t next = 0;
    for (mlir::OpFoldResult &each : *list)
      if (mlir::isa<Value>(each))
        each = t.index(t.operand(field, next++));
  }
  static_assert(Type::kDynamic == mlir::ShapedType::kDynamic);
  view.memory = memref::ReinterpretCastOp::create(
      t.b,
      mlir::MemRefType::get(
          type.shape, t.convert(type.inner),
          t.b.getAttr<mlir::StridedLayoutAttr>(Type::kDynamic, type.strides)),
      base.memory, base.value, sizes, strides);
}

static void makeTileView(Translator &t, const Op &) {
  const Type &type = t.typeOf(t.result());
  t.require(type.isTileView() &&
                &t.module[type.inner] == &t.typeOf(t.operand("in")),
            "needs the tensor view that its type names");
  t[t.result()] = t[t.operand("in")];
}

/// The sizes of a tensor view, or how many tiles start within another view.
static void measureView(Translator &t, const Op &op) {
  const Type &type = t.typeOf(t.operand("in"));
  const bool countsTiles = op.name == "get_index_space_shape";
  t.require(
      (countsTiles ? type.isTileView() : type.kind == TypeKind::TensorView) &&
          op.results.size() == type.shape.size(),
      "needs a view, and a result for each dimension");
  if (type.kind == TypeKind::GatherScatterView)
    t.lack("the index space of a gather_scatter_view");
  for (auto [dim, result] : llvm::enumerate(op.results)) {
    Value size = memref::DimOp::create(t.b, t[t.operand("in")].memory,
                                       countsTiles ? type.dimensions[dim]
                                                   : static_cast<int64_t>(dim));
    if (countsTiles)
      size = arith::CeilDivUIOp::create(t.b, size,
                                        t.indexConstant(type.strides[dim]));
    const mlir::Type integer = t.convert(t.typeOf(result));
    t.require(integer.isInteger(), "has to give scalar integers");
    if (const unsigned width = integer.getIntOrFloatBitWidth(); width < 64)
      tile::AssumeOp::create(
          t.b, t.compare(Predicate::ult, size, int64_t{1} << width));
    t.define(result, {arith::IndexCastOp::create(t.b, integer, size)});
  }
}

static void offset(Translator &t, const Op &) {
  Item moved = t.pointers(t.operand("in", 0));
  const mlir::Type type = moved.value.getType();
  const Value steps =
      t.create("arith.index_cast", t.numbers(t.operand("in", 1)), type);
  moved.value = t.create("arith.addi", {moved.value, steps}, type);
  t.define(t.result(), moved);
}

static void getGlobal(Translator &t, const Op &op) {
  t.require(t.shared.globals.contains(op["name"].bytes), "names no global");
  memref::GlobalOp global = t.shared.globals.lookup(op["name"].bytes);
  if (!global)
    t.lack("a global of this type or size");
  t.define(t.result(), {t.indexConstant(0),
                        memref::GetGlobalOp::create(t.b, global.getType(),
                                                    global.getName()),
                        global.getAlignment().value_or(1)});
}

static void allocate(Translator &t, const Op &op) {
  constexpr int64_t kLargest = 1 << 30;
  const Type &type = t.typeOf(t.result());
  const int64_t count = op.number("count"), alignment = op.number("alignment");
  t.require(t.isPointer(type) && count >= 0 && llvm::isPowerOf2_64(alignment),
            "needs a count, a power of two, and a pointer as its result");
  if (count > kLargest || static_cast<uint64_t>(alignment) > kLargest)
    t.lack("an alloca of more than 2^30");
  const Value memory = memref::AllocaOp::create(
      t.b, mlir::MemRefType::get(count, t.convert(t.elementOf(type))),
      t.b.getI64IntegerAttr(alignment));
  t.define(t.result(),
           {t.indexConstant(0), memory, static_cast<uint64_t>(alignment)});
}

void cutile::addMemory(Translator::Handlers &handlers) {
  handlers["make_tensor_view"] = makeTensorView;
  handlers["make_partition_view"] = handlers["make_strided_view"] =
      handlers["make_gather_scatter_view"] = makeTileView;
  handlers["get_tensor_shape"] = handlers["get_index_space_shape"] =
      measureView;
  handlers["offset"] = offset;
  handlers["get_global"] = getGlobal;
  handlers["alloca"] = allocate;
  handlers["ptr_to_ptr"] = [](Translator &t, const Op &) {
    const Item &same = t.pointers(t.operand("in"));
    if (t.isPointer(t.typeOf(t.result())) &&
        t.convert(t.elementOf(t.typeOf(t.result()))) !=
            mlir::getElementTypeOrSelf(same.memory))
      t.lack("a cast to a pointer to another type");
    t.define(t.result(), same);
  };
  handlers["make_token"] = [](Translator &t, const Op &) {
    t.define(t.result(), {t.rootToken});
  };
  handlers["join_tokens"] = [](Translator &t, const Op &op) {
    const Values tokens = llvm::map_to_vector<4>(
        op["in"].values, [&](ValueId value) { return t.token(value); });
    t.define(t.result(), {tile::JoinTokensOp::create(t.b, tokens)});
  };
  // It hands its token on, so the order through it is kept.
  handlers["print_tko"] = [](Translator &t, const Op &op) {
    t.function->setAttr(kPrintsAttr, t.b.getUnitAttr());
    if (!op.results.empty())
      t.define(t.result(),
               {op.has("token") ? t.token(t.operand("token")) : t.rootToken});
  };
}
