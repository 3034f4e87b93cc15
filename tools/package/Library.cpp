// The part of memproof/Main.h that only libmemproof.so has.
#include "ir/loading/Loading.h"
#include "tools/include/memproof/Main.h"

int memproof::runMain(int argc, char **argv,
                      const mlir::DialectRegistry &extra) {
  extra.appendTo(dialects());
  return runMain(argc, argv);
}
