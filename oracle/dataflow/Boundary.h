// The parameters and the outcomes of a Graph.
#pragma once

#include "oracle/dataflow/Buffers.h"

namespace memproof::oracle::dataflow {

/// What the graphs of both sides are built for.
struct Frame {
  isl::ctx ctx;
  const Signature &contract;
  /// Per parameter: whether either side may write it.
  std::vector<bool> isWritten;
  /// The data of constant globals, each once. Equal data has one name.
  std::vector<std::vector<uint64_t>> constants = {};

  /// The sizes and the integers that the contract allows.
  isl::set inputs() const;
  /// Those of them with a size or an index beyond kHuge.
  isl::set hugeInputs() const;
  /// As Lead::numbers, of a set that has one input.
  std::vector<llvm::SmallVector<int64_t, 4>>
  numbersOf(const isl::set &input) const;
};

/// Gives the registers of `program` that the machine would set their values.
class Boundary {
public:
  Boundary(Frame &frame, Builder &b, std::deque<Buffer> &buffers)
      : frame(frame), b(b), buffers(buffers) {}

  void enter(const Program &program, llvm::function_ref<void(Reg, Value)> bind);

  /// For a callee that reaches no memory. What it keeps is one value, which
  /// each call takes and gives anew, so two kernels agree on that only if they
  /// make the same calls in the same order. Gives the new one.
  const Node *call(const ExternalCall &call,
                   std::vector<const Node *> arguments);

  /// To be called after all accesses.
  void leave();
  void giveScalar(const Value &value, Focus focus = {});
  void giveCells(const Operand &result, const Layout &view, bool isTensor,
                 unsigned index);

private:
  Value scalar(unsigned parameter, size_t lane, size_t lanes);
  Layout argument(unsigned index, const Parameter &own);
  void holdToPromises(const Summary &own);
  bool giveHome(const Layout &view, const Focus &focus);
  void observe(const Layout &view, Focus focus);

  Frame &frame;
  Builder &b;
  std::deque<Buffer> &buffers;
  /// The memory of the arguments that may overlap.
  Object *shared = nullptr;
  /// What external functions keep.
  Object *outside = nullptr;
  /// The others that are outcomes.
  std::vector<std::pair<unsigned, Layout>> observed;
  std::vector<const Buffer *> arguments, returned;
};

} // namespace memproof::oracle::dataflow
