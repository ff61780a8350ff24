// Releases times the tables of a seeded sample of octal codes beside earlier builds of nimber, and
// checks that the answers agree. It exits with 1 if some code has become slower. Run it on an idle machine:
//
//	go run ./bench/releases NEW OLD...
//
// Each code gets the first length, out of 2^14, 2^16 and so on, that takes NEW at least -time.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const (
	firstPower, lastPower = 14, 26
	// A code is slower if it takes so many times as long, and by more than noise, in the best of some runs.
	tolerance = 1.1
	noise     = 15 * time.Millisecond
	runs      = 9
	// patience is how many times as long as the new build an old one may take, before it is stopped.
	patience = 4
)

type bench struct {
	latest  string
	earlier []string
	threads string
	enough  time.Duration
}

func main() {
	log.SetFlags(0)
	var b bench
	count, seed := flag.Int("codes", 300, "how many codes to draw"), flag.Uint64("seed", 1, "the seed of the draw")
	only := flag.String("only", "", "these codes, with commas between, in place of a draw")
	flag.StringVar(&b.threads, "threads", "2", "the threads of every build")
	flag.DurationVar(&b.enough, "time", 100*time.Millisecond, "how long a table should take")
	flag.Parse()
	if flag.NArg() < 2 {
		log.Fatal("name the new build of nimber, and one or more old ones")
	}
	b.latest, b.earlier = flag.Arg(0), flag.Args()[1:]
	codes := draw(*count, *seed)
	if *only != "" {
		codes = strings.Split(*only, ",")
	}
	if err := b.compareAll(codes); err != nil {
		log.Fatal(err)
	}
}

// draw returns codes of four digits, of which some move splits a heap.
func draw(count int, seed uint64) (codes []string) {
	const digits, splitBits = 4, 0o4444
	for _, number := range rand.New(rand.NewPCG(seed, 0)).Perm(1 << (3 * digits)) {
		if number&splitBits != 0 && len(codes) < count {
			codes = append(codes, fmt.Sprintf("0.%0*o", digits, number))
		}
	}
	return codes
}

func (b bench) compareAll(codes []string) error {
	var speedups []float64
	var slower []string
	fmt.Println("| code | to | now | the fastest before | times as fast |\n| --- | --- | --- | --- | --- |")
	for _, code := range codes {
		c, err := b.compare(code)
		if err != nil {
			return fmt.Errorf("%s: %w", code, err)
		}
		if c.isSlower() {
			slower = append(slower, code)
		}
		// The others have a period so early that only the start of the process is timed.
		if c.now >= b.enough || c.isSlower() {
			speedup := c.before.Seconds() / c.now.Seconds()
			speedups = append(speedups, speedup)
			now, before := c.now.Milliseconds(), c.before.Milliseconds()
			fmt.Printf("| %s | 2^%d | %d ms | %d ms | %.2f |\n", code, c.power, now, before, speedup)
		}
	}
	if slices.Sort(speedups); len(speedups) > 0 {
		const summary = "\n%d codes agree. %d took long enough to time: from %.2f to %.2f times as fast, in the median %.2f.\n"
		fmt.Printf(
			summary,
			len(codes),
			len(speedups),
			speedups[0],
			speedups[len(speedups)-1],
			speedups[len(speedups)/2],
		)
	}
	if len(slower) > 0 {
		return fmt.Errorf("slower than before: %s", strings.Join(slower, ","))
	}
	return nil
}

// A comparison has the best times of one code's table to 2^power.
type comparison struct {
	power       int
	now, before time.Duration
}

func (c comparison) isSlower() bool {
	return c.now.Seconds() > tolerance*c.before.Seconds() && c.now-c.before > noise
}

func (b bench) compare(code string) (c comparison, err error) {
	var answer string
	for c.power = firstPower; ; c.power += 2 {
		answer, c.now, err = b.table(b.latest, code, c.power, time.Hour)
		if err != nil {
			return c, err
		}
		if c.now >= b.enough || c.power == lastPower {
			break
		}
	}
	c.before = math.MaxInt64
	for run := range runs {
		for _, build := range b.earlier {
			old, took, err := b.table(build, code, c.power, patience*max(c.now, b.enough))
			if err != nil {
				return c, err
			}
			if old != "" && old != answer {
				return c, fmt.Errorf("to 2^%d, %s says\n%sbut %s says\n%s", c.power, b.latest, answer, build, old)
			}
			c.before = min(c.before, took)
		}
		if !c.isSlower() || run == runs-1 {
			break
		}
		_, again, err := b.table(b.latest, code, c.power, time.Hour)
		if err != nil {
			return c, err
		}
		c.now = min(c.now, again)
	}
	return c, nil
}

// table returns a build's summary of a table and its time, or no summary if the time is up first.
func (b bench) table(build, code string, power int, most time.Duration) (string, time.Duration, error) {
	ctx, cancel := context.WithTimeout(context.Background(), most)
	defer cancel()
	to := fmt.Sprint("2^", power)
	start := time.Now()
	answer, err := exec.CommandContext(ctx, build, "table", "-g", code, "--to", to, "--summary", "--threads", b.threads).
		Output()
	if ctx.Err() != nil {
		return "", most, nil
	}
	return string(answer), time.Since(start), err
}
