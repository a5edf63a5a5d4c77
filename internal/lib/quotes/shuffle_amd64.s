//go:build !purego

#include "textflag.h"

// START leaves a quote in each byte of X1.
#define START \
	MOVL         $0x22, AX; \
	VMOVD        AX, X1;    \
	VPBROADCASTB X1, X1

// LAST loads the DX bytes that are left at SI, which are fewer than eight, by way of the last eight of the text.
#define LAST \
	MOVQ  -8(SI)(DX*1), AX; \
	LEAL  (DX*8), CX;       \
	NEGL  CX;               \
	SHRQ  CX, AX;           \
	VMOVQ AX, X0

// SHUFFLE writes what the eight bytes of X0 become by the marks in AX, and leaves the number of those there.
#define SHUFFLE \
	SHLL    $4, AX;             \
	VPSHUFB (R8)(AX*1), X0, X0; \
	VMOVDQU X0, (DI);           \
	POPCNTL AX, AX;             \
	ADDQ    $8, SI

// func doubleAVX2(dst *byte, s string, table *shuffles) int
TEXT ·doubleAVX2(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), DX
	MOVQ table+24(FP), R8
	START

next:
	CMPQ  DX, $8
	JB    last
	VMOVQ (SI), X0

word:
	VPCMPEQB  X0, X1, X2
	VPMOVMSKB X2, AX
	SHUFFLE
	LEAQ      8(DI)(AX*1), DI
	SUBQ      $8, DX
	JG        next
	ADDQ      DX, DI
	SUBQ      dst+0(FP), DI
	MOVQ      DI, ret+32(FP)
	RET

last:
	LAST
	JMP word

// func halveAVX2(dst *byte, s string, table *shuffles) int
//
// A running count of the quotes, modulo 2, marks the first of each pair. R9 is all ones if a word ends within one.
TEXT ·halveAVX2(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), DX
	MOVQ table+24(FP), R8
	START
	XORL R9, R9

next:
	CMPQ  DX, $8
	JB    last
	VMOVQ (SI), X0

word:
	VPCMPEQB  X0, X1, X2
	VPMOVMSKB X2, AX
	LEAL      (AX)(AX*1), BX
	XORL      AX, BX
	LEAL      (BX*4), CX
	XORL      CX, BX
	MOVL      BX, CX
	SHLL      $4, CX
	XORL      CX, BX
	XORL      R9, BX
	ANDL      BX, AX
	MOVBLSX   BX, R9
	SARL      $7, R9
	SHUFFLE
	ADDQ      $8, DI
	SUBQ      AX, DI
	SUBQ      $8, DX
	JG        next
	ADDQ      DX, DI
	SUBQ      dst+0(FP), DI
	MOVQ      DI, ret+32(FP)
	RET

last:
	LAST
	JMP word
