#include "reduce/Pins.h"

#include "ir/contract/Contract.h"

using namespace mlir;
using namespace memproof;

constexpr llvm::StringLiteral kPinAttr = "reduce.pin";

void fuzz::pinArguments(ModuleOp module, StringRef entry,
                        const oracle::Counterexample &example) {
  for (FunctionOpInterface function : entryPoints(module)) {
    if (function.getName() != entry)
      continue;
    for (const auto [position, type, parameter] :
         llvm::zip(llvm::seq(function.getNumArguments()),
                   function.getArgumentTypes(), example.parameters))
      if (type.isSignlessIntOrIndex() && parameter.cells.size() == 1)
        function.setArgAttr(
            position, kPinAttr,
            Builder(module).getI64IntegerAttr(llvm::SignExtend64(
                parameter.cells.front().bits, parameter.type.element.width)));
  }
}

std::vector<oracle::InputLimits::Range> fuzz::pinsOf(ModuleOp module) {
  std::vector<oracle::InputLimits::Range> pins;
  module.walk([&](FunctionOpInterface function) {
    for (const unsigned position : llvm::seq(function.getNumArguments()))
      if (auto pin = function.getArgAttrOfType<IntegerAttr>(position, kPinAttr))
        pins.push_back({position, {pin.getInt(), pin.getInt()}});
  });
  return pins;
}

void fuzz::removePins(ModuleOp module) {
  module.walk([](FunctionOpInterface function) {
    for (const unsigned position : llvm::seq(function.getNumArguments()))
      function.removeArgAttr(position, kPinAttr);
  });
}
