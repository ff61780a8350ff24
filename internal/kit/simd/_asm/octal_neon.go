package main

import (
	"fmt"
	"strings"
)

// The NEON kernels of package octal follow those of gather.go, sweep.go and octal.go. TBL gives
// zero for an index past its table, which takes the place of most of their comparisons.

func (a *arm) octal() {
	for twos := 1; twos <= 5; twos++ {
		a.gatherCodes(twos)
	}
	a.findPair(1)
	a.findPair(2)
	a.sweepPairs()
}

// fillWords sets the two halves of a vector.
func (a *arm) fillWords(v int, low, high uint64) { a.op("VMOVQ $%#x, $%#x, V%d", low, high, v) }

// eachBit has bit i in byte i.
const eachBit = 0x8040201008040201

// maskOf packs the 64 all-or-nothing bytes of four vectors into a register. Vector weights holds eachBit twice.
func (a *arm) maskOf(first, weights int, register string) {
	for v := first; v < first+4; v++ {
		a.neon("and v%d.16b, v%[1]d.16b, v%d.16b", v, weights)
	}
	for _, pair := range [][2]int{{0, 1}, {2, 3}, {0, 2}, {0, 0}} {
		a.neon("addp v%d.16b, v%[1]d.16b, v%d.16b", first+pair[0], first+pair[1])
	}
	a.op("VMOV V%d.D[0], %s", first, register)
}

// nextPartner leaves in R8 the address of the other sides, and fills a vector with the fixed side's code.
func (a *arm) nextPartner(fixed int) {
	a.op("MOVW.P 4(R2), R8")
	a.op("VLD1R.P 4(R2), [V%d.S4]", fixed)
	a.op("ADD R1, R8")
}

// gatherCodes collects, for 16 lanes, so many times 32 codes from the given one on.
func (a *arm) gatherCodes(twos int) {
	a.function(fmt.Sprintf("gather%dNEON", twos), 0, "sets", "codes", "partners", "count", "firstCode")
	// The planes begin at vector 0. Any two neighbours of the five tables give one plane of 32 codes.
	const tables, noCode, stride, firstCode, code, fixed, invalid, oneHot = 20, 25, 26, 27, 28, 29, 30, 31
	planes := (4*twos + 7) / 8 * 8
	for v := range tables + 5 {
		if v < 4*twos || v >= tables {
			a.op("VMOVI $0, V%d.B16", v)
		}
	}
	a.fillWords(tables+1, eachBit, 0)
	a.fillWords(tables+3, 0, eachBit)
	a.op("VMOVI $255, V%d.B16", noCode)
	a.op("VMOVI $32, V%d.B16", stride)
	a.op("VDUP R4, V%d.B16", firstCode)
	a.label("partner")
	a.nextPartner(fixed)
	a.op("VLD1 (R8), [V%d.B16]", code)
	a.neon("cmeq v%d.16b, v%d.16b, v%d.16b", invalid, code, noCode)
	a.neon("eor v%d.16b, v%[1]d.16b, v%d.16b", code, fixed)
	a.neon("sub v%d.16b, v%[1]d.16b, v%d.16b", code, firstCode)
	a.neon("orr v%d.16b, v%[1]d.16b, v%d.16b", code, invalid)
	for two := range twos {
		if two > 0 {
			a.neon("sub v%d.16b, v%[1]d.16b, v%d.16b", code, stride)
		}
		for i, table := range []int{tables + 1, tables + 3, tables, tables + 2} {
			if i < 2 {
				a.op("VTBL V%d.B16, [V%d.B16], V%d.B16", code, table, oneHot)
			} else {
				a.op("VTBL V%d.B16, [V%d.B16, V%d.B16], V%d.B16", code, table, table+1, oneHot)
			}
			a.neon("orr v%d.16b, v%[1]d.16b, v%d.16b", 4*two+i, oneHot)
		}
	}
	a.repeatWhilePositive("R3", 1, "partner")
	for v := 4 * twos; v < planes; v++ {
		a.op("VMOVI $0, V%d.B16", v)
	}
	for word := range planes / 8 {
		for half := range 2 {
			for i := range 4 {
				a.neon("zip%d v%d.16b, v%d.16b, v%d.16b", half+1, 28+i, 8*word+2*i, 8*word+2*i+1)
			}
			a.op("ADD $%d, R0, R8", 64*8*word+64*half)
			a.op("VST4 [V28.H8, V29.H8, V30.H8, V31.H8], (R8)")
		}
	}
	a.op("RET")
}

