package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// replaceFile writes what produce returns to the path, so that any failure leaves
// the file as it was. A path that cannot be written is refused before produce runs.
func replaceFile(path string, produce func() ([]byte, error)) error {
	failed := func(err error) error {
		// The temporary file's name would only confuse.
		return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	old, err := os.Stat(target)
	exists := err == nil
	if exists {
		if err := checkWritable(target, old); err != nil {
			return failed(err)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return failed(err)
	}
	// Unlike os.CreateTemp, this leaves the permissions to the umask.
	file, err := os.OpenFile(filepath.Join(filepath.Dir(target), ".nimber-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return failed(err)
	}
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }() // after the rename there is nothing left to do
	content, err := produce()
	if err != nil {
		return err
	}
	if exists {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	_, err = file.Write(content)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), target)
	}
	if err != nil {
		return failed(err)
	}
	return nil
}

// checkWritable refuses what a rename would replace though a write could not.
func checkWritable(path string, info fs.FileInfo) error {
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}
