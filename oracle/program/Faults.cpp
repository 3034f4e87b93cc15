#include "oracle/program/Faults.h"

#include "llvm/Support/ErrorHandling.h"

const char *memproof::oracle::describe(FaultKind kind) {
  switch (kind) {
  case FaultKind::Race:
    return "data race";
  case FaultKind::Divergence:
    return "barrier divergence";
  case FaultKind::MissingLane:
    return "subgroup op that not all of its lanes reach together";
  case FaultKind::EndlessWait:
    return "wait for a barrier object that nothing ends";
  case FaultKind::IndexOutOfBounds:
    return "index out of bounds";
  case FaultKind::OutsideAllocation:
    return "access outside the allocation";
  case FaultKind::Misaligned:
    return "misaligned access";
  case FaultKind::PoisonAddress:
    return "access through a poison view or index";
  case FaultKind::DeadMemory:
    return "access after deallocation or after the end of the scope";
  case FaultKind::BadFree:
    return "deallocation of something other than a live heap allocation";
  case FaultKind::StoreToConstant:
    return "store to a constant global";
  case FaultKind::StoreToReadOnlyTensor:
    return "store to the buffer of a tensor that is not writable";
  case FaultKind::StoreToClone:
    return "store to the operand or the result of a bufferization.clone";
  case FaultKind::HugeAllocation:
    return "allocation of more than 2^48 cells";
  case FaultKind::BadBasis:
    return "basis that is not positive";
  case FaultKind::Unreachable:
    return "ub.unreachable is reached";
  case FaultKind::FalseLaunchSize:
    return "upper_bound or known size that the launch contradicts";
  case FaultKind::PoisonResult:
    return "return of a poison view";
  case FaultKind::DeadResult:
    return "return of a buffer that is no longer allocated";
  case FaultKind::NegativeSize:
    return "allocation of a negative or poison size";
  case FaultKind::PoisonCondition:
    return "branch or mask that is poison";
  case FaultKind::PoisonBound:
    return "loop bound or extent that is poison";
  case FaultKind::PoisonToken:
    return "token that is poison";
  case FaultKind::PoisonDivisor:
    return "division by poison";
  case FaultKind::DivisionByZero:
    return "division by zero";
  case FaultKind::DivisionOverflow:
    return "signed division that overflows";
  case FaultKind::BadStep:
    return "loop step that is not positive";
  case FaultKind::CopyOverlap:
    return "copy between views that share bytes without being the same view";
  case FaultKind::CopyShape:
    return "copy between views of different shapes";
  case FaultKind::DistinctObjectsMeet:
    return "accesses through two results of distinct_objects meet";
  case FaultKind::AssertionFailed:
    return "failed assertion";
  case FaultKind::NeverEnds:
    return "loop that never ends";
  case FaultKind::BrokenPromise:
    return "promise about the arguments that the input does not keep";
  case FaultKind::ShapeMismatch:
    return "sizes that have to be equal differ";
  case FaultKind::PoisonTensor:
    return "use of a slice outside its tensor, or of a false cast or reshape";
  case FaultKind::BrokenRestrict:
    return "use of a tensor after its buffer has changed";
  case FaultKind::Leak:
    return "allocation that is neither freed nor returned";
  case FaultKind::InFlight:
    return "return while asynchronous work still uses the caller's memory";
  case FaultKind::BadTransfer:
    return "asynchronous copy of a number of elements that is out of range";
  case FaultKind::BadPhase:
    return "misuse of a barrier object";
  case FaultKind::NotUniform:
    return "operand that has to be the same in all lanes, and is not";
  case FaultKind::BufferOffset:
    return "offset of a buffer op that is negative, or beyond 2^31 bytes";
  case FaultKind::FalseAssumption:
    return "assumption that does not hold";
  }
  llvm_unreachable("unknown fault");
}

const char *memproof::oracle::describe(Ambiguity kind) {
  switch (kind) {
  case Ambiguity::AffineDivisor:
    return "divides by a number that is not positive in an affine expression, "
           "which may give poison or be undefined";
  case Ambiguity::CounterWraps:
    return "steps its induction variable past the largest value of its type, "
           "where the lowered loop wraps around and goes on";
  case Ambiguity::MaskedOffTransfer:
    return "has an index out of bounds in a transfer whose mask is all off, "
           "which may or may not be undefined";
  case Ambiguity::LaneInAnotherRow:
    return "loads or stores a vector that leaves its row, which may or may not "
           "be out of bounds";
  case Ambiguity::StoreToClone:
    return "writes to the operand or the result of a bufferization.clone, "
           "which may be one buffer";
  case Ambiguity::StoreToTensorBuffer:
    return "writes to the result of a bufferization.to_buffer, which may be "
           "where its tensor lies";
  case Ambiguity::ReallocInPlace:
    return "reallocates an argument without making it larger, which may or may "
           "not move it";
  case Ambiguity::RemovableCall:
    return "calls an external function that writes nothing but its arguments, "
           "so that the call may be moved, merged or dropped";
  case Ambiguity::MisalignedCopy:
    return "copies asynchronously at an offset that is no multiple of its "
           "size, which the op allows and its lowering does not";
  case Ambiguity::UnmatchedWait:
    return "waits for a tag that has not exactly one DMA of that size in "
           "flight";
  case Ambiguity::GroupInFlight:
    return "returns with an asynchronous copy in flight, for which the caller "
           "may or may not wait";
  case Ambiguity::InactiveLane:
    return "reduces over a subgroup of which only some lanes are active";
  case Ambiguity::LaneLayout:
    return "rests on which lane holds which part of a distributed value";
  case Ambiguity::UnorderedCall:
    return "makes an external call in a parallel region, and such calls may "
           "come in any order";
  case Ambiguity::NegativeLinearIndex:
    return "delinearizes a negative index, which may or may not break the "
           "outer bound";
  case Ambiguity::AllocatedPointer:
    return "hands on a descriptor whose allocated pointer is not the one that "
           "frees its cells, which matters only if they are freed";
  case Ambiguity::AssumedAlignment:
    return "assumes an alignment that does not hold, which is undefined in "
           "LLVM, and only poison for memref.assume_alignment";
  }
  llvm_unreachable("unknown ambiguity");
}
