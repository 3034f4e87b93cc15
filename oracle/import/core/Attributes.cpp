#include "oracle/import/core/Attributes.h"

#include "oracle/import/core/Registry.h"

#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::StringRef;

/// Whether an attribute that a dialect puts on others' ops or arguments is one
/// that handlers read, or that is only a hint.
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
    if (attr.getName() != "operandSegmentSizes" &&
        !Registry::get().knowsAttribute(dialect, attr.getName()))
      refuse(attr.getName());
    checkLists(attr, function && attr.getName() != "res_attrs");
  };

  // Most properties are just attributes, and need no dictionary, which is slow.
  const llvm::ArrayRef<mlir::StringAttr> names =
      op->getName().getAttributeNames();
  const size_t bytes = op->getPropertiesStorageSize();
  if (bytes == names.size() * sizeof(mlir::Attribute)) {
    for (const mlir::StringAttr name : names)
      if (const mlir::Attribute value =
              op->getInherentAttr(name).value_or(nullptr))
        checkInherent({name, value});
  } else if (bytes != 0) {
    if (auto properties = mlir::dyn_cast_or_null<mlir::DictionaryAttr>(
            op->getPropertiesAsAttribute()))
      llvm::for_each(properties, checkInherent);
  }
  for (const mlir::NamedAttribute attr : op->getRawDictionaryAttrs())
    if (llvm::is_contained(names, attr.getName()))
      checkInherent(attr);
    else if (!isKnownDiscardable(attr.getName(), isDeclaration))
      refuse(attr.getName());

  if (function && hasOtherDataLayout(op))
    return "a data layout that is big-endian or has no index of 64 bits";
  return unknown;
}
