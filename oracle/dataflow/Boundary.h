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
};

/// Gives the registers of `program` that the machine would set their values.
class Boundary {
public:
  Boundary(Frame &frame, Builder &b, std::deque<Buffer> &buffers)
      : frame(frame), b(b), buffers(buffers) {}

  /// `own` is the program's own summary, with the promises that it makes.
  void enter(const Program &program, const Summary &own,
             llvm::function_ref<void(Reg, Value)> bind);

  /// To be called after all accesses.
  void leave();
  void giveScalar(const Value &value);
  void giveCells(const Operand &result, const Layout &view, bool isTensor);

private:
  Value scalar(unsigned parameter, size_t lane, size_t lanes);
  Layout argument(unsigned index, const Parameter &own);
  void holdToPromises(const Summary &own);
  void observe(const Layout &view);

  Frame &frame;
  Builder &b;
  std::deque<Buffer> &buffers;
  /// The memory of the arguments that may overlap.
  Object *shared = nullptr;
  /// The others that are outcomes.
  std::vector<Layout> observed;
  std::vector<const Buffer *> returned;
};

} // namespace memproof::oracle::dataflow