// findPair is emitter.find.
func (a *arm) findPair(width int) {
	a.function(fmt.Sprintf("find%dNEON", 8*width), 1, "low", "high", "count", "value")
	const low, high, value, reversal = 0, 4, 8, 9
	cells, ownCells, within := "16b", "B16", uint64(0)
	if width == 2 {
		cells, ownCells, within = "8h", "H8", 0x0101010101010101
	}
	a.op("VDUP R3, V%d.%s", value, ownCells)
	a.fillWords(reversal, 0x08090A0B0C0D0E0F^within, 0x0001020304050607^within)
	a.op("ADD $%d, R1", width)
	a.label("pairs")
	a.op("SUB $64, R1")
	a.op("VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16]")
	a.op("VLD1 (R1), [V4.B16, V5.B16, V6.B16, V7.B16]")
	for i := range 4 {
		a.op("VTBL V%d.B16, [V%d.B16], V%[2]d.B16", reversal, high+3-i)
		a.neon("eor v%d.16b, v%[1]d.16b, v%d.16b", low+i, value)
		a.neon("cmeq v%d.%s, v%[1]d.%s, v%d.%[2]s", low+i, cells, high+3-i)
		if i > 0 {
			a.neon("orr v%d.16b, v%[1]d.16b, v%d.16b", low, low+i)
		}
	}
	a.neon("umaxp v%d.4s, v%[1]d.4s, v%[1]d.4s", low)
	a.op("VMOV V%d.D[0], R4", low)
	a.op("CBNZ R4, done")
	a.repeatWhilePositive("R2", 64/width, "pairs")
	a.label("done")
	a.op("CMP $0, R2")
	a.op("CSET GT, R0")
	a.op("MOVB R0, found+32(FP)")
	a.op("RET")
}

// sureMarks is how many pairs of a listed step are marked between two
// branches. The first is repeated if there are fewer.
const sureMarks = 4

// sweepPairs marks what sweepAVX2 does.
func (a *arm) sweepPairs() {
	const parameters = "seen window lowCells highCells lowIndex highIndex lowBand highBand count hits"
	a.function("sweepNEON", 0, strings.Fields(parameters)...)
	a.listPassingSteps()
	a.markListedSteps()
}

// listPassingSteps makes the filter, and lists from R9 up to R10 the steps of 64 pairs of which some pass it.
func (a *arm) listPassingSteps() {
	const filter, index, band, other, found, bit, firstBand, weights = 0, 8, 12, 16, 24, 28, 29, 30
	four := func(v int) string { return fmt.Sprintf("[V%d.B16, V%d.B16, V%d.B16, V%d.B16]", v, v+1, v+2, v+3) }
	for i := range 4 {
		a.op("VMOVI $0, V%d.B16", filter+i)
	}
	a.op("VMOVI $1, V%d.B16", bit)
	a.op("ADD R1, R0, R10")
	a.op("MOVD $8, R11")
	a.label("band")
	a.op("VLD1.P 64(R10), %s", four(other))
	for i := range 4 {
		a.neon("bic v%d.16b, v%d.16b, v%[1]d.16b", other+i, bit)
		a.neon("orr v%d.16b, v%[1]d.16b, v%d.16b", filter+i, other+i)
	}
	a.neon("add v%d.16b, v%[1]d.16b, v%[1]d.16b", bit)
	a.repeatWhilePositive("R11", 1, "band")

	a.op("VMOVI $1, V%d.B16", bit)
	a.op("LSR $6, R1")
	a.op("VDUP R1, V%d.B16", firstBand)
	a.op("MOVD $255, R17")
	a.fillWords(weights, eachBit, eachBit)
	// R10 is the end of the list, and R11 the offset of the step's cells.
	a.op("MOVD R9, R10")
	a.op("MOVD $0, R11")
	a.label("pairs")
	for i, v := range []int{index, other, band, other + 4} {
		a.op("VLD1.P 64(R%d), %s", 4+i, four(v))
	}
	for i := range 4 {
		a.neon("eor v%d.16b, v%[1]d.16b, v%d.16b", index+i, other+i)
		a.neon("eor v%d.16b, v%[1]d.16b, v%d.16b", band+i, other+4+i)
		a.neon("eor v%d.16b, v%[1]d.16b, v%d.16b", band+i, firstBand)
		a.neon("ushl v%d.16b, v%d.16b, v%[1]d.16b", band+i, bit)
		a.op("VTBL V%d.B16, %s, V%d.B16", index+i, four(filter), found+i)
		a.neon("cmtst v%d.16b, v%[1]d.16b, v%d.16b", found+i, band+i)
	}
	a.maskOf(found, weights, "R12")
	a.op("CMP $0, R12")
	a.op("STP (R12, R11), (R10)")
	a.op("CSET NE, R12")
	a.op("ADD R12<<4, R10")
	a.op("ADD $128, R11")
	a.repeatWhilePositive("R8", 64, "pairs")
}

func (a *arm) markListedSteps() {
	a.label("step")
	a.op("CMP R9, R10")
	a.op("BEQ done")
	a.op("LDP.P 16(R9), (R12, R11)")
	a.op("ADD R11, R2, R4")
	a.op("ADD R11, R3, R5")
	a.label("hits")
	for i := range sureMarks {
		a.op("RBIT R12, R6")
		if i == 0 {
			a.op("CLZ R6, R7")
		} else {
			a.op("CLZ R6, R6")
			a.op("CSEL NE, R6, R7, R7")
		}
		a.op("MOVHU (R4)(R7<<1), R6")
		a.op("MOVHU (R5)(R7<<1), R8")
		a.op("EOR R8, R6")
		a.op("MOVB R17, (R0)(R6)")
		a.op("SUB $1, R12, R8")
		a.op("ANDS R8, R12")
	}
	a.op("BNE hits")
	a.op("B step")
	a.label("done")
	a.op("RET")
}
