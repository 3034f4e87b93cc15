add_subdirectory(fuzzing)
add_subdirectory(passes)
add_subdirectory(proofs)
add_subdirectory(reducing)
