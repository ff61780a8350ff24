// Package table stores the values of heaps 0, 1, 2, ... in the narrowest cells that hold them.
//
// Cells start as bytes, and double in width when a value needs it. Room is taken from the memory
// budget in a few large steps. On Linux, room that has not been filled costs the system nothing,
// and a table that moves gives its old pages back as it goes.
package table

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/nimber/nimber/internal/limit"
)

// Cell is the type of one stored value.
type Cell interface {
	uint8 | uint16 | uint32 | uint64
}

// ladder is the ratio between one capacity and the next on the way to the
// expected length. Cells that were never written cost the system no memory.
const ladder = 8

const minCapacity = 1 << 10

// A Table is a growing list of values. It is not safe for concurrent change.
type Table struct {
	budget   limit.Account
	words    []uint64 // uint64 keeps every cell width aligned
	width    uint64
	length   uint64
	capacity uint64
	// expected is the length that Expect has foretold.
	expected uint64
}

// New returns an empty table that draws on the budget.
func New(memory *limit.Memory) *Table {
	return &Table{budget: memory.Account("a table"), width: 1, words: make([]uint64, 1)}
}

// Len returns the number of values, which is the first heap that has none.
func (t *Table) Len() uint64 { return t.length }

// Width returns the bytes in a cell: 1, 2, 4 or 8.
func (t *Table) Width() int { return int(t.width) }

// Cells returns the values in place. T must have the table's width. The slice's
// capacity is the table's, and it is valid until the table next grows or widens.
func Cells[T Cell](t *Table) []T {
	if uint64(unsafe.Sizeof(T(0))) != t.width {
		panic("table: cells of the wrong width")
	}
	return unsafe.Slice((*T)(t.first()), t.capacity)[:t.length]
}

// Bytes returns the cells in place as bytes, in the machine's byte order.
func (t *Table) Bytes() []byte { return unsafe.Slice((*byte)(t.first()), t.length*t.width) }

func (t *Table) first() unsafe.Pointer { return unsafe.Pointer(&t.words[0]) }

// At returns the value of a heap below Len.
func (t *Table) At(heap uint64) uint64 {
	switch t.width {
	case 1:
		return uint64(Cells[uint8](t)[heap])
	case 2:
		return uint64(Cells[uint16](t)[heap])
	case 4:
		return uint64(Cells[uint32](t)[heap])
	}
	return Cells[uint64](t)[heap]
}

// Read copies the values of the heaps from the given one on into out.
func (t *Table) Read(from uint64, out []uint64) {
	switch t.width {
	case 1:
		convert(out, Cells[uint8](t)[from:])
	case 2:
		convert(out, Cells[uint16](t)[from:])
	case 4:
		convert(out, Cells[uint32](t)[from:])
	default:
		convert(out, Cells[uint64](t)[from:])
	}
}

func convert[To, From Cell](out []To, in []From) {
	in = in[:len(out):len(in)]
	for i := range out {
		out[i] = To(in[i])
	}
}

// Append adds the next heap's value, growing and widening the table as needed.
func (t *Table) Append(value uint64) error {
	if err := t.Widen(value); err != nil {
		return err
	}
	if err := t.Grow(t.length + 1); err != nil {
		return err
	}
	t.length++
	t.set(t.length-1, value)
	return nil
}

// AppendAll is Append for each of the values.
func AppendAll[T Cell](t *Table, values []T) error {
	var all T
	for _, value := range values {
		all |= value
	}
	first, end := t.length, t.length+uint64(len(values))
	if err := t.Widen(uint64(all)); err != nil {
		return err
	}
	if err := t.Grow(end); err != nil {
		return err
	}
	t.length = end
	switch t.width {
	case 1:
		convert(Cells[uint8](t)[first:], values)
	case 2:
		convert(Cells[uint16](t)[first:], values)
	case 4:
		convert(Cells[uint32](t)[first:], values)
	default:
		convert(Cells[uint64](t)[first:], values)
	}
	return nil
}

