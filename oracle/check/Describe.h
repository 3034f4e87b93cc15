// Concrete values, cells and faults in words.
#pragma once

#include "oracle/check/Verdict.h"
#include "oracle/concrete/Concrete.h"

namespace memproof::oracle {

/// An i1 is 0 or 1, and any other integer is signed.
int64_t integerOf(uint64_t bits, ScalarType type);
std::string formatValue(Value<uint64_t> value, ScalarType type);
/// Such as "0x3F800000".
std::string formatBits(Value<uint64_t> value);
/// Such as "[1, 2]".
std::string formatIndices(llvm::ArrayRef<uint64_t> indices);

/// The first `most` cells of memref `index` in `memory`.
std::vector<Value<uint64_t>> cellsOf(const Input &input,
                                     const Signature &signature, unsigned index,
                                     const Bytes &memory, uint64_t most);
/// Such as "[1, 2, ...]".
std::string formatCells(llvm::ArrayRef<Value<uint64_t>> cells, ScalarType type,
                        size_t most);

/// The cell of a parameter that holds a byte.
struct NamedCell {
  /// Such as "%A[1, 2]".
  std::string name;
  uint64_t address = 0;
  ScalarType element;
};

/// Looks in `parameter`, or else in each.
std::optional<NamedCell>
findCell(const Input &input, const Signature &signature, uint64_t address,
         std::optional<unsigned> parameter = std::nullopt);

std::string describePlace(const Place &place, const Program &program,
                          const Input &input, const Signature &signature);

/// What `fault` is and what it goes back to, in one line.
std::string summarizeFault(const Fault<uint64_t> &fault,
                           const Program &program);

/// What `fault` is, and where. The first note says it, and the others why.
std::vector<Note> describeFault(const Fault<uint64_t> &fault,
                                const Program &program, const Input &input,
                                const Signature &signature);

} // namespace memproof::oracle
