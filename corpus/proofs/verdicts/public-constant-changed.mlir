// Another module may read a public constant that no function here uses.

// OPTIONS: --alias=none
// EXPECT: unsupported

memref.global constant @k : memref<2xi32> = dense<[1,2]>
memref.global @state : memref<i32> = dense<5>
func.func @f(%i: index) -> index {
  return %i : index
}

// -----

memref.global constant @k : memref<2xi32> = dense<[1,3]>
memref.global @state : memref<i32> = dense<5>
func.func @f(%i: index) -> index {
  return %i : index
}
