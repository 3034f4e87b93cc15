#include "tests/property/TritonKernels.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

#include <vector>

using namespace memproof;
using llvm::formatv;
using std::string;

namespace {

const string kTile = "tensor<4xi32>", kMask = "tensor<4xi1>",
             kSquare = "tensor<2x2xi32>", kPointer = "!tt.ptr<i32>",
             kPointers = "tensor<4x!tt.ptr<i32>>",
             kShared = "!ttg.memdesc<4xi32, #ttg.shared_memory, mutable>",
             kToken = "!ttg.async.token";

class Writer {
public:
  explicit Writer(fuzz::Choices &choices) : choices(choices) {}

  string write(bool isLaunch) && {
    const bool hasBarriers = below(3) == 0;
    const string launch = formatv(
        ", memproof.launch = {{grid = array<i64: {0}, 1, 1>, arguments = "
        "[{{bytes = 96}, "
        "{{{1}}, {{bytes = 64}, {{value = {2}}]}",
        1 + below(3), below(4) == 0 ? "within = 0, offset = 16" : "bytes = 96",
        below(6));
    for (int number = 0; number < 5; ++number)
      text += formatv("%c{0} = arith.constant {0} : i32\n", number);
    text += formatv(
        "%lanes = \"tt.make_range\"() <{{start = 0 : i32, end = 4 : i32}> : () "
        "-> {0}\n"
        "%id = \"tt.get_program_id\"() <{{axis = 0 : i32}> : () -> i32\n"
        "%S = \"ttg.local_alloc\"() : () -> {1}\n",
        kTile, kShared);
    load();
    statements();
    store();
    return formatv("module attributes {{memproof.barriers = {0}{1}} {{\n"
                   "\"tt.func\"() <{{sym_name = \"k\", function_type = ({2}, "
                   "{2}, {2}, i32) -> ()}> ({{\n"
                   "^bb0(%A: {2}, %B: {2}, %O: {2}, %n: "
                   "i32):\n{3}\"tt.return\"() : () -> ()\n"
                   "}) : () -> ()\n}\n",
                   hasBarriers ? "true" : "false", isLaunch ? launch : "",
                   kPointer, text);
  }

private:
  /// What is in scope.
  struct Values {
    std::vector<string> tiles{"%lanes"},
        scalars{"%c0", "%c1", "%c4", "%n", "%id"}, pointers{"%A", "%B", "%O"};
  };

  size_t below(size_t count) { return choices.below(count); }
  string oneOf(const std::vector<string> &all) {
    return all[below(all.size())];
  }
  /// Recent ones are the likeliest, so that most values matter.
  string tile() {
    return values.tiles
        .end()[-1 - below(std::min<size_t>(3, values.tiles.size()))];
  }
  string fresh() { return "%v" + std::to_string(count++); }
  string define(const string &op) {
    const string name = fresh();
    text += name + " = " + op + "\n";
    return name;
  }
  string call(const string &op, const string &operands, const string &types,
              const string &result, const string &properties = "") {
    return define(formatv("\"{0}\"({1}) {2} : ({3}) -> {4}", op, operands,
                          properties.empty() ? "" : "<{" + properties + "}>",
                          types, result));
  }
  string splat(const string &scalar) {
    return call("tt.splat", scalar, "i32", kTile);
  }
  string arithmetic(const string &x, const string &y, const string &type) {
    return define(formatv(
        "arith.{0} {1}, {2} : {3}",
        oneOf({"addi", "addi", "subi", "muli", "minsi", "andi", "divsi"}), x, y,
        type));
  }
  string mask() {
    const string limit = splat(oneOf(values.scalars));
    return define(formatv("arith.cmpi slt, {0}, {1} : {2}",
                          below(4) == 0 ? tile() : "%lanes", limit, kTile));
  }
  string condition() {
    const string x = below(2) == 0 ? reduce() : oneOf(values.scalars);
    return define(
        formatv("arith.cmpi {0}, {1}, %c1 : i32", oneOf({"slt", "eq"}), x));
  }

