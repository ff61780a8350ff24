//go:build !linux

package table

// discard leaves the bytes to the garbage collector.
func discard([]byte) {}
