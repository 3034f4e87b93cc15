#include "tests/property/tiny/Kernel.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::tiny;

namespace {

class Printer {
public:
  explicit Printer(const Kernel &kernel) : kernel(kernel) {}

  std::string print() && {
    const Contract &contract = kernel.contract;
    const char *typeOfB = contract.isStrided ? "!view" : "memref<2xi2>";
    line("!view = memref<2xi2, strided<[?], offset: ?>>");
    line("func.func @k(%A: memref<3xi2> {0}, %B: {1} {2}, %v0: i2) -> i2 {{",
         contract.isDistinct ? "{llvm.noalias}" : "", typeOfB,
         contract.overlapsItself ? "{memproof.self_overlap}" : "");
    for (const int value : {0, 1, 2})
      line("%c{0} = arith.constant {0} : index", value);
    line("%back = arith.constant -1 : index");
    slice(kFrontOfA, "%c0");
    slice(kBackOfA, "%c1");
    line("%v{0} = memref.cast %B : {1} to !view", +kB, typeOfB);
    if (kernel.dialect == Dialect::Tokens)
      line("%t{0} = tile.make_token", +kRootToken);
    block(kernel.body);
    line("return %v{0} : i2\n}", +kernel.result);
    return std::move(text);
  }

private:
  template <typename... Ts>
  void line(const char *format, const Ts &...values) {
    text += llvm::formatv(/*Validate=*/false, format, values...);
    text += "\n";
  }

  /// Emits an op with a result, and gives its name.
  template <typename... Ts>
  std::string temporary(const char *format, const Ts &...values) {
    const std::string name = "%" + std::to_string(temporaries++);
    text += name + " = ";
    line(format, values...);
    return name;
  }

  std::string lowBit(Id value) {
    return temporary("arith.trunci %v{0} : i2 to i1", +value);
  }

  std::string index(Index mode, Id value) {
    if (mode == Index::LowBit)
      return temporary("arith.index_castui {0} : i1 to index", lowBit(value));
    if (mode == Index::Whole)
      return temporary("arith.index_castui %v{0} : i2 to index", +value);
    return mode == Index::Zero ? "%c0" : "%c1";
  }

  void slice(Id id, const std::string &offset) {
    line("%v{0} = memref.subview %A[{1}] [2] [%c1] : memref<3xi2> to !view",
         +id, offset);
  }

  void block(const Block &statements) {
    for (const Statement &statement : statements)
      print(statement);
  }

  void arithmetic(const Statement &s) {
    constexpr std::array kNames{
        "addi",  "addi",  "subi",  "muli",  "andi",     "xori",     "shli",
        "divui", "divsi", "remui", "minsi", "cmpi eq,", "cmpi ult,"};
    const auto op = static_cast<Arithmetic>(s.detail);
    const std::string applied = llvm::formatv(
        "arith.{0} %v{1}, %v{2} {3} : i2", kNames[s.detail], +s.values[0],
        +s.values[1], op == Arithmetic::AddNsw ? "overflow<nsw>" : "");
    if (op < Arithmetic::Equal)
      line("%v{0} = {1}", +s.id, applied);
    else
      line("%v{0} = arith.extui {1} : i1 to i2", +s.id,
           temporary("{0}", applied));
  }

