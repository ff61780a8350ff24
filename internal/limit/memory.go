package limit

import (
	"sync/atomic"

	"github.com/dustin/go-humanize"
	"github.com/pbnjay/memory"
)

// fallbackMemory stands in for the machine's memory where the system does not report it.
const fallbackMemory = 4 << 30

// defaultMemory returns half the machine's memory, in bytes.
func defaultMemory() uint64 {
	if total := memory.TotalMemory(); total > 0 {
		return total / 2
	}
	return fallbackMemory / 2
}

// Memory is a budget in bytes for whatever grows with the question: tables,
// memos, stacks. It is safe for concurrent use.
type Memory struct {
	total uint64
	used  atomic.Uint64
}

// NewMemory returns a budget of the given size; 0 means defaultMemory.
func NewMemory(bytes uint64) *Memory {
	if bytes == 0 {
		bytes = defaultMemory()
	}
	return &Memory{total: bytes}
}

// Total returns the size of the budget.
func (m *Memory) Total() uint64 { return m.total }

// Free returns the bytes not yet reserved.
func (m *Memory) Free() uint64 { return m.total - m.used.Load() }

// Reserve takes bytes from the budget, or refuses and names what wanted them.
func (m *Memory) Reserve(bytes uint64, what string) error {
	for {
		used := m.used.Load()
		if bytes > m.total-used {
			return m.Exceeded(what)
		}
		if m.used.CompareAndSwap(used, used+bytes) {
			return nil
		}
	}
}

// Release gives back bytes that Reserve took.
func (m *Memory) Release(bytes uint64) { m.used.Add(-bytes) }

// Exceeded returns the refusal of something that does not fit the budget.
func (m *Memory) Exceeded(what string) error {
	return Errorf("%s needs more than the memory limit of %s; raise --max-memory", what, humanize.IBytes(m.total))
}
