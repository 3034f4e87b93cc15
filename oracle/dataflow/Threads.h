// Reads the instructions by which threads wait for their copies and for one
// another, and pass values on.
#pragma once

#include "oracle/dataflow/Buffers.h"

namespace memproof::oracle::dataflow {

class Threads {
public:
  Threads(Builder &b, const Program &program) : b(b), program(program) {}

  /// The threads of a launch.
  struct Block {
    isl::set instances;
    /// z first; 0 where that is no constant.
    llvm::SmallVector<int64_t, 3> sizes;
    /// It is no parallel loop, so its end waits for its copies.
    bool isKernel;
  };
  /// If they are the innermost parallel loop. The caller restores this, and
  /// Builder::launch.
  std::optional<Block> block;

  /// To be called within the loops of its threads.
  void enterLaunch(llvm::SmallVector<int64_t, 3> sizes, bool isKernel);
  /// In the order of a run on one thread, all threads of the block end one loop
  /// over the threads, and start another.
  void restart();
  /// Keeps a part of a run from leaving out trips of the loops from `dim` on.
  void keepWhole(unsigned dim) { count(newCounter(dim)); }
  /// For a buffer whose life ends here.
  void end(const Buffer &buffer);

  /// Gives the result, if the instruction has one.
  Value read(const Instruction &instruction,
             const std::array<Value, 3> &operands);

private:
  /// See Launch.
  Object &newCounter(unsigned depth);
  const Access &count(Object &ops);
  const Block &blockFor(const char *what) const;
  void barrier(Scope scope);
  void countGroups(const Instruction &instruction);
  Tagged countTag(const std::array<Value, 3> &operands);
  Value share(const Value &value, bool isInBlock);
  Value peek(const Value &lane);
  /// From each instance to that of the thread with the linear id `thread`.
  isl::map toThread(const isl::pw_aff &thread, unsigned depth) const;
  /// The linear id of the first thread that shares values with this one.
  isl::pw_aff firstOfGroup() const;

  Builder &b;
  const Program &program;
  /// By the object that the tags lie in.
  std::map<const Object *, Object *> tags;

  // Of the last Share:
  Value shared;
  const Node *sharedNode = nullptr;
  unsigned sharedDepth = 0;
  int64_t groupSize = 1;
};

} // namespace memproof::oracle::dataflow
