// Declares the arguments of a kernel, allocates buffers, and picks one of those
// in scope.
#pragma once

#include "fuzz/generator/KernelBuilder.h"

namespace memproof::fuzz {

class Buffers : Emitter {
public:
  explicit Buffers(KernelBuilder &kernel) : Emitter(kernel) {}

  /// Begins the entry point, with random arguments and promises about them.
  void declareArguments();
  Shape anyShape();
  /// Recent buffers are preferred: they are the views and the temporaries.
  Buffer any();
  std::optional<Buffer> where(llvm::function_ref<bool(const Buffer &)> fits);
  /// A buffer of the same type; `buffer` itself if there is no other.
  Buffer twinOf(const Buffer &buffer);
  /// A buffer in which `shape` fits, and that has none of the roots `avoided`.
  std::optional<Buffer> findRoom(llvm::ArrayRef<int64_t> shape,
                                 mlir::Type element, Buffer::Roots avoided);
  Buffer::Roots newRoot();
  /// The caller fills it before it adds it to the scope.
  Buffer create(llvm::ArrayRef<int64_t> shape, mlir::Type element);
  /// Makes the next call of `any` give `buffer`.
  void setNext(std::optional<Buffer> buffer) { next = buffer; }

private:
  std::optional<Buffer> next;
  unsigned allocations = 0;
};

} // namespace memproof::fuzz
