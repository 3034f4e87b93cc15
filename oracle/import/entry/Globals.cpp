#include "oracle/import/entry/Globals.h"

#include "ir/contract/Contract.h"
#include "oracle/import/core/Types.h"
#include "oracle/import/upstream/Constants.h"
#include "oracle/import/upstream/ExternalCalls.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::memref::GlobalOp;

static bool mayTakeGlobal(mlir::Operation *entry) {
  auto function = mlir::cast<mlir::FunctionOpInterface>(entry);
  return llvm::any_of(
      function.getArguments(), [&](mlir::BlockArgument argument) {
        return mlir::isa<mlir::BaseMemRefType>(argument.getType()) &&
               !ArgumentContract::of(function, argument.getArgNumber()).noAlias;
      });
}

namespace {

struct Usage {
  bool isWritten = false;
  /// A view of it may get to where it is not followed.
  bool escapes = false;
  /// External functions are passed it, and what those that keep it may do.
  bool isShown = false, isKeptToRead = false, isKeptToWrite = false;
};

/// The mutable globals that a module uses, in the order of their first uses.
class Usages : public llvm::MapVector<GlobalOp, Usage> {
public:
  explicit Usages(mlir::ModuleOp module) {
    if (module)
      module.walk([&](mlir::memref::GetGlobalOp use) {
        auto global =
            symbols.lookupNearestSymbolFrom<GlobalOp>(use, use.getNameAttr());
        if (!global || global.getConstant() ||
            isWorkgroupMemory(global.getType()))
          return;
        Usage &usage = (*this)[global];
        usage.escapes |= !global.isPrivate() || global.isExternal();
        follow(use, usage);
      });
    // An argument may be a public global, which an external function can name.
    if (module &&
        llvm::any_of(module.getOps<mlir::FunctionOpInterface>(),
                     [](auto function) { return function.isExternal(); }) &&
        llvm::any_of(entryPoints(module), mayTakeGlobal))
      for (GlobalOp global : module.getOps<GlobalOp>())
        if (!global.isPrivate() && !global.getConstant() &&
            !isWorkgroupMemory(global.getType()) &&
            convertType(global.getType()))
          (*this)[global].escapes = true;
  }

  GlobalOp named(llvm::StringRef name) const {
    for (GlobalOp global : llvm::make_first_range(*this))
      if (global.getSymName() == name)
        return global;
    return {};
  }

  bool isUnwritten(GlobalOp global) const {
    const Usage usage = lookup(global);
    return !usage.isWritten && !usage.escapes && !global.isUninitialized();
  }

private:
  /// The function that `use` is passed to, if any, and as which argument.
  std::pair<mlir::FunctionOpInterface, unsigned>
  calleeOf(mlir::OpOperand &use) {
    mlir::Operation *user = use.getOwner(), *callee = nullptr;
    unsigned position = use.getOperandNumber();
    if (auto call = mlir::dyn_cast<mlir::func::CallOp>(user)) {
      callee = symbols.lookupNearestSymbolFrom(call, call.getCalleeAttr());
    } else if (auto launch = mlir::dyn_cast<mlir::gpu::LaunchFuncOp>(user)) {
      callee = symbols.lookupNearestSymbolFrom(launch, launch.getKernel());
      position -= launch.getKernelOperands().getBeginOperandIndex();
    }
    return {mlir::dyn_cast_or_null<mlir::FunctionOpInterface>(callee),
            position};
  }

  /// The values that `use` becomes, if its op only hands it on.
  static llvm::SmallVector<mlir::Value> forwardedTo(mlir::OpOperand &use) {
    mlir::Operation *user = use.getOwner();
    if (mlir::isa<mlir::ViewLikeOpInterface, mlir::arith::SelectOp>(user))
      return {user->getResult(0)};
    if (auto branch = mlir::dyn_cast<mlir::BranchOpInterface>(user))
      if (const auto argument =
              branch.getSuccessorBlockArgument(use.getOperandNumber()))
        return {*argument};
    if (auto function = mlir::dyn_cast<mlir::func::FuncOp>(user->getParentOp());
        function && function.isPrivate() &&
        mlir::isa<mlir::func::ReturnOp>(user)) {
      llvm::SmallVector<mlir::Value> results;
      function->getParentOp()->walk([&](mlir::func::CallOp call) {
        if (call.getCallee() == function.getName())
          results.push_back(call.getResult(use.getOperandNumber()));
      });
      return results;
    }
    mlir::RegionBranchSuccessorMapping flow;
    if (auto regions = mlir::dyn_cast<mlir::RegionBranchOpInterface>(
            user->hasTrait<mlir::OpTrait::IsTerminator>() ? user->getParentOp()
                                                          : user))
      regions.getSuccessorOperandInputMapping(flow);
    return flow.lookup(&use);
  }

