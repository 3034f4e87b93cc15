// What the generators of staged launches share. The threads of a block copy one
// row of each input into a slot of its ring in workgroup memory, and then read
// the cells that others have copied.
#pragma once

#include "fuzz/generator/gpu/ThreadGenerator.h"

namespace memproof::fuzz {

class RingGenerator : protected ThreadGenerator {
protected:
  using ThreadGenerator::ThreadGenerator;

  static constexpr int64_t kRows = 6;

  struct Stream {
    Value input, ring;
    /// Of one copy, and of one slot.
    int64_t lanes, cells;
  };

  /// One copy of one thread.
  struct Piece {
    std::array<Value, 2> from, to;
    /// The cells from its first to the end of a ragged row, which may be
    /// negative. Null if rows are whole.
    Value left;
  };

  /// Emits the function, and `body` in its launch. `slots` must be set.
  void launch(llvm::function_ref<void()> body);
  /// From 0 to `most`, and the same in all threads.
  Value openCount(int64_t most);
  Value slotOf(Value trip);
  /// A barrier of the kind that this kernel uses.
  void synchronize();

  /// This thread's share of `row`.
  llvm::SmallVector<Piece> piecesOf(const Stream &stream, Value row,
                                    Value slot);
  Value clamp(Value left, int64_t lanes);
  /// Gives the token. Unless `isNeeded` is null or true, it copies zeros.
  Value startCopy(const Stream &stream, const Piece &piece,
                  Value isNeeded = {});
  /// Starts the copies of `row` of all `streams`, and gives their group.
  Value fetch(Value row, Value slot, Value isNeeded = {});
  Value commit(mlir::ValueRange copies);
  void wait(Value group, std::optional<int64_t> inFlight);
  void consume(const Stream &stream, Value slot);
  void consumeAll(Value slot);

  int64_t slots = 1, threads = 0;
  /// The first `copiers` threads share the copies of a row.
  int64_t copiers = 0;
  /// Set before launch() to leave the last threads out of `copiers`.
  bool hasConsumers = false;
  bool usesLdsBarrier = false;
  Value thread;
  llvm::SmallVector<Stream> streams;

private:
  void exchangeThrough(Value buffer);

  Value block, ragged;
};

} // namespace memproof::fuzz
