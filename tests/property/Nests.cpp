#include "tests/property/Nests.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using llvm::formatv;
using std::string;

namespace {

class NestWriter {
public:
  explicit NestWriter(fuzz::Choices &choices) : choices(choices) {}

  string write() {
    const bool isStatic = below(3) == 0;
    for (const char *name : {"%A", "%B", "%T"})
      buffers.push_back({name, isStatic ? "memref<6xi32>" : "memref<?xi32>"});
    const string type = buffers.front().type;
    const char *promise = below(3) == 0 ? "" : " {llvm.noalias}";
    text = formatv(
        "func.func @k(%A: {0}{1}, %B: {0}{1}, %M: memref<4x6xi32>{1}, "
        "%D: memref<?x?xi32>{1}, %n: index, %b: i8, %x: i32) -> i32 {{\n",
        type, promise);
    buffers.push_back({"%M", "memref<4x6xi32>"});
    for (unsigned number = 0; number < 7; ++number)
      text += formatv("%c{0} = arith.constant {0} : index\n", number);
    text += formatv("%size = memref.dim %A, %c0 : {0}\n", type);
    text += formatv("%T = memref.alloc({1}) : {0}\n", type,
                    isStatic ? "" : "%size");
    if (below(4) != 0)
      text += formatv("memref.copy %A, %T : {0} to {0}\n", type);
    text += "%row = memref.subview %M[1, 1] [1, 4] [1, 1] : memref<4x6xi32> to "
            "memref<4xi32, strided<[1], offset: 7>>\n";
    buffers.push_back({"%row", "memref<4xi32, strided<[1], offset: 7>>"});
    if (below(3) == 0)
      addRow();
    if (below(6) == 0)
      addChoice();
    if (below(12) == 11) {
      const string fits = define("arith.cmpi sle, %n, %size : index");
      text += "cf.assert " + fits + ", \"too long\"\n";
    }
    if (below(5) == 0) {
      text += "%table = memref.alloca() : memref<6xindex>\n"
              "scf.for %t = %c0 to %c6 step %c1 {\n";
      counters.emplace_back("%t");
      const string entry = index();
      counters.clear();
      text += "memref.store " + entry + ", %table[%t] : memref<6xindex>\n}\n";
      hasTable = true;
    }
    statements();
    return text + "return " + values.back() + " : i32\n}\n";
  }

private:
  struct Buffer {
    string name, type;
  };

  size_t below(size_t count) { return choices.below(count); }
  template <typename T>
  T oneOf(const std::vector<T> &all) {
    return all[below(all.size())];
  }
  string define(const string &op) {
    const string name = "%v" + std::to_string(count++);
    text += name + " = " + op + "\n";
    return name;
  }
  string constant(size_t most) {
    return "%c" + std::to_string(below(most + 1));
  }
  string counter() { return counters.empty() ? constant(3) : oneOf(counters); }

  /// Of a matrix whose strides are dynamic.
  void addRow() {
    const string type = "memref<?xi32, strided<[?], offset: ?>>";
    text += "%rows = memref.dim %D, %c0 : memref<?x?xi32>\n"
            "%columns = memref.dim %D, %c1 : memref<?x?xi32>\n";
    const bool isCopied = below(2) == 0;
    if (isCopied)
      text += "%E = memref.alloc(%rows, %columns) : memref<?x?xi32>\n"
              "memref.copy %D, %E : memref<?x?xi32> to memref<?x?xi32>\n";
    for (const char *name : {"%line", "%other"}) {
      const bool isRow = below(2) == 0;
      const string at = oneOf<string>({"%c0", "%c1", "%n"}),
                   start = constant(1);
      const string rest = define(formatv("arith.subi {0}, {1} : index",
                                         isRow ? "%columns" : "%rows", start));
      text += formatv(
          "{0} = memref.subview {1}[{2}] [{3}] [%c1, %c1] : "
          "memref<?x?xi32> to {4}\n",
          name, isCopied ? "%E" : "%D",
          formatv("{0}, {1}", isRow ? at : start, isRow ? start : at).str(),
          isRow ? "1, " + rest : rest + ", 1", type);
      buffers.push_back({name, type});
    }
    if (below(4) == 0)
      text += formatv("memref.copy %line, %other : {0} to {0}\n", type);
  }

