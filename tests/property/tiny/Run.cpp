#include "tests/property/tiny/Run.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

using namespace memproof;
using namespace memproof::tiny;

namespace {

/// A set of accesses, by their numbers.
using Accesses = uint32_t;

struct Buffer {
  std::array<uint8_t, 2> cells{};
  bool isPoison = false;
};

struct Cell {
  Value value = kUntouched;
  bool isFreed = false;
  /// What an atomic on it comes to follow.
  Accesses released = 0;
  Accesses reads = 0, writes = 0, atomics = 0;
};

struct Frame {
  const Statement *parent;
  const Block *block;
  unsigned next = 0, trip = 0, trips = 0;
};

struct Thread {
  std::array<Value, kMostIds> values{};
  std::array<Buffer, kMostIds> buffers;
  llvm::SmallVector<Frame, 4> frames;
  /// Those that happen before its next.
  Accesses past = 0;

  /// Null once it has ended.
  const Statement *next() const {
    return frames.empty() ? nullptr
                          : &(*frames.back().block)[frames.back().next];
  }
};

/// All that changes in a run. A choice of schedule copies it.
struct State {
  /// The root, then the threads that it waits for.
  llvm::SmallVector<Thread, 3> threads;
  llvm::SmallVector<Cell, 12> cells;
  std::array<Accesses, kMostIds> tokens{};
  unsigned accesses = 0;
};

int asSigned(Value value) { return value < 2 ? value : value - 4; }

bool isDefined(Value value) { return value < kPoison; }
unsigned unsetBitsOf(Value value) {
  return value >= kPartlyUnset ? (value >> 2) & 3 : 0;
}
Value withUnsetBits(unsigned bits, unsigned unset) {
  unset &= 3;
  return (bits & 3 & ~unset) | (unset != 0 ? kPartlyUnset | (unset << 2) : 0);
}
/// As an argument or an outcome holds it.
Value settled(Value value) { return value >= kPartlyUnset ? kPoison : value; }

class Interpreter {
public:
  Interpreter(const Kernel &kernel, const Input &input)
      : kernel(kernel), input(input) {}

  Behaviour run() && {
    State state;
    state.cells.resize(kArgumentCells);
    Thread &root = state.threads.emplace_back();
    root.values[kScalar] = kUntouched;
    root.buffers[kFrontOfA] = {{0, 1}};
    root.buffers[kBackOfA] = {{1, 2}};
    root.buffers[kB] = {input.cellsOfB};
    root.frames.push_back({nullptr, &kernel.body});
    settle(root);
    explore(state);
    return std::move(result);
  }

private:
  bool isOver() const { return result.needs || result.isUndefined; }
  /// Gives `condition`, so that the caller can stop.
  bool undefinedIf(bool condition) {
    result.isUndefined |= condition && !result.needs;
    return condition || isOver();
  }

  Value given(unsigned entry) {
    if (!input.values[entry] && !isOver())
      result.needs = entry;
    return input.values[entry].value_or(0);
  }
  Value valueOf(const Thread &thread, Id id) {
    const Value value = thread.values[id];
    return value == kUntouched ? given(kArgumentCells) : value;
  }
  Value indexOf(const Thread &thread, Index mode, Id id) {
    if (mode < Index::LowBit)
      return mode == Index::One;
    const Value value = valueOf(thread, id);
    if (mode == Index::Whole)
      return settled(value);
    return value == kPoison || (unsetBitsOf(value) & 1) != 0 ? kPoison
                                                             : value & 1;
  }

  void explore(State &state) {
    while (!isOver()) {
      if (state.threads.size() > 1) {
        interleave(state);
      } else if (state.threads[0].next()) {
        step(state, 0);
      } else {
        Outcome outcome{};
        for (unsigned cell = 0; cell < kArgumentCells; ++cell)
          outcome[cell] = state.cells[cell].value;
        outcome.back() = settled(valueOf(state.threads[0], kernel.result));
        result.outcomes.insert(outcome);
        return;
      }
    }
  }

  /// Takes one step with the two threads. Where either could touch memory next,
  /// all that follows the other choice is explored too.
  void interleave(State &state) {
    llvm::SmallVector<unsigned, 2> ready;
    for (const unsigned id : {1, 2}) {
      const Statement *next = state.threads[id].next();
      if (!next || next->kind == Kind::Barrier)
        continue;
      if (!llvm::is_contained(
              {Kind::Load, Kind::Atomic, Kind::Store, Kind::Copy, Kind::Free},
              next->kind))
        return step(state, id);
      ready.push_back(id);
    }
    if (ready.size() == 2) {
      State other = state;
      step(other, ready.back());
      explore(other);
    }
    if (!ready.empty())
      return step(state, ready.front());

    Thread &a = state.threads[1], &b = state.threads[2];
    auto isSamePlace = [](const Frame &x, const Frame &y) {
      return x.block == y.block && x.next == y.next && x.trip == y.trip;
    };
    if (undefinedIf(!std::ranges::equal(a.frames, b.frames, isSamePlace)))
      return;
    state.threads[0].past = a.past = b.past = a.past | b.past;
    if (!a.next())
      return state.threads.truncate(1);
    step(state, 1);
    step(state, 2);
  }

