#include "reduce/Reducer.h"

#include "reduce/Judge.h"
#include "reduce/Pins.h"
#include "reduce/Reduction.h"
#include "reduce/Size.h"

#include "llvm/Support/xxhash.h"

#include <set>

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

/// Unlike an op's own syntax, this is safe where the op is invalid.
static std::string printGeneric(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream out(text);
  module.print(out, OpPrintingFlags().printGenericOpForm());
  return text;
}

namespace {

class Reducer {
public:
  Reducer(MLIRContext &context, Judge &judge, const ReduceOptions &options,
          Symptom symptom, size_t step)
      : context(context), judge(judge), options(options),
        symptom(std::move(symptom)) {
    result.step = step;
    result.kind = this->symptom.kind;
  }

  ReducedKernel run(std::string text) && {
    best = load(std::move(text));
    publish("input");
    // Waiting out every candidate that still hangs would take too long.
    constexpr Seconds kLeastPatience{0.2};
    if (symptom.kind == toString(StepFailure::Kind::Hang))
      judge.patience = std::min(judge.patience,
                                std::max(judge.patience / 32, kLeastPatience));

    descend(reductions());
    if (symptom.isMiscompile)
      descend(contractReductions());
    return std::move(result);
  }

private:
  struct Kernel {
    std::string text;
    OwningModule module;
    KernelSize size;
  };

  Kernel load(std::string text) {
    OwningModule module =
        llvm::cantFail(parseModule({"<kernel>", text}, context));
    const KernelSize size = KernelSize::of(*module);
    return {std::move(text), std::move(module), size};
  }

  void publish(StringRef cause) {
    result.text = best.text;
    if (!pinsOf(*best.module).empty()) {
      const OwningModule bare = best.module->clone();
      removePins(*bare);
      result.text = printModule(*bare);
    }
    result.ops = best.size.ops;
    options.onProgress(result, cause);
  }

  bool isHasty() const { return judge.patience < options.check.timeout; }

  /// Keeps what haste has found if the step hangs for the whole timeout.
  /// Otherwise it was only slow: goes back, and waits longer from now on.
  void confirmHang() {
    const Seconds hasty = std::exchange(judge.patience, options.check.timeout);
    if (judge.repeats(best.text, result.step, symptom)) {
      judge.patience = hasty;
      publish("hang-confirmed");
      return;
    }
    judge.patience = std::min(4 * hasty, judge.patience);
    best = load(result.text);
    seen.clear();
  }

  void descend(ArrayRef<Reduction> list) {
    for (bool hasShrunk = true; hasShrunk;) {
      const KernelSize before = best.size;
      const Seconds patience = judge.patience;
      for (const Reduction &reduction : list) {
        exhaust(reduction);
        if (isHasty() && 2 * best.size.ops < result.ops)
          confirmHang();
      }
      if (isHasty() && best.text != result.text)
        confirmHang();
      hasShrunk = best.size < before || judge.patience != patience;
    }
  }

  /// Tries the edits in chunks of halving length, down to one at a time.
  void exhaust(const Reduction &reduction) {
    size_t count = reduction.findEdits(*best.module).size();
    size_t length = reduction.isChunked ? count : 1;
    do {
      length = (std::min(length, count) + 1) / 2;
      for (size_t first = 0; first < count;) {
        if (attempt(reduction, first, length))
          count = reduction.findEdits(*best.module).size();
        else
          first += length;
      }
    } while (length > 1);
  }

  bool attempt(const Reduction &reduction, size_t first, size_t length) {
    const OwningModule edited = best.module->clone();
    if (failed(reduction.apply(*edited, first, length)) ||
        KernelSize::of(*edited) >= best.size)
      return false;
    const std::string generic = printGeneric(*edited);
    if (!seen.insert(llvm::xxh3_64bits(generic)).second)
      return false;

    ++result.candidates;
    std::optional<std::string> text = judge.screen(generic, best.text);
    if (!text || !judge.repeats(*text, result.step, symptom))
      return false;
    Kernel candidate = load(std::move(*text));
    if (candidate.size >= best.size ||
        !judge.staysDefined(candidate.text, best.text))
      return false;
    best = std::move(candidate);
    if (!isHasty())
      publish(reduction.name);
    return true;
  }

  MLIRContext &context;
  Judge &judge;
  const ReduceOptions &options;
  const Symptom symptom;

  Kernel best;
  std::set<uint64_t> seen;
  ReducedKernel result;
};

} // namespace

std::variant<ReducedKernel, NoFailure>
fuzz::search(ModuleOp kernel, const Subject &subject,
             const ReduceOptions &options) {
  MLIRContext &context = *kernel.getContext();
  context.loadDialect<arith::ArithDialect, memref::MemRefDialect>();
  Judge judge(context, subject, options);
  if (options.check.checksTokens)
    labelAccesses(kernel);
  std::string text = printModule(kernel);
  if (llvm::Error error = parseModule({"<kernel>", text}, context).takeError())
    return NoFailure{oracle::Verdict::Unsupported,
                     "MLIR cannot read back what it prints of the kernel: " +
                         llvm::toString(std::move(error))};

  std::variant<Judge::Failing, NoFailure> found = judge.examine(text);
  auto *failing = std::get_if<Judge::Failing>(&found);
  if (!failing)
    return std::get<NoFailure>(std::move(found));
  return Reducer(context, judge, options, std::move(failing->symptom),
                 failing->step)
      .run(std::move(failing->input));
}
