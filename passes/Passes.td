#ifndef MEMPROOF_PASSES_PASSES_TD
#define MEMPROOF_PASSES_PASSES_TD

include "passes/scalar/ScalarPasses.td"
include "passes/support/PassBase.td"

def ThreadTokensPass : Memproof_Pass<"thread-tokens"> {
  let summary = "Turn the program order of tile accesses into tokens";
  let description = [{
    A load waits for the last store of every alias set that meets its own; a
    store or an atomic waits for all their accesses. A release waits for every
    set, and everything after an acquire waits for it. `scf.if`, `scf.for` and
    `scf.while` carry the tokens that some later access needs.

    Disjoint ranges of one buffer need no edge, and neither do the iterations
    of a counted loop whose tiles cannot meet.

    A function with other memory ops, or already in token form, is left alone.
  }];
  let dependentDialects = ["::memproof::tile::TileDialect"];
  let statistics = [
    Statistic<"numAccesses", "accesses", "Accesses given a token">,
    Statistic<"numJoins", "joins", "Token joins made">,
    Statistic<"numCarried", "carried", "Tokens carried by branches and loops">,
    Statistic<"numParallelStores", "parallel-stores",
              "Writes that do not wait for earlier iterations of their loop">
  ];
}

def DropTokensPass : Memproof_Pass<"drop-tokens"> {
  let summary = "Put tile accesses that take tokens in program order";
  let description = [{
    That is one of the orders which their tokens allow. `thread-tokens` can then
    give them new ones. The ops that pass the old ones around are left to
    `canonicalize`.
  }];
  let statistics = [
    Statistic<"numAccesses", "accesses", "Accesses that have lost their token">
  ];
}

def MergeAllocsPass : Memproof_Pass<"merge-allocs", [
    Option<"planner", "planner", "::memproof::PlannerKind",
           "::memproof::PlannerKind::SizeFirst", "How buffers are placed", [{
      ::llvm::cl::values(
          clEnumValN(::memproof::PlannerKind::SizeFirst, "size-first",
                     "The largest first, for a small arena"),
          clEnumValN(::memproof::PlannerKind::HotFirst, "hot-first",
                     "In the most recently freed space, for cache hits"))
    }]>,
    Option<"liftSlices", "lift-slices", "bool", "false",
           "Lift the arena of a parallel op with a static thread count out of "
           "it, as one slice per thread">,
    Option<"alignment", "alignment", "unsigned", "1",
           "The least alignment of any buffer, in bytes">]> {
  let summary = "Merge static allocations into one arena per scope";
  let description = [{
    Replaces each static `memref.alloc` by a `memref.view` into one aligned `i8`
    arena per allocation scope and memory space. A scope is the body of a
    function, a parallel loop or a launch. Two buffers share bytes only if the
    lifetime of one ends before that of the other begins.

    The workgroup attributions of a launch or a kernel are merged likewise, and
    share bytes only across a barrier. In token form, sharing takes a token.

    Buffers that escape, or that outlive their loop iteration, are left alone.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::memref::MemRefDialect"];
  let statistics = [
    Statistic<"numBuffers", "buffers", "Allocations merged">,
    Statistic<"numBufferBytes", "buffer-bytes", "Their total size">,
    Statistic<"numArenas", "arenas", "Arenas made">,
    Statistic<"numArenaBytes", "arena-bytes", "Total size of the arenas">,
    Statistic<"numLiftedArenas", "lifted-arenas",
              "Arenas lifted out of a parallel op">
  ];
}

def TileToMemRefPass : Memproof_Pass<"tile-to-memref"> {
  let summary = "Lower tiles to buffers, copies and loops";
  let description = [{
    A load becomes a view, an allocation and a copy, filled first where `other`
    is needed; one that may reach its wrap point, two copies. Arithmetic,
    gathers, scatters and atomics become loops that stand where the op stood.
    Tokens are dropped, since text order is one of the orders that they allow.

    No tensors remain: a function that cannot be lowered completely is left
    alone.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::memref::MemRefDialect",
                           "::mlir::scf::SCFDialect"];
  let statistics = [
    Statistic<"numOps", "ops", "Ops lowered">,
    Statistic<"numBuffers", "buffers", "Buffers allocated for tiles">,
    Statistic<"numFills", "fills", "Tiles filled with their padding">,
    Statistic<"numSplits", "splits", "Accesses split at a wrap point">,
    Statistic<"numStrengthened", "strengthened", "Atomics made acq_rel">
  ];
}

def CopyToSubviewPass : Memproof_Pass<"copy-to-subview"> {
  let summary = "Read a copy's source in place of the copy";
  let description = [{
    Drops an allocation and the `memref.copy` that fills it, if the buffer is
    otherwise only read, and if between the copy and the last read no release
    occurs and no cell of the source is written before it is read, or freed.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::memref::MemRefDialect"];
  let statistics = [
    Statistic<"numCopies", "copies", "Copies dropped">,
    Statistic<"numKept", "kept", "Copies into a local buffer that stay">,
    Statistic<"numBytes", "bytes", "Static bytes no longer allocated">
  ];
}

def PromoteToSharedPass : Memproof_Pass<"promote-to-shared", [
    Option<"budget", "budget", "uint64_t", "49152",
           "The bytes of workgroup memory that a block may have">]> {
  let summary = "Stage what a block reuses in workgroup memory";
  let description = [{
    In a `gpu.launch` or a kernel with a constant block size, the threads of a
    block copy the cells that they reuse into workgroup memory, wait at a
    barrier, and then use the copy. A tile that is too large is refilled in
    strips of a loop. The cells that the block wrote are copied back.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::gpu::GPUDialect",
                           "::mlir::memref::MemRefDialect",
                           "::mlir::scf::SCFDialect"];
  let statistics = [
    Statistic<"numTiles", "tiles", "Tiles promoted">,
    Statistic<"numBytes", "bytes", "Their size">,
    Statistic<"numRefilled", "refilled", "Those that a loop refills">,
    Statistic<"numWritten", "written", "Those that are copied back">
  ];
}

#endif
