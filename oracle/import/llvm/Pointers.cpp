#include "oracle/import/llvm/Pointers.h"

#include "oracle/import/core/Importer.h"
#include "oracle/import/upstream/Constants.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::raising;

static void importIsOutside(Importer &importer, mlir::Operation *op) {
  Builder &b = importer.b;
  const View view = importer.view(op->getOperand(0));
  const Reg byte = b.add(view.base, importer.scalar(op->getOperand(1)));
  // Every allocation spans its base pointer.
  importer.set(op->getResult(0),
               b.known(byte) == 0
                   ? b.truth(false)
                   : b.emitValue(Opcode::IsOutside, 1, view.object, byte));
}

static void importAssumeAligned(Importer &importer, mlir::Operation *op) {
  Builder &b = importer.b;
  const View view = importer.view(op->getOperand(0));
  b.ambiguousIf(b.emitValue(Opcode::IsMisaligned, 1, view.object, view.base,
                            alignmentOf(op->getAttr("alignment"))),
                Ambiguity::AssumedAlignment);
}

/// A memref has one allocation, so it stands only for a descriptor whose two
/// pointers agree. Nothing may free a global, which needs no such pointer.
static void importDescriptor(Importer &importer, mlir::Operation *op) {
  Builder &b = importer.b;
  const Reg allocated = importer.view(op->getOperand(0)).object,
            aligned = importer.view(op->getOperand(2)).object;
  const Reg agree =
      b.both(b.equal(allocated, aligned),
             b.equal(importer.scalar(op->getOperand(1)), b.index(0)));
  Reg isRight = b.choose(b.isPoison(agree), b.truth(false), agree);
  for (const auto &[global, item] : importer.state<GlobalViews>().items)
    if (item.view)
      isRight = b.either(isRight, b.equal(aligned, item.view->object));
  b.ambiguousIf(b.negate(isRight), Ambiguity::AllocatedPointer);
}

void oracle::addLlvmFrontEnd(Registry &registry) {
  registry.addDialect("llvm", {"CConv",
                               "TailCallKind",
                               "addr_space",
                               "alignment",
                               "arg_attrs",
                               "bin_op",
                               "bit",
                               "branch_weights",
                               "cache",
                               "callee",
                               "case_operand_segments",
                               "case_values",

                               "constant",
                               "dso_local",
                               "elem_type",
                               "fastmathFlags",
                               "function_type",
                               "global_name",
                               "global_type",
                               "hint",
                               "isDisjoint",
                               "isExact",
                               "isVolatile",
                               "is_int_min_poison",
                               "is_zero_poison",

                               "linkage",
                               "loop_annotation",
                               "mask",
                               "memory_effects",
                               "noWrapFlags",
                               "no_inline",
                               "nonNeg",
                               "nontemporal",
                               "op_bundle_sizes",
                               "op_bundle_tags",
                               "ordering",
                               "overflowFlags",
                               "position",
                               "predicate",
                               "rawConstantIndices",
                               "res_attrs",

                               "rw",
                               "sym_name",
                               "sym_visibility",
                               "unnamed_addr",
                               "value",
                               "visibility_"});
  registry.add("llvm.intr.assume", [](Importer &importer, mlir::Operation *op) {
    Builder &b = importer.b;
    b.faultIf(b.negate(importer.scalar(op->getOperand(0))),
              FaultKind::FalseAssumption);
  });
  constexpr Trait kInternal = Trait::IsInternal;
  registry.add(
      kPoisonIfOp,
      [](Importer &importer, mlir::Operation *op) {
        importer.set(op->getResult(0),
                     importer.b.poisonIf(importer.scalar(op->getOperand(0)),
                                         importer.scalar(op->getOperand(1))));
      },
      kInternal);
  registry.add(kIsOutsideOp, importIsOutside, kInternal);
  registry.add(kAssumeAlignedOp, importAssumeAligned, kInternal);
  registry.add(kDescriptorOp, importDescriptor, kInternal);
  registry.add(kRefusalOp, nullptr, kInternal);
}
