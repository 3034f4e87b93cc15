// The classic test, level by level: two runs are in one iteration of the outer
// loops and in different ones of the next, or in one iteration of all. At each
// level the values that both see alike cancel, and the rest are taken as
// ranges.

#include "passes/copies/Dependence.h"

#include "passes/support/Sizes.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace memproof;
using llvm::ConstantRange;

bool Dependence::isSameInBoth(Value value, const Relation &relation) const {
  if (llvm::is_contained(relation.sameVariables, value))
    return true;
  for (Operation *around = value.getParentBlock()->getParentOp();
       !around->isAncestor(origin); around = around->getParentOp())
    if (executionOf(around) != Execution::Branch)
      return llvm::is_contained(relation.sameLoops, around);
  return true;
}

bool Dependence::mayMeet(const Cells &a, const Cells &b,
                         const Relation &relation) const {
  if (!a.base || a.base != b.base)
    return true;
  for (auto [x, y] : llvm::zip_equal(a.spans, b.spans)) {
    // What is left of y - x; the terms of `ours` are those of another run.
    Linear theirs = y.first, ours{x.first.constant};
    ConstantRange distance = y.lanes.sub(x.lanes);
    for (auto [value, factor] : x.first.terms) {
      const Linear term{0, {{value, factor}}};
      const bool isAhead = relation.ahead && relation.ahead->first == value &&
                           y.first.factorOf(value) == factor;
      if (isAhead)
        distance =
            distance.add(relation.ahead->second.multiply(APInt(64, factor)));
      if (isAhead || isSameInBoth(value, relation))
        theirs.add(term, -1);
      else
        ours.add(term);
    }
    distance = distance.add(facts.rangeOf(theirs)).sub(facts.rangeOf(ours));
    if (!distance.contains(APInt::getZero(64)))
      return false;
  }
  return true;
}

/// Whether one iteration of `loop` may read what an earlier one, or one beside
/// it, writes.
bool Dependence::mayBeCarried(Operation *loop, const Cells &written,
                              const Cells &read, Relation relation) const {
  const SmallVector<Induction> inductions = facts.inductionsOf(loop);
  if (inductions.empty())
    return mayMeet(written, read, relation);
  for (const Induction &induction : inductions) {
    const uint64_t step = induction.step;
    const uint64_t width = static_cast<uint64_t>(induction.last) -
                           static_cast<uint64_t>(induction.first);
    if (induction.first < induction.last && step <= width) {
      relation.ahead = {induction.variable, indicesBetween(step, width)};
      if (mayMeet(written, read, relation) ||
          (executionOf(loop) == Execution::Parallel &&
           mayMeet(read, written, relation)))
        return true;
    }
    relation.sameVariables.push_back(induction.variable);
  }
  return false;
}

/// Whether `op` copies a single aligned cell. Its target is then that cell or
/// apart from it, and both are defined.
static bool movesOneScalar(Operation *op) {
  auto copy = dyn_cast<memref::CopyOp>(op);
  if (!copy)
    return false;
  const BaseMemRefType type = copy.getSource().getType();
  return type.hasStaticShape() && type.getNumElements() == 1 &&
         elementBytes(type.getElementType()).value_or(UINT64_MAX) <=
             sizeof(int64_t);
}

static Region *regionAround(Operation *op, Operation *ancestor) {
  while (op->getParentOp() != ancestor)
    op = op->getParentOp();
  return op->getParentRegion();
}

bool Dependence::mayFlow(const Touch &write, const Touch &read) const {
  // Innermost first.
  SmallVector<Operation *> common;
  for (Operation *around = read.op->getParentOp(); !around->isAncestor(origin);
       around = around->getParentOp())
    if (around->isProperAncestor(write.op))
      common.push_back(around);

  Relation relation;
  for (Operation *around : llvm::reverse(common)) {
    if (executionOf(around) == Execution::Branch)
      continue;
    if (mayBeCarried(around, write.cells, read.cells, relation))
      return true;
    relation.sameLoops.push_back(around);
  }

  if (timeline.span(write.op).first > timeline.span(read.op).last ||
      (write.op == read.op && movesOneScalar(read.op)))
    return false;
  const bool areInDifferentArms =
      !common.empty() && executionOf(common.front()) == Execution::Branch &&
      regionAround(write.op, common.front()) !=
          regionAround(read.op, common.front());
  return !areInDifferentArms && mayMeet(write.cells, read.cells, relation);
}
