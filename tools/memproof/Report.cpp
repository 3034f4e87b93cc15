#include "tools/memproof/Options.h"

memproof::tool::Result memproof::tool::report() {
  return makeError("not available yet");
}
