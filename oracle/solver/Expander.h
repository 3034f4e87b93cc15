// Removes memory from terms: each read becomes a chain of choices on the
// distances between addresses, which solvers handle far better than arrays.
#pragma once

#include "oracle/symbolic/Terms.h"

#include "llvm/ADT/MapVector.h"

namespace memproof::oracle {

class Expander {
public:
  explicit Expander(Terms &terms) : t(terms) {}

  /// Recurses as deep as `term` is.
  Term expand(Term term);

  /// A variable for a granule of initial memory. Where two of one memory have
  /// the same address, the earlier one counts.
  struct InitialRead {
    unsigned memory;
    Address<Term> address;
    Term variable;
  };
  llvm::ArrayRef<InitialRead> initialReads() const { return reads; }

private:
  Term expandRead(const TermNode &read);
  Term readInitial(unsigned memory, Address<Term> at, unsigned width);
  Term isComputed(Term term, FloatFormat format, int bit);
  Term coincide(Address<Term> a, Address<Term> b);

  Terms &t;
  llvm::DenseMap<Term, Term> expanded;
  llvm::DenseMap<std::tuple<Term, FloatFormat, int>, Term> computed;
  std::vector<InitialRead> reads;
  llvm::DenseMap<std::tuple<unsigned, Term, int64_t>, Term> initialValues;
  /// Indices into `reads`, by memory and root.
  llvm::MapVector<std::pair<unsigned, Term>, std::vector<size_t>> readsByRoot;
};

} // namespace memproof::oracle
