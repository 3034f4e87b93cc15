#!/bin/bash
# Builds the fuzzer into $OUT, with the libraries that the runner lacks.
# It starts in the checkout.
set -euo pipefail

# MLIR's packages use libstdc++ and RTTI, which the image's own compiler, flags
# and engine library do not. So the build is `./dev fuzzer`'s: clang 22, its
# libFuzzer, and both sanitizers.
case $SANITIZER in
address | undefined) ;;
*)
  echo "build.sh: SANITIZER=$SANITIZER would need an instrumented MLIR" >&2
  exit 1
  ;;
esac
# shellcheck disable=SC2016 # The loader expands it.
env -u CC -u CXX -u CFLAGS -u CXXFLAGS cmake -S . -B "$WORK/fuzzer" -G Ninja \
  -DMEMPROOF_SANITIZE=ON -DBUILD_TESTING=OFF -DCMAKE_SKIP_BUILD_RPATH=ON \
  -DCMAKE_EXE_LINKER_FLAGS='-Wl,--disable-new-dtags,-rpath,$ORIGIN/lib,-rpath,/usr/lib/llvm-22/lib'
cmake --build "$WORK/fuzzer" --target memproof-fuzzer

mkdir -p "$OUT/lib"
cp "$WORK/fuzzer/bin/memproof-fuzzer" "$OUT/"
ldd "$WORK/fuzzer/bin/memproof-fuzzer" |
  awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }' |
  xargs cp -L -t "$OUT/lib"
(cd corpus/seeds && cmake -E tar cf "$OUT/memproof-fuzzer_seed_corpus.zip" --format=zip -- *)
printf '[libfuzzer]\nmax_len = 1024\nlen_control = 0\n[asan]\nallow_user_poisoning = 0\n' \
  >"$OUT/memproof-fuzzer.options"
