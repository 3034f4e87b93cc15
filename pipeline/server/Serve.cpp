#include "pipeline/server/Serve.h"

#include "pipeline/server/Protocol.h"

#include <unistd.h>

using namespace memproof;
using namespace memproof::server;

static Reply answer(const Step &step, const SourceFile &request,
                    mlir::MLIRContext &context) {
  llvm::Expected<OwningModule> module = parseModule(request, context);
  if (!module)
    return StepFailure{StepFailure::Kind::Refusal,
                       llvm::toString(module.takeError())};
  StepResult result = step.apply(**module);
  if (auto *failure = std::get_if<StepFailure>(&result))
    return std::move(*failure);
  const mlir::ModuleOp output = *std::get<OwningModule>(result);
  // Comparing is much cheaper than writing.
  return isSameModule(**module, output)
             ? request.text
             : serialize(output, isBytecode(request.text) ? Format::Bytecode
                                                          : Format::Text);
}

llvm::Error server::serve(
    llvm::function_ref<llvm::Expected<Step>(mlir::MLIRContext &)> makeStep) {
  // A context never frees its types and attributes.
  constexpr size_t kRequestsPerContext = 1024;
  // What a pass prints must not get between the replies.
  const Descriptor replies(checked(dup(STDOUT_FILENO), "write replies"));
  dup2(STDERR_FILENO, STDOUT_FILENO);

  std::string pending;
  for (bool isFirst = true;; isFirst = false) {
    const std::unique_ptr<mlir::MLIRContext> context = makeContext();
    llvm::Expected<Step> step = makeStep(*context);
    if (!step)
      return step.takeError();
    if (isFirst)
      writeAll(replies.get(), Message{kReady.str(), kBytecode.str()}.encode());
    for (size_t count = 0; count < kRequestsPerContext; ++count) {
      std::optional<Message> request;
      if (llvm::Error error =
              readMessage(STDIN_FILENO, pending).moveInto(request))
        return error;
      if (!request)
        return llvm::Error::success();
      if (request->word != kModule)
        return makeError("unknown request '" + request->word + "'");
      const SourceFile file{"<stdin>", std::move(request->text)};
      if (!writeAll(replies.get(),
                    toMessage(answer(*step, file, *context)).encode()))
        return makeError("cannot write a reply");
    }
  }
}