// Repeat repeats the last period values until the table has at least that length.
func (t *Table) Repeat(period, length uint64) error {
	if err := t.Grow(length); err != nil {
		return err
	}
	start, done := (t.length-period)*t.width, t.length*t.width
	t.length = max(length, t.length)
	for cells := t.Bytes(); done < uint64(len(cells)); {
		done += uint64(copy(cells[done:], cells[start:done]))
	}
	return nil
}

func (t *Table) set(heap, value uint64) {
	switch t.width {
	case 1:
		Cells[uint8](t)[heap] = uint8(value)
	case 2:
		Cells[uint16](t)[heap] = uint16(value)
	case 4:
		Cells[uint32](t)[heap] = uint32(value)
	default:
		Cells[uint64](t)[heap] = value
	}
}

// SetLen makes the first length cells the table, after they were written through Cells.
func (t *Table) SetLen(length uint64) {
	if length > t.capacity {
		panic("table: length past the capacity")
	}
	t.length = length
}

// Expect says how long the table may become, so that it gets there with little copying.
func (t *Table) Expect(length uint64) { t.expected = max(t.expected, length) }

// Fits reports whether the budget could hold that many cells of the present width.
func (t *Table) Fits(length uint64) bool {
	return length <= t.capacity || length <= t.affordable(t.width)
}

// affordable returns how many cells of a width the budget could hold.
// The table's own bytes count as free, since they are given back after the copy.
func (t *Table) affordable(width uint64) uint64 {
	return min(t.budget.Free()+t.capacity*t.width, math.MaxInt/2) / width
}

// Grow makes room for length cells. Cells past Len do not survive it.
func (t *Table) Grow(length uint64) error {
	if length <= t.capacity {
		return nil
	}
	return t.reallocate(length, t.width)
}

// Widen makes the cells wide enough for the value. Cells past Len do not survive it.
func (t *Table) Widen(value uint64) error {
	if value>>(8*t.width) == 0 {
		return nil
	}
	width := t.width
	for value>>(8*width) != 0 {
		width *= 2
	}
	return t.reallocate(t.length+1, width)
}

func (t *Table) reallocate(length, width uint64) error {
	most := t.affordable(width)
	capacity := t.capacityFor(min(length, most), most)
	if length > most || t.budget.Hold(capacity*width) != nil {
		return t.budget.Exceeded(fmt.Sprintf("a table of %d heaps", length))
	}
	old := *t
	t.words = untouched(capacity*width/8 + 1)
	t.width, t.capacity = width, capacity
	t.moveFrom(&old)
	return nil
}

// moveFrom copies the values piece by piece and discards each old piece, so that the two tables are never both whole.
func (t *Table) moveFrom(old *Table) {
	const pieceCells = 1 << 20
	for start := uint64(0); start < t.length; start += pieceCells {
		end := min(start+pieceCells, t.length)
		piece := old.Bytes()[start*old.width : end*old.width]
		if t.width == old.width {
			copy(t.Bytes()[start*t.width:], piece)
		} else {
			for heap := start; heap < end; heap++ {
				t.set(heap, old.At(heap))
			}
		}
		discard(piece)
	}
}

// capacityFor chooses a capacity from length to most. It leaves a quarter of the budget to the
// work on the table or, if length itself needs that, half of the rest.
func (t *Table) capacityFor(length, most uint64) uint64 {
	roomy := most - most/4
	switch {
	case length > roomy:
		halfway := length + (most-length)/2
		if t.expected >= length {
			return min(halfway, t.expected)
		}
		return halfway
	case length > t.expected:
		return min(max(2*length, minCapacity), roomy)
	}
	goal := min(t.expected, roomy)
	for goal/ladder >= max(length, minCapacity) {
		goal /= ladder
	}
	return goal
}

// Release empties the table and gives its memory back to the budget.
func (t *Table) Release() {
	t.budget.Release()
	*t = *New(t.budget.Memory)
}
