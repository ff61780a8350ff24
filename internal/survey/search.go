package survey

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"time"

	"github.com/nimber/nimber/internal/impartial"
	"github.com/nimber/nimber/internal/kit/checkpoint"
	"github.com/nimber/nimber/internal/kit/table"
	"github.com/nimber/nimber/internal/limit"
	"github.com/nimber/nimber/internal/solver"
)

// This file searches one game, from its checkpoint if it has one, and records the result.

// slowGame is the time after which a game is worth a restart on more cores, and its result a wait for the disk.
var slowGame = time.Second

// largeTable is the size, in bytes, of a table that is collected before the next game starts.
const largeTable = 16 << 20

// longProof is the number of heaps from which a proof keeps its checkpoint, as the certificate that verify checks.
const longProof = 1 << 25

// errMoreCores ends a search that is to go on from its checkpoint with more threads.
var errMoreCores = errors.New("more cores are free")

var errTimeUp = errors.New("the time for one game has passed")

// A search is one attempt at one game. Through its worker it has the Survey's settings, such as To and Each.
type search struct {
	*worker
	job     *job
	started time.Time
	result  result
	// file is nil for a game that needs no table.
	file *checkpoint.File
	// hasShortProof says that the checkpoint is needless, since the proof is soon found again.
	hasShortProof bool
	// timeUp says that the game has used up its time, which is Survey.Each.
	timeUp bool
}

// settle brings one game's result file up to date.
func (w *worker) settle(ctx context.Context, j *job) error {
	for {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		s := search{worker: w, job: j, started: time.Now(), result: result{Finding: Finding{Game: j.game}}}
		if err := s.attempt(ctx); !errors.Is(err, errMoreCores) {
			return err
		}
	}
}

func (s *search) attempt(ctx context.Context) error {
	old, err := s.earlier()
	if old.renamed() {
		err = s.folder.refileResult(ctx, old)
	}
	if err != nil {
		s.Note(s.job.game, err)
		s.count(s.job, Failed, false)
		return nil
	}
	hadAllCores := s.cores == s.Work.Threads
	skipped, err := s.find(ctx)
	switch {
	case skipped: // its result is in the folder already
	case errors.Is(err, errMoreCores), err != nil && ctx.Err() != nil:
		return err
	case errors.Is(err, limit.ErrOutOfReach) && !hadAllCores:
		s.postpone(s.job) // with all cores it will have all the memory too
		return nil
	case errors.Is(err, checkpoint.ErrInUse):
		s.Note(s.job.game, err)
		s.result.Status = Missing
	default:
		if err := s.record(err); err != nil {
			return err
		}
	}
	s.count(s.job, s.result.Status, skipped)
	return nil
}

// earlier returns what the folder holds of the game, if anything. An error means that its file must be left alone.
func (s *search) earlier() (result, error) {
	old, err := s.folder.readResult(s.job.game)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errDamaged) {
		return result{}, nil
	}
	return old, err
}

// sameRules reports whether an earlier result is of the game as it is now.
func (s *search) sameRules(old result) bool {
	return old.Fingerprint == s.result.Fingerprint && !old.renamed()
}

// find fills in the result, from the folder if the game is done and otherwise by searching.
func (s *search) find(ctx context.Context) (skipped bool, err error) {
	solve := solver.New(solver.Config{Config: impartial.Config{
		Definition: s.Work.Definition,
		Threads:    s.cores,
		Memory:     limit.NewMemory(s.memory()),
		Progress: func(p impartial.Progress) {
			share := float64(min(p.Done, s.To)) / (float64(s.To) + 1)
			s.advance(s.job, uint64(share*(wholeGame-1)))
		},
	}})
	game, err := s.Open(ctx, solve, s.job.game)
	if err != nil {
		return false, err
	}
	id := checkpoint.Identify(game)
	s.result.Canonical, s.result.Fingerprint = id.Name, id.Fingerprint
	if old, err := s.earlier(); err == nil && s.sameRules(old) && old.settles(s.To) {
		s.result = old
		return true, nil
	}
	defer func() {
		large := len(solve.Table(game).Bytes()) >= largeTable
		solve.Release()
		if large {
			runtime.GC()
		}
	}()
	report, err := s.period(ctx, solve, game, id)
	if err != nil {
		return false, err
	}
	return false, s.result.describe(ctx, solve, game, report, s.To, s.timeUp)
}

