// libmemproof.so: this function, and through it all the rest.
#include "ir/loading/Loading.h"
#include "tools/include/memproof/Main.h"

int memproof::runMain(int argc, char **argv,
                      const mlir::DialectRegistry &extra) {
  extra.appendTo(dialects());
  return runMain(argc, argv);
}
