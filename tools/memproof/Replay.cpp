#include "tools/memproof/Options.h"

memproof::tool::Result memproof::tool::replay() {
  return makeError("not available yet");
}
