package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The gather kernels keep a set of codes for each byte lane, as planes: bit b of
// plane p says that code 8p+b is in the set. A code's low bits give a few one-hot
// vectors and its high bits a few all-or-nothing ones; each plane is the product
// of one of each. The tables are octal.gatherTables.
const gatherSignature = "func(sets *uint64, codes *uint8, partners *byte, count int, lowTables, highTables *byte)"

// partnerSize is the size of octal.partner: an offset into the codes, then a code in each of four bytes.
const partnerSize = 8

// orAnd makes VPTERNLOG compute destination | (a & b).
const orAnd = 0xF8

// gatherAVX512 collects the codes of so many groups of 32, for 64 lanes.
func (e emitter) gatherAVX512(groups int) {
	e.function(fmt.Sprintf("gather%dAVX512", groups), gatherSignature)
	codes, partners, count := e.argument("codes"), e.argument("partners"), e.argument("count")
	lowTables, highTables := e.argument("lowTables"), e.argument("highTables")
	planes := make([]reg.VecVirtual, 4*groups)
	for i := range planes {
		planes[i] = e.zeroVector(avx512)
	}
	var lowTable [4]Op
	for i := range lowTable {
		lowTable[i] = at(lowTables, 64*i)
		if groups < 6 { // else the planes need the registers
			lowTable[i] = e.load(avx512, at(lowTables, 64*i))
		}
	}
	noCode := e.constant(avx512, 0xFF, 1)
	e.Label("partner")
	offset, valid := e.GP64(), e.K()
	e.MOVLQSX(at(partners, 0), offset)
	code := e.load(avx512, indexed(codes, offset, 1, 0))
	e.VPCMPUB(U8(notEqual), noCode, code, valid)
	e.VPXORD_BCST(at(partners, 4), code, code)
	var oneHot [4]reg.VecVirtual
	for i := range oneHot {
		oneHot[i] = e.ZMM()
		e.VPERMB_Z(lowTable[i], code, valid, oneHot[i])
	}
	e.VPSRLW(U8(2), code, code)
	for group := range groups {
		inGroup := e.ZMM()
		e.VPERMB(at(highTables, 64*group), code, inGroup)
		for i := range oneHot {
			e.VPTERNLOGD(U8(orAnd), inGroup, oneHot[i], planes[4*group+i])
		}
	}
	e.ADDQ(U8(partnerSize), partners)
	e.repeatWhilePositive(count, 1, "partner")
	for len(planes)%8 != 0 {
		planes = append(planes, e.zeroVector(avx512))
	}
	sets := e.argument("sets")
	for word := range len(planes) / 8 {
		e.storeSets(avx512, planes[8*word:8*word+8], at(sets, 64*8*word))
	}
	e.leave()
}

// gatherAVX2 collects so many sixteens of codes for 32 lanes.
func (e emitter) gatherAVX2() {
	const signature = "func(sets *uint64, codes *uint8, partners *byte, count, sixteens int, lowTables, highTables *byte)"
	e.function("gatherAVX2", signature)
	planes, planeBytes := e.gatherPlanes()
	sets := e.argument("sets")
	e.Label("word")
	word := make([]reg.VecVirtual, 8)
	for i := range word {
		word[i] = e.load(avx2, at(planes, 32*i))
	}
	e.storeSets(avx2, word, at(sets, 0))
	e.ADDQ(U32(8*32), planes)
	e.ADDQ(U32(64*8), sets)
	e.repeatWhilePositive(planeBytes, 8*32, "word")
	e.leave()
}

