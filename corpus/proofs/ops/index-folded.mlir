// The ops of `index` agree with MLIR's folders, for each sign of the operands.

// PIPELINE: canonicalize
// EXPECT: proved

func.func @positive() -> (index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %a = index.constant 7
  %b = index.constant 2
  %r0 = index.add %a, %b
  %r1 = index.sub %a, %b
  %r2 = index.mul %a, %b
  %r3 = index.divs %a, %b
  %r4 = index.divu %a, %b
  %r5 = index.ceildivs %a, %b
  %r6 = index.ceildivu %a, %b
  %r7 = index.floordivs %a, %b
  %r8 = index.rems %a, %b
  %r9 = index.remu %a, %b
  %r10 = index.maxs %a, %b
  %r11 = index.maxu %a, %b
  %r12 = index.mins %a, %b
  %r13 = index.minu %a, %b
  %r14 = index.and %a, %b
  %r15 = index.or %a, %b
  %r16 = index.xor %a, %b
  %r17 = index.shl %a, %b
  %r18 = index.shrs %a, %b
  %r19 = index.shru %a, %b
  %r20 = index.cmp eq(%a, %b)
  %r21 = index.cmp ne(%a, %b)
  %r22 = index.cmp slt(%a, %b)
  %r23 = index.cmp sle(%a, %b)
  %r24 = index.cmp sgt(%a, %b)
  %r25 = index.cmp sge(%a, %b)
  %r26 = index.cmp ult(%a, %b)
  %r27 = index.cmp ule(%a, %b)
  %r28 = index.cmp ugt(%a, %b)
  %r29 = index.cmp uge(%a, %b)
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21, %r22, %r23, %r24, %r25, %r26, %r27, %r28, %r29 : index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @negative_left() -> (index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %a = index.constant -7
  %b = index.constant 2
  %r0 = index.add %a, %b
  %r1 = index.sub %a, %b
  %r2 = index.mul %a, %b
  %r3 = index.divs %a, %b
  %r4 = index.divu %a, %b
  %r5 = index.ceildivs %a, %b
  %r6 = index.ceildivu %a, %b
  %r7 = index.floordivs %a, %b
  %r8 = index.rems %a, %b
  %r9 = index.remu %a, %b
  %r10 = index.maxs %a, %b
  %r11 = index.maxu %a, %b
  %r12 = index.mins %a, %b
  %r13 = index.minu %a, %b
  %r14 = index.and %a, %b
  %r15 = index.or %a, %b
  %r16 = index.xor %a, %b
  %r17 = index.shl %a, %b
  %r18 = index.shrs %a, %b
  %r19 = index.shru %a, %b
  %r20 = index.cmp eq(%a, %b)
  %r21 = index.cmp ne(%a, %b)
  %r22 = index.cmp slt(%a, %b)
  %r23 = index.cmp sle(%a, %b)
  %r24 = index.cmp sgt(%a, %b)
  %r25 = index.cmp sge(%a, %b)
  %r26 = index.cmp ult(%a, %b)
  %r27 = index.cmp ule(%a, %b)
  %r28 = index.cmp ugt(%a, %b)
  %r29 = index.cmp uge(%a, %b)
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21, %r22, %r23, %r24, %r25, %r26, %r27, %r28, %r29 : index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @negative_right() -> (index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %a = index.constant 7
  %b = index.constant -2
  %r0 = index.add %a, %b
  %r1 = index.sub %a, %b
  %r2 = index.mul %a, %b
  %r3 = index.divs %a, %b
  %r4 = index.divu %a, %b
  %r5 = index.ceildivs %a, %b
  %r6 = index.ceildivu %a, %b
  %r7 = index.floordivs %a, %b
  %r8 = index.rems %a, %b
  %r9 = index.remu %a, %b
  %r10 = index.maxs %a, %b
  %r11 = index.maxu %a, %b
  %r12 = index.mins %a, %b
  %r13 = index.minu %a, %b
  %r14 = index.and %a, %b
  %r15 = index.or %a, %b
  %r16 = index.xor %a, %b
  %r17 = index.cmp eq(%a, %b)
  %r18 = index.cmp ne(%a, %b)
  %r19 = index.cmp slt(%a, %b)
  %r20 = index.cmp sle(%a, %b)
  %r21 = index.cmp sgt(%a, %b)
  %r22 = index.cmp sge(%a, %b)
  %r23 = index.cmp ult(%a, %b)
  %r24 = index.cmp ule(%a, %b)
  %r25 = index.cmp ugt(%a, %b)
  %r26 = index.cmp uge(%a, %b)
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21, %r22, %r23, %r24, %r25, %r26 : index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @both_negative() -> (index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %a = index.constant -7
  %b = index.constant -2
  %r0 = index.add %a, %b
  %r1 = index.sub %a, %b
  %r2 = index.mul %a, %b
  %r3 = index.divs %a, %b
  %r4 = index.divu %a, %b
  %r5 = index.ceildivs %a, %b
  %r6 = index.ceildivu %a, %b
  %r7 = index.floordivs %a, %b
  %r8 = index.rems %a, %b
  %r9 = index.remu %a, %b
  %r10 = index.maxs %a, %b
  %r11 = index.maxu %a, %b
  %r12 = index.mins %a, %b
  %r13 = index.minu %a, %b
  %r14 = index.and %a, %b
  %r15 = index.or %a, %b
  %r16 = index.xor %a, %b
  %r17 = index.cmp eq(%a, %b)
  %r18 = index.cmp ne(%a, %b)
  %r19 = index.cmp slt(%a, %b)
  %r20 = index.cmp sle(%a, %b)
  %r21 = index.cmp sgt(%a, %b)
  %r22 = index.cmp sge(%a, %b)
  %r23 = index.cmp ult(%a, %b)
  %r24 = index.cmp ule(%a, %b)
  %r25 = index.cmp ugt(%a, %b)
  %r26 = index.cmp uge(%a, %b)
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21, %r22, %r23, %r24, %r25, %r26 : index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @zero_left() -> (index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %a = index.constant 0
  %b = index.constant 5
  %r0 = index.add %a, %b
  %r1 = index.sub %a, %b
  %r2 = index.mul %a, %b
  %r3 = index.divs %a, %b
  %r4 = index.divu %a, %b
  %r5 = index.ceildivs %a, %b
  %r6 = index.ceildivu %a, %b
  %r7 = index.floordivs %a, %b
  %r8 = index.rems %a, %b
  %r9 = index.remu %a, %b
  %r10 = index.maxs %a, %b
  %r11 = index.maxu %a, %b
  %r12 = index.mins %a, %b
  %r13 = index.minu %a, %b
  %r14 = index.and %a, %b
  %r15 = index.or %a, %b
  %r16 = index.xor %a, %b
  %r17 = index.shl %a, %b
  %r18 = index.shrs %a, %b
  %r19 = index.shru %a, %b
  %r20 = index.cmp eq(%a, %b)
  %r21 = index.cmp ne(%a, %b)
  %r22 = index.cmp slt(%a, %b)
  %r23 = index.cmp sle(%a, %b)
  %r24 = index.cmp sgt(%a, %b)
  %r25 = index.cmp sge(%a, %b)
  %r26 = index.cmp ult(%a, %b)
  %r27 = index.cmp ule(%a, %b)
  %r28 = index.cmp ugt(%a, %b)
  %r29 = index.cmp uge(%a, %b)
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21, %r22, %r23, %r24, %r25, %r26, %r27, %r28, %r29 : index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @exact() -> (index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) {
  %a = index.constant -8
  %b = index.constant 4
  %r0 = index.add %a, %b
  %r1 = index.sub %a, %b
  %r2 = index.mul %a, %b
  %r3 = index.divs %a, %b
  %r4 = index.divu %a, %b
  %r5 = index.ceildivs %a, %b
  %r6 = index.ceildivu %a, %b
  %r7 = index.floordivs %a, %b
  %r8 = index.rems %a, %b
  %r9 = index.remu %a, %b
  %r10 = index.maxs %a, %b
  %r11 = index.maxu %a, %b
  %r12 = index.mins %a, %b
  %r13 = index.minu %a, %b
  %r14 = index.and %a, %b
  %r15 = index.or %a, %b
  %r16 = index.xor %a, %b
  %r17 = index.shl %a, %b
  %r18 = index.shrs %a, %b
  %r19 = index.shru %a, %b
  %r20 = index.cmp eq(%a, %b)
  %r21 = index.cmp ne(%a, %b)
  %r22 = index.cmp slt(%a, %b)
  %r23 = index.cmp sle(%a, %b)
  %r24 = index.cmp sgt(%a, %b)
  %r25 = index.cmp sge(%a, %b)
  %r26 = index.cmp ult(%a, %b)
  %r27 = index.cmp ule(%a, %b)
  %r28 = index.cmp ugt(%a, %b)
  %r29 = index.cmp uge(%a, %b)
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21, %r22, %r23, %r24, %r25, %r26, %r27, %r28, %r29 : index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1
}

func.func @casts() -> (index, index, i8, i8, i1) {
  %a = arith.constant -3 : i8
  %b = index.constant 456
  %r0 = index.casts %a : i8 to index
  %r1 = index.castu %a : i8 to index
  %r2 = index.casts %b : index to i8
  %r3 = index.castu %b : index to i8
  %r4 = index.bool.constant true
  return %r0, %r1, %r2, %r3, %r4 : index, index, i8, i8, i1
}
