package table

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/nimber/nimber/internal/limit"
)

func checkHolds(t *testing.T, table *Table, want []uint64) {
	t.Helper()
	got := make([]uint64, table.Len())
	table.Read(0, got)
	if !slices.Equal(got, want) {
		t.Fatalf("the table of width %d holds other values than were added", table.Width())
	}
	for heap, value := range want {
		if table.At(uint64(heap)) != value {
			t.Fatalf("heap %d has value %d; want %d", heap, table.At(uint64(heap)), value)
		}
	}
}

func TestAppendAllAndRepeatAreAppendManyTimes(t *testing.T) {
	for _, large := range []uint64{255, 256, 1 << 16, 1 << 32} {
		table, want := New(limit.NewMemory(1<<20)), []uint64{7, 1, 2, large, 3}
		if err := errors.Join(
			AppendAll(table, want[:2]),
			AppendAll(table, want[2:]),
			table.Repeat(3, 5000),
		); err != nil {
			t.Fatal(err)
		}
		for len(want) < 5000 {
			want = append(want, want[len(want)-3])
		}
		checkHolds(t, table, want)
		if err := table.Repeat(3, 1<<21); !errors.Is(err, limit.ErrOutOfReach) {
			t.Errorf("a table past the budget: %v", err)
		}
	}
}

func TestWideningKeepsValues(t *testing.T) {
	memory := limit.NewMemory(1 << 20)
	table := New(memory)
	var want []uint64
	for _, c := range []struct {
		value uint64
		width int
	}{{255, 1}, {256, 2}, {1<<16 - 1, 2}, {1 << 16, 4}, {1<<32 - 1, 4}, {1 << 32, 8}, {math.MaxUint64, 8}} {
		for i := range uint64(700) {
			want = append(want, c.value-i%200)
			if err := table.Append(want[len(want)-1]); err != nil || table.Width() != c.width {
				t.Fatalf("after %d: %v, width %d; want %d", c.value, err, table.Width(), c.width)
			}
		}
		checkHolds(t, table, want)
	}
	table.Release()
	if table.Len() != 0 || table.Width() != 1 || memory.Free() != memory.Total() {
		t.Errorf("after Release: length %d, width %d, %d bytes free", table.Len(), table.Width(), memory.Free())
	}
}

func TestTableFillsItsBudgetAndNoMore(t *testing.T) {
	const budget = 10_000
	for _, expected := range []uint64{0, 5000, budget, math.MaxUint64} {
		memory := limit.NewMemory(budget)
		table := New(memory)
		table.Expect(expected)
		if !table.Fits(budget) || table.Fits(budget+1) || table.Fits(math.MaxUint64) {
			t.Errorf("Fits disagrees with a budget of %d", budget)
		}
		want := make([]uint64, budget)
		for heap := range want {
			want[heap] = uint64(heap % 251)
			if err := table.Append(want[heap]); err != nil {
				t.Fatalf("expecting %d, heap %d: %v", expected, heap, err)
			}
		}
		for name, err := range map[string]error{"Append": table.Append(1), "Widen": table.Widen(256), "Grow": table.Grow(math.MaxUint64)} {
			if !errors.Is(err, limit.ErrOutOfReach) {
				t.Errorf("%s past the budget: %v", name, err)
			}
		}
		checkHolds(t, table, want)
		table.Release()
		if memory.Free() != budget {
			t.Errorf("%d bytes are free after Release", memory.Free())
		}
	}
}

func TestCellsWrittenInPlace(t *testing.T) {
	table := New(limit.NewMemory(1 << 20))
	if err := errors.Join(table.Append(300), table.Grow(3)); err != nil {
		t.Fatal(err)
	}
	copy(Cells[uint16](table)[1:3], []uint16{7, 65535})
	table.SetLen(3)
	checkHolds(t, table, []uint64{300, 7, 65535})
	if len(table.Bytes()) != 6 {
		t.Errorf("three cells take %d bytes", len(table.Bytes()))
	}
}

func TestNearlyFullTableMovesSeldomAndLeavesRoom(t *testing.T) {
	const budget = 100_000
	for _, expected := range []uint64{0, math.MaxUint64} {
		memory := limit.NewMemory(budget)
		table := New(memory)
		table.Expect(expected)
		moves := 0
		for range budget * 9 / 10 {
			before := table.capacity
			if err := table.Append(1); err != nil {
				t.Fatal(err)
			}
			if table.capacity != before {
				moves++
			}
		}
		if moves > 12 || memory.Free() < budget/20 {
			t.Errorf("expecting %d: %d moves, %d bytes free", expected, moves, memory.Free())
		}
	}
}
