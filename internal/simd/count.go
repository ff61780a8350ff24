package simd

// CountBytes adds to counts[v] how often v occurs in values.
func CountBytes(counts *[256]uint64, values []uint8) {
	for _, value := range values {
		counts[value]++
	}
}
