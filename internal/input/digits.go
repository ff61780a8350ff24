package input

import (
	"encoding/binary"
	"math/bits"
)

// This file finds and converts runs of digits, 64 bytes at a time. A bit mask of
// the digits gives every number's start and end, so no number waits for the one
// before it, and eight digits are converted by three multiplications.

const (
	blockSize = 64
	// lookBehind and lookAhead are the bytes around a block that whole-word loads may touch.
	lookBehind = 24
	lookAhead  = 8
	// batchRoom is a power of two, so that a mask proves an index to be in range.
	batchRoom = 2048
	// maxBatch leaves room for the numbers of one more block.
	maxBatch  = batchRoom - blockSize/2
	maxDigits = 20
	eachByte  = 0x0101010101010101
)

// A block is blockSize bytes of text with their surroundings.
type block [lookBehind + blockSize + lookAhead]byte

// word loads the eight bytes from an offset, which counts from the start of the surroundings.
func (b *block) word(offset uint) uint64 { return binary.LittleEndian.Uint64(b[offset : offset+8]) }

// A gapKey identifies a gap of up to seven bytes: its bytes, and its length in the top byte. Longer gaps have key 0.
type gapKey uint64

// noGap is the key of no gap at all.
const noGap = ^gapKey(0)

// An oddGap is a gap other than the usual one. It is text[from:to], and comes before sizes[index].
type oddGap struct {
	key             gapKey
	index, from, to int32
}

// A batch holds numbers in the order of the text.
type batch struct {
	sizes       [batchRoom]uint64
	odd         [batchRoom]oddGap
	count, odds int
}

// byLength holds, for each length in bytes, what would otherwise take shifts and branches.
var byLength = func() (t struct{ digits, least, gapBytes, gapTag [blockSize]uint64 }) {
	power := uint64(1)
	for n := 1; n < blockSize; n++ {
		t.digits[n] = uint64(0x0f*eachByte) << (64 - 8*min(n, 8))
		if 1 < n && n <= maxDigits {
			power *= 10
			t.least[n] = power
		}
		if n < 8 {
			t.gapBytes[n], t.gapTag[n] = 1<<(8*n)-1, uint64(n)<<56
		}
	}
	return t
}()

// digitBits returns a bit for each of the word's bytes, set if that is a digit.
func digitBits(word uint64) uint64 {
	x := word ^ '0'*eachByte
	other := (x&(0x7f*eachByte) + 0x76*eachByte) | x
	return (^other & (0x80 * eachByte)) * 0x0002040810204081 >> 56
}

// eightDigits converts bytes from 0 to 9, the lowest the most significant.
func eightDigits(x uint64) uint64 {
	x = x * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	x = x * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return x * (10000<<32 + 1) >> 32
}

// scan fills the batch with about want numbers from text[pos:], which starts with a gap, and
// returns the end of the last. It stops early near the end of the text, at a gap too long for
// a block, and at a number that has a leading zero or is too large.
func (b *batch) scan(text []byte, pos, want int, usual gapKey) int {
	b.count, b.odds = 0, 0
	for b.count < want && pos+blockSize+lookAhead <= len(text) {
		read := b.scanBlock((*block)(text[pos-lookBehind:]), pos, usual)
		if read == 0 {
			break
		}
		pos += read
	}
	return pos
}

// scanBlock returns the offset in the block of the end of the last number that it took.
func (b *batch) scanBlock(text *block, pos int, usual gapKey) int {
	const at = lookBehind
	digits := digitBits(text.word(at)) | digitBits(text.word(at+8))<<8 |
		digitBits(text.word(at+16))<<16 | digitBits(text.word(at+24))<<24 |
		digitBits(text.word(at+32))<<32 | digitBits(text.word(at+40))<<40 |
		digitBits(text.word(at+48))<<48 | digitBits(text.word(at+56))<<56
	starts, ends := digits&^(digits<<1), digits<<1&^digits
	count, previous := b.count, uint(0)
	for ; ends != 0 && starts != 0; starts, ends = starts&(starts-1), ends&(ends-1) {
		start, end := uint(bits.TrailingZeros64(starts))%blockSize, uint(bits.TrailingZeros64(ends))%blockSize
		length := (end - start) % blockSize
		size := eightDigits(text.word(at-8+end) & byLength.digits[length])
		if length > 8 {
			size += 1e8 * eightDigits(text.word(at-16+end)&byLength.digits[length-8])
			if length > 16 {
				top := eightDigits(text.word(end) & byLength.digits[length-16])
				// Below this bound a sum that wraps is small, and fails the next test.
				if length > maxDigits || top > 1844 {
					break
				}
				size += 1e16 * top
			}
		}
		if size < byLength.least[length] {
			break
		}
		width := (start - previous) % blockSize
		if key := gapKey(text.word(at+previous%blockSize)&byLength.gapBytes[width] | byLength.gapTag[width]); key != usual {
			b.odd[uint(b.odds)%batchRoom] = oddGap{key, int32(count), int32(pos + int(previous)), int32(pos + int(start))}
			b.odds++
		}
		b.sizes[uint(count)%batchRoom] = size
		count, previous = count+1, end
	}
	b.count = count
	return int(previous)
}
