// Runs steps in a child process.
#include "pipeline/stepping/Stepper.h"

#include "pipeline/server/Protocol.h"
#include "support/Terminal.h"
#include "support/Wire.h"

using namespace memproof;

using Kind = StepFailure::Kind;

/// A reply is this or the kind of a failure, and then a text.
static constexpr char kModuleTag = 'M';

static std::string replyTo(const Step &step, mlir::ModuleOp module) {
  const StepResult result = step.apply(module);
  if (const auto *failure = std::get_if<StepFailure>(&result))
    return static_cast<char>(failure->kind) + failure->message;
  return kModuleTag + printModule(*std::get<OwningModule>(result));
}

/// The child has its first module by the fork. A request for another step is
/// its index and its input as bytecode, which keeps the locations.
static void serve(llvm::ArrayRef<Step> steps, size_t first,
                  mlir::ModuleOp module, const Channel &channel) {
  channel.send(replyTo(steps[first], module));
  while (const std::optional<std::string> request = channel.receive()) {
    llvm::StringRef rest = *request;
    const auto index = take<size_t>(rest);
    llvm::Expected<OwningModule> input =
        parseUnverified({"", rest.str()}, *module.getContext());
    channel.send(input ? replyTo(steps[index], **input)
                       : static_cast<char>(Kind::Refusal) +
                             llvm::toString(input.takeError()));
  }
}

static StageOrFailure readReply(const std::string &reply, std::string name,
                                mlir::MLIRContext &context) {
  if (reply.front() != kModuleTag)
    return StepFailure{static_cast<Kind>(reply.front()), reply.substr(1)};
  LoadedFile output{{std::move(name), reply.substr(1)}, {}};
  if (llvm::Error error =
          parseModule(output.file, context).moveInto(output.module))
    return StepFailure{Kind::Invalid, llvm::toString(std::move(error))};
  return Stage(std::move(output));
}

StepRunner
memproof::runIsolated(llvm::ArrayRef<Step> steps, Seconds timeout,
                      std::function<std::string(size_t)> nameOutput) {
  return [=, nameOutput = std::move(nameOutput),
          child = std::make_shared<std::optional<Child>>()](
             const Step &step, size_t index,
             mlir::ModuleOp module) -> StageOrFailure {
    const Activity activity("running " + step.name);
    if (*child) {
      std::string request;
      put(request, index);
      (*child)->send(request +
                     server::serialize(module, server::Format::Bytecode));
    } else {
      child->emplace(
          [&](Channel &channel) { serve(steps, index, module, channel); });
    }
    // A command has a timer of its own, which is to go off first.
    if (const auto reply = (*child)->receive(after(timeout * 1.05)))
      return readReply(*reply, nameOutput(index), *module.getContext());
    StepFailure failure = (*child)->state() == Child::State::Running
                              ? StepFailure::hang(timeout)
                              : failureOf(**child);
    child->reset();
    return failure;
  };
}
