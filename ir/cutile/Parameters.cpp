// The arguments of an entry, and what its callers promise of them.
//
// An array of cutile-python becomes a ranked memref, of which its sizes and
// strides are then read. Any other pointer becomes an unranked memref.
#include "ir/contract/Contract.h"
#include "ir/cutile/Mangling.h"
#include "ir/cutile/Translator.h"

using namespace memproof;
using namespace memproof::cutile;
using mlir::Value;
namespace arith = mlir::arith;
using Predicate = arith::CmpIPredicate;

namespace {

class Parameters {
public:
  explicit Parameters(Translator &t)
      : t(t), b(t.b), rest(t.source.body.arguments) {}

  void translate() && {
    const std::optional<MangledName> name = demangle(t.source.name);
    if (name && name->obstacle)
      t.lack(name->obstacle);
    if (!name) {
      while (!rest.empty())
        addPlain();
      return;
    }
    t.note("arrays have the layouts, and overlap only in the ways, that the "
           "name of the entry states");
    for (const std::optional<ArrayContract> &array : name->parameters)
      if (array)
        addArray(*array);
      else
        addPlain();
    if (!rest.empty())
      t.lack(kMisnamed);
  }

private:
  static constexpr const char *kMisnamed =
      "an entry whose mangled name does not fit its parameters";

  ValueId take() {
    if (rest.empty())
      t.lack(kMisnamed);
    const ValueId next = rest.consume_front();
    t.require(t.typeOf(next).kind == TypeKind::Tile &&
                  t.typeOf(next).shape.empty(),
              "an entry takes only scalars and pointers");
    return next;
  }

  Value add(mlir::Type type, const mlir::NamedAttrList &attributes = {}) {
    const unsigned position = t.function.getNumArguments();
    std::ignore = t.function.insertArgument(
        position, type, attributes.getDictionary(b.getContext()), b.getLoc());
    constexpr unsigned kMostArguments = 1024;
    if (position == kMostArguments)
      t.lack("more than " + llvm::Twine(kMostArguments) + " arguments");
    return t.function.getArgument(position);
  }

  bool isFromJulia() const {
    return t.module.producer.contains("cuTile.jl") ||
           t.source.source.file.ends_with(".jl");
  }

  void addPlain() {
    const ValueId value = take();
    const Type &type = t.typeOf(value);
    if (!t.isPointer(type))
      return t.define(value, {add(t.convert(type))});
    mlir::NamedAttrList attributes;
    if (isFromJulia()) {
      attributes.set(kNoAliasAttr, b.getUnitAttr());
      t.note("no two arguments overlap, as cuTile.jl does");
    }
    const Value memory = add(
        mlir::UnrankedMemRefType::get(t.convert(t.elementOf(type)), nullptr),
        attributes);
    t.define(value, {t.indexConstant(0), memory});
  }

  mlir::NamedAttrList attributesOf(const ArrayContract &array) {
    constexpr int64_t kLargestAlignment = 1 << 30;
    mlir::NamedAttrList attributes;
    if (array.aliasGroups.empty())
      attributes.set(kNoAliasAttr, b.getUnitAttr());
    else
      attributes.set(kAliasGroupsAttr, b.getI64ArrayAttr(array.aliasGroups));
    if (array.overlapsItself)
      attributes.set(kSelfOverlapAttr, b.getUnitAttr());
    if (!llvm::isPowerOf2_64(array.alignment) ||
        array.alignment > kLargestAlignment)
      t.lack("an alignment that is no small power of two");
    if (array.alignment > 1)
      attributes.set("llvm.align", b.getI64IntegerAttr(array.alignment));
    return attributes;
  }

  static mlir::MemRefType typeOf(const ArrayContract &array,
                                 mlir::Type element) {
    Numbers sizes, strides;
    for (const ArrayContract::Axis &axis : array.axes) {
      sizes.push_back(axis.size.value_or(Type::kDynamic));
      strides.push_back(axis.stride.value_or(Type::kDynamic));
    }
    if (strides.empty() || strides == Numbers{1})
      return mlir::MemRefType::get(sizes, element);
    return mlir::MemRefType::get(
        sizes, element,
        mlir::StridedLayoutAttr::get(element.getContext(), 0, strides));
  }

  /// Defines the next parameter, a size or a stride, as `fixed` or `open`.
  Value addNumber(const ArrayContract &array, std::optional<int64_t> fixed,
                  Value open, int64_t multiple, std::optional<int64_t> least) {
    const ValueId value = take();
    const mlir::Type type = t.convert(t.typeOf(value));
    if (!type.isInteger(32) && !type.isInteger(64))
      t.lack(kMisnamed);
    if (fixed) {
      t.define(value, {t.constant(type, static_cast<uint64_t>(*fixed))});
      return t[value].value;
    }
    auto promise = [&](Value condition) {
      tile::AssumeOp::create(b, condition, /*input=*/true);
    };
    if (type.isInteger(32)) {
      promise(t.compare(Predicate::sle, open,
                        array.isUnsigned ? UINT32_MAX : INT32_MAX));
      least = least.value_or(array.isUnsigned ? 0 : INT32_MIN);
    }
    if (least)
      promise(t.compare(Predicate::sge, open, *least));
    if (multiple > 1)
      promise(t.compare(
          Predicate::eq,
          arith::RemUIOp::create(b, open, t.constant(open.getType(), multiple)),
          0));
    t.define(value, {arith::IndexCastOp::create(b, type, open)});
    return t[value].value;
  }

  void addArray(const ArrayContract &array) {
    const ValueId pointer = take();
    if (!t.isPointer(t.typeOf(pointer)))
      t.lack(kMisnamed);
    const Value memory =
        add(typeOf(array, t.convert(t.elementOf(t.typeOf(pointer)))),
            attributesOf(array));
    t.define(pointer, {t.indexConstant(0), memory,
                       static_cast<uint64_t>(array.alignment)});
    Array &made = t.arrays.emplace_back(Array{t[pointer], {}, {}});
    auto layout = mlir::memref::ExtractStridedMetadataOp::create(b, memory);
    for (auto [axis, size] : llvm::zip(array.axes, layout.getSizes()))
      made.sizes.push_back(
          addNumber(array, axis.size, size, axis.sizeMultiple, 0));
    for (auto [axis, stride] : llvm::zip(array.axes, layout.getStrides()))
      made.strides.push_back(addNumber(array, axis.stride, stride,
                                       axis.strideMultiple, axis.leastStride));
  }

  Translator &t;
  mlir::ImplicitLocOpBuilder &b;
  llvm::ArrayRef<ValueId> rest;
};

} // namespace

void cutile::translateParameters(Translator &t) { Parameters(t).translate(); }
