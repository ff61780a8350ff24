package chart

// binRows is the most rows of values that bins keep apart.
const binRows = 256

// bins count heaps by column and value in one pass, without knowing the values'
// range beforehand: a row holds 2^shift values, and rows merge as the range grows.
type bins struct {
	perColumn uint64
	// counts holds each column's row r at r modulo binRows. Losing heaps are in losing instead.
	counts      [][binRows]uint32
	losing      []bool
	least, most uint64
	shift       uint

	column  int
	waiting uint64 // the heaps that the column still takes
}

// newBins returns bins for the heaps from..to, at most 2^32, in at most the given number of columns.
func newBins(from, to uint64, columns int) *bins {
	perColumn := (to-from)/uint64(columns) + 1
	used := (to-from)/perColumn + 1
	return &bins{
		perColumn: perColumn, waiting: perColumn, least: ^uint64(0),
		counts: make([][binRows]uint32, used), losing: make([]bool, used),
	}
}

// add counts the next heap.
func (b *bins) add(value uint64) {
	if b.waiting == 0 {
		b.column, b.waiting = b.column+1, b.perColumn
	}
	b.waiting--
	if value < b.least || value > b.most {
		b.widen(value)
	}
	if value == 0 {
		b.losing[b.column] = true
	} else {
		b.counts[b.column][value>>b.shift%binRows]++
	}
}

func (b *bins) widen(value uint64) {
	least, most := min(b.least, value), max(b.most, value)
	for most>>b.shift-least>>b.shift >= binRows {
		for column := range b.column + 1 {
			var merged [binRows]uint32
			for i := range b.rows() {
				merged[(b.least>>b.shift+uint64(i))/2%binRows] += b.count(column, i)
			}
			b.counts[column] = merged
		}
		b.shift++
	}
	b.least, b.most = least, most
}

func (b *bins) rows() int { return int(b.most>>b.shift-b.least>>b.shift) + 1 }

// count returns the heaps in a bin; row 0 holds the least value.
func (b *bins) count(column, row int) uint32 {
	return b.counts[column][(b.least>>b.shift+uint64(row))%binRows]
}

// values returns the range of values that a row holds.
func (b *bins) values(row int) (low, high uint64) {
	low = (b.least>>b.shift + uint64(row)) << b.shift
	return max(low, b.least), min(low+(1<<b.shift-1), b.most)
}
