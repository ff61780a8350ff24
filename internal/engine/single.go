package engine

// Single undoes Leave: it returns the size of the one heap that the option
// leaves, 0 if it leaves none, and false if it leaves more.
func (o Option) Single() (size uint64, ok bool) {
	if len(o) == 0 {
		return 0, true
	}
	return o[0].Size, len(o) == 1 && o[0].Count == 1
}
