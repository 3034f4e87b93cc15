#include "oracle/import/Attributes.h"

#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::StringRef;

/// Whether an op's own attribute or property is one that its handler reads, or
/// that is only a hint.
static bool isKnownInherent(StringRef dialect, StringRef name) {
  static const llvm::StringMap<llvm::StringSet<>> kKnown{
      {"affine",
       {"condition", "disjoint", "isDataCache", "isWrite", "localityHint",
        "lowerBoundMap", "lowerBoundsGroups", "lowerBoundsMap", "map",
        "reductions", "static_basis", "step", "steps", "upperBoundMap",
        "upperBoundsGroups", "upperBoundsMap"}},
      {"arith",
       {"fastmath", "isExact", "overflowFlags", "predicate", "roundingmode",
        "value"}},
      {"bufferization", {"memory_space", "read_only", "restrict", "writable"}},
      {"cf", {"branch_weights", "case_operand_segments", "case_values", "msg"}},
      {"func",
       {"arg_attrs", "callee", "function_type", "no_inline", "res_attrs",
        "sym_name", "sym_visibility"}},
      {"gpu",
       {"arg_attrs", "dimension", "function", "function_type", "kernel",
        "known_block_size", "known_grid_size", "module", "private_attrib_attrs",
        "res_attrs", "upper_bound", "workgroup_attrib_attrs"}},
      {"index", {"pred", "value"}},
      {"linalg",
       {"cast", "dilations", "dim", "dimension", "dimensions", "doc",
        "indexing_maps", "inner_dims_pos", "iterator_types", "kind",
        "library_call", "outer_dims_perm", "permutation", "static_inner_tiles",
        "strides"}},
      {"math", {"fastmath"}},
      {"memref",
       {"alignment", "constant", "initial_value", "isDataCache", "isWrite",
        "kind", "localityHint", "name", "nontemporal", "permutation",
        "reassociation", "static_offsets", "static_output_shape",
        "static_sizes", "static_strides", "sym_name", "sym_visibility",
        "type"}},
      {"scf",
       {"cases", "mapping", "no_inline", "staticLowerBound", "staticStep",
        "staticUpperBound", "unsignedCmp"}},
      {"tensor",
       {"dim", "nofold", "reassociation", "static_high", "static_low",
        "static_offsets", "static_output_shape", "static_sizes",
        "static_strides"}},
      {"tile", {"kind", "ordering", "wrap"}},
      {"ub", {"value"}},
      {"vector",
       {"alignment", "fastmath", "in_bounds", "inclusive", "indexing_maps",
        "iterator_types", "kind", "mask", "mask_dim_sizes", "nontemporal",
        "offsets", "permutation", "permutation_map", "reduction_dim",
        "reduction_dims", "sizes", "static_position", "strides"}},
  };
  const auto found = kKnown.find(dialect);
  return name == "operandSegmentSizes" ||
         (found != kKnown.end() && found->second.contains(name));
}

/// The same for an attribute that a dialect puts on others' ops or arguments.
static bool isKnownDiscardable(StringRef name, bool isOnDeclaration) {
  static const llvm::StringSet<> kDialects{
      "affine", "arith",  "bufferization", "cf",   "func",   "gpu",
      "index",  "linalg", "llvm",          "math", "memref", "nvvm",
      "rocdl",  "scf",    "tensor",        "ub",   "vector"};
  static const llvm::StringSet<> kKnown{"bufferization.access",
                                        "bufferization.buffer_layout",
                                        "bufferization.manual_deallocation",
                                        "bufferization.writable",
                                        "gpu.kernel",
                                        "gpu.known_block_size",
                                        "gpu.known_grid_size",
                                        "linalg.memoized_indexing_maps",
                                        "llvm.align",
                                        "llvm.emit_c_interface",
                                        "llvm.linkage",
                                        "llvm.noalias",
                                        "llvm.nonnull",
                                        "llvm.signext",
                                        "llvm.zeroext"};
  // Of a function with a body, these would be promises to check.
  static const llvm::StringSet<> kEffects{"llvm.memory_effects",
                                          "llvm.nocapture", "llvm.readnone",
                                          "llvm.readonly", "llvm.writeonly"};
  const auto [dialect, rest] = name.split('.');
  return rest.empty() || !kDialects.contains(dialect) ||
         kKnown.contains(name) || (isOnDeclaration && kEffects.contains(name));
}

/// The oracle's memory is little-endian, and its `index` has 64 bits.
static bool hasOtherDataLayout(mlir::Operation *function) {
  const mlir::DataLayout layout = mlir::DataLayout::closest(function);
  auto order = mlir::dyn_cast_or_null<mlir::StringAttr>(layout.getEndianness());
  return layout.getTypeSizeInBits(
             mlir::IndexType::get(function->getContext())) != 64 ||
         (order && order != "little");
}

std::optional<std::string>
memproof::oracle::findUnknownAttribute(mlir::Operation *op) {
  auto function = mlir::dyn_cast<mlir::FunctionOpInterface>(op);
  const bool isDeclaration = function && function.isExternal();
  const StringRef dialect = op->getName().getDialectNamespace();
  std::optional<std::string> unknown;
  auto refuse = [&](StringRef name) {
    unknown =
        llvm::formatv("the attribute '{0}' of '{1}'", name, op->getName());
  };
  auto checkLists = [&](mlir::NamedAttribute attr, bool isOwn) {
    auto lists = mlir::dyn_cast<mlir::ArrayAttr>(attr.getValue());
    if (!lists || !attr.getName().strref().ends_with("_attrs"))
      return;
    for (const mlir::Attribute list : lists)
      if (auto entries = mlir::dyn_cast<mlir::DictionaryAttr>(list))
        for (const mlir::NamedAttribute entry : entries)
          // Only a function's own arguments are held to their promises.
          if (const StringRef name = entry.getName();
              !isKnownDiscardable(name, isDeclaration) ||
              (!isOwn && (name == "llvm.noalias" || name == "llvm.align")))
            refuse(name);
  };
  auto checkInherent = [&](mlir::NamedAttribute attr) {
    if (!isKnownInherent(dialect, attr.getName()))
      refuse(attr.getName());
    checkLists(attr, function && attr.getName() != "res_attrs");
  };

  if (op->getPropertiesStorageSize() != 0)
    if (auto properties = mlir::dyn_cast_or_null<mlir::DictionaryAttr>(
            op->getPropertiesAsAttribute()))
      llvm::for_each(properties, checkInherent);
  for (const mlir::NamedAttribute attr : op->getRawDictionaryAttrs())
    if (llvm::is_contained(op->getName().getAttributeNames(), attr.getName()))
      checkInherent(attr);
    else if (!isKnownDiscardable(attr.getName(), isDeclaration))
      refuse(attr.getName());

  if (auto poison = mlir::dyn_cast<mlir::ub::PoisonOp>(op);
      poison && !mlir::isa<mlir::ub::PoisonAttr>(poison.getValue()))
    refuse("value");
  if (function && hasOtherDataLayout(op))
    return "a data layout that is big-endian or has no index of 64 bits";
  return unknown;
}
