FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04

# Ubuntu has no MLIR 22, so it comes from the LLVM project's repository.
RUN curl -fsSL https://apt.llvm.org/llvm-snapshot.gpg.key -o /etc/apt/trusted.gpg.d/llvm.asc \
 && echo 'deb https://apt.llvm.org/noble/ llvm-toolchain-noble-22 main' \
      >/etc/apt/sources.list.d/llvm.list \
 && apt-get update \
 && apt-get install -y --no-install-recommends cmake ninja-build pkg-config \
      clang-22 lld-22 llvm-22-dev libmlir-22-dev mlir-22-tools libclang-rt-22-dev \
      libz3-dev libisl-dev libgmp-dev libzstd-dev zlib1g-dev libedit-dev

COPY . $SRC/memproof
WORKDIR $SRC/memproof
COPY .clusterfuzzlite/build.sh $SRC/
