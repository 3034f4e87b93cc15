#include "oracle/import/tile/OpenValues.h"

#include "oracle/import/upstream/Arithmetic.h"

#include "llvm/Support/xxhash.h"

using namespace memproof;
using namespace memproof::oracle;
using llvm::StringRef;

Reg oracle::unknownFunction(Builder &b, StringRef name,
                            llvm::ArrayRef<Reg> operands, unsigned width) {
  Reg state = scramble(b, b.emitValue(Opcode::Seed, kIndexWidth),
                       b.constant(kIndexWidth, llvm::xxh3_64bits(name)));
  for (const Reg operand : operands)
    state =
        scramble(b, state, b.resize(operand, b.widthOf(operand), kIndexWidth));
  return b.resize(state, kIndexWidth, width);
}

Reg oracle::anyValue(Importer &importer, StringRef kind, Regs keys,
                     unsigned width) {
  Builder &b = importer.b;
  for (Reg &key : keys)
    key = b.choose(b.isPoison(key), b.constant(b.widthOf(key), 0), key);
  const Reg value = unknownFunction(b, kind, keys, width);
  // The target really may give this one. The source allows all others too.
  return importer.options.isTarget
             ? value
             : b.unspecifiedIf(value, b.truth(true), kAnyValueLicence);
}
