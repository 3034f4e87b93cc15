// The profiles for `transform-interpreter`: a kernel of another profile, and
// beside it a script with random parameters.
//
// A script keeps to the conditions that its ops document and do not check. It
// pads, and spreads over threads, only the parallel loops of an op, and gives
// vectors at least the sizes of those loops. Its kernel has no floats. A step
// that does not apply is passed over.
#include "fuzz/generator/Languages.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;
using std::string;

using Numbers = SmallVector<int64_t>;

template <typename... Parts>
static string spell(const char *format, const Parts &...parts) {
  return llvm::formatv(format, parts...);
}

static string listOf(ArrayRef<int64_t> numbers) {
  return spell("[{0}]", llvm::make_range(numbers.begin(), numbers.end()));
}

static constexpr auto kVectorPatterns = std::to_array<const char *>(
    {"cast_away_vector_leading_one_dim",
     "rank_reducing_subview_patterns",
     "drop_unit_dims_with_shape_cast",
     "drop_inner_most_unit_dims_from_xfer_ops",
     "transfer_permutation_patterns",
     "lower_bitcast",
     "lower_broadcast",
     "lower_contraction lowering_strategy = outerproduct",
     "lower_contraction lowering_strategy = dot",
     "lower_contraction lowering_strategy = parallelarith",
     "lower_create_mask",
     "lower_masked_transfers",
     "materialize_masks",
     "lower_multi_reduction lowering_strategy = innerparallel",
     "lower_multi_reduction lowering_strategy = innerreduction",
     "lower_outerproduct",
     "lower_gather",
     "unroll_from_elements",
     "unroll_to_elements",
     "lower_scan",
     "lower_shape_cast",
     "lower_transfer",
     "lower_transpose",
     "lower_transpose lowering_strategy = shuffle_1d",
     "lower_interleave",
     "interleave_to_shuffle",
     "rewrite_narrow_types",
     "split_transfer_full_partial split_transfer_strategy = \"linalg-copy\"",
     "split_transfer_full_partial split_transfer_strategy = "
     "\"vector-transfer\"",
     "transfer_to_scf full_unroll = true",
     "elementwise_to_vector",
     "reduction_to_contract",
     "sink_ops",
     "sink_mem_ops"});

static constexpr auto kTensorPatterns = std::to_array<const char *>(
    {"linalg.erase_unnecessary_inputs", "linalg.decompose_pack_unpack",
     "linalg.decompose_pad", "linalg.fold_unit_extent_dims_via_reshapes",
     "linalg.fold_unit_extent_dims_via_slices",
     "linalg.tiling_canonicalization", "linalg.fold_add_into_dest",
     "linalg.pad_vectorization", "linalg.fold_pack_unpack_into_empty",
     "tensor.fold_into_pack_and_unpack", "tensor.decompose_concat",
     "tensor.drop_redundant_insert_slice_rank_expansion",
     "tensor.fold_tensor_empty", "tensor.fold_tensor_subset_ops",
     "tensor.fold_tensor_subset_ops_into_vector_transfers",
     "tensor.merge_consecutive_insert_extract_slice",
     "tensor.reassociative_reshape_folding", "tensor.bubble_up_extract_slice",
     "tensor.rewrite_as_constant aggressive"});

