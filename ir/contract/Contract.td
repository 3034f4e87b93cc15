#ifndef MEMPROOF_IR_CONTRACT_CONTRACT_TD
#define MEMPROOF_IR_CONTRACT_CONTRACT_TD

include "mlir/IR/DialectBase.td"

def Memproof_Dialect : Dialect {
  let name = "memproof";
  let cppNamespace = "::memproof";
  let summary = "Argument attributes that say how memrefs may overlap";
  let description = [{
    The dialect has no ops. It owns and verifies `memproof.alias_groups`,
    `memproof.self_overlap`, `memproof.origin` and `memproof.sizes`.
  }];
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
}

#endif
