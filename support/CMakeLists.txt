memproof_library(MemproofSupport SOURCES
  Child.cpp
  CrashSite.cpp
  Files.cpp
  Text.cpp)
