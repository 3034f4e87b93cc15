#include "tools/include/memproof/Main.h"

int main(int argc, char **argv) { return memproof::runMain(argc, argv); }
