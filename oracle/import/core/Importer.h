// Walks the ops of one entry point, hands each to its handler (Registry.h), and
// keeps what each value has become.
//
// An importer reads what an op says and nothing more: it uses none of MLIR's
// folders, analyses or lowerings.
#pragma once

#include "oracle/import/Import.h"
#include "oracle/import/core/Registry.h"
#include "oracle/import/core/Types.h"
#include "oracle/kernel/Builder.h"

#include "mlir/IR/SymbolTable.h"

namespace memproof::oracle {

/// What follows from the two modules as wholes.
struct Conventions {
  /// They are headed for bufferization, so a tensor comes and goes as a buffer,
  /// and not as a list of scalars.
  bool passesBuffers = false;
  /// Some tensor is made of a buffer, and so may have a home.
  bool hasLeases = false;
  /// Some materialization is `restrict`, so it matters what tensors are made
  /// of.
  bool hasRestrictDestination = false;
  /// Every to_tensor and to_buffer is taken for the alias that it will become.
  bool sharesFutureBuffers = false;
  /// The source has clones, so that writing to one is ambiguous and no fault.
  bool toleratesClones = false;
  /// Some op SeesLayout.
  bool observesLayouts = false;
  unsigned subgroupSize = 0;
};

class Importer {
public:
  Importer(Builder &b, const ImportOptions &options, Conventions conventions)
      : b(b), kernel(b.kernel), options(options), conventions(conventions) {}

  /// Keeps the first complaint. Importing then winds down, with stand-ins for
  /// the values that it has skipped.
  void unsupported(mlir::Operation *op, const llvm::Twine &reason);
  const std::optional<Unsupported> &failure() const { return complaint; }
  bool hasFailed() const { return complaint.has_value(); }
  /// Adds to Summary::assumes.
  void assume(llvm::StringRef reading) {
    if (!llvm::is_contained(kernel.assumes, reading))
      kernel.assumes.push_back(reading.str());
  }

  // Values.
  Item get(mlir::Value value);
  Items get(mlir::ValueRange values);
  void set(mlir::Value value, Item item) { items[value] = std::move(item); }
  void set(mlir::ValueRange values, const Items &from);
  Reg scalar(mlir::Value value);
  Regs scalars(mlir::ValueRange values);
  Reg scalar(mlir::OpFoldResult value);
  Regs scalars(llvm::ArrayRef<mlir::OpFoldResult> values);
  /// Reads all of a scalar, a vector or a tensor.
  Reg tile(mlir::Value value);
  /// Reads one lane of it.
  Reg lane(mlir::Value value, Point point);
  /// That of a memref, or one through which a tensor or a vector is read.
  View view(mlir::Value value);
  /// `values` as a region, a call or a branch hands them on.
  Items passOn(mlir::ValueRange values);

  /// With new values, not yet defined, for whatever `type` leaves open.
  Item fresh(mlir::Type type);
  Item fresh(const ValueType &type, bool isWorkgroupMemory = false);
  Items fresh(mlir::TypeRange types);
  Item poison(mlir::Type type);
  /// The values of `item` that fresh() would make anew.
  Regs slots(const Item &item, mlir::Type type);
  Regs slots(const Items &items, mlir::TypeRange types);

  // Regions.
  /// Imports a block's ops, and gives its terminator.
  mlir::Operation *importOps(mlir::Block &block);
  /// Imports a region in place, with its allocation scope, and gives what it
  /// yields.
  Items importRegion(mlir::Region &region, const Items &arguments,
                     mlir::TypeRange resultTypes);
  /// Calls `emit` just before `op` is next imported.
  void doBefore(mlir::Operation *op, std::function<void()> emit) {
    due[op].push_back(std::move(emit));
  }

  /// The one `State` in which some handlers keep what they share.
  template <typename State>
  State &state() {
    std::shared_ptr<void> &slot = states[&kKey<State>];
    if (!slot)
      slot = std::make_shared<State>();
    return *static_cast<State *>(slot.get());
  }

  Builder &b;
  Kernel &kernel;
  const ImportOptions &options;
  const Conventions conventions;
  mlir::SymbolTableCollection symbols;

private:
  template <typename State>
  static constexpr char kKey = 0;

  const Item *find(mlir::Value value) const;
  void importOp(mlir::Operation *op);
  /// Fills Kernel::poisonOperands for `op`.
  void notePoisonOperands(mlir::Operation *op);

  std::optional<Unsupported> complaint;
  llvm::DenseMap<mlir::Value, Item> items;
  llvm::DenseMap<mlir::Operation *, std::vector<std::function<void()>>> due;
  llvm::SmallDenseMap<const void *, std::shared_ptr<void>> states;
};

} // namespace memproof::oracle
