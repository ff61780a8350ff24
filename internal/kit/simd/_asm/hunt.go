package main

import (
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These are the lengths of the two lists in octal/hunt.go, and the distance of their rows.
const longList, shortList, listStride = 12, 4, 64

// hunt writes the kernel whose twin is octal.huntGo, for 32 lanes.
func (e emitter) hunt() {
	const signature = "func(list, codes *uint8, partners *byte, count, early, late, sixteens int, lowTables, highTables *byte)"
	// The place of a single bit, if that is in the low nibble, and then if it is in the high one.
	places := e.data("places", 32, func(i int) byte {
		return map[int]byte{2: 1, 4: 2, 8: 3, 16 + 1: 4, 16 + 2: 5, 16 + 4: 6, 16 + 8: 7}[i]
	})
	e.function("huntAVX2", signature)
	planes, planeBytes := e.gatherPlanes()
	list := e.listMissing(planes, planeBytes, places)
	partners := e.argument("partners")
	e.LEAQ(indexed(partners, e.argument("count"), partnerSize, 0), partners)
	e.strikeOff(list, partners, "early")
	// NoCode is the largest byte, so a few rounds of a bubble sort bring the least survivors to the front.
	for front := range shortList {
		for i := len(list) - 1; i > front; i-- {
			least := e.YMM()
			e.VPMINUB(list[i-1], list[i], least)
			e.VPMAXUB(list[i-1], list[i], list[i])
			list[i-1] = least
		}
	}
	e.strikeOff(list[:shortList], partners, "late")
	out := e.argument("list")
	for i, code := range list[:shortList] {
		e.VMOVDQU(code, at(out, listStride*i))
	}
	e.leave()
}

// listMissing returns the long list. Each pass goes down the planes, and ends with the lowest
// byte of each lane that is not full. On its way it sets the bit that the pass before has listed.
func (e emitter) listMissing(planes, planeBytes reg.GPVirtual, places Mem) (codes []reg.VecVirtual) {
	list, passes := e.GP64(), e.GP64()
	room := e.AllocLocal(32 * longList)
	e.LEAQ(room, list)
	ones, eight := e.constant(avx2, 0xFF, 1), e.constant(avx2, 8, 1)
	listedBit, listedPlane := e.zeroVector(avx2), e.zeroVector(avx2)
	e.MOVQ(U32(longList), passes)
	e.Label("pass")
	// A plane is known by its first code.
	offset, end := e.GP64(), e.GP64()
	e.MOVQ(planeBytes, offset)
	e.MOVQ(planeBytes, end)
	e.SHRQ(U8(2), end)
	firstCode, lowest, lowestPlane := e.broadcast(avx2, end, 1), e.YMM(), e.YMM()
	e.VMOVDQA(ones, lowest)
	e.VMOVDQA(ones, lowestPlane)
	e.Label("plane")
	plane, isFull, stored := e.YMM(), e.YMM(), indexed(planes, offset, 1, -32)
	e.VPSUBB(eight, firstCode, firstCode)
	e.VPCMPEQB(firstCode, listedPlane, plane)
	e.VPAND(listedBit, plane, plane)
	e.VPOR(stored, plane, plane)
	e.VMOVDQU(plane, stored)
	e.VPCMPEQB(ones, plane, isFull)
	e.VPBLENDVB(isFull, lowest, plane, lowest)
	e.VPBLENDVB(isFull, lowestPlane, firstCode, lowestPlane)
	e.repeatWhilePositive(offset, 32, "plane")

	e.VMOVDQA(lowestPlane, listedPlane)
	e.VPSUBB(ones, lowest, listedBit)
	e.VPANDN(listedBit, lowest, listedBit)
	highNibble := e.YMM()
	e.VPSRLW(U8(4), listedBit, highNibble)
	e.VPAND(e.constant(avx2, 0x0F, 1), highNibble, highNibble)
	for i, nibble := range []reg.VecVirtual{listedBit, highNibble} {
		place := e.YMM()
		e.VBROADCASTI128(places.Offset(16*i), place)
		e.VPSHUFB(nibble, place, place)
		e.VPOR(place, lowestPlane, lowestPlane)
	}
	e.VMOVDQU(lowestPlane, at(list, 0))
	e.ADDQ(U8(32), list)
	e.repeatWhilePositive(passes, 1, "pass")
	for i := range longList {
		codes = append(codes, e.load(avx2, room.Offset(32*i)))
	}
	return codes
}

// strikeOff makes NoCode, which is all ones, of each listed code that the next partners
// give. The stage names the parameter that counts them.
func (e emitter) strikeOff(listed []reg.VecVirtual, partners reg.GPVirtual, stage string) {
	codes, hunted, noCode := e.argument("codes"), e.argument(stage), e.constant(avx2, 0xFF, 1)
	e.Label(stage)
	offset, given := e.GP64(), e.YMM()
	e.MOVLQSX(at(partners, 0), offset)
	other := e.load(avx2, indexed(codes, offset, 1, 0))
	e.VPBROADCASTD(at(partners, 4), given)
	e.VPXOR(other, given, given)
	e.VPCMPEQB(noCode, other, other)
	e.VPOR(other, given, given)
	for _, code := range listed {
		isGiven := e.YMM()
		e.VPCMPEQB(given, code, isGiven)
		e.VPOR(isGiven, code, code)
	}
	e.ADDQ(U8(partnerSize), partners)
	e.repeatWhilePositive(hunted, 1, stage)
}
