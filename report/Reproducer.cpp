// What native code is made to show, beside a wrong value: a store to a constant
// global; a bad division or load, even an unused one; an index out of bounds,
// through generate-runtime-verification; with glibc, a bad free or a use after
// one, since each allocation gets pages of its own; and a cell that was never
// written, since new allocations are then filled with 0x5a.
//
// Tensors are bufferized with a copy before every write. Calls are inlined
// first, since MLIR 22 cannot do that across a call:
// https://github.com/llvm/llvm-project/issues/163052
#include "report/Reproducer.h"

#include "oracle/import/core/Walks.h"
#include "oracle/program/Program.h"
#include "report/Caller.h"
#include "report/Native.h"

#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::fuzz;
using llvm::formatv;
using mlir::func::FuncOp;
using oracle::FaultKind;

// In a reduced kernel, nothing uses the op that goes wrong, and its operands
// are constants. These `sed` scripts pass both through memory, so that it runs.
static constexpr llvm::StringLiteral kKeepDivisions =
    R"(s/%([0-9]+) = (arith\.[a-z]*(div|rem)[su]i) (%[^,]*), (%[^ ]*) : (.*)/)"
    R"(%cell\1 = memref.alloca() : memref<\6> )"
    R"(memref.store \4, %cell\1[] : memref<\6> %x\1 = memref.load %cell\1[] : memref<\6> )"
    R"(memref.store \5, %cell\1[] : memref<\6> %y\1 = memref.load %cell\1[] : memref<\6> )"
    R"(%\1 = \2 %x\1, %y\1 : \6 memref.store %\1, %cell\1[] : memref<\6>/)";
static constexpr llvm::StringLiteral kKeepLoads =
    R"(s/%([0-9]+) = (memref|affine)\.load .* : memref<([0-9?]+x)*([a-z0-9]+).*/)"
    R"(& %cell\1 = memref.alloca() : memref<\4> memref.store %\1, %cell\1[] : memref<\4>/)";
static constexpr llvm::StringLiteral kEraseScripts =
    R"(/^  (module .*|transform\.)(with_)?named_sequence.*\{$/,/^  }/d)";
/// glibc then gives each allocation pages of its own, and unmaps them on free.
static constexpr llvm::StringLiteral kUnmapWhenFreed =
    "GLIBC_TUNABLES=glibc.malloc.mmap_threshold=0:"
    "glibc.malloc.mmap_max=1000000:glibc.malloc.tcache_count=0 ";
/// glibc then fills each new allocation with bytes of 0x5a.
static constexpr llvm::StringLiteral kFillWhenAllocated =
    "GLIBC_TUNABLES=glibc.malloc.perturb=165:glibc.malloc.tcache_count=0 ";

// These come before kNativeLowering. Tensors go first, and without analysis, so
// that the folders and decisions under test have no part in running the source.
static constexpr llvm::StringLiteral kLowerTensors =
    "convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-"
    "boundaries copy-before-write},convert-bufferization-to-memref,";
/// In MLIR 22, `copy-before-write` crashes or hangs at random on a call that
/// passes a tensor (llvm-project issue 163052).
static constexpr llvm::StringLiteral kRemoveCalls =
    R"(inline{default-pipeline=""},)";
/// No pass lowers these two ops, so the caller brings a script that does.
static constexpr llvm::StringLiteral kPackScript = R"mlir(
module @lowering attributes {sym_visibility = "private", transform.with_named_sequence} {
  transform.named_sequence @lower_packs(%all: !transform.any_op {transform.readonly}) {
    %packs = transform.structured.match ops{["linalg.pack"]} in %all : (!transform.any_op) -> !transform.op<"linalg.pack">
    %packed:3 = transform.structured.lower_pack %packs {lowerPadLikeWithInsertSlice = false} : (!transform.op<"linalg.pack">)
      -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    %unpacks = transform.structured.match ops{["linalg.unpack"]} in %all : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %unpacked:4 = transform.structured.lower_unpack %unpacks {lowerUnpadLikeWithExtractSlice = false} : (!transform.op<"linalg.unpack">)
      -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}
)mlir";
static constexpr llvm::StringLiteral kLowerLinalg = "convert-linalg-to-loops,";
static constexpr llvm::StringLiteral kLowerVectors =
    "func.func(lower-vector-multi-reduction,lower-vector-mask),"
    "convert-vector-to-scf{full-unroll},"
    // The default strategy lowers only the contractions that add.
    "convert-vector-to-llvm{vector-contract-lowering=outerproduct},";