// memory returns the worker's share of the budget, in proportion to its cores.
func (w *worker) memory() uint64 {
	total := w.Work.Memory.Total()
	if w.cores == w.Work.Threads {
		return total
	}
	return max(total/uint64(w.Work.Threads)*uint64(w.cores), 1)
}

// period searches, and saves the table unless the proof is short. So an easy game never has a checkpoint.
func (s *search) period(
	ctx context.Context,
	solve *solver.Solver,
	game impartial.Game,
	id checkpoint.Identity,
) (solver.PeriodReport, error) {
	if solve.HasFormula(game) {
		return s.periodInTime(ctx, solve, game)
	}
	path := s.folder.checkpointPath(s.job.game, id.Fingerprint)
	if err := s.folder.refileCheckpoint(path, id); err != nil {
		return solver.PeriodReport{}, err
	}
	s.file = checkpoint.New(path, id, s.SaveEvery)
	var journal solver.Journal = s.file
	if solve.HasBuilder(game) {
		journal = growingJournal{s.file, s}
	}
	if err := solve.Keep(ctx, game, journal); err != nil {
		return solver.PeriodReport{}, err
	}
	report, err := s.periodInTime(ctx, solve, game)
	s.hasShortProof = err == nil && report.Status == solver.Proved && report.ComputedTo < longProof
	if !s.hasShortProof {
		// A failed save matters more than what ended the search, since it loses work.
		err = cmp.Or(s.file.Save(), err)
	}
	return report, cmp.Or(err, s.file.Close())
}

// periodInTime searches as far as To, or as the game gets in its time.
func (s *search) periodInTime(
	ctx context.Context,
	solve *solver.Solver,
	game impartial.Game,
) (report solver.PeriodReport, err error) {
	if s.Each == 0 {
		return solve.Period(ctx, game, s.To)
	}
	timed, cancel := context.WithTimeoutCause(ctx, s.Each-s.job.spent, errTimeUp)
	defer cancel()
	defer func(start time.Time) { s.job.spent += time.Since(start) }(time.Now())
	// The solver refuses at once a table that would not fit the memory. But the time may well run
	// out before the memory does, so the goal is halved until the solver starts on it.
	held := solve.Computed(game)
	for to := s.To; ; to /= 2 {
		report, err = solve.Period(timed, game, to)
		refusedAtOnce := errors.Is(err, limit.ErrOutOfReach) && solve.Computed(game) <= held
		if !refusedAtOnce || to <= held {
			break
		}
	}
	if !errors.Is(err, errTimeUp) {
		return report, err
	}
	s.timeUp = true
	lastComputed := max(solve.Computed(game), 1) - 1
	return solve.Period(ctx, game, min(lastComputed, s.To))
}

// growingJournal ends a slow search when its worker can have more cores.
type growingJournal struct {
	*checkpoint.File
	search *search
}

func (j growingJournal) Grew(t *table.Table) error {
	s := j.search
	worthARestart := time.Since(s.started) >= slowGame && t.Len() <= s.To && !s.timeUp
	if worthARestart {
		if doubled := s.doubleCores(); doubled {
			return errMoreCores
		}
	}
	return j.File.Grew(t)
}

// record writes the result, or the failure, without losing what another search of the game has found.
func (s *search) record(failure error) error {
	old, err := s.earlier()
	if err != nil {
		return err
	}
	keepOld := old.ComputedTo != nil && s.sameRules(old)
	if failure != nil {
		s.Note(s.job.game, failure)
		s.result = result{Finding: Finding{Game: s.job.game, Status: Failed}}
		if !keepOld {
			old = s.result
		}
		old.Error = failure.Error()
		return s.folder.writeResult(old, keepOld)
	}
	if keepOld && s.result.Status != Proved && old.settles(s.To) {
		return nil
	}
	saved := s.file != nil && s.file.Exists()
	durable := saved || time.Since(s.started) >= slowGame
	if err := s.folder.writeResult(s.result, durable); err != nil {
		return err
	}
	if saved && s.hasShortProof {
		_ = os.Remove(s.folder.checkpointPath(s.job.game, s.result.Fingerprint)) // one that stays costs only space
	}
	return nil
}
