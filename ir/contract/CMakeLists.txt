set(LLVM_TARGET_DEFINITIONS Contract.td)
mlir_tablegen(ContractDialect.h.inc -gen-dialect-decls)
mlir_tablegen(ContractDialect.cpp.inc -gen-dialect-defs)
add_public_tablegen_target(MemproofContractGen)
