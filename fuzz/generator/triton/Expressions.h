// The expressions of a Triton kernel, each made for the type that is needed.
//
// Addresses and loop bounds come from *numbers*: scalars of i32 that owe
// nothing to memory, except through a condition. Any other value is *data*.
#pragma once

#include "fuzz/generator/Swarm.h"
#include "fuzz/generator/Variables.h"
#include "fuzz/generator/triton/Builder.h"

namespace memproof::fuzz {

class TritonExpressions {
public:
  using Type = mlir::Type;
  using Value = mlir::Value;

  /// How often each kind of data is made; see Swarm::pick.
  struct Weights {
    unsigned load = 0, arithmetic = 0, computed = 0, select = 0, conversion = 0,
             comparison = 0, reduction = 0, broadcast = 0, rearrangement = 0,
             lookup = 0, dot = 0;
  };
  struct Setting {
    Weights weights;
    /// What the pointer arguments point to.
    Type cell;
    /// The length of an axis that a reduction or a dot sums over.
    int64_t inner;
    /// Pointers move by multiples of this.
    int64_t stride;
  };

  TritonExpressions(TritonBuilder &b, Choices &choices, const Swarm &swarm,
                    Variables &variables, const Setting &setting)
      : b(b), choices(choices), swarm(swarm), variables(variables),
        setting(setting) {}

  Value number(int depth = 1);
  /// A number that is computed from `old`.
  Value nextNumber(Value old, int depth = 1);
  /// Of i1.
  Value condition(const Shape &shape = {}, int depth = 1);
  /// Null, or a condition.
  Value mask(const Shape &shape);

  Value data(Type type, int depth = 2);
  /// Data that is computed from `old`.
  Value nextData(Value old, int depth = 2);

  /// One for each lane, and no two the same.
  Value pointers(const Shape &shape);
  Value blockPointer(const Shape &shape);
  Value descriptor(const Shape &shape);
  /// Of the same type as `old`, which is any of those three.
  Value nextPointer(Value old);
  Value load(Value pointer);
  void store(Value pointer);
  /// The position of each lane in row-major order.
  Value positions(const Shape &shape);

private:
  Value leaf(Type type, int depth);
  Value arithmetic(Value left, Value right);
  Value computed(Type type);
  Value conversion(Type type, int depth);
  Value reduction(Type type, int depth);
  Value broadcast(Type type, int depth);
  Value rearrangement(Type type, int depth);
  Value lookup(Type type, int depth);
  Value dot(Value sum);
  Value dotOperand(const Shape &shape);
  llvm::StringRef combiner(Type type);

  Value anyPointer(const Shape &shape);
  Value offset(const Shape &shape);
  llvm::SmallVector<Value> sizesOf(const Shape &block);
  llvm::SmallVector<Value> offsetsOf(const Shape &block);
  llvm::SmallVector<int32_t> checkedAxes(size_t rank);

  TritonBuilder &b;
  Choices &choices;
  const Swarm &swarm;
  Variables &variables;
  const Setting setting;
};

} // namespace memproof::fuzz
