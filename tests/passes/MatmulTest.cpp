// Promotion leaves exactly the global loads that the algorithm needs.
#include "passes/Passes.h"
#include "tests/Catch.h"
#include "tests/support/Samples.h"

#include "pipeline/subject/Subject.h"

using namespace memproof;
using namespace memproof::test;

namespace {

struct Matmul {
  int64_t m, n, k;
  /// The threads of a block.
  int64_t rows, columns;
  bool isFlat;

  std::string text() const {
    auto type = [&](int64_t x, int64_t y) {
      return isFlat ? llvm::formatv("memref<{0}xi32>", x * y).str()
                    : llvm::formatv("memref<{0}x{1}xi32>", x, y).str();
    };
    auto cell = [&](llvm::StringRef flat, llvm::StringRef square) {
      return isFlat ? flat : square;
    };
    return llvm::formatv(R"(
func.func @f(%A: {0} {{llvm.noalias}, %B: {1} {{llvm.noalias}, %C: {2} {{llvm.noalias}) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %N = arith.constant {3} : index
  %K = arith.constant {4} : index
  %nx = arith.constant {5} : index
  %ny = arith.constant {6} : index
  %wx = arith.constant {7} : index
  %wy = arith.constant {8} : index
  %zero = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %nx, %gy = %ny, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %wx, %sy = %wy, %sz = %c1) {{
    %y = arith.muli %by, %sy : index
    %i = arith.addi %y, %ty : index
    %j = gpu.global_id x
    %sum = scf.for %k = %c0 to %K step %c1 iter_args(%acc = %zero) -> i32 {{
      %iK = arith.muli %i, %K : index
      %ik = arith.addi %iK, %k : index
      %kN = arith.muli %k, %N : index
      %kj = arith.addi %kN, %j : index
      %a = memref.load %A[{9}] : {0}
      %b = memref.load %B[{10}] : {1}
      %p = arith.muli %a, %b : i32
      %s = arith.addi %acc, %p : i32
      scf.yield %s : i32
    }
    %iN = arith.muli %i, %N : index
    %ij = arith.addi %iN, %j : index
    memref.store %sum, %C[{11}] : {2}
    gpu.terminator
  }
  return
})",
                         type(m, k), type(k, n), type(m, n), n, k, n / columns,
                         m / rows, columns, rows, cell("%ik", "%i, %k"),
                         cell("%kj", "%k, %j"), cell("%ij", "%i, %j"));
  }
};

} // namespace

/// Also checks that the product is still the same.
static int64_t loadsAfter(llvm::StringRef pipeline, const Matmul &matmul) {
  registerPasses();
  static const auto context = makeContext();
  OwningModule module =
      llvm::cantFail(parseModule({"matmul", matmul.text()}, *context));
  const oracle::Program before = llvm::cantFail(importKernel(*module));
  for (const Step &step : llvm::cantFail(pipelineSubject(pipeline)))
    module = std::get<OwningModule>(step.apply(*module));
  const oracle::Program after = llvm::cantFail(importKernel(*module));
  Random random = randomFor(0);
  const Sample sample = makeSample(before.signature, false, random);
  const Interpretation result = interpret(after, sample);
  CHECK(result.obstacle.value_or("").empty());
  CHECK(result.ending.memory == interpret(before, sample).ending.memory);
  return result.counts.globalLoads;
}

// The small budget forces strips, with and without a tail.
static constexpr std::array kPipelines{"promote-to-shared", "kernel-O2",
                                       "promote-to-shared{budget=96}"};

TEST_CASE("with a block for each row, a matmul loads MK + MNK cells") {
  for (const char *pipeline : kPipelines)
    for (const int64_t m : {1, 3})
      for (const int64_t n : {1, 2, 5, 8})
        for (const int64_t k : {1, 3, 8, 13, 32, 37})
          for (const bool isFlat : {false, true}) {
            CAPTURE(pipeline, m, n, k, isFlat);
            CHECK(loadsAfter(pipeline, {m, n, k, 1, n, isFlat}) ==
                  (m * k) + (m * n * k));
          }
}

TEST_CASE("with blocks of TxT, a matmul loads 2MNK/T cells") {
  for (const char *pipeline : kPipelines)
    for (const int64_t t : {2, 3, 4})
      for (const auto &[m, n] : {std::pair(t, t), std::pair(2 * t, 3 * t)})
        for (const int64_t k : {1, 4, 7, 18})
          for (const bool isFlat : {false, true}) {
            CAPTURE(pipeline, m, n, k, t, isFlat);
            CHECK(loadsAfter(pipeline, {m, n, k, t, t, isFlat}) ==
                  2 * m * n * k / t);
          }
}
