//go:build !purego

#include "textflag.h"

// SPLAT fills a vector with a byte.
#define SPLAT(c, x, y) \
	MOVL         $c, AX; \
	VMOVD        AX, x;  \
	VPBROADCASTB x, y

// func validVectors(data []byte) bool
TEXT ·validVectors(SB), NOSPLIT, $0-25
	MOVQ           data_base+0(FP), SI
	MOVQ           data_len+8(FP), DX
	VBROADCASTI128 ·badPairs+0(SB), Y8
	VBROADCASTI128 ·badPairs+16(SB), Y9
	VBROADCASTI128 ·badPairs+32(SB), Y10
	SPLAT(0x0F, X11, Y11)
	SPLAT(0x60, X12, Y12)
	SPLAT(0x70, X13, Y13)
	SPLAT(0x80, X14, Y14)
	VPXOR          Y6, Y6, Y6 // the previous vector
	VPXOR          Y7, Y7, Y7 // the faults so far

ascii:
	// Four vectors of ASCII that follow another are passed over, unless they are the last.
	CMPQ      DX, $128
	JBE       vector
	VPOR      (SI), Y6, Y0
	VPOR      32(SI), Y0, Y0
	VPOR      64(SI), Y0, Y0
	VPOR      96(SI), Y0, Y0
	VPMOVMSKB Y0, AX
	TESTL     AX, AX
	JNZ       vector
	ADDQ      $128, SI
	SUBQ      $128, DX
	JMP       ascii

vector:
	// Y1, Y2 and Y3 are the bytes one, two and three before those of Y0.
	VMOVDQU    (SI), Y0
	VPERM2I128 $0x21, Y0, Y6, Y4
	VPALIGNR   $15, Y4, Y0, Y1
	VPALIGNR   $14, Y4, Y0, Y2
	VPALIGNR   $13, Y4, Y0, Y3
	VMOVDQA    Y0, Y6

	VPSRLW  $4, Y1, Y4
	VPAND   Y11, Y4, Y4
	VPSHUFB Y4, Y8, Y4
	VPAND   Y11, Y1, Y1
	VPSHUFB Y1, Y9, Y1
	VPSRLW  $4, Y0, Y0
	VPAND   Y11, Y0, Y0
	VPSHUFB Y0, Y10, Y0
	VPAND   Y4, Y1, Y1
	VPAND   Y1, Y0, Y0

	// The top bit stays where the byte two back is at least E0, or the byte three back at least F0.
	VPSUBUSB Y12, Y2, Y2
	VPSUBUSB Y13, Y3, Y3
	VPOR     Y2, Y3, Y2
	VPAND    Y14, Y2, Y2
	VPXOR    Y2, Y0, Y0
	VPOR     Y0, Y7, Y7

	ADDQ $32, SI
	SUBQ $32, DX
	JNZ  ascii

	VPTEST Y7, Y7
	SETEQ  ret+24(FP)
	VZEROUPPER
	RET
