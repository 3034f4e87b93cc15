#include "ir/support/Files.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

StringRef memproof::SourceFile::line(unsigned number) const {
  StringRef rest = text;
  for (; number > 1 && !rest.empty(); --number)
    rest = rest.split('\n').second;
  return rest.split('\n').first.rtrim();
}

Expected<memproof::SourceFile> memproof::readFile(const std::string &path) {
  auto buffer = MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    return makeError("cannot read '" + path +
                     "': " + buffer.getError().message());
  return SourceFile{path == "-" ? "<stdin>" : path,
                    (*buffer)->getBuffer().str()};
}

Error memproof::writeFile(const std::string &path, StringRef text) {
  return writeToOutput(path, [&](raw_ostream &out) {
    out << text;
    return Error::success();
  });
}
