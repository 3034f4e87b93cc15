#include "oracle/import/models/ModelFile.h"

#include "oracle/import/core/Names.h"
#include "oracle/import/core/Types.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace memproof;
using namespace memproof::oracle;
using llvm::formatv;
using llvm::StringRef;

std::string oracle::placeOf(mlir::Operation *op) {
  const Location at = convertLocation(op->getLoc(), "");
  return formatv("{0}:{1}:{2}", at.file, at.line, at.column);
}

llvm::Expected<std::optional<FunctionModel>>
FunctionModel::of(mlir::func::FuncOp function) {
  auto fail = [&](const llvm::Twine &why) {
    return makeError(placeOf(function) + ": the model @" + function.getName() +
                     " " + why);
  };
  // Its body takes the place of each use, so nothing would keep these.
  if (!function.isExternal() &&
      (function.getArgAttrsAttr() || function.getResAttrsAttr()))
    return fail("cannot have attributes on its arguments or results");
  if (function.isPrivate() && !function.getName().contains('.') &&
      !function->hasAttr("op"))
    return std::nullopt;
  FunctionModel model;
  model.function = function;
  model.opName = function.getName();
  model.required = mlir::DictionaryAttr::get(function.getContext());
  for (const mlir::NamedAttribute attr : function->getDiscardableAttrs()) {
    const StringRef name = attr.getName();
    auto list = mlir::dyn_cast<mlir::ArrayAttr>(attr.getValue());
    if (name == "op" && mlir::isa<mlir::StringAttr>(attr.getValue()))
      model.opName = mlir::cast<mlir::StringAttr>(attr.getValue());
    else if (name == "when" && mlir::isa<mlir::DictionaryAttr>(attr.getValue()))
      model.required = mlir::cast<mlir::DictionaryAttr>(attr.getValue());
    else if ((name == "takes" || name == "ignores") && list &&
             llvm::all_of(list, llvm::IsaPred<mlir::StringAttr>))
      llvm::append_range(name == "takes" ? model.taken : model.ignored,
                         list.getAsValueRange<mlir::StringAttr>());
    else if (!function.isExternal() ||
             !(name.starts_with("llvm.") || name == "memory_effects"))
      return fail("cannot have this '" + name +
                  "'; a model may have op = \"NAME\", "
                  "takes = [\"ATTRIBUTE\"], ignores = [\"ATTRIBUTE\"] and when "
                  "= {ATTRIBUTE = VALUE}");
  }
  if (!model.opName.contains('.'))
    return fail(
        "is not named after an op, as @my.op is; make a helper private");
  if (model.taken.size() > function.getNumArguments())
    return fail("takes more attributes than it has arguments");
  return model;
}

/// Its properties too, also where its dialect is not loaded.
static mlir::NamedAttrList attributesOf(mlir::Operation *op) {
  mlir::NamedAttrList all(op->getRawDictionaryAttrs());
  if (op->getPropertiesStorageSize() != 0)
    if (const mlir::Attribute properties = op->getPropertiesAsAttribute()) {
      if (auto named = mlir::dyn_cast<mlir::DictionaryAttr>(properties))
        all.append(named.getValue());
      else
        all.append("properties", properties);
    }
  return all;
}

std::optional<std::string>
FunctionModel::findOtherAttribute(mlir::Operation *op) const {
  const mlir::NamedAttrList given = attributesOf(op);
  for (const mlir::NamedAttribute attr : required)
    if (given.get(attr.getName()) != attr.getValue())
      return attr.getName().str();
  for (const StringRef name : taken)
    if (!given.get(name))
      return name.str();
  for (const mlir::NamedAttribute attr : given)
    if (const StringRef name = attr.getName();
        !required.contains(name) && !llvm::is_contained(taken, name) &&
        !llvm::is_contained(ignored, name))
      return name.str();
  return std::nullopt;
}

/// Whether a cast leads from one to the other, and loses nothing that `from`
/// says.
static bool isInstance(mlir::Type from, mlir::Type to) {
  if (from == to)
    return true;
  const std::optional<ValueType> x = convertPassed(from, true),
                                 y = convertPassed(to, true);
  if (!x || !y ||
      !(mlir::memref::CastOp::areCastCompatible(from, to) ||
        mlir::tensor::CastOp::areCastCompatible(from, to)))
    return false;
  auto covers = [](Extent own, Extent wanted) {
    return !wanted || own == wanted;
  };
  return std::ranges::equal(x->sizes, y->sizes, covers) &&
         std::ranges::equal(x->strides, y->strides, covers) &&
         covers(x->offset, y->offset) && (x->isDense || !y->isDense);
}

std::optional<std::string>
FunctionModel::findMisfit(mlir::Operation *op) const {
  const mlir::FunctionType type =
      mlir::func::FuncOp(function).getFunctionType();
  const llvm::ArrayRef<mlir::Type> operands =
      type.getInputs().drop_back(taken.size());
  if (op->getNumOperands() != operands.size() ||
      op->getNumResults() != type.getNumResults())
    return formatv("the op has {0} operands and {1} results, but the model has "
                   "{2} and {3}",
                   op->getNumOperands(), op->getNumResults(), operands.size(),
                   type.getNumResults());
  for (auto [index, own, wanted] :
       llvm::enumerate(op->getOperandTypes(), operands))
    if (!isInstance(own, wanted))
      return formatv("operand {0} is {1}, but the model takes {2}", index, own,
                     wanted);
  for (auto [index, own, given] :
       llvm::enumerate(op->getResultTypes(), type.getResults()))
    if (!isInstance(own, given))
      return formatv("result {0} is {1}, but the model gives {2}", index, own,
                     given);
  const mlir::NamedAttrList given = attributesOf(op);
  for (auto [name, wanted] :
       llvm::zip(taken, type.getInputs().take_back(taken.size())))
    if (!mlir::arith::ConstantOp::isBuildableWith(given.get(name), wanted))
      return formatv("the attribute '{0}' is {1}, but the model takes a "
                     "signless constant of type {2}",
                     name, given.get(name), wanted);
  return std::nullopt;
}

mlir::Value oracle::castTo(mlir::Type type, mlir::Value value,
                           mlir::OpBuilder &builder, mlir::Location at) {
  if (value.getType() == type)
    return value;
  if (mlir::isa<mlir::TensorType>(type))
    return mlir::tensor::CastOp::create(builder, at, type, value);
  return mlir::memref::CastOp::create(builder, at, type, value);
}

llvm::SmallVector<mlir::Value>
FunctionModel::argumentsFor(mlir::Operation *op,
                            mlir::OpBuilder &builder) const {
  const mlir::Location at = op->getLoc();
  llvm::SmallVector<mlir::Value> values;
  for (auto [value, type] : llvm::zip(
           op->getOperands(), mlir::func::FuncOp(function).getArgumentTypes()))
    values.push_back(castTo(type, value, builder, at));
  const mlir::NamedAttrList given = attributesOf(op);
  for (const StringRef name : taken)
    values.push_back(mlir::arith::ConstantOp::create(
        builder, at, mlir::cast<mlir::TypedAttr>(given.get(name))));
  return values;
}
