// The ways in which a run is undefined, or has no one meaning.
#pragma once

#include <cstdint>

namespace memproof::oracle {

enum class FaultKind : uint8_t {
  Race,
  Divergence,
  MissingLane,
  EndlessWait,
  IndexOutOfBounds,
  OutsideAllocation,
  Misaligned,
  PoisonAddress,
  DeadMemory,
  BadFree,
  StoreToConstant,
  StoreToReadOnlyTensor,
  StoreToClone,
  NegativeSize,
  HugeAllocation,
  PoisonCondition,
  PoisonBound,
  PoisonToken,
  PoisonDivisor,
  DivisionByZero,
  DivisionOverflow,
  BadStep,
  BadBasis,
  CopyOverlap,
  CopyShape,
  DistinctObjectsMeet,
  /// Only the target aborts. A failed assertion is no fault by itself.
  AssertionFailed,
  Unreachable,
  FalseLaunchSize,
  NeverEnds,
  BrokenPromise,
  ShapeMismatch,
  PoisonTensor,
  PoisonResult,
  DeadResult,
  BrokenRestrict,
  Leak,
  InFlight,
  BadTransfer,
  BadPhase,
  NotUniform,
  BufferOffset,
  FalseAssumption,
};

const char *describe(FaultKind kind);

/// Threads wait for others that never come.
inline bool isDivergence(FaultKind kind) {
  return kind == FaultKind::Divergence || kind == FaultKind::MissingLane ||
         kind == FaultKind::EndlessWait;
}

/// Events on which MLIR's documentation and its lowerings disagree, or say
/// nothing. No input on which the source meets one refutes anything, and
/// nothing is proved of a target that meets one where the source does not.
enum class Ambiguity : uint8_t {
  AffineDivisor,
  CounterWraps,
  MaskedOffTransfer,
  LaneInAnotherRow,
  StoreToClone,
  StoreToTensorBuffer,
  RemovableCall,
  ReallocInPlace,
  MisalignedCopy,
  UnmatchedWait,
  GroupInFlight,
  InactiveLane,
  LaneLayout,
  UnorderedCall,
  NegativeLinearIndex,
  AllocatedPointer,
  AssumedAlignment,
};

/// Completes "line 3 ...".
const char *describe(Ambiguity kind);

/// By one reading the run is undefined, so a kernel that meets it is not shown
/// to be safe.
inline bool mayBeUndefined(Ambiguity kind) {
  using enum Ambiguity;
  return kind == AffineDivisor || kind == CounterWraps ||
         kind == MisalignedCopy || kind == UnmatchedWait ||
         kind == LaneLayout || kind == AssumedAlignment;
}

/// Upstream's passes make such accesses themselves, and its lowerings agree on
/// which cells they touch.
inline bool isHarmlessInTarget(Ambiguity kind) {
  return kind == Ambiguity::MaskedOffTransfer ||
         kind == Ambiguity::LaneInAnotherRow;
}

} // namespace memproof::oracle
