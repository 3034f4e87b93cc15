// The ops and types that have a meaning. Each front end adds its own, and the
// rest of the importer knows of them only what is said here.
//
// Ops are found by name, so a front end needs none of its dialect's code: it
// can take the operands, attributes and regions of the generic form.
#pragma once

#include "oracle/import/core/Item.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/BitmaskEnum.h"
#include "llvm/ADT/StringSet.h"

#include <functional>

namespace memproof::oracle {

LLVM_ENABLE_BITMASK_ENUMS_IN_NAMESPACE();

class Blocks;
class Importer;

enum class Trait : uint16_t {
  None = 0,
  /// Its handler is right for a memref whose View does not simply mirror its
  /// type: one that is unranked, of vectors, or of a layout without strides.
  TakesUnranked = 1 << 0,
  TakesVectorCells = 1 << 1,
  TakesAnyLayout = 1 << 2,
  /// Its lowering packs elements of less than a byte, which memrefs do not.
  PacksLanes = 1 << 3,
  /// Its lowering looks at the sizes of its memrefs even if it touches no cell.
  MeasuresViews = 1 << 4,
  /// It can tell one layout of a buffer from another.
  SeesLayout = 1 << 5,
  /// It makes views that may reach outside their allocations.
  MayLeaveBounds = 1 << 6,
  AllocatesOnStack = 1 << 7,
  /// Its result is a tensor in the buffer of its first operand, which may be
  /// poison as a whole.
  ViewsTensor = 1 << 8,
  /// It surely leaves the buffers of its tensors alone.
  OnlyReadsTensors = 1 << 9,
  /// With a tensor, it shows that the module is headed for bufferization;
  /// unless it also SuitsTiles, and the tensor could be a tile.
  Bufferizes = 1 << 10,
  SuitsTiles = 1 << 11,
  /// See Summary::isStructured.
  IsStructured = 1 << 12,
  /// It is about the threads of a launch, so a function with it is a kernel.
  NeedsLaunch = 1 << 13,
  /// It is a function whose tensors are all tiles; see Summary::isTileProgram.
  IsTileProgram = 1 << 14,
  /// No text has it; see llvm/Pointers.h. It touches no cell and keeps no view.
  IsInternal = 1 << 15,
  LLVM_MARK_AS_BITMASK_ENUM(IsInternal)
};

struct OpRule {
  using Handler = std::function<void(Importer &, mlir::Operation *)>;

  /// Null for an op that is read where it is used, as a global is.
  Handler import;
  Trait traits = Trait::None;
  /// Of a terminator with successors: where it goes.
  std::function<void(Blocks &, mlir::Operation *)> branch = nullptr;
  /// Of a function: what comes before its body, each time that is inlined.
  Handler prologue = nullptr;
  /// Of an entry point whose arguments are not simply its parameters: declares
  /// those, and gives the arguments.
  std::function<Items(Importer &, mlir::Operation *)> parameters = nullptr;
  /// How it runs as an entry point. It gives false to run like any call.
  std::function<bool(Importer &, mlir::Operation *, const Items &)> enter =
      nullptr;
};

class Registry {
public:
  /// With our own front ends. Like passes and dialects, others are added for
  /// the whole process, before it checks anything.
  static Registry &get();

  /// `attributes` are the inherent ones that its handlers read, or that are
  /// only hints; any other makes an op unsupported. The ops that are added
  /// later get `traits`.
  void addDialect(llvm::StringRef name,
                  std::initializer_list<llvm::StringRef> attributes,
                  Trait traits = Trait::None);

  OpRule &add(llvm::StringRef name, OpRule::Handler handler,
              Trait traits = Trait::None);
  /// For an op of a dialect that is linked in: `function(importer, op)`.
  template <typename OpT, typename Function>
  OpRule &add(Function function, Trait traits = Trait::None) {
    return add(
        OpT::getOperationName(),
        [function](Importer &importer, mlir::Operation *op) {
          function(importer, mlir::cast<OpT>(op));
        },
        traits);
  }
  /// Lets `handler` import the op `name` of another front end. It gives false
  /// to leave an op to that one.
  void intercept(llvm::StringRef name,
                 std::function<bool(Importer &, mlir::Operation *)> handler);
  /// An op that the handler of its parent deals with.
  OpRule &addTerminator(llvm::StringRef name, Trait traits = Trait::None);
  template <typename... OpTs>
  void addTerminators() {
    (addTerminator(OpTs::getOperationName()), ...);
  }

  /// Each gives nothing for a type that is not its own. The first of these is
  /// for scalars, alone or as the elements of any shaped type.
  using ElementRule = std::function<std::optional<ScalarType>(mlir::Type)>;
  using TypeRule = std::function<std::optional<ValueType>(mlir::Type)>;
  std::vector<ElementRule> elementRules;
  std::vector<TypeRule> typeRules;
  /// They see each op before its handler does, for types that not every op may
  /// simply pass on.
  std::vector<OpRule::Handler> guards;

  const OpRule *find(mlir::Operation *op) const;
  bool knowsAttribute(llvm::StringRef dialect, llvm::StringRef name) const;
  /// Sorted.
  std::vector<llvm::StringRef> names() const;

private:
  struct Dialect {
    llvm::StringSet<> attributes;
    Trait traits = Trait::None;
  };

  llvm::StringMap<Dialect> dialects;
  llvm::StringMap<OpRule> ops;
};

inline bool has(Trait traits, Trait one) { return (traits & one) == one; }
/// None for an op that has no meaning.
Trait traitsOf(mlir::Operation *op);
inline bool has(mlir::Operation *op, Trait one) {
  return has(traitsOf(op), one);
}

} // namespace memproof::oracle
