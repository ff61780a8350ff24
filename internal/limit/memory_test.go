package limit

import (
	"errors"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func TestBudget(t *testing.T) {
	m := NewMemory(2048)
	if err := m.Reserve(2000, "a table"); err != nil || m.Free() != 48 {
		t.Fatalf("%v, with %d free", err, m.Free())
	}
	for _, bytes := range []uint64{49, math.MaxUint64} {
		err := m.Reserve(bytes, "a memo")
		if !errors.Is(err, ErrOutOfReach) || !strings.Contains(err.Error(), "a memo needs more than the memory limit of 2.0 KiB") || m.Free() != 48 {
			t.Errorf("%d bytes: %v, with %d free", bytes, err, m.Free())
		}
	}
	m.Release(2000)
	if err := m.Reserve(2048, "all"); err != nil || m.Free() != 0 {
		t.Errorf("%v, with %d free", err, m.Free())
	}
}

func TestSharedBudgetIsNeverOverdrawn(t *testing.T) {
	m := NewMemory(30_000)
	var granted atomic.Uint64
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for m.Reserve(3, "a share") == nil {
				granted.Add(3)
			}
		})
	}
	if group.Wait(); granted.Load() != m.Total() {
		t.Errorf("granted %d of %d", granted.Load(), m.Total())
	}
}

func TestZeroIsTheDefaultBudget(t *testing.T) {
	if total := NewMemory(0).Total(); total != defaultMemory() || total == 0 {
		t.Errorf("the budget is %d", total)
	}
}
