// Tensors as values in memory.
//
// A tensor is a view of a buffer that no op of the kernel can name. Slices and
// reshapes share the buffer. An op that gives a changed tensor takes the buffer
// over if nothing will read the old value again, and otherwise copies it.
#include "oracle/import/Importer.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace memproof;
using namespace memproof::oracle;
namespace tensor = mlir::tensor;

void oracle::forEachLane(
    llvm::ArrayRef<int64_t> shape,
    llvm::function_ref<void(llvm::ArrayRef<int64_t>)> visit) {
  llvm::SmallVector<int64_t, 4> point(shape.size(), 0);
  for (bool isDone = llvm::is_contained(shape, 0); !isDone;) {
    visit(point);
    size_t dim = point.size();
    for (; dim > 0 && ++point[dim - 1] == shape[dim - 1]; --dim)
      point[dim - 1] = 0;
    isDone = dim == 0;
  }
}

size_t oracle::laneAt(llvm::ArrayRef<int64_t> shape,
                      llvm::ArrayRef<int64_t> point) {
  size_t lane = 0;
  for (auto [size, index] : llvm::zip(shape, point))
    lane = (lane * size) + index;
  return lane;
}

bool oracle::isTensorView(mlir::Operation *op) {
  return mlir::isa<tensor::ExtractSliceOp, tensor::CastOp,
                   tensor::ExpandShapeOp, tensor::CollapseShapeOp,
                   tensor::ReshapeOp>(op);
}

Item Importer::newBuffer(ScalarType element, const Regs &sizes,
                         Allocation::Kind kind) {
  const Reg bytes = b.mul(countCells(sizes), b.index(element.bytes()));
  const View view{b.newReg(),
                  b.index(0),
                  b.index(0),
                  sizes,
                  rowMajorStrides(b, sizes),
                  element,
                  /*isInside=*/true};
  b.emitWith(Opcode::Allocate, program.allocations,
             Allocation{kind, view.object, bytes, element, kDefaultAlignment});
  Item item{view, /*isInjective=*/true};
  item.isOwner = true;
  item.root = view.object;
  return item;
}

Item Importer::generate(ScalarType element, const Regs &sizes,
                        llvm::function_ref<Reg(const Regs &)> cellAt) {
  Item item = newTensor(element, sizes);
  emitLoops(sizes, [&](const Regs &point) {
    store(cell(item.view.value_or(View{}), point), cellAt(point));
  });
  return item;
}

Item Importer::copyOf(const View &view, Copy::Role role) {
  Item item = newTensor(view.element, view.sizes);
  copy(view, item.view.value_or(View{}), role);
  return item;
}

Regs Importer::sizesOf(mlir::ShapedType type, mlir::ValueRange dynamicSizes) {
  auto next = dynamicSizes.begin();
  return llvm::map_to_vector<4>(type.getShape(), [&](int64_t size) {
    return mlir::ShapedType::isDynamic(size) ? scalar(*next++) : b.index(size);
  });
}

/// Whether `user` is surely the last to see the buffer of `value`, and sees it
/// through one operand only.
static bool isLastUse(mlir::Value value, mlir::Operation *user) {
  mlir::Block *block = user->getBlock();
  if (value.getParentBlock() != block)
    return false;
  unsigned ownUses = 0;
  for (llvm::SmallVector<mlir::Value> work{value}; !work.empty();)
    for (mlir::Operation *other : work.pop_back_val().getUsers()) {
      if (other == user) {
        ++ownUses;
        continue;
      }
      // It frees whichever buffer the tensor lies in by then.
      if (other->getName().getStringRef() == "bufferization.dealloc_tensor")
        continue;
      mlir::Operation *inBlock = block->findAncestorOpInBlock(*other);
      if (!inBlock || !inBlock->isBeforeInBlock(user))
        return false;
      if (isTensorView(other))
        work.push_back(other->getResult(0));
    }
  return ownUses == 1;
}

Item Importer::take(mlir::Value value, mlir::Operation *user) {
  Item item = get(value);
  if (!isInMemory(value.getType()) || !item.view)
    return item;
  if (!item.isOwner || !isLastUse(value, user))
    item = copyOf(item.pristine.value_or(*item.view));
  backings.handOver(value, user, item);
  return item;
}

Items Importer::take(mlir::ValueRange values, mlir::Operation *user) {
  return llvm::map_to_vector<2>(
      values, [&](mlir::Value value) { return take(value, user); });
}

static Regs indicesOf(Builder &b, llvm::ArrayRef<int64_t> point) {
  return llvm::map_to_vector<4>(point, [&](int64_t i) { return b.index(i); });
}

Regs Importer::lanes(mlir::Value value) {
  const Item item = get(value);
  if (!item.view)
    return item.scalars;
  Regs cells;
  forEachLane(mlir::cast<mlir::ShapedType>(value.getType()).getShape(),
              [&](llvm::ArrayRef<int64_t> point) {
                cells.push_back(load(cell(*item.view, indicesOf(b, point))));
              });
  return cells;
}

void Importer::set(mlir::Value value, Item item) {
  if (isInMemory(value.getType()) && !item.view && !failure) {
    auto type = mlir::cast<mlir::ShapedType>(value.getType());
    const Regs cells = std::move(item.scalars);
    item = newTensor(elementOf(type), sizesOf(type, {}));
    const Reg *next = cells.begin();
    forEachLane(type.getShape(), [&](llvm::ArrayRef<int64_t> point) {
      store(cell(item.view.value_or(View{}), indicesOf(b, point)), *next++);
    });
  }
  if (item.backing)
    backings.noteHolder(value);
  items[value] = std::move(item);
}
