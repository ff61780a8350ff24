package table

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// discard gives the whole pages within bytes back to the system, long before the garbage collector would.
func discard(bytes []byte) {
	page := os.Getpagesize()
	if len(bytes) < 16*page {
		return
	}
	bytes = bytes[-uintptr(unsafe.Pointer(&bytes[0]))%uintptr(page):]
	// If this fails, the pages only stay for longer.
	_ = unix.Madvise(bytes[:len(bytes)/page*page], unix.MADV_DONTNEED)
}