  void access(const Statement &s) {
    std::string cell =
        llvm::formatv("%v{0}[{1}]", +s.buffers[0], index(s.index, s.values[0]));
    const unsigned id = s.id, value = s.values[1];
    if (s.kind == Kind::Atomic)
      return line(
          "%v{0} = memref.atomic_rmw {1} %v{2}, {3} : (i2, !view) -> i2", id,
          std::array{"addi", "assign", "maxu"}[s.detail], value, cell);
    if (kernel.dialect == Dialect::MemRef)
      return s.kind == Kind::Load
                 ? line("%v{0} = memref.load {1} : !view", id, cell)
                 : line("memref.store %v{0}, {1} : !view", value, cell);

    if (s.detail == 0)
      cell += " extent [" + index(Index::LowBit, s.values[2]) + "]";
    const bool hasTokens = kernel.dialect == Dialect::Tokens;
    if (hasTokens)
      cell += " after " + temporary("tile.join_tokens %t{0}, %t{1}",
                                    +s.tokens[0], +s.tokens[1]);
    if (s.kind == Kind::Store)
      return line(
          hasTokens ? "%t{0} = tile.store {1}, {2} : tensor<1xi2>, !view"
                    : "tile.store {1}, {2} : tensor<1xi2>, !view",
          id, temporary("tensor.splat %v{0} : tensor<1xi2>", value), cell);
    line(hasTokens ? "%tile{0}, %t{0} = tile.load {1} : !view -> tensor<1xi2>"
                   : "%tile{0} = tile.load {1} : !view -> tensor<1xi2>",
         id, cell);
    line("%v{0} = tensor.extract %tile{0}[%c0] : tensor<1xi2>", id);
  }

  void region(const Statement &s, unsigned which, const char *terminator) {
    if (s.kind != Kind::If)
      line("%v{0} = arith.index_castui %i{1} : index to i2", s.id + 1, +s.id);
    block(s.regions[which]);
    line(terminator, +s.values[which + 1]);
  }

  void print(const Statement &s) {
    const unsigned id = s.id, first = s.buffers[0], second = s.buffers[1];
    switch (s.kind) {
    case Kind::Constant:
      return line("%v{0} = arith.constant {1} : i2", id, +s.detail);
    case Kind::Poison:
      return line("%v{0} = ub.poison : i2", id);
    case Kind::Arithmetic:
      return arithmetic(s);
    case Kind::Select:
      return line("%v{0} = arith.select {1}, %v{2}, %v{3} : i2", id,
                  lowBit(s.values[0]), +s.values[1], +s.values[2]);
    case Kind::Load:
    case Kind::Store:
    case Kind::Atomic:
      return access(s);
    case Kind::If:
      line("%v{0} = scf.if {1} -> i2 {{", id, lowBit(s.values[0]));
      region(s, 0, "scf.yield %v{0} : i2\n} else {{");
      return region(s, 1, "scf.yield %v{0} : i2\n}");
    case Kind::For:
      line("%v{0} = scf.for %i{0} = %c0 to {1} step %c1 iter_args(%v{2} = "
           "%v{3}) -> i2 {{",
           id, s.index == Index::One ? "%c2" : index(s.index, s.values[0]),
           id + 2, +s.values[2]);
      return region(s, 0, "scf.yield %v{0} : i2\n}");
    case Kind::Alloc:
      return line("%v{0} = memref.cast {1} : memref<2xi2> to !view", id,
                  temporary("memref.alloc() : memref<2xi2>"));
    case Kind::Slice:
      return slice(id, index(s.index, s.values[0]));
    case Kind::Reverse:
      return line(
          "%v{0} = memref.subview %v{1}[%c1] [2] [%back] : !view to !view", id,
          first);
    case Kind::Pick:
      return line("%v{0} = arith.select {1}, %v{2}, %v{3} : !view", id,
                  lowBit(s.values[0]), first, second);
    case Kind::Copy:
      return line("memref.copy %v{0}, %v{1} : !view to !view", first, second);
    case Kind::Free:
      return line("memref.dealloc %v{0} : !view", first);
    case Kind::Parallel:
      line("scf.parallel (%i{0}) = (%c0) to (%c2) step (%c1) {{", id);
      return region(s, 0, "}");
    case Kind::Launch:
      line("gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = "
           "%c1) "
           "threads(%i{0}, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {{",
           id);
      return region(s, 0, "gpu.terminator\n}");
    case Kind::Barrier:
      return line("gpu.barrier");
    }
  }

  const Kernel &kernel;
  std::string text;
  unsigned temporaries = 0;
};

} // namespace

std::string tiny::toMlir(const Kernel &kernel) {
  return Printer(kernel).print();
}