  string pointers(const string &base) {
    const string row =
        define("arith.muli " + oneOf(values.scalars) + ", %c4 : i32");
    const string offsets =
        define(formatv("arith.addi {0}, %lanes : {1}", splat(row), kTile));
    return call("tt.addptr",
                call("tt.splat", base, kPointer, kPointers) + ", " + offsets,
                kPointers + ", " + kTile, kPointers);
  }

  void load() {
    string operands = pointers(oneOf(values.pointers)), types = kPointers;
    const size_t optional = below(3);
    if (optional >= 1) {
      operands += ", " + mask();
      types += ", " + kMask;
    }
    if (optional == 2) {
      operands += ", " + tile();
      types += ", " + kTile;
    }
    values.tiles.push_back(
        call("tt.load", operands, types, kTile,
             formatv("operandSegmentSizes = array<i32: 1, {0}, {1}>",
                     int{optional >= 1}, int{optional == 2})));
  }

  void store() {
    const string to = pointers(below(2) == 0 ? "%O" : oneOf(values.pointers));
    const string isOn = below(2) == 0 ? mask() : "";
    text += formatv("\"tt.store\"({0}, {1}{2}) : ({3}, {4}{5}) -> ()\n", to,
                    tile(), isOn.empty() ? "" : ", " + isOn, kPointers, kTile,
                    isOn.empty() ? "" : ", " + kMask);
  }

  string combine(const string &op, const string &properties,
                 const string &result) {
    const string x = fresh(), y = fresh(), z = fresh(),
                 kind = oneOf({"addi", "maxsi"});
    return define(formatv(
        "\"{0}\"({1}) <{{axis = 0 : i32{2}}> ({{\n^bb0({3}: i32, {4}: i32):\n"
        "{5} = arith.{6} {3}, {4} : i32\n\"{0}.return\"({5}) : (i32) -> ()\n"
        "}) : ({7}) -> {8}",
        op, tile(), properties, x, y, z, kind, kTile, result));
  }
  string reduce() { return combine("tt.reduce", "", "i32"); }

  string squares() {
    string square = call("tt.reshape", tile(), kTile, kSquare);
    if (below(2) == 0)
      square = call("tt.trans", square, kSquare, kSquare,
                    "order = array<i32: 1, 0>");
    if (below(2) == 0)
      square = call("tt.dot",
                    square + ", " + call("tt.reshape", tile(), kTile, kSquare) +
                        ", " + square,
                    kSquare + ", " + kSquare + ", " + kSquare, kSquare);
    return call("tt.reshape", square, kSquare, kTile);
  }

  void barrier() {
    if (below(4) != 0)
      text += "\"ttg.local_barrier\"() : () -> ()\n";
  }

  void stage() {
    if (below(2) == 0) {
      text += formatv("\"ttg.local_store\"({0}, %S) : ({1}, {2}) -> ()\n",
                      tile(), kTile, kShared);
    } else {
      call("ttg.async_copy_global_to_local",
           pointers(oneOf(values.pointers)) + ", %S",
           kPointers + ", " + kShared, kToken,
           "operandSegmentSizes = array<i32: 1, 1, 0, 0>");
      call("ttg.async_commit_group", "", "", kToken);
      call("ttg.async_wait", "", "", kToken,
           formatv("num = {0} : i32", int{below(5) == 4}));
    }
    barrier();
    values.tiles.push_back(call("ttg.local_load", "%S", kShared, kTile));
    barrier();
  }

  void region(const std::function<void()> &enter,
              const std::function<string()> &yield) {
    const llvm::SaveAndRestore scope(values);
    const llvm::SaveAndRestore deeper(depth, depth + 1);
    enter();
    statements();
    const string yielded = yield();
    text += "scf.yield " + yielded + "\n}";
  }

