#include "bench/proofs/Kernels.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using llvm::formatv;

std::string bench::matmul(Matmul form, std::optional<unsigned> size) {
  std::string text =
      formatv("!m = memref<{0}x{0}xf32>\n", size ? std::to_string(*size) : "?");
  text +=
      R"(func.func @k(%A: !m {llvm.noalias}, %B: !m {llvm.noalias}, %C: !m {llvm.noalias}) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %tile = arith.constant 16 : index
)";
  text += size ? formatv("%size = arith.constant {0} : index\n", *size).str()
               : "%size = memref.dim %C, %zero : !m\n";
  const bool isTiled = form != Matmul::Plain;
  for (const char counter : llvm::StringRef(isTiled ? "ijk" : ""))
    text += formatv("scf.for %{0}0 = %zero to %size step %tile {{\n"
                    "%{0}2 = arith.addi %{0}0, %tile : index\n"
                    "%{0}1 = arith.minsi %{0}2, %size : index\n",
                    counter);
  for (const char counter : llvm::StringRef("ijk"))
    text += formatv(isTiled ? "scf.for %{0} = %{0}0 to %{0}1 step %one {{\n"
                            : "scf.for %{0} = %zero to %size step %one {{\n",
                    counter);
  text += R"(%a = memref.load %A[%i, %k] : !m
%b = memref.load %B[%k, %j] : !m
%c = memref.load %C[%i, %j] : !m
%product = arith.mulf %a, %b : f32
%sum = arith.addf %c, %product : f32
)";
  if (form == Matmul::WrongCell)
    text += R"(%ij = arith.andi %i, %j : index
%ijk = arith.andi %ij, %k : index
%last = arith.subi %size, %one : index
%skips = arith.cmpi eq, %ijk, %last : index
%wrong = arith.select %skips, %c, %sum : f32
)";
  text += formatv("memref.store {0}, %C[%i, %j] : !m\n",
                  form == Matmul::WrongCell ? "%wrong" : "%sum");
  return text + std::string(isTiled ? 6 : 3, '}') + "\nreturn\n}\n";
}

std::string bench::staged(unsigned cells, bool hasBuffer) {
  std::string text = formatv(R"(!m = memref<{0}xi32>
func.func @k(%A: !m, %B: !m) {{
%one = arith.constant 1 : i32
%three = arith.constant 3 : i32
)",
                             cells);
  auto forEachCell = [&](const std::string &format) {
    for (unsigned cell = 0; cell < cells; ++cell)
      text += formatv(format.c_str(), cell);
  };
  const std::string compute = "%i{0} = arith.constant {0} : index\n"
                              "%a{0} = memref.load %A[%i{0}] : !m\n"
                              "%p{0} = arith.muli %a{0}, %three : i32\n"
                              "%v{0} = arith.addi %p{0}, %one : i32\n";
  if (!hasBuffer) {
    forEachCell(compute);
    forEachCell("memref.store %v{0}, %B[%i{0}] : !m\n");
    return text + "return\n}\n";
  }
  text += "%T = memref.alloc() : !m\n";
  forEachCell(compute + "memref.store %v{0}, %T[%i{0}] : !m\n");
  forEachCell("%t{0} = memref.load %T[%i{0}] : !m\n"
              "memref.store %t{0}, %B[%i{0}] : !m\n");
  return text + "memref.dealloc %T : !m\nreturn\n}\n";
}

std::string memproof::bench::manyFunctions(unsigned count) {
  std::string text;
  for (unsigned number = 0; number < count; ++number)
    text += "func.func @k" + std::to_string(number) +
            R"((%A: memref<8xi32>, %B: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %a = affine.load %A[%i] : memref<8xi32>
    %b = affine.load %A[%i] : memref<8xi32>
    %s = arith.addi %a, %b : i32
    affine.store %s, %B[%i] : memref<8xi32>
  }
  return
}
)";
  return text;
}
