package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// This file lists the amd64 kernels of package octal, and writes find.
// The others are in gather.go, guess.go, hunt.go, strip.go and sweep.go.

func init() {
	forAMD64("games/takebreak/octal", avx512, emitter.octalAVX512)
	forAMD64("games/takebreak/octal", avx2, emitter.octalAVX2)
	forARM64("games/takebreak/octal", (*arm).octal)
}

func (e emitter) octalAVX512() {
	for groups := 1; groups <= 6; groups++ {
		e.gatherAVX512(groups)
	}
	e.guess(avx512, 4)
	e.guess(avx512, 8)
	e.guessRounds()
	e.mark(avx512)
	e.cover(avx512)
	e.finds(avx512)
	e.sweepAVX512()
}

func (e emitter) octalAVX2() {
	e.gatherAVX2()
	e.hunt()
	e.guess(avx2, 4)
	e.guess(avx2, 8)
	e.mark(avx2)
	e.cover(avx2)
	e.skipUnequal()
	e.finds(avx2)
	e.sweepAVX2()
}

// finds writes find for each cell width. Its shuffle reverses all of a vector with AVX-512, and each half with AVX2.
func (e emitter) finds(set instructionSet) {
	span := 16
	if set == avx512 {
		span = 64
	}
	for _, width := range []int{1, 2} {
		reversed := func(i int) byte { return byte(i%span ^ (span - width)) }
		e.find(set, width, e.data(fmt.Sprint("reverse", 8*width), set.bytes, reversed))
	}
}

func (e emitter) reversed(set instructionSet, cells Op, reversal reg.VecVirtual) reg.VecVirtual {
	v := e.vector(set)
	if set == avx512 {
		e.VPERMB(cells, reversal, v)
	} else {
		const swapHalves = 0x4E
		e.VPERMQ(U8(swapHalves), cells, v)
		e.VPSHUFB(reversal, v, v)
	}
	return v
}

// find looks for a pair, one cell from low upwards and one from high downwards, whose XOR is the value.
func (e emitter) find(set instructionSet, width int, reversalTable Mem) {
	e.function(fmt.Sprintf("find%d%s", 8*width, set.name), "func(low, high *byte, count, value int) (found bool)")
	low, high, count := e.argument("low"), e.argument("high"), e.argument("count")
	value, reversal := e.broadcast(set, e.argument("value"), width), e.load(set, reversalTable)
	compare := map[int]func(...Op){1: e.VPCMPEQB, 2: e.VPCMPEQW}[width]
	e.Label("pairs")
	var equal [2]reg.Register
	for i := range equal {
		partners := e.reversed(set, at(high, width-set.bytes*(i+1)), reversal)
		e.xor(set, value, partners, partners)
		equal[i] = partners
		if set == avx512 {
			equal[i] = e.K()
		}
		compare(at(low, set.bytes*i), partners, equal[i])
	}
	if set == avx512 {
		e.KORTESTQ(equal[0], equal[1])
	} else {
		e.VPOR(equal[1], equal[0], equal[0])
		e.VPTEST(equal[0], equal[0])
	}
	e.JNZ(LabelRef("done"))
	e.ADDQ(U32(2*set.bytes), low)
	e.SUBQ(U32(2*set.bytes), high)
	e.repeatWhilePositive(count, 2*set.bytes/width, "pairs")
	e.Label("done")
	found := e.GP8()
	e.TESTQ(count, count)
	e.SETGT(found)
	e.Store(found, e.Return("found"))
	e.leave()
}

// skipUnequal returns the first place where two bytes differ by xor, or else the length.
func (e emitter) skipUnequal() {
	const step = 128
	e.function("skipUnequalAVX2", "func(a, b *uint8, length, xor int) (skipped int)")
	a, b, length := e.argument("a"), e.argument("b"), e.argument("length")
	xor, skipped := e.broadcast(avx2, e.argument("xor"), 1), e.zeroed()
	e.Label("step")
	var equal [step / 32]reg.VecVirtual
	for i := range equal {
		equal[i] = e.YMM()
		e.VPXOR(indexed(a, skipped, 1, 32*i), xor, equal[i])
		e.VPCMPEQB(indexed(b, skipped, 1, 32*i), equal[i], equal[i])
	}
	var halves [2]reg.GPVirtual
	for i := range halves {
		upper := e.GP64()
		halves[i] = e.GP64()
		e.VPMOVMSKB(equal[2*i], halves[i].As32())
		e.VPMOVMSKB(equal[2*i+1], upper.As32())
		e.SHLQ(U8(32), upper)
		e.ORQ(upper, halves[i])
	}
	either := e.GP64()
	e.MOVQ(halves[0], either)
	e.ORQ(halves[1], either)
	e.JNZ(LabelRef("found"))
	e.ADDQ(U32(step), skipped)
	e.CMPQ(skipped, length)
	e.JB(LabelRef("step"))
	e.JMP(LabelRef("done"))
	e.Label("found")
	e.TZCNTQ(halves[1], halves[1])
	e.ADDQ(U8(64), halves[1])
	e.TZCNTQ(halves[0], halves[0])
	e.CMOVQCS(halves[1], halves[0])
	e.ADDQ(halves[0], skipped)
	e.Label("done")
	e.Store(skipped, e.Return("skipped"))
	e.leave()
}