static bool hasOp(mlir::ModuleOp module, llvm::StringRef name) {
  return oracle::hasOp(module, [&](mlir::Operation *op) {
    return op->getName().getStringRef() == name;
  });
}

static bool hasDialect(mlir::ModuleOp module, llvm::StringRef name) {
  return oracle::hasOp(module, [&](mlir::Operation *op) {
    return op->getName().getDialectNamespace() == name;
  });
}

static bool hasPacks(mlir::ModuleOp module) {
  return hasOp(module, "linalg.pack") || hasOp(module, "linalg.unpack");
}

static bool hasTensors(mlir::ModuleOp module) {
  return oracle::hasOp(module, [](mlir::Operation *op) {
    auto function = mlir::dyn_cast<FuncOp>(op);
    return llvm::any_of(function ? mlir::TypeRange(function.getArgumentTypes())
                                 : mlir::TypeRange(op->getResults()),
                        llvm::IsaPred<mlir::TensorType>);
  });
}

static bool isFault(const Evidence &evidence, FaultKind kind) {
  return evidence.fault == oracle::describe(kind);
}

static bool isBadDivision(const Evidence &evidence) {
  return isFault(evidence, FaultKind::DivisionByZero) ||
         isFault(evidence, FaultKind::DivisionOverflow);
}

static bool isBadLifetime(const Evidence &evidence) {
  return isFault(evidence, FaultKind::DeadMemory) ||
         isFault(evidence, FaultKind::BadFree);
}

/// The runner puts constant globals in read-only pages.
static bool writesGlobal(const Evidence &evidence, mlir::ModuleOp after) {
  return isFault(evidence, FaultKind::StoreToConstant) &&
         !hasOp(after, "bufferization.to_buffer");
}

/// The poison may be a cell that was never written, which glibc can mark.
static bool mayBeUnwritten(const Evidence &evidence, mlir::ModuleOp after) {
  return evidence.restsOnPoison && hasOp(after, "memref.alloc");
}

/// The poison may be a false cast, after which native code takes wrong strides.
static bool mayBeMiscast(const Evidence &evidence, mlir::ModuleOp after) {
  return isFault(evidence, FaultKind::PoisonAddress) &&
         hasOp(after, "memref.cast");
}

/// MLIR's runtime checks stop at the op that makes it.
static bool usesBadSlice(const Evidence &evidence, mlir::ModuleOp after) {
  return isFault(evidence, FaultKind::PoisonTensor) ||
         (isFault(evidence, FaultKind::PoisonAddress) &&
          hasOp(after, "memref.subview") && !mayBeMiscast(evidence, after));
}

static std::optional<std::string> obstacleIn(const Evidence &evidence,
                                             mlir::ModuleOp after) {
  if (evidence.kind == "race" || evidence.kind == "order" ||
      evidence.kind == "divergence")
    return formatv(
        "The fault is {0}: it takes one of many schedules, and "
        "mlir-runner runs the threads and accesses in one fixed order.",
        describeKind(evidence.kind));
  if (evidence.kind == "leak")
    return "A leak changes no value that a native run could print.";
  if (evidence.restsOnPoison && !mayBeUnwritten(evidence, after))
    return "The difference rests on poison, which native code may give any "
           "value, the right one included.";
  if (evidence.kind == "undefined" &&
      !isFault(evidence, FaultKind::IndexOutOfBounds) &&
      !isBadDivision(evidence) && !isBadLifetime(evidence) &&
      !writesGlobal(evidence, after) && !mayBeMiscast(evidence, after) &&
      !usesBadSlice(evidence, after))
    return "The fault is undefined behaviour (" + evidence.fault +
           ") that native code need not show.";
  if (evidence.kind == "value" && !evidence.difference)
    return "What differs is no value that a program could print.";
  if (!evidence.memory)
    return "The failing input is too large to embed.";
  return std::nullopt;
}

