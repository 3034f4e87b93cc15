memproof_library(MemproofSupport SOURCES
  Child.cpp
  CrashSite.cpp
  Files.cpp
  Shell.cpp
  Terminal.cpp
  Text.cpp)
