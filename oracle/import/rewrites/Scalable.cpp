#include "oracle/import/rewrites/Rewrites.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace memproof;
using mlir::VectorType;
namespace vector = mlir::vector;

static bool isScalable(mlir::Type type) {
  auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
  if (shaped && !mlir::isa<VectorType>(type))
    type = shaped.getElementType();
  auto lanes = mlir::dyn_cast<VectorType>(type);
  return lanes && lanes.isScalable();
}

bool oracle::hasScalableVectors(mlir::ModuleOp module) {
  bool found = false;
  module.walk([&](mlir::Operation *op) {
    found |= mlir::isa<vector::VectorScaleOp>(op) ||
             llvm::any_of(op->getResultTypes(), isScalable);
    for (mlir::Region &region : op->getRegions())
      found |= llvm::any_of(region.getArgumentTypes(), isScalable);
  });
  return found;
}

bool oracle::limitsVscale(mlir::ModuleOp module) {
  bool found = false;
  module.walk([&](mlir::FunctionOpInterface function) {
    for (const mlir::NamedAttribute attribute : function->getAttrs())
      found |= attribute.getName().strref().ends_with("vscale_range");
  });
  return found;
}

/// `numbers` are about the first dimensions of `type`.
static llvm::SmallVector<int64_t> scale(llvm::ArrayRef<int64_t> numbers,
                                        VectorType type, int64_t vscale) {
  llvm::SmallVector<int64_t> scaled(numbers);
  for (auto [number, grows] : llvm::zip(scaled, type.getScalableDims()))
    number *= grows ? vscale : 1;
  return scaled;
}

static VectorType fix(VectorType type, int64_t vscale) {
  return VectorType::get(scale(type.getShape(), type, vscale),
                         type.getElementType());
}

/// Scales what `op` says of lanes outside its types. Gives what stands for it,
/// if it has no form for plain vectors.
static mlir::Value fix(mlir::Operation *op, int64_t vscale) {
  mlir::ImplicitLocOpBuilder b(op->getLoc(), op);
  return llvm::TypeSwitch<mlir::Operation *, mlir::Value>(op)
      .Case([&](vector::VectorScaleOp) {
        return mlir::arith::ConstantIndexOp::create(b, vscale);
      })
      .Case([&](vector::ConstantMaskOp mask) {
        mask.setMaskDimSizes(
            scale(mask.getMaskDimSizes(), mask.getVectorType(), vscale));
        return nullptr;
      })
      .Case([&](vector::ExtractStridedSliceOp slice) {
        const auto sizes = llvm::map_to_vector(
            slice.getSizes().getAsRange<mlir::IntegerAttr>(),
            [](mlir::IntegerAttr size) { return size.getInt(); });
        slice.setSizesAttr(b.getI64ArrayAttr(
            scale(sizes, slice.getSourceVectorType(), vscale)));
        return nullptr;
      })
      .Case([&](vector::ScalableExtractOp part) {
        const VectorType type = part.getResultVectorType();
        return vector::ExtractStridedSliceOp::create(
            b, fix(type, vscale), part.getSource(),
            b.getI64ArrayAttr(
                scale(static_cast<int64_t>(part.getPos()), type, vscale)),
            b.getI64ArrayAttr(fix(type, vscale).getShape()),
            b.getI64ArrayAttr(1));
      })
      .Case([&](vector::ScalableInsertOp part) {
        return vector::InsertStridedSliceOp::create(
            b, part.getValueToStore(), part.getDest(),
            scale(static_cast<int64_t>(part.getPos()),
                  part.getSourceVectorType(), vscale),
            llvm::ArrayRef<int64_t>{1});
      })
      .Default(nullptr);
}

bool oracle::fixVscale(mlir::ModuleOp module, int64_t vscale) {
  mlir::MLIRContext *context = module.getContext();
  context->loadDialect<mlir::arith::ArithDialect>();
  module.walk([&](mlir::Operation *op) {
    if (const mlir::Value plain = fix(op, vscale)) {
      op->getResult(0).replaceAllUsesWith(plain);
      op->erase();
    }
  });
  mlir::AttrTypeReplacer replacer;
  replacer.addReplacement([&](VectorType type) { return fix(type, vscale); });
  replacer.addReplacement(
      [&](mlir::SplatElementsAttr splat) -> mlir::Attribute {
        auto type = mlir::dyn_cast<VectorType>(splat.getType());
        return type ? splat.resizeSplat(fix(type, vscale)) : splat;
      });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  const mlir::ScopedDiagnosticHandler silence(context,
                                              [](mlir::Diagnostic &) {});
  return mlir::succeeded(mlir::verify(module));
}
