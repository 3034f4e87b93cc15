#include "oracle/concrete/Concrete.h"
#include "oracle/machine/Layout.h"
#include "oracle/solver/Solver.h"
#include "oracle/symbolic/History.h"
#include "tests/Catch.h"

#include <random>
#include <set>

using namespace memproof::oracle;

TEST_CASE("bytes are little-endian, and poison one by one") {
  Bytes bytes = Bytes::fresh(Concrete::get(), 1);
  bytes.store(8, 4, {0x11223344, 0});
  CHECK(bytes.load(8, 1) == Value<uint64_t>{0x44, 0});
  CHECK(bytes.load(10, 2) == Value<uint64_t>{0x1122, 0});
  CHECK(bytes.load(8, 8).poison == 1);
  bytes.store(9, 1, {0, 1});
  CHECK(bytes.load(8, 4).poison == 1);
  CHECK(bytes.load(10, 2).poison == 0);
}

TEST_CASE("a store leaves the rest of a filled page as it was") {
  auto pattern = std::make_shared<Bytes::Pattern>();
  pattern->fill(0x0102030405060708);
  Bytes before;
  before.fill(20, 44, pattern);
  CHECK(before.load(20, 4).bits == 0x01020304);
  CHECK(before.load(64, 8).bits == 0);
  Bytes after = before;
  after.store(0, 1, {9, 0});
  std::vector<uint64_t> changed;
  after.forEachDifference(before, 1, [&](uint64_t address) {
    changed.push_back(address);
    return false;
  });
  CHECK(changed == std::vector<uint64_t>{0});
}

TEST_CASE("a history does not depend on the order of stores at one root") {
  Terms t;
  const Term a = t.variable(64), b = t.variable(64);
  auto readAfter = [&](std::initializer_list<int64_t> offsets, bool peeks) {
    History history = History::initial(t, 0, 1);
    for (const int64_t offset : offsets) {
      history.store(t.add(a, t.index(offset)), 1,
                    {t.constant(8, offset), t.truth(false)}, t.truth(true));
      if (peeks)
        history.load(b, 1);
    }
    return history.load(b, 1).bits;
  };
  CHECK(readAfter({-3, 0, 1, 7, 64}, false) ==
        readAfter({64, 1, -3, 7, 0}, true));
  CHECK(readAfter({-3, 0, 1, 7, 64}, false) != readAfter({-3, 0, 1, 7}, false));
}

TEST_CASE("a history means what bytes do, at every overlap") {
  std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed)
  for (int round = 0; round < 40; ++round) {
    Terms t;
    History history = History::fresh(t, 1);
    Bytes bytes = Bytes::fresh(Concrete::get(), 1);
    // Unknowns that the query pins down: a few narrow ones, and a wide one.
    Term pinned = t.truth(true);
    auto unknown = [&](unsigned width, uint64_t value) {
      const Term variable = t.variable(width);
      pinned =
          t.both(pinned, t.equal(variable, t.constant(width, value), width));
      return variable;
    };
    std::vector<std::pair<Term, uint64_t>> roots{{t.index(0), 0}};
    for (const unsigned width : {2, 40}) {
      const uint64_t value = random() % 3;
      roots.emplace_back(
          t.mul(t.resize(unknown(width, value), width, 64), t.index(4)),
          4 * value);
    }

    Term isWrong = t.truth(false);
    for (int step = 0; step < 16; ++step) {
      const unsigned size = 1 << (random() % 3);
      const uint64_t offset = random() % 2 * size,
                     bits = random() & maskOf(8 * size);
      const auto [root, base] = roots[random() % roots.size()];
      const Term address = t.add(root, t.constant(64, offset));
      if (random() % 3 != 0) {
        const bool happens = random() % 4 != 0, isPoison = random() % 8 == 0;
        history.store(
            address, size, {unknown(8 * size, bits), t.truth(isPoison)},
            happens && random() % 2 == 0 ? t.truth(true) : unknown(1, happens));
        if (happens)
          bytes.store(base + offset, size, {bits, isPoison});
        continue;
      }
      const Value<Term> got = history.load(address, size);
      const Value<uint64_t> wanted = bytes.load(base + offset, size);
      isWrong = t.either(isWrong,
                         t.differ(got.poison, t.truth(wanted.poison != 0), 1));
      if (wanted.poison == 0)
        isWrong = t.either(
            isWrong,
            t.differ(got.bits, t.constant(8 * size, wanted.bits), 8 * size));
    }
    CHECK(solve(t, {"", t.both(pinned, isWrong), {}}, {}).kind ==
          Answer::Kind::Impossible);
  }
}

TEST_CASE("self-overlap is exact on small layouts") {
  ValueType type;
  for (uint64_t rows = 0; rows < 4; ++rows)
    for (uint64_t columns = 0; columns < 4; ++columns)
      for (int64_t down = -4; down <= 4; ++down)
        for (int64_t across = -3; across <= 3; ++across) {
          Argument<uint64_t> argument;
          argument.sizes = {rows, columns};
          argument.strides = {static_cast<uint64_t>(down),
                              static_cast<uint64_t>(across)};
          std::set<uint64_t> cells;
          for (uint64_t cell = 0; cell < rows * columns; ++cell)
            cells.insert((cell / columns * down) + (cell % columns * across));
          const auto answer =
              selfOverlapOf(Concrete::get(), argument, type, 1000);
          REQUIRE(answer.isExact);
          REQUIRE((answer.found != 0) == (cells.size() < rows * columns));
        }
}