static bool isScalable(mlir::Type type) {
  auto vector = mlir::dyn_cast<mlir::VectorType>(type);
  return vector && vector.isScalable();
}

/// What kEraseScripts takes out of a module.
static bool isScript(mlir::Operation *op) {
  return op->hasAttr("transform.with_named_sequence") ||
         op->getName().getStringRef() == "transform.named_sequence";
}

static std::optional<std::string> obstacleIn(mlir::ModuleOp module) {
  std::optional<std::string> obstacle;
  module.walk([&](mlir::Operation *op) {
    if (op != module && isScript(module.getBody()->findAncestorOpInBlock(*op)))
      return;
    static constexpr auto kLowered = std::to_array<llvm::StringLiteral>(
        {"affine", "arith", "bufferization", "builtin", "cf", "func", "index",
         "linalg", "math", "memref", "scf", "tensor", "ub", "vector"});
    if (obstacle)
      return;
    if (op->getName().getDialectNamespace() == "llvm")
      obstacle = "One side is lowered to the llvm dialect, which the "
                 "reproducer's caller cannot call.";
    else if (!llvm::is_contained(kLowered,
                                 op->getName().getDialectNamespace()) ||
             op->getName().getStringRef() == "linalg.softmax")
      obstacle = formatv("The kernel has a {0} that mlir-opt cannot lower for "
                         "mlir-runner.",
                         op->getName());
    else if (auto function = mlir::dyn_cast<FuncOp>(op);
             function && function.isExternal())
      obstacle = "The kernel calls a function that has no body.";
    else if (llvm::any_of(op->getOperandTypes(), isScalable) ||
             op->getName().getStringRef() == "vector.vscale")
      obstacle = "The kernel has scalable vectors, whose length a native run "
                 "cannot choose.";
  });
  if (module.lookupSymbol(kCallerName) || module.lookupSymbol(kImageName))
    return "The kernel has the name that its caller would take.";
  return obstacle;
}

static bool hasNegativeStride(mlir::ModuleOp module) {
  auto isNegative = [](int64_t stride) {
    return stride < 0 && mlir::ShapedType::isStatic(stride);
  };
  bool isFound = false;
  module.walk([&](mlir::Operation *op) {
    if (auto steps =
            op->getAttrOfType<mlir::DenseI64ArrayAttr>("static_strides"))
      isFound |= llvm::any_of(steps.asArrayRef(), isNegative);
  });
  return isFound;
}

static std::vector<std::string> expectedLines(const Evidence &evidence,
                                              FuncOp kernel) {
  auto isDefined = [](const Cell &cell) { return cell.text != "poison"; };
  std::vector<std::string> lines;
  for (auto [argument, type] :
       llvm::zip(evidence.arguments, kernel.getArgumentTypes())) {
    if (!mlir::isa<mlir::MemRefType>(type) ||
        argument.sourceCells == argument.targetCells ||
        !mlir::getElementTypeOrSelf(type).isIntOrIndex() ||
        !llvm::all_of(argument.sourceCells, isDefined))
      continue;
    lines.push_back(labelOf(argument) + " ends as");
    for (const Cell &cell : argument.sourceCells)
      lines.back() += " " + cell.text;
  }
  for (auto [number, type] : llvm::enumerate(kernel.getResultTypes()))
    if (const std::string place = formatv("result {0}", number);
        evidence.difference && evidence.difference->place == place &&
        type.isIntOrIndex())
      lines.push_back(place + " is " + evidence.difference->source.text);
  return lines;
}

static std::string loweringOf(mlir::ModuleOp module, const Evidence &evidence,
                              bool checksSlices) {
  std::string passes;
  if (hasPacks(module))
    passes += "transform-interpreter{entry-point=lower_packs},symbol-dce,";
  if (checksSlices)
    passes += "generate-runtime-verification,";
  if (hasOp(module, "memref.realloc"))
    passes += "expand-realloc,";
  const bool usesTensors = hasTensors(module);
  if (usesTensors)
    passes += kRemoveCalls;
  if (usesTensors || hasDialect(module, "bufferization"))
    passes += kLowerTensors;
  if (usesTensors || hasDialect(module, "linalg"))
    passes += kLowerLinalg;
  if (isFault(evidence, FaultKind::IndexOutOfBounds))
    passes += "lower-affine,generate-runtime-verification,";
  if (hasDialect(module, "vector"))
    passes += kLowerVectors;
  return passes + kNativeLowering.str();
}

