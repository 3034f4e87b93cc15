// A `memproof` that knows our pass. See ../tutorial.md.
#include "memproof/Main.h"
#include "ReuseLoads.h"

int main(int argc, char **argv) {
  registerReuseLoads();
  return memproof::runMain(argc, argv);
}
