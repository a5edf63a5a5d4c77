//go:build !purego

#include "textflag.h"

// COPY copies a vector from SI to DI, and sets a bit of AX for each suspect in it.
#define COPY \
	VMOVDQU   (SI), Y0;       \
	VMOVDQU   Y0, (DI);       \
	VPCMPEQB  (R8), Y0, Y1;   \
	VPCMPEQB  32(R8), Y0, Y2; \
	VPCMPEQB  64(R8), Y0, Y3; \
	VPMINUB   96(R8), Y0, Y4; \
	VPCMPEQB  Y4, Y0, Y4;     \
	VPOR      Y1, Y2, Y1;     \
	VPOR      Y3, Y4, Y3;     \
	VPOR      Y1, Y3, Y1;     \
	VPMOVMSKB Y1, AX

// func copyAVX2(dst *byte, text string, s *Suspects) bool
TEXT ·copyAVX2(SB), NOSPLIT, $0-33
	MOVQ  dst+0(FP), DI
	MOVQ  text_base+8(FP), SI
	MOVQ  text_len+16(FP), DX
	MOVQ  s+24(FP), R8
	TESTQ DX, DX
	JZ    done

vector:
	CMPQ  DX, $32
	JBE   last
	COPY
	ADDQ  $32, SI
	ADDQ  $32, DI
	SUBQ  $32, DX
	TESTL AX, AX
	JZ    vector
	JMP   done

	// The last vector reaches past the text, which is safe only within a page. Near a page's end it gives up.
last:
	MOVL  SI, AX
	ANDL  $4095, AX
	CMPL  AX, $(4096-32)
	JA    done
	COPY
	BZHIL DX, AX, AX

done:
	SETEQ ret+32(FP)
	VZEROUPPER
	RET
