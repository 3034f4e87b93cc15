// Kernels that work on whole arrays: tensors, or buffers under linalg and
// vector ops. The same statements serve both.
//
// A statement starts from its destination, and then asks for operands of the
// shapes that fit it. So shapes always agree, and whatever an operand is, such
// as a slice of the destination, is left to chance.
#pragma once

#include "fuzz/generator/Scalars.h"

#include "llvm/Support/SaveAndRestore.h"

namespace memproof::fuzz {

class ArrayGenerator : Emitter {
public:
  enum class Style { Tensors, Linalg, Vectors };

  ArrayGenerator(KernelBuilder &kernel, Scalars &scalars, Style style);
  void run();

private:
  using Roots = Buffer::Roots;
  using Shape = llvm::SmallVector<int64_t, 4>;
  using ShapeRef = llvm::ArrayRef<int64_t>;
  using Values = llvm::SmallVector<Value>;

  /// The one size of a kernel that only the input knows. A shape has it once at
  /// most.
  static constexpr int64_t kOpen = mlir::ShapedType::kDynamic;
  static constexpr size_t kHighestRank = 3;

  struct Array {
    Value value;
    /// Its type may know less.
    Shape shape;
    /// For a tensor, the buffers that it would be in if nothing were copied.
    Roots roots = 0;

    mlir::ShapedType type() const {
      return mlir::cast<mlir::ShapedType>(value.getType());
    }
    bool isOpen() const { return llvm::is_contained(shape, kOpen); }
  };

  struct Slice {
    llvm::SmallVector<mlir::OpFoldResult> offsets, sizes, strides;
    /// Without the dimensions that are dropped.
    Shape shape, typeShape;
  };

  /// What a statement can use, besides the arguments.
  struct Visible {
    std::vector<Array> arrays;
    Values elements, vectors;
    /// It is below the open size.
    Value openCounter;
  };

  /// Writes to an array. Gives the new tensor, or null for a buffer.
  using Update = Value (ArrayGenerator::*)(const Array &);
  struct Statement {
    void (ArrayGenerator::*emit)();
    unsigned weight;
  };

  // Arrays.cpp: kernels, and the values that statements ask for.
  llvm::ArrayRef<Statement> repertoire() const;
  void statements(unsigned least, unsigned most);
  void inside(mlir::Block *block, llvm::function_ref<void()> body);
  void finish(const Values &results);
  Value newArgument(mlir::Type type, bool isApart = false);
  mlir::ShapedType typeOf(ShapeRef shape) const;
  Shape anyShape();
  Values openSizes(ShapeRef shape) const;
  Array arrayArgument(ShapeRef shape);
  Array blank(ShapeRef shape);
  Array computed(ShapeRef shape);
  std::optional<Array> arrayWhere(llvm::function_ref<bool(const Array &)> fits);
  Array anyArray();
  Array closedArray();
  Array operand(ShapeRef shape);
  Value withType(Value array, mlir::Type type);
  Value exactly(const Array &array);
  Value indexInto(int64_t size);
  Values indicesInto(const Array &array);
  void addToSlice(Slice &slice, int64_t room, int64_t size, bool isDropped);
  Slice anySlice(const Array &array);
  Array take(const Array &array, const Slice &slice);
  Value constant(mlir::Type type, int64_t value);
  Value fromInteger(Value integer);
  Value elementAtHand();
  Value anyElement();
  Value combine(Value x, Value y);
  Value condition();

  // Tensors.cpp: statements, and updates that hold other updates.
  void publish(const Array &array, Value updated);
  Value update(const Array &array);
  Value updateInPlace(const Array &array);
  Value setCell(const Array &array);
  Value setSlice(const Array &array);
  Value updateSlice(const Array &array);
  Value updateInLoop(const Array &array);
  Value updateWhile(const Array &array);
  Value updateIf(const Array &array);
  Value updateInParallel(const Array &array);
  Value updateInCall(const Array &array);
  Value iterate(const Array &array, Value carried);
  void updateAny();
  void overwriteBlank();
  void readCell();
  void takeSlice();
  void hideShape();
  void reshape();
  void pad();
  void concatenate();
  void snapshot();
  void chooseArray();
  void readBuffer();
  void writeBuffer();

  // Structured.cpp
  template <typename OpT, typename... Attributes>
  Value named(mlir::ValueRange inputs, const Array &out, const Attributes &...);
  Value generic(mlir::ValueRange inputs, const Array &out,
                llvm::ArrayRef<mlir::AffineMap> maps,
                llvm::function_ref<Value(mlir::ValueRange)> body);
  Shape anyPermutation(size_t rank);
  Value structured(const Array &out);
  Value overwrite(const Array &out);
  Value enumerate(const Array &out);
  Value fill(const Array &out);
  Value copy(const Array &out);
  Value map(const Array &out);
  Value transpose(const Array &out);
  Value broadcast(const Array &out);
  Value elementwise(const Array &out, bool readsOut);
  Value accumulate(const Array &out) { return elementwise(out, true); }
  Value reduce(const Array &out);
  Value contract(const Array &out);
  Value convolve(const Array &out);

  // Vectors.cpp
  struct Transfer;
  Transfer planTransfer(const Array &array, ShapeRef shape, bool isRead);
  Shape anyVectorShape(size_t highestRank);
  Value anyVector();
  Value vectorOf(ShapeRef shape);
  Value maskOf(ShapeRef shape);
  Value perhapsMasked(mlir::Operation *op, ShapeRef shape);
  Value readVector(ShapeRef shape);
  Value writeVector(const Array &array);
  void keep(Value value);
  void transferIn();
  void accessRow();
  void accessLanes();
  void computeOnVectors();
  void rearrangeVector();
  void extractFromVector();
  void insertIntoVector();
  void contractVectors();
  void reduceVector();
  void storeUnusedVectors();

  Scalars &scalars;
  const Style style;
  bool onTensors = false;
  /// Whether buffer arguments are marked as apart.
  bool areArgumentsApart = true;
  mlir::Type element;

  std::vector<Array> arguments;
  Visible visible;
  Value openSize;
  /// No operand may come from these.
  Roots avoided = 0;
  /// How many more statements the kernel may have.
  unsigned budget = 9;
  unsigned rootCount = 0, calleeCount = 0;
  /// Only the destination at hand may be written.
  bool isInParallel = false;

  Roots newRoot() { return Roots{2} << (rootCount++ % 62); }
};

} // namespace memproof::fuzz
