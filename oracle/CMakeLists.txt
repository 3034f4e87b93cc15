# Everything here is blind to MLIR and to passes/, but for the importer.
memproof_library(MemproofOracle LINK MemproofSupport PkgConfig::Z3 SOURCES
  check/Causes.cpp
  check/Checker.cpp
  check/Claim.cpp
  check/CoverageGoals.cpp
  check/Describe.cpp
  check/Entries.cpp
  check/Evidence.cpp
  check/Examine.cpp
  check/Explain.cpp
  check/InputLimits.cpp
  check/Interference.cpp
  check/Precision.cpp
  check/Probe.cpp
  check/Probes.cpp
  check/Prover.cpp
  check/Reach.cpp
  check/Readings.cpp
  check/Replay.cpp
  check/Report.cpp
  check/Samples.cpp
  check/Search.cpp
  check/Shapes.cpp
  check/Strategies.cpp
  check/Tester.cpp
  check/Tidy.cpp
  check/Verdict.cpp
  concrete/Bytes.cpp
  concrete/Concrete.cpp
  concrete/Interpreter.cpp
  program/Faults.cpp
  program/Floats.cpp
  program/Operation.cpp
  program/Program.cpp
  solver/BitEncoding.cpp
  solver/Encoding.cpp
  solver/Expander.cpp
  solver/LinearEncoding.cpp
  solver/Solver.cpp
  solver/Worker.cpp
  symbolic/Facts.cpp
  symbolic/History.cpp
  symbolic/Logic.cpp
  symbolic/RewriteArithmetic.cpp
  symbolic/RewritePredicates.cpp
  symbolic/Packing.cpp
  symbolic/Reassociate.cpp
  symbolic/Sums.cpp
  symbolic/SymbolicRun.cpp
  symbolic/Terms.cpp
  symbolic/Unknowns.cpp)

memproof_library(MemproofImport MLIR LINK MemproofOracle MemproofIR SOURCES
  import/Attributes.cpp
  import/Backings.cpp
  import/Builder.cpp
  import/CheckModules.cpp
  import/Constants.cpp
  import/Globals.cpp
  import/Import.cpp
  import/ImportAddresses.cpp
  import/ImportAffine.cpp
  import/ImportBranches.cpp
  import/ImportBufferization.cpp
  import/ImportControl.cpp
  import/ImportEntry.cpp
  import/ImportExternalCalls.cpp
  import/ImportFloat.cpp
  import/ImportFunctions.cpp
  import/ImportGpu.cpp
  import/ImportInteger.cpp
  import/ImportLinalg.cpp
  import/ImportMemory.cpp
  import/ImportParallel.cpp
  import/ImportTensor.cpp
  import/ImportTile.cpp
  import/ImportVector.cpp
  import/ImportVectorMemory.cpp
  import/ImportViews.cpp
  import/Importer.cpp
  import/Linkage.cpp
  import/ModelFile.cpp
  import/ModelLibrary.cpp
  import/Models.cpp
  import/Pairing.cpp
  import/TensorUses.cpp
  import/Tensors.cpp
  import/Types.cpp)

# The machine's loops run over two or three dimensions, where unrolling only costs, and
# vector loads of a value stall on the two stores that have just written it.
set_source_files_properties(concrete/Interpreter.cpp symbolic/SymbolicRun.cpp PROPERTIES
  COMPILE_OPTIONS "-fno-unroll-loops;-fno-tree-vectorize;-fno-tree-slp-vectorize")