  void addChoice() {
    const string type = buffers.front().type,
                 isLow =
                     define("arith.cmpi slt, %n, " + constant(3) + " : index");
    text += formatv("%either = arith.select {0}, {1}, %T : {2}\n", isLow,
                    oneOf<string>({"%A", "%B"}), type);
    buffers.push_back({"%either", type});
  }

  string index() {
    if (hasTable && below(4) == 0)
      return define("memref.load %table[" + counter() + "] : memref<6xindex>");
    if (below(3) != 0)
      return counter();
    const string a = counter(), b = below(2) == 0 ? counter() : constant(2);
    const string op =
        oneOf<string>({"addi", "subi", "muli", "minsi", "maxui", "andi"});
    string sum = define(formatv("arith.{0} {1}, {2} : index", op, a, b));
    if (below(2) == 0)
      return sum;
    return define(formatv("arith.{0} {1}, %c{2} : index",
                          oneOf<string>({"remui", "remsi", "divsi", "shrui"}),
                          sum, 2 + below(3)));
  }

  string bound() {
    const string base =
        oneOf<string>({"%size", "%size", "%c4", "%n", counter()});
    return below(3) != 0
               ? base
               : define(formatv("arith.{0} {1}, {2} : index",
                                oneOf<string>({"subi", "addi", "minsi"}), base,
                                constant(3)));
  }

  string cell() {
    const Buffer buffer = oneOf(buffers);
    const string first = index();
    return formatv("{0}[{1}] : {2}", buffer.name,
                   buffer.name == "%M" ? first + ", " + index() : first,
                   buffer.type);
  }

  string value() {
    if (below(5) == 0)
      return below(2) == 0
                 ? oneOf(values)
                 : define("arith.index_cast " + index() + " : index to i32");
    string loaded = define("memref.load " + cell());
    if (below(3) == 0)
      return loaded;
    const string op = oneOf<string>({"addi", "subi", "muli"}),
                 other = oneOf(values);
    return define(formatv("arith.{0} {1}, {2}{3} : i32", op, other, loaded,
                          below(6) == 0 ? " overflow<nsw>" : ""));
  }

  /// Gives the last value of the region.
  string region(const std::vector<string> &moreCounters,
                const string &carried) {
    const llvm::SaveAndRestore deeper(depth, depth + 1);
    const llvm::SaveAndRestore outerCounters(counters), outerValues(values);
    llvm::append_range(counters, moreCounters);
    if (!carried.empty())
      values.push_back(carried);
    statements();
    return values.back();
  }

  void loop() {
    const string id = std::to_string(count++),
                 lower = below(3) == 0 ? index() : "%c0", upper = bound(),
                 first = oneOf(values);
    text += formatv("%r{0} = scf.for {5} %i{0} = {1} to {2} step %c{3} "
                    "iter_args(%a{0} = {4}) -> i32 {{\n",
                    id, lower, upper, 1 + (below(4) / 3), first,
                    below(12) == 11 ? "unsigned" : "");
    const string last = region({"%i" + id}, "%a" + id);
    text += "scf.yield " + last + " : i32\n}\n";
    values.push_back("%r" + id);
  }

  /// It carries a subscript that goes round a ring, grows, or lags behind the
  /// counter. Some only seem to do so in the first trips.
  void pipelinedLoop() {
    const string id = std::to_string(count++), upper = bound(),
                 first = below(4) == 0 ? index() : constant(2);
    text += formatv("%r{0} = scf.for %i{0} = {1} to {2} step %c{3} "
                    "iter_args(%s{0} = {4}) -> index {{\n",
                    id, constant(1), upper, 1 + (below(4) / 3), first);
    const string slot = "%s" + id;
    region({slot, slot, "%i" + id}, "");
    string next =
        define(formatv("arith.addi {0}, {1} : index",
                       below(4) == 0 ? "%i" + id : slot, constant(2)));
    if (below(2) == 0) {
      const string wraps =
          define(formatv("arith.cmpi {0}, {1}, %c{2} : index",
                         oneOf<string>({"sge", "eq"}), next, 2 + below(4)));
      next = define(formatv("arith.select {0}, %c0, {1} : index", wraps, next));
    }
    text += "scf.yield " + next + " : index\n}\n";
    values.push_back(define("arith.index_cast %r" + id + " : index to i32"));
  }

