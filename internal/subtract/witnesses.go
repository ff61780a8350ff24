package subtract

import (
	"math/bits"

	"github.com/nimber/nimber/internal/primes"
	"github.com/nimber/nimber/internal/table"
)

// keptWitnesses is how many heaps of each value and parity are listed. The table holds the rest.
const keptWitnesses = 1 << 10

// evenHeaps marks the even heaps of a word.
const evenHeaps = 0x5555555555555555

// witnesses is the history of the game that takes a prime. Every prime but 2
// changes a heap's parity, so a move to a value ends at a heap of the other
// parity. Either there are few such heaps, or one of the first few dozen is a
// prime away: both ways the search is short, where trying each prime is not.
type witnesses struct {
	table   *table.Table
	account *account
	kept    int
	// primes is a bitset of the primes.
	primes  []uint64
	byValue []witnessList
}

type witnessList struct {
	byParity [2][]uint64
	// latest is the layer in the last word.
	latest uint64
}

func (w *witnesses) prepare(word uint64, layers int) error {
	if known := uint64(len(w.primes)); word+2 > known {
		if err := lengthen(w.account, &w.primes, word+2+min(word, 1<<14)); err != nil {
			return err
		}
		for p := range primes.Between(known*64, uint64(len(w.primes))*64-1) {
			w.primes[p/64] |= 1 << (p % 64)
		}
	}
	for len(w.byValue) < layers {
		w.byValue = append(w.byValue, witnessList{})
	}
	return nil
}

func (w *witnesses) clear(word uint64, value int, heaps uint64) uint64 {
	if value >= len(w.byValue) {
		return heaps
	}
	list, first := &w.byValue[value], word*64
	heaps &^= list.latest >> 62
	var cleared uint64
	for parity, members := range list.byParity {
		open := heaps &^ (evenHeaps << parity)
		for i := 0; open != 0 && i < len(members); i++ {
			open &^= bitsAt(w.primes, first-members[i])
		}
		if len(members) == w.kept {
			for member := members[w.kept-1] + 2; open != 0 && member < first; member += 2 {
				if w.table.At(member) == uint64(value) {
					open &^= bitsAt(w.primes, first-member)
				}
			}
		}
		cleared |= open
	}
	return cleared
}

func (w *witnesses) record(word uint64, layers []uint64) {
	for value := range w.byValue {
		list := &w.byValue[value]
		if list.latest = 0; value < len(layers) {
			list.latest = layers[value]
		}
		for parity := range list.byParity {
			members := &list.byParity[parity]
			for rest := list.latest & (evenHeaps << parity); rest != 0 && len(*members) < w.kept; rest &= rest - 1 {
				*members = append(*members, word*64+uint64(bits.TrailingZeros64(rest)))
			}
		}
	}
}
