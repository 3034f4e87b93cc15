#include "oracle/kernel/Builder.h"
#include "oracle/kernel/Lower.h"
#include "tests/Catch.h"

using namespace memproof::oracle;

namespace {

constexpr ScalarType kByte{8};

struct Fixture {
  Fixture() { kernel.locations = {{"", 7, 1, "my.op"}}; }

  Reg unknown() { return b.emitValue(Opcode::Seed, kIndexWidth); }

  /// A tile whose lanes are not known.
  Reg iota(int64_t size) {
    return b.map(kByte, {b.index(size)}, [&](Point point) {
      return b.resize(b.add(point[0], unknown()), kIndexWidth, 8);
    });
  }

  Reg touch(Reg tile) {
    return b.update(tile, Builder::Extent::Some, [&](const View &buffer) {
      b.store(b.cell(buffer, b.index(0)), b.constant(8, 1));
    });
  }

  std::string complaint() { return llvm::toString(verify(kernel)); }

  /// Lowers the kernel, and counts its instructions of each kind.
  std::map<Opcode, size_t> count(uint64_t mostUnrolled = kMostUnrolled) {
    REQUIRE(complaint().empty());
    const auto program =
        std::get<Program>(lower(std::move(kernel), mostUnrolled));
    std::map<Opcode, size_t> counts;
    for (const Instruction &instruction : program.code)
      ++counts[instruction.code];
    return counts;
  }

  Kernel kernel;
  Builder b{kernel, /*reassociates=*/false};
};

} // namespace

TEST_CASE_METHOD(Fixture, "the verifier names what is broken, and where") {
  const Reg tile = iota(4), condition = b.equal(unknown(), b.index(0));
  REQUIRE(complaint().empty());
  std::string expected;
  SECTION("a use outside the region of its definition") {
    Reg inner{};
    b.when(condition, [&] { inner = unknown(); });
    b.add(inner, inner);
    expected = "a value is used where it is not defined";
  }
  SECTION("a second definition") {
    b.define(condition, b.truth(true));
    expected = "a value is defined twice";
  }
  SECTION("operands of other widths") {
    b.add(unknown(), condition);
    expected = "a value is no scalar of the right width";
  }
  SECTION("arms that yield other things") {
    b.branch(condition, [&] { return Regs{condition}; }, [] { return Regs{}; });
    expected = "too many or too few values are passed";
  }
  SECTION("a loop that carries a tile of another size") {
    b.loop(unknown(), {tile}, [&](Reg, const Regs &) { return Regs{iota(5)}; });
    expected = "a tile is passed as one of other sizes";
  }
  SECTION("too many indices") {
    b.lane(tile, {b.index(0), b.index(0)});
    expected = "an extract has not one index for each dimension";
  }
  SECTION("too few lanes") {
    b.list(kByte, {b.index(2)}, {b.constant(8, 0)});
    expected = "a tile is given too many or too few lanes";
  }
  SECTION("an open bracket") {
    b.when(condition, [&] { b.emit(Opcode::BeginAccess); });
    expected = "a scope or an access is left open";
  }
  CHECK(complaint() == expected + ", in what 'my.op' on line 7 became");
}

TEST_CASE_METHOD(Fixture, "a small tile lies in registers, a large one in a "
                          "buffer that a loop fills") {
  b.lane(iota(100), b.index(3));
  const bool isLarge = GENERATE(false, true);
  auto counts = count(isLarge ? 99 : 100);
  CHECK(counts[Opcode::Seed] == (isLarge ? 1 : 100));
  CHECK(counts[Opcode::Allocate] == (isLarge ? 1 : 0));
}

TEST_CASE_METHOD(Fixture, "what a loop over lanes reads gets a buffer too") {
  const Reg small = iota(2), unrelated = iota(2);
  b.lane(unrelated, b.index(0));
  b.map(kByte, {b.index(1000), b.index(2)},
        [&](Point point) { return b.lane(small, point[1]); });
  CHECK(count(100)[Opcode::Allocate] == 2);
}

TEST_CASE_METHOD(Fixture, "an update copies only what is still needed") {
  const Reg tile = iota(4);
  size_t copies = 0;
  SECTION("a chain") { touch(touch(tile)); }
  SECTION("a later read") {
    touch(tile);
    b.lane(tile, b.index(0));
    copies = 1;
  }
  SECTION("a later read of a reshape") {
    const Reg square = b.reshape(tile, b.indices({2, 2}));
    touch(tile);
    b.lane(square, b.indices({0, 0}));
    copies = 1;
  }
  SECTION("the next trip") {
    b.loops(unknown(), [&](Point) { touch(tile); });
    copies = 1;
  }
  SECTION("a carried tile") {
    b.loop(unknown(), {tile},
           [&](Reg, const Regs &carried) { return Regs{touch(carried[0])}; });
  }
  CHECK(count()[Opcode::Copy] == copies);
}
