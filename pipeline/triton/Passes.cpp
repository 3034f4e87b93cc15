// The first line of a request says what to do with the module that follows; see
// drivers/memproof_triton/pipeline.py.
#include "pipeline/triton/Passes.h"

#include "ir/triton/Launch.h"
#include "pipeline/server/Pool.h"
#include "support/Terminal.h"

using namespace mlir;
using namespace memproof;

using Kind = StepFailure::Kind;

std::string triton::nameOfSubject(StringRef target, StringRef passes) {
  return passes.empty() ? target.str() : (target + ":" + passes).str();
}

static server::Reply ask(server::Pool &pool, const std::string &question,
                         ModuleOp module) {
  return pool.transform(question + "\n" +
                        server::serialize(module, server::Format::Text));
}

/// The passes from number `first` up to, and without, `end`.
static StepResult runPasses(server::Pool &pool, size_t first, size_t end,
                            ModuleOp module) {
  server::Reply reply =
      ask(pool, llvm::formatv("run {0} {1}", first, end), module);
  if (auto *failure = std::get_if<StepFailure>(&reply))
    return std::move(*failure);
  auto &output = std::get<std::string>(reply);
  if (output.empty())
    return OwningModule(module.clone());
  if (StringRef message = output; message.consume_front("crash\n"))
    return StepFailure{Kind::Crash, message.str()};
  llvm::Expected<OwningModule> parsed = parseModule(
      {"<Triton's output>", std::move(output)}, *module.getContext());
  // Triton has verified it, so it is our MLIR that differs.
  if (!parsed)
    return StepFailure{Kind::Refusal, llvm::toString(parsed.takeError())};
  return std::move(*parsed);
}

static std::optional<SourceFile> inOwnSyntax(server::Pool &pool,
                                             ModuleOp module) {
  // Triton's own tools do not know what these mean.
  const OwningModule bare = module.clone();
  for (const StringRef name : {triton::kBarriersAttr, triton::kWarpsAttr})
    (*bare)->removeAttr(name);
  server::Reply reply = ask(pool, "print", *bare);
  auto *text = std::get_if<std::string>(&reply);
  if (!text)
    return std::nullopt;
  return SourceFile{module->hasAttr("ttg.num-warps") ? ".ttgir" : ".ttir",
                    std::move(*text)};
}

llvm::Expected<Subject> triton::passesSubject(const Driver &driver,
                                              StringRef name, Seconds timeout) {
  const auto [target, chosen] = name.split(':');
  const Activity activity("starting Triton");
  const auto pool = std::make_shared<server::Pool>(
      driver.command("memproof_triton",
                     {"/dev/null", "pipeline", "--", target.str()}),
      timeout);
  const server::Reply listed = pool->transform("list");
  if (const auto *failure = std::get_if<StepFailure>(&listed))
    return makeError("cannot run Triton: " + failure->message);

  const auto passes =
      llvm::to_vector(llvm::split(std::get<std::string>(listed), '\n'));
  SmallVector<StringRef> wanted;
  chosen.split(wanted, ',', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  for (const StringRef pass : wanted)
    if (!llvm::is_contained(passes, pass))
      return makeError(
          "for " + target + ", Triton has no pass '" + pass + "'; it has " +
          llvm::join(SetVector<StringRef>(llvm::from_range, passes), ", "));

  Subject subject;
  auto add = [&](std::string label, size_t first, size_t end) -> Step & {
    Step &step = subject.emplace_back(std::move(label), [=](ModuleOp module) {
      return runPasses(*pool, first, end, module);
    });
    step.inOwnSyntax = [=](ModuleOp module) {
      return inOwnSyntax(*pool, module);
    };
    return step;
  };
  size_t done = 0;
  for (const auto [number, pass] : llvm::enumerate(passes)) {
    if (!chosen.empty() && !llvm::is_contained(wanted, pass))
      continue;
    if (done < number)
      add("the passes before " + pass.str(), done, number).isChecked = false;
    done = number + 1;
    add(pass.str(), number, done);
  }
  return subject;
}