// gatherPlanes returns where the planes of 32 lanes lie, and their length. There are too few registers for
// them, so they stay in the frame, and each is fetched once for four partners. It needs that many.
func (e emitter) gatherPlanes() (planes, planeBytes reg.GPVirtual) {
	const together = 4
	e.Attributes(0)
	codes, partners, count := e.argument("codes"), e.argument("partners"), e.argument("count")
	lowTables, highTables, sixteens := e.argument("lowTables"), e.argument("highTables"), e.argument("sixteens")
	planes, zero := e.GP64(), e.zeroVector(avx2)
	e.LEAQ(e.AllocLocal(33*32).Offset(31), planes)
	e.ANDQ(I8(-32), planes)
	for i := range 32 {
		e.VMOVDQU(zero, at(planes, 32*i))
	}
	e.SHLQ(U8(5), sixteens)
	last := e.GP64()
	e.LEAQ(indexed(partners, count, partnerSize, -together*partnerSize), last)

	e.Label("partners")
	e.CMPQ(partners, last)
	e.CMOVQHI(last, partners)
	highs, oneHots := e.decodePartners(together, codes, partners, lowTables, highTables)
	group := e.zeroed()
	e.Label("sixteen")
	var sums [2]reg.VecVirtual
	for i, high := range highs {
		products := [2]reg.VecVirtual{e.YMM(), e.YMM()}
		e.VPCMPEQB(indexed(highTables, group, 1, 0), high, products[1])
		for j, product := range products {
			e.VPAND(products[1], oneHots[i][j], product)
		}
		for j, product := range products {
			if i == 0 {
				sums[j] = product
				e.VPOR(indexed(planes, group, 2, 32*j), product, product)
			} else {
				e.VPOR(product, sums[j], sums[j])
			}
		}
	}
	for j, sum := range sums {
		e.VMOVDQU(sum, indexed(planes, group, 2, 32*j))
	}
	e.ADDQ(U8(32), group)
	e.CMPQ(group, sixteens)
	e.JB(LabelRef("sixteen"))
	e.ADDQ(U8(together*partnerSize), partners)
	e.repeatWhilePositive(count, together, "partners")
	e.ADDQ(sixteens, sixteens)
	return planes, sixteens
}

// decodePartners returns, for each of so many partners, its codes with the low
// nibble set, and that nibble as two one-hot vectors.
func (e emitter) decodePartners(count int, codes, partners, lowTables, highTables reg.GPVirtual) (
	highs []reg.VecVirtual, oneHots [][2]reg.VecVirtual,
) {
	// The first and the last of the high tables are also the low nibble and the absent code.
	lowNibble, noCode := e.load(avx2, at(highTables, 0)), at(highTables, 15*32)
	for i := range count {
		offset, invalid, low := e.GP64(), e.YMM(), e.YMM()
		e.MOVLQSX(at(partners, i*partnerSize), offset)
		code := e.load(avx2, indexed(codes, offset, 1, 0))
		e.VPCMPEQB(noCode, code, invalid)
		e.VPBROADCASTD(at(partners, i*partnerSize+4), low)
		e.VPXOR(low, code, code)
		e.VPAND(lowNibble, code, low)
		e.VPOR(invalid, low, low)
		e.VPOR(lowNibble, code, code)
		var oneHot [2]reg.VecVirtual
		for j := range oneHot {
			oneHot[j] = e.load(avx2, at(lowTables, 32*j))
			e.VPSHUFB(low, oneHot[j], oneHot[j])
		}
		highs = append(highs, code)
		oneHots = append(oneHots, oneHot)
	}
	return highs, oneHots
}

// storeSets transposes eight planes into a 64-bit set for each lane.
func (e emitter) storeSets(set instructionSet, planes []reg.VecVirtual, sets Mem) {
	// After each stage, rows[i] holds in order the vectors of a band of planes twice as wide.
	rows := make([][]reg.VecVirtual, len(planes))
	for i, plane := range planes {
		rows[i] = []reg.VecVirtual{plane}
	}
	stages := [][2]func(...Op){
		{e.VPUNPCKLBW, e.VPUNPCKHBW},
		{e.VPUNPCKLWD, e.VPUNPCKHWD},
		{e.VPUNPCKLDQ, e.VPUNPCKHDQ},
	}
	for _, unpack := range stages {
		merged := make([][]reg.VecVirtual, len(rows)/2)
		for i := range merged {
			for j, first := range rows[2*i] {
				for _, half := range unpack {
					v := e.vector(set)
					half(rows[2*i+1][j], first, v)
					merged[i] = append(merged[i], v)
				}
			}
		}
		rows = merged
	}
	for j, v := range rows[0] {
		for quarter := range set.bytes / 16 {
			to := sets.Offset(8 * (16*quarter + 2*j))
			if set == avx512 {
				e.VEXTRACTI32X4(U8(quarter), v, to)
			} else {
				e.VEXTRACTI128(U8(quarter), v, to)
			}
		}
	}
}
