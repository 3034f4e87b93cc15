language: c++
# As in the Dockerfile. Without it the fuzzer would be run on Ubuntu 20.04, whose glibc is too old.
base_os_version: ubuntu-24-04
