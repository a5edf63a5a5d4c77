//go:build !purego

#include "textflag.h"

// SPLAT fills a vector with the low byte of AX.
#define SPLAT(x, y) \
	VMOVD        AX, x; \
	VPBROADCASTB x, y

// MARK stores, as word CX of out, a bit for each byte of Y0 and Y1 that equals those of needle.
#define MARK(needle, out) \
	VPCMPEQB  Y0, needle, Y2;  \
	VPCMPEQB  Y1, needle, Y3;  \
	VPMOVMSKB Y2, AX;          \
	VPMOVMSKB Y3, BX;          \
	SHLQ      $32, BX;         \
	ORQ       BX, AX;          \
	MOVQ      AX, (out)(CX*8)

// func classifyAVX2(data []byte, delimiter byte, quotes, delimiters, newlines, returns *uint64) bool
TEXT ·classifyAVX2(SB), NOSPLIT, $0-65
	MOVQ    data_base+0(FP), SI
	MOVQ    data_len+8(FP), DX
	SHRQ    $6, DX
	MOVQ    quotes+32(FP), R8
	MOVQ    delimiters+40(FP), R9
	MOVQ    newlines+48(FP), R10
	MOVQ    returns+56(FP), R11
	MOVL    $0x22, AX
	SPLAT(X4, Y4)
	MOVBLZX delimiter+24(FP), AX
	SPLAT(X5, Y5)
	MOVL    $0x0A, AX
	SPLAT(X6, Y6)
	MOVL    $0x0D, AX
	SPLAT(X7, Y7)
	VPXOR   Y8, Y8, Y8
	XORL    CX, CX

block:
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VPOR    Y0, Y1, Y2
	VPOR    Y2, Y8, Y8
	MARK(Y4, R8)
	MARK(Y5, R9)
	MARK(Y6, R10)
	MARK(Y7, R11)
	ADDQ    $64, SI
	INCQ    CX
	CMPQ    CX, DX
	JB      block

	VPMOVMSKB Y8, AX
	TESTL     AX, AX
	SETNE     ret+64(FP)
	VZEROUPPER
	RET

// EIGHT writes the positions of the bits in byte n of the word at SI. Y0 holds that of its lowest bit.
#define EIGHT(n) \
	MOVBLZX   n(SI), AX;      \
	VPMOVZXBD (R8)(AX*8), Y2; \
	VPADDD    Y0, Y2, Y2;     \
	VMOVDQU   Y2, (DI);       \
	POPCNTL   AX, AX;         \
	LEAQ      (DI)(AX*4), DI; \
	VPADDD    Y1, Y0, Y0

// func positionsAVX2(dst *uint32, words []uint64)
TEXT ·positionsAVX2(SB), NOSPLIT, $0-32
	MOVQ         dst+0(FP), DI
	MOVQ         words_base+8(FP), SI
	MOVQ         words_len+16(FP), DX
	LEAQ         ·setBits(SB), R8
	MOVL         $8, AX
	VMOVD        AX, X1
	VPBROADCASTD X1, Y1
	MOVL         $1, R9

word:
	MOVQ    (SI), AX
	POPCNTQ AX, CX
	CMPL    CX, $3
	JA      dense

	// A sparse word always writes three positions, and keeps as many as it has.
	TZCNTQ AX, BX
	ADDL   R9, BX
	MOVL   BX, (DI)
	BLSRQ  AX, AX
	TZCNTQ AX, BX
	ADDL   R9, BX
	MOVL   BX, 4(DI)
	BLSRQ  AX, AX
	TZCNTQ AX, BX
	ADDL   R9, BX
	MOVL   BX, 8(DI)
	LEAQ   (DI)(CX*4), DI
	JMP    next

dense:
	VMOVD        R9, X0
	VPBROADCASTD X0, Y0
	EIGHT(0)
	EIGHT(1)
	EIGHT(2)
	EIGHT(3)
	EIGHT(4)
	EIGHT(5)
	EIGHT(6)
	EIGHT(7)

next:
	ADDL $64, R9
	ADDQ $8, SI
	DECQ DX
	JNZ  word
	VZEROUPPER
	RET

// KEEP writes those of the eight bytes of group CX that have a bit in AX.
#define KEEP \
	VMOVQ   (SI)(CX*8), X0;     \
	VPSHUFB (R8)(AX*8), X0, X0; \
	VMOVQ   X0, (DI);           \
	POPCNTL AX, AX;             \
	ADDQ    AX, DI

// func squeezeAVX2(dst *byte, data string, drop *uint64, from, to int) int
TEXT ·squeezeAVX2(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ data_base+8(FP), SI
	MOVQ drop+24(FP), R9
	MOVQ from+32(FP), CX
	MOVQ to+40(FP), DX
	LEAQ ·setBits(SB), R8

	// CX and DX become the first and last groups, AX the bytes to keep of the first, R10 the length of the last.
	MOVL    CX, BX
	ANDL    $7, BX
	MOVL    DX, R10
	ANDL    $7, R10
	SHRQ    $3, CX
	SHRQ    $3, DX
	MOVBLZX (R9)(CX*1), AX
	XORL    $0xFF, AX
	SHRXL   BX, AX, AX
	SHLXL   BX, AX, AX
	CMPQ    CX, DX
	JEQ     last

group:
	KEEP
	INCQ    CX
	MOVBLZX (R9)(CX*1), AX
	XORL    $0xFF, AX
	CMPQ    CX, DX
	JNE     group

last:
	BZHIL R10, AX, AX
	KEEP
	SUBQ  dst+0(FP), DI
	MOVQ  DI, ret+48(FP)
	RET