static bool hasFloats(ModuleOp module) {
  auto isFloat = [](Type type) {
    return isa<FloatType>(getElementTypeOrSelf(type));
  };
  return module
      .walk([&](Operation *op) {
        return llvm::any_of(op->getOperandTypes(), isFloat)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

namespace {

class Script {
public:
  /// Fills `module` with a kernel of one of `profiles`.
  Script(ModuleOp module, Choices &choices,
         std::initializer_list<StringRef> profiles)
      : module(module), choices(choices) {
    // Tiling and vectorizing reorder sums, as they are meant to.
    OwningModule kernel;
    do
      kernel = generate(*module.getContext(),
                        *findProfile(choices.among(profiles)), choices);
    while (hasFloats(*kernel));
    module.getBodyRegion().takeBody(kernel.get().getBodyRegion());
  }

  void onStructuredOp() && {
    Operation *op = aimAt([](Operation *op) {
      return isa<linalg::LinalgOp, linalg::PackOp, linalg::UnPackOp,
                 tensor::PadOp>(op);
    });
    if (op)
      transformStructured(op);
    if (!op || (!isFunctionStale && choices.oneIn(4)))
      patterns("", kTensorPatterns);
    finish();
  }

  void onLoop() && {
    if (Operation *loop = aimAt(llvm::IsaPred<scf::ForOp>))
      transformLoop(cast<scf::ForOp>(loop));
    finish();
  }

  void onVectors() && {
    switch (choices.below(16)) {
    case 13:
      text += "transform.memref.erase_dead_alloc_and_stores %function : "
              "(!transform.any_op) -> ()\n";
      break;
    case 14:
      handle = "%function";
      if (choices.oneIn(2))
        step("structured.hoist_redundant_vector_broadcasts");
      else
        step("structured.hoist_redundant_vector_transfers",
             "{verify_non_zero_trip}");
      break;
    case 15:
      patterns("memref.", std::array{"extract_address_computations",
                                     "fold_memref_alias_ops"});
      break;
    default:
      patterns("vector.", kVectorPatterns);
    }
    finish();
  }

  void onTensors() && {
    patterns("", kTensorPatterns);
    finish();
  }

private:
  /// Marks one op that `fits`, for the script to start from.
  Operation *aimAt(function_ref<bool(Operation *)> fits) {
    SmallVector<Operation *> fitting;
    module.walk([&](Operation *op) {
      if (fits(op))
        fitting.push_back(op);
    });
    if (fitting.empty())
      return nullptr;
    Operation *op = choices.among(fitting);
    op->setAttr("target", UnitAttr::get(module.getContext()));
    text += "%target = transform.structured.match attributes {target} in "
            "%all : (!transform.any_op) -> !transform.any_op\n";
    handle = "%target";
    return op;
  }

  /// Applies `name` to the op at hand. Its result number `next` is at hand
  /// then.
  void step(const string &name, const string &options = "", size_t results = 1,
            size_t next = 0) {
    const string result = "%" + std::to_string(count++);
    const string types =
        llvm::join(SmallVector<StringRef>(results, "!transform.any_op"), ", ");
    text +=
        spell("{0}:{1} = transform.{2} {3} {4} : (!transform.any_op) -> {5}\n",
              result, results, name, handle, options,
              results == 1 ? types : "(" + types + ")");
    latest = result;
    handle = result + "#" + std::to_string(next);
  }

  void lastStep(const string &name, const string &options = "") {
    text += spell("transform.{0} {1} {2} : !transform.any_op\n", name, handle,
                  options);
  }

  void patterns(StringRef prefix, ArrayRef<const char *> names) {
    // One set may undo what another does, so they do not run together.
    for (int64_t left = choices.between(1, 3); left > 0; --left)
      text += spell("transform.apply_patterns to %function {{\n"
                    "transform.apply_patterns.{0}{1}\n} : !transform.any_op\n",
                    prefix, choices.among(names));
  }

  string perhaps(const char *option) { return choices.oneIn(2) ? option : ""; }

  /// One for each loop: 0, or else a small size if the loop is of `kind`.
  Numbers sizesFor(std::optional<utils::IteratorType> kind = std::nullopt) {
    return llvm::map_to_vector(iterators, [&](utils::IteratorType own) {
      return own == kind.value_or(own) ? choices.among<int64_t>({2, 0, 1, 3})
                                       : 0;
    });
  }

  static size_t countLoops(ArrayRef<int64_t> sizes) {
    return sizes.size() - llvm::count(sizes, 0);
  }

  void narrowTo(ArrayRef<int64_t> sizes) {
    for (auto [range, size] : llvm::zip(ranges, sizes))
      if (size != 0)
        range = ShapedType::isDynamic(range) ? size : std::min(range, size);
  }

  void tile(bool isOnTensors) {
    const unsigned kind = choices.below(4);
    const Numbers sizes =
        sizesFor(kind == 3 ? std::optional(utils::IteratorType::parallel)
                           : std::nullopt);
    if (countLoops(sizes) == 0)
      return;
    const bool countsThreads = kind == 3 && choices.oneIn(2);
    if (!countsThreads)
      narrowTo(sizes);
    if (kind == 3)
      return step(
          "structured.tile_using_forall",
          (countsThreads ? "num_threads " : "tile_sizes ") + listOf(sizes), 2);
    loops = countLoops(sizes);
    step(kind == 2 && isOnTensors ? "structured.fuse"
                                  : "structured.tile_using_for",
         "tile_sizes " + listOf(sizes), 1 + loops);
  }

  void pad() {
    Numbers dimensions, multiples;
    for (const auto [loop, size] :
         llvm::enumerate(sizesFor(utils::IteratorType::parallel)))
      if (size != 0) {
        dimensions.push_back(static_cast<int64_t>(loop));
        multiples.push_back(size);
        if (ShapedType::isStatic(ranges[loop]))
          ranges[loop] = llvm::alignTo(ranges[loop], size);
      }
    step("structured.pad",
         spell("pad_to_multiple_of {0} {{padding_dimensions = {1}, "
               "copy_back_op = \"{2}\"}",
               listOf(multiples), listOf(dimensions),
               choices.among({"none", "linalg.copy"})),
         3);
    if (loops != 0 && choices.oneIn(2)) {
      const string padded = std::exchange(handle, latest + "#1");
      step("structured.hoist_pad",
           spell("by {0} loops", 1 + choices.below(loops)));
      handle = padded;
    }
  }

  void vectorize() {
    if (choices.oneIn(2) || ranges.empty() ||
        ShapedType::isDynamicShape(ranges))
      return lastStep("structured.vectorize", "{vectorize_nd_extract}");
    Numbers sizes = ranges;
    for (int64_t &size : sizes)
      size += choices.among({0, 1, 2});
    lastStep("structured.vectorize", "vector_sizes " + listOf(sizes));
  }

  void splitReduction() {
    const string sizes = listOf(sizesFor(utils::IteratorType::reduction));
    switch (choices.below(3)) {
    case 0:
      return step("structured.split_reduction",
                  spell("{{split_factor = {0}{1}}", choices.between(2, 3),
                        perhaps(", inner_parallel")),
                  4);
    case 1:
      return step("structured.tile_reduction_using_for",
                  "by tile_sizes = " + sizes, 4);
    default:
      return step("structured.tile_reduction_using_forall",
                  "by num_threads = " + sizes, 4);
    }
  }

  /// After one of these, the op at hand has other loops or is gone.
  void rewrite(bool isOnTensors) {
    switch (choices.below(10)) {
    case 0:
    case 1:
      return vectorize();
    case 2:
      handle = "%function";
      isFunctionStale = true;
      return step("structured.vectorize_children_and_apply_patterns",
                  perhaps("{vectorize_padding, vectorize_nd_extract}"));
    case 3:
      if (isOnTensors &&
          llvm::is_contained(iterators, utils::IteratorType::reduction))
        return splitReduction();
      [[fallthrough]];
    case 4:
      return isOnTensors
                 ? step("structured.pack",
                        "packed_sizes = " +
                            listOf(sizesFor(utils::IteratorType::parallel)))
                 : step("structured.promote", perhaps("{use_alloca}"));
    case 5:
      if (!iterators.empty())
        text += spell("%split = transform.structured.split {0} after {1} "
                      "{{dimension = {2}} : !transform.any_op\n",
                      handle, choices.between(1, 2),
                      choices.below(iterators.size()));
      return;
    case 6:
      step("structured.generalize");
      step("structured.specialize");
      // These take named ops only.
      if (choices.oneIn(2))
        return step("structured.convert_conv2d_to_img2col", "", 2);
      return step(
          choices.among({"structured.decompose", "structured.transpose_conv2d",
                         "structured.transpose_matmul"}));
    default:
      return step(choices.among(
          {"structured.decompose", "structured.flatten_elementwise",
           "structured.transpose_matmul", "structured.scalarize"}));
    }
  }

  /// `op` is a pack, an unpack or a pad.
  void transformCopy(Operation *op) {
    if (choices.oneIn(2))
      return tile(/*isOnTensors=*/true);
    if (choices.oneIn(2))
      return isa<linalg::UnPackOp>(op) ? lastStep("structured.vectorize")
                                       : vectorize();
    if (isa<tensor::PadOp>(op))
      return step("structured.rewrite_in_destination_passing_style");
    // These two take and give handles with the types of their ops.
    const bool isPack = isa<linalg::PackOp>(op);
    auto typeOf = [](const char *name) {
      return spell("!transform.op<\"{0}\">", name);
    };
    const string own = typeOf(isPack ? "linalg.pack" : "linalg.unpack");
    const auto results =
        isPack ? SmallVector<const char *>{"tensor.pad", "tensor.expand_shape",
                                           "linalg.transpose"}
               : SmallVector<const char *>{"tensor.empty", "linalg.transpose",
                                           "tensor.collapse_shape",
                                           "tensor.extract_slice"};
    text +=
        spell("%typed = transform.cast {0} : !transform.any_op to {1}\n"
              "%lowered:{2} = transform.structured.lower_{3} %typed : ({1}) "
              "-> ({4})\n",
              handle, own, results.size(), isPack ? "pack" : "unpack",
              llvm::join(llvm::map_range(results, typeOf), ", "));
  }

  void transformStructured(Operation *op) {
    iterators = cast<TilingInterface>(op).getLoopIteratorTypes();
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    if (!structured) {
      ranges = Numbers(cast<ShapedType>(op->getResult(0).getType())
                           .getShape()
                           .take_front(iterators.size()));
      return transformCopy(op);
    }
    ranges = structured.getStaticLoopRanges();
    const bool isOnTensors = structured.hasPureTensorSemantics();
    if (choices.oneIn(2))
      tile(isOnTensors);
    if (isOnTensors && choices.oneIn(4))
      pad();
    if (count == 0 || choices.oneIn(2))
      rewrite(isOnTensors);
  }

  void transformLoop(scf::ForOp loop) {
    const unsigned kind = choices.below(6);
    if (kind < 2)
      return lastStep("loop.unroll",
                      spell("{{factor = {0}}", choices.between(2, 4)));
    if (kind == 2)
      return step("loop.coalesce");
    if (kind == 3)
      return lastStep("loop.promote_if_one_iteration");
    // The pipeliner leaves it to its user that no store feeds a later load.
    const bool mayPipeline = !loop.walk([](Operation *op) {
                                    return hasEffect<MemoryEffects::Write>(op)
                                               ? WalkResult::interrupt()
                                               : WalkResult::advance();
                                  })
                                  .wasInterrupted();
    const char *type = "!transform.op<\"scf.for\">";
    text += spell(
        "%typed = transform.cast %target : !transform.any_op to {0}\n", type);
    text +=
        mayPipeline && choices.oneIn(2)
            ? spell("%new = transform.loop.pipeline %typed {{read_latency = "
                    "{0}} : ({1}) -> !transform.any_op\n",
                    choices.between(1, 3), type)
            : spell("%new:2 = transform.loop.peel %typed {0} : ({1}) -> "
                    "(!transform.any_op, !transform.any_op)\n",
                    perhaps("{peel_front = true}"), type);
  }

  void finish() {
    const string script = spell(
        "module @script attributes {{sym_visibility = \"private\", "
        "transform.with_named_sequence} {{\n"
        "transform.named_sequence @__transform_main(%root: !transform.any_op "
        "{{transform.readonly}) {{\n"
        "transform.sequence %root : !transform.any_op failures(suppress) {{\n"
        "^bb0(%all: !transform.any_op):\n"
        "%function = transform.structured.match attributes {{sym_name = "
        "\"kernel\"} in %all : "
        "(!transform.any_op) -> !transform.any_op\n{0}}\n"
        "transform.yield\n}\n}\n",
        text);
    OwningModule parsed =
        parseSourceString<ModuleOp>(script, module.getContext());
    if (!parsed)
      llvm::reportFatalInternalError("a script does not parse:\n" +
                                     Twine(script));
    module.push_back(parsed.release());
  }

  ModuleOp module;
  Choices &choices;
  string text;
  /// Of the op at hand, and of all results of the latest step.
  string handle, latest;
  size_t count = 0;
  /// What is known of the op at hand. Its loops have at most `ranges` trips,
  /// and tiling has put `loops` around it.
  SmallVector<utils::IteratorType> iterators;
  Numbers ranges;
  size_t loops = 0;
  bool isFunctionStale = false;
};

} // namespace

ArrayRef<Profile> fuzz::transformProfiles() {
  static const std::vector<Profile> all{
      Profile::of(
          Language::Transform, "transform-linalg",
          "a script that tiles, fuses, pads, packs or vectorizes one op",
          [](ModuleOp module, Choices &choices) {
            Script(module, choices,
                   {"tensor-chains", "tensors", "linalg", "lookalikes"})
                .onStructuredOp();
          }),
      Profile::of(
          Language::Transform, "transform-loops",
          "a script that unrolls, peels, coalesces or pipelines one loop",
          [](ModuleOp module, Choices &choices) {
            Script(module, choices, {"counters", "loops", "scf", "grids"})
                .onLoop();
          }),
      Profile::of(Language::Transform, "transform-vectors",
                  "a script of rewrite patterns for vectors",
                  [](ModuleOp module, Choices &choices) {
                    Script(
                        module, choices,
                        {"vector-chains", "vector-chains", "vectors", "widths"})
                        .onVectors();
                  }),
      Profile::of(Language::Transform, "transform-tensors",
                  "a script of rewrite patterns for tensors",
                  [](ModuleOp module, Choices &choices) {
                    Script(module, choices,
                           {"tensor-chains", "tensor-chains", "tensors"})
                        .onTensors();
                  })};
  return all;
}
