#include "oracle/dataflow/Counters.h"

#include "oracle/check/Uses.h"

using namespace memproof::oracle;
using namespace memproof::oracle::dataflow;
using isl::pw_aff;
using Item = memproof::oracle::dataflow::Value;

static constexpr unsigned kLongestStart = 4, kLongestPeriod = 6,
                          kTrips = kLongestStart + (2 * kLongestPeriod) + 1;

pw_aff Sequence::at(const pw_aff &trip) const {
  const unsigned depth = isl_pw_aff_dim(trip.get(), isl_dim_in),
                 start = first.size() - period;
  const pw_aff later = trip.add_constant(-int64_t{start}),
               phase = later.mod(period);
  auto valueAt = [&](unsigned index) { return deepen(first[index], depth); };
  auto where = [&](const pw_aff &number, unsigned value) {
    return number.eq_set(constantOn(trip.ctx(), depth, value));
  };
  // A ring is one piece, where any other period has one for each phase.
  const std::optional<int64_t> origin = Item{first[start]}.constant();
  bool isRing = origin && period > 1;
  for (unsigned step = 0; step < period && isRing; ++step)
    isRing = Item{first[start + step]}.constant() ==
             llvm::mod(origin.value_or(0) + step, period);
  pw_aff value = isRing ? later.add_constant(origin.value_or(0)).mod(period)
                        : valueAt(start).intersect_domain(where(phase, 0));
  for (unsigned step = 1; step < period && !isRing; ++step)
    value = value.union_add(
        valueAt(start + step).intersect_domain(where(phase, step)));
  value = value.add(later.scale_down(period).floor().scale(growth));
  for (unsigned early = 0; early < start; ++early)
    value = value.subtract_domain(where(trip, early))
                .union_add(valueAt(early).intersect_domain(where(trip, early)));
  return value.coalesce();
}

static std::optional<Sequence> fit(llvm::ArrayRef<pw_aff> values,
                                   const isl::set &instances) {
  for (unsigned period = 1; period <= kLongestPeriod; ++period) {
    auto growthAt = [&](size_t trip) {
      return Item{
          values[trip + period].sub(values[trip]).gist(instances).coalesce()}
          .constant();
    };
    size_t start = values.size() - period - 1;
    const std::optional<int64_t> growth = growthAt(start);
    while (growth && start > 0 && growthAt(start - 1) == growth)
      --start;
    if (growth && start <= kLongestStart)
      return Sequence{values.take_front(start + period).vec(), period, *growth};
  }
  return std::nullopt;
}

/// The instructions that the loop's next values come from, in order.
static std::vector<const Instruction *>
sliceOf(const Loop &loop, llvm::ArrayRef<Instruction> body) {
  llvm::DenseSet<Reg> needed(llvm::from_range, loop.yielded);
  std::vector<const Instruction *> slice;
  for (const Instruction &instruction : llvm::reverse(body))
    if (instruction.dst != Reg{} && needed.contains(instruction.dst)) {
      needed.insert_range(
          std::array{instruction.a, instruction.b, instruction.c});
      slice.push_back(&instruction);
    }
  std::ranges::reverse(slice);
  return slice;
}

llvm::SmallDenseMap<Reg, Sequence> dataflow::guessSequences(
    const Program &program, const Loop &loop, llvm::ArrayRef<Instruction> body,
    const isl::set &instances, llvm::function_ref<Item(Reg)> valueOf) {
  const std::vector<const Instruction *> slice = sliceOf(loop, body);
  llvm::DenseMap<Reg, Item> own;
  for (const Instruction &instruction : body)
    if (instruction.dst != Reg{})
      own[instruction.dst] = {};
    else if (instruction.code == Opcode::For)
      for (const Reg result : program.loops[instruction.detail].results)
        own[result] = {};
  auto get = [&](Reg reg) {
    return own.contains(reg) ? own.at(reg) : valueOf(reg);
  };
  auto run = [&](const Instruction &instruction) -> Item {
    const Item a = get(instruction.a);
    if (instruction.code == Opcode::Compute)
      return compute(instruction.operation, a, get(instruction.b), instances);
    if (instruction.code == Opcode::Select && a.truth)
      return choose(*a.truth, get(instruction.b), get(instruction.c))
          .value_or(Item{});
    return copiesOperand(instruction.code) && instruction.code != Opcode::Merge
               ? a
               : Item{};
  };

  const std::optional<pw_aff> lower = get(loop.range.lower).number;
  const int64_t step = get(loop.range.step).constant().value_or(1);
  std::vector<std::vector<pw_aff>> values(loop.carried.size());
  for (unsigned trip = 0; trip < kTrips && lower; ++trip) {
    for (auto [carried, seen] : llvm::zip(loop.carried, values))
      if (const Item value = get(carried); value.number && seen.size() == trip)
        seen.push_back(value.number->gist(instances).coalesce());
    if (llvm::none_of(values, [&](auto &seen) { return seen.size() > trip; }))
      break;
    own[loop.range.counter] = {lower->add_constant(step * trip)};
    for (const Instruction *instruction : slice)
      own[instruction->dst] = run(*instruction);
    const auto next = llvm::to_vector<0>(llvm::map_range(loop.yielded, get));
    for (auto [carried, value] : llvm::zip(loop.carried, next))
      own[carried] = value;
  }
  llvm::SmallDenseMap<Reg, Sequence> sequences;
  for (auto [carried, seen] : llvm::zip(loop.carried, values))
    if (seen.size() == kTrips)
      if (std::optional<Sequence> sequence = fit(seen, instances))
        sequences[carried] = std::move(*sequence);
  return sequences;
}
