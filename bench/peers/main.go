// Peers times nimber beside other tools on the tower game, whole process against
// whole process, and checks that the answers agree. It skips a tool that is not
// installed. Run it from the checkout, on an idle machine: go run ./bench/peers
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 5, "the most runs of each command; the fastest counts")
	only := flag.String("only", "", "run only the work whose name contains this")
	flag.Parse()
	if err := compareAll(*runs, *only); err != nil {
		log.Fatal(err)
	}
}

func compareAll(runs int, only string) error {
	folder, err := os.MkdirTemp("", "nimber-peers")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	b := bench{folder: folder, nimber: filepath.Join(folder, "nimber.exe"), runs: runs}
	if out, err := exec.Command("go", "build", "-o", b.nimber, "./cmd/nimber").CombinedOutput(); err != nil {
		return fmt.Errorf("building nimber: %w\n%s", err, out)
	}
	fmt.Println("| work | peer | peer's time | one thread | all threads | times faster | memory |")
	fmt.Println("| --- | --- | --- | --- | --- | --- | --- |")
	for _, w := range b.works() {
		if !strings.Contains(w.name, only) {
			continue
		}
		if _, err := exec.LookPath(w.peer[0]); err != nil {
			fmt.Printf("| %s | %s | skipped: not installed | | | | |\n", w.name, w.peerName)
		} else if err := b.compare(w); err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
	}
	return nil
}

func (b bench) compare(w work) error {
	if w.prepare != nil {
		if err := w.prepare(); err != nil {
			return err
		}
	}
	peer, err := b.time(w.peer, w.peerInput)
	if err != nil {
		return err
	}
	command := append([]string{b.nimber}, w.args...)
	one, err := b.time(append(command, "--threads", "1"), "")
	if err != nil {
		return err
	}
	all, err := b.time(command, "")
	if err != nil {
		return err
	}
	if one.output != all.output {
		return fmt.Errorf("one thread says %q, all threads %q", one.output, all.output)
	}
	if err := w.check(all.output, peer.output); err != nil {
		return fmt.Errorf("the answers differ: %w", err)
	}
	fmt.Printf("| %s | %s | %s | %s | %s | %.3g | %s |\n", w.name, w.peerName, peer, one, all, peer.took.Seconds()/all.took.Seconds(), peakMemory(command))
	return nil
}
