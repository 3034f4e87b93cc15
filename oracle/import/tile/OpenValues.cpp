#include "oracle/import/tile/OpenValues.h"

#include "oracle/import/tile/Grid.h"
#include "oracle/import/upstream/Arithmetic.h"

#include "llvm/Support/xxhash.h"

using namespace memproof;
using namespace memproof::oracle;
using llvm::StringRef;

Reg oracle::unknownFunction(Builder &b, StringRef name,
                            llvm::ArrayRef<Reg> operands, unsigned width) {
  Reg state = scramble(b, b.emitValue(Opcode::Seed, kIndexWidth),
                       b.constant(kIndexWidth, llvm::xxh3_64bits(name)));
  for (const Reg operand : operands)
    state =
        scramble(b, state, b.resize(operand, b.widthOf(operand), kIndexWidth));
  return b.resize(state, kIndexWidth, width);
}

Reg oracle::anyValue(Importer &importer, StringRef kind, Regs keys,
                     unsigned width) {
  Builder &b = importer.b;
  for (Reg &key : keys)
    key = b.choose(b.isPoison(key), b.constant(b.widthOf(key), 0), key);
  const Reg value = unknownFunction(b, kind, keys, width);
  // The target really may give this one. The source allows all others too.
  return importer.options.isTarget
             ? value
             : b.unspecifiedIf(value, b.truth(true), kAnyValueLicence);
}

namespace {
/// How many have been seen, by the allocation that they load
/// from.
struct Seen {
  std::map<std::optional<Reg>, uint64_t> counts;
};
} // namespace

/// What tells this run of `op` from its others.
static Regs tripsAround(Importer &importer, mlir::Operation *op) {
  Regs trips;
  if (const auto &grid = importer.state<Grid>(); grid.whole)
    llvm::append_range(trips, grid.ids);
  for (; !mlir::isa<mlir::FunctionOpInterface>(op->getParentOp());
       op = op->getParentOp()) {
    mlir::ValueRange arguments = op->getBlock()->getArguments();
    if (op->getParentOp()->getName().stripDialect() == "for")
      arguments = arguments.take_front();
    for (const mlir::Value argument : arguments)
      if (argument.getType().isIntOrIndex())
        trips.push_back(importer.scalar(argument));
  }
  return trips;
}

bool oracle::areRunsToldApart(Importer &importer, mlir::Operation *op,
                              bool trustsWhile) {
  for (;; op = op->getParentOp()) {
    mlir::Operation *parent = op->getParentOp();
    if (!op->getParentRegion()->hasOneBlock() &&
        !op->getBlock()->isEntryBlock())
      return false;
    if (auto function = mlir::dyn_cast<mlir::FunctionOpInterface>(parent))
      return function.getName() == importer.kernel.name &&
             importer.b.forkDepth() <= unsigned{importer.kernel.isTileKernel};
    const StringRef name = parent->getName().getStringRef();
    if (!llvm::is_contained({"scf.for", "scf.if", "affine.for", "affine.if"},
                            name) &&
        !(trustsWhile && name == "scf.while"))
      return false;
  }
}

Regs oracle::keysOfRun(Importer &importer, mlir::Operation *op,
                       std::optional<Reg> root) {
  Builder &b = importer.b;
  const auto &parameters = importer.kernel.parameters;
  const auto array = llvm::find_if(parameters, [&](const auto &parameter) {
    return parameter.view && parameter.view->object == root;
  });
  if (array == parameters.end())
    root.reset();
  Regs keys = tripsAround(importer, op);
  keys.append({b.index(root ? array - parameters.begin() : -1),
               b.constant(kIndexWidth, importer.state<Seen>().counts[root]++)});
  return keys;
}
