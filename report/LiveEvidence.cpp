// Evidence from a check that has just run. Texts are made valid UTF-8, as they
// are in a stored one.
#include "oracle/check/Describe.h"
#include "report/Evidence.h"

#include <cmath>

using namespace memproof;
using namespace memproof::fuzz;
using oracle::Counterexample;

static Cell cellOf(oracle::Value<uint64_t> value, oracle::ScalarType type) {
  if (value.poison == 0 && type.isFloat())
    if (const double number = oracle::toDouble(type.format, value.bits);
        std::isfinite(number))
      return Cell::ofFloat(number);
  return {oracle::formatValue(value, type)};
}

static oracle::Note noteOf(const oracle::Note &note) {
  const oracle::Location &at = note.location;
  if (at.line == 0)
    return {{}, validUTF8(note.text)};
  return {{validUTF8(at.file), at.line, at.column, validUTF8(at.op)},
          validUTF8(note.text)};
}

static ArgumentValue
argumentOf(const Counterexample::ParameterValue &parameter) {
  const oracle::ScalarType element = parameter.type.element;
  auto convert = [&](const Counterexample::Cells &values) {
    std::vector<Cell> cells;
    cells.reserve(values.size());
    for (const oracle::Value<uint64_t> value : values)
      cells.push_back(cellOf(value, element));
    return cells;
  };
  ArgumentValue argument;
  argument.name = validUTF8(parameter.name);
  argument.type = validUTF8(parameter.type.spelling);
  if (parameter.type.kind == oracle::ValueType::Kind::Scalar) {
    argument.value = cellOf(parameter.cells[0], element);
    argument.bits = oracle::formatBits(parameter.cells[0]);
    return argument;
  }
  argument.cells = convert(parameter.cells);
  const std::optional<Counterexample::MemRef> &memRef = parameter.memRef;
  if (!memRef) {
    llvm::append_range(argument.cellBits,
                       llvm::map_range(parameter.cells, oracle::formatBits));
    return argument;
  }
  argument.position = memRef->position;
  argument.elementBytes = element.bytes();
  argument.offset = memRef->offset;
  argument.sizes = memRef->sizes;
  argument.strides = memRef->strides;
  if (memRef->sourceCells)
    argument.sourceCells = convert(*memRef->sourceCells);
  if (memRef->targetCells)
    argument.targetCells = convert(*memRef->targetCells);
  return argument;
}

static void addCounterexample(const Counterexample &example,
                              Evidence &evidence) {
  evidence.kind = toString(example.kind);
  evidence.needsOverlap = example.needsOverlap;
  evidence.restsOnPoison = example.restsOnPoison;
  llvm::append_range(evidence.notes, llvm::map_range(example.notes, noteOf));
  llvm::append_range(evidence.arguments,
                     llvm::map_range(example.parameters, argumentOf));
  for (const auto &[first, second, distance] : example.overlaps)
    evidence.overlaps.push_back(
        {validUTF8(first), validUTF8(second), distance});
  evidence.memory = example.memory;
  if (const auto &wrong = example.difference)
    evidence.difference = {validUTF8(wrong->place),
                           cellOf(wrong->source, wrong->type),
                           cellOf(wrong->target, wrong->type)};
  if (example.fault)
    evidence.fault = oracle::describe(*example.fault);
  if (example.race)
    for (const auto &[thread, access] : *example.race)
      evidence.race.push_back({validUTF8(thread), noteOf(access)});
  evidence.timeline = example.timeline;
  for (oracle::Moment &moment : evidence.timeline)
    moment.event = noteOf(moment.event);
}

Evidence fuzz::evidenceOf(const oracle::FunctionReport &report) {
  Evidence evidence;
  evidence.function = report.name;
  evidence.file = validUTF8(report.file);
  evidence.verdict = toString(report.verdict);
  evidence.pass = validUTF8(report.pass.value_or(""));
  if (report.reason)
    evidence.reason = noteOf(*report.reason);
  for (const auto &[name, bound] : report.bounds.named())
    if (bound)
      evidence.bounds[name] = *bound;
  if (report.counterexample)
    addCounterexample(*report.counterexample, evidence);
  return evidence;
}
