// Makes the objects that generate one kernel, and hands each what it needs.
// Only the table of profiles knows this class.
#pragma once

#include "fuzz/generator/Aliases.h"
#include "fuzz/generator/Allocations.h"
#include "fuzz/generator/Cells.h"
#include "fuzz/generator/Control.h"
#include "fuzz/generator/Generate.h"
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/Regions.h"
#include "fuzz/generator/Spaces.h"
#include "fuzz/generator/Tiles.h"
#include "fuzz/generator/Twins.h"

namespace memproof::fuzz {

class Generator {
public:
  Generator(mlir::ModuleOp module, const Profile &profile, Choices &choices);
  // The parts refer to each other.
  Generator(const Generator &) = delete;
  Generator &operator=(const Generator &) = delete;

  /// Calls `Member`, such as `&TileStatements::storeTile`, on the part that has
  /// it.
  template <auto Member>
  void emit() {
    call(Member);
  }

  // Plain runs of the profile's statements.
  void sequentialKernel();
  void longKernel();
  void regionKernel();
  void twinKernel();

  // Kernels that have a generator of their own.
  void affineKernel() {
    emitAffineKernel(kernel, buffers, scalars, statements);
  }
  void tensorKernel() { emitTensorKernel(kernel, scalars); }
  void linalgKernel() { emitLinalgKernel(kernel, scalars); }
  void vectorKernel() { emitVectorKernel(kernel, scalars); }
  void barrierKernel() { emitBarrierKernel(kernel, scalars); }
  void gridKernel() {
    emitGridKernel(kernel, buffers, scalars, statements, allocations);
  }
  void launchKernel() { emitLaunchKernel(kernel, scalars); }
  void messageKernel() { emitMessageKernel(kernel, scalars); }
  void loopKernel() {
    emitLoopKernel(kernel, buffers, scalars, statements, cells);
  }
  void nestedLaunchKernel() { emitNestedLaunchKernel(kernel, scalars); }
  void integerKernel() { emitIntegerKernel(kernel); }
  void floatKernel() { emitFloatKernel(kernel); }
  void promotionKernel() { emitPromotionKernel(kernel, scalars); }
  void stagedKernel() {
    emitStagedKernel(kernel, buffers, scalars, statements);
  }
  void workgroupKernel() { emitWorkgroupKernel(kernel, scalars); }
  void sharingKernel() { emitSharingKernel(kernel, scalars); }
  void pipelinedKernel() { emitPipelinedKernel(kernel, scalars); }
  void unpipelinedKernel() { emitUnpipelinedKernel(kernel, scalars); }
  void dmaKernel() { emitDmaKernel(kernel, scalars); }
  void subgroupKernel() { emitSubgroupKernel(kernel, scalars); }
  void allReduceKernel() { emitAllReduceKernel(kernel, scalars); }
  void lookalikeKernel() { emitLookalikeKernel(kernel); }
  void widthKernel() { emitWidthKernel(kernel); }
  void counterKernel() { emitCounterKernel(kernel); }

private:
  template <typename Part>
  void call(void (Part::*member)()) {
    const auto parts = std::tie(cells, tiles, aliases, allocations, control,
                                regions, twins, spaces);
    (std::get<Part &>(parts).*member)();
  }

  KernelBuilder kernel;
  Statements statements;
  Buffers buffers{kernel};
  Scalars scalars{kernel, buffers};
  Views views{kernel, scalars};
  CellStatements cells{kernel, buffers, scalars};
  TileStatements tiles{kernel, buffers, scalars, statements};
  AliasStatements aliases{kernel, buffers, scalars, statements,
                          views,  cells,   tiles};
  AllocationStatements allocations{kernel,     buffers, scalars,
                                   statements, views,   cells};
  ControlStatements control{kernel, buffers, scalars,    statements,
                            views,  tiles,   allocations};
  RegionStatements regions{kernel, buffers, scalars, statements, views};
  TwinStatements twins{kernel, buffers, scalars, statements};
  SpaceStatements spaces{kernel, buffers, statements, views};
};

} // namespace memproof::fuzz
