#include "oracle/import/models/ModelLibrary.h"
#include "oracle/import/models/Models.h"

#include "ir/contract/Contract.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Parser/Parser.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::func::FuncOp;
using mlir::memref::GlobalOp;
using Values = llvm::SmallVector<mlir::Value>;

ModelLibrary::ModelLibrary(llvm::StringRef text, std::string prefix,
                           mlir::MLIRContext &context)
    : module(mlir::parseSourceString<mlir::ModuleOp>(text, &context)),
      prefix(std::move(prefix)) {
  context.loadDialect<mlir::scf::SCFDialect>();
  for (const FuncOp function : module->getOps<FuncOp>())
    if (const auto model = llvm::cantFail(FunctionModel::of(function)))
      models[model->opName].push_back(*model);
}

llvm::Expected<Values> ModelLibrary::instantiate(const FunctionModel &model,
                                                 mlir::Operation *op) {
  mlir::OpBuilder builder(op);
  inlinedCalls = 0;
  llvm::Expected<Values> results =
      inlineCall(model.function, model.argumentsFor(op, builder), op, 0);
  if (results)
    for (auto [value, type] : llvm::zip(*results, op->getResultTypes()))
      value = castTo(type, value, builder, op->getLoc());
  return results;
}

llvm::Expected<Values> ModelLibrary::inlineCall(FuncOp callee,
                                                mlir::ValueRange arguments,
                                                mlir::Operation *site,
                                                unsigned depth) {
  constexpr unsigned kDeepest = 64, kMostCalls = 4096;
  if (depth == kDeepest || ++inlinedCalls == kMostCalls)
    return makeError(placeOf(callee) + ": the model @" + callee.getName() +
                     " is recursive, or is called too often");
  mlir::OpBuilder builder(site);
  if (callee.isExternal()) {
    llvm::Expected<mlir::StringAttr> name = declare(callee, site);
    if (!name)
      return name.takeError();
    return Values(mlir::func::CallOp::create(builder, site->getLoc(), *name,
                                             callee.getResultTypes(), arguments)
                      .getResults());
  }

  auto body = mlir::scf::ExecuteRegionOp::create(builder, site->getLoc(),
                                                 callee.getResultTypes());
  mlir::IRMapping copies;
  copies.map(callee.getArguments(), arguments);
  callee.getBody().cloneInto(&body.getRegion(), copies);
  for (mlir::Block &block : body.getRegion())
    if (auto exit = mlir::dyn_cast<mlir::func::ReturnOp>(block.back())) {
      builder.setInsertionPoint(exit);
      mlir::scf::YieldOp::create(builder, exit.getLoc(), exit.getOperands());
      exit.erase();
    }
  if (llvm::Error error = link(body, depth))
    return error;

  mlir::Block &only = body.getRegion().front();
  if (!body.getRegion().hasOneBlock() ||
      !mlir::isa<mlir::scf::YieldOp>(only.back()))
    return Values(body.getResults());
  Values results(only.back().getOperands());
  only.back().erase();
  site->getBlock()->getOperations().splice(site->getIterator(),
                                           only.getOperations());
  body.erase();
  return results;
}

llvm::Error ModelLibrary::link(mlir::Operation *op, unsigned depth) {
  llvm::SmallVector<mlir::func::CallOp> calls;
  llvm::SmallVector<mlir::memref::GetGlobalOp> uses;
  op->walk([&](mlir::func::CallOp call) { calls.push_back(call); });
  op->walk([&](mlir::memref::GetGlobalOp use) { uses.push_back(use); });
  for (mlir::memref::GetGlobalOp use : uses) {
    llvm::Expected<mlir::StringAttr> name =
        declare(module->lookupSymbol(use.getName()), use);
    if (!name)
      return name.takeError();
    use.setName(*name);
  }
  for (mlir::func::CallOp call : calls) {
    llvm::Expected<Values> results =
        inlineCall(module->lookupSymbol<FuncOp>(call.getCallee()),
                   call.getOperands(), call, depth + 1);
    if (!results)
      return results.takeError();
    call->replaceAllUsesWith(*results);
    call.erase();
  }
  return llvm::Error::success();
}

static bool areOneSymbol(mlir::Operation *ours, mlir::Operation *theirs) {
  if (auto function = mlir::dyn_cast<FuncOp>(ours)) {
    auto other = mlir::dyn_cast<FuncOp>(theirs);
    return other && other.getFunctionType() == function.getFunctionType();
  }
  auto other = mlir::dyn_cast<GlobalOp>(theirs);
  return other && other.getType() == mlir::cast<GlobalOp>(ours).getType();
}

llvm::Expected<mlir::StringAttr> ModelLibrary::declare(mlir::Operation *symbol,
                                                       mlir::Operation *user) {
  mlir::StringAttr name = mlir::SymbolTable::getSymbolName(symbol);
  auto global = mlir::dyn_cast<GlobalOp>(symbol);
  // All else is linked by its name.
  if (global ? global.isPrivate() && !global.isExternal()
             : llvm::cantFail(FunctionModel::of(mlir::cast<FuncOp>(symbol)))
                   .has_value())
    name = mlir::StringAttr::get(name.getContext(), prefix + name.strref());

  mlir::Operation *table = mlir::SymbolTable::getNearestSymbolTable(user);
  // A copy in a nested module would be another buffer than the host's.
  if (global && !global.getConstant() && table->getParentOp())
    user->setDiscardableAttr(
        kUnmodelledAttr,
        mlir::StringAttr::get(name.getContext(),
                              "a model's mutable global in a nested module"));
  if (mlir::Operation *known = mlir::SymbolTable::lookupSymbolIn(table, name)) {
    if (areOneSymbol(symbol, known))
      return name;
    return makeError(placeOf(symbol) + ": @" + name.strref() +
                     " has another type at " + placeOf(known));
  }
  mlir::Operation *copy = symbol->clone();
  mlir::SymbolTable::setSymbolName(copy, name);
  copy->setDiscardableAttr(kModelAttr, mlir::UnitAttr::get(name.getContext()));
  table->getRegion(0).front().push_front(copy);
  return name;
}
