// Programs that call a kernel as native code, through mlir-opt and mlir-runner.
// All their data is one global of bytes, so arguments can overlap in any way.
#pragma once

#include "mlir/IR/BuiltinTypes.h"

namespace memproof::fuzz {

/// The passes that take such a program to the LLVM dialect.
inline constexpr llvm::StringLiteral kNativeLowering =
    "expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-to-llvm,"
    "reconcile-unrealized-casts";

/// The global that holds `bytes`, which may not be empty. It is aligned to 64.
std::string imageGlobal(llvm::StringRef name, llvm::StringRef bytes);

/// Prints the body of a function that sets up a call. Values are their names.
class CallPrinter {
public:
  /// Begins by taking the address of the image.
  CallPrinter(llvm::raw_ostream &out, llvm::StringRef image, size_t imageBytes);

  std::string define(const std::string &op);
  std::string index(int64_t value);
  /// The image from the byte `position` on, as a memref of a static shape.
  std::string view(llvm::StringRef position, llvm::StringRef type);
  /// A memref of `type` whose base pointer is at `position`. `part` is asked
  /// for the offset, then the sizes, then the strides, numbered from 0, and is
  /// told whether the type fixes that part; if so its answer is ignored.
  std::string memRef(mlir::MemRefType type, llvm::StringRef position,
                     llvm::function_ref<std::string(size_t, bool)> part);
  /// Gives the results.
  std::vector<std::string> call(mlir::StringAttr callee,
                                mlir::FunctionType type,
                                llvm::ArrayRef<std::string> arguments);

private:
  llvm::raw_ostream &out;
  size_t values = 0;
  std::string imageType, image;
};

} // namespace memproof::fuzz
