// The affine expressions of a kernel: subscripts, bounds and conditions.
#include "fuzz/generator/affine/AffineGenerator.h"

#include "mlir/IR/IntegerSet.h"

using namespace mlir;
using namespace memproof::fuzz;

/// Of the whole nest, so that a proof stays cheap.
static constexpr int64_t kMostTrips = 48;

AffineGenerator::Term
AffineGenerator::Term::operator+(const Term &other) const {
  return {expr + other.expr, low + other.low, high + other.high};
}

AffineGenerator::Term AffineGenerator::Term::operator*(int64_t factor) const {
  return {expr * factor, std::min(low * factor, high * factor),
          std::max(low * factor, high * factor)};
}

AffineExpr AffineGenerator::addOperand(Value value) {
  nest.operands.push_back(value);
  return b.getAffineDimExpr(nest.operands.size() - 1);
}

void AffineGenerator::addCounter(Value value, const Bounds &bounds) {
  const Term counter{addOperand(value), bounds.low, bounds.high};
  const bool isOpen = bounds.high == kOpen;
  if (bounds.sweepsRagged)
    nest.raggedCounter = counter;
  nest.counters.push_back(isOpen ? Term{counter.expr % extent, 0, extent - 1}
                                 : counter);
  nest.trips *=
      isOpen ? 8 : llvm::divideCeilSigned(counter.span(), bounds.step);
  scope.counters.push_back(
      {value, isOpen || bounds.low < 0 ? INT64_MAX : bounds.high + 1});
}

/// Over only the operands that occur, with the symbols as symbols.
std::pair<AffineMap, SmallVector<Value>>
AffineGenerator::mapOf(ArrayRef<AffineExpr> exprs) {
  AffineMap map =
      AffineMap::get(nest.operands.size(), 0, exprs, b.getContext());
  SmallVector<Value> operands = nest.operands;
  affine::canonicalizeMapAndOperands(&map, &operands);
  return {map, operands};
}

AffineGenerator::Term AffineGenerator::anyTerm() {
  if (!nest.symbols.empty() && choices.oneIn(4))
    return choices.among(nest.symbols);
  return nest.counters.empty() ? constant(0) : choices.among(nest.counters);
}

AffineGenerator::Term AffineGenerator::varied(const Term &term) {
  const unsigned form = choices.below(24);
  if (form == 15 || form == 16)
    return constant(0);
  if (form >= 17 && form <= 20 && kernel.swarm.has(Feature::Scales)) {
    if (form <= 18)
      return term * (form == 17 ? -1 : 2);
    const Term other = anyTerm();
    return term + (other * choices.among<int64_t>({1, -1, 2, term.span()}));
  }
  if (form <= 20 || !kernel.swarm.has(Feature::Divisions))
    return term;
  const int64_t by = choices.between(2, 3);
  const Term moved = term + constant(choices.among({0, 1, -1}));
  if (form == 21)
    return {moved.expr % by, 0, by - 1};
  if (choices.oneIn(4))
    return {moved.expr.ceilDiv(by), llvm::divideCeilSigned(moved.low, by),
            llvm::divideCeilSigned(moved.high, by)};
  return {moved.expr.floorDiv(by), llvm::divideFloorSigned(moved.low, by),
          llvm::divideFloorSigned(moved.high, by)};
}

/// `term`, shifted or wrapped into [0, `size`).
AffineExpr AffineGenerator::fitted(const Term &term, int64_t size) {
  if (term.span() > size)
    return kernel.uses(Feature::Divisions, 2)
               ? term.expr % size
               : b.getAffineConstantExpr(choices.below(size));
  const int64_t least = -term.low, most = size - 1 - term.high;
  int64_t shift = std::clamp<int64_t>(0, least, most);
  if (term.span() == 1 ? choices.oneIn(2) : kernel.uses(Feature::Shifts, 3))
    shift = choices.between(least, std::min(most, least + 3));
  return term.expr + shift;
}

/// Mostly, the last dimensions follow the innermost loops.
AffineGenerator::AffineAccess AffineGenerator::accessTo(const Buffer &buffer) {
  AffineAccess access{buffer.value, {}};
  const ArrayRef<int64_t> shape = buffer.type().getShape();
  for (auto [dimension, size] : llvm::enumerate(shape)) {
    const size_t fromEnd = shape.size() - dimension;
    const Term plain = fromEnd > nest.counters.size() || choices.oneIn(4)
                           ? anyTerm()
                           : nest.counters[nest.counters.size() - fromEnd];
    const Term term = varied(plain);
    access.subscripts.push_back(
        fitted(term.span() > size && !choices.oneIn(3) ? plain : term, size));
  }
  return access;
}

AffineGenerator::AffineAccess AffineGenerator::anyAccess(bool isRead) {
  auto inScope = [&](Value value) {
    return llvm::find_if(scope.buffers, [&](const Buffer &buffer) {
      return buffer.value == value;
    });
  };
  if (nest.favourite && choices.oneIn(2))
    return *nest.favourite;
  if (nest.raggedCounter && choices.below(3) > 0) {
    const Value buffer = choices.among(scope.ragged);
    return {buffer,
            {nest.raggedCounter->expr -
             choices.between(0, nest.raggedCounter->low)}};
  }
  const unsigned source = choices.below(8);
  if (source >= 6 && !nest.accesses.empty())
    return choices.among(nest.accesses);
  const auto written = inScope(lastWritten);
  const bool isConsumer =
      isRead && source >= 3 && written != scope.buffers.end();
  return nest.accesses.emplace_back(
      accessTo(isConsumer ? *written : choices.among(scope.buffers)));
}