  /// Leaves the regions that have ended, or goes round them again.
  static void settle(Thread &thread) {
    while (!thread.frames.empty() &&
           thread.frames.back().next == thread.frames.back().block->size()) {
      Frame &frame = thread.frames.back();
      if (const Statement *s = frame.parent) {
        const Value yielded =
            thread.values[s->values[1 + (frame.block - s->regions.data())]];
        thread.values[s->id] = thread.values[s->id + 2] = yielded;
        thread.values[s->id + 1] = ++frame.trip;
        frame.next = 0;
      }
      if (frame.trip >= frame.trips)
        thread.frames.pop_back();
    }
  }

  /// Starts an access, and gives its number as a set.
  Accesses begin(State &state, Thread &thread, const Statement &s) const {
    const bool hasTokens = kernel.dialect == Dialect::Tokens;
    // On its own and in program order, the root can race with nothing.
    if (!hasTokens && state.threads.size() == 1)
      return 0;
    const Accesses self = Accesses{1} << state.accesses++;
    if (hasTokens)
      thread.past = state.tokens[s.tokens[0]] | state.tokens[s.tokens[1]];
    thread.past |= self;
    state.tokens[s.id] = thread.past;
    return self;
  }

  Value read(State &state, const Thread &thread, Accesses self, unsigned at) {
    Cell &cell = state.cells[at];
    undefinedIf(cell.isFreed ||
                ((cell.writes | cell.atomics) & ~thread.past) != 0);
    cell.reads |= self;
    return cell.value == kUntouched ? given(at) : cell.value;
  }

  void write(State &state, const Thread &thread, Accesses self, unsigned at,
             Value value) {
    Cell &cell = state.cells[at];
    undefinedIf(cell.isFreed || ((cell.reads | cell.writes | cell.atomics) &
                                 ~thread.past) != 0);
    cell.writes |= self;
    cell.released = 0;
    cell.value = at < kArgumentCells ? settled(value) : value;
  }

  void access(State &state, Thread &thread, const Statement &s) {
    const Accesses self = begin(state, thread, s);
    thread.values[s.id] = kPoison;
    if (kernel.dialect != Dialect::MemRef && s.detail == 0) {
      const Value extent = indexOf(thread, Index::LowBit, s.values[2]);
      if (undefinedIf(extent == kPoison) || extent == 0)
        return;
    }
    const Buffer &buffer = thread.buffers[s.buffers[0]];
    const Value index = indexOf(thread, s.index, s.values[0]);
    if (undefinedIf(buffer.isPoison || index > 1))
      return;
    const unsigned at = buffer.cells[index];
    if (s.kind == Kind::Load) {
      thread.values[s.id] = read(state, thread, self, at);
      return;
    }
    const Value operand = valueOf(thread, s.values[1]);
    if (s.kind == Kind::Store)
      return write(state, thread, self, at, operand);

    Cell &cell = state.cells[at];
    thread.past = cell.released = thread.past | cell.released;
    undefinedIf(cell.isFreed ||
                ((cell.reads | cell.writes) & ~thread.past) != 0);
    cell.atomics |= self;
    const Value old = thread.values[s.id] =
        cell.value == kUntouched ? given(at) : cell.value;
    if (Atomic(s.detail) == Atomic::Exchange)
      cell.value = operand;
    else if (old == kPoison || operand == kPoison)
      cell.value = kPoison;
    else if (!isDefined(old) || !isDefined(operand))
      cell.value = Atomic(s.detail) == Atomic::Add
                       ? computeOnUnsetBits(Arithmetic::Add, old, operand)
                       : withUnsetBits(0, 3);
    else
      cell.value = Atomic(s.detail) == Atomic::Add ? (old + operand) & 3
                                                   : std::max(old, operand);
    if (at < kArgumentCells)
      cell.value = settled(cell.value);
  }

  static Value computeOnUnsetBits(Arithmetic op, Value a, Value b) {
    using enum Arithmetic;
    const unsigned x = unsetBitsOf(a), y = unsetBitsOf(b);
    if (op == AddNsw || (op == Shl && b > 1))
      return kPoison;
    if (op == And)
      return withUnsetBits(a & b, (x & (y | b)) | (y & a));
    if (op == Xor)
      return withUnsetBits(a ^ b, x | y);
    if (op == Shl)
      return withUnsetBits(a << b, x << b);
    if ((op == Add || op == Sub || op == Mul) && ((x | y) & 1) == 0)
      return withUnsetBits(op == Mul ? a & b : a ^ b, 2);
    return withUnsetBits(0, op >= Equal ? 1 : 3);
  }