llvm::Expected<Reproducer> Reproducer::make(const Evidence &evidence,
                                            mlir::ModuleOp before,
                                            mlir::ModuleOp after) {
  for (const auto &obstacle :
       {obstacleIn(evidence, after), obstacleIn(before), obstacleIn(after)})
    if (obstacle)
      return makeError(*obstacle);
  auto kernel = before.lookupSymbol<FuncOp>(evidence.function);
  if (!kernel)
    return makeError("The kernel is no function at the top of its module.");
  if (kernel.getNumArguments() != evidence.arguments.size())
    return makeError("The failing input includes the contents of globals.");
  if (!llvm::all_of(kernel.getArgumentTypes(), isPassable) ||
      !llvm::all_of(kernel.getResultTypes(), isPassable))
    return makeError("The kernel takes or gives a type that a caller on the "
                     "CPU cannot make or print.");
  auto target = after.lookupSymbol<FuncOp>(evidence.function);
  if (!target || target.getNumArguments() != kernel.getNumArguments() ||
      target.getNumResults() != kernel.getNumResults())
    return makeError("The two sides differ in their numbers of arguments or "
                     "results.");

  if (isFault(evidence, FaultKind::DeadMemory) &&
      !hasOp(after, "memref.dealloc"))
    return makeError("The fault is an access to the stack after the end of its "
                     "scope, which native code need not show.");

  Reproducer reproducer;
  auto callerOf = [&](FuncOp callee) {
    return printCaller(callee, kernel, evidence) +
           (hasPacks(callee->getParentOfType<mlir::ModuleOp>())
                ? kPackScript.str()
                : "");
  };
  reproducer.source = {
      callerOf(kernel),
      loweringOf(before, evidence, usesBadSlice(evidence, after))};
  reproducer.target = {
      callerOf(target),
      loweringOf(after, evidence, usesBadSlice(evidence, after))};
  if (isBadDivision(evidence))
    reproducer.edits = kKeepDivisions;
  if (isBadLifetime(evidence)) {
    reproducer.edits = kKeepLoads;
    reproducer.environment = kUnmapWhenFreed;
  }
  if (mayBeUnwritten(evidence, after))
    reproducer.environment = kFillWhenAllocated;
  const bool runsBackwards =
      llvm::any_of(evidence.arguments, [](auto &argument) {
        return llvm::any_of(argument.strides,
                            [](int64_t stride) { return stride < 0; });
      });
  llvm::SmallVector<llvm::StringRef> filters;
  // The lowering marks address arithmetic `nuw`, which a negative stride
  // breaks.
  if (runsBackwards || hasNegativeStride(before) || hasNegativeStride(after))
    filters.push_back("s/inbounds|nuw/inbounds/; s/nsw, nuw/nsw/");
  if (!reproducer.edits.empty())
    filters.push_back("s/llvm.load /&volatile /; s/llvm.store /&volatile /");
  if (hasDialect(before, "transform"))
    reproducer.edits +=
        (reproducer.edits.empty() ? "" : "; ") + kEraseScripts.str();
  if (!filters.empty())
    reproducer.filter = "sed '" + llvm::join(filters, "; ") + "'";
  reproducer.expected = expectedLines(evidence, kernel);
  return reproducer;
}

/// Shell text that writes `text`, whatever it holds, to `file`.
static std::string hereDocument(llvm::StringRef file, llvm::StringRef text) {
  std::string end = "END";
  while (text.contains(end))
    end += '_';
  return formatv("cat > {0} <<'{1}'\n{2}\n{1}\n", file, end, text.rtrim());
}

