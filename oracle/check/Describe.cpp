#include "oracle/check/Describe.h"
#include "oracle/check/Causes.h"
#include "oracle/check/Timeline.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <charconv>
#include <cmath>

using namespace memproof;
using namespace memproof::oracle;

int64_t oracle::integerOf(uint64_t bits, ScalarType type) {
  return type.width == 1 ? static_cast<int64_t>(bits & 1)
                         : asSigned(bits, type.width);
}

std::string oracle::formatValue(Value<uint64_t> value, ScalarType type) {
  if (value.poison != 0)
    return "poison";
  if (!type.isFloat())
    return std::to_string(integerOf(value.bits, type));
  const double number = toDouble(type.format, value.bits);
  if (std::isnan(number))
    return Concrete::get().isComputedNaN(value.bits, type.format) != 0
               ? "nan"
               : "nan(0x" + llvm::utohexstr(value.bits) + ")";
  std::array<char, 32> buffer{};
  const std::string text(
      buffer.data(), (type.format == FloatFormat::F64
                          ? std::to_chars(buffer.begin(), buffer.end(), number)
                          : std::to_chars(buffer.begin(), buffer.end(),
                                          static_cast<float>(number)))
                         .ptr);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string oracle::formatBits(Value<uint64_t> value) {
  return "0x" + llvm::utohexstr(value.bits);
}

std::string oracle::formatIndices(llvm::ArrayRef<uint64_t> indices) {
  return "[" + llvm::join(llvm::map_range(indices, llvm::itostr), ", ") + "]";
}

std::vector<Value<uint64_t>>
oracle::cellsOf(const Input &input, const Signature &signature, unsigned index,
                const Bytes &memory, uint64_t most) {
  const ValueType &type = signature.parameters[index].type;
  std::vector<Value<uint64_t>> cells;
  forEachCell(input.arguments[index], type, most, [&](auto, uint64_t address) {
    cells.push_back(memory.load(address, type.element.bytes()));
  });
  return cells;
}

std::string oracle::formatCells(llvm::ArrayRef<Value<uint64_t>> cells,
                                ScalarType type, size_t most) {
  auto texts =
      llvm::map_range(cells.take_front(most), [&](Value<uint64_t> cell) {
        return formatValue(cell, type);
      });
  return "[" + llvm::join(texts, ", ") + (cells.size() > most ? ", ...]" : "]");
}

std::optional<NamedCell> oracle::findCell(const Input &input,
                                          const Signature &signature,
                                          uint64_t address,
                                          std::optional<unsigned> parameter) {
  constexpr uint64_t kMostCells = 1 << 22;
  std::optional<NamedCell> found;
  for (const unsigned index : signature.memRefs()) {
    const Parameter &candidate = signature.parameters[index];
    if (found || parameter.value_or(index) != index)
      continue;
    if (candidate.type.isUnbounded && parameter) {
      const int64_t bytes = candidate.type.element.bytes();
      const uint64_t start = address & -bytes;
      const uint64_t cell =
          static_cast<int64_t>(start - input.arguments[index].address) / bytes;
      return NamedCell{candidate.name + formatIndices(cell), start,
                       candidate.type.element};
    }
    if (const Argument<uint64_t> &argument = input.arguments[index];
        candidate.type.isDense && !llvm::is_contained(argument.sizes, 0)) {
      const unsigned bytes = candidate.type.element.bytes();
      uint64_t rank =
          (address - addressOf(argument, candidate.type, {})) / bytes;
      llvm::SmallVector<uint64_t> point(argument.sizes.size());
      for (size_t dim = point.size(); dim-- > 0; rank /= argument.sizes[dim])
        point[dim] = rank % argument.sizes[dim];
      if (rank == 0)
        found = {candidate.name + formatIndices(point),
                 addressOf(argument, candidate.type, point),
                 candidate.type.element};
      continue;
    }
    forEachCell(input.arguments[index], candidate.type, kMostCells,
                [&](llvm::ArrayRef<uint64_t> point, uint64_t start) {
                  if (!found &&
                      address - start < candidate.type.element.bytes())
                    found = {candidate.name + formatIndices(point), start,
                             candidate.type.element};
                });
  }
  return found;
}

/// Such as "bytes 8 to 11 of %A".
static std::string describeBytes(const Place &place, const Program &program,
                                 const Input &input,
                                 const Signature &signature) {
  const auto first = static_cast<int64_t>(
      place.address -
      (place.parameter ? input.arguments[*place.parameter].address : 0));
  std::string text = place.bytes == 1
                         ? llvm::formatv("byte {0} of ", first).str()
                         : llvm::formatv("bytes {0} to {1} of ", first,
                                         first + place.bytes - 1);
  if (place.parameter)
    return text + signature.parameters[*place.parameter].name;
  const Location &made = program[place.allocation];
  return text + (place.name.empty() ? "" : place.name + ", ") +
         llvm::formatv("the memory of the {0} on line {1}", made.op, made.line)
             .str();
}

std::string oracle::describePlace(const Place &place, const Program &program,
                                  const Input &input,
                                  const Signature &signature) {
  if (place.parameter)
    if (const auto cell =
            findCell(input, signature, place.address, place.parameter))
      return cell->name;
  return describeBytes(place, program, input, signature);
}

static const char *remedyFor(const RaceWitness &race, const Program &program) {
  if (race.first.isAtomic && race.second.isAtomic)
    return "the scope of each atomic has to cover the thread of the other";
  if (program.isTileKernel && race.gap == RaceWitness::Gap::Blocks)
    return "nothing orders the blocks of a grid, except atomics";
  if (program.isTileProgram)
    return race.gap == RaceWitness::Gap::Blocks
               ? "nothing orders the programs of a grid, except atomics"
               : "different ops may run in different threads, so a barrier "
                 "has to lie between them";
  if (race.overlapsItself)
    return "the layout of this view overlaps itself: different indices name "
           "the same bytes";
  if (race.gap >= RaceWitness::Gap::Barrier &&
      race.first.location == race.second.location)
    return "both are the same op, so no barrier can stand between them; give "
           "each its own cell, let only one of them "
           "write, or use an atomic";
  switch (race.gap) {
  case RaceWitness::Gap::Lanes:
    return "two lanes of one store hit the same bytes, and nothing can order "
           "them";
  case RaceWitness::Gap::Tokens:
    return "a token from one of them to the other would order them";
  case RaceWitness::Gap::Barrier:
    return "a gpu.barrier between them would order them";
  case RaceWitness::Gap::Blocks:
    return "no barrier orders different blocks; a second launch would, or a "
           "release that the other acquires";
  case RaceWitness::Gap::Iterations:
    return "a serial loop would order them, or a release that the other "
           "acquires";
  }
  llvm_unreachable("unknown gap");
}

std::string oracle::summarizeFault(const Fault<uint64_t> &fault,
                                   const Program &program) {
  std::string why = fault.detail;
  if (fault.race && fault.race->overlapsItself)
    why = remedyFor(*fault.race, program);
  else if (const std::optional<Note> cause = findCause(fault, program))
    why = "line " + std::to_string(cause->location.line) + ": " + cause->text;
  return describe(fault.kind) + (why.empty() ? "" : " (" + why + ")");
}

std::vector<Note> oracle::describeFault(const Fault<uint64_t> &fault,
                                        const Program &program,
                                        const Input &input,
                                        const Signature &signature) {
  // The importer checks `restrict` by the same means.
  const bool isRestrict =
      fault.kind == FaultKind::DistinctObjectsMeet &&
      program[fault.location].op.starts_with("bufferization.");
  const std::string what =
      isRestrict ? "a restrict buffer overlaps that of another tensor"
                 : describe(fault.kind);
  if (!fault.race) {
    std::vector<Note> notes{
        {program[fault.location],
         fault.detail.empty() ? what : what + ": " + fault.detail}};
    if (std::optional<Note> cause = findCause(fault, program))
      notes.push_back(std::move(*cause));
    return notes;
  }
  const RaceWitness &race = *fault.race;
  auto act = [&](const RaceWitness::Side &side) {
    const char *verb = side.writes ? "writes" : "reads";
    std::string who = side.thread.empty() ? "this access" : side.thread;
    // A program of a grid is a block with one thread.
    if (const size_t block = who.find("block");
        (program.isTileProgram || program.isTileKernel) &&
        block != std::string::npos)
      who.replace(0, block + std::strlen("block"),
                  program.isTileKernel ? "block" : "program");
    return llvm::formatv(
               "{0} {1} {2}", who,
               !side.isAtomic ? verb
               : side.writes  ? "atomically updates"
                              : "atomically reads",
               side.place.parameter
                   ? describePlace(side.place, program, input, signature)
                   : "them")
        .str();
  };
  return {
      {program[race.second.location],
       what + " on " +
           describeBytes(race.second.place, program, input, signature) + ": " +
           act(race.second)},
      {program[race.first.location], "unordered with that, " + act(race.first)},
      {{}, findMissingOrder(race, program).value_or(remedyFor(race, program))}};
}