/// For `memref.load` and `memref.store`, which dependence analysis cannot see
/// through. Clamping at either end changes nothing in bounds.
SmallVector<Value> AffineGenerator::plainIndices(const AffineAccess &access) {
  SmallVector<Value> indices;
  for (const AffineExpr subscript : access.subscripts) {
    const unsigned form = choices.below(4);
    const auto [map, operands] =
        form < 2    ? mapOf(subscript)
        : form == 2 ? mapOf({subscript, b.getAffineConstantExpr(2)})
                    : mapOf({subscript - 1, b.getAffineConstantExpr(0)});
    if (form < 2)
      indices.push_back(make<affine::AffineApplyOp>(map, operands));
    else if (form == 2)
      indices.push_back(make<affine::AffineMinOp>(map, operands));
    else
      indices.push_back(make<affine::AffineMaxOp>(map, operands));
  }
  return indices;
}

Value AffineGenerator::load(const AffineAccess &access) {
  const unsigned form = choices.below(24);
  if (form == 23 && !nest.isReadOnly && kernel.swarm.has(Feature::DataIndices))
    return make<memref::LoadOp>(access.buffer, plainIndices(access));
  if (form == 22)
    return make<affine::AffineLoadOp>(
        access.buffer,
        llvm::map_to_vector(access.subscripts, [&](AffineExpr expr) -> Value {
          const auto [map, operands] = mapOf(expr);
          return make<affine::AffineApplyOp>(map, operands);
        }));
  const auto [map, operands] = mapOf(access.subscripts);
  return make<affine::AffineLoadOp>(access.buffer, map, operands);
}

void AffineGenerator::store(Value value, const AffineAccess &access) {
  lastWritten = access.buffer;
  if (choices.oneIn(24) && !nest.isReadOnly &&
      kernel.swarm.has(Feature::DataIndices)) {
    make<memref::StoreOp>(value, access.buffer, plainIndices(access));
    return;
  }
  const auto [map, operands] = mapOf(access.subscripts);
  make<affine::AffineStoreOp>(value, access.buffer, map, operands);
}

AffineGenerator::Bounds
AffineGenerator::constantBounds(int64_t from, int64_t to, int64_t step) {
  return {{constant(from).expr},
          {constant(to).expr},
          from,
          from + (std::max<int64_t>(to - from - 1, 0) / step * step),
          step};
}

AffineGenerator::Bounds AffineGenerator::anyBounds() {
  const int64_t trips = nest.trips * extent > kMostTrips ? 2 : extent;
  const int64_t step =
      kernel.uses(Feature::Steps, 6) ? choices.between(2, 3) : 1;
  auto between = [&](const Term &from, const Term &to) {
    return Bounds{{from.expr},
                  {to.expr},
                  from.low,
                  std::max(from.low, to.high - 1),
                  step};
  };
  const Term zero = constant(0), end = constant(trips);
  const unsigned form = choices.below(20);
  const bool isFree = trips == extent;

  if (form >= 17 && isFree && !nest.counters.empty() &&
      kernel.swarm.has(Feature::Triangles)) {
    const Term outer = choices.among(nest.counters);
    if (form == 17)
      return between(zero, outer + constant(choices.below(2)));
    Bounds bounds = between(outer + constant(choices.below(2)), end);
    // As in a tile, which may be cut short.
    if (form == 19)
      bounds.upper.push_back(outer.expr + 2);
    return bounds;
  }
  if (form >= 17 && nest.counters.empty() && !raggedSizes.empty()) {
    const int64_t first = choices.below(2);
    return {{constant(first).expr}, raggedSizes, first, kOpen, step, true};
  }
  if (form == 16 && input && nest.counters.empty() &&
      kernel.uses(Feature::OpenLoops, 2))
    return {{zero.expr}, {input}, 0, kOpen, step};
  if (form >= 14 && form <= 16 && isFree && !nest.symbols.empty()) {
    const Term symbol = choices.among(nest.symbols);
    Bounds bounds = between(zero, end);
    switch (choices.below(5)) {
    case 0:
      return between(zero, symbol);
    case 1:
      return between(symbol, end);
    case 2:
      bounds = between(symbol, symbol + constant(choices.between(1, 3)));
      if (choices.oneIn(2))
        bounds.upper.push_back(symbol.expr + choices.between(-2, 2));
      return bounds;
    case 3:
      bounds.upper.push_back(input);
      return bounds;
    default:
      bounds.lower.push_back(input);
      return bounds;
    }
  }
  if (form == 13)
    return constantBounds(0, choices.among<int64_t>({1, 0, 2, 3, -1}), step);
  if (form >= 10 && form <= 12 && kernel.swarm.has(Feature::Shifts)) {
    const int64_t from = choices.among({1, 0, 1, 2, -1});
    return constantBounds(from, trips + choices.among({0, -1, 1}), step);
  }
  return constantBounds(0, trips, step);
}

std::pair<IntegerSet, SmallVector<Value>> AffineGenerator::anyCondition() {
  Exprs constraints;
  SmallVector<bool> isEquality;
  for (int count = choices.oneIn(4) ? 2 : 1; count > 0; --count) {
    const Term plain = anyTerm();
    const Term term = varied(plain);
    const AffineExpr gap =
        input && choices.oneIn(8)
            ? input
            : term.expr - choices.between(term.low, term.high);
    const unsigned form = choices.below(4);
    constraints.push_back(form == 1 && gap != input ? -gap : gap);
    isEquality.push_back(form == 3);
  }
  IntegerSet set =
      IntegerSet::get(nest.operands.size(), 0, constraints, isEquality);
  SmallVector<Value> operands = nest.operands;
  affine::canonicalizeSetAndOperands(&set, &operands);
  return {set, operands};
}