static constexpr llvm::StringLiteral kPrologue = R"sh(#!/bin/sh
# Runs a kernel before and after its transformation, on one input, and prints both.
# Exits with 1 if they differ or are both wrong, 0 if they agree, and 2 if they cannot be compared.
# MLIR_OPT, MLIR_RUNNER and MLIR_C_RUNNER_UTILS name another build of MLIR.
opt=${MLIR_OPT:-$(command -v mlir-opt-22 || command -v mlir-opt)}
runner=${MLIR_RUNNER:-$(command -v mlir-runner-22 || command -v mlir-runner)}
[ -n "$opt" ] && [ -n "$runner" ] || { echo "cannot find mlir-opt and mlir-runner" >&2; exit 2; }
utils=${MLIR_C_RUNNER_UTILS:-$(dirname "$(realpath "$(command -v "$runner")")")/../lib/libmlir_c_runner_utils.so}
# So that a crash loses nothing that was printed.
unbuffered=$(command -v stdbuf > /dev/null && echo stdbuf -oL)
tmp=$(mktemp -d) || exit 2
trap 'rm -r "$tmp"' EXIT

)sh";

static constexpr llvm::StringLiteral kRunSide = R"sh(
run() {{
  side=$1 caller=$2 lowering=$3
  # The caller joins the kernel's module only now, so that no pass under test sees it.
  "$opt" "$tmp/$side.mlir" -o "$tmp/module.mlir" || exit 2
  sed -E '/^module/d; /^}/d{0}' "$tmp/module.mlir" | cat - "$tmp/$caller.mlir" |
    "$opt" --pass-pipeline="builtin.module($lowering)" -o "$tmp/lowered.mlir" || exit 2
  {1} "$tmp/lowered.mlir" |
    {3}$unbuffered "$runner" -O0 -e {2} --entry-point-result=void --shared-libs="$utils" > "$tmp/$side.txt" 2> "$tmp/errors.txt"
  status=$?
  if [ $status -gt 128 ]; then
    echo "killed by signal $(kill -l $status)" >> "$tmp/$side.txt"
    grep 'LLVM ERROR' "$tmp/errors.txt" >&2 && exit 2
  elif [ $status != 0 ]; then
    cat "$tmp/errors.txt" >&2
    exit 2
  fi
  echo "== $side"
  cat "$tmp/$side.txt"
}
)sh";

std::string Reproducer::script(const Evidence &evidence,
                               const Invocation &invocation,
                               llvm::StringRef before,
                               llvm::StringRef after) const {
  std::string text = kPrologue.str();
  llvm::raw_string_ostream out(text);
  out << hereDocument(R"("$tmp/before.mlir")", before) << "\n";
  if (invocation.isUpstream)
    out << R"("$opt" "$tmp/before.mlir" --pass-pipeline=)"
        << shellWord(invocation.pipeline)
        << R"( -o "$tmp/after.mlir" || exit 2)"
        << "\n";
  else
    out << "# mlir-opt does not have the transformation; this is what it "
           "gave.\n"
        << hereDocument(R"("$tmp/after.mlir")", after);
  out << "\n";
  const bool isCallerShared = source.caller == target.caller;
  out << hereDocument(R"("$tmp/caller.mlir")", source.caller);
  if (!isCallerShared)
    out << hereDocument(R"("$tmp/caller-after.mlir")", target.caller);
  out << formatv(kRunSide.str().c_str(), edits.empty() ? "" : "; " + edits,
                 filter.empty() ? "cat" : filter, kCallerName, environment)
      << "run before caller " << shellWord(source.lowering) << "\n"
      << "run after " << (isCallerShared ? "caller " : "caller-after ")
      << shellWord(target.lowering) << "\n"
      << "printf '== memproof says\\n%s\\n' "
      << shellWord(evidence.notes.front().text) << "\n"
      << R"(cmp -s "$tmp/before.txt" "$tmp/after.txt" || { echo "== the two differ"; exit 1; })"
      << "\n"
      << R"([ $status = 0 ] || { echo "== neither runs to its end"; exit 2; })"
      << "\n";
  // The lowering of the source may have the same bug.
  for (const std::string &line : expected)
    out << "right=" << shellWord(line) << "\n"
        << R"(grep -qxF -e "$right" "$tmp/after.txt" || { echo "== neither prints: $right"; exit 1; })"
        << "\n";
  if (evidence.restsOnPoison || isFault(evidence, FaultKind::PoisonAddress))
    out << "echo \"== native code may give poison the right value\"\n";
  out << "echo \"== if the pass is not mended, the lowering may share its "
         "fault\"\necho \"== the two agree\"\n";
  return text;
}