  void follow(mlir::Value global, Usage &usage) {
    llvm::SetVector<mlir::Value> views;
    views.insert(global);
    for (size_t next = 0; next < views.size(); ++next)
      for (mlir::OpOperand &use : views[next].getUses()) {
        mlir::Operation *user = use.getOwner();
        auto effects = mlir::dyn_cast<mlir::MemoryEffectOpInterface>(user);
        if (auto [callee, position] = calleeOf(use);
            callee && !callee.isExternal()) {
          views.insert(callee.getArgument(position));
        } else if (callee) {
          const CalleeAccess access = accessOf(callee, position);
          usage.isWritten |= access.writes;
          usage.isShown = true;
          usage.isKeptToRead |= access.keeps && access.reads;
          usage.isKeptToWrite |= access.keeps && access.writes;
        } else if (auto made =
                       mlir::dyn_cast<mlir::bufferization::ToTensorOp>(user)) {
          usage.isWritten |= made.getWritable();
        } else if (const auto values = forwardedTo(use); !values.empty()) {
          views.insert_range(values);
        } else if (effects &&
                   llvm::none_of(user->getResultTypes(),
                                 llvm::IsaPred<mlir::BaseMemRefType>) &&
                   effects.getEffectOnValue<mlir::MemoryEffects::Write>(
                       use.get())) {
          usage.isWritten = true;
        } else if (!mlir::isa<mlir::ShapedDimOpInterface>(user) &&
                   !has(user, Trait::IsInternal)) {
          usage.escapes |=
              !effects ||
              llvm::any_of(user->getResultTypes(),
                           llvm::IsaPred<mlir::BaseMemRefType>) ||
              (!effects.getEffectOnValue<mlir::MemoryEffects::Read>(
                   use.get()) &&
               !mlir::isa<mlir::DestinationStyleOpInterface>(user));
        }
      }
  }

  mlir::SymbolTableCollection symbols;
};

} // namespace

/// The entry points that name `global`, or a function that does, and so on.
static llvm::SmallVector<mlir::Operation *, 1> usersOf(GlobalOp global,
                                                       mlir::ModuleOp module) {
  llvm::SetVector<mlir::Operation *> reached;
  reached.insert(global);
  for (size_t next = 0; next < reached.size(); ++next)
    if (const auto uses =
            mlir::SymbolTable::getSymbolUses(reached[next], module))
      for (const mlir::SymbolTable::SymbolUse &use : *uses)
        if (auto function =
                use.getUser()->getParentOfType<mlir::FunctionOpInterface>())
          reached.insert(function);
  llvm::SmallVector<mlir::Operation *, 1> users;
  for (mlir::Operation *entry : entryPoints(module))
    if (reached.contains(entry))
      users.push_back(entry);
  return users;
}

static bool areAlike(GlobalOp a, GlobalOp b) {
  return a.isPrivate() && b.isPrivate() && a.getType() == b.getType() &&
         initialCellsOf(a) == initialCellsOf(b);
}

/// Gives each of `ours` its counterpart, or null, and removes that from
/// `theirs`.
static std::vector<GlobalOp> match(llvm::ArrayRef<GlobalOp> ours,
                                   std::vector<GlobalOp> &theirs, bool byUse) {
  std::vector<GlobalOp> partners(ours.size());
  auto pairBy = [&](auto fit) {
    for (auto [global, partner] : llvm::zip(ours, partners)) {
      if (partner)
        continue;
      const auto found = llvm::find_if(
          theirs, [&](GlobalOp other) { return fit(global, other); });
      if (found == theirs.end())
        continue;
      partner = *found;
      theirs.erase(found);
    }
  };
  if (byUse)
    pairBy(areAlike);
  pairBy(
      [](GlobalOp a, GlobalOp b) { return a.getSymName() == b.getSymName(); });
  pairBy(areAlike);
  return partners;
}

Globals::Globals(mlir::ModuleOp source, mlir::ModuleOp target,
                 const ImportOptions &options) {
  const std::array usages{Usages(source), Usages(target)};
  std::array<std::vector<GlobalOp>, 2> changing;
  for (auto [side, own] : llvm::enumerate(usages))
    for (GlobalOp global : llvm::make_first_range(own)) {
      const Usages &other = usages[1 - side];
      const GlobalOp twin = other.named(global.getSymName());
      if (!own.isUnwritten(global) || (twin && !other.isUnwritten(twin)) ||
          options.isForOneRun ||
          options.reading.scratchGlobals.contains(global.getSymName().str()) ||
          !initialCellsOf(global))
        changing[side].push_back(global);
    }

  std::vector<GlobalOp> spare = changing[1];
  const bool byUse = options.reading.pairsGlobalsByUse;
  const std::vector<GlobalOp> partners = match(changing[0], changing[1], byUse);
  areReordered = partners != match(changing[0], spare, !byUse);
  for (auto [ours, theirs] : llvm::zip(changing[0], partners))
    inputs.push_back({ours, theirs});
  for (const GlobalOp theirs : changing[1])
    inputs.push_back({{}, theirs});
  for (GlobalInput &input : inputs) {
    const Usage usage = input.source ? usages[0].lookup(input.source)
                                     : usages[1].lookup(input.target);
    input.isContained = !usage.escapes && !usage.isShown;
    input.isKeptToRead = input.source && usage.isKeptToRead;
    input.isKeptToWrite = input.source && usage.isKeptToWrite;
    if (input.isContained && input.source)
      input.users = usersOf(input.source, source);
  }
  llvm::sort(inputs, [](const GlobalInput &a, const GlobalInput &b) {
    return a.either().getSymName() < b.either().getSymName();
  });
}
