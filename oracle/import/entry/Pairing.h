// How the signatures of an entry point and its counterpart correspond, so that
// both can be run on one input and compared by one outcome.
#pragma once

#include "ir/contract/Contract.h"
#include "support/Files.h"

#include <variant>

namespace memproof::oracle {

inline constexpr llvm::StringLiteral kWritableAttr = "bufferization.writable";

/// How one side is entered and left.
struct Boundary {
  struct Argument {
    /// The type in which the input comes.
    mlir::Type type;
    std::optional<Origin> origin;
    /// What an unranked argument is taken to be, as the source casts it so.
    mlir::MemRefType ranked = {};
    /// Only the target has it, and asks for this alignment.
    bool isWorkspace = false;
    unsigned alignment = 1;
  };
  struct Result {
    /// The type as which it is compared; null if it is not returned.
    mlir::Type type;
    /// The argument to which it is copied instead.
    std::optional<unsigned> destination;
  };

  /// The function's own, then those that only take results.
  std::vector<Argument> arguments;
  std::vector<Result> results;
  /// It is only a guess which argument one of them is copied to.
  bool isGuessed = false;

  /// Just as `function` says.
  explicit Boundary(mlir::FunctionOpInterface function);
};

/// Whether something is materialized in `tensor`, and bufferization has no
/// reason to leave anything else in its buffer.
bool receivesResult(mlir::Value tensor);

struct Pairing {
  Boundary source, target;
  /// What differs, for the report.
  std::vector<std::string> notes;
  /// A tensor of the source is a buffer in the target.
  bool bufferizes = false;
};

/// Gives what changes, if it cannot be paired. Changes that it does not know it
/// leaves to the checker to refuse. `text` is that of the source.
std::variant<Pairing, std::string>
pairSignatures(mlir::FunctionOpInterface source,
               mlir::FunctionOpInterface target, const SourceFile *text);

} // namespace memproof::oracle
