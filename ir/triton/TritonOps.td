#ifndef MEMPROOF_IR_TRITON_TRITONOPS_TD
#define MEMPROOF_IR_TRITON_TRITONOPS_TD

include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"

def Triton_Dialect : Dialect {
  let name = "tt";
  let cppNamespace = "::memproof::triton";
  let summary = "As much of Triton's dialect as its generic form needs";
  let description = [{
    Only functions and calls are declared, so that they are symbols and their
    uses. All other ops and all types stay unregistered, and the importer reads
    them by name.
  }];
}

def Triton_FuncOp : Op<Triton_Dialect, "func", [FunctionOpInterface, IsolatedFromAbove]> {
  let summary = "One program of a grid, or a function that it calls";
  let arguments = (ins SymbolNameAttr:$sym_name,
                       TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{
    ::mlir::Region *getCallableRegion() { return isExternal() ? nullptr : &getBody(); }
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes() { return getFunctionType().getResults(); }
  }];
}

def Triton_CallOp : Op<Triton_Dialect, "call"> {
  let summary = "Calls a function";
  let arguments = (ins FlatSymbolRefAttr:$callee,
                       Variadic<AnyType>:$arguments,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>);
}

#endif