  void loop() {
    const string results = fresh(), counter = fresh(), x = fresh(), y = fresh(),
                 pointer = fresh();
    const string types = kTile + ", " + kTile + ", " + kPointer;
    const string lower = oneOf({"%c0", "%c1", "%id"}),
                 upper = oneOf({"%n", "%n", "%c2", "%c3"}),
                 step = oneOf({"%c1", "%c2"}), first = tile(), second = tile();
    text += formatv("{0}:3 = scf.for {1} = {2} to {3} step {4} iter_args({5} = "
                    "{6}, {7} = {8}, {9} = {10}) "
                    "-> ({11}) : i32 {{\n",
                    results, counter, lower, upper, step, x, first, y, second,
                    pointer, oneOf(values.pointers), types);
    region(
        [&] {
          values.scalars.push_back(counter);
          values.tiles.insert(values.tiles.end(), {x, y});
          values.pointers.push_back(pointer);
        },
        [&] {
          const string base = below(4) == 0 ? oneOf(values.pointers) : pointer;
          const string next =
              call("tt.addptr", base + ", " + oneOf({"%c0", "%c4"}),
                   kPointer + ", i32", kPointer);
          const string one = tile();
          return one + ", " + tile() + ", " + next + " : " + types;
        });
    text += "\n";
    values.tiles.insert(values.tiles.end(), {results + "#0", results + "#1"});
  }

  void whileLoop() {
    const string results = fresh(), counter = fresh(), x = fresh(),
                 more = fresh();
    const string first = tile();
    text += formatv("{0}:2 = scf.while ({1} = %c0, {2} = {3}) : (i32, {4}) -> "
                    "(i32, {4}) {{\n"
                    "{5} = arith.cmpi slt, {1}, {6} : i32\nscf.condition({5}) "
                    "{1}, {2} : i32, {4}\n"
                    "} do {{\n^bb0({1}: i32, {2}: {4}):\n",
                    results, counter, x, first, kTile, more,
                    oneOf({"%n", "%c2", "%id"}));
    region([&] { values.tiles.push_back(x); },
           [&] {
             const string next = define("arith.addi " + counter + ", " +
                                        oneOf({"%c1", "%c2"}) + " : i32");
             return next + ", " + tile() + " : i32, " + kTile;
           });
    text += "\n";
    values.tiles.push_back(results + "#1");
  }

  void branch() {
    const string test = condition(), result = fresh();
    text += formatv("{0} = scf.if {1} -> {2} {{\n", result, test, kTile);
    for (const char *after : {" else {\n", "\n"}) {
      region([] {}, [&] { return tile() + " : " + kTile; });
      text += after;
    }
    values.tiles.push_back(result);
  }

  string value() {
    switch (below(6)) {
    case 0:
      return splat(reduce());
    case 1:
      return combine("tt.scan",
                     below(2) == 0 ? ", reverse = true" : ", reverse = false",
                     kTile);
    case 2:
      return squares();
    case 3: {
      const string isOn = mask(), x = tile();
      return define(formatv("arith.select {0}, {1}, {2} : {3}, {4}", isOn, x,
                            tile(), kMask, kTile));
    }
    default: {
      const string x = tile();
      return arithmetic(
          x, below(3) == 0 ? splat(oneOf(values.scalars)) : tile(), kTile);
    }
    }
  }

  void statement() {
    const size_t kind = below(depth < 2 ? 14 : 10);
    if (kind < 4)
      values.tiles.push_back(value());
    else if (kind < 6)
      load();
    else if (kind == 6)
      store();
    else if (kind == 7)
      values.scalars.push_back(
          arithmetic(values.scalars.back(), oneOf(values.scalars), "i32"));
    else if (kind == 8)
      stage();
    else if (kind == 9)
      atomic();
    else if (kind < 12)
      loop();
    else
      kind == 12 ? branch() : whileLoop();
  }

  void atomic() {
    const string to = pointers(oneOf(values.pointers)), operand = tile();
    const int kind = below(2) == 0 ? 4 : 10;
    values.tiles.push_back(call(
        "tt.atomic_rmw", to + ", " + operand, kPointers + ", " + kTile, kTile,
        formatv("atomic_rmw_op = {0} : i32, scope = 1 : i32, sem = {1} : i32",
                kind, 1 + below(4))));
  }

  void statements() {
    for (size_t left = 1 + below(3); left > 0; --left)
      statement();
  }

  fuzz::Choices &choices;
  string text;
  Values values;
  unsigned count = 0, depth = 0;
};

} // namespace

string test::makeTritonKernel(fuzz::Choices &choices, bool isLaunch) {
  return Writer(choices).write(isLaunch);
}