  void whileLoop() {
    const string id = std::to_string(count++), upper = bound(),
                 first = oneOf(values);
    text +=
        formatv("%r{0}:2 = scf.while (%j{0} = %c0, %w{0} = {1}) : (index, i32) "
                "-> (index, i32) {{\n",
                id, first);
    const string goesOn =
        define(formatv("arith.cmpi slt, %j{0}, {1} : index", id, upper));
    text += formatv("scf.condition({1}) %j{0}, %w{0} : index, i32\n} do {{\n"
                    "^bb0(%i{0}: index, %a{0}: i32):\n",
                    id, goesOn);
    const string last = region({"%i" + id}, "%a" + id),
                 next = define("arith.addi %i" + id + ", %c1 : index");
    text += formatv("scf.yield {0}, {1} : index, i32\n}\n", next, last);
    values.push_back("%r" + id + "#1");
  }

  /// It carries a vector, of which a mask lets some lanes be read.
  void vectorLoop() {
    const string id = std::to_string(count++), upper = bound(),
                 first = oneOf(values);
    const Buffer buffer = buffers[below(3)];
    text += formatv("%s{0} = vector.broadcast {1} : i32 to vector<2xi32>\n"
                    "%r{0} = scf.for %i{0} = %c0 to {2} step %c{3} "
                    "iter_args(%a{0} = %s{0}) "
                    "-> vector<2xi32> {{\n"
                    "%left{0} = arith.subi {2}, %i{0} : index\n"
                    "%m{0} = vector.create_mask %left{0} : vector<2xi1>\n"
                    "%l{0} = vector.transfer_read {4}[%i{0}], %x, %m{0} : {5}, "
                    "vector<2xi32>\n"
                    "%y{0} = arith.subi %l{0}, %a{0} : vector<2xi32>\n"
                    "%z{0} = vector.shuffle %y{0}, %a{0} [{6}, {7}] : "
                    "vector<2xi32>, vector<2xi32>\n"
                    "scf.yield %z{0} : vector<2xi32>\n}\n",
                    id, first, upper, 1 + below(2), buffer.name, buffer.type,
                    below(3), below(3));
    values.push_back(define(formatv(
        "vector.extract %r{0}[{1}] : i32 from vector<2xi32>", id, below(2))));
  }

  void affineLoop() {
    const string id = std::to_string(count++);
    text += formatv("affine.for %i{0} = {1} to {2} {{\n", id, below(2),
                    oneOf<string>({"%size", "4", "6", "%n"}));
    region({"%i" + id}, "");
    text += "}\n";
  }

  /// Its counter comes near 127, and a sum of it wraps.
  void narrowLoop() {
    const string id = std::to_string(count++),
                 lower =
                     define(formatv("arith.constant {0} : i8", 122 + below(4))),
                 step =
                     define(formatv("arith.constant {0} : i8", 1 + below(3)));
    text += formatv("scf.for %i{0} = {1} to %b step {2} : i8 {{\n", id, lower,
                    step);
    const string sum = define(formatv("arith.addi %i{0}, {1} : i8", id, step));
    const string wide = define(formatv("arith.index_cast{0} {1} : i8 to index",
                                       below(2) == 0 ? "ui" : "", sum));
    region({define("arith.remui " + wide + ", %c3 : index")}, "");
    text += "}\n";
  }

  /// Its body runs only once a narrow sum has wrapped.
  void wrappingLoop() {
    const string id = std::to_string(count++), upper = bound();
    text += formatv("scf.for %i{0} = %c0 to {1} step %c1 {{\n"
                    "%low{0} = arith.minsi %i{0}, %c4 : index\n"
                    "%byte{0} = arith.index_cast %low{0} : index to i8\n"
                    "%near{0} = arith.constant {2} : i8\n"
                    "%sum{0} = arith.addi %byte{0}, %near{0} : i8\n"
                    "%wraps{0} = arith.cmpi slt, %sum{0}, %near{0} : i8\n"
                    "scf.if %wraps{0} {{\n",
                    id, upper, 126 + below(2));
    region({"%i" + id}, "");
    text += "}\n}\n";
  }

  void branch() {
    const string a = index(), b = bound();
    const string condition =
        define(formatv("arith.cmpi {0}, {1}, {2} : index",
                       oneOf<string>({"slt", "ult", "eq"}), a, b));
    const string result = "%r" + std::to_string(count++);
    text += result + " = scf.if " + condition + " -> i32 {\n";
    const string last = region({}, "");
    text += "scf.yield " + last + " : i32\n} else {\nscf.yield " +
            oneOf(values) + " : i32\n}\n";
    values.push_back(result);
  }

