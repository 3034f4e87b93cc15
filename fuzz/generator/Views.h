// Makes views: other names for the cells of a buffer.
#pragma once

#include "fuzz/generator/Scalars.h"

namespace memproof::fuzz {

class Views : Emitter {
public:
  Views(KernelBuilder &kernel, Scalars &scalars)
      : Emitter(kernel), scalars(scalars) {}

  /// A subview of `shape`, at any offsets at which it fits.
  Buffer window(const Buffer &buffer, llvm::ArrayRef<int64_t> shape);
  /// A subview that may skip cells, run backwards or drop a dimension.
  Value strided(const Buffer &buffer);
  Buffer any(const Buffer &buffer);
  /// A window whose type has lost its sizes and strides, cast to regain the
  /// sizes.
  Value dynamic(const Buffer &buffer);
  /// All of a buffer, forwards or backwards as an input decides. A dense matrix
  /// is contiguous either way, and may be flattened.
  Value mirrored(const Buffer &buffer);
  /// One row, column or cell, with a dimension less.
  Value slice(const Buffer &buffer);
  /// The same cells, put together again from their metadata.
  Value rebuilt(const Buffer &buffer);
  /// A dense buffer in a shape that is read from memory.
  Value reshapedFromMemory(const Buffer &buffer);

private:
  Value reshaped(const Buffer &buffer);
  Value reinterpreted(const Buffer &buffer);
  Value repeating(const Buffer &buffer);

  Scalars &scalars;
};

} // namespace memproof::fuzz
