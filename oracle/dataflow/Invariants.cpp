#include "oracle/dataflow/Invariants.h"

using namespace memproof::oracle;

llvm::DenseSet<Reg> dataflow::findInvariants(const Program &program) {
  // All are taken to be, until a trip is seen to yield something else.
  llvm::DenseSet<Reg> invariants;
  for (const Instruction &instruction : program.code)
    if (instruction.code == Opcode::For)
      invariants.insert_range(program.loops[instruction.detail].carried);

  for (size_t before = 0;
       std::exchange(before, invariants.size()) != invariants.size();) {
    // The first register that had the value which each has now.
    llvm::DenseMap<Reg, Reg> origins;
    auto originOf = [&](Reg reg) { return origins.lookup_or(reg, reg); };
    for (const Instruction &instruction : program.code) {
      const Reg dst = instruction.dst, origin = originOf(instruction.a);
      if (instruction.code == Opcode::Move && dst != Reg{}) {
        origins[dst] = origin;
      } else if (instruction.code == Opcode::Merge && originOf(dst) != origin) {
        origins.erase(dst);
      } else if (instruction.code == Opcode::For) {
        for (const Reg carried : program.loops[instruction.detail].carried)
          if (!invariants.contains(carried))
            origins.erase(carried);
      } else if (instruction.code == Opcode::ForNext) {
        const Loop &loop = program.loops[instruction.detail];
        for (auto [carried, yielded, result] :
             llvm::zip(loop.carried, loop.yielded, loop.results))
          if (invariants.contains(carried) &&
              originOf(yielded) == originOf(carried))
            origins[result] = originOf(carried);
          else
            invariants.erase(carried);
      }
    }
  }
  return invariants;
}