  Value compute(Arithmetic op, Value a, Value b) {
    using enum Arithmetic;
    if ((op == DivU || op == DivS || op == RemU) &&
        undefinedIf(b == 0 || !isDefined(b) ||
                    (op == DivS && b == 3 && (a == 2 || !isDefined(a)))))
      return 0;
    if (a != kPoison && b != kPoison && (!isDefined(a) || !isDefined(b)))
      return computeOnUnsetBits(op, a, b);
    const int x = asSigned(a), y = asSigned(b);
    if (a == kPoison || b == kPoison || (op == Shl && b > 1) ||
        (op == AddNsw && (x + y < -2 || x + y > 1)))
      return kPoison;
    const std::array<int, size_t(kCount)> results{
        a + b,          a + b,  a - b,         a * b,         a & b,
        a ^ b,          a << b, b ? a / b : 0, b ? x / y : 0, b ? a % b : 0,
        std::min(x, y), a == b, a < b};
    return results[static_cast<size_t>(op)] & 3;
  }

  void copy(State &state, Thread &thread, const Statement &s) {
    const Buffer &from = thread.buffers[s.buffers[0]],
                 &to = thread.buffers[s.buffers[1]];
    const bool meet = llvm::any_of(from.cells, [&](uint8_t at) {
      return llvm::is_contained(to.cells, at);
    });
    if (undefinedIf(from.isPoison || to.isPoison ||
                    (meet && from.cells != to.cells)))
      return;
    const Accesses self = begin(state, thread, s);
    for (auto [source, target] : llvm::zip(from.cells, to.cells))
      write(state, thread, self, target, read(state, thread, self, source));
  }

  void free(State &state, Thread &thread, const Statement &s) {
    const auto [cells, isPoison] = thread.buffers[s.buffers[0]];
    if (undefinedIf(isPoison))
      return;
    result.freesArgument |= cells[0] < kArgumentCells;
    const Accesses self = begin(state, thread, s);
    for (const unsigned at : cells) {
      write(state, thread, self, at, kPoison);
      state.cells[at].isFreed = true;
    }
  }

  void enterRegion(Thread &thread, const Statement &s) {
    Value count = indexOf(thread, s.kind == Kind::If ? Index::LowBit : s.index,
                          s.values[0]);
    if (undefinedIf(count == kPoison))
      return;
    if (s.kind == Kind::If)
      return thread.frames.push_back({&s, &s.regions[1 - count]});
    count = s.index == Index::One ? 2 : count;
    result.repeatsLoop |= count > 1;
    thread.values[s.id] = thread.values[s.id + 2] = thread.values[s.values[2]];
    thread.values[s.id + 1] = 0;
    if (count != 0)
      thread.frames.push_back({&s, s.regions.data(), 0, 0, count});
  }

  static void fork(State &state, const Statement &s) {
    for (const Value id : {0, 1}) {
      Thread thread = state.threads[0];
      thread.values[s.id + 1] = id;
      thread.frames = {{nullptr, s.regions.data()}};
      settle(thread);
      state.threads.push_back(std::move(thread));
    }
  }

  void step(State &state, unsigned id) {
    if (isOver())
      return;
    Thread &thread = state.threads[id];
    const Statement &s = *thread.next();
    ++thread.frames.back().next;
    Value &value = thread.values[s.id];
    Buffer &buffer = thread.buffers[s.id];
    switch (s.kind) {
    case Kind::Constant:
    case Kind::Poison:
      value = s.kind == Kind::Poison ? kPoison : s.detail;
      break;
    case Kind::Arithmetic:
      value = compute(Arithmetic(s.detail), valueOf(thread, s.values[0]),
                      valueOf(thread, s.values[1]));
      break;
    case Kind::Select: {
      const Value bit = indexOf(thread, Index::LowBit, s.values[0]);
      value = bit == kPoison ? kPoison : thread.values[s.values[2 - bit]];
      break;
    }
    case Kind::Load:
    case Kind::Store:
    case Kind::Atomic:
      access(state, thread, s);
      break;
    case Kind::If:
    case Kind::For:
      enterRegion(thread, s);
      break;
    case Kind::Alloc:
      buffer = {{uint8_t(state.cells.size()), uint8_t(state.cells.size() + 1)}};
      state.cells.append(2, {withUnsetBits(0, 3)});
      break;
    case Kind::Slice: {
      const Value offset = indexOf(thread, s.index, s.values[0]);
      buffer = {{offset, uint8_t(offset + 1)}, offset > 1};
      break;
    }
    case Kind::Reverse:
      buffer = thread.buffers[s.buffers[0]];
      std::swap(buffer.cells[0], buffer.cells[1]);
      break;
    case Kind::Pick: {
      const Value bit = indexOf(thread, Index::LowBit, s.values[0]);
      buffer = bit == kPoison ? Buffer{{}, true}
                              : thread.buffers[s.buffers[1 - bit]];
      break;
    }
    case Kind::Copy:
      copy(state, thread, s);
      break;
    case Kind::Free:
      free(state, thread, s);
      break;
    case Kind::Parallel:
    case Kind::Launch:
      result.repeatsLoop = true;
      fork(state, s);
      break;
    case Kind::Barrier:
      break;
    }
    settle(state.threads[id]);
  }

  const Kernel &kernel;
  const Input &input;
  Behaviour result;
};

} // namespace

Behaviour tiny::run(const Kernel &kernel, const Input &input) {
  return Interpreter(kernel, input).run();
}