  void parallel() {
    const string id = std::to_string(count++), upper = bound();
    text += formatv("scf.parallel (%i{0}) = (%c0) to ({1}) step (%c1) {{\n", id,
                    upper);
    region({"%i" + id, "%i" + id}, "");
    text += "scf.reduce\n}\n";
  }

  /// Each thread reads what its neighbour has written.
  void exchange(const string &buffer, const string &type,
                const std::vector<string> &own) {
    const string next = define("arith.addi " + own[0] + ", %c1 : index"),
                 neighbour = define("arith.remui " + next + ", %c4 : index"),
                 seen = define(formatv("memref.load {0}[{1}] : {2}", buffer,
                                       neighbour, type));
    text += below(8) == 0 ? "" : "gpu.barrier\n";
    if (below(2) == 0)
      region(own, seen);
    const string sum = define("arith.addi " + seen + ", %x : i32");
    text += formatv("memref.store {0}, {1}[{2}] : {3}\n"
                    "memref.store {0}, %M[{2}, %c0] : memref<4x6xi32>\n",
                    sum, buffer, own[0], type);
    text += below(8) == 0 ? "" : "gpu.barrier\n";
  }

  void launch() {
    const string id = std::to_string(count++),
                 type = "memref<4xi32, #gpu.address_space<workgroup>>";
    text += formatv(
        "gpu.launch blocks(%bx{0}, %by{0}, %bz{0}) in (%gx{0} = %c{1}, "
        "%gy{0} = %c1, %gz{0} = %c1) threads(%tx{0}, %ty{0}, %tz{0}) in "
        "(%sx{0} = %c4, %sy{0} = %c1, %sz{0} = %c1) workgroup(%W{0} : {2}) "
        "{{\nmemref.store %x, %W{0}[%tx{0}] : {2}\ngpu.barrier\n",
        id, 1 + (below(4) / 3), type);
    const llvm::SaveAndRestore outer(buffers);
    buffers.insert(buffers.end(), 3, {"%W" + id, type});
    const bool isInLoop = below(2) == 0;
    std::vector<string> own{"%tx" + id, "%tx" + id};
    if (isInLoop)
      text += formatv("scf.for {0} = %c0 to {1} step %c1 {{\n",
                      own.emplace_back("%k" + id),
                      oneOf<string>({"%c2", "%c3", "%n", "%n", "%tx" + id}));
    exchange("%W" + id, type, own);
    text += isInLoop ? "}\ngpu.terminator\n}\n" : "gpu.terminator\n}\n";
  }

  void statements() {
    for (size_t left = 1 + below(2); left != 0; --left) {
      const size_t kind = below(depth == 0 ? 12 : (depth == 1 ? 20 : 60));
      if (kind == 2 && depth < 2) {
        pipelinedLoop();
      } else if (kind < 3 && depth < 3) {
        loop();
      } else if (kind < 5 && depth < 3) {
        affineLoop();
      } else if (kind == 5 && depth < 3) {
        branch();
      } else if (kind == 6 && depth < 2) {
        parallel();
      } else if (kind == 7 && depth == 0) {
        below(2) == 0 ? narrowLoop() : wrappingLoop();
      } else if (kind == 8 && depth == 0) {
        launch();
      } else if (kind == 9 && depth < 2) {
        whileLoop();
      } else if (kind == 10 && depth < 2) {
        vectorLoop();
      } else if (kind == 11 && hasTable) {
        const string entry = index();
        text += formatv("memref.store {0}, %table[{1}] : memref<6xindex>\n",
                        entry, counter());
      } else {
        const string stored = values.emplace_back(value()), place = cell();
        text += formatv("memref.store {0}, {1}\n", stored, place);
      }
    }
  }

  fuzz::Choices &choices;
  string text;
  std::vector<Buffer> buffers;
  std::vector<string> counters, values{"%x"};
  unsigned count = 0, depth = 0;
  /// A buffer of subscripts.
  bool hasTable = false;
};

} // namespace

string test::makeNest(fuzz::Choices &choices) {
  return NestWriter(choices).write();
}
