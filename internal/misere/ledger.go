package misere

import (
	"unsafe"

	"github.com/nimber/nimber/internal/limit"
)

// A ledger is one owner's share of the memory budget.
type ledger struct {
	memory         *limit.Memory
	used, reserved uint64
}

// ledgerStep keeps small charges away from the budget's shared counter.
const ledgerStep = 1 << 12

func (l *ledger) charge(bytes int) error {
	if need := l.used + uint64(bytes); need > l.reserved {
		more := need - l.reserved + ledgerStep
		if err := l.memory.Reserve(more, "the misere search"); err != nil {
			return err
		}
		l.reserved += more
	}
	l.used += uint64(bytes)
	return nil
}

func (l *ledger) refund(bytes int) {
	l.used -= uint64(bytes)
	l.memory.Release(l.reserved - l.used)
	l.reserved = l.used
}

func (l *ledger) release() { l.refund(int(l.used)) }

// grow makes room for more elements in a slice whose capacity the ledger has paid for.
func grow[T any](l *ledger, slice *[]T, more int) error {
	if len(*slice)+more <= cap(*slice) {
		return nil
	}
	var element T
	size, old := int(unsafe.Sizeof(element)), cap(*slice)
	capacity := max(len(*slice)+more, old+old/2, 16)
	if err := l.charge(capacity * size); err != nil {
		return err
	}
	*slice = append(make([]T, 0, capacity), *slice...)
	l.refund(old * size)
	return nil
}

// A heapMap holds something for each heap that was reached. Heaps near 0 are
// found by index; the zero T stands for "nothing yet".
type heapMap[T comparable] struct {
	dense  []T
	sparse map[uint64]T
}

// sparseEntryBytes is about what a map spends on a small entry.
const sparseEntryBytes = 48

func (m *heapMap[T]) at(heap uint64) T {
	var none T
	if heap < uint64(len(m.dense)) && m.dense[heap] != none {
		return m.dense[heap]
	}
	return m.sparse[heap]
}

func (m *heapMap[T]) set(l *ledger, heap uint64, entry T) error {
	const longestGap = 64
	if length := uint64(len(m.dense)); heap >= length && heap-length < longestGap {
		if err := grow(l, &m.dense, int(heap-length)+1); err != nil {
			return err
		}
		m.dense = m.dense[:heap+1]
	}
	if heap < uint64(len(m.dense)) {
		m.dense[heap] = entry
		return nil
	}
	if err := l.charge(sparseEntryBytes); err != nil {
		return err
	}
	if m.sparse == nil {
		m.sparse = map[uint64]T{}
	}
	m.sparse[heap] = entry
	return nil
}
